"""How Whisper decodes, in either engine."""

import re
from collections.abc import Collection

from sn_wer.harness.models.recognizer import WINDOW_SECONDS, Decoding, Recognizer
from sn_wer.harness.options import DecodingOptions
from sn_wer.languages.registry import Language

TEMPERATURES = (0.0, 0.2, 0.4, 0.6, 0.8, 1.0)
SEED = 0
FIRST_TIMESTAMP_WITHIN = 50  # steps of 20 ms, as in OpenAI's own decoder

_PROMPT_TOKENS = 4
_OWN_CODES = {"fil": "tl", "jv": "jw", "nb": "no"}

# Whisper's own test for a loop, how well the tokens compress, also fails nine in ten right sentences in
# scripts such as Bengali's, whose letters take several tokens each.
_THREE_IN_A_ROW = re.compile(r"(.{1,200}?)\1{2,}", re.DOTALL)
_SHORTEST_LOOP = 40


class WhisperRules(Recognizer):
    _dtype: str
    _positions: int
    """How many tokens the decoder takes."""
    _language_tokens: Collection[str]
    """Empty for a model that writes only English."""

    def decoding(self, language: Language, options: DecodingOptions) -> Decoding:
        return Decoding(
            dtype=self._dtype,
            language=whisper_code(language) if self._can_be_told(language) and not options.detect_language else None,
            beams=options.beams,
            # Anything under the most that the model takes cuts ordinary Bengali and Gujarati sentences short.
            max_new_tokens=self._positions - _PROMPT_TOKENS,
            temperature_fallback=options.temperature_fallback,
        )

    def notices(self, language: Language, options: DecodingOptions) -> list[str]:
        if not self._language_tokens:
            return [] if language.code == "en" else [f"{self.name} writes only English, and not {language.name}."]
        if self._can_be_told(language) or options.detect_language:
            return []
        return [f"{self.name} cannot be told to write {language.name}, so it runs with language detection."]

    def loops(self, text: str) -> bool:
        return loops(text)

    def _can_be_told(self, language: Language) -> bool:
        return f"<|{whisper_code(language)}|>" in self._language_tokens

    def _is_long(self, samples: Collection[object]) -> bool:
        return len(samples) > WINDOW_SECONDS * self.sampling_rate


def whisper_code(language: Language) -> str:
    code = language.code.partition("-")[0]
    return _OWN_CODES.get(code, code)


def loops(text: str) -> bool:
    return any(len(match[0]) >= _SHORTEST_LOOP for match in _THREE_IN_A_ROW.finditer(f"{text} "))
