"""NIST's STM: `RECORDING CHANNEL SPEAKER START END <LABEL> words`, one segment a line."""

from collections import defaultdict
from collections.abc import Iterable

from sn_wer.errors import InputError
from sn_wer.files import nist
from sn_wer.files.cues import Cue
from sn_wer.files.input_file import InputFile
from sn_wer.files.recordings.track import Segment, Track

_IGNORED = "ignore_time_segment_in_scoring"


def read(file: InputFile, lines: Iterable[str]) -> list[Track]:
    found: dict[tuple[str, str], list[Segment]] = defaultdict(list)
    names: dict[tuple[str, str], tuple[str, str]] = {}
    for number, line in nist.numbered_lines(lines):
        fields = line.split()
        segment = _segment(fields, f"{file}, line {number}")
        found[names.setdefault((fields[0].casefold(), fields[1].casefold()), (fields[0], fields[1]))].append(segment)
    tracks = []
    for (recording, channel), segments in found.items():
        segments.sort(key=lambda segment: segment.start)
        cues = [Cue(segment.text, segment.start, segment.end) for segment in segments]
        tracks.append(Track(segments[0].place, cues, recording, channel, segments))
    return tracks


def _segment(fields: list[str], place: str) -> Segment:
    start, end = map(nist.seconds_in, fields[3:5]) if len(fields) >= 5 else (None, None)
    if start is None or end is None:
        raise InputError(f"{place}: not an STM line. Write RECORDING CHANNEL SPEAKER START END and then the words.")
    if end < start:
        raise InputError(f"{place}: the segment ends before it starts. Give its end, not its length.")
    words = fields[5:]
    label = words.pop(0)[1:-1] if words and words[0].startswith("<") and words[0].endswith(">") else ""
    text = " ".join(words)
    is_ignored = _IGNORED in text.lower()
    return Segment(start, end, "" if is_ignored else nist.words_in(text, place), fields[2], label, is_ignored, place)
