"""Cut a stream of rows into batches that are quick to score, and give every row its language."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import compress, repeat
from operator import is_
from typing import Any, Generic, TypeVar

from sn_wer.languages.detection import Clue, Detector
from sn_wer.languages.registry import Language
from sn_wer.scoring.inputs import Pair, Pairs, written_among

Item = TypeVar("Item")

IN_MEMORY, STREAMED = 1_600_000, 640_000
"""The characters of a batch. A larger one is quicker, but a file's rows are to take little memory."""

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
        return frozenset(map(len, map(written_among, self.pairs.references)))

    def halves(self) -> Iterator["Batch[Item]"]:
        middle, rows = len(self.items) // 2, range(len(self.items))
        return (
            Batch(self.items[half], self.pairs.chosen(rows[half]), self.languages[half])
            for half in (slice(middle), slice(middle, None))
        )


def batches_of(
    items: Iterable[Item], pair_of: Callable[[Item], Pair] | None = None, characters: int = IN_MEMORY
) -> Iterator[Batch[Item]]:
    """Without `pair_of`, the items are pairs, and a batch has only those.

    Where a language has to be detected, the rows are judged some 30,000 at a time, with all before them.
    """
    detector = Detector()
    waiting: list[tuple[list[Item], Pairs, list[Clue]]] = []

    def decided() -> Iterator[Batch[Item]]:
        language_of = detector.decide()
        for own_items, pairs, clues in waiting:
            yield Batch(own_items, pairs, list(map(language_of, clues)))
        waiting.clear()

    for own_items, pairs in _cut(items, pair_of, characters):
        waiting.append((own_items, pairs, detector.read(pairs)))
        if len(waiting) >= (_CHARACTERS_READ_AHEAD // characters if detector.has_doubts else 1):
            yield from decided()
    yield from decided()


def _cut(
    items: Iterable[Any], pair_of: Callable[[Item], Pair] | None, characters: int
) -> Iterator[tuple[list[Item], Pairs]]:
    batch, pairs, languages, size = [], Pairs(), set(), 0
    for item in items:
        prediction, references, language = pair_of(item) if pair_of else item
        if pair_of:
            batch.append(item)
        pairs.predictions.append(prediction)
        pairs.references.append(references)
        pairs.languages.append(language)
        languages.add(language)
        for reference in references:
            size += _CHARACTERS_A_ROW + len(prediction) + len(reference)
        if size >= characters * len(languages):  # each language is scored by itself
            yield batch, pairs
            batch, pairs, languages, size = [], Pairs(), set(), 0
    if pairs:
        yield batch, pairs
