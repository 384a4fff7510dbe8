"""Links between words that are the same once normalized."""

from sn_wer.matching.arrays.compiled import compiled
from sn_wer.matching.arrays.grid import Grid
from sn_wer.matching.arrays.known_pairs import Places, mark_places, note_places, places_in
from sn_wer.matching.arrays.vocabulary import FORK
from sn_wer.matching.link import Link
from sn_wer.matching.source import Facing, Source

_EQUAL = Link.EQUAL.value


class EqualWords(Source):
    rung = Link.EQUAL

    def find(self, facing: Facing) -> None:
        _mark_equal(facing.grid, places_in(facing.grid, len(self._vocabulary)))


@compiled
def _mark_equal(grid: Grid, places: Places) -> None:
    for p in range(len(grid.reference)):
        note_places(grid, p, places)
        if grid.reference[p] > FORK:
            mark_places(grid, p, places, grid.reference[p], _EQUAL)
