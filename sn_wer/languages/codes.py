"""The codes, names and scripts of the languages that we have no tables for. langcodes is imported only for those."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

import regex

from sn_wer.text.writing_systems import NO_SCRIPT, script_of

_NO_LANGUAGE = re.compile("und|mul|mis|zxx|q[a-t][a-z]")
_EMPTY_CELLS = ("NA", "NaN")  # and not Nauru or Min Nan
_SAME_AS = {"nb": "no", "nob": "no"}  # FLEURS and MMS say Bokmål where Whisper says Norwegian
_LONGEST_NAME = 60
# These stand for a style of a script or a mix of several, and Unicode does not know them.
_MAIN_SCRIPTS = {"Hans": "Hani", "Hant": "Hani", "Jpan": "Hira", "Kore": "Hang", "Aran": "Arab"}
_LAST_ALPHABET = 0x1F000


class Identity(NamedTuple):
    code: str
    """The shortest, with a script where that is not the language's usual one: de, sr-Latn."""
    script: str


@lru_cache(4000)
def identify(tag: str) -> Identity | None:
    """From a tag such as sw_ke, deu or sat-Deva, or a name. None if it is no language."""
    if tag in _EMPTY_CELLS or not 0 < len(tag) <= _LONGEST_NAME:
        return None
    import langcodes
    from langcodes.data_dicts import ALL_SCRIPTS, LIKELY_SUBTAGS

    first, *others = re.split("[-_+/]", tag.casefold())
    is_code = re.fullmatch("[a-z]{2,3}", first) and langcodes.tag_is_valid(first)
    found = first if is_code else _code_named(tag) or _code_named(re.split("[(,]", tag)[0].strip())
    if not found:
        return None
    code = langcodes.Language.get(_SAME_AS.get(found, found)).prefer_macrolanguage().language
    if not code or _NO_LANGUAGE.fullmatch(code):
        return None
    # For a language that it has no data on, the library's own guess would be Latin.
    usual = _script_named(LIKELY_SUBTAGS[code].split("-")[1]) if code in LIKELY_SUBTAGS else NO_SCRIPT
    written = next((part.title() for part in others if part.title() in ALL_SCRIPTS), None)
    script = (written and _script_named(written)) or usual
    return Identity(code if script == usual else f"{code}-{written}", script)


def _code_named(name: str) -> str | None:
    """The library takes any text that starts with a name for that name, so its last letter has to matter."""
    from language_data.names import name_to_code

    code: str | None = name_to_code("language", name, "en")
    is_whole = code and (name_to_code("language", name[:-1], "en") != code or name_of(code).lower() == name.lower())
    return code if is_whole else None


def name_of(code: str) -> str:
    import langcodes

    return langcodes.Language.get(code).display_name()


@cache
def _script_named(code: str) -> str:
    """From ISO 15924's code to our name, by way of the script's first letter."""
    try:
        letters = regex.compile(rf"(?=\p{{Script={_MAIN_SCRIPTS.get(code, code)}}})[\p{{Ll}}\p{{Lo}}]")
    except regex.error:
        return NO_SCRIPT
    first = next(filter(letters.match, map(chr, range(_LAST_ALPHABET))), "")
    return script_of[first]
