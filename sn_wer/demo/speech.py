"""Transcribe a visitor's clip with Whisper, and score that. Needs the asr extra."""

import threading
from functools import cache
from pathlib import Path

from sn_wer.demo import limits
from sn_wer.demo.actions import shows_mistakes, typed_rows
from sn_wer.demo.choices import chosen
from sn_wer.demo.uploads import in_use
from sn_wer.demo.views import result_html
from sn_wer.errors import InputError
from sn_wer.harness.data.clips import Clip, Span, UnreadableClipError, read_samples
from sn_wer.harness.models import open_recognizer
from sn_wer.harness.models.recognizer import Recognizer
from sn_wer.harness.options import DecodingOptions
from sn_wer.languages.detection import detect_language
from sn_wer.languages.registry import Language, find_language

_one_at_a_time = threading.Lock()


@cache
def _recognizer(model: str) -> Recognizer:
    return open_recognizer(model)


@shows_mistakes
def score_clip(
    model: str, clip: str | None, reference: str, language: str, method: str, remembered: dict[tuple[str, str], str]
) -> str:
    """`remembered` is the visitor's last transcript, so that another method or a mended reference need not wait."""
    if not clip or not reference.strip():
        raise InputError("Record or upload a clip, and type what is said in it.")
    reference = " ".join(reference.split())
    typed_rows(reference, "", language)  # refuses a bad reference before the slow part
    spoken = find_language(language) if chosen(language) else detect_language(reference, "")
    if (key := (clip, spoken.code)) not in remembered:
        remembered.clear()
        with _one_at_a_time, in_use([Path(clip)]):
            remembered[key] = _transcribe(_recognizer(model), Path(clip), spoken)
    return result_html(typed_rows(reference, remembered[key], language), method, heard=remembered[key])


def _transcribe(recognizer: Recognizer, clip: Path, language: Language) -> str:
    try:
        samples = read_samples(
            Clip("", "", clip, span=Span(seconds=limits.MAX_CLIP_SECONDS + 1)), recognizer.sampling_rate
        )
    except UnreadableClipError as error:
        raise InputError(f"The clip cannot be read: {error}.") from None
    if len(samples) > limits.MAX_CLIP_SECONDS * recognizer.sampling_rate:
        raise limits.past_limit("The clip", limits.MAX_CLIP_SECONDS, "seconds")
    decoding = recognizer.decoding(language, DecodingOptions())
    return " ".join(recognizer.transcribe([samples], decoding)[0].text.split())
