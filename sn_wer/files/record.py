"""What every table format yields, and how the formats with free rows find their header."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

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


def best_header(candidates: Sequence[Sequence[str]], score: HeaderScore) -> int:
    """The index of the first row that names the most columns; what stands above it is a title."""
    scores = [score(cells) for cells in candidates]
    if not any(scores):
        # The message about missing columns then lists the likeliest row.
        scores = [sum(1 for cell in cells if cell.strip()) for cells in candidates]
        scores = [min(count, 2) for count in scores]
    return scores.index(max(scores))


def header_of(cells: Sequence[str]) -> Header:
    names = [cell.strip() for cell in cells]
    while names and not names[-1]:
        names.pop()
    return tuple(names)
