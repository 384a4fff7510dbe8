"""Links between an acronym in Latin letters and the names of its letters, such as BSNL and बी एस एन एल."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from string import ascii_lowercase
from typing import TYPE_CHECKING

import numpy as np

from sn_wer.languages.letter_names import LONGEST_ACRONYM, may_name
from sn_wer.matching.arrays.compiled import compiled, filled
from sn_wer.matching.arrays.integers import Ints
from sn_wer.matching.arrays.vocabulary import Feature
from sn_wer.matching.link import SPAN_COLUMNS, Link, Phrase, Portion, errors_in, put_span, spans_of
from sn_wer.matching.source import Facing, Source

if TYPE_CHECKING:
    from sn_wer.matching.linker import Linker

_SPACING = Link.SPACING.value
_BITS = {letter: 1 << place for place, letter in enumerate(ascii_lowercase)}


def _bits(letters: str) -> int:
    return sum(map(_BITS.__getitem__, {*letters}))


def _may_be_acronym(word: str) -> bool:
    return 1 < len(word) <= LONGEST_ACRONYM and word.isascii() and word.isalpha() and word.islower()


class Acronyms(Source):
    rung = Link.SPACING
    links_spans = True

    def __init__(self, linker: "Linker") -> None:
        super().__init__(linker)
        self._held = Feature(self._vocabulary, lambda words: [_may_be_acronym(word) and _bits(word) for word in words])
        """A bit for each letter of a word that may be an acronym."""
        self._named = Feature(self._vocabulary, self._letters_named)

    def _letters_named(self, words: list[str]) -> list[int]:
        named = defaultdict[str, int](int)
        for word, letter in self._linker.related(words, [*ascii_lowercase]):
            named[word] |= _BITS[letter] * may_name(word, letter, self._language)
        return [named.get(word, 0) for word in words]

    def find(self, facing: Facing) -> Ints:
        found = []
        for side, (run_side, other) in enumerate((facing.sides, facing.sides[::-1])):
            held = self._held.table(other.words)
            if len(rows := (other.holding((held > 0).take(other.words)) & (facing.errors > 0)).nonzero()[0]):
                places = run_side.places_of(rows)
                named = self._named.table(words := run_side.words.take(places))
                is_name = (named > 0).take(words)
                starts = places[:-1][is_name[:-1] & is_name[1:]]
                faced = facing.grid.faced_by(starts, in_reference=not side)
                find = partial(_find_spans, (run_side.words, other.words), named, held, starts, faced, not side)
                found.append(filled(find, 4 * len(starts), SPAN_COLUMNS))
        return np.vstack([spans_of([]), *found])

    def confirm(self, pairs: Sequence[tuple[Phrase, Phrase]]) -> list[list[Portion] | None]:
        return [self._portions(*pair) for pair in pairs]

    def _portions(self, one: Phrase, other: Phrase) -> list[Portion] | None:
        """Most of the letters are right, or half where both sides have as many."""
        (acronym,), run = sorted((one, other), key=len)
        steps = _aligned(acronym, run, self._named[self._vocabulary.numbers(run)].tolist())
        right = sum(step.is_right for step in steps)
        if 2 * right + (len(acronym) == len(run)) <= max(len(acronym), len(run)):
            return None
        if len(one) == 1 and right < len(steps):  # one error, from its first wrong letter to its last
            wrong = [place for place, step in enumerate(steps) if not step.is_right]
            steps[wrong[0] : wrong[-1] + 1] = [_as_one(steps[wrong[0] : wrong[-1] + 1], is_right=False)]
        portions = list(_right_ones_joined(steps))
        return portions if len(one) == 1 else [Portion(is_right, word, letters) for is_right, letters, word in portions]

    def why(self, one: Phrase, other: Phrase) -> str | None:
        acronym, run = sorted((one, other), key=len)
        portions = len(acronym) == 1 < len(run) and _may_be_acronym(acronym[0]) and self._portions(one, other)
        return "One has the names of the other's letters." if portions and not errors_in(portions) else None


@compiled
def _find_spans(
    sides: tuple[Ints, Ints],
    named: Ints,
    held: Ints,
    starts: Ints,
    faced: tuple[Ints, Ints],
    is_split: bool,
    spans: Ints,
) -> int:
    """Each run of letters' names, against each word that holds half of them."""
    (words, others), count = sides, 0
    for index, start in enumerate(starts):
        for place in range(faced[0][index], faced[1][index]):
            size = shared = 0
            while size < LONGEST_ACRONYM and named[words[start + size]]:
                size, shared = size + 1, shared + (named[words[start + size]] & held[others[place]] != 0)
                if 2 * shared >= size > 1:
                    p, length, q, other_length = (start, size, place, 1) if is_split else (place, 1, start, size)
                    count = put_span(spans, count, (p, length, q, other_length, _SPACING, min(size - shared, 1)))
    return count


def _aligned(acronym: str, run: Phrase, named: list[int]) -> list[Portion]:
    """With the fewest errors, and then the most letters right. The acronym's side comes first."""
    best: dict[tuple[int, int], list[Portion]] = {(0, 0): []}
    for place, other in np.ndindex(len(acronym) + 1, len(run) + 1):
        letter, word = acronym[place - 1], run[other - 1]
        moves = {
            (place - 1, other - 1): Portion(bool(named[other - 1] & _bits(letter)), letter, word),
            (place - 1, other): Portion(False, letter, ""),
            (place, other - 1): Portion(False, "", word),
        }
        ways = [[*best[before], step] for before, step in moves.items() if before in best]
        best[place, other] = min(ways, key=lambda way: (errors_in(way), -len(way)), default=[])
    return best[len(acronym), len(run)]


def _as_one(steps: Sequence[Portion], *, is_right: bool) -> Portion:
    _, letters, words = zip(*steps, strict=True)
    return Portion(is_right, "".join(letters), " ".join(filter(None, words)))


def _right_ones_joined(steps: list[Portion]) -> Iterator[Portion]:
    for is_right, own in groupby(steps, lambda step: step.is_right):
        run = list(own)
        yield from [_as_one(run, is_right=True)] if is_right else run
