"""What a result means, in plain sentences."""

from collections.abc import Sequence

from sn_wer.analysis import Summary, System
from sn_wer.analysis.odd_rows import OddRows
from sn_wer.analysis.resampling import CONFIDENCE, FEWEST_UNITS
from sn_wer.files.rows import Flaw
from sn_wer.languages.registry import name_of
from sn_wer.reports.tables import percent
from sn_wer.scoring.result import Result, rate

INTERVAL = f"{CONFIDENCE:.0%} interval"

_MOST_NAMED = 3
_FLAWS: dict[Flaw, str] = {
    "garbled": "{} had text that was garbled when a file was saved",
    "missing": "{} had no words, as the CTM lacks the recording or its channel",
    "overlapping": "{} had overlapping speakers, whose words may be out of order",
}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def some_of(names: Sequence[str], most: int = _MOST_NAMED) -> str:
    return listed([*names[:most], *[f"{len(names) - most:,} more"] * (len(names) > most)])


def extent(system: System) -> str:
    result = system.result
    languages = ", ".join(map(name_of, sorted(result.languages)))
    rows = counted(result.counts.utterances, "utterance")
    if system.drawn_by:
        count = len(system.grouping(system.drawn_by).names)
        rows = counted(count, "recording") + (f" in {rows}" if count < result.counts.utterances else "")
    return f"{rows}, {counted(result.reference_words, 'reference word')}, {languages}"


def resampled_sentence(summary: Summary) -> str:
    by = summary.resampling.by
    if summary.intervals["wer"] is None:
        return f"There is no interval: from under {FEWEST_UNITS} {by or 'utterance'}s, one would often miss the truth."
    return f"Intervals resample {'utterances' if by is None else f'by {by}'}."


def causes(result: Result) -> dict[str, int]:
    return {
        "script": result.script_errors,
        "spelling": result.spelling_errors,
        "spacing": result.spacing_errors,
        "numbers": result.number_errors,
    }


def ladder(result: Result) -> dict[str, float]:
    """The rates that add up to raw WER, from real errors outwards."""
    parts = {cause: rate(count, result.reference_words) for cause, count in reversed(causes(result).items())}
    return {"real": result.lexical_wer, **parts, "formatting": result.raw_wer - result.wer}


def writing_sentence(result: Result) -> str:
    """How many of WER's errors were only writing, and of which kinds."""
    errors = result.counts.errors
    if not result.reference_words:
        return "The references are all empty, so each rate is only a count of extra words."
    if result.script_errors < 0:
        return f"This method's rewriting added {counted(-result.script_errors, 'error')} to WER's {errors:,}."
    if not errors:
        return "There are no word errors."
    found = {cause: count for cause, count in causes(result).items() if count}
    forgiven = sum(found.values())
    verb = "was" if forgiven == 1 else "were"
    share = f"{forgiven:,} of {counted(errors, 'word error')} ({forgiven / errors:.0%}) {verb}"
    if len(found) < 2:
        return f"{share} only {next(iter(found), 'writing').replace('numbers', 'the form of numbers')}."
    return f"{share} only writing: {', '.join(f'{count:,} {cause}' for cause, count in found.items())}."


def real_errors_sentence(result: Result) -> str:
    missing, extra = result.counts.lexical_deletions, result.counts.lexical_insertions
    return f"Real errors: {result.lexical_errors - missing - extra:,} wrong, {missing:,} missing, {extra:,} extra."


def number_sentences(summary: Summary) -> list[str]:
    numbers = summary.numbers
    return [f"Numbers right: {numbers.right:,} of {numbers.said:,} ({percent(numbers.accuracy)})."] * bool(numbers.said)


def removal_sentences(result: Result) -> list[str]:
    markup, ignored = result.counts.markup_removed, result.counts.words_ignored
    return [
        *([f"Removed as markup, on both sides together: {counted(markup, 'tag')}."] if markup else []),
        *([f"Removed by the list of words to ignore: {counted(ignored, 'word')}."] if ignored else []),
    ]


def odd_row_sentences(summary: Summary) -> list[str]:
    found = [(summary.runaways, "{} ran away, to twice the reference's length or more")]
    for flaw, (rows, names) in summary.flawed.items():
        found.append((rows, f"{_FLAWS[flaw]} ({some_of([f'{name!r:.80}' for name in names])})"))
    empty = summary.empty
    if "missing" not in summary.flawed or empty.rows > summary.flawed["missing"][0].rows:
        found.append((empty, "{} had an empty prediction"))
    return [_odd_row_sentence(rows, opening) for rows, opening in found if rows.rows]


def _odd_row_sentence(found: OddRows, opening: str) -> str:
    held = f"{'holds' if found.rows == 1 else 'hold'} {found.share_of_errors:.0%} of the real errors"
    sentence = f"{opening.replace('{}', counted(found.rows, 'row'), 1)}, and {held}."
    if found.lexical_wer_without is None:
        return sentence
    return f"{sentence} In the other rows, lexical WER is {percent(found.lexical_wer_without)}."


def unscored_sentences(columns: Sequence[str]) -> list[str]:
    names = listed([f"{name!r:.60}" for name in columns])
    return [f"There also seem to be transcripts, which were not scored, under {names}."] if columns else []
