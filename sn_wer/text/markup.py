"""Remove what a transcript holds beside speech: decoder tokens, timestamps, event tags and glosses."""

import re

LOST_LETTER = "\ufffd"
"""Stands where a decoder could not write a letter. The word around it stays one word, and a wrong one."""

_TIME = r"\d{1,2}(?::\d\d){1,2}[.,]\d{1,3}"
_UNKNOWN_TOKEN = re.compile(r"(?i:<unk>|\[unk\])|⁇")
# The bounds keep a bracket that is never closed from swallowing speech.
_MARKUP = re.compile(
    r"\x1b\[[0-9;]{0,30}m"  # a terminal's colours
    r"|<\|[^<>|\n]{0,60}\|>"
    rf"|<(?:/?[^\W\d](?:[^<>\n]{{0,120}}[^<>\s])?|{_TIME})>|<[^\W\d]\w{{0,20}} />"
    r"|\[\[[^\[\]\n]{0,120}\]\]|\[[^\[\]\n]{0,120}\]"
    r"|\{\{[^{}\n]{0,120}\}\}|\{[^{}\n]{0,120}\}"
    rf"|{_TIME} ?--> ?{_TIME}"
)


def may_hold_markup(text: str) -> bool:
    return "<" in text or "[" in text or "{" in text or "⁇" in text or "-->" in text


def without_markup(text: str) -> tuple[str, int]:
    """The text without its markup, and how many pieces of markup there were."""
    text, unknown = _UNKNOWN_TOKEN.subn(LOST_LETTER, text)
    text, others = _MARKUP.subn(" ", text)
    return text, unknown + others
