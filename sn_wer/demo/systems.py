"""Whether an upload is one system or several. The command is told by its name, but the page has one button."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sn_wer.demo import limits
from sn_wer.demo.uploads import as_one_path, check_names_differ
from sn_wer.errors import InputError
from sn_wer.files import Row
from sn_wer.files.reading import Reading, SystemRows
from sn_wer.files.rivals import SeveralSystemsError

Systems = dict[str, list[Row]]


def systems_in(paths: Sequence[Path], reading: Reading) -> Systems:
    """Several files are systems, unless they pair with the references by name, as recordings do."""
    check_names_differ(paths, "predictions")
    limits.check_tables(paths, are_tables=not reading.references)
    if len(paths) == 1:
        return _in_one_file(paths[0], reading)
    if len(reading.references) > 1:
        return _recordings(paths, reading)
    if not reading.references:
        return _taken(reading.systems(paths))
    try:
        return _recordings(paths, reading)
    except limits.PastLimitError:
        raise
    except InputError as as_recordings:
        try:
            return _taken(reading.systems(paths))
        except InputError as error:
            raise InputError(f"As several systems: {error} As one system's recordings: {as_recordings}") from None


def _in_one_file(path: Path, reading: Reading) -> Systems:
    """A table that cannot be split into systems may still be scored as one."""
    try:
        found = reading.systems([path])
    except InputError as error:
        if reading.prediction_columns:
            raise
        with suppress(SeveralSystemsError):
            return {path.name: limits.Allowance().take(reading.rows(path))}
        raise error from None
    # A lone column with an unusual name is for the visitor to choose.
    if len(found) == 1 and not reading.prediction_columns:
        found = [found[0]._replace(rows=reading.rows(path))]
    return _taken(found)


def _taken(systems: Sequence[SystemRows]) -> Systems:
    allowance = limits.Allowance()
    return {name: allowance.take(rows) for name, rows, _ in systems}


def _recordings(paths: Sequence[Path], reading: Reading) -> Systems:
    with as_one_path(reading.references, "references") as written, as_one_path(paths, "predictions") as folder:
        return _taken(replace(reading, references=[written]).systems([folder]))
