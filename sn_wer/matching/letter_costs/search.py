"""Find the cheapest way to spell a native word's letters as a given word.

A word's outline is three sets of bits: for its first symbol, its last, and every symbol in it. A native word's has
every symbol that an accepted spelling could have there, so comparing outlines refuses no pair that the tables accept.
Nor does asking for a symbol from each of a few letters that cannot be silent.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sn_wer.languages.cost_rules import LONGEST_SPELLING
from sn_wer.languages.letters import CODE
from sn_wer.matching.arrays.compiled import compiled, count_bits, inlined, unsigned
from sn_wer.matching.arrays.grid import Grid
from sn_wer.matching.arrays.integers import Flags, Ints
from sn_wer.matching.letter_costs.costs import (
    ALLOWANCE,
    COST,
    FIRST,
    IMPOSSIBLE,
    INNER,
    LAST,
    LENGTH,
    MASK,
    SILENT,
    SILENT_IN_ENGLISH,
    START,
    STOP,
    SYMBOLS,
)

# A word's columns, after those that it shares with a situation.
EDGES = 5
"""The punctuation around it."""
LAST_A = 6
"""1 for a native word that a last a would make another, and for a spelled one that ends in a."""
NEEDED, NEEDED_LETTERS = 7, 3
"""For a native word, the symbols that may start each of so many letters. For a spelled one, all in any reading."""
COLUMNS = NEEDED + NEEDED_LETTERS
OUTLINE = 3 + NEEDED_LETTERS
EXACT, RIVALS, RIVALS_STOP = range(NEEDED + 1, NEEDED + 4)
"""A spelled word's further readings: its own exact ones, and then those of its rivals."""

RIVAL_MARGIN = 25
"""A word is refused where a rival costs this much less, as "loan" does for लोन beside "lawn"."""
_REFUSED, _ACCEPTED, _HELD = range(3)


class Prepared(NamedTuple):
    """A route's words, as arrays."""

    natives: Ints
    """By a word's number: its letters."""
    letters: NDArray[np.int32]
    """The row of each one's situation, under each table."""
    situations: Ints
    """Each one's spellings, cheapest first."""
    spellings: Ints
    spelled: Ints
    """By a word's number: its readings."""
    readings: Ints
    symbols: Ints
    """At each place of a reading, the next few symbols in one integer."""
    in_english: Flags
    """At each place of a reading, and at its end, whether that is within an English word."""
    bits: Ints
    """Each symbol's bit in an outline."""


class Ways(NamedTuple):
    totals: Ints
    """The least cost of each pair. One that costs over the limit has IMPOSSIBLE, and no letters below."""
    choices: Ints
    """For each letter of each pair: a row of `spellings`, or minus the column of a silence."""
    rows: Ints
    """Each of those letters' rows of `situations`."""


@inlined
def outline_column(table: int) -> int:
    """After its other columns, a native word has its FIRST, LAST and INNER under each table by itself."""
    return COLUMNS + 3 * table


@inlined
def _cheapest(prepared: Prepared, native: int, table: int, reading: int, limit: int, costs: Ints) -> int:
    """The least cost up to the limit, or IMPOSSIBLE. costs[i, j] gets that of i letters spelled as j symbols."""
    natives, all_letters, situations, spellings, _, readings, symbols, in_english, bits = prepared
    letters = all_letters[natives[native, START] : natives[native, STOP]]
    start, size = readings[reading, START], readings[reading, STOP] - readings[reading, START]
    low = high = costs[0, 0] = 0
    for step in range(len(letters)):
        situation, before, after = situations[unsigned(letters[step, table])], costs[step], costs[step + 1]
        new_low, new_high = size + 1, -1
        for ahead in range(LONGEST_SPELLING):
            after[unsigned(low + ahead)] = IMPOSSIBLE
        for place in range(low, high + 1):
            so_far, after[unsigned(place + LONGEST_SPELLING)] = before[unsigned(place)], IMPOSSIBLE
            if so_far > limit:
                continue
            total = so_far + situation[SILENT_IN_ENGLISH if in_english[unsigned(start + place)] else SILENT]
            if total <= limit:
                after[unsigned(place)] = min(total, after[unsigned(place)])
                new_low, new_high = min(new_low, place), max(new_high, place)
            ahead = symbols[unsigned(start + place)]
            if place == size or bits[ahead & CODE] & ~situation[FIRST]:
                continue
            for option in range(situation[START], situation[STOP]):
                spelling = spellings[unsigned(option)]
                if ahead & spelling[MASK] == spelling[SYMBOLS] and so_far + spelling[COST] <= limit:
                    end = place + spelling[LENGTH]
                    after[unsigned(end)] = min(so_far + spelling[COST], after[unsigned(end)])
                    new_low, new_high = min(new_low, end), max(new_high, end)
        if new_high < 0:
            return IMPOSSIBLE
        low, high = new_low, new_high
    return costs[len(letters), size] if high == size else IMPOSSIBLE


@inlined
def _has_all(symbols: int, native: Ints) -> bool:
    has_all = True
    for column in range(NEEDED, COLUMNS):
        has_all &= symbols & native[column] != 0
    return has_all


@inlined
def _is_within(readings: Ints, reading: int, native: Ints, column: int) -> bool:
    """Whether a reading's outline fits the native word's that starts at this column."""
    own, first, last, inner = readings[unsigned(reading)], native[column], native[column + 1], native[column + 2]
    return bool((own[FIRST] & first != 0) & (own[LAST] & last != 0) & (own[INNER] & ~inner == 0))


@inlined
def _has_a_better_rival(prepared: Prepared, native: int, table: int, word: Ints, costs: Ints) -> bool:
    """`table` is the exact one, which follows the route's own."""
    own = rival = IMPOSSIBLE
    for reading in range(word[EXACT], word[RIVALS_STOP]):
        cost = _cheapest(prepared, native, table, reading, ALLOWANCE + RIVAL_MARGIN, costs)
        own, rival = (min(own, cost), rival) if reading < word[RIVALS] else (own, min(rival, cost))
    return bool(rival <= min(ALLOWANCE, own - RIVAL_MARGIN))


@inlined
def _verdict(prepared: Prepared, tables: int, native: int, spelled: int, costs: Ints) -> int:
    own, word, readings = prepared.natives[unsigned(native)], prepared.spelled[unsigned(spelled)], prepared.readings
    if own[EDGES] != word[EDGES]:
        return _REFUSED
    for reading in range(word[START], word[STOP]):
        if _is_within(readings, reading, own, FIRST) & _has_all(readings[reading, INNER], own):
            for table in range(tables):
                is_near = _is_within(readings, reading, own, outline_column(table))
                if is_near and _cheapest(prepared, native, table, reading, ALLOWANCE, costs) <= ALLOWANCE:
                    if _has_a_better_rival(prepared, native, tables, word, costs):
                        return _REFUSED
                    return _HELD if own[LAST_A] & word[LAST_A] else _ACCEPTED
    return _REFUSED


def cheapest_ways(
    prepared: Prepared, tables: int, pairs: Ints, limit: int, costs: Ints, *, traced: bool = True
) -> Ways:
    """Each pair is the numbers of a native word and a spelled one. Unless they are `traced`, there are only totals."""
    natives = prepared.natives[pairs[:, 0] if traced else []]
    choices, rows = np.zeros((2, (natives[:, STOP] - natives[:, START]).sum()), np.int64)
    ways = Ways(np.full(len(pairs), IMPOSSIBLE), choices, rows)
    used = _find_ways(prepared, tables, np.ascontiguousarray(pairs), limit, costs, ways)
    return Ways(ways.totals, choices[:used], rows[:used])


@compiled
def _find_ways(prepared: Prepared, tables: int, pairs: Ints, limit: int, costs: Ints, ways: Ways) -> int:
    natives, readings, (totals, choices, rows) = prepared.natives, prepared.readings, ways
    used = 0
    for pair in range(len(pairs)):
        native, spelled = pairs[pair, 0], pairs[pair, 1]
        letters = prepared.letters[natives[native, START] : natives[native, STOP]]
        for reading in range(prepared.spelled[spelled, START], prepared.spelled[spelled, STOP]):
            for table in range(tables):
                total = _cheapest(prepared, native, table, reading, min(limit, totals[pair] - 1), costs)
                totals[pair] = min(total, totals[pair])
                if total < IMPOSSIBLE and len(choices):
                    # The search fills only the cells that it reaches, so clear the rest and search again.
                    for step in range(len(letters) + 1):
                        for place in range(readings[reading, STOP] - readings[reading, START] + 1):
                            costs[step, place] = IMPOSSIBLE
                    _cheapest(prepared, native, table, reading, total, costs)
                    for step in range(len(letters)):
                        rows[used + step] = letters[step, table]
                    _trace(prepared, rows[used : used + len(letters)], reading, costs, choices[used:])
        if totals[pair] < IMPOSSIBLE:
            used += len(letters)
    return used


@inlined
def _trace(prepared: Prepared, letters: Ints, reading: int, costs: Ints, choices: Ints) -> None:
    situations, spellings = prepared.situations, prepared.spellings
    start = prepared.readings[reading, START]
    end = prepared.readings[reading, STOP] - start
    for step in range(len(letters) - 1, -1, -1):
        choices[step] = -(SILENT_IN_ENGLISH if prepared.in_english[start + end] else SILENT)
        for option in range(situations[letters[step], START], situations[letters[step], STOP]):
            place = end - spellings[option, LENGTH]
            if (
                place >= 0
                and prepared.symbols[start + place] & spellings[option, MASK] == spellings[option, SYMBOLS]
                and costs[step, place] + spellings[option, COST] == costs[step + 1, end]
            ):
                choices[step], end = option, place
                break


@inlined
def _outline(words: Ints, word: int, is_native: bool) -> tuple[int, int, int, int, int, int]:
    """Two words that match share no bit of the first number, and some bit of each other."""
    own = words[unsigned(word)]
    inner = ~own[INNER] if is_native else own[INNER]
    return inner, own[FIRST], own[LAST], own[NEEDED], own[NEEDED + is_native], own[NEEDED + 2 * is_native]


@compiled
def mark_accepted(
    grid: Grid,
    prepared: Prepared,
    tables: int,
    reference_is_native: bool,
    link: int,
    verdicts: Ints,
    costs: Ints,
    outlines: Ints,
    held: Ints,
) -> int:
    """`verdicts` remembers recent pairs, each in the slot that its two numbers pick.

    The cells in which a verb's stem has a last a are listed in `held`, and not marked. Returns how many there are.
    """
    reference, prediction, low, high, offsets, links = grid
    own, others = (prepared.natives, prepared.spelled) if reference_is_native else (prepared.spelled, prepared.natives)
    gathered = origin = count = 0
    for p in range(len(reference)):
        word = reference[p]
        inner, first, last, one, two, three = _outline(own, word, reference_is_native)
        if not first:
            continue
        origin = low[p] if low[p] >= gathered else origin  # so that short rows share a little of `outlines`
        for q in range(max(gathered, low[p]), high[p]):
            outline, gathered = _outline(others, prediction[q], not reference_is_native), q + 1
            for part in range(OUTLINE):
                outlines[part, unsigned(q - origin)] = outline[part]
        for start in range(low[p], high[p], 64):
            near = 0
            for index in range(min(high[p] - start, 64)):  # with no branch, since nearly all fail
                q = unsigned(start - origin + index)
                near |= (
                    (outlines[0, q] & inner == 0)
                    & (outlines[1, q] & first != 0)
                    & (outlines[2, q] & last != 0)
                    & (outlines[3, q] & one != 0)
                    & (outlines[4, q] & two != 0)
                    & (outlines[5, q] & three != 0)
                ) << index
            while near:
                place, near = start + count_bits(~near & near - 1), near & near - 1
                other, cell = prediction[unsigned(place)], unsigned(offsets[p] + place)
                native, spelled = (word, other) if reference_is_native else (other, word)
                pair, slot = native << 30 | spelled, unsigned((native * 40503 + spelled) & (len(verdicts) - 1))
                if links[cell] > link:
                    if verdicts[slot] >> 2 != pair:
                        verdicts[slot] = pair << 2 | _verdict(prepared, tables, native, spelled, costs)
                    links[cell] = link if verdicts[slot] & _ACCEPTED else links[cell]
                    if verdicts[slot] & _HELD:
                        held[min(count, len(held) - 1)], count = cell, count + 1
    return count
