"""Read a list that was written into one cell, as pandas, NumPy and JSON print it."""

import ast
import json
import re
import warnings

_STRING = r"""(?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")"""
_ITEM = re.compile(rf"{_STRING}|None|null|nan")
# NumPy leaves out the commas, and Python would then join the strings into one.
_LIST = re.compile(rf"\[\s*(?:(?:{_ITEM.pattern})\s*,?\s*)++\]|\(\s*(?:{_STRING}\s*,\s*)++{_STRING}?\s*\)")
_SLOT = rf"\[\s*(?:{_STRING}\s*,?\s*)*+\]"
# A column read from Parquet holds NumPy's arrays, which print as array([...], dtype=object).
_SLOTS = re.compile(rf"\[\s*(?:(?:{_SLOT}|(?:array|list)\({_SLOT}(?:,\s*dtype=[\w'<]+)?\))\s*,?\s*)++\]")


def slots_in(cell: str) -> list[list[str | None]] | None:
    """None if the cell is anything but a list of lists of quoted texts."""
    if not _SLOTS.fullmatch(text := cell.strip()):
        return None
    try:
        return [list(map(_text, _ITEM.findall(slot))) for slot in re.findall(_SLOT, text[1:])]
    except (ValueError, SyntaxError):
        return None


def list_in(cell: str) -> list[str | None] | None:
    """None if the cell is anything but a list of quoted texts."""
    if not _LIST.fullmatch(cell.strip()):
        return None
    try:
        items = [_text(item) for item in _ITEM.findall(cell)]
    except (ValueError, SyntaxError):
        return None
    return items if any(item is not None for item in items) else None


def _text(item: str) -> str | None:
    if item[0] not in "'\"":
        return None
    if "\\" not in item:
        return item[1:-1]
    try:
        return str(json.loads(item))
    except ValueError:
        with warnings.catch_warnings(action="ignore"):  # about unknown escapes
            return str(ast.literal_eval(item))
