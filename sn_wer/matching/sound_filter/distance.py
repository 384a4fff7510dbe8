"""How far apart two spans sound."""

from typing import NamedTuple

import numpy as np

from sn_wer.matching.arrays.bit_columns import Bits
from sn_wer.matching.arrays.compiled import compiled, inlined, unsigned
from sn_wer.matching.arrays.integers import Flags, Ints
from sn_wer.matching.arrays.rows import Rows
from sn_wer.matching.sound_filter.possible_sounds import GAP_SHIFT, KINDS, VOWELS
from sn_wer.matching.sound_filter.shapes import FIRM, IN_ARABIC_SCRIPT, SCRIPT, START, STOP, Shapes
from sn_wer.text.words import LONGEST_WORD

_OTHER_CONSONANT = 4
_MOST_SOUNDS = 3 * LONGEST_WORD


class KnownSounds(NamedTuple):
    shapes: Ints
    sounds: Ints
    places: Bits
    """Room for where a word has each rough sound."""
    own: Ints
    faced: Ints
    costs: Ints
    """The last three are room for the sounds of two spans, and for one line of the edit distance between them."""


def sound_alike(shapes: Shapes, words: Rows, others: Rows) -> Flags:
    """Whether each row may be the other side's with other spaces, and nothing wrong."""
    known, spans = (
        known_sounds(shapes, words.words, others.words),
        (words.starts, words.lengths, others.starts, others.lengths),
    )
    found = np.empty(len(words.starts), np.bool_)
    _compare(known, words.words, others.words, spans, found)
    return found


def known_sounds(shapes: Shapes, words: Ints, others: Ints) -> KnownSounds:
    table, places = shapes.by_word.table(words, others), np.zeros(0x80, np.uint64)
    return KnownSounds(table, shapes.sounds.values, places, *np.empty((3, _MOST_SOUNDS + 1), np.int64))


@inlined
def leeway(firm: int, is_one_script: bool, is_far: bool) -> int:
    """How far apart the sounds of a true split usually are at most, or how far they ever are."""
    if is_far:
        return 2 + firm // 3 if is_one_script else min(2 + firm * 3 // 4, 4 + firm // 2)
    return firm // 3 if is_one_script else firm // 2 + (firm > 0)


@inlined
def _joined_sounds(known: KnownSounds, words: Ints, first: int, count: int, lacks_vowels: bool, joined: Ints) -> int:
    size = before = 0
    for place in range(first, first + count):
        word = unsigned(words[place])
        for index in range(known.shapes[word, START], known.shapes[word, STOP]):
            sound = known.sounds[unsigned(index)]
            is_free = (sound & before != 0) | (lacks_vowels & (sound & VOWELS != 0) & (sound >> GAP_SHIFT < 2))
            before = sound & KINDS
            joined[unsigned(size)], size = before if is_free else sound, min(size + 1, _MOST_SOUNDS)
    return size


@compiled
def are_near(known: KnownSounds, words: Ints, others: Ints, span: tuple[int, int, int, int], may_be_far: bool) -> bool:
    """By the edit distance between the sounds of two spans."""
    (shapes, _, _, own, faced, costs), (p, count, q, other_count) = known, span
    script, is_one_script, firm, lacks_vowels = shapes[words[p], SCRIPT], True, 0, False
    for place in range(count + other_count):
        word = unsigned(words[p + place] if place < count else others[q + place - count])
        is_one_script, firm = (
            is_one_script & (shapes[word, SCRIPT] == script),
            firm + shapes[word, FIRM] * (place < count),
        )
        lacks_vowels |= shapes[word, SCRIPT] == IN_ARABIC_SCRIPT
    limit = leeway(firm, is_one_script, may_be_far)
    size = _joined_sounds(known, words, p, count, lacks_vowels and not is_one_script, own)
    other_size = _joined_sounds(known, others, q, other_count, lacks_vowels and not is_one_script, faced)
    costs[0] = 0
    for place in range(size):
        costs[place + 1] = costs[place] + (own[place] >> GAP_SHIFT)
    for sound in faced[:other_size]:
        gap, diagonal, vowels = sound >> GAP_SHIFT, costs[0], VOWELS if sound & VOWELS else 0
        least = cost = costs[0] = diagonal + gap
        for place in range(size):
            other, above = own[unsigned(place)], costs[unsigned(place + 1)]
            change = (other & sound & KINDS == 0) * (1 if other & vowels else _OTHER_CONSONANT)
            cost = min(min(diagonal + change, above + gap), cost + (other >> GAP_SHIFT))
            costs[unsigned(place + 1)], diagonal, least = cost, above, min(least, cost)
        if least > limit:
            return False
    return bool(costs[size] <= limit)


@compiled
def _compare(known: KnownSounds, words: Ints, others: Ints, spans: tuple[Ints, Ints, Ints, Ints], found: Flags) -> None:
    for row in range(len(found)):
        span = spans[0][row], spans[1][row], spans[2][row], spans[3][row]
        found[row] = are_near(known, words, others, span, True)
