"""One side of one channel of a recording."""

from collections.abc import Sequence
from typing import NamedTuple

from sn_wer.files.cues import Cue
from sn_wer.files.record import Entry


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
    place: str
    cues: Sequence[Cue]
    recording: str | None = None
    """None where the file is one recording, and does not name it."""
    channel: str = ""
    segments: Sequence[Segment] = ()
    has_word_times: bool = False
    entry: Entry | None = None
    """Where it is a row of a table, which may have several references, a language and other columns."""
