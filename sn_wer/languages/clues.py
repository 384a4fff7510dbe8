"""What one row says of its language, by script, letters and common words."""

import re
import threading
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from sn_wer.caching import Memo
from sn_wer.languages.english import is_english, is_everyday_word
from sn_wer.languages.registry import ENGLISH, LANGUAGES, USUAL_LANGUAGE, Language, fact, other_language
from sn_wer.text.markup import may_hold_markup, without_markup
from sn_wer.text.words import LONGEST_WORD, split_edges
from sn_wer.text.writing_systems import ARABIC, BRAHMIC_BLOCKS, LATIN, MIXED, script_of, script_runs

_CLEAR_LEAD, _SURE_LEAD = 2, 6
_SHARED_SIGNS_OUTWEIGHED = 3  # by one sign of an uncommon language's own
_FEWEST_FOREIGN_WORDS = 3

OTHER_IN_LATIN = other_language(LATIN)
_NOT_A_LETTER = re.compile(r"[\W\d_]+")

Sign = str | tuple[str, Language]
"""A script that a word is in, or a script and a language that it is typical of."""

# A text's signs are counted in one integer, with a field for each, so that its words' counts add up in one `sum`.
_FIELD_BITS = 24
_fields: list[Sign] = []
_fields_lock = threading.Lock()


class Clue(NamedTuple):
    """What one row says. Rows that say the same get the same language."""

    script: str
    vote: Language | None
    is_clear: bool = False
    from_prediction: bool = False
    is_given: bool = False
    is_sure: bool = False
    """It has many signs of its language, and none of an uncommon one."""
    is_foreign: bool = False
    """It is in Latin letters but not in English, and has no telling sign of one of our languages."""


def _voted_for() -> dict[str, Language]:
    """By the name of the table that has their signs."""
    return {**LANGUAGES, f"general/{LATIN}": OTHER_IN_LATIN}


@cache
def _common_words() -> dict[str, list[Language]]:
    words = defaultdict(list)
    for code, language in _voted_for().items():
        for word in fact(code, "common"):
            words[word].append(language)
    return dict(words)


@cache
def _own_letters(script: str) -> list[tuple[Language, re.Pattern[str]]]:
    listed = (
        (language, [letters for letters in fact(code, "own-letters") if script_of[letters] == script])
        for code, language in _voted_for().items()
    )
    return [(language, re.compile("|".join(own))) for language, own in listed if own]


def shares_signs(language: Language, other: Language) -> bool:
    return not language.is_basic and other.code in fact(language.code, "shares-signs-with")


@cache
def _one(sign: Sign) -> int:
    with _fields_lock:
        _fields.append(sign)
        return 1 << _FIELD_BITS * (len(_fields) - 1)


def _count_signs(token: str) -> int:
    word = unicodedata.normalize("NFC", split_edges(token[:LONGEST_WORD])[0]).casefold()
    scripts = [script_of[run] for run in script_runs(word)] if script_of[word] == MIXED else [script_of[word]]
    if not (script := scripts[0]):
        return 0
    marked = [language for language, own in _own_letters(script) if own.search(word)]
    return sum(map(_one, [*scripts, *((script, language) for language in (*_common_words().get(word, ()), *marked))]))


_signs = Memo(_count_signs)


def _vote_of(text: str) -> Clue:
    speech = without_markup(text)[0] if may_hold_markup(text) else text
    return _votes[sum(map(_signs.__getitem__, speech.split()))]


def _vote(counts: int) -> Clue:
    tally: Counter[Sign] = Counter()
    for index, sign in enumerate(_fields):
        tally[sign] += counts >> _FIELD_BITS * index & (1 << _FIELD_BITS) - 1
    # Latin only if there is no other script, since English words are at home in every language.
    scripts = [(sign != LATIN, count, sign) for sign, count in tally.items() if isinstance(sign, str) and count]
    script = max(scripts)[2] if scripts else ""
    votes = [(count, sign[1]) for sign, count in tally.items() if isinstance(sign, tuple) and sign[0] == script]
    ranked = sorted([*votes, (0, ENGLISH), (0, ENGLISH), (0, OTHER_IN_LATIN)], key=lambda one: (-one[0], one[1].code))
    (most, first), (second, _), *_ = (vote for vote in ranked if not is_uncommon(vote[1]))
    own, uncommon = next(vote for vote in ranked if is_uncommon(vote[1]))
    if own * (_SHARED_SIGNS_OUTWEIGHED if shares_signs(uncommon, first) else 1) > most:
        return Clue(script, uncommon, own >= _CLEAR_LEAD)
    is_clear = most >= max(_CLEAR_LEAD, 3 * second)
    return Clue(script, first if most > second else None, is_clear, is_sure=is_clear and most >= _SURE_LEAD and not own)


def is_uncommon(language: Language) -> bool:
    """Such a language gets a row only by beating the others' best, and has no say between them."""
    return language.is_basic or "uncommon" in language.traits


_votes = Memo(_vote)


def _is_foreign(text: str) -> bool:
    words = _NOT_A_LETTER.split(text.casefold())
    if any(all(one.script != LATIN for one in _common_words()[word]) for word in _common_words().keys() & words):
        return False
    words = [word for word in words if len(word) > 2]
    # The dictionary has surnames from everywhere, so only its everyday words are taken for English.
    foreign = sum(not (is_english(word) and is_everyday_word(word)) for word in words)
    return foreign >= _FEWEST_FOREIGN_WORDS and 3 * foreign > 2 * len(words)


def clue_of(references: Sequence[str], prediction: str) -> Clue:
    clue = _vote_of(" ".join(references))
    if clue.script == ARABIC and not clue.vote and _vote_of(prediction).script in BRAHMIC_BLOCKS:
        return Clue(ARABIC, LANGUAGES["ur"])
    if clue.script in (LATIN, "") and not (clue.vote is ENGLISH and clue.is_clear):
        said = _vote_of(prediction)
        if said.script in USUAL_LANGUAGE:
            return said._replace(from_prediction=True)
        if clue.script and clue.vote is not OTHER_IN_LATIN and _is_foreign(" ".join(references)):
            return clue._replace(is_foreign=True)
    return clue
