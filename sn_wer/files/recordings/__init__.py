"""Files that hold one side of whole recordings, with a module for each format."""

from collections.abc import Callable, Iterable

from sn_wer.files.input_file import InputFile
from sn_wer.files.recordings import ctm, srt, stm, vtt, whole
from sn_wer.files.recordings.track import Track

WHOLE = "whole"
WHISPER = "whisper"
"""Is JSON, and so is not read from lines, and is told from a table by its keys."""

READERS: dict[str, Callable[[InputFile, Iterable[str]], list[Track]]] = {
    WHOLE: whole.read,
    "srt": srt.read,
    "vtt": vtt.read,
    "stm": stm.read,
    "ctm": ctm.read,
}
SUFFIXES = {".srt": "srt", ".vtt": "vtt", ".webvtt": "vtt", ".stm": "stm", ".ctm": "ctm"}
