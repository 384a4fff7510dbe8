"""Find, quickly and in any script, the words that sound roughly like a word or like a run of words.

It forgives nothing by itself: the tables then judge the few pairs that it proposes.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from sn_wer.matching.compiled import Ints, compiled, filled, inlined, ints, unsigned
from sn_wer.matching.grid import LINK, Grid, Link, Rows
from sn_wer.matching.shapes import (
    ABJAD,
    ALPHABET,
    AS_LETTERS,
    DISTANCES,
    FIRST_LETTER,
    IN_ARABIC_SCRIPT,
    LEEWAY,
    LETTER_NAMES_OPENING,
    LETTER_SUM,
    OPENING,
    OPENINGS,
    SCRIPT,
    SIZE,
    START,
    STOP,
    TALLY,
    TALLY_ONES,
    TALLY_TOPS,
    Shapes,
)
from sn_wer.matching.spacing import MOST_PARTS
from sn_wer.matching.vocabulary import END, FORK
from sn_wer.text.words import LONGEST_WORD

ANY_NUMBER_OF_ERRORS = 1 << 40

_UNREACHED = 1 << 50
_PLACES_AHEAD = 1 << MOST_PARTS.bit_length()
_SPACING, _SPELLING = Link.SPACING.value, Link.SPELLING.value


class _Sounds(NamedTuple):
    shapes: Ints
    sounds: Ints
    distances: Ints
    costs: Ints
    """Room for one line of an edit distance."""


def _sounds_of(shapes: Shapes, words: Ints, others: Ints) -> _Sounds:
    return _Sounds(
        shapes.by_word.table(words, others), shapes.sounds.values, DISTANCES, np.empty(6 * LONGEST_WORD, np.int64)
    )


def alike_pairs(shapes: Shapes, words: Ints, others: Ints) -> Ints:
    """The places of each word and each of the others that sound alike."""
    sounds = _sounds_of(shapes, words, others)
    own = sounds.shapes[others]
    tallies = ints([own[:, TALLY], own[:, AS_LETTERS], own[:, LETTER_SUM], own[:, OPENING] | own[:, OPENINGS]])
    near = np.empty(len(others), np.int64)
    return filled(partial(_find_pairs, sounds, words, others, tallies, near), len(words) + 100, 2)


def alike_spans(shapes: Shapes, grid: Grid, reference: Rows, most_errors: Ints) -> Ints:
    """Each word with each run of words that faces it and sounds like it, in the order of their cells.

    Only a path with at most `most_errors` in its row matters, so a cell that no such path reaches is passed over. A
    row gets no spans if it would have no such path even with all of them true.
    """
    rows = (most_errors >= 0).nonzero()[0]
    starts, ends = reference.starts[rows], reference.ends[rows]
    widest = (grid.high[ends] - grid.low[starts]).max(initial=0)
    fewest = np.full((_PLACES_AHEAD, widest + 1), _UNREACHED)
    sounds = _sounds_of(shapes, grid.reference, grid.prediction)
    find = partial(_find_spans, sounds, grid, starts, ends, most_errors[rows], fewest)
    return filled(find, len(grid.reference) + len(grid.links) // 64 + 100, LINK + 1)


@inlined
def _surplus(tally: int, other: int) -> int:
    """How many consonants one tally has that the other lacks, all kinds at once."""
    difference = (tally | TALLY_TOPS) - other
    is_more = difference & TALLY_TOPS
    return (difference & is_more - (is_more >> 6)) * TALLY_ONES >> 49 & 0x7F


@inlined
def _advance(known: _Sounds, table: int, whole: int, part: int, last_sound: int, limit: int) -> int:
    """Add a part's sounds to the edit distance from each prefix of the whole word. Returns the least of them."""
    shapes, sounds, distances, costs = known
    own_sounds, gaps, least = sounds[shapes[whole, START] : shapes[whole, STOP]], distances[table, 0], 0
    for sound in sounds[shapes[part, START] : shapes[part, STOP]]:
        gap, changes = 0 if sound == last_sound else gaps[sound], distances[table, sound]
        diagonal, last_sound = costs[0], sound
        least = cost = costs[0] = diagonal + gap
        for place in range(len(own_sounds)):
            own, above = np.uint64(own_sounds[place]), costs[place + 1]  # unsigned, it is not checked for a minus
            cost = min(min(diagonal + changes[own], above + gap), cost + gaps[own])
            costs[place + 1], diagonal, least = cost, above, min(least, cost)
        if least > limit:
            break
    return least


@inlined
def _openings(shapes: Ints, word: int, other: int) -> int:
    """The ways to start that two different words share."""
    own, others = shapes[unsigned(word)], shapes[unsigned(other)]
    column = unsigned(OPENING if own[SCRIPT] == others[SCRIPT] else OPENINGS)
    shared: int = own[column] & others[column]
    return shared * (word != other)


@inlined
def _runs_like(known: _Sounds, whole: int, words: Ints, first: int, are_several: bool, is_linked: bool) -> int:
    """A bit for each number of words from `first` on that sound like the whole."""
    shapes, sounds, distances, costs = known
    if are_several and is_linked and shapes[words[first + 1], SIZE] > 1:  # the usual case of the first `break` below
        return 0
    openings, scripts = _openings(shapes, whole, words[first]), (shapes[whole, SCRIPT], shapes[words[first], SCRIPT])
    is_one_script = scripts[0] == scripts[1]
    table = ABJAD if not is_one_script and IN_ARABIC_SCRIPT in scripts else ALPHABET
    leeway = shapes[whole, LEEWAY] // 2 + 1 if is_one_script else shapes[whole, LEEWAY] + (not are_several)
    are_letters, may_sound_alike = openings & LETTER_NAMES_OPENING != 0, openings & ~LETTER_NAMES_OPENING != 0
    starts_alike = shapes[whole, FIRST_LETTER] == shapes[words[first], FIRST_LETTER]
    letters_left = shapes[whole, LETTER_SUM] if starts_alike else -1
    start, size = shapes[whole, START], shapes[whole, STOP] - shapes[whole, START]
    found = tally = as_letters = compared = last_sound = 0
    for parts in range(1, min(MOST_PARTS if are_several else 1, 2 * shapes[whole, SIZE] - 1) + 1):
        part = words[first + parts - 1]
        # A word that is the whole by itself leaves room for one more letter at most.
        if parts > 1 and is_linked and (parts > 2 or shapes[part, SIZE] > 1):
            break
        tally, as_letters = tally + shapes[part, TALLY], as_letters + shapes[part, AS_LETTERS]
        may_sound_alike &= _surplus(tally, shapes[whole, TALLY]) <= leeway // 2 + (parts > 1)
        may_spell = are_letters and as_letters >= 0 and not _surplus(as_letters, shapes[whole, AS_LETTERS])
        letters_left -= shapes[part, LETTER_SUM]
        if part <= FORK or part == whole or not (may_sound_alike or may_spell or letters_left >= 0):
            break
        if parts == 1 and are_several:
            continue
        is_alike = may_spell and as_letters == shapes[whole, AS_LETTERS] and parts <= shapes[whole, SIZE]
        is_alike |= letters_left == 0
        if not is_alike and may_sound_alike and _surplus(shapes[whole, TALLY], tally) <= leeway // 2:
            if not compared:
                costs[0] = 0
                for place in range(size):
                    costs[place + 1] = costs[place] + distances[table, 0, sounds[start + place]]
            while may_sound_alike and compared < parts:
                part = words[first + compared]
                may_sound_alike = _advance(known, table, whole, part, last_sound, leeway) <= leeway
                compared, last_sound = compared + 1, sounds[shapes[part, STOP] - 1]
            is_alike = may_sound_alike and costs[size] <= leeway
        found |= is_alike << parts
    return found


@compiled
def _find_pairs(known: _Sounds, words: Ints, others: Ints, tallies: Ints, near: Ints, pairs: Ints) -> int:
    shapes, count = known.shapes, 0
    for place in range(len(words)):
        word = words[place]
        tally, leeway = shapes[word, TALLY], (shapes[word, LEEWAY] + 1) // 2
        as_letters, letter_sum = shapes[word, AS_LETTERS], shapes[word, LETTER_SUM]
        for index in range(len(others)):  # with no branch, since nearly all fail
            near[index] = (
                (max(_surplus(tally, tallies[0, index]), _surplus(tallies[0, index], tally)) <= leeway)
                | (as_letters == tallies[1, index]) & (as_letters >= 0)
                | (letter_sum == tallies[2, index])
            ) & (tallies[3, index] & (shapes[word, OPENING] | shapes[word, OPENINGS]) != 0)
        for index in range(len(others) if word > FORK else 0):
            if (
                near[index]
                and _openings(shapes, word, others[index])
                and _runs_like(known, word, others, index, False, False)
            ):
                if count < len(pairs):
                    pairs[count, 0], pairs[count, 1] = place, index
                count += 1
    return count


@compiled
def _find_spans(
    known: _Sounds, grid: Grid, starts: Ints, ends: Ints, most_errors: Ints, fewest: Ints, spans: Ints
) -> int:
    """`fewest` has the least errors that lead to each cell, for the next few words of the reference."""
    reference, prediction, low, high, offsets, links = grid
    shapes, count = known.shapes, 0
    for row in range(len(starts)):
        origin, first_span, errors, most = low[starts[row]], count, 0, most_errors[row]
        fewest[starts[row] % _PLACES_AHEAD, 0] = 0
        nearest = furthest = origin  # the bounds of the cells that are reached
        last_landing = starts[row]
        for p in range(starts[row], ends[row] + 1):
            word, errors, is_first = reference[p], _UNREACHED, p >= last_landing
            here, below = fewest[p % _PLACES_AHEAD], fewest[(p + 1) % _PLACES_AHEAD]
            for q in range(max(low[p], nearest), high[p]):
                place = np.uint64(q - origin)  # unsigned, it is not checked for a minus
                errors, here[place] = min(errors + 1, here[place]), _UNREACHED
                if errors > most and q >= furthest:
                    break
                if errors > most or p == ends[row]:
                    continue
                nearest, furthest, is_first = q if is_first else nearest, max(furthest, q + 1), False
                below[place] = min(below[place], errors + 1)
                other, is_linked = prediction[q], links[offsets[p] + q] <= _SPELLING
                if other == END:
                    continue
                below[q - origin + 1] = min(below[q - origin + 1], errors + (not is_linked))
                for is_split in range(2 if word > FORK and _openings(shapes, word, other) else 0):
                    whole, words, first = (other, reference, p) if is_split else (word, prediction, q)
                    found = _runs_like(known, whole, words, first, True, is_linked)
                    for parts in range(MOST_PARTS + 1 if found else 0):
                        if found >> parts & 1:
                            size, other_size = (parts, 1) if is_split else (1, parts)
                            after = (p + size) % _PLACES_AHEAD, q - origin + other_size
                            fewest[after] = min(fewest[after], errors)
                            last_landing, furthest = max(last_landing, p + size), max(furthest, q + other_size)
                            if count < len(spans):
                                spans[count, 0], spans[count, 1], spans[count, 2] = p, size, q
                                spans[count, 3], spans[count, LINK] = other_size, _SPACING
                            count += 1
            if is_first:  # no cell is reached, here or further on
                break
        count = count if errors <= most else first_span
        if low[ends[row]] > origin or high[starts[row]] < high[ends[row]]:  # steps out of a corridor left their marks
            for ahead in range(_PLACES_AHEAD):
                for column in range(fewest.shape[1]):
                    fewest[ahead, column] = _UNREACHED
    return count
