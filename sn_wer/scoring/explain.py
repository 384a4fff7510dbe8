"""Say which rung of the ladder takes two words or phrases for the same, and why; or why none does."""

from dataclasses import dataclass

from sn_wer.errors import InputError
from sn_wer.languages.brahmic import from_common
from sn_wer.languages.cost_rules import show_spelling
from sn_wer.languages.detection import detect_language
from sn_wer.languages.letter_names import letters_named
from sn_wer.languages.letters import WORD_START
from sn_wer.languages.readings import NO_RIVALS, READING_NAMES, rival_readings
from sn_wer.languages.registry import find_language, tables_language
from sn_wer.languages.verb_stems import are_verb_stems
from sn_wer.matching.letter_costs.costs import ALLOWANCE
from sn_wer.matching.letter_costs.matcher import Matcher
from sn_wer.matching.letter_costs.routes import route_between
from sn_wer.matching.letter_costs.variants import LOAN_ALLOWANCE
from sn_wer.matching.link import Link
from sn_wer.matching.linker import Linker
from sn_wer.matching.sources.mixed import differing_parts
from sn_wer.matching.sources.spacing import Spacing
from sn_wer.matching.sources.spelling import Spellings, are_rivals, plain_spellings, variant_keys
from sn_wer.scoring.result import FORGIVEN_KINDS, Step
from sn_wer.scoring.scorer import Scorer
from sn_wer.scoring.word_lists import PairSource
from sn_wer.text.markup import without_markup
from sn_wer.text.words import LONGEST_WORD
from sn_wer.text.writing_systems import BRAHMIC_BLOCKS, MIXED, NO_SCRIPT, script_of

MOST_WORDS_EXPLAINED = 50

_HIGHEST_COST_SHOWN = 6 * ALLOWANCE
_RUNGS = ("correct", *FORGIVEN_KINDS)


@dataclass(frozen=True)
class LetterCost:
    letter: str
    spelling: str
    cost: int


@dataclass(frozen=True)
class Explanation:
    words: tuple[str, str]
    """The two words or phrases, normalized."""
    language: str
    rung: str | None
    """The first that forgives all: "formatting", "script", "spelling", "spacing" or "number". None for a real error."""
    matches: bool
    """Whether SN-WER forgives all."""
    reason: str
    letters: tuple[LetterCost, ...] = ()
    """The cheapest way to spell one word as the other, where a table decided."""
    parts: tuple["Explanation", ...] = ()
    """Each step of the alignment, where there are several."""


_Why = tuple[str, tuple[LetterCost, ...]]


def explain(one: str, other: str, language: str | None = None, accepted_pairs: PairSource = ()) -> Explanation:
    """Say whether the default method takes two words or phrases for the same, and why."""
    found = detect_language(one, other) if language is None else find_language(language)
    scorer = Scorer(accepted_pairs=accepted_pairs)
    result = scorer.score(references=one, predictions=other, language=language, details=True)
    for given, count in ((one, result.reference_words), (other, result.counts.predicted_words)):
        if not 0 < count <= MOST_WORDS_EXPLAINED:
            raise InputError(f"{given!r:.80} is {count} words once normalized. Give from 1 to {MOST_WORDS_EXPLAINED}.")
    (row,) = result.utterances or ()
    steps = row.lexical_alignment
    with scorer.counter_for(found) as counter:
        parts = tuple(_of_step(step, counter.linker) for step in steps)
    if len(parts) == 1:
        return parts[0]
    normalizer = scorer.settings.normalizer_for(found)  # the steps may hold pieces of words
    words = [" ".join(normalizer.words(without_markup(text)[0])) for text in (row.reference, row.prediction)]
    rung = None if result.lexical_errors else _rung(max((step.kind for step in steps), key=_RUNGS.index))
    reason = f"{result.lexical_errors} real error(s) are left." if rung is None else "Every part is forgiven."
    return Explanation((words[0], words[1]), found.code, rung, not result.sn_wer, reason, parts=parts)


def _rung(kind: str) -> str | None:
    return "formatting" if kind == "correct" else kind if kind in _RUNGS else None


def _of_step(step: Step, linker: Linker) -> Explanation:
    kind, one, other = step
    return Explanation((one, other), linker.language.code, _rung(kind), kind in _RUNGS[:2], *_why(step, linker))


def _why(step: Step, linker: Linker) -> _Why:
    kind, one, other = step
    if not (one and other) and kind not in FORGIVEN_KINDS:
        return f"Nothing on the other side is {one or other}, alone or joined with its neighbours.", ()
    phrases = tuple(one.split()), tuple(other.split())
    sources = [source for source in linker.sources if kind in FORGIVEN_KINDS and source.rung <= Link[kind.upper()]]
    if reason := next(filter(None, (source.why(*phrases) for source in sources)), None):
        return reason, ()
    whole, parts = sorted((one, other), key=lambda text: " " in text)
    if kind == "spacing" and " " in parts and (way := linker.source(Spacing).joined_as(whole, tuple(parts.split()))):
        if len(way) > 1:
            return f"Cut as {' '.join(way)}, {whole} matches {parts} word for word.", ()
        reason, letters = ("", ()) if way[0] == whole else _why_words(whole, way[0], linker)
        return f"Joined, {parts} is {way[0]}. {reason}".strip(), letters
    if kind in ("spacing", "number"):
        return "This part is right, although the two sides write or space it differently.", ()
    if " " in parts:
        return "They are not the same, however they are written.", ()
    return _why_words(one, other, linker)


def _why_words(one: str, other: str, linker: Linker) -> _Why:
    scripts = script_of[one], script_of[other]
    if one == other:
        return "They are equal once normalized.", ()
    if max(len(one), len(other)) > LONGEST_WORD:
        return f"A word of over {LONGEST_WORD} characters matches only itself.", ()
    if MIXED in scripts:
        return _why_mixed(one, other, linker)
    if NO_SCRIPT in scripts:
        return "They are not the same number, sign or abbreviation.", ()
    link = linker.links([one], [other])[0]
    if scripts[0] == scripts[1]:
        return _why_spellings(one, other, linker), ()
    if link == Link.SPELLING:
        one, other = linker.vocabulary.spell(
            linker.source(Spellings).plain_native[linker.vocabulary.numbers([one, other])]
        )
        reason, letters = _why_scripts(one, other, linker)
        return f"Spelled plainly, they are {one} and {other}. {reason}", letters
    return _why_scripts(one, other, linker)


def _why_spellings(one: str, other: str, linker: Linker) -> str:
    script, plain = script_of[one], plain_spellings([one, other], linker.language)
    if len(set(variant_keys(plain, script, linker.language))) == 1:
        if are_rivals(one, other, linker.language):
            return "In one script they look alike, but are known to be different words."
        if plain[0] == plain[1]:
            return f"In one script, the spelling table reduces both to {plain[0]}."
        (verdict,) = linker.source(Spellings).verdicts([(one, other)], script)
        if verdict and verdict.english and verdict.links:
            return f"In one script, both are spellings of the borrowed word or name {verdict.english.one}."
        if verdict and verdict.english:
            return "In one script, they spell two English words: {} and {}.".format(*verdict.english)
        if verdict and verdict.cost <= LOAN_ALLOWANCE:
            return (
                f"In one script, spelling one as the other costs {verdict.cost}; up to {verdict.allowance} is accepted."
            )
    return f"In one script, the spelling table reduces them to {plain[0]} and {plain[1]}, which differ."


def _why_mixed(one: str, other: str, linker: Linker) -> _Why:
    orders = [pair for pair in ((one, other), (other, one)) if script_of[pair[0]] == MIXED]
    options = [parts for pair in orders for parts in differing_parts(*pair)]
    if not options:
        return "One changes script in the middle, and the other does not share its first or last part.", ()
    parts = min(options, key=lambda parts: linker.links([parts[0]], [parts[1]])[0])
    reason, letters = _why_words(*parts, linker)
    return f"One changes script in the middle; without what they share, {parts[0]} faces {parts[1]}. {reason}", letters


def _why_scripts(one: str, other: str, linker: Linker) -> _Why:
    route = route_between(linker.language, script_of[one], script_of[other])
    if route is None:
        return f"No table relates {script_of[one]} to {script_of[other]}.", ()
    native, spelled = (one, other) if route.script == script_of[one] else (other, one)
    way = Matcher(route, linker.vocabulary, _HIGHEST_COST_SHOWN).cheapest_way(native, spelled)
    if way is None:
        return f"The table has no way to spell the letters of {native} as {spelled}.", ()
    shown = tuple(
        LetterCost(_written(letter, route.script), _written(show_spelling(spelling), script_of[spelled]), cost)
        for letter, spelling, cost in way
        if letter != WORD_START or cost
    )
    manner = READING_NAMES.get(show_spelling(way[0].spelling), "as it is spelled")
    total = sum(cost for *_, cost in way)
    reason = f"Read {manner}, {spelled} costs {total}; up to {ALLOWANCE} is accepted."
    if total <= ALLOWANCE and linker.links([one], [other])[0] == Link.NONE:
        reason += _why_refused(native, spelled, linker)
    return reason, shown


def _why_refused(native: str, spelled: str, linker: Linker) -> str:
    if linker.related([native], [spelled], taking_back=False):
        if letters := letters_named(native, linker.language):
            return f" But {native} names other letters: {' or '.join(sorted(letters))}."
        return " But one is a number's name, and the other is a better spelling of another number."
    owner = tables_language(script_of[native], linker.language)
    if owner and spelled.endswith("a") and are_verb_stems([native], owner)[0]:
        return f" But {native} is a verb's stem, so it takes a last a only in a row that follows IAST or ITRANS."
    if rival_readings(spelled) != NO_RIVALS:
        return f" But {native} is a better spelling of another English word or acronym."
    return ""


def _written(text: str, script: str) -> str:
    return from_common(text, script) if script in BRAHMIC_BLOCKS else text
