"""A validation as tables and as a page."""

import os
from math import inf

from sn_wer.languages.registry import name_of
from sn_wer.reports.page import templates, write_page
from sn_wer.reports.tables import Table, percent
from sn_wer.validation.checks import Check
from sn_wer.validation.validation import Validation

_OVER_ALL = "Over 100% removed means that some errors, plain in the native script, no longer show once romanized."
_PAPER = "The last column is as reported for Pattnayak's paper (arXiv 2606.02548), on its own data."


def _subject(validation: Validation) -> str:
    languages = ", ".join(map(name_of, validation.languages))
    rows = f"{validation.rows_used:,} of {validation.rows:,} rows, seed {validation.seed}"
    return f"{', '.join(validation.systems)} ({languages}): {rows}"


def _source(validation: Validation) -> str:
    if validation.romanized_by_people:
        return "The Latin words are people's own spellings, from the file."
    return "The Latin words are a machine's (uroman), and more regular than people's. For people's, use --romanized."


def _verdict(validation: Validation) -> str:
    judged = sum(check.passed is not None for check in validation.checks)
    if not judged:
        return f"There is too little data to judge the {validation.method} method."
    skipped = sum(check.passed is None and check.passing is not None for check in validation.checks)
    passed = f"The {validation.method} method passes {judged - len(validation.failed)} of {judged} checks"
    return f"{passed}; {skipped} more could not be run." if skipped else f"{passed}."


def _judgement(check: Check, low: float, high: float) -> tuple[str, str, str, str]:
    shown = ("{:.0%}" if "%" in check.style else "{:g}").format
    bounds = f"{shown(low)} or more" if high == inf else f"{shown(low)} to {shown(high)}"
    figure = check.style.format(next(iter(check.findings.values())).value)
    return "ok" if check.passed else "FAILS", check.title, figure, bounds


def _verdict_table(validation: Validation) -> Table:
    rows = [
        _judgement(check, *check.passing) for check in validation.checks if check.passing and check.passed is not None
    ]
    notes = [_OVER_ALL] if (validation.value("inflation_removed") or 0) > 1 else []
    return Table(_verdict(validation), ("Verdict", "Check", "Figure", "Passes at"), rows, notes, (0, 1))


def _figure_tables(validation: Validation) -> list[Table]:
    reasons: dict[str, int] = {}
    rows = []
    for check in validation.checks:
        cells = [
            f"n/a ({reasons.setdefault(why_not, len(reasons) + 1)})" if value is None else check.style.format(value)
            for value, why_not in check.findings.values()
        ]
        rows.append((check.title, *cells, check.reported))
    notes = [
        *(f"({number}) {reason}" for reason, number in reasons.items()),
        _PAPER,
        _source(validation),
        f"Signature: {validation.signature}",
    ]
    header = ("Check", *validation.checks[0].findings, "The paper")
    return [Table(_subject(validation), header, rows, notes), *_curve_table(validation), *_collision_table(validation)]


def validation_tables(validation: Validation) -> list[Table]:
    """The verdicts come last, where a terminal leaves them in view."""
    return [*_figure_tables(validation), _verdict_table(validation)]


def _curve_table(validation: Validation) -> list[Table]:
    rows = [
        (f"{points[0]['romanized']:.0%}", percent(points[0]["wer"]), *(percent(point["sn_wer"]) for point in points))
        for points in zip(*validation.curves.values(), strict=True)
    ]
    return (
        [Table("WER and each method's SN-WER, by share romanized", ("Romanized", "WER", *validation.curves), rows)]
        if rows
        else []
    )


def _collision_table(validation: Validation) -> list[Table]:
    rows = validation.collision_examples.get(validation.method)
    title = f"Commonest collisions under {validation.method}"
    return [Table(title, ("Reference", "Wrong word", "passes as"), rows, text_columns=(0, 1, 2))] if rows else []


def write_validation_report(path: str | os.PathLike[str], validation: Validation) -> None:
    lines = {
        name: [(point["romanized"], point["sn_wer"]) for point in curve] for name, curve in validation.curves.items()
    }
    if curve := validation.curves.get(validation.method):
        lines = {"WER": [(point["romanized"], point["wer"]) for point in curve], **lines}
    html = templates.get_template("validation.html").render(
        verdicts=_verdict_table(validation),
        subject=_subject(validation),
        source=_source(validation),
        lines=lines,
        top=max([0.01, *(rate for points in lines.values() for _, rate in points)]),
        tables=_figure_tables(validation),
    )
    write_page(path, html)
