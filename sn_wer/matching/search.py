"""Find the cheapest way to spell a native word's letters as a given word.

A word's outline is three sets of bits: for its first symbol, its last, and every symbol in it. A native word's has
every symbol that an accepted spelling could have there, so comparing outlines refuses no pair that the tables accept.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sn_wer.languages.cost_rules import LONGEST_SPELLING
from sn_wer.matching.compiled import Ints, compiled
from sn_wer.matching.costs import ALLOWANCE, IMPOSSIBLE
from sn_wer.matching.grid import Grid

# The columns of a word, a reading or a situation. START and STOP bound its part of another array.
START, STOP, FIRST, LAST, INNER = range(5)
EDGES = ENGLISH_UNTIL = SILENT = 5
SILENT_IN_ENGLISH = 6
# The columns of a spelling.
COST, SYMBOLS, MASK, LENGTH = range(4)

SYMBOL_BITS = 16


class Prepared(NamedTuple):
    """A route's words, as arrays."""

    natives: Ints
    """By a word's number: its letters under each table in turn."""
    letters: Ints
    """The situation of each."""
    situations: Ints
    """Each one's spellings, cheapest first."""
    spellings: Ints
    spelled: Ints
    """By a word's number: its readings."""
    readings: Ints
    symbols: Ints
    """At each place of a reading, the next few symbols in one integer."""


@compiled
def cheapest(
    letters: Ints, situations: Ints, spellings: Ints, symbols: Ints, english_until: int, limit: int, costs: Ints
) -> int:
    """The least cost up to the limit, or IMPOSSIBLE. costs[i, j] gets that of i letters spelled as j symbols."""
    size = len(symbols)
    low = high = costs[0, 0] = 0
    for step in range(len(letters)):
        situation = letters[step]
        for place in range(low, min(high + LONGEST_SPELLING, size) + 1):
            costs[step + 1, place] = IMPOSSIBLE
        new_low, new_high = size + 1, -1
        for place in range(low, high + 1):
            so_far = costs[step, place]
            if so_far > limit:
                continue
            total = so_far + situations[situation, SILENT_IN_ENGLISH if place < english_until else SILENT]
            if total <= limit and total < costs[step + 1, place]:
                costs[step + 1, place] = total
                new_low, new_high = min(new_low, place), max(new_high, place)
            if place == size:
                continue
            ahead = symbols[place]
            for option in range(situations[situation, START], situations[situation, STOP]):
                total = so_far + spellings[option, COST]
                if total > limit:
                    break
                if ahead & spellings[option, MASK] == spellings[option, SYMBOLS]:
                    end = place + spellings[option, LENGTH]
                    costs[step + 1, end] = min(total, costs[step + 1, end])
                    new_low, new_high = min(new_low, end), max(new_high, end)
        if new_high < 0:
            return IMPOSSIBLE
        low, high = new_low, new_high
    return costs[len(letters), size] if high == size else IMPOSSIBLE


@compiled
def _accepts(prepared: Prepared, tables: int, native: int, spelled: int, costs: Ints) -> bool:
    natives, letters, situations, spellings, spelled_words, readings, symbols = prepared
    count = (natives[native, STOP] - natives[native, START]) // tables
    for reading in range(spelled_words[spelled, START], spelled_words[spelled, STOP]):
        if (
            readings[reading, FIRST] & natives[native, FIRST]
            and readings[reading, LAST] & natives[native, LAST]
            and not readings[reading, INNER] & ~natives[native, INNER]
        ):
            own = symbols[readings[reading, START] : readings[reading, STOP]]
            english_until = readings[reading, ENGLISH_UNTIL]
            for table in range(tables):
                start = natives[native, START] + table * count
                way = letters[start : start + count]
                if cheapest(way, situations, spellings, own, english_until, np.int64(ALLOWANCE), costs) <= ALLOWANCE:  # type: ignore[arg-type]
                    return True
    return False


@compiled
def mark_accepted(
    grid: Grid, prepared: Prepared, tables: int, reference_is_native: bool, link: int, verdicts: Ints, costs: Ints
) -> None:
    """`verdicts` remembers recent pairs, each in the slot that its two numbers pick."""
    reference, prediction, low, high, offsets, _ = grid
    links: NDArray[np.uint8] = grid.links
    own = prepared.natives if reference_is_native else prepared.spelled
    others = prepared.spelled if reference_is_native else prepared.natives
    for p in range(len(reference)):
        word = reference[p]
        first, last, inner = own[word, FIRST], own[word, LAST], own[word, INNER]
        if not first:
            continue
        for q in range(low[p], high[p]):
            other = prediction[q]
            foreign = others[other, INNER] & ~inner if reference_is_native else inner & ~others[other, INNER]
            if (foreign != 0) | (others[other, FIRST] & first == 0) | (others[other, LAST] & last == 0):
                continue
            if links[offsets[p] + q] <= link or own[word, EDGES] != others[other, EDGES]:
                continue
            native, spelled = (word, other) if reference_is_native else (other, word)
            pair = native << 31 | spelled
            slot = (native * 40503 + spelled) & (len(verdicts) - 1)
            if verdicts[slot] >> 1 != pair:
                verdicts[slot] = pair << 1 | _accepts(prepared, tables, native, spelled, costs)
            if verdicts[slot] & 1:
                links[offsets[p] + q] = link
