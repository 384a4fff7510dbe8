"""NIST's CTM: `RECORDING CHANNEL START LENGTH word CONFIDENCE`, one word a line."""

import sys
from collections.abc import Iterable

from sn_wer.errors import InputError
from sn_wer.files import nist
from sn_wer.files.cues import Cue, by_start
from sn_wer.files.input_file import InputFile
from sn_wer.files.recordings.track import Track

_NO_CONFIDENCE = ("NA", "<NA>", "N/A", "NAN", "-")


def read(file: InputFile, lines: Iterable[str]) -> list[Track]:
    found: dict[tuple[str, str], tuple[int, str, str, list[Cue]]] = {}
    for number, line in nist.numbered_lines(lines):
        fields = line.split()
        start, length = map(nist.seconds_in, fields[2:4]) if len(fields) >= 5 else (None, None)
        if start is None or length is None or length < 0 or (len(fields) > 5 and not _is_confidence(fields[5])):
            raise _mistake(fields, f"{file}, line {number}")
        recording, channel, _, _, word, *_ = fields
        *_, cues = found.setdefault((recording.casefold(), channel.casefold()), (number, recording, channel, []))
        cues.append(Cue("" if word == "@" else sys.intern(word), start, start + length))
    return [
        Track(f"{file}, line {number}", by_start(cues), recording, channel, has_word_times=True)
        for number, recording, channel, cues in found.values()
    ]


def _is_confidence(field: str) -> bool:
    """Anything else would be a second word, which must not be lost."""
    return nist.seconds_in(field) is not None or field.upper() in _NO_CONFIDENCE


def _mistake(fields: list[str], place: str) -> InputError:
    if fields[-1].upper().startswith("<ALT"):
        return InputError(f"{place}: CTM's alternatives are not read. Keep one, or write the references as STM.")
    return InputError(
        f"{place}: not a CTM line. Write RECORDING CHANNEL START LENGTH and one word, with its confidence if you like."
    )
