"""A table of text, drawn for a terminal, Markdown or LaTeX. In each, users' text stays text."""

import io
import re
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from rich import box
from rich.cells import cell_len
from rich.console import Console, JustifyMethod
from rich.table import Table as RichTable
from rich.text import Text

from sn_wer.errors import InputError

WIDE = 200
"""The width for output that goes to no terminal."""

_GUTTER = 3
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
    """Columns hold figures, and are set flush right, but for `text_columns`.

    With no header, it is only a title and notes.
    """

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


def points(rate: float) -> str:
    return f"{100 * rate:+.1f}"


def span(interval: tuple[float, float] | None, figure: Callable[[float], str] = percent) -> str:
    return "n/a" if interval is None else " to ".join(map(figure, interval))


def _as_text(table: Table, width: int) -> str:
    title, *notes = (_wrapped(visible(text), width) for text in (table.title, *table.notes))
    grids = [_grid(table, widths) for widths in _fitted(table, width)] if table.rows else ["None."] * bool(table.header)
    return "\n\n".join(filter(None, [title, *grids, "\n".join(notes)]))


def _wrapped(text: str, width: int) -> str:
    """A terminal would break a line in the middle of a number."""
    return textwrap.fill(text, width, break_long_words=False, break_on_hyphens=False) if width < WIDE else text


def _fitted(table: Table, width: int) -> list[dict[int, int]]:
    """Columns and their widths. Figures never fold: what does not fit goes in a further grid, beside the same names."""
    names = list(takewhile(table.text_columns.__contains__, range(len(table.header))))
    full, least = [], []
    for index, column in enumerate(zip(table.header, *table.rows, strict=True)):
        heading, *cells = map(visible, column)
        is_text = index in table.text_columns
        whole = [*heading.split(), *(" ".join(cells).split() if is_text else cells)]
        full.append(max(1, *map(cell_len, (heading, *cells))))
        unfolded = max([1, *map(cell_len, whole)])
        least.append(min(full[-1], max(min(unfolded, width // 3), width // 8, 1)) if is_text else unfolded)

    def room(columns: list[int]) -> int:
        return width + _GUTTER - sum(least[index] + _GUTTER for index in columns)

    grids = [names.copy()]
    for index in range(len(names), len(table.header)):
        if room([*grids[-1], index]) < 0 and grids[-1] != names:
            grids.append(names.copy())
        grids[-1].append(index)
    fitted = []
    for columns in grids:
        spare, widths = max(room(columns), 0), {index: least[index] for index in columns}
        for index in sorted(columns, key=lambda index: index not in table.text_columns):
            widths[index] += (more := min(spare, full[index] - least[index]))
            spare -= more
        fitted.append(widths)
    return fitted


def _grid(table: Table, widths: dict[int, int]) -> str:
    grid = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, width in widths.items():
        justify: JustifyMethod = "left" if index in table.text_columns else "right"
        grid.add_column(Text(visible(table.header[index])), justify=justify, overflow="fold", width=width)
    for row in table.rows:
        grid.add_row(*(Text(visible(row[index])) for index in widths))
    page = io.StringIO()
    Console(file=page, width=sum(widths.values()) + _GUTTER * len(widths), color_system=None).print(grid)
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines())


def _as_markdown(table: Table, _width: int) -> str:
    def escaped(text: str) -> str:
        return _MARKDOWN_SIGNS.sub(r"\\\g<0>", visible(text))

    rule = ["---" if index in table.text_columns else "---:" for index in range(len(table.header))]
    rows = [list(map(escaped, table.header)), rule, *(list(map(escaped, row)) for row in table.rows)]
    grid = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return "\n\n".join([f"**{escaped(table.title)}**", *([grid] if table.header else []), *map(escaped, table.notes)])


def _as_latex(table: Table, _width: int) -> str:
    def escaped(text: str) -> str:
        return visible(text).translate(_LATEX_SIGNS)

    if not table.header:
        return " ".join([rf"\textbf{{{escaped(table.title)}}}", *map(escaped, table.notes)])
    header, *rows = (" & ".join(map(escaped, row)) + r" \\" for row in (table.header, *table.rows))
    columns = "".join("l" if index in table.text_columns else "r" for index in range(len(table.header)))
    caption = " ".join(map(escaped, [f"{table.title}.", *table.notes]))
    body = [rf"\begin{{tabular}}{{{columns}}}", r"\hline", header, r"\hline", *rows, r"\hline", r"\end{tabular}"]
    return "\n".join([r"\begin{table}", r"\centering", *body, rf"\caption{{{caption}}}", r"\end{table}"])


_STYLES = {"text": _as_text, "markdown": _as_markdown, "latex": _as_latex}
TABLE_STYLES = tuple(_STYLES)


def draw(tables: Sequence[Table], style: str = "text", width: int = WIDE) -> str:
    if style not in _STYLES:
        raise InputError(f"Unknown style {style!r}. Choose from {', '.join(_STYLES)}.")
    return "\n\n".join(_STYLES[style](table, width) for table in tables)
