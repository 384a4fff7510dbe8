"""Tables of what the errors are: keywords, confusions, wrong numbers and suspect references."""

from collections.abc import Sequence

from sn_wer.analysis import Comparison, Summary
from sn_wer.analysis.keywords import KeywordCounts
from sn_wer.analysis.suspects import FEWEST_SYSTEMS
from sn_wer.reports.sentences import counted, some_of
from sn_wer.reports.tables import Table, percent

_KEYWORDS_SHOWN = 30
_CONFUSIONS_SHOWN = 10
_UNSAID_SHOWN = 10
_COUNTS = ("Said", "Found", "False alarms", "Recall", "Precision")


def _figures(counts: KeywordCounts) -> tuple[str, ...]:
    numbers = (f"{count:,}" for count in (counts.in_references, counts.found, counts.false_alarms))
    return *numbers, percent(counts.recall), percent(counts.precision)


def keyword_tables(summaries: Sequence[Summary], names: Sequence[str]) -> list[Table]:
    scored = [(name, summary.keywords) for name, summary in zip(names, summaries, strict=True) if summary.keywords]
    if not scored:
        return []
    keywords = list(dict.fromkeys(keyword for _, scores in scored for keyword in scores.by_keyword))
    by_system = {
        keyword: [scores.by_keyword.get(keyword, KeywordCounts()) for _, scores in scored] for keyword in keywords
    }
    totals = {keyword: KeywordCounts.total(counts) for keyword, counts in by_system.items()}
    seen = sorted(
        (key for key in keywords if any(totals[key])), key=lambda key: -totals[key].missed - totals[key].false_alarms
    )
    notes = []
    if len(seen) > _KEYWORDS_SHOWN:
        notes.append(f"These are the {_KEYWORDS_SHOWN} with the most errors, of {len(seen):,}. The JSON has them all.")
    if absent := [keyword for keyword in keywords if not any(totals[keyword])]:
        notes.append(f"On neither side: {counted(len(absent), 'keyword')}, such as {absent[0]}.")
    if unsaid := scored[0][1].not_in_reference:
        named = some_of([f"{keyword!r:.60} in {key}" for key, keyword in unsaid], _UNSAID_SHOWN)
        notes.append(f"Left out of recall, as the row's reference does not hold the keyword: {named}.")
    shown = seen[:_KEYWORDS_SHOWN]
    if len(scored) == 1:
        rows = [("All keywords", *_figures(scored[0][1].total)), *((key, *_figures(totals[key])) for key in shown)]
        return [Table("Keywords", ("Keyword", *_COUNTS), rows, notes)]
    rows = [(key, *(f"{own.found:,} of {own.in_references:,}" for own in by_system[key])) for key in shown]
    return [
        Table("Keywords", ("System", *_COUNTS), [(name, *_figures(scores.total)) for name, scores in scored]),
        Table("Times that each keyword was found", ("Keyword", *(name for name, _ in scored)), rows, notes),
    ]


def wrong_number_tables(summary: Summary) -> list[Table]:
    listed, count = summary.numbers.wrong, summary.numbers.said - summary.numbers.right
    notes = [f"These are the first {len(listed):,} of {count:,}."] * (count > len(listed))
    return [Table("Wrong numbers", ("Utterance", "Reference", "Prediction"), listed, notes, range(3))] * bool(listed)


def suspects_table(comparison: Comparison, most: int | None = None) -> Table:
    suspects, systems = comparison.suspect_references, len(comparison.summaries)
    rows = [
        (
            one.reference or "(nothing)",
            one.suggestion or "(nothing)",
            f"{len(one.systems)} of {systems}",
            one.id,
            f"{one.before} [{one.reference}] {one.after}".strip(),
        )
        for one in suspects[:most]
    ]
    notes = ["The most convincing come first. No score is changed: listen before you mend a reference."] * bool(rows)
    notes += [f"These are the first {len(rows):,} of {len(suspects):,}."] * (len(suspects) > len(rows))
    notes += [f"It takes {FEWEST_SYSTEMS} systems to doubt a reference."] * (systems < FEWEST_SYSTEMS)
    header = ("Reference", "Most systems", "Agreeing", "Utterance", "Place")
    return Table("Where the reference may be wrong", header, rows, notes, (0, 1, 3, 4))


def confusion_tables(summary: Summary, of_whom: str = "") -> list[Table]:
    if not summary.confusions:
        return []
    wrong, missing, extra = (found[:_CONFUSIONS_SHOWN] for found in summary.confusions)
    return [
        Table(
            f"Commonest real confusions{of_whom}",
            ("Reference", "Prediction", "Times"),
            [(word, written, f"{times:,}") for word, written, times in wrong],
            text_columns=(0, 1),
        ),
        *(
            Table(
                f"Commonest {kind} words{of_whom}",
                ("Word", "Times"),
                [(one or other, f"{times:,}") for one, other, times in found],
            )
            for kind, found in (("missing", missing), ("extra", extra))
        ),
    ]
