"""SubRip: a number, a line of times, and the text."""

from collections.abc import Iterable, Iterator

from sn_wer.files.input_file import InputFile
from sn_wer.files.recordings.captions import Line, is_cue_number, lines_in, stray, track_of
from sn_wer.files.recordings.track import Track


def read(file: InputFile, lines: Iterable[str]) -> list[Track]:
    return [track_of(file, _times_and_text(file, lines))]


def _times_and_text(file: InputFile, lines: Iterable[str]) -> Iterator[Line]:
    previous = None
    for line, following in lines_in(lines):
        if is_cue_number(line, following):
            continue
        # Players go on with a cue after a blank line. But this is the start of one whose number or times are damaged.
        starts_a_cue = line.text.isdecimal() or (following and following.is_times and not following.follows_blank)
        if line.follows_blank and starts_a_cue and not line.is_times and not (previous and previous.is_times):
            raise stray(file, line)
        previous = line
        yield line
