"""The borrowed words and names of tables/borrowed.txt, which are common enough to be known by few sounds."""

import re
from collections import defaultdict
from functools import cache
from itertools import chain

from sn_wer.languages.table_files import facts

_DENTAL_H = re.compile("(?<=[td])h")
_USUAL_LETTERS = {"aa": "a", "ee": "i", "oo": "u", "sh": "s", "w": "v"}
_OTHER_LETTERS = re.compile("|".join(_USUAL_LETTERS))


@cache
def listed_names() -> frozenset[str]:
    return frozenset(chain.from_iterable(facts("borrowed", "names")))


@cache
def listed_loans() -> frozenset[str]:
    """The names too."""
    return listed_names().union(*facts("borrowed", "word"))


def _key(name: str) -> str:
    return _OTHER_LETTERS.sub(lambda match: _USUAL_LETTERS[match[0]], name)


def _of_class(kind: str) -> list[str]:
    return [name for own, *names in facts("borrowed", "class") if own == kind for name in names]


@cache
def _dental_names() -> frozenset[str]:
    return frozenset(map(_key, _of_class("DENTAL")))


@cache
def _as_said() -> dict[str, list[str]]:
    spellings = defaultdict(list)
    for name, said in (item.split("=") for item in _of_class("SAID")):
        spellings[name].append(said)
    return dict(spellings)


def respelled(word: str) -> list[str]:
    """A listed name as it sounds: havra for howrah, and geeta for the south's geetha."""
    if "th" in word or "dh" in word or word.endswith("ty"):
        name = _DENTAL_H.sub("", word[:-1] + "i" if word.endswith("y") else word)
        if _key(name) in _dental_names():
            return [name]
    return _as_said().get(word, [])
