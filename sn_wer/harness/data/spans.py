"""Which part of a recording a manifest's row means."""

import math
import re

from sn_wer.errors import InputError
from sn_wer.files.columns import plain_name
from sn_wer.files.cues import seconds_in
from sn_wer.files.record import Record
from sn_wer.harness.data.clips import Span

_COLUMN = re.compile(r"(offset|duration)|(start|begin|end|stop)(?:time)?(?:s|secs?|seconds|(ms))?")
_MEANINGS = {"begin": "start", "stop": "end"}
_CLOCK = re.compile(r"(?:(\d+):)?(\d+):([0-5]\d(?:[.,]\d+)?)")


def span_of(record: Record) -> Span:
    times = _times(record)
    offset, duration, end = times.get("offset"), times.get("duration"), times.get("end")
    start = offset if offset is not None else times.get("start")
    # With NeMo's offset and duration, a start and an end are only notes.
    if end is not None and not (offset is not None and duration):
        if end <= (start or 0):
            raise InputError(f"{record.place}: the clip ends at {end:g} s, which is not after its start. Mend the row.")
        return Span(start or 0.0, round(end - (start or 0), 6), has_end=True)
    # As in NeMo, a clip is `duration` seconds from `offset` or from the start, and a duration of 0 runs to the end.
    # Most manifests only describe each file's length, rounded, and must not cost it its last word.
    slack = 0.5 if duration and duration.is_integer() else 0.1
    return Span(start, duration or None, slack if start is None else 0.0)


def _times(record: Record) -> dict[str, float]:
    times: dict[str, float] = {}
    for column, value in zip(record.header, record.values, strict=False):
        text = "" if value is None else str(value).strip()
        # pandas writes an empty cell as NaN.
        if not (match := _COLUMN.fullmatch(plain_name(column))) or text.lower() in ("", "nan"):
            continue
        meaning, seconds = match[1] or _MEANINGS.get(match[2], match[2]), seconds_in(text)
        if match[2] and (clock := _CLOCK.fullmatch(text)):
            seconds = 3600 * int(clock[1] or 0) + 60 * int(clock[2]) + float(clock[3].replace(",", "."))
        elif seconds and match[3]:
            seconds /= 1000
        if seconds is None or seconds < 0:
            raise InputError(
                f"{record.place}: {value!r} in {column!r} is no offset or duration. Give a number of seconds, "
                "0 or more, or rename the column if it is no place in the recording."
            )
        if not math.isclose(times.setdefault(meaning, seconds), seconds, abs_tol=0.01):
            raise InputError(f"{record.place}: {column!r} and another column give the clip two {meaning}s. Keep one.")
    return times
