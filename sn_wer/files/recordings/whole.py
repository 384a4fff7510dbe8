"""Plain text as one recording, whatever its line breaks."""

from collections.abc import Iterable

from sn_wer.files.cues import Cue
from sn_wer.files.input_file import InputFile
from sn_wer.files.recordings.track import Track


def read(file: InputFile, lines: Iterable[str]) -> list[Track]:
    return [Track(str(file), [Cue(line.strip()) for line in lines if line.strip()])]
