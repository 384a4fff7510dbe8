"""Mend what people type in place of a letter or a mark that their keyboard hides."""

import re

from sn_wer.text.writing_systems import BLOCK_SIZE, BRAHMIC_BLOCKS

_LETTER = "[\u0900-\u0963\u0970-\u09e3\u09f0\u09f1\u0a00-\u0a63\u0a70-\u0ae3\u0b00-\u0b63\u0c00-\u0c63\u0c80-\u0ce3\u0d00-\u0d63]"  # noqa: E501
_VISARGA = 0x03

# A colon is punctuation too, so it is a visarga only after these. They are Sanskrit, and alike in every script.
_PREFIXES_WITH_VISARGA = "दु नि अंत अन्त पुन प्रात मन अध छ स्वत बहि चतु तप ज्योति शनै"
_WORDS_WITH_VISARGA = (
    "अत छ नम पुन प्राय प्रात स्वत शनै अंतत अन्तत मूलत फलत मुख्यत संभवत सम्भवत सामान्यत विशेषत पूर्णत वस्तुत साधारणत "
    "स्पष्टत अंशत प्रमुखत प्रधानत परिणामत स्वभावत सर्वत क्रमश अक्षरश शब्दश"
)
_PREFIXES, _WORDS = frozenset(_PREFIXES_WITH_VISARGA.split()), frozenset(_WORDS_WITH_VISARGA.split())
_BEFORE_COLON = re.compile(f"(?<!{_LETTER})({_LETTER}{{1,12}}):(?=({_LETTER})?)")
_COLON_AFTER_VOWEL = re.compile(f"(?<={_LETTER})(?<![ँंः्]):")
_VISARGA_IN_A_TIME = re.compile(r"(?<=\d)[ःঃઃଃఃಃഃ](?=\d)")

# Each of these scripts draws its zero as it draws anusvara.
_ZERO_FOR_ANUSVARA = re.compile(
    "|".join(
        rf"(?<=[{letters}]){zero}(?!\d)|(?<=[{letters}])0(?=[{letters}])"
        for letters, zero in (("ಅ-ೌ", "೦"), ("అ-ౌ", "౦"), ("അ-ൌ", "൦"))
    )
)
_ZERO_FOR_ABBREVIATION = re.compile(r"(?<=[ं-ौ])०(?!\d)")
_ANUSVARA = 0x02
_SUSPECT = re.compile("[:0०౦೦൦ःঃઃଃఃಃഃ]")


def _in_block_of(letter: str, offset: int) -> str:
    return chr(ord(letter) // BLOCK_SIZE * BLOCK_SIZE + offset)


def _colon_or_visarga(match: re.Match[str]) -> str:
    stem = "".join(chr(BRAHMIC_BLOCKS["Devanagari"] + ord(letter) % BLOCK_SIZE) for letter in match[1])
    is_visarga = stem in _WORDS or (match[2] and stem in _PREFIXES)
    return match[1] + _in_block_of(match[1][0], _VISARGA) if is_visarga else match[0]


def with_visargas(text: str) -> str:
    """For Sanskrit, where a colon straight after a vowel is hardly ever punctuation."""
    return _COLON_AFTER_VOWEL.sub(lambda match: _in_block_of(text[match.start() - 1], _VISARGA), text)


def without_stand_ins(text: str) -> str:
    if not _SUSPECT.search(text):
        return text
    text = _VISARGA_IN_A_TIME.sub(":", _BEFORE_COLON.sub(_colon_or_visarga, text))
    text = _ZERO_FOR_ANUSVARA.sub(lambda match: _in_block_of(match.string[match.start() - 1], _ANUSVARA), text)
    return _ZERO_FOR_ABBREVIATION.sub("॰", text)
