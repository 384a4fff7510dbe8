"""What every file of recordings yields: pieces of text, with their times where the file has them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Cue(NamedTuple):
    """A subtitle, a segment, a timed word or a line of plain text. Times are in seconds."""

    text: str
    start: float | None = None
    end: float | None = None


class Timeline(NamedTuple):
    """How each side of a row was cut, which is what lets a report say where an error is."""

    reference: Sequence[Cue]
    prediction: Sequence[Cue]


def text_of(cues: Iterable[Cue]) -> str:
    return " ".join([word for cue in cues for word in cue.text.split()])
