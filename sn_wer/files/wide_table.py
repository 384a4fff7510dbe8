"""Find the columns of a table that hold transcripts, under names that only its owner knows."""

import re
import shlex
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from statistics import fmean

from sn_wer.errors import InputError
from sn_wer.files.columns import FILE_NAMES, ID, LANGUAGE, PREDICTION, REFERENCE, Columns, likeness, plain_name
from sn_wer.files.list_cells import list_in, slots_in
from sn_wer.files.record import Header, Record
from sn_wer.files.rows import Row, as_references

_CELLS_SAMPLED = 200
_CELLS_GLANCED_AT = 20
_ROWS_BETWEEN_GLANCES = 17
_LEAST_LIKENESS = 0.4  # unrelated sentences of one language reach about 0.3
_SHORTEST_TRANSCRIPTS = 1 / 3
_MAY_BE_A_REFERENCE = re.compile("ref|truth|gold|norm|raw|clean|verbatim|roman|translit|human|correct").search

_Cells = dict[str, str]
"""Some of a column's cells, each with its row's reference."""


class _Sample:
    """Each column's first distinct texts, however far down: a system may start with blanks, or with "ERROR"."""

    def __init__(self, size: int) -> None:
        self._size = size
        self.cells: dict[str, _Cells] = {}
        self._open: dict[Header, list[tuple[int, _Cells]]] = {}

    def see(self, record: Record, references: Callable[[], Sequence[str]]) -> None:
        if (columns := self._open.get(record.header)) is None:
            columns = self._open[record.header] = [
                (index, self.cells.setdefault(name, {})) for index, name in enumerate(record.header) if name
            ]
        for index, cells in columns:
            if isinstance(cell := record.values[index], str) and cell not in cells and cell.strip():
                cells[cell] = max(references(), key=len)
                if len(cells) >= self._size:
                    self._open[record.header] = [column for column in columns if len(column[1]) < self._size]


class WideTable:
    """A table that may have a column for each system. Pass its records through `watched`, and then ask for those."""

    def __init__(self, columns: Columns) -> None:
        self._columns, self._sample = columns, _Sample(_CELLS_SAMPLED)
        self._references: dict[Header, list[int]] = {}
        self._taken: set[str] = set()
        self._place = ""

    def watched(self, records: Iterable[Record]) -> Iterator[Record]:
        columns = self._columns
        for record in records:
            place, header, _ = record
            if (references := self._references.get(header)) is None:
                references = self._references[header] = columns.find_references(header, place).references
                taken = [*ID.candidates(header, columns.id), *LANGUAGE.candidates(header, columns.language)]
                self._taken.update(header[one] for one in (*taken, *references, *columns.system_columns(header, place)))
                self._place = self._place or place
            if record.values is not header:
                self._sample.see(record, partial(as_references, record, references))
            yield record

    def systems(self) -> list[str]:
        """A system's column sounds like the references. If another might be a system too, the user must choose."""
        found: dict[str, bool] = {}
        for name, cells in self._sample.cells.items():
            if name in self._taken or plain_name(name) in FILE_NAMES:
                continue
            if PREDICTION.candidates([name]):
                found[name] = True
            elif _sound_alike(cells):
                found[name] = not (REFERENCE.candidates([name]) or _MAY_BE_A_REFERENCE(plain_name(name)))
            elif _are_sentences(cells):
                found[name] = False
        if doubtful := [name for name, is_sure in found.items() if not is_sure]:
            options = " ".join(f"--prediction-column {shlex.quote(name)}" for name in found)
            raise InputError(
                f"{self._place}: the column {doubtful[0]!r} may or may not be a system's transcripts. "
                f"Name each system's column, from: {options}"
            )
        return list(found)


class UnscoredColumns:
    """Pass each system's rows through `watched`, and then ask which columns of transcripts none of them scored."""

    def __init__(self) -> None:
        self._alike: dict[str, None] = {}
        self._scored: set[str] = set()

    def watched(self, rows: Iterable[Row]) -> Iterator[Row]:
        sample, scored = _Sample(_CELLS_GLANCED_AT), set[str]()

        def references() -> Sequence[str]:
            scored.update((row.pair.prediction, *row.pair.references))
            return row.pair.references

        for number, row in enumerate(rows):
            if number < _CELLS_SAMPLED or not number % _ROWS_BETWEEN_GLANCES:
                sample.see(row.record, references)
            yield row
        for name, cells in sample.cells.items():
            if all(cell in scored or list_in(cell) or slots_in(cell) for cell in cells):
                self._scored.update([name] * bool(cells))
            elif plain_name(name) not in FILE_NAMES and not ID.candidates([name]) and _sound_alike(cells):
                self._alike[name] = None

    def names(self) -> list[str]:
        return [name for name in self._alike if name not in self._scored]


def _sound_alike(cells: _Cells) -> bool:
    return bool(cells) and fmean(likeness(*pair) for pair in cells.items()) >= _LEAST_LIKENESS


def _are_sentences(cells: _Cells) -> bool:
    """A translation or a remark, or else a very poor system."""
    words, said = (sum(len(text.split()) for text in texts) for texts in (cells, cells.values()))
    # A label is one word, but so is a transcript where the references are.
    is_long = words >= _SHORTEST_TRANSCRIPTS * said and (words >= 1.5 * len(cells) or said < 2 * len(cells))
    return bool(cells) and is_long and any(map(str.isalpha, "".join(cells)))
