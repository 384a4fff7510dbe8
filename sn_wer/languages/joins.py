"""Write several words as one, and cut one in two."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache, partial

from sn_wer.caching import Memo
from sn_wer.languages.brahmic import VIRAMA, alphabet_of, from_common, to_common
from sn_wer.languages.registry import LANGUAGES, Language, tables_language, with_english
from sn_wer.languages.rewrite_rules import JOIN, Rewrite, read_rewrites
from sn_wer.languages.table_files import has_table
from sn_wer.text.words import LONGEST_WORD
from sn_wer.text.writing_systems import BRAHMIC_BLOCKS, LATIN, MIXED, script_of, script_runs

MOST_FORMS = 24
SIGN_OF_VOWEL = dict(zip("अआइईउऊऋऎएऐऒओऔ", ["", *"ािीुूृॆेैॊोौ"], strict=True))

_TWO_NUMBERS = re.compile(rf"\d[.,:/-]?{JOIN}[.,:/-]?\d")
_VOWEL_OF_SIGN = {sign: vowel for vowel, sign in SIGN_OF_VOWEL.items()}


@cache
def _sandhi(script: str, language: Language) -> list[Rewrite]:
    if script == LATIN:
        owners = [LANGUAGES[code] for code in with_english("joins", language)]
    else:
        owners = [owner] if (owner := tables_language(script, language)) and has_table(f"joins/{owner.code}") else []
    return [rewrite for one in owners for rewrite in read_rewrites(f"joins/{one.code}", one.script)]


@cache
def _attacher(script: str) -> Callable[[str], str]:
    """Turns a bare consonant and a vowel letter into the syllable that they make."""
    if script not in BRAHMIC_BLOCKS:
        return str
    own = alphabet_of(script)
    signs = {own[VIRAMA] + own[vowel]: own.get(sign, "") for vowel, sign in SIGN_OF_VOWEL.items() if vowel in own}
    return partial(re.compile("|".join(signs)).sub, lambda match: signs[match[0]])


def may_be_joined(parts: tuple[str, ...]) -> bool:
    text = JOIN.join(parts)
    return len(text) - len(parts) < LONGEST_WORD and not _TWO_NUMBERS.search(text)


@lru_cache(4000)
def joined_forms(parts: tuple[str, ...], language: Language) -> list[str]:
    """The ways to write the parts as one word: end to end, and then with the language's sandhi."""
    if not may_be_joined(parts):
        return []
    forms = [parts[0]]
    for part in parts[1:]:
        script = script_of[part] if script_of[part] != MIXED else script_of[script_runs(part)[0]]
        meetings = [form + JOIN + part for form in forms]
        changed = [rewrite(meeting) for rewrite in _sandhi(script, language) for meeting in meetings]
        plain = [form + part for form in forms]
        attached = [_attacher(script)(text.replace(JOIN, "")) for text in dict.fromkeys(meetings + changed)]
        forms = [unicodedata.normalize("NFC", form) for form in dict.fromkeys(plain + attached)][:MOST_FORMS]
    return forms


def _parting_before(letter: str) -> tuple[str, str] | None:
    """What then ends the first word, and starts the second. A vowel sign becomes a letter, and no other mark can."""
    if unicodedata.category(letter)[0] != "M":
        return "", letter
    script, vowel = script_of[letter], _VOWEL_OF_SIGN.get(to_common(letter))
    return (from_common(VIRAMA, script), from_common(vowel, script)) if vowel else None


_partings = Memo(_parting_before)


def cut_at(word: str, place: int) -> tuple[str, str] | None:
    parting = _partings[word[place]]
    return parting and (word[:place] + parting[0], parting[1] + word[place + 1 :])
