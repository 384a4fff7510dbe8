"""An alignment as HTML, for the report and the demo. Each pair of words is one box, so any script lines up."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from sn_wer.reports.tables import visible
from sn_wer.scoring.result import Step, StepKind
from sn_wer.text.writing_systems import ARABIC, script_of


class Mark(NamedTuple):
    sign: str
    meaning: str


MARKS: dict[StepKind, Mark] = {
    "correct": Mark("", "correct"),
    "script": Mark("≈", "other script"),
    "spelling": Mark("~", "other spelling"),
    "spacing": Mark("␣", "other spacing"),
    "number": Mark("#", "number or sign"),
    "substitution": Mark("×", "wrong word"),
    "deletion": Mark("−", "missing"),
    "insertion": Mark("+", "extra"),
}


def alignment_html(steps: Iterable[Step], language: str = "") -> str:
    """The reference's word stands above the prediction's, and the boxes run in the reference's direction."""
    steps = list(steps)
    scripts = [script_of[step.reference] for step in steps if step.reference]
    scripts = scripts or [script_of[step.prediction] for step in steps]
    direction = "rtl" if 2 * scripts.count(ARABIC) > len(scripts) else "ltr"
    return f'<div class="words" dir="{direction}" lang="{escape(language)}">{"".join(map(_box, steps))}</div>'


def _box(step: Step) -> str:
    reference, prediction = (f"<bdi>{escape(visible(word))}</bdi>" for word in (step.reference, step.prediction))
    if step.kind == "correct":
        return f"<span>{reference}</span>"
    return f'<span class="{step.kind}">{reference}<i>{MARKS[step.kind].sign}</i>{prediction}</span>'
