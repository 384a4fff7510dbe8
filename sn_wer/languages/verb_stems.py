"""Words that a last a would make another word, so that Latin letters may not show their silent vowel."""

import unicodedata
from functools import cache

from sn_wer.languages.brahmic import NUKTA, VIRAMA, to_common
from sn_wer.languages.registry import Language
from sn_wer.languages.table_files import facts, has_table
from sn_wer.text.translation import translated

_LOOSELY = str.maketrans({NUKTA: "", VIRAMA: "", "ँ": "ं"})


def _key(word: str) -> str:
    return translated(unicodedata.normalize("NFD", to_common(word)), _LOOSELY)


@cache
def _stems(language: Language) -> frozenset[str]:
    name = f"verb-stems/{language.code}"
    return frozenset(_key(word) for line in (facts(name, "word") if has_table(name) else []) for word in line)


def are_verb_stems(words: list[str], language: Language) -> list[bool]:
    if not (stems := _stems(language)):
        return [False] * len(words)
    return [key in stems for key in _key("\n".join(words)).split("\n")]
