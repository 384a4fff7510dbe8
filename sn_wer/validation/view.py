"""A validation as tables and as a page."""

import os
from math import inf

from sn_wer.reports.page import templates, write_page
from sn_wer.reports.tables import Table, percent
from sn_wer.validation.findings import Check
from sn_wer.validation.validation import Validation

_OVER_ALL = "Over 100% removed means that some errors, plain in the native script, no longer show once romanized."


def _source(validation: Validation) -> str:
    if validation.romanized_by_people:
        return "The Latin words are people's own spellings, from the file."
    return "The easy case: the Latin words come from uroman, a fixed scheme. For people's spellings, use --romanized."


def _verdict(validation: Validation) -> str:
    judged = sum(check.passed is not None for check in validation.checks)
    if not judged:
        return f"There is too little data to judge the {validation.method} method."
    skipped = sum(check.passed is None and check.passing is not None for check in validation.checks)
    passed = f"The {validation.method} method passes {judged - len(validation.failed)} of {judged} checks"
    return f"{passed}; {skipped} more could not be run." if skipped else f"{passed}."


def _judgement(check: Check) -> str:
    if check.passed is None or check.passing is None:
        return ""
    low, high = check.passing
    shown = ("{:.0%}" if "%" in check.style else "{:g}").format
    bounds = f"{shown(low)} or more" if high == inf else f"{shown(low)} to {shown(high)}"
    return f"{'ok' if check.passed else 'FAILS'} ({bounds})"


def validation_tables(validation: Validation) -> list[Table]:
    reasons: dict[str, int] = {}
    rows = []
    for check in validation.checks:
        cells = [
            f"n/a ({reasons.setdefault(why_not, len(reasons) + 1)})" if value is None else check.style.format(value)
            for value, why_not in check.findings.values()
        ]
        rows.append((check.title, *cells, check.reported, _judgement(check)))
    methods = list(validation.checks[0].findings)
    notes = [
        *(f"({number}) {reason}" for reason, number in reasons.items()),
        *([_OVER_ALL] if (validation.value("inflation_removed") or 0) > 1 else []),
        _source(validation),
        _verdict(validation),
        f"Signature: {validation.signature}",
    ]
    title = f"Checks on {validation.rows_used:,} of {validation.rows:,} rows, seed {validation.seed}"
    header = ("Check", *methods, "As reported", f"Verdict on {validation.method}")
    return [
        Table(title, header, rows, notes, (0, len(header) - 1)),
        *_curve_table(validation),
        *_collision_table(validation),
    ]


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
        verdict=_verdict(validation),
        source=_source(validation),
        lines=lines,
        top=max([0.01, *(rate for points in lines.values() for _, rate in points)]),
        tables=validation_tables(validation),
    )
    write_page(path, html)
