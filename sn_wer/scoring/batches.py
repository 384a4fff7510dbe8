"""Cut a stream of rows into batches that are quick to score, and give every row its language."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import compress, pairwise, repeat
from operator import is_
from typing import Generic, TypeVar, cast

import numpy as np

from sn_wer.languages.clues import Clue
from sn_wer.languages.detection import Detector
from sn_wer.languages.registry import Language
from sn_wer.matching.arrays.integers import lengths_of, starts_of
from sn_wer.scoring.inputs import Pair, Pairs

Item = TypeVar("Item")

IN_MEMORY, STREAMED = 2_400_000, 640_000
"""The characters of a batch, for each language. A larger one is quicker, but a file is to take little memory."""

_CHARACTERS_A_ROW = 50  # what a row costs beside its text
_CHARACTERS_READ_AHEAD = 6_400_000


@dataclass(frozen=True)
class Batch(Generic[Item]):
    items: list[Item]
    pairs: Pairs
    languages: list[Language]

    def rows_by_language(self) -> dict[Language, list[int]]:
        rows = range(len(self.languages))
        return {
            one: list(compress(rows, map(is_, self.languages, repeat(one)))) for one in dict.fromkeys(self.languages)
        }

    def reference_counts(self) -> frozenset[int]:
        if self.pairs.have_one_reference:
            return frozenset({1})
        return frozenset(len(pair.written_references) for pair in self.pairs)

    def halves(self) -> Iterator["Batch[Item]"]:
        middle = len(self.items) // 2
        return (
            Batch(self.items[half], self.pairs[half], self.languages[half])
            for half in (slice(middle), slice(middle, None))
        )


def batches_of(
    items: Iterable[Item], pair_of: Callable[[Item], Pair], characters: int = IN_MEMORY
) -> Iterator[Batch[Item]]:
    """Of rows that are read as they are needed."""
    return _with_languages(_cut(items, pair_of, characters), characters)


def batches_in(pairs: Pairs) -> Iterator[Batch[None]]:
    """Of rows that are all in memory, and so need no step in Python for each."""
    said, own = lengths_of(pairs.predictions) + _CHARACTERS_A_ROW, lengths_of(pairs.references)
    sizes = said + own if pairs.have_one_reference else said * own + lengths_of(map("".join, pairs.references))
    batch_of = starts_of(sizes) // (IN_MEMORY * len({*pairs.languages}))
    bounds = [*np.unique(batch_of, return_index=True)[1].tolist(), len(pairs)]
    parts = ((list[None](), pairs[start:stop]) for start, stop in pairwise(bounds))
    if None in pairs.languages:
        return _with_languages(parts, IN_MEMORY)
    return (Batch(items, own, cast("list[Language]", own.languages)) for items, own in parts)


def _with_languages(parts: Iterable[tuple[list[Item], Pairs]], characters: int) -> Iterator[Batch[Item]]:
    """Where a language has to be detected, the rows are judged some 30,000 at a time, with all before them."""
    detector = Detector()
    waiting: list[tuple[list[Item], Pairs, list[Clue]]] = []

    def decided() -> Iterator[Batch[Item]]:
        language_of = detector.decide()
        for items, pairs, clues in waiting:
            yield Batch(items, pairs, list(map(language_of, clues)))
        waiting.clear()

    for items, pairs in parts:
        waiting.append((items, pairs, detector.read(pairs)))
        if len(waiting) >= (_CHARACTERS_READ_AHEAD // characters if detector.has_doubts else 1):
            yield from decided()
    yield from decided()


def _cut(items: Iterable[Item], pair_of: Callable[[Item], Pair], characters: int) -> Iterator[tuple[list[Item], Pairs]]:
    batch, languages, size = [], set(), 0
    for item in items:
        prediction, references, language = pair_of(item)
        languages.add(language)
        batch.append(item)
        for reference in references:
            size += _CHARACTERS_A_ROW + len(prediction) + len(reference)
        if size >= characters * len(languages):
            yield batch, Pairs.of(map(pair_of, batch))
            batch, languages, size = [], set(), 0
    if batch:
        yield batch, Pairs.of(map(pair_of, batch))
