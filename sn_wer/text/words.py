"""What every way of matching words takes for granted about a word."""

import string

LONGEST_WORD = 100
"""Longer words are a model's loops, and match only themselves."""

_PUNCTUATION = string.punctuation + "।॥،؛؟۔‐–—‘’“”…«»"


def cores_of(words: list[str]) -> list[str]:
    """The words without the punctuation around them, which is still there if normalization is told to keep it."""
    return [word.strip(_PUNCTUATION) or word for word in words]


def split_edges(word: str) -> tuple[str, tuple[str, str]]:
    """A word's core, and the punctuation before and after it."""
    (core,) = cores_of([word])
    before, _, after = word.partition(core)
    return core, (before, after)
