"""Align two word sequences where a word may match several others.

This is Myers's bit-parallel edit distance in Hyyrö's form, which needs only a mask of the positions that a word
matches. Edit-distance libraries assume that matching is equality, and "kam" equals neither कम nor काम.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import lru_cache

# Long utterances keep one column in so many and compute the rest again, so that memory stays near linear.
_COLUMNS_PER_BLOCK = 512
_MASKS_KEPT = 2048

_Column = tuple[int, int]
"""Bit masks of the rows where the distance rises, and where it falls."""


def matched_positions(
    reference: Sequence[str], prediction: Sequence[str], options: Mapping[str, Collection[str]]
) -> Iterator[tuple[int, int]]:
    """The (reference, prediction) positions that match in a cheapest alignment, last first.

    `options` gives the reference words that each predicted word matches.
    """
    positions: dict[str, list[int]] = {}
    for index, word in enumerate(reference):
        positions.setdefault(word, []).append(index)

    def mask_of(word: str) -> int:
        return sum([1 << index for option in options.get(word, ()) for index in positions[option]])

    starts = range(0, len(prediction), _COLUMNS_PER_BLOCK)
    mask = lru_cache(_MASKS_KEPT)(mask_of) if len(starts) > 1 else mask_of
    row, column = len(reference), len(prediction)
    checkpoints = [((1 << row) - 1, 0)]
    for start in starts[:-1]:
        checkpoints.append(_columns(checkpoints[-1], prediction[start : start + _COLUMNS_PER_BLOCK], mask, row)[-1])

    for start in reversed(starts):
        columns = _columns(checkpoints.pop(), prediction[start:column], mask, row)
        while row and column > start:
            if reference[row - 1] in options.get(prediction[column - 1], ()):
                row, column = row - 1, column - 1
                yield row, column
            elif columns[column - start][0] >> (row - 1) & 1:
                row -= 1
            else:
                column -= 1
                if not columns[column - start][1] >> (row - 1) & 1:
                    row -= 1
        if not row:
            return


def _columns(first: _Column, words: Sequence[str], mask: Callable[[str], int], rows: int) -> list[_Column]:
    every_row = (1 << rows) - 1
    rising, falling = first[0] & every_row, first[1] & every_row
    columns = [(rising, falling)]
    for word in words:
        candidates = mask(word) & every_row | falling
        unchanged = ((candidates & rising) + rising) ^ rising | candidates
        rising_across = (falling | (unchanged | rising) ^ every_row) << 1 | 1
        falling_across = (unchanged & rising) << 1
        rising = (falling_across | (unchanged | rising_across) ^ every_row) & every_row
        falling = rising_across & unchanged & every_row
        columns.append((rising, falling))
    return columns
