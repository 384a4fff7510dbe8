"""WebVTT: cues, which may have names, among a header, notes, styles and regions."""

import re
from collections.abc import Iterable, Iterator

from sn_wer.files.input_file import InputFile
from sn_wer.files.recordings.captions import Line, is_cue_number, lines_in, stray, track_of
from sn_wer.files.recordings.track import Track

_NOT_A_CUE = re.compile(r"(?:WEBVTT|NOTE)(?!\S)|(?:STYLE|REGION)$|(?:Kind|Language|Style|Region):|X-TIMESTAMP-MAP=")


def read(file: InputFile, lines: Iterable[str]) -> list[Track]:
    return [track_of(file, _times_and_text(file, lines))]


def _times_and_text(file: InputFile, lines: Iterable[str]) -> Iterator[Line]:
    is_in_cue, has_text = False, True
    for line, following in lines_in(lines):
        is_name = line.follows_blank and following and following.is_times and not following.follows_blank
        if line.follows_blank and _NOT_A_CUE.match(line.text):
            is_in_cue, has_text = False, True
        elif line.is_times:
            is_in_cue, has_text = True, False
            yield line
        elif is_name or is_cue_number(line, following):
            continue
        elif line.follows_blank and has_text:
            raise stray(file, line)
        elif is_in_cue:
            has_text = True
            yield line
