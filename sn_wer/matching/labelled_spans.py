"""Link the spans that carry the same label on the two sides of a row. Numbers and listed phrases are found so."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from sn_wer.matching.compiled import Flags, Ints
from sn_wer.matching.grid import Grid, Rows, spans_of


class Labelled(NamedTuple):
    start: int
    words: int
    labels: Iterable[Hashable]
    """What the span is."""
    partners: Iterable[Hashable]
    """The labels of the spans that it links to."""


def linked_spans(
    grid: Grid,
    sides: tuple[Rows, Rows],
    rows: Flags,
    label: Callable[[list[int]], Iterable[Labelled]],
    link: Callable[[int, int], int],
) -> Ints:
    """`label` is given the words of one side of a row, and `link` the lengths of two spans."""
    reference, prediction = sides
    spans = []
    for row in rows.nonzero()[0].tolist():
        first, other_first = int(reference.starts[row]), int(prediction.starts[row])
        by_label = defaultdict(list)
        for start, words, labels, _ in label(prediction.row(row).tolist()):
            for found in labels:
                by_label[found].append((other_first + start, words))
        for start, words, _, partners in label(reference.row(row).tolist()) if by_label else ():
            place = first + start
            for others in map(by_label.__getitem__, by_label.keys() & partners):
                faced = others[bisect_left(others, (grid.low[place],)) : bisect_left(others, (grid.high[place],))]
                spans += [(place, words, other, size, link(words, size)) for other, size in faced]
    return spans_of(sorted(set(spans)))
