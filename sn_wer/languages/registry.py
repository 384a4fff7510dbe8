"""The languages. One with a file in tables/languages has full support, and any other has basic support.

A file is read when its language is first asked for, so that start-up does not grow with their number.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property

from sn_wer.errors import InputError
from sn_wer.languages import codes
from sn_wer.languages.table_files import TABLES, has_table, own_facts
from sn_wer.text.normalize import Conventions
from sn_wer.text.writing_systems import ARABIC, LATIN, NATIVE_SCRIPTS, NO_SCRIPT, written_beside

_TRAITS = frozenset({
    "usual-for-script", "uncommon", "arabic-letter-forms", "apostrophe-is-letter", "colon-is-visarga",
    "voicing-unwritten", "digits-are-letters",
})  # fmt: skip
OTHER = "other"
"""The code of a detected language that we cannot name."""

# Models fall into these two whatever the language. Hindi in Urdu script is Roman Urdu's problem, not Arabizi's.
_LENDERS = {"Devanagari": "hi", ARABIC: "ur"}


@dataclass(frozen=True, eq=False)
class Language:
    """There is one object for each language, so they compare and hash by identity."""

    code: str
    script: str
    """NO_SCRIPT where none is known for the language."""
    traits: frozenset[str] = frozenset()
    letter_forms: tuple[str, ...] = ()
    is_basic: bool = False

    @cached_property
    def name(self) -> str:
        if self.is_basic:
            return "another language" if self.code == OTHER else codes.name_of(self.code)
        return fact(self.code, "names")[0]

    @property
    def scripts(self) -> tuple[str, ...]:
        """Those in which a word is not off script."""
        return written_beside(self.script) if self.script else (LATIN, *NATIVE_SCRIPTS)

    def conventions(self, *, punctuation: bool = True, digits: bool = True) -> Conventions:
        return Conventions(
            punctuation,
            digits,
            arabic_letter_forms="arabic-letter-forms" in self.traits,
            apostrophe_is_letter="apostrophe-is-letter" in self.traits,
            colon_is_visarga="colon-is-visarga" in self.traits,
            letter_forms=self.letter_forms,
        )

    def __reduce__(self) -> tuple[Callable[[str], "Language"], tuple[str]]:
        return (other_language, (self.script,)) if self.code == OTHER else (find_language, (self.code,))


class _OnDemand(Mapping[str, Language]):
    def __init__(self, keys: Iterable[str], read: Callable[[str], Language]) -> None:
        self._keys, self._read, self._known = dict.fromkeys(keys), read, dict[str, Language]()

    def __getitem__(self, key: str) -> Language:
        if key not in self._keys:
            raise KeyError(key)
        return self._known.get(key) or self._known.setdefault(key, self._read(key))

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)


def fact(code: str, keyword: str) -> list[str]:
    """All that a language's own file says under one keyword."""
    return [value for values in own_facts(f"languages/{code}", keyword) for value in values]


def _read_language(code: str) -> Language:
    script, traits, place = [*fact(code, "script"), ""][0], fact(code, "traits"), f"tables/languages/{code}.txt"
    if not fact(code, "names"):
        raise InputError(f"{place} needs a line such as '@names Hindi hin'.")
    if script not in (LATIN, *NATIVE_SCRIPTS):
        raise InputError(f"{place}: SN-WER lacks the script {script!r}. Choose from {', '.join(NATIVE_SCRIPTS)}.")
    if unknown := set(traits) - _TRAITS:
        raise InputError(f"{place}: {min(unknown)} is not a trait. Choose from {', '.join(sorted(_TRAITS))}.")
    return Language(code, script, frozenset(traits), tuple(fact(code, "letter-forms")))


def _usual_language(script: str) -> Language:
    return next(one for one in LANGUAGES.values() if one.script == script and "usual-for-script" in one.traits)


LANGUAGES = _OnDemand(sorted(path.stem for path in (TABLES / "languages").glob("*.txt")), _read_language)
"""Those with full support, by code."""
USUAL_LANGUAGE = _OnDemand(NATIVE_SCRIPTS, _usual_language)
"""For each native script."""
ENGLISH = LANGUAGES["en"]

_basic_languages: dict[tuple[str, str], Language] = {}


def _basic(code: str, script: str) -> Language:
    return _basic_languages.setdefault((code, script), Language(code, script, is_basic=True))


def other_language(script: str) -> Language:
    return _basic(OTHER, script)


@cache
def _codes_by_name() -> dict[str, str]:
    return {name.casefold(): code for code in LANGUAGES for name in (*fact(code, "names"), *fact(code, "mixed-names"))}


def _ours(name: str) -> Language | None:
    return LANGUAGES.get(name.casefold()) or LANGUAGES.get(_codes_by_name().get(name.casefold(), ""))


def find_language(name: object) -> Language:
    """Look up a code or a name: hi, hin, hi_in, hi-IN, Hindi. A mix with English (en-hi, Hinglish) is the other one."""
    tag = name.strip() if isinstance(name, str) else ""
    first, *others = re.split(r"[-_+/, ]+", tag)
    if language := _ours(first):
        mixed = _ours(others[0]) if language is ENGLISH and others else None
        # The SA of en-SA is a country.
        return mixed if mixed and (not others[0].isupper() or fact(mixed.code, "mixed-names")) else language
    if found := codes.identify(tag):
        return _ours(found.code.partition("-")[0]) or _basic(*found)
    choices = ", ".join(f"{language.code} ({language.name})" for language in LANGUAGES.values())
    raise InputError(
        f"Unknown language {name!r}. Choose from {choices}, or give any other language's ISO 639 code or English name."
    )


def language_with(code: str) -> Language:
    """The language behind a code in a result."""
    return other_language(NO_SCRIPT) if code == OTHER else find_language(code)


def name_of(code: str) -> str:
    return language_with(code).name


@cache
def tables_language(script: str, language: Language) -> Language | None:
    """Whose tables apply to words in a native script, when the speech is in `language`. Its code names their files."""
    if script not in NATIVE_SCRIPTS:
        return None
    general = _basic(f"general/{script}", script)
    if language.is_basic:
        return general if language.script in (*NATIVE_SCRIPTS, NO_SCRIPT) or language.code == OTHER else None
    if script == language.script:
        return language
    if has_table(f"languages/{language.code}/{script}"):
        return Language(f"{language.code}/{script}", script)
    if script in _LENDERS:
        return LANGUAGES[_LENDERS[script]]
    # Each script has its own way to write English.
    return USUAL_LANGUAGE[script] if language is ENGLISH else general


def with_english(folder: str, language: Language) -> list[str]:
    """The codes whose tables in a folder apply: the language's, and English's, which is mixed into all of ours."""
    own = () if language.is_basic else dict.fromkeys([language.code, ENGLISH.code])
    return [code for code in own if has_table(f"{folder}/{code}")]
