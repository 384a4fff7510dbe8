"""Give one encoding to text that looks the same on the page."""

import re
import unicodedata
from collections.abc import Iterable

from sn_wer.caching import Memo
from sn_wer.text.stand_ins import without_stand_ins

_ZWJ = "\u200d"
_LONGEST_COMPOSED = 1000

# These depend on a joiner, so they are mapped before joiners are dropped.
_JOINER_SPELLINGS = {
    f"ত্{_ZWJ}": "ৎ", f"र्{_ZWJ}य": "ऱ्य", f"र्{_ZWJ}ह": "ऱ्ह", f"ന്{_ZWJ}റ": "ന്റ",
    f"ണ്{_ZWJ}": "ൺ", f"ന്{_ZWJ}": "ൻ", f"ര്{_ZWJ}": "ർ", f"ല്{_ZWJ}": "ൽ", f"ള്{_ZWJ}": "ൾ", f"ക്{_ZWJ}": "ൿ",
}  # fmt: skip

# Sequences that draw one letter out of two, which NFC leaves apart. Most are in Unicode's DoNotEmit.txt.
# Tamil's ர loses its tail under a mark, and is then typed as the sign ா.
_LOOKALIKES = {
    "अा": "आ", "अो": "ओ", "अौ": "औ", "अॉ": "ऑ", "अॅ": "ॲ", "आे": "ओ", "आै": "औ", "आॅ": "ऑ", "एे": "ऐ", "एॅ": "ऍ",
    "अॆ": "ऄ", "उु": "ऊ", "एॆ": "ऎ", "अॊ": "ऒ", "आॆ": "ऒ", "र्इ": "ई", "अऺ": "ॳ", "अऻ": "ॴ", "आऺ": "ॴ", "अॏ": "ॵ",
    "अॖ": "ॶ", "अॗ": "ॷ", "ाे": "ो", "ाै": "ौ", "ाॅ": "ॉ", "्ा": "", "\u0953": "\u0300", "\u0954": "\u0301",
    "অা": "আ", "ঋৃ": "ৠ", "ঌৢ": "ৡ", "৷": "।",
    "ਅਾ": "ਆ", "ਅੈ": "ਐ", "ਅੌ": "ਔ", "ੲਿ": "ਇ", "ੲੀ": "ਈ", "ੲੇ": "ਏ", "ੳੁ": "ਉ", "ੳੂ": "ਊ", "ੳੋ": "ਓ",
    "અાૅ": "ઓ", "અા": "આ", "અે": "એ", "અૈ": "ઐ", "અો": "ઓ", "અૌ": "ઔ", "આે": "ઓ", "આૈ": "ઔ", "ાે": "ો", "ાૈ": "ૌ",
    "અૅ": "ઍ", "અૉ": "ઑ", "ૅા": "ૉ", "૱": "રૂ૰",
    "ଅା": "ଆ", "ଏୗ": "ଐ", "ଓୗ": "ଔ",
    "ஸ்ரீ": "ஶ்ரீ", "அூ": "ஆ", "ா்": "ர்", "ாி": "ரி", "ாீ": "ரீ",
    "ఒౕ": "ఓ", "ఒౌ": "ఔ", "ిౕ": "ీ", "ెౕ": "ే", "ొౕ": "ో",
    "ಉಾ": "ಊ", "ಒೌ": "ಔ", "ಋಾ": "ೠ",
    "ഇൗ": "ഈ", "ഉൗ": "ഊ", "എെ": "ഐ", "ഒാ": "ഓ", "ഒൗ": "ഔ", "െെ": "ൈ", "ൻ്റ": "ന്റ", "ൌ": "ൗ",
    "අා": "ආ", "අැ": "ඇ", "අෑ": "ඈ", "එ්": "ඒ", "ඔ්": "ඕ", "ෙෙ": "ෛ", "උෟ": "ඌ", "ඍෘ": "ඎ", "ඏෟ": "ඐ", "එෙ": "ඓ",
    "ඔෟ": "ඖ",
    "ٱ": "ا", "ٳ": "ا", "یٔ": "ئ", "ىٔ": "ئ", "اٴ": "ٴا", "وٴ": "ٴو", "ۇٴ": "ٴۇ", "يٴ": "ٴى", "یٴ": "ٴی",
    "ı\u0307": "i\u0307", "ȷ\u0307": "j\u0307",
}  # fmt: skip

# Keyboards for one language are often used to type the other.
_ARABIC_LETTERS = str.maketrans("کیہھۃ", "كيههة")
URDU_LETTERS = str.maketrans("كيىهةۀ", "کییہۃۂ")

_OPTIONAL_ARABIC_MARKS = (
    *range(0x610, 0x61B), 0x640, *range(0x64B, 0x653), *range(0x656, 0x660), 0x670, *range(0x6D6, 0x6DD),
    *range(0x6DF, 0x6EE),
)  # fmt: skip
_INVISIBLE_MARKS = re.compile("[\u034f\ufe00-\ufe0f]")
# A zero-width space parts two words, unless a vowel sign, a virama or a lone letter shows that it is inside one.
_ZERO_WIDTH_SPACE = re.compile("(?<![्্੍્୍்్್്්\u200b])\u200b+(?=[^\\W_])")
_LONE_LETTER = re.compile("(?:^\ufeff?|\u200b)[^\\W\\d](?:\u200b|$)")
_NUKTA_AFTER_VOWEL_SIGN = re.compile("([ा-ौা-ৌਾ-ੌା-ୌ])([़়਼଼])")


def _any_of(spellings: dict[str, str]) -> re.Pattern[str]:
    return re.compile("|".join(spellings))


_JOINER_SPELLING = _any_of(_JOINER_SPELLINGS)
_LOOKALIKE = _any_of(_LOOKALIKES)


def _plain_form(code: int) -> str:
    character = chr(code)
    category = unicodedata.category(character)
    if category == "Cf" or _INVISIBLE_MARKS.match(character):
        return ""
    if category == "Cc":
        return " "
    # NFKC would turn 10² into 102, ™ into letters and an acute typed as an apostrophe into a space.
    return character if category in ("No", "So", "Sk") else unicodedata.normalize("NFKC", character)


_plain_forms = Memo(_plain_form)


def letter_forms(*, as_in_arabic: bool, own: Iterable[str]) -> dict[int, str]:
    """What becomes of each letter that has another form, or is optional.

    `own` is a language's @letter-forms, in which ی=ي replaces a letter and a letter alone is kept.
    """
    usual = {code: chr(form) for code, form in (_ARABIC_LETTERS if as_in_arabic else URDU_LETTERS).items()}
    forms = dict.fromkeys(_OPTIONAL_ARABIC_MARKS, "") | usual | {ord(item[0]): item[2:] or item for item in own}
    return {code: form for code, form in forms.items() if form != chr(code)}


def keeps_its_encoding(letter: str) -> bool:
    return _plain_forms[ord(letter)] == letter


def may_be_reordered(letters: str) -> bool:
    """Whether `unify_encoding` may change some letters that each keep their encoding when alone."""
    return bool(_NUKTA_AFTER_VOWEL_SIGN.search(letters) or _LOOKALIKE.search(letters)) or composed(letters) != letters


def composed(text: str) -> str:
    """NFC, but for absurdly long words: on a run of combining marks it takes time in the square of the run's length."""
    if len(text) <= _LONGEST_COMPOSED:
        return unicodedata.normalize("NFC", text)
    return " ".join(composed(word) if len(word) <= _LONGEST_COMPOSED else word for word in text.split(" "))


def unify_encoding(text: str, forms: dict[int, str]) -> str:
    """Drop invisible characters and optional Arabic marks, and pick one encoding for each letter."""
    if _ZWJ in text:
        text = _JOINER_SPELLING.sub(lambda match: _JOINER_SPELLINGS[match[0]], text)
    if "\u200b" in text and not _LONE_LETTER.search(text):
        text = _ZERO_WIDTH_SPACE.sub(" ", text)
    text = _NUKTA_AFTER_VOWEL_SIGN.sub(lambda match: match[2] + match[1], text.translate(_plain_forms))
    text = composed(text).translate(forms)
    return without_stand_ins(_LOOKALIKE.sub(lambda match: _LOOKALIKES[match[0]], text))
