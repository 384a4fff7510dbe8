"""What every file of recordings yields: pieces of text, with their times where the file has them."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from sn_wer.files.record import Entry
from sn_wer.text.speaker_labels import without_speaker_labels


class Cue(NamedTuple):
    """A subtitle, a segment, a timed word or a line of plain text. Times are in seconds."""

    text: str
    start: float | None = None
    end: float | None = None


class Timeline(NamedTuple):
    """How each side of a row was cut, which is what lets a report say where an error is."""

    reference: Sequence[Cue]
    prediction: Sequence[Cue]


class Segment(NamedTuple):
    """A line of an STM file."""

    start: float
    end: float
    text: str
    speaker: str
    label: str
    is_ignored: bool
    place: str


class Track(NamedTuple):
    """One side of one channel of a recording."""

    place: str
    cues: Sequence[Cue]
    recording: str | None = None
    """None where the file is one recording, and does not name it."""
    channel: str = ""
    segments: Sequence[Segment] = ()
    has_word_times: bool = False
    is_missing: bool = False
    entry: Entry | None = None
    """Where it is a row of a table, which may have several references, a language and other columns."""


def text_of(cues: Iterable[Cue]) -> str:
    """On one line, unless speakers are labelled: the line breaks then tell a label's time from a spoken one."""
    text = "\n".join([" ".join(words) for cue in cues if (words := cue.text.split())])
    return text if without_speaker_labels(text)[1] else text.replace("\n", " ")


def cut(cue: Cue, most_words: int) -> list[Cue]:
    """Cut a cue into even pieces. Their times are estimates, which take every word to last as long."""
    words = cue.text.split()
    if len(words) <= most_words:
        return [cue]
    count = -(-len(words) // most_words)
    bounds = [len(words) * index // count for index in range(count + 1)]

    def time_at(word: int) -> float | None:
        if cue.start is None or cue.end is None:
            return cue.start
        return cue.start + (cue.end - cue.start) * word / len(words)

    return [Cue(" ".join(words[first:stop]), time_at(first), time_at(stop)) for first, stop in pairwise(bounds)]


def by_start(cues: Iterable[Cue]) -> list[Cue]:
    return sorted(cues, key=lambda cue: cue.start or 0)


def seconds_in(field: str) -> float | None:
    try:
        seconds = float(field.replace(",", "."))
    except ValueError:
        return None
    return seconds if math.isfinite(seconds) else None
