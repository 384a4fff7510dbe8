"""Which systems a command's files hold, and which of their rows are compared."""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import and_, or_
from pathlib import Path

from sn_wer.cli.options import reading_from
from sn_wer.cli.output import say
from sn_wer.errors import InputError
from sn_wer.files import Row
from sn_wer.files.input_file import InputFile
from sn_wer.files.reading import SystemRows
from sn_wer.reports.sentences import counted


def sources_in(arguments: argparse.Namespace, paths: Sequence[Path]) -> list[SystemRows]:
    """With --where, an utterance must be chosen for every system: a request may have failed for only one."""
    sources = _sources(arguments, paths)
    if not arguments.where or not all(InputFile(path).can_be_read_again for path in (*paths, *arguments.references)):
        return sources
    # Systems with no ids in common are matched by their references.
    keys = [[(row.id, hash(row.pair.references)) for row in source.rows] for source in sources]
    by_id = bool(set.intersection(*({key for key, _ in own} for own in keys)) - {None})
    counts = [Counter(key if by_id else references for key, references in own) for own in keys]
    shared = reduce(and_, counts)
    if not shared:
        raise InputError("No utterance meets --where for every system. Choose rows that they share.")
    if others := (reduce(or_, counts) - shared).total():
        say(f"sn-wer: left out {counted(others, 'utterance')} that only some of the systems have after --where.")

    def rows_of(source: SystemRows) -> Iterator[Row]:
        wanted = shared.copy()
        for row in source.rows:
            wanted[key := row.id if by_id else hash(row.pair.references)] -= 1
            if wanted[key] >= 0:
                yield row

    return [source._replace(rows=rows_of(source)) for source in _sources(arguments, paths)]


def _sources(arguments: argparse.Namespace, paths: Sequence[Path]) -> list[SystemRows]:
    if len(found := reading_from(arguments).systems(paths)) < 2:
        next(found[0].rows)  # a missing column is the likelier mistake
        raise InputError(
            f"{InputFile(paths[0])} holds one system, and a comparison needs two. Give another file; or name the "
            "column of systems with --system-column, or each system's own column with --prediction-column."
        )
    return found
