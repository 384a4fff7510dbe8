"""Myers's bit-parallel edit distance, in Hyyrö's form: 64 rows of the table are one block, moved a column at a time.

A strip is some blocks, one above another. `changes` says how the distance changes from each column to the next. It
comes in as the changes above the strip, and goes out as those below it.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sn_wer.matching.arrays.compiled import inlined, unsigned
from sn_wer.matching.arrays.integers import Codes

BLOCK = 64
RISING, FALLING, MATCHING = range(3)
"""The bits of a column: the rows where the distance rises, where it falls, and where the symbols match."""

Bits = NDArray[np.uint64]
Changes = NDArray[np.int8]


@inlined
def next_column(matching: Any, rising: Any, falling: Any, rise_in: Any, fall_in: Any) -> tuple[Any, Any, Any, Any]:
    """From one column's changes downwards to the next's, and the changes between the two columns."""
    one, candidates = np.uint64(1), matching | fall_in
    unchanged = ((candidates & rising) + rising) ^ rising | candidates | falling
    rise, fall = falling | ~(unchanged | rising), unchanged & rising
    rise_above = rise << one | rise_in
    return fall << one | fall_in | ~(unchanged | rise_above), rise_above & unchanged, rise, fall


@inlined
def bit_at(place: int) -> np.uint64:
    """Within its block."""
    return np.uint64(1) << np.uint64(place % BLOCK)


@inlined
def toggle(masks: Bits, strip: Codes) -> None:
    """`masks` has each symbol's places in each block."""
    for place in range(len(strip)):
        masks[strip[unsigned(place)], unsigned(place // BLOCK)] ^= bit_at(place)


@inlined
def start_strip(column: Bits) -> None:
    for block in range(column.shape[1]):
        column[RISING, block], column[FALLING, block] = ~np.uint64(0), 0


@inlined
def sweep_low(masks: Bits, height: int, column: Bits, symbols: Codes, changes: Changes) -> None:
    """For a strip of one block or two, of which the last may be short."""
    one, top, lowest = np.uint64(1), np.uint64(BLOCK - 1), np.uint64((height - 1) % BLOCK)
    rising, falling, lower_rising, lower_falling = (
        column[RISING, 0],
        column[FALLING, 0],
        column[RISING, 1],
        column[FALLING, 1],
    )
    for index in range(len(symbols)):
        rise_in, fall_in = np.uint64(changes[index] > 0), np.uint64(changes[index] < 0)
        rising, falling, rise, fall = next_column(masks[symbols[index], 0], rising, falling, rise_in, fall_in)
        if height > BLOCK:
            lower_rising, lower_falling, rise, fall = next_column(
                masks[symbols[index], 1], lower_rising, lower_falling, rise >> top, fall >> top
            )
        changes[index] = np.int64(rise >> lowest & one) - np.int64(fall >> lowest & one)
    column[RISING, 0], column[FALLING, 0], column[RISING, 1], column[FALLING, 1] = (
        rising,
        falling,
        lower_rising,
        lower_falling,
    )


@inlined
def sweep_tall(masks: Bits, height: int, column: Bits, symbols: NDArray[Any], changes: Changes) -> None:
    """For many whole blocks. Each lags a column behind the one above it, so the processor can move several at once.

    `column` has the lowest block first.
    """
    blocks, top = height // BLOCK, np.uint64(BLOCK - 1)
    for front in range(1, len(symbols) + blocks):
        start, stop = max(front - blocks, 0), min(front, len(symbols))
        first, highest = start + blocks - front, front - 1 - start
        rising, falling, matching = column[RISING, first:], column[FALLING, first:], column[MATCHING]
        own_symbols, own = symbols[start:stop], changes[start:stop]
        for lane in range(len(own)):
            matching[lane] = masks[unsigned(own_symbols[lane]), unsigned(highest - lane)]
        for lane in range(len(own)):
            rising[lane], falling[lane], rise, fall = next_column(
                matching[lane], rising[lane], falling[lane], np.uint64(own[lane] > 0), np.uint64(own[lane] < 0)
            )
            own[lane] = np.int64(rise >> top) - np.int64(fall >> top)
