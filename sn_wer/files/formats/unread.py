"""Formats that have no reader. Each is refused by name, since its structure would be scored as words."""

import re
from typing import NamedTuple

from sn_wer.errors import InputError
from sn_wer.files.input_file import InputFile

PLAIN_SUFFIXES = ("", ".txt", ".text", ".tsv", ".lab", ".ref", ".hyp")
"""Kaldi's `text` has none, and a TSV with no header is lines with ids."""

_AS_TEXT = "Save the transcript as plain text (.txt)"
_AS_SUBTITLES = "Export the speech as subtitles (.srt or .vtt) or as plain text (.txt)"


class _Unread(NamedTuple):
    name: str
    suffixes: str
    opening: str | None
    """What gives it away under another suffix."""
    mend: str


_UNREAD = (
    _Unread("Praat's TextGrid", ".textgrid", 'File type = "ooTextFile', _AS_SUBTITLES),
    _Unread("ELAN's file", ".eaf", None, _AS_SUBTITLES),
    _Unread("a CHAT transcript", ".cha", r"@(?:UTF8|Begin)\s", _AS_SUBTITLES),
    _Unread("Rev's table of tokens", ".nlp", r"token\|speaker\|", "Save its first column as plain text (.txt)"),
    _Unread("a SegLST file", ".seglst .seglst.json", None, "Convert it to STM (.stm)"),
    _Unread("Audacity's labels", ".aud", None, _AS_SUBTITLES),
    _Unread("a kind of subtitles", ".lrc .sub .smi .sami .scc .stl .srv3 .json3", r"\{\d+\}\{\d+\}", _AS_SUBTITLES),
    _Unread("a formatted document", ".rtf .doc .docx .odt .pages", r"\{\\rtf", _AS_TEXT),
    _Unread("a printed Python object", "", r"\[?\{'\w+':", "Write it with json.dump"),
    _Unread("XML or HTML", ".xml .trs .html .htm", r"(?i:<\?xml|<!doctype|<html|<annotation_document)", _AS_SUBTITLES),
)


def check_suffix(file: InputFile) -> None:
    for unread in _UNREAD:
        if (file.stem.lower() + file.suffix).endswith(tuple(unread.suffixes.split())):
            raise InputError(f"{file} is {unread.name}, a format that is not read. {unread.mend}.")


def check_opening(file: InputFile, top: str) -> None:
    for unread in _UNREAD:
        if unread.opening and re.match(unread.opening, top.lstrip()):
            raise InputError(f"{file} looks like {unread.name}, a format that is not read. {unread.mend}.")


def check_is_plain(file: InputFile) -> None:
    """For a file that no reader knows, and of which the user has said nothing."""
    if file.suffix not in PLAIN_SUFFIXES:
        raise InputError(
            f"{file}: {file.suffix} files are not read. If it is plain text, give it the suffix .txt or pass --layout. "
            "If not, export the speech as subtitles or as plain text."
        )
