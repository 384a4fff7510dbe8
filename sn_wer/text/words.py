"""What every way of matching words takes for granted about a word."""

import re
import string
from collections.abc import Callable

LONGEST_WORD = 100
"""Longer words are a model's loops, and match only themselves."""

_SIGN_NAMES = {".": "dot", "_": "underscore", "-": "dash", "–": "dash", "/": "slash", "://": "scheme"}
INNER_SIGNS = ("", "range", "hash", *dict.fromkeys(_SIGN_NAMES.values()))
"""By their names in the tables of numbers. A sign's code is its place here."""

_INNER_SIGN = re.compile(r"(?<=[^\W_]|[\u0900-\u0dff])([._/–-]|://)(?=[^\W_])(?<!\d[./](?=\d))")
_IS_ADDRESS_OR_CODE = re.compile(r"[A-Za-z][._/-]|[._/-][A-Za-z]|\D/\D").search
_IS_RANGE = re.compile(r"\W?{0}[-–]{0}\W{{0,2}}".format(r"\d{1,4}(?:[.:]\d\d?)?[A-Za-z]{0,2}")).fullmatch
is_numbered = re.compile(r"\(?#\d").match
_PUNCTUATION = string.punctuation + "।॥،؛؟۔‐–—‘’“”…«»"


def cores_of(words: list[str]) -> list[str]:
    """The words without the punctuation around them, which is still there if normalization is told to keep it."""
    return [word.strip(_PUNCTUATION) or word for word in words]


def split_edges(word: str) -> tuple[str, tuple[str, str]]:
    """A word's core, and the punctuation before and after it."""
    (core,) = cores_of([word])
    before, _, after = word.partition(core)
    return core, (before, after)


def signs_before(token: str, words_of: Callable[[str], list[str]], words: int) -> list[int]:
    """For each word of a token such as a.b@c.in or 5-10, the code of a sign before it that may have been said, or 0."""
    if is_numbered(token):
        return [INNER_SIGNS.index("hash"), *[0] * (words - 1)]
    if not ((is_range := _IS_RANGE(token)) or _IS_ADDRESS_OR_CODE(token)):
        return [0] * words
    pieces = _INNER_SIGN.split(token)
    names = ["", *("range" if is_range else _SIGN_NAMES[sign] for sign in pieces[1::2])]
    signs = [
        INNER_SIGNS.index(name) * (not place)
        for name, piece in zip(names, pieces[::2], strict=True)
        for place in range(len(words_of(piece)))
    ]
    return signs if len(signs) == words else [0] * words
