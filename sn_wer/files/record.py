"""What every table format yields, and how the formats with free rows find their header."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from sn_wer.files.columns import names_a_column, numbered, plain_name

Header = tuple[str, ...]

HeaderScore = Callable[[Sequence[str]], int]
"""How many of the wanted columns a row names."""

FULL_HEADER = 2
ROWS_SEARCHED_FOR_HEADER = 50


class Record(NamedTuple):
    place: str
    header: Header
    values: Sequence[object]


class Entry(NamedTuple):
    """What one file says of one utterance: its references, a prediction for each system in the file, or both."""

    id: str | None
    references: tuple[str, ...]
    predictions: tuple[str, ...]
    language: str
    record: Record

    @property
    def is_left_out(self) -> bool:
        """Its texts were not read, since they may be null, as a failed request's are."""
        return not (self.references or self.predictions)


def best_header(candidates: Sequence[Sequence[str]], score: HeaderScore) -> int:
    """The index of the first row that names the most columns; what stands above it is a title."""
    scores = [score(cells) for cells in candidates]
    if not any(scores):
        # The message about missing columns then lists the likeliest row.
        scores = [sum(1 for cell in cells if cell.strip()) for cells in candidates]
        scores = [min(count, 2) for count in scores]
    return scores.index(max(scores))


def is_read_by_number(cells: Sequence[str], score: HeaderScore) -> bool:
    """Whether the user has named columns by their numbers, so that these cells are a row like any other."""
    return score(numbered(cells)) > score(cells) and not names_a_column(cells)


def header_of(cells: Sequence[str]) -> Header:
    names = [cell.strip() for cell in cells]
    while names and not names[-1]:
        names.pop()
    return tuple(names)


def all_columns(records: Sequence[Record]) -> Record:
    """One record from what several files say of an utterance."""
    header, cells = _united(tuple([record.header for record in records]))
    return Record(records[0].place, header, [records[file].values[column] for file, column in cells])


@lru_cache
def _united(headers: tuple[Header, ...]) -> tuple[Header, list[tuple[int, int]]]:
    """The columns of all the files, and where each is. Of files that share a column's name, the first has its way."""
    cells: list[tuple[int, int]] = []
    known: set[str] = set()
    for file, header in enumerate(headers):
        cells += [(file, column) for column, name in enumerate(header) if plain_name(name) not in known]
        known.update(map(plain_name, header))
    return tuple(headers[file][column] for file, column in cells), cells
