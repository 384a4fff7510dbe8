"""Read the files in tables/, whatever they are about. The README there describes their formats."""

import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeVar

TABLES = Path(__file__).parent / "tables"
NOTHING = "∅"

_KEYWORDS = frozenset({
    "include", "names", "mixed-names", "script", "traits", "letter-forms", "own-letters", "common",
    "shares-signs-with", "word", "distinct", "class", "everyday", "letter-names",
})  # fmt: skip

Parsed = TypeVar("Parsed")


class TableLine(NamedTuple):
    table: str
    number: int
    text: str

    def mistake(self, problem: object) -> ValueError:
        return ValueError(f"tables/{self.table}.txt, line {self.number}: cannot read {self.text!r} ({problem})")


def has_table(name: str) -> bool:
    return (TABLES / f"{name}.txt").exists()


@cache
def _own_lines(name: str) -> list[TableLine]:
    """The lines that say something."""
    text = unicodedata.normalize("NFC", (TABLES / f"{name}.txt").read_text(encoding="utf-8-sig"))
    lines = []
    for number, written in enumerate(text.splitlines(), start=1):
        line = TableLine(name, number, written.partition("#")[0].strip())
        if line.text.startswith("@") and line.text.split()[0][1:] not in _KEYWORDS:
            raise line.mistake("that is not a keyword")
        if line.text:
            lines.append(line)
    return lines


@cache
def _lines(name: str) -> list[TableLine]:
    """With those of the tables that this one includes."""
    lines = []
    for line in _own_lines(name):
        lines += _lines(line.text.split()[1]) if line.text.startswith("@include ") else [line]
    return lines


def with_included(name: str) -> set[str]:
    return {name}.union(*(with_included(other) for other, *_ in own_facts(name, "include")))


def _values(lines: list[TableLine], keyword: str) -> list[list[str]]:
    start = f"@{keyword} "
    return [line.text.split()[1:] for line in lines if line.text.startswith(start)]


def facts(name: str, keyword: str) -> list[list[str]]:
    """The values on each line that starts with @KEYWORD."""
    return _values(_lines(name), keyword)


def own_facts(name: str, keyword: str) -> list[list[str]]:
    """The same, less what the table includes."""
    return _values(_own_lines(name), keyword)


def parse_rows(name: str, parse: Callable[..., Parsed]) -> list[Parsed]:
    """Give `parse` the columns of each other line."""
    rows = []
    for line in _lines(name):
        if not line.text.startswith("@"):
            try:
                rows.append(parse(*line.text.split("|")))
            except (ValueError, KeyError, TypeError) as error:
                raise line.mistake(error) from None
    return rows
