"""What every way of matching words takes for granted about a word."""

import string

LONGEST_WORD = 100
"""Longer words are a model's loops, and match only themselves."""

_PUNCTUATION = string.punctuation + "।॥،؛؟۔‐–—‘’“”…«»"


def split_edges(word: str) -> tuple[str, tuple[str, str]]:
    """A word without the punctuation around it, which is still there if normalization is told to keep it."""
    core = word.strip(_PUNCTUATION)
    if core in (word, ""):
        return word, ("", "")
    before, _, after = word.partition(core)
    return core, (before, after)
