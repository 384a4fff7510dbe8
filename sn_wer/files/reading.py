"""From a user's files and settings to each system's rows, for the command and the demo alike."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from sn_wer.errors import InputError
from sn_wer.files.columns import Columns
from sn_wer.files.formats import icefall
from sn_wer.files.input_file import STANDARD_INPUT, InputFile
from sn_wer.files.rows import Row
from sn_wer.files.selection import Selection
from sn_wer.files.several_systems import UNNAMED, check_distinct, read_systems, systems_among_predictions
from sn_wer.files.table import read_table
from sn_wer.files.two_files import read_two_files


class SystemRows(NamedTuple):
    name: str
    rows: Iterator[Row]
    path: Path | None
    """The file, if the system has it to itself."""


@dataclass(frozen=True)
class Reading:
    columns: Columns
    language: str | None = None
    layout: str | None = None
    references: Sequence[Path] = ()
    prediction_columns: Sequence[str] = ()
    """Where each system has a column."""

    def rows(self, path: Path) -> Iterator[Row]:
        """Of one system's file: a table, or its predictions alone where the references are apart."""
        if not self.references:
            if self.layout == icefall.LAYOUT:
                rows = icefall.read_recogs(path, self.language)
                return Selection(self.columns.where).among(rows, lambda row: row.record, path)
            if self.layout:
                raise InputError("--layout goes with --references. A table's format is found from the file.")
            return read_table(path, self.language, self.columns)
        if self.layout == icefall.LAYOUT:
            raise InputError("icefall's recogs files hold their own references. Leave out --references.")
        return read_two_files(
            references=self.references,
            predictions=path,
            language=self.language,
            layout=self.layout,
            columns=self.columns,
        )

    def systems(self, paths: Sequence[Path]) -> list[SystemRows]:
        """A file of one system gives it its name. One of several goes before their names only where those repeat."""
        found = [
            (file_name, name, rows, path)
            for path, file_name in zip(paths, system_names(paths), strict=True)
            for name, rows in self._systems_in(path, is_only_file=len(paths) == 1).items()
        ]
        uses = Counter(name or file_name for file_name, name, *_ in found)
        return [
            SystemRows(file_name, rows, path)
            if name == UNNAMED
            else SystemRows(f"{file_name}: {name}" if uses[name] > 1 else name, rows, None)
            for file_name, name, rows, path in found
        ]

    def _systems_in(self, path: Path, *, is_only_file: bool) -> dict[str, Iterator[Row]]:
        names = self.prediction_columns
        if not (self.references or self.layout):
            return read_systems(path, self.language, self.columns, names or (None if is_only_file else ()))
        check_distinct(names)
        choices = {name: replace(self.columns, prediction=name) for name in names} or {UNNAMED: self.columns}
        if len(choices) == 1:
            (columns,) = choices.values()
            is_split = is_only_file and self.references
            choices = systems_among_predictions(path, columns, self.layout) if is_split else {UNNAMED: columns}
        for file in map(InputFile, (path, *self.references)):
            if len(choices) > 1 and not file.can_be_read_again:
                raise InputError(f"{file} can be read only once, but is needed for each system. Save it in a file.")
        return {name: replace(self, columns=own).rows(path) for name, own in choices.items()}


def system_names(paths: Sequence[Path]) -> list[str]:
    """The shortest ends of the paths that tell the files apart."""
    paths = [Path("stdin") if path == STANDARD_INPUT else path for path in paths]
    paths = [path.resolve() if path.name in ("", "..") else path for path in paths]
    if len({path.name for path in paths}) == len(paths):
        return [path.name for path in paths]
    parts = [path.resolve().parts for path in paths]
    shared = set(parts[0]).intersection(*parts[1:])
    names = ["/".join(part for part in found if part not in shared) or found[-1] for found in parts]
    return [f"{name} ({index})" if names.count(name) > 1 else name for index, name in enumerate(names, start=1)]
