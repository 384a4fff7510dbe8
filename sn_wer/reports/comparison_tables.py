"""The tables of a comparison: the systems, and for a report the leads and the gaps behind them."""

from collections.abc import Sequence

from sn_wer.analysis import Comparison
from sn_wer.reports.headline import p_phrase, p_text
from sn_wer.reports.language_notes import language_sentences
from sn_wer.reports.sentences import INTERVAL, counted, extent, resampled_sentence
from sn_wer.reports.tables import Table, percent, points, span

_OUTCOMES = {None: "real", "chance": "could be chance", "script": "could be writing"}


def standing(beaten_by: str | None, unbeaten: int) -> str:
    return f"behind {beaten_by}" if beaten_by is not None else "best" if unbeaten == 1 else "tied for best"


def systems_table(comparison: Comparison, names: Sequence[str]) -> Table:
    """The verdict stands beside the name, where the narrowest screen shows it."""
    rows, has_numbers, unbeaten = [], comparison.lead.numbers is not None, len(comparison.best)
    for place in comparison.places:
        summary, ahead = comparison.summaries[place], comparison.beaten_by(place)
        result = summary.result
        rows.append(
            (
                names[place],
                standing(names[ahead[0]] if ahead else None, unbeaten),
                percent(result.lexical_wer),
                span(summary.intervals["lexical_wer"]),
                *map(percent, (result.sn_wer, result.wer, result.off_script_rate)),
                *[percent(summary.numbers.accuracy)] * has_numbers,
            )
        )
    header = ("System", "Verdict", "Lexical WER", INTERVAL, "SN-WER", "WER", "Off script", *["Numbers"] * has_numbers)
    notes = [
        "Lexical WER counts only real errors: not script, spelling, spacing or the form of numbers. "
        + resampled_sentence(comparison.summaries[0]),
        *language_sentences(comparison.summaries[0].system),
        *_number_lead(comparison, names),
        *dict.fromkeys(f"Signature: {summary.result.signature}" for summary in comparison.summaries),
    ]
    return Table(extent(comparison.summaries[0].system), header, rows, notes, (0, 1))


def _number_lead(comparison: Comparison, names: Sequence[str]) -> list[str]:
    """Between the two systems with the most numbers right."""
    scores = [summary.numbers for summary in comparison.summaries]
    first, second, *_ = sorted(comparison.places, key=lambda place: -scores[place].right)
    if (lead := comparison.contests[second, first].numbers) is None:
        return []
    opening = f"Of {counted(scores[first].said, 'number')} in the references, {names[first]}"
    if not lead.accuracy_gap:
        return [f"{opening} and {names[second]} each get {scores[first].right:,} right."]
    outcome = "is more than chance would give" if lead.winner else "could be chance"
    figures = f"{opening} gets {scores[first].right:,} right and {names[second]} {scores[second].right:,}."
    return [f"{figures} That lead {outcome} ({p_phrase(lead.corrected_p_value, comparison)})."]


def contests_table(comparison: Comparison, names: Sequence[str]) -> Table:
    leader, *others = comparison.places
    rows = []
    for place in others:
        contest = comparison.contests[place, leader]
        lead, allowance = (f"{100 * abs(gap):.1f}" for gap in (contest.lexical_wer_gap, contest.script_allowance))
        counts = (f"{count:,}" for count in (contest.wins, contest.losses, contest.ties))
        outcome, needed = _OUTCOMES[contest.could_be] if contest.lexical_wer_gap else "none", contest.utterances_needed
        to_show = f"about {needed:,}" if needed else "shown" if contest.winner else "no number"
        rows.append((names[place], outcome, lead, allowance, p_text(contest.corrected_p_value), *counts, to_show))
    header = ("Over", "The lead", "Points", "Writing can cause", "Corrected p", "Wins", "Losses", "Ties")
    title = f"The lead of {names[leader]}, in points of lexical WER and in utterances"
    return Table(title, (*header, "Utterances to show it"), rows, (), (0, 1))


def gaps_table(comparison: Comparison, names: Sequence[str]) -> Table:
    rows = []
    for name, found in zip(names[1:], comparison.differences, strict=True):
        for metric, gap, interval, p_value in (
            ("WER", found.wer_gap, found.wer_gap_interval, found.wer_p_value),
            ("SN-WER", found.sn_wer_gap, found.sn_wer_gap_interval, found.p_value),
            ("Lexical WER", found.lexical_wer_gap, found.lexical_wer_gap_interval, found.lexical_p_value),
        ):
            rows.append((name, metric, points(gap), span(interval, points), p_text(p_value)))
    note = "These allow neither for writing nor for the number of systems. Quote the verdict's corrected p instead."
    header = ("System", "Metric", "Gap", INTERVAL, "Uncorrected p")
    return Table(f"Gaps to {names[0]}, in points (below 0 is better)", header, rows, [note], (0, 1))
