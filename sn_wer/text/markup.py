"""Remove what a transcript holds beside speech: decoder tokens, timestamps, speakers' labels, tags and glosses."""

import re

from sn_wer.text.sound_tags import may_open_sound_tag, without_sound_tags
from sn_wer.text.speaker_labels import may_hold_speaker_label, without_speaker_labels

LOST_LETTER = "\ufffd"
"""Stands where a decoder could not write a letter. The word around it stays one word, and a wrong one."""

_TIME = r"\d{1,2}(?::\d\d){1,2}[.,]\d{1,3}"
_UNKNOWN_TOKEN = re.compile(r"(?i:<unk>|\[unk\])|⁇")
_NO_QUOTE = r"""(?![\[{( ]{0,4}['"‘“])"""  # ['घर चलो'] is speech that a program printed
# The bounds keep a bracket that is never closed from swallowing speech.
_MARKUP = re.compile(
    r"\x1b\[[0-9;]{0,30}m"  # a terminal's colours
    r"|language [A-Za-z]{1,20}(?:, ?[A-Za-z]{1,20}){0,9}\s?<asr_text>"  # Qwen's
    r"|<\|[^<>|\n]{0,60}\|>"
    rf"|<(?:/?[^\W\d](?:[^<>\n]{{0,120}}[^<>\s])?|{_TIME})>|<[^\W\d]\w{{0,20}} />"
    rf"|\[{_NO_QUOTE}(?:\[[^\[\]\n]{{0,120}}\]|[^\[\]\n]{{0,120}})\]"
    rf"|\{{{_NO_QUOTE}(?:\{{[^{{}}\n]{{0,120}}\}}|[^{{}}\n]{{0,120}})\}}"
    rf"|{_TIME} ?--> ?{_TIME}"
)


def may_hold_markup(text: str) -> bool:
    """True of a text that holds markup, and of one of that markup's tokens."""
    if "<" in text or "[" in text or "{" in text or "⁇" in text or "-->" in text:
        return True
    return ("(" in text and may_open_sound_tag(text)) or may_hold_speaker_label(text)


def without_markup(text: str) -> tuple[str, int]:
    """The text without its markup, and how many pieces of markup there were."""
    text, unknown = _UNKNOWN_TOKEN.subn(LOST_LETTER, text)
    text, labels = without_speaker_labels(text)
    text, sounds = without_sound_tags(text) if "(" in text else (text, 0)
    text, others = _MARKUP.subn(" ", text)
    return text, unknown + labels + sounds + others
