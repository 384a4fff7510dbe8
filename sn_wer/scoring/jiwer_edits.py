"""Which of the cheapest alignments of two rows jiwer takes. It asks RapidFuzz, and so do we."""

import numpy as np
from rapidfuzz.distance import Levenshtein

from sn_wer.matching.compiled import Ints, ints
from sn_wer.matching.grid import Rows
from sn_wer.matching.vocabulary import END
from sn_wer.scoring.distances import renumbered

_SURROGATES = range(0xD800, 0xE000)


def as_symbols(one: Rows, other: Rows) -> tuple[list[str], list[str]]:
    """Each row as a string with a character for each word."""
    # RapidFuzz is quickest on the first 256 characters, so the commonest words get those.
    numbers = np.concatenate(renumbered(one.words, other.words)) + 1
    numbers[np.concatenate((one.ends, len(one.words) + other.ends))] = END
    numbers[numbers >= _SURROGATES.start] += len(_SURROGATES)
    rows = numbers.astype("<u4").tobytes().decode("utf-32-le").split(chr(END))
    return rows[: len(one.starts)], rows[len(one.starts) : -1]


def deletions_in(one: Rows, other: Rows) -> Ints:
    edits = (Levenshtein.editops(*pair).as_list() for pair in zip(*as_symbols(one, other), strict=True))
    return ints([[edit[0] for edit in found].count("delete") for found in edits])
