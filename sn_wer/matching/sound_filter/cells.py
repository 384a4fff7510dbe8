"""The spans to propose at one cell of a grid."""

from typing import NamedTuple

import numpy as np

from sn_wer.matching.arrays.bit_columns import BLOCK, bit_at, next_column
from sn_wer.matching.arrays.compiled import count_bits, inlined, unsigned
from sn_wer.matching.arrays.grid import Grid
from sn_wer.matching.arrays.integers import Flags, Ints
from sn_wer.matching.arrays.vocabulary import FORK
from sn_wer.matching.link import Link, put_span
from sn_wer.matching.sound_filter.distance import KnownSounds, are_near, leeway
from sn_wer.matching.sound_filter.possible_sounds import FULL_GAP
from sn_wer.matching.sound_filter.shapes import (
    CLOSING,
    CONSONANTS,
    END_KEY,
    FIRM,
    FIRST_LETTERS,
    IN_ARABIC_SCRIPT,
    INITIAL,
    KEY_LETTERS,
    KEY_MASK,
    OPENING,
    POSSIBLE,
    SCRIPT,
    SIZE,
    START_KEY,
    SURE,
    TALLY_ONES,
    VOICED_START,
    VOICED_STOP,
    VOICED_TALLY,
)
from sn_wer.text.words import LONGEST_WORD

MOST_PARTS, MOST_PARTS_WITH_ONE_WRONG = 8, 4
SOUNDS_AN_EDIT = 3
"""A near miss may differ in one of so many rough sounds."""
_SPACING, SPELLING = Link.SPACING.value, Link.SPELLING.value


class Cell(NamedTuple):
    grid: Grid
    is_wrong: tuple[Flags, Flags]
    p: int
    q: int
    has_room: bool
    """Whether a path through it can bear another error."""


@inlined
def _surplus(tally: int, other: int) -> int:
    """How many consonants one tally has that the other lacks, all kinds at once."""
    difference = (tally | TALLY_ONES << 7) - other
    is_more = difference & TALLY_ONES << 7
    return (difference & is_more - (is_more >> 7)) * TALLY_ONES >> 48 & 0xFF


@inlined
def _ends_alike(shapes: Ints, whole: int, last: int) -> bool:
    """A last part with no consonant could pass for nothing, so its last vowel is asked for, where that is written."""
    if (
        shapes[last, FIRM]
        or shapes[last, SIZE] < 2
        or IN_ARABIC_SCRIPT in (shapes[whole, SCRIPT], shapes[last, SCRIPT])
    ):
        return True
    return bool((shapes[whole, END_KEY] ^ shapes[last, END_KEY]) & shapes[last, KEY_MASK] & FIRST_LETTERS == 0)


@inlined
def _runs_like(
    known: KnownSounds, wholes: Ints, place: int, words: Ints, first: int, most_parts: int, may_be_far: bool
) -> int:
    """A bit for each number of words from `first` on that sound like the whole."""
    shapes, whole, before = known.shapes, unsigned(wholes[place]), unsigned(words[first])
    strays = leeway(shapes[whole, FIRM], shapes[whole, SCRIPT] == shapes[before, SCRIPT], may_be_far) // FULL_GAP
    sure, possible, doubled, found = shapes[before, SURE], shapes[before, POSSIBLE], 0, 0
    for parts in range(2, min(most_parts, 2 * shapes[whole, SIZE] - 1) + 1):
        part = unsigned(words[unsigned(first + parts - 1)])
        sure, possible = sure + shapes[part, SURE], possible + shapes[part, POSSIBLE]
        doubled, before = doubled + (shapes[before, CLOSING] & shapes[part, OPENING] != 0), part
        if (part <= FORK) | (part == whole) | (_surplus(sure, shapes[whole, POSSIBLE]) > strays + min(doubled, 2)):
            break
        closes_alike = (shapes[part, CLOSING] & shapes[whole, CLOSING] != 0) | (may_be_far & (shapes[whole, FIRM] > 3))
        if closes_alike & (_surplus(shapes[whole, SURE], possible) <= strays) and _ends_alike(shapes, whole, part):
            found |= are_near(known, wholes, words, (place, 1, first, parts), may_be_far) << parts
    return found


@inlined
def _is_at_edge(shapes: Ints, whole: int, part: int, edge: int) -> bool:
    mask = shapes[part, KEY_MASK]
    return bool((mask != 0) & ((shapes[whole, edge] ^ shapes[part, edge]) & mask == 0))


@inlined
def may_start(shapes: Ints, whole: int, part: int) -> bool:
    return bool((shapes[whole, START_KEY] ^ shapes[part, START_KEY]) & shapes[part, KEY_MASK] == 0)


@inlined
def _runs_partly_like(shapes: Ints, word: int, words: Ints, first: int) -> int:
    """A bit for each number of words from `first` on of which all but one may be heard in the word."""
    whole, found = unsigned(word), 0
    unheard = 1 - _is_at_edge(shapes, whole, unsigned(words[first]), START_KEY)
    for parts in range(2, MOST_PARTS_WITH_ONE_WRONG + 1):
        part = unsigned(words[unsigned(first + parts - 1)])
        if (part <= FORK) | (part == whole):
            break
        found |= (unheard <= _is_at_edge(shapes, whole, part, END_KEY)) << parts
        unheard += (shapes[part, KEY_MASK] == 0) | (shapes[part, KEY_LETTERS] & ~shapes[whole, KEY_LETTERS] != 0)
        if unheard > 1:
            break
    return found


@inlined
def _runs_nearly_like(known: KnownSounds, whole: int, words: Ints, first: int) -> int:
    """A bit for each number of words from `first` on whose rough sounds are few edits from the whole word's."""
    shapes = known.shapes
    size = shapes[whole, VOICED_STOP] - shapes[whole, VOICED_START]
    limit, tally, found = size // SOUNDS_AN_EDIT, 0, 0
    for parts in range(1, MOST_PARTS_WITH_ONE_WRONG + 1 if limit else 0):
        part = unsigned(words[unsigned(first + parts - 1)])
        tally += shapes[part, VOICED_TALLY]
        if (part <= FORK) | (_surplus(tally, shapes[whole, VOICED_TALLY]) > limit):
            break
        found |= ((parts > 1) & (_surplus(shapes[whole, VOICED_TALLY], tally) <= limit)) << parts
    return _within_edits(known, whole, words, first, found, limit) if found and size <= BLOCK else found


@inlined
def _within_edits(known: KnownSounds, whole: int, words: Ints, first: int, runs: int, limit: int) -> int:
    """Those of the runs that are so near the whole word, and nearer than they are without their last part."""
    shapes, sounds, places = known.shapes, known.sounds, known.places
    own = sounds[shapes[whole, VOICED_START] : shapes[whole, VOICED_STOP]]
    for place in range(len(own)):
        places[unsigned(own[place])] |= bit_at(place)
    one, last = np.uint64(1), bit_at(len(own) - 1)
    rising, falling, edits, parts, found = ~np.uint64(0), np.uint64(0), len(own), 1, 0
    while runs >> parts:
        part, before = unsigned(words[unsigned(first + parts - 1)]), edits
        for index in range(shapes[part, VOICED_START], shapes[part, VOICED_STOP]):
            matching = places[unsigned(sounds[unsigned(index)])]
            rising, falling, rise, fall = next_column(matching, rising, falling, one, np.uint64(0))
            edits += count_bits(rise & last) - count_bits(fall & last)
        found, parts = found | (edits <= min(limit, before - 1)) << parts, parts + 1
    for sound in own:
        places[unsigned(sound)] = 0
    return found & runs


@inlined
def _links(grid: Grid, p: int, q: int) -> bool:
    return bool(grid.low[p] <= q < grid.high[p] and grid.links[grid.offsets[p] + q] <= SPELLING)


@inlined
def _is_slight(shapes: Ints, part: int, whole: int) -> bool:
    """Where one part is the whole word by itself, there is room for another letter or two at most."""
    return bool(shapes[part, SIZE] <= 1 + (shapes[part, SCRIPT] == shapes[whole, SCRIPT]))


@inlined
def _is_loop(words: Ints, first: int) -> bool:
    """A model's. People say a word twice, as in धीरे धीरे."""
    return bool(words[unsigned(first)] == words[unsigned(first + 1)] == words[unsigned(first + 2)])


@inlined
def add_pairs(known: KnownSounds, cell: Cell, spans: Ints, count: int) -> int:
    """Two words from each of the cell's places, whose first ones do not link, unless the second ones do."""
    (grid, is_wrong, p, q, has_room), shapes = cell, known.shapes
    one, two = unsigned(grid.reference[p]), unsigned(grid.reference[p + 1])
    other_one, other_two = unsigned(grid.prediction[q]), unsigned(grid.prediction[q + 1])
    is_open = is_wrong[0][p] & is_wrong[1][q] & is_wrong[0][p + 1] & is_wrong[1][q + 1] & (other_one != other_two)
    starts_alike = is_open | may_start(shapes, one, other_one) | may_start(shapes, other_one, one)
    if not (starts_alike & (shapes[one, OPENING] & shapes[other_one, OPENING] != 0)) or min(two, other_two) <= FORK:
        return count
    sure, other_sure = shapes[one, SURE] + shapes[two, SURE], shapes[other_one, SURE] + shapes[other_two, SURE]
    lost = _surplus(sure, shapes[other_one, POSSIBLE] + shapes[other_two, POSSIBLE])
    added = _surplus(other_sure, shapes[one, POSSIBLE] + shapes[two, POSSIBLE])
    if max(lost, added) > is_open or not shapes[two, CLOSING] & shapes[other_two, CLOSING]:
        return count
    moved = shapes[one, CONSONANTS] - shapes[other_one, CONSONANTS]
    changes_sides = moved * (shapes[two, CONSONANTS] - shapes[other_two, CONSONANTS]) < 0
    if not (changes_sides or shapes[one, INITIAL] == shapes[other_one, INITIAL]):  # as the very same letters would be
        return count
    if _links(grid, p + 1, q + 1):
        return count
    is_near = are_near(known, grid.reference, grid.prediction, (p, 2, q, 2), is_open & has_room)
    return put_span(spans, count, (p, 2, q, 2, _SPACING, 0)) if is_near else count


@inlined
def add_runs(known: KnownSounds, cell: Cell, is_split: bool, spans: Ints, count: int) -> int:
    """One word against several from the cell's places. `is_split` says that the reference has the several."""
    (grid, is_wrong, p, q, has_room), shapes = cell, known.shapes
    wholes, at, words, first = (
        (grid.prediction, q, grid.reference, p) if is_split else (grid.reference, p, grid.prediction, q)
    )
    own, faced = (is_wrong[1], is_wrong[0]) if is_split else is_wrong
    whole, part, alike, partly = unsigned(wholes[unsigned(at)]), unsigned(words[unsigned(first)]), 0, 0
    is_linked = grid.links[unsigned(grid.offsets[unsigned(p)] + q)] <= SPELLING
    is_open = faced[unsigned(first)] & faced[unsigned(first + 1)]
    is_loop = _is_loop(words, first)
    is_open &= (not is_loop) & (not _is_loop(wholes, at))
    if shapes[whole, SIZE] > LONGEST_WORD:
        return count
    if is_linked:
        alike = (
            _runs_like(known, wholes, at, words, first, 2, False) if _is_slight(shapes, words[first + 1], whole) else 0
        )
    else:
        if (shapes[whole, OPENING] & shapes[part, OPENING] != 0) & (is_open | may_start(shapes, whole, part)):
            alike = _runs_like(known, wholes, at, words, first, MOST_PARTS, is_open & own[unsigned(at)] & has_room)
        if has_room & (is_open | own[unsigned(at)]) & (not is_loop):
            partly = _runs_partly_like(shapes, whole, words, first)
            partly |= 0 if is_split else _runs_nearly_like(known, whole, words, first)
    parts = 2
    while (alike | partly) >> parts:
        size, other_size = (parts, 1) if is_split else (1, parts)
        if _links(grid, p + size - 1, q + other_size - 1) and (parts > 2 or not _is_slight(shapes, part, whole)):
            break
        if (alike | partly) >> parts & 1:
            count = put_span(spans, count, (p, size, q, other_size, _SPACING, ~alike >> parts & 1))
        parts += 1
    return count
