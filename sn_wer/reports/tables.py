"""A table of text, drawn for a terminal, Markdown or LaTeX. In each, users' text stays text."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from sn_wer.errors import InputError

# Control characters, lone surrogates, and the marks that reorder what follows them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>|&#~$!@]|:(?=//)|(?<=www)\.")
_LATEX_SIGNS = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "&%$#_{}"},
        **{sign: f"{{{sign}}}" for sign in "[]*"},
        "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
        "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}",
    }
)  # fmt: skip


@dataclass(frozen=True)
class Table:
    """Columns hold figures, and are set flush right, but for `text_columns`."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()
    text_columns: Sequence[int] = (0,)


def visible(text: str) -> str:
    """Show as an escape each character that would steer a terminal or cannot be encoded."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def percent(rate: float | None) -> str:
    return "n/a" if rate is None else f"{100 * rate:.1f}%"


def _as_text(table: Table, width: int) -> str:
    grid = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, name in enumerate(table.header):
        grid.add_column(
            Text(visible(name)), justify="left" if index in table.text_columns else "right", overflow="fold"
        )
    for row in table.rows:
        grid.add_row(*(Text(visible(cell)) for cell in row))
    page = io.StringIO()
    Console(file=page, width=width, color_system=None).print(grid)
    lines = [line.rstrip() for line in page.getvalue().splitlines()]
    return "\n".join([visible(table.title), "", *lines, *([""] if table.notes else []), *map(visible, table.notes)])


def _as_markdown(table: Table, _width: int) -> str:
    def escaped(text: str) -> str:
        return _MARKDOWN_SIGNS.sub(r"\\\g<0>", visible(text))

    rule = ["---" if index in table.text_columns else "---:" for index in range(len(table.header))]
    rows = [list(map(escaped, table.header)), rule, *(list(map(escaped, row)) for row in table.rows)]
    grid = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return "\n\n".join([f"**{escaped(table.title)}**", grid, *map(escaped, table.notes)])


def _as_latex(table: Table, _width: int) -> str:
    def escaped(text: str) -> str:
        return visible(text).translate(_LATEX_SIGNS)

    header, *rows = (" & ".join(map(escaped, row)) + r" \\" for row in (table.header, *table.rows))
    columns = "".join("l" if index in table.text_columns else "r" for index in range(len(table.header)))
    caption = " ".join(map(escaped, [f"{table.title}.", *table.notes]))
    body = [rf"\begin{{tabular}}{{{columns}}}", r"\hline", header, r"\hline", *rows, r"\hline", r"\end{tabular}"]
    return "\n".join([r"\begin{table}", r"\centering", *body, rf"\caption{{{caption}}}", r"\end{table}"])


_STYLES = {"text": _as_text, "markdown": _as_markdown, "latex": _as_latex}
TABLE_STYLES = tuple(_STYLES)


def draw(tables: Sequence[Table], style: str = "text", width: int = 200) -> str:
    if style not in _STYLES:
        raise InputError(f"Unknown style {style!r}. Choose from {', '.join(_STYLES)}.")
    return "\n\n".join(_STYLES[style](table, width) for table in tables)
