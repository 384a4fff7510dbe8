"""Refuse a file that would be taken for plain text, but has another format's times, columns or ids among its words."""

import re
from collections import Counter

from sn_wer.errors import InputError
from sn_wer.files.columns import PLAIN_TEXT
from sn_wer.files.formats import KEYED_LAYOUTS, nist, unread
from sn_wer.files.formats.subtitles import SUBVIEWER_COMMA, TIMES
from sn_wer.files.id_shapes import are_surely_ids
from sn_wer.files.input_file import InputFile
from sn_wer.text.markup import may_hold_markup, without_markup

_CHARACTERS_SEARCHED = 2000
_AS_IT_STANDS = "pass --layout lines or --layout whole to score it as it stands"
_NAME_THE_COLUMNS = "Keep only the text and any id, or add a header row with 'id' and 'text' among its names"

# A bar that stands for a danda has a space or the line's end beside it.
_THIRD_COLUMN = {"kaldi": re.compile(r"\S+ *\t[^\t]*\t *\S"), "pipe": re.compile(r"[^|]*\|[^|]*(?<!\s)\|\S")}
_TIMED_LINES = {
    "ctm": re.compile(r"\S+\s+\S+\s+\d+\.\d+\s+\d+\.\d+\s+\S+(?:\s+[\d.]+)?\s*$"),
    "stm": re.compile(r"\S+\s+\S+\s+\S+\s+\d+\.\d+\s+\d+\.\d+\s"),
}
_SUBTITLE_OPENINGS = {"WEBVTT": "vtt", "[Script Info]": "ass"}
_STARTS_WITH_A_TIME = re.compile(r"\(?\d+(?::\d\d){1,2}\b|\d+ \d+ \S+$")
_ID_WITH_TIMES = re.compile(r"[A-Za-z][\w.-]*+")  # talk_1-12.50-15.20
_DECIMAL = re.compile(r"(?<![\d.])\d+\.\d+")
# In prose a space follows a comma, a semicolon or a bar, except in a number.
_SEPARATOR = re.compile(r"\t|[|;](?!\s|$)|,(?!\s|$|\d{3}\b|\d\d,\d{2,3}\b)")


def check_no_other_format(file: InputFile, sample: list[str]) -> None:
    """Even `--layout whole`, which also says how recordings are aligned, makes no words of a known format's marks."""
    lines = list(filter(says_something, sample))
    if layout := _layout_of_recordings(lines):
        raise InputError(
            f"{file} looks like {layout.upper()}, whose times are not words. Give it the suffix .{layout} or pass "
            f"--layout {layout}."
        )
    unread.check_opening(file, "".join(lines[:1]))


def check_no_structure(file: InputFile, sample: list[str]) -> None:
    """Where neither the suffix nor the user has named a layout."""
    check_no_other_format(file, sample)
    unread.check_is_plain(file)
    lines = list(filter(says_something, sample))
    speech = _speech_of(lines)
    if _have_times(speech):
        raise InputError(
            f"{file}: the lines have times, which are not words. Export it as subtitles or without times; "
            f"or {_AS_IT_STANDS}."
        )
    if len(speech) > 1:
        _check_no_columns(file, speech, fewest=3)


def _have_times(lines: list[str]) -> bool:
    """Many start with a clock's time, or most have a start and an end in seconds, in order."""
    clocks = sum(_STARTS_WITH_A_TIME.match(line) is not None for line in lines)
    decimals = (_DECIMAL.findall(_ID_WITH_TIMES.sub("", line)) for line in lines)
    spans = [list(map(float, found)) for found in decimals if len(found) == 2]
    in_order = spans == sorted(spans) and all(start <= end for start, end in spans)
    return clocks > max(1, len(lines) / 3) or (in_order and len(spans) > max(1, len(lines) / 2))


def _layout_of_recordings(lines: list[str]) -> str | None:
    top = [line.strip() for line in lines[:50]]
    found = [layout for opening, layout in _SUBTITLE_OPENINGS.items() if top and top[0].startswith(opening)]
    found += ["ttml" for line in top[:5] if "http://www.w3.org/ns/ttml" in line]
    found += ["srt" for line in top if "-->" in line and line[0].isdecimal() and TIMES.match(line)]
    found += ["sbv" for line in top if SUBVIEWER_COMMA.search(line[:30])]
    found += [name for name, pattern in _TIMED_LINES.items() if lines and all(map(pattern.match, lines))]
    return next(iter(found), None)


def _speech_of(lines: list[str]) -> list[str]:
    """The starts of the lines, less what normalization will remove, such as speakers' labels and their times."""
    text = "".join(f"{line[:_CHARACTERS_SEARCHED].strip()}\n" for line in lines)
    speech = without_markup(text)[0] if may_hold_markup(text) else text
    return [line.strip() for line in speech.split("\n") if line.strip()]


def _check_no_columns(file: InputFile, lines: list[str], fewest: int) -> None:
    """With no header, two columns may be an id and its text, or only a comma that was typed with no space."""
    shapes = Counter(shape for line in lines for shape in Counter(_SEPARATOR.findall(line)).items())
    is_named = bool(lines and PLAIN_TEXT.candidates(_SEPARATOR.split(lines[0])))
    for (separator, count), times in shapes.items():
        if 2 * times > len(lines) and count + 1 >= (2 if is_named else fewest if separator == "\t" else 3):
            raise InputError(
                f"{file}: the lines have {'more than ' * (count > 1)}two columns, as in a table. {_NAME_THE_COLUMNS}; "
                f"or {_AS_IT_STANDS}."
            )


def check_whole(file: InputFile, sample: list[str]) -> None:
    """Plain text is one recording in a folder, or facing a recording. Ids must not then be scored as words."""
    lines = list(filter(says_something, sample))
    for name, layout in reversed(KEYED_LAYOUTS.items()):
        if are_surely_ids([list(map(layout.id_in, lines))], in_brackets=name == "trn"):
            raise InputError(
                f"{file}: the lines seem to have ids. Pass --layout {name} if so, or --layout whole if those are words."
            )
    check_one_column(file, lines)


def check_one_column(file: InputFile, lines: list[str]) -> None:
    """Once the lines are known to have no ids."""
    speech = _speech_of(lines)
    if len(speech) > 1 or "\t" in "".join(speech):
        _check_no_columns(file, speech, fewest=2)


def check_two_columns(file: InputFile, sample: list[str], layout: str) -> None:
    """A speaker, or a second form of the text, must not be counted among the words."""
    lines = list(filter(says_something, sample))
    if layout in _THIRD_COLUMN and lines and all(map(_THIRD_COLUMN[layout].match, lines)):
        raise InputError(f"{file}: the lines have more than two columns. {_NAME_THE_COLUMNS}.")


def says_something(line: str) -> bool:
    return bool(line.replace("|", "").strip()) and not line.startswith(nist.COMMENTS)
