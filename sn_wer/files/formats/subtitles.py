"""Subtitles: SubRip, WebVTT, SubViewer, SubStation Alpha and TTML.

The libraries' readers of whole files pass over a damaged cue in silence, and know no line numbers. So the lines of the
first three are accounted for here, and webvtt is given one line of times at a time. pysubs2 reads the other two, and
its cues are counted.
"""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import webvtt

from sn_wer.errors import InputError
from sn_wer.files.cues import Track, by_start
from sn_wer.files.input_file import InputFile
from sn_wer.files.recordings.pieces import unspaced
from sn_wer.files.recordings.screens import Screen, said_once
from sn_wer.text.normalize import ASCII_DIGITS

# Wider than what is valid, so that damaged times are refused and never scored as words.
TIMES = re.compile(
    r"(?=.{0,30}\d:\d).{0,40}-->"
    r"|\d+:\d[\d:.,]*+[^\w<]+\d+:\d[\d:]*+[.,]\d"
    r"|\d+:\d\d:\d\d[^\w<]+\d+:\d\d:\d\d$"
    r"|\d\d:\d\d(?::\d\d)?[.,]\d{3}\W*$"
)
_NUMBER = re.compile(r"\d+\.?")
_COMMA_IN_TIME = re.compile(r"(?<=:\d\d),(?=\d)")
_WHOLE_SECONDS = re.compile(r"(?<![\d:])\d+:\d\d:\d\d(?![\d.:])")
_WORD_TIME = r"\d+:[\d:.]+>"
_HAS_WORD_TIMES = re.compile(f"<{_WORD_TIME}")
_TAG = re.compile(r"</?([A-Za-z]\w*+)(?:[.\s][^<>]*)?>|\{\\[^{}]*\}")
_CLOSING_TAG = re.compile(r"</(\w+)>")
_STYLE_TAGS = frozenset("b i u s c em strong lang ruby font span".split())  # noqa: SIM905
_UNSTYLED = re.compile(rf"<{_WORD_TIME}|</?v(?:[.\s][^<>]*)?>|<rt>[^<]*(?:</rt>)?")
_AT_TAG = "\0"  # which no line of a file holds
SUBVIEWER_COMMA = re.compile(r"(?<=\d:\d\d\.\d{3}),(?=\d+:\d\d:)")
_BREAK = re.compile(r"(?i:<br ?/?>)|\\[Nnh]")
_NEW_SPEAKER = re.compile(r"^[-–—](?!\d)|(?<!\S)>{2,}")
_NOT_A_CUE = re.compile(r"(?:WEBVTT|NOTE)(?!\S)|(?:STYLE|REGION)$|(?:Kind|Language|Style|Region):|X-TIMESTAMP-MAP=")


class _Line(NamedTuple):
    number: int
    text: str
    follows_blank: bool
    is_times: bool


def read_srt(file: InputFile, lines: Iterable[str]) -> list[Track]:
    return [_track_of(file, _srt_lines(file, lines))]


def _srt_lines(file: InputFile, lines: Iterable[str]) -> Iterator[_Line]:
    previous = None
    for line, following in _lines_in(lines):
        if _is_cue_number(line, following):
            continue
        # Players go on with a cue after a blank line. But this is the start of one whose number or times are damaged.
        starts_a_cue = line.text.isdecimal() or (following and following.is_times and not following.follows_blank)
        if line.follows_blank and starts_a_cue and not line.is_times and not (previous and previous.is_times):
            raise _stray(file, line)
        previous = line
        yield line


def read_vtt(file: InputFile, lines: Iterable[str]) -> list[Track]:
    return [_track_of(file, _vtt_lines(file, lines))]


def _vtt_lines(file: InputFile, lines: Iterable[str]) -> Iterator[_Line]:
    is_in_cue, has_text = False, True
    for line, following in _lines_in(lines):
        is_name = line.follows_blank and following and following.is_times and not following.follows_blank
        if line.follows_blank and _NOT_A_CUE.match(line.text):
            is_in_cue, has_text = False, True
        elif line.is_times:
            is_in_cue, has_text = True, False
            yield line
        elif is_name or _is_cue_number(line, following):
            continue
        elif line.follows_blank and has_text:
            raise _stray(file, line)
        elif is_in_cue:
            has_text = True
            yield line


def read_sbv(file: InputFile, lines: Iterable[str]) -> list[Track]:
    """YouTube's SubViewer is SubRip with no numbers, and a comma for the arrow."""
    return read_srt(file, (SUBVIEWER_COMMA.sub(" --> ", line) for line in lines))


def read_ass(file: InputFile, lines: Iterable[str]) -> list[Track]:
    return _read_by_pysubs2(file, lines, "ass", r"(?im)^[ \t]*dialogue[ \t]*:")


def read_ttml(file: InputFile, lines: Iterable[str]) -> list[Track]:
    return _read_by_pysubs2(file, lines, "ttml", r"<(?:\w+:)?p[\s/>]")


def _read_by_pysubs2(file: InputFile, lines: Iterable[str], kind: str, cue_start: str) -> list[Track]:
    import pysubs2  # takes a while

    text = "\n".join(line.rstrip("\r\n") for line in lines)
    try:
        found = pysubs2.SSAFile.from_string(text.lstrip(), kind).events if text.strip() else []
        events = [event for event in found if not event.is_comment]
        if len(events) != len(re.findall(cue_start, text)):
            raise ValueError("some cues would be lost")
        if text.strip() and not events:
            pysubs2.formats.autodetect_format(text)  # tells silence from a file of another kind
        speech = [_screen(one.start, one.end, re.split(r"\\[Nn]", one.text)) for one in events if not one.is_drawing]
    except Exception as error:  # it raises whatever its parsers do
        raise InputError(
            f"{file}: cannot be read as {kind.upper()} ({error!r:.100}). Export it as .srt or .vtt."
        ) from None
    return [_track(file, speech)]


def _lines_in(lines: Iterable[str]) -> Iterator[tuple[_Line, _Line | None]]:
    """Each line that is not blank, with the next."""

    def filled() -> Iterator[_Line]:
        last = -1
        for number, line in enumerate(lines, start=1):
            if text := line.strip():
                yield _Line(number, text, number > last + 1, TIMES.match(text) is not None)
                last = number

    return ((line, following) for line, following in pairwise(chain(filled(), [None])) if line)


def _is_cue_number(line: _Line, following: _Line | None) -> bool:
    """A number that ends a cue's text is speech."""
    if not (following and following.is_times and _NUMBER.fullmatch(line.text)):
        return False
    return line.follows_blank or not following.follows_blank


def _stray(file: InputFile, line: _Line) -> InputError:
    return InputError(
        f"{file}, line {line.number}: {line.text[:40]!r} belongs to no cue. "
        "Give it a line of times, join it to the cue above, or remove it."
    )


def _track_of(file: InputFile, lines: Iterable[_Line]) -> Track:
    """From the cues' lines of times and of text."""
    cues: list[tuple[int, int, list[str]]] = []
    for line in lines:
        if line.is_times:
            cues.append((*_milliseconds(file, line), []))
        elif cues:
            cues[-1][-1].append(line.text)
        else:
            raise _stray(file, line)
    return _track(file, [_screen(*cue) for cue in cues])


def _track(file: InputFile, screens: list[Screen]) -> Track:
    cues = said_once(screens)
    in_order = by_start(cues)
    # Parts that were joined into one file each start from zero, and must not be shuffled together.
    overlap = any((later.start or 0) < (cue.end or 0) for cue, later in pairwise(in_order))
    return Track(str(file), cues if overlap else in_order)


def _milliseconds(file: InputFile, line: _Line) -> tuple[int, int]:
    times = _WHOLE_SECONDS.sub(r"\g<0>.000", _COMMA_IN_TIME.sub(".", line.text.translate(ASCII_DIGITS)))
    if not (captions := webvtt.from_string(f"WEBVTT\n\n{times}").captions):
        raise InputError(
            f"{file}, line {line.number}: the times {line.text[:40]!r} cannot be read. "
            "Write them as 00:01:02.500 --> 00:01:04.000."
        )
    if not all(":" in setting.strip(":") for setting in captions[0].settings):
        raise InputError(f"{file}, line {line.number}: there is text after the times. Give it a line of its own.")
    return captions[0].start_time.in_milliseconds(), captions[0].end_time.in_milliseconds()


def _screen(start_milliseconds: int, end_milliseconds: int, lines: list[str]) -> Screen:
    written = "\n".join(lines)
    styles = _STYLE_TAGS.union(_CLOSING_TAG.findall(written.lower()))  # <unk> is no style, and is never closed
    text = _BREAK.sub(" ", _UNSTYLED.sub("", written))
    text = _TAG.sub(lambda tag: _AT_TAG if not tag[1] or tag[1].lower() in styles else tag[0], text)
    speech = [words for line in text.replace(_AT_TAG, "").split("\n") if (words := _speech(line))]
    tags = tuple(accumulate(len(unspaced(part)) for part in text.split(_AT_TAG)[:-1]))
    letters = len(unspaced(text)) - len(tags) if tags else 0
    sets_a_word_apart = any(0 < place < letters for place in tags) or " " not in " ".join(speech)
    return Screen(
        start_milliseconds / 1000,
        end_milliseconds / 1000,
        speech,
        _HAS_WORD_TIMES.search(written) is not None,
        tags if sets_a_word_apart else (),
    )


def _speech(line: str) -> str:
    return " ".join(_NEW_SPEAKER.sub(" ", html.unescape(line).strip()).split())
