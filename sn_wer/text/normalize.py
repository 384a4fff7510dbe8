"""Remove what is only formatting: encoding variants, case, punctuation and the form of digits."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from sn_wer.caching import Memo
from sn_wer.text.markup import LOST_LETTER
from sn_wer.text.stand_ins import with_visargas
from sn_wer.text.variants import keeps_its_encoding, letter_forms, may_be_reordered, unify_encoding
from sn_wer.text.writing_systems import SINDHI_WORDS

# These are read aloud, so each is a word. So are currency signs.
_SPOKEN_SYMBOLS = "%‰&+=@°×÷±"
_USUAL_PUNCTUATION = ',.;?!()"।،۔'
_SAME_MARK = str.maketrans("’‘`´ʼ−٪", "'''''-%")
_NUMBER_SEPARATORS = str.maketrans("٫٬", ".,")
_HAS_NUMBER_SIGN = re.compile(r"[\d٫٬]").search
_DIGIT_GROUPS = re.compile(r"(?<![\d,.])[1-9]\d{0,2}(?:(?:,\d{3})+|(?:,\d\d)+,\d{3})(?!,?\d)")
_LIST_OF_NUMBERS = re.compile(r"(?<![\d,])\d+(?:,\d+){2,}")
_ONLY_LOST_LETTERS = re.compile(rf"(?<!\S){LOST_LETTER}+(?!\S)")

# ITRANS writes some letters with a dot, a tilde or a caret, which must not be taken for punctuation.
_ITRANS_LETTERS = {"~N": "ṅ", "~n": "ñ", ".N": "m̐", ".n": "ṃ", ".D": "ṛ", "^i": "i", "^I": "i"}
_ITRANS_MARK = (
    r"(?<=[A-Za-z])~[Nn]|(?<=[RL])\^[iI]"
    r"|(?<=[A-Za-z][aeiouAIU])\.[Nn](?![aeiouAIU])(?![A-Z]{2})|(?<=[aeiouAIU])\.N(?=[bcdghjkpstv]|[CDT]h?[aeiouAIU])"
    r"|(?:(?<=[aeiouAIU])|(?<=[aeiouAIU]M)|(?<=\.N))\.D(?=h?[aeiouAIU])"
)
_ITRANS_LETTER = re.compile(f"(?=[~^.])(?:{_ITRANS_MARK})")

# Punctuation that is part of a number: 3.5, 3,5, 10:30, 1/2, .5 and -5.
_NUMBER_MARK = r"(?<=\d)[.,:/٫٬⁄](?=\d)|(?<![^\s(\[])[-.](?=\d)"
_KEPT_OR_CHARACTER = re.compile(rf"(?=[\W_])(?:({_ITRANS_MARK}|{_NUMBER_MARK})|\S)")
_APOSTROPHE_IN_WORD = re.compile(r"'(?<=\S')(?=[^\W\d_])")
# In Arabizi 3' is another letter than 3. A prime is no punctuation, so it stays.
_ARABIZI_APOSTROPHE = re.compile(r"'(?:(?<=[A-Za-z][3679]')|(?<=[3679]')(?<!\d\d')(?=[A-Za-z]))")
# Without its apostrophe, each of these is an everyday word that sounds different. "Its" and "dont" are not.
_CONTRACTIONS = ("he'll", "i'd", "i'll", "she'd", "she'll", "we'd", "we'll", "we're", "who're")
_CONTRACTION_APOSTROPHE = "|".join(r"(?i:(?<=\b{}')(?={}\b))".format(*word.split("'")) for word in _CONTRACTIONS)
_ASSAMESE_APOSTROPHE = "(?<=[ক-হা-ৌৰৱঅ]')(?=[অ-হৰৱ])"


def _without_punctuation(character: str) -> str:
    category = unicodedata.category(character)
    if character in _SPOKEN_SYMBOLS or category == "Sc":
        return f" {character} "
    return " " if category[0] in "PS" and character not in LOST_LETTER + SINDHI_WORDS else character


def _parted(numbers: re.Match[str]) -> str:
    """1,2,3 is three numbers, and 1,00,000 is one."""
    return numbers[0] if _DIGIT_GROUPS.fullmatch(numbers[0].translate(ASCII_DIGITS)) else numbers[0].replace(",", " ")


def _is_letter(character: str) -> bool:
    return unicodedata.category(character) in ("Ll", "Lu", "Lo", "Mn", "Mc")


def _ascii_digit(code: int) -> str:
    return str(unicodedata.decimal(chr(code), chr(code)))


_punctuation_replacements = Memo(_without_punctuation)
ASCII_DIGITS = Memo(_ascii_digit)
"""For `str.translate`."""


@dataclass(frozen=True)
class Conventions:
    """The settings of normalization, and what a language's table says of it."""

    punctuation: bool = True
    digits: bool = True
    arabic_letter_forms: bool = False
    apostrophe_is_letter: bool = False
    colon_is_visarga: bool = False
    letter_forms: tuple[str, ...] = ()


class Normalizer:
    """Normalizes text whose markup is gone, one white-space token at a time."""

    def __init__(self, conventions: Conventions) -> None:
        self._conventions = conventions
        self.letter_forms = letter_forms(as_in_arabic=conventions.arabic_letter_forms, own=conventions.letter_forms)
        self._usual_punctuation = _USUAL_PUNCTUATION if conventions.punctuation else ""
        kept = [_CONTRACTION_APOSTROPHE, *([_ASSAMESE_APOSTROPHE] if conventions.apostrophe_is_letter else [])]
        self._kept_apostrophe = re.compile(f"'(?:{'|'.join(kept)})")
        self._is_plain = Memo[str, bool](
            lambda one: _is_letter(one) and keeps_its_encoding(one) and ord(one) not in self.letter_forms
        )

    def words(self, text: str) -> list[str]:
        word = text.strip(self._usual_punctuation)
        if self._is_clean(word) and ((folded := word.casefold()) == word or word.isascii()):  # as most tokens are
            return [folded]
        return [word for token in text.split() for word in _settled(self._fold, token).split()]

    def cased_words(self, text: str) -> list[str]:
        """The same words with their case and ITRANS marks, which the paper's methods read."""
        return [word for token in text.split() for word in _settled(self._clean, token).split()]

    def _fold(self, text: str) -> str:
        text = self._clean(text)
        if "." in text or "~" in text or "^" in text:
            text = _ITRANS_LETTER.sub(lambda match: _ITRANS_LETTERS[match[0]], text)
        return text.casefold()

    def _is_clean(self, word: str) -> bool:
        if word.isascii():
            return word.isalpha()
        return all(map(self._is_plain.__getitem__, word)) and not may_be_reordered(word)

    def _clean(self, text: str) -> str:
        if self._is_clean(word := text.strip(self._usual_punctuation)):
            return word
        text = unify_encoding(text, self.letter_forms)
        if self._conventions.colon_is_visarga:
            text = with_visargas(text)
        if self._conventions.digits and _HAS_NUMBER_SIGN(text):
            text = text.translate(ASCII_DIGITS).translate(_NUMBER_SEPARATORS)
            text = _DIGIT_GROUPS.sub(lambda match: match[0].replace(",", ""), text)
        if self._conventions.punctuation:
            text = self._strip_punctuation(text.translate(_SAME_MARK))
        return _ONLY_LOST_LETTERS.sub("", text)

    def _strip_punctuation(self, text: str) -> str:
        text = _ARABIZI_APOSTROPHE.sub("ʹ", _LIST_OF_NUMBERS.sub(_parted, text))
        return "'".join(
            _KEPT_OR_CHARACTER.sub(
                lambda match: match[1] or _punctuation_replacements[match[0]], _APOSTROPHE_IN_WORD.sub("", part)
            )
            for part in self._kept_apostrophe.split(text)
        )


def _settled(step: Callable[[str], str], token: str) -> str:
    """Repeat a step until nothing changes, since removing one character can bring two others together."""
    while (changed := " ".join(step(token).split())) != token:
        token = changed
    return token


@cache
def normalizer_for(conventions: Conventions) -> Normalizer:
    return Normalizer(conventions)
