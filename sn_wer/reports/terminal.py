"""Progress and word-by-word alignments in a terminal."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich.cells import cell_len
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn, TimeRemainingColumn
from rich.text import Text

from sn_wer.reports.alignment_view import MARKS
from sn_wer.reports.lines import are_placed, lines_of
from sn_wer.reports.tables import percent, visible
from sn_wer.scoring.result import Step, Utterance
from sn_wer.text.writing_systems import ARABIC, MIXED, script_of

_STYLES = {"correct": "", "script": "blue", "spelling": "green", "spacing": "magenta", "number": "yellow"}
_LABELS = ("ref  ", "pred ", "     ")
_LEFT_TO_RIGHT_MARK = "\u200e"


@contextmanager
def progress_bar(title: str, total: int | None, *, shown: bool = True) -> Iterator[Callable[[int], None]]:
    """Yield a function that takes the number done so far. The bar appears only on a terminal."""
    console = Console(stderr=True)
    if not (shown and console.is_terminal):
        yield lambda done: None
        return
    count = f"{{task.completed:,}}/{total:,}" if total else "{task.fields[done]}"
    with Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn(count),
        TimeRemainingColumn() if total else TimeElapsedColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        speed_estimate_period=600,
    ) as progress:
        task = progress.add_task(visible(title), total=total or None, done="")
        yield lambda done: progress.update(task, completed=done, done=f"{done:,}")


def print_alignment(console: Console, title: str, utterance: Utterance) -> None:
    figures = {"WER": utterance.wer, "SN-WER": utterance.sn_wer, "lexical WER": utterance.lexical_wer}
    rates = ", ".join(f"{name} {percent(rate)}" for name, rate in figures.items())
    console.print(Text.assemble((visible(title), "bold"), f"  {rates}"), soft_wrap=True)
    lines = lines_of(utterance)
    for line in lines:
        shown = [Text(line.place, "cyan")] if are_placed(lines) else []
        console.print(Text("\n").join([*shown, *_folded(line.steps, console.width)]), soft_wrap=True)
    console.print()


def _folded(steps: Sequence[Step], columns: int) -> list[Text]:
    rows = [Text(label, "dim") for label in _LABELS]
    used = 0
    for step in steps:
        cells = _cells(step)
        width = max(map(cell_len, cells)) + 2
        if used and len(_LABELS[0]) + used + width > columns:
            rows += [Text(label, "dim") for label in _LABELS]
            used = 0
        for row, cell in zip(rows[-len(_LABELS) :], cells, strict=True):
            # Without the mark, a terminal would reverse neighbouring right-to-left words.
            mark = _LEFT_TO_RIGHT_MARK if script_of[cell] in (ARABIC, MIXED) else ""
            row.append(mark + cell + mark + " " * (width - cell_len(cell)), f"not dim {_STYLES.get(step.kind, 'red')}")
        used += width
    for row in rows:
        row.rstrip()
    return rows


def _cells(step: Step) -> tuple[str, str, str]:
    reference, prediction = visible(step.reference) or "·", visible(step.prediction) or "·"
    sign = MARKS[step.kind].sign
    # A line under a span shows how far it reaches.
    is_span = " " in reference + prediction
    return reference, prediction, sign.ljust(max(cell_len(reference), cell_len(prediction)) * is_span, "─")
