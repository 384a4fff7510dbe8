"""What a link is: two spans that are the same stretch of speech, and the rung of the ladder that allows it."""

from collections.abc import Generator, Sequence
from enum import IntEnum
from typing import NamedTuple, TypeVar

import numpy as np

from sn_wer.matching.arrays.compiled import inlined
from sn_wer.matching.arrays.integers import Ints, ints

Phrase = tuple[str, ...]
WordPair = tuple[str, str]

Answer = TypeVar("Answer", covariant=True)
Asks = Generator[set[WordPair], set[WordPair], Answer]
"""Judges one span. It yields pairs of words and is sent those that link, so that all spans ask in a few batches."""


class Link(IntEnum):
    """Why two spans are the same words. Each rung of the ladder allows the links up to its own."""

    EQUAL = 1
    SCRIPT = 2
    SPELLING = 3
    SPACING = 4
    NUMBER = 5
    NONE = 6

    @property
    def kind(self) -> str:
        """As an alignment and a result's fields name it."""
        return self.name.lower()


LEXICAL_RUNGS = tuple(link for link in Link if Link.SCRIPT < link < Link.NONE)


class Portion(NamedTuple):
    """Of two linked spans, once the prediction is written the reference's way. A wrong one is one error."""

    is_right: bool
    reference: str
    prediction: str


def errors_in(portions: Sequence[Portion]) -> int:
    return sum(not portion.is_right for portion in portions)


# A link between two words is a mark in a grid. One between longer spans is a row of an array, with these columns.
REFERENCE_START, REFERENCE_WORDS, PREDICTION_START, PREDICTION_WORDS, LINK, ERRORS = range(6)
SPAN_COLUMNS = ERRORS + 1
LONGEST_SPAN = 24


def spans_of(rows: Sequence[Sequence[int]]) -> Ints:
    return ints(rows).reshape(-1, SPAN_COLUMNS)


def spans_facing(own: tuple[Ints, Ints], other: tuple[Ints, int], link: Link, *, in_reference: bool) -> Ints:
    """With no errors. Each side is the starts and the sizes, and `in_reference` is said of the first."""
    return np.column_stack(np.broadcast_arrays(*(own + other if in_reference else other + own), link.value, 0))


@inlined
def put_span(spans: Ints, count: int, span: tuple[int, int, int, int, int, int]) -> int:
    """For a loop that `filled` runs: write a span if there is room, and count it."""
    for column in range(SPAN_COLUMNS if count < len(spans) else 0):
        spans[count, column] = span[column]
    return count + 1
