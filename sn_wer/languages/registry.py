"""The languages, each defined by its file in tables/languages."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache

from sn_wer.errors import InputError
from sn_wer.languages.table_files import TABLES, read_facts
from sn_wer.text.normalize import Conventions
from sn_wer.text.writing_systems import ARABIC, BRAHMIC_BLOCKS, LATIN, MIXED, script_of, script_runs


@dataclass(frozen=True, eq=False)
class Language:
    """There is one object for each language, so they compare and hash by identity."""

    code: str
    name: str
    script: str
    aliases: tuple[str, ...] = ()
    traits: frozenset[str] = frozenset()
    own_letters: frozenset[str] = frozenset()
    """Letters that the other languages of this script do not use."""

    def conventions(self, *, punctuation: bool = True, digits: bool = True) -> Conventions:
        return Conventions(
            punctuation, digits, "arabic-letter-forms" in self.traits, "apostrophe-is-letter" in self.traits
        )


def _read_language(code: str) -> Language:
    facts = read_facts(f"languages/{code}")
    name, *aliases = facts["names"]
    return Language(
        code,
        name,
        facts["script"][0],
        tuple(aliases),
        frozenset(facts.get("traits", ())),
        frozenset(facts.get("own-letters", ())),
    )


LANGUAGES = {path.stem: _read_language(path.stem) for path in sorted((TABLES / "languages").glob("*.txt"))}

_BY_NAME = {
    name.casefold(): language
    for language in LANGUAGES.values()
    for name in (language.code, language.name, *language.aliases)
}
USUAL_LANGUAGE = {language.script: language for language in LANGUAGES.values() if "usual-for-script" in language.traits}
_MARKED_LANGUAGES = [language for language in LANGUAGES.values() if language.own_letters]


def find_language(name: object) -> Language:
    """Look up a code or a name, with or without a region: hi, hin, hi_in, hi-IN, Hindi."""
    if isinstance(name, str) and (language := _BY_NAME.get(re.split("[-_]", name.strip().casefold())[0])):
        return language
    choices = ", ".join(f"{language.code} ({language.name})" for language in LANGUAGES.values())
    raise InputError(f"Unknown language {name!r}. Choose from {choices}.")


@cache
def _unsupported(script: str) -> Language:
    """Stands in where a row has none of our scripts, so that there is nothing to forgive."""
    return Language("", "none", script)


def _script_counts(text: str) -> Counter[str]:
    words = text.split()
    scripts = list(map(script_of.__getitem__, words))
    if MIXED in scripts:
        scripts = [script_of[run] for word in words for run in script_runs(word)]
    return Counter(filter(None, scripts))


def guess_language(reference: str, prediction: str) -> Language:
    """Go by the reference's commonest native script, or by the prediction's if the reference is romanized.

    Only this row is looked at, so that no score depends on how rows are batched.
    """
    for text, other in ((reference, prediction), (prediction, reference)):
        script = next((script for script, _ in _script_counts(text).most_common() if script in USUAL_LANGUAGE), None)
        if script is None:
            continue
        for language in _MARKED_LANGUAGES:
            if language.script == script and not language.own_letters.isdisjoint(text):
                return language
        if script == ARABIC and not BRAHMIC_BLOCKS.keys().isdisjoint(_script_counts(other)):
            return LANGUAGES["ur"]
        return USUAL_LANGUAGE[script]
    return _unsupported(next((script for script, _ in _script_counts(reference).most_common(1)), LATIN))
