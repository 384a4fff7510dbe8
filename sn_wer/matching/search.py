"""Find the cheapest way to spell a native word's letters as a given word.

A word's outline is three sets of bits: for its first symbol, its last, and every symbol in it. A native word's has
every symbol that an accepted spelling could have there, so comparing outlines refuses no pair that the tables accept.
Nor does asking for a symbol from each of a few letters that cannot be silent.
"""

from typing import NamedTuple

import numpy as np

from sn_wer.languages.cost_rules import LONGEST_SPELLING
from sn_wer.languages.letters import CODE
from sn_wer.matching.compiled import Flags, Ints, compiled, inlined
from sn_wer.matching.costs import (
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
from sn_wer.matching.grid import Grid

# A word's columns, after those that it shares with a situation.
EDGES = 5
"""The punctuation around it."""
NEEDED, NEEDED_LETTERS = 6, 3
"""For a native word, the symbols that may start each of so many letters. For a spelled one, all in any reading."""
COLUMNS = NEEDED + NEEDED_LETTERS


class Prepared(NamedTuple):
    """A route's words, as arrays."""

    natives: Ints
    """By a word's number: its letters."""
    letters: Ints
    """The row of each one's situation under the first table. Those under the other tables follow it."""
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
def _cheapest(prepared: Prepared, native: int, table: int, reading: int, limit: int, costs: Ints) -> int:
    """The least cost up to the limit, or IMPOSSIBLE. costs[i, j] gets that of i letters spelled as j symbols."""
    natives, all_letters, situations, spellings, _, readings, symbols, in_english, bits = prepared
    letters = all_letters[natives[native, START] : natives[native, STOP]]
    start, size = readings[reading, START], readings[reading, STOP] - readings[reading, START]
    low = high = costs[0, 0] = 0
    for step in range(len(letters)):
        situation = letters[step] + table
        for place in range(low, min(high + LONGEST_SPELLING, size) + 1):
            costs[step + 1, place] = IMPOSSIBLE
        new_low, new_high = size + 1, -1
        for place in range(low, high + 1):
            so_far = costs[step, place]
            if so_far > limit:
                continue
            total = so_far + situations[situation, SILENT_IN_ENGLISH if in_english[start + place] else SILENT]
            if total <= limit and total < costs[step + 1, place]:
                costs[step + 1, place] = total
                new_low, new_high = min(new_low, place), max(new_high, place)
            ahead = symbols[start + place]
            if place == size or bits[ahead & CODE] & ~situations[situation, FIRST]:
                continue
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


@inlined
def _has_all(symbols: int, natives: Ints, native: int) -> bool:
    has_all = True
    for column in range(NEEDED, COLUMNS):
        has_all &= symbols & natives[native, column] != 0
    return has_all


@inlined
def _accepts(prepared: Prepared, tables: int, native: int, spelled: int, verdicts: Ints, costs: Ints) -> bool:
    """`verdicts` remembers recent pairs, each in the slot that its two numbers pick."""
    natives, readings = prepared.natives, prepared.readings
    pair, slot = native << 31 | spelled, (native * 40503 + spelled) & (len(verdicts) - 1)
    is_searched = False
    for reading in range(prepared.spelled[spelled, START], prepared.spelled[spelled, STOP]):
        if (
            (readings[reading, FIRST] & natives[native, FIRST] != 0)
            & (readings[reading, LAST] & natives[native, LAST] != 0)
            & (readings[reading, INNER] & ~natives[native, INNER] == 0)
            & _has_all(readings[reading, INNER], natives, native)
        ):
            if not is_searched and verdicts[slot] >> 1 == pair:
                return bool(verdicts[slot] & 1)
            is_searched, verdicts[slot] = True, pair << 1
            for table in range(tables):
                if _cheapest(prepared, native, table, reading, ALLOWANCE, costs) <= ALLOWANCE:
                    verdicts[slot] |= 1
                    return True
    return False


def cheapest_ways(prepared: Prepared, tables: int, pairs: Ints, limit: int, costs: Ints) -> Ways:
    """Each pair is the numbers of a native word and a spelled one."""
    natives = prepared.natives[pairs[:, 0]]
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
                if total < totals[pair]:
                    totals[pair] = total
                    # The search fills only the cells that it reaches, so clear the rest and search again.
                    for step in range(len(letters) + 1):
                        for place in range(readings[reading, STOP] - readings[reading, START] + 1):
                            costs[step, place] = IMPOSSIBLE
                    _cheapest(prepared, native, table, reading, total, costs)
                    for step in range(len(letters)):
                        rows[used + step] = letters[step] + table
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
def _outline(words: Ints, word: int, is_native: bool) -> tuple[int, int, int, int]:
    """Two words that match share bits of all but the third, and none of that."""
    inner = ~words[word, INNER] if is_native else words[word, INNER]
    return words[word, FIRST], words[word, LAST], inner, words[word, NEEDED]


@compiled
def mark_accepted(
    grid: Grid,
    prepared: Prepared,
    tables: int,
    reference_is_native: bool,
    link: int,
    verdicts: Ints,
    costs: Ints,
    room: Ints,
) -> None:
    reference, prediction, low, high, offsets, links = grid
    natives, words = prepared.natives, prepared.spelled
    own, others = (natives, words) if reference_is_native else (words, natives)
    gathered = 0
    for p in range(len(reference)):
        word = reference[p]
        first, last, inner, needed = _outline(own, word, reference_is_native)
        if not first:
            continue
        for q in range(max(gathered, low[p]), high[p]):
            room[0, q], room[1, q], room[2, q], room[3, q] = _outline(others, prediction[q], not reference_is_native)
            gathered = q + 1
        firsts, lasts, inners = room[0, low[p] : high[p]], room[1, low[p] : high[p]], room[2, low[p] : high[p]]
        needs = room[3, low[p] : high[p]]
        near, count = room[4], np.uint64(0)
        for index in range(len(firsts)):  # with no branch, since nearly all fail
            near[count] = index
            count += np.uint64(
                (firsts[index] & first != 0)
                & (lasts[index] & last != 0)
                & (inners[index] & inner == 0)
                & (needs[index] & needed != 0)
            )
        for index in near[:count]:
            q = low[p] + index
            native, spelled = (word, prediction[q]) if reference_is_native else (prediction[q], word)
            if not _has_all(words[spelled, NEEDED], natives, native):
                continue
            if links[offsets[p] + q] <= link or natives[native, EDGES] != words[spelled, EDGES]:
                continue
            if _accepts(prepared, tables, native, spelled, verdicts, costs):
                links[offsets[p] + q] = link
