"""Say why two words do or do not match."""

from dataclasses import dataclass

from sn_wer.errors import InputError
from sn_wer.matching.accepted_pairs import AcceptedPairs, PairSource
from sn_wer.languages.brahmic import from_common
from sn_wer.languages.english import READING_NAMES
from sn_wer.languages.registry import find_language, guess_language
from sn_wer.languages.letters import WORD_START, letters_of
from sn_wer.matching.matcher import Matcher, differing_parts
from sn_wer.matching.routes import LONGEST_WORD, Route, route_between, split_edges
from sn_wer.matching.search import cheapest_spellings
from sn_wer.matching.costs import ALLOWANCE, choices_in
from sn_wer.languages.table_files import show_spelling
from sn_wer.text.normalize import normalizer_for
from sn_wer.text.writing_systems import BRAHMIC_BLOCKS, MIXED, script_of

_HIGHEST_COST_SHOWN = 6 * ALLOWANCE


@dataclass(frozen=True)
class LetterCost:
    letter: str
    spelling: str
    cost: int


@dataclass(frozen=True)
class Explanation:
    """`letters` is the cheapest way to spell one word as the other, where a table decided."""

    words: tuple[str, str]
    language: str
    matches: bool
    reason: str
    letters: tuple[LetterCost, ...] = ()


def explain(one: str, other: str, language: str | None = None, accepted_pairs: PairSource = ()) -> Explanation:
    """Say whether the default method takes two words for one, and why."""
    found = guess_language(one, other) if language is None else find_language(language)
    normalizer = normalizer_for(found.conventions())
    for given in (one, other):
        if (count := len(normalizer.words(given))) != 1:
            raise InputError(f"{given!r} is {count} words once normalized. Give one word on each side.")
    one, other = normalizer.words(one) + normalizer.words(other)
    matcher = Matcher(found, AcceptedPairs(accepted_pairs).lookup(normalizer))
    return Explanation((one, other), found.code, matcher.matches(one, other), *_reason(matcher, one, other))


def _reason(matcher: Matcher, one: str, other: str) -> tuple[str, tuple[LetterCost, ...]]:
    scripts = script_of[one], script_of[other]
    if one == other:
        return "They are equal once normalized.", ()
    if other in matcher.accepted.get(one, ()):
        return "They are one of your accepted pairs.", ()
    if max(len(one), len(other)) > LONGEST_WORD:
        return f"A word of over {LONGEST_WORD} characters matches only itself.", ()
    if MIXED in scripts:
        return _mixed_reason(matcher, one, other)
    if scripts[0] == scripts[1]:
        return "Words in one script match only if they are equal.", ()
    route = route_between(matcher.language, *scripts)
    if route is None:
        return f"No table relates {scripts[0] or 'numbers'} to {scripts[1] or 'numbers'}.", ()
    native, spelled = (one, other) if route.script == scripts[0] else (other, one)
    return _table_reason(route, split_edges(native)[0], split_edges(spelled)[0])


def _mixed_reason(matcher: Matcher, one: str, other: str) -> tuple[str, tuple[LetterCost, ...]]:
    options = [differing_parts(*pair) for pair in ((one, other), (other, one)) if script_of[pair[0]] == MIXED]
    parts = max(filter(None, options), key=lambda parts: matcher.matches(*parts), default=None)
    if parts is None:
        return "One changes script in the middle, and the other does not share its first or last part.", ()
    reason, letters = _reason(matcher, *parts)
    return f"One changes script in the middle; without what they share, {parts[0]} faces {parts[1]}. {reason}", letters


def _table_reason(route: Route, native: str, spelled: str) -> tuple[str, tuple[LetterCost, ...]]:
    if route.is_habit(native, spelled):
        return "The language's table lists this spelling of the whole word.", ()
    letters = letters_of(native, route.script)
    tables = route.tables_up_to(_HIGHEST_COST_SHOWN)
    by_table = zip(*(choices_in(tables, letter) for letter in letters), strict=True)
    readings = route.readings(spelled)
    ways = [cheapest_spellings(choices, reading, _HIGHEST_COST_SHOWN) for choices in by_table for reading in readings]
    way = min(filter(None, ways), key=lambda way: sum(cost for _, cost in way), default=None)
    if way is None:
        return f"The table has no way to spell the letters of {native} as {spelled}.", ()
    spelled_script = script_of[spelled]
    shown = tuple(
        LetterCost(_written(letter, route.script), _written(show_spelling(spelling), spelled_script), cost)
        for (_, letter, _, _), (spelling, cost) in zip(letters, way, strict=True)
        if letter != WORD_START or cost
    )
    manner = READING_NAMES.get(show_spelling(way[0][0]), "as it is spelled")
    return f"Read {manner}, {spelled} costs {sum(cost for _, cost in way)}; up to {ALLOWANCE} is accepted.", shown


def _written(text: str, script: str) -> str:
    return from_common(text, script) if script in BRAHMIC_BLOCKS else text
