"""Plain edit distances between rows, from RapidFuzz, which is also what jiwer counts with."""

from collections import Counter

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from sn_wer.matching.compiled import Flags, Ints, ints
from sn_wer.matching.grid import Rows
from sn_wer.matching.vocabulary import END

_SURROGATES = range(0xD800, 0xE000)
_LONG_TEXT = 5_000


def as_symbols(one: Rows, other: Rows) -> tuple[list[str], list[str]]:
    """Each row as a string with a character for each word."""
    numbers = np.concatenate((one.words, other.words))
    if numbers.max() >= _SURROGATES.start:
        used = np.zeros(numbers.max() + 1, np.bool_)
        used[numbers] = True
        numbers = (used.cumsum() - 1)[numbers]
        numbers += (numbers >= _SURROGATES.start) * len(_SURROGATES)
    rows = numbers.astype("<u4").tobytes().decode("utf-32-le").split(chr(END))
    return rows[: len(one.starts)], rows[len(one.starts) : -1]


def word_distances(one: Rows, other: Rows) -> Ints:
    return _distances(*as_symbols(one, other))


def deletions_and_errors(one: Rows, other: Rows, rows: Flags) -> Ints:
    """For these rows, as jiwer counts them."""
    ones, others = as_symbols(one, other)
    edits = (Levenshtein.editops(ones[row], others[row]).as_list() for row in rows.nonzero()[0].tolist())
    return ints([([edit[0] for edit in found].count("delete"), len(found)) for found in edits]).T


def character_distances(ones: list[str], others: list[str]) -> Ints:
    if max(map(len, ones)) < _LONG_TEXT:
        return _distances(ones, others)
    return ints(list(map(_long_distance, ones, others)))


def _distances(ones: list[str], others: list[str]) -> Ints:
    return cpdist(ones, others, scorer=Levenshtein.distance, dtype=np.int64)


def _long_distance(one: str, other: str) -> int:
    if len(one) < _LONG_TEXT:
        return Levenshtein.distance(one, other)
    # RapidFuzz is several times faster on a small alphabet, and when it knows how wide a band to search.
    alphabet = {ord(character): code for code, character in enumerate({*one, *other})}
    one_counts, other_counts = Counter(one), Counter(other)
    at_least = max((one_counts - other_counts).total(), (other_counts - one_counts).total())
    return Levenshtein.distance(one.translate(alphabet), other.translate(alphabet), score_hint=max(2 * at_least, 64))
