"""A comparison's verdict in plain sentences: which system is best, how sure that is, and what WER made of it."""

import math
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from sn_wer.analysis import Comparison
from sn_wer.analysis.resampling import CONFIDENCE, are_too_few
from sn_wer.files.formats import SUFFIXES, TRN_SUFFIX
from sn_wer.files.formats.tables import BINARY_SUFFIXES, JSON_SUFFIXES
from sn_wer.reports.sentences import causes, counted, listed, odd_row_sentences
from sn_wer.reports.tables import percent
from sn_wer.scoring.result import Result, rate

_MOST_NAMED = 5
_LEAST_SHOWN = 0.0005  # a rate that rounds to 0.1 points
_SUFFIXES = {*JSON_SUFFIXES, *BINARY_SUFFIXES, *SUFFIXES, TRN_SUFFIX, ".csv", ".tsv", ".txt", ".gz", ".bz2", ".xz"}


class Headline(NamedTuple):
    verdict: str
    reasons: list[str]


def shown_names(names: Sequence[str]) -> list[str]:
    """Without the suffixes of files, where that leaves them distinct."""
    short = list(map(_without_suffixes, names))
    return [own if short.count(own) == 1 else name for own, name in zip(short, names, strict=True)]


def _without_suffixes(name: str) -> str:
    suffix = PurePosixPath(name).suffix
    return _without_suffixes(name[: -len(suffix)]) if suffix.lower() in _SUFFIXES and name.endswith(suffix) else name


def names_in(comparison: Comparison) -> list[str]:
    return shown_names([summary.system.name for summary in comparison.summaries])


def p_text(value: float) -> str:
    return "<0.001" if value < 0.001 else f"{value:.3f}"


def p_phrase(corrected: float, comparison: Comparison) -> str:
    systems = len(comparison.summaries)
    value = "p < 0.001" if corrected < 0.001 else f"p = {corrected:.3f}"
    return value + f", corrected for {systems} systems" * (systems > 2)


def _points(rate: float) -> str:
    return f"{100 * abs(rate):.{2 if 0 < abs(rate) < _LEAST_SHOWN else 1}f}"


def headline(comparison: Comparison) -> Headline:
    names = names_in(comparison)
    leader, rival = comparison.places[0], comparison.rival
    pair = names[leader], names[rival]
    results = comparison.summaries[leader].result, comparison.summaries[rival].result
    reasons = [*_without_empty(comparison, names), *_lead(comparison, pair, results), *_wer_gap(pair, results)]
    for place in comparison.places:
        reasons += [f"{names[place]}: {sentence}" for sentence in odd_row_sentences(comparison.summaries[place])]
    unbeaten = [place for place in comparison.places if not comparison.beaten_by(place)]
    return Headline(_verdict(unbeaten, comparison, names), reasons)


def _without_empty(comparison: Comparison, names: list[str]) -> list[str]:
    if comparison.without_empty is None:
        return []
    count, best = comparison.without_empty
    verdict = _verdict(best, comparison, names)
    return [
        f"Empty predictions decide this. On the {counted(count, 'utterance')} that every system answered, {verdict}"
    ]


def _verdict(unbeaten: list[int], comparison: Comparison, names: list[str]) -> str:
    best = [names[place] for place in unbeaten]
    worse = [names[place] for place in comparison.places if place not in unbeaten]
    if len(best) == 1:
        return (
            f"{best[0]} is {f'better than {worse[0]}' if len(names) == 2 else f'the best of the {len(names)} systems'}."
        )
    level = listed(best if len(best) <= _MOST_NAMED else [*best[:3], f"{len(best) - 3} others"])
    behind = listed(worse) if len(worse) < 3 else f"The other {len(worse)}"
    rest = f" {behind} {'is' if len(worse) == 1 else 'are'} worse." if worse else ""
    return f"{level} cannot be told apart.{rest}"


def _lead(comparison: Comparison, names: tuple[str, str], results: tuple[Result, Result]) -> list[str]:
    lead, rates = comparison.lead, [percent(result.lexical_wer) for result in results]
    figures = f"{names[0]} makes the fewest real errors: {rates[0]} of words, against {rates[1]} for {names[1]}."
    if not lead.lexical_wer_gap:
        figures = f"{names[0]} and {names[1]} make as many real errors: {rates[0]} of words."
    by_utterance = f"{names[0]} is ahead on {counted(lead.losses, 'utterance')} and {names[1]} on {lead.wins:,}"
    return [figures, *_sureness(comparison), f"{by_utterance}; they tie on {lead.ties:,}."]


def _sureness(comparison: Comparison) -> list[str]:
    lead, by = comparison.lead, comparison.summaries[0].resampling.by
    if not lead.lexical_wer_gap:
        return ["No number of utterances would show a lead of 0."]
    size, allowance = f"That lead of {_points(lead.lexical_wer_gap)} points", _points(lead.script_allowance)
    p_value, by_writing = p_phrase(lead.corrected_p_value, comparison), lead.script_allowance >= _LEAST_SHOWN
    if lead.winner is not None:
        writing = f", even after the {allowance} that writing can cause" * by_writing
        low, high = lead.lexical_wer_gap_interval or (0, 0)
        span = f"Its {CONFIDENCE:.0%} interval is {100 * low:.1f} to {100 * high:.1f}."
        return [f"{size} is more than chance would give{writing} ({p_value}). {span}"]
    if lead.could_be == "script":
        why = f"could come from script, spacing or the form of numbers, which can cause up to {allowance}"
        why += f"; the rest is not proven ({p_value})" * (lead.utterances_needed is not None)
    elif are_too_few(comparison.units):
        why = f"could be chance, as any lead could on {counted(comparison.units, by or 'utterance')}"
    else:
        why = f"could be chance{f', once the {allowance} that writing can cause is set aside' * by_writing} ({p_value})"
    return [f"{size} {why}.", _what_would_settle_it(comparison, by)]


def _what_would_settle_it(comparison: Comparison, by: str | None) -> str:
    lead = comparison.lead
    if (needed := lead.utterances_needed) is None:
        return "No number of utterances would show it. Have both systems write alike, and compare again."
    units = math.ceil(needed * comparison.units / (lead.wins + lead.losses + lead.ties))
    of_units = f", from {counted(units, by)}," if by else ""
    return f"If it holds, about {needed:,} utterances in all{of_units} would show it four times in five."


def suspect_sentences(comparison: Comparison) -> list[str]:
    count = len(comparison.suspect_references)
    return [f"At {counted(count, 'place')} most systems agree against the reference, which may be wrong."] * bool(count)


def _wer_gap(names: tuple[str, str], results: tuple[Result, Result]) -> list[str]:
    """The parts of the gap, in points. Shares of it would swing wildly where it is small."""
    ahead, behind = sorted((0, 1), key=lambda place: results[place].wer)
    gap = results[behind].wer - results[ahead].wer
    if not gap:
        return ["Their WER is the same."]
    parts = {
        cause: rate(count, results[behind].reference_words)
        - rate(causes(results[ahead])[cause], results[ahead].reference_words)
        for cause, count in causes(results[behind]).items()
    }
    real = results[behind].lexical_wer - results[ahead].lexical_wer
    opening = f"By plain WER, {names[behind]} is {_points(gap)} points behind {names[ahead]}"
    found = {cause: part for cause, part in {"real errors": real, **parts}.items() if abs(part) >= _LEAST_SHOWN}
    if len(found) < 2:
        return [f"{opening}, all of it {next(iter(found), 'real errors')}."]
    ranked = sorted(found, key=found.__getitem__, reverse=True)
    adding, taking = (
        [f"{_points(found[cause])} {cause}" for cause in ranked if sign * found[cause] > 0] for sign in (1, -1)
    )
    return [f"{opening}: {listed(adding)}{f', less {listed(taking)}' if taking else ''}."]
