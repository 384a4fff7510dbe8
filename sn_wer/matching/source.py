"""The shape that every source of links has, and what a source is shown."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

import numpy as np
from numpy.typing import NDArray

from sn_wer.languages.registry import USUAL_LANGUAGE
from sn_wer.matching.arrays.grid import Grid
from sn_wer.matching.arrays.integers import Flags, Ints, ranges
from sn_wer.matching.arrays.rows import Rows
from sn_wer.matching.arrays.vocabulary import Feature
from sn_wer.matching.link import Link, Phrase, Portion, spans_of
from sn_wer.text.words import LONGEST_WORD
from sn_wer.text.writing_systems import LATIN, MIXED, NO_SCRIPT, script_of

if TYPE_CHECKING:
    from sn_wer.matching.linker import Linker

SCRIPTS = (NO_SCRIPT, "Other", MIXED, LATIN, *USUAL_LANGUAGE)
SCRIPT_NUMBERS = {script: number for number, script in enumerate(SCRIPTS)}


def script_numbers(words: list[str]) -> list[int]:
    """A word that is too long to match has no script."""
    return [SCRIPT_NUMBERS.get(script_of[word], 1) if len(word) <= LONGEST_WORD else 0 for word in words]


class Facing:
    """Words that face each other, and what is known of their links so far."""

    errors: Ints
    """Each row's so far, or 0 if it cannot have fewer. A source may leave out a span that is on no path with fewer.

    This and the next two are known once SN-WER's alignment is, and so only sources of spans use them.
    """
    is_wrong: tuple[Flags, Flags]
    """For each word of each side, whether SN-WER's alignment left it unmatched."""
    signs: tuple[Ints, ...] = ()
    """For each word of each side, the code of the sign that stood before it in its token, or 0."""

    def __init__(self, grid: Grid, scripts: Feature, sides: tuple[Rows, ...] = ()) -> None:
        self.grid = grid
        self.sides = sides
        """The grid's words as rows, unless they are only words to compare."""
        self.spans = spans_of([])
        """Those of the sources that were asked earlier, in the order of their cells."""
        table = scripts.table(grid.reference, grid.prediction)
        self.scripts = table.take(grid.reference), table.take(grid.prediction)
        self.present = _present(self.scripts[0]), _present(self.scripts[1])
        self._between: dict[tuple[int, int], Grid] = {}

    def between(self, one: int, other: int) -> Grid:
        """The part of the grid in which the reference is in one script, and the prediction in the other."""
        if (one, other) not in self._between:
            self._between[one, other] = self.grid.facing_each_other(self.scripts[0] == one, self.scripts[1] == other)
        return self._between[one, other]

    def pairs_with(self, side: int, places: Ints) -> tuple[Ints, Ints]:
        """Those of one side's places whose rows have errors, each once for each place that it faces; and those."""
        places = places[self.errors[self.sides[side].ends.searchsorted(places)] > 0]
        firsts, stops = self.grid.faced_by(places, in_reference=not side)
        return places.repeat(stops - firsts), ranges(firsts, stops - firsts)


def _present(scripts: NDArray[np.int8]) -> list[int]:
    bits = int(np.bitwise_or.reduce(np.left_shift(1, scripts, dtype=np.int32)))
    return [script for script in range(1, bits.bit_length()) if bits >> script & 1]


class Source(ABC):
    """One reason to link. Whether two spans link depends on them and the language alone, never on their row."""

    rung: ClassVar[Link]
    """The lowest on which its links count."""
    links_spans: ClassVar[bool] = False
    takes_back: ClassVar[bool] = False
    """Whether it removes marks of the sources before it, and so is asked again on each later rung."""
    may_give_up: ClassVar[bool] = False
    """Whether a row may have so many of its spans to judge that those with errors are given up."""

    def __init__(self, linker: "Linker") -> None:
        self._linker, self._language, self._vocabulary = linker, linker.language, linker.vocabulary

    @abstractmethod
    def find(self, facing: Facing) -> Ints | None:
        """Mark links between words in the grid, or else propose spans.

        A proposal may be false, or have too few errors, since `confirm` has the last word. It must not have too many,
        and no true span may be left out. Its first words must face each other in the grid.
        """

    def confirm(self, pairs: Sequence[tuple[Phrase, Phrase]]) -> list[list[Portion] | None]:
        """Judge spans of the reference and the prediction, and give None for those that do not link."""
        return [None] * len(pairs)

    def why(self, one: Phrase, other: Phrase) -> str | None:
        """For `explain`, if this source is what links the two."""
        return None
