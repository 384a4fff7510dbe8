"""Decide which systems are best in each group of a breakdown, with one correction for all the groups."""

from collections.abc import Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from sn_wer.analysis.resampling import SIGNIFICANCE, Resampling, are_too_few, holm
from sn_wer.analysis.system import Grouping, rows_by_code
from sn_wer.analysis.trials import Entrant, places_of, trial_of
from sn_wer.matching.arrays.integers import Ints

# Up to ten systems this is every pair. Beyond, time grows with the systems and not with their square.
_FRONT_RUNNERS = 9


class GroupVerdict(NamedTuple):
    places: list[int]
    """The systems' places as they were given, from the lowest lexical WER up."""
    beaten_by: dict[int, int]
    """For each system that is beaten, the best one that beats it."""
    utterances: int
    """Those that every system has in the group."""
    is_too_small: bool

    @property
    def best(self) -> list[int]:
        return [place for place in self.places if place not in self.beaten_by]


def group_verdicts(
    entrants: Sequence[Entrant], groupings: Sequence[Grouping], resampling: Resampling
) -> dict[str, GroupVerdict]:
    groups, units = _shared_groups(groupings, [one.order for one in entrants]), entrants[0].unit_of_row
    sizes = {name: len(rows if units is None else np.unique(units[rows])) for name, rows in groups.items()}
    pairs = comb(len(entrants), 2)
    # A group that is too small for any lead to pass is not tested, and so costs the others nothing.
    most_tests = pairs * max(sum(not are_too_few(size, pairs) for size in sizes.values()), 1)
    tested = [name for name, size in sizes.items() if not are_too_few(size, most_tests)]
    places = {name: places_of([one.rows[rows] for one in entrants]) for name, rows in groups.items()}
    p_values = {}
    for name in tested:
        own = [entrant.among(groups[name]) for entrant in entrants]
        for ahead, behind in combinations(places[name], 2):
            if ahead in places[name][:_FRONT_RUNNERS]:
                p_values[name, ahead, behind] = trial_of(own[ahead], own[behind], resampling).p_value
    beaten: dict[str, dict[int, int]] = {name: {} for name in groups}
    for (name, ahead, behind), p_value in zip(p_values, holm([*p_values.values()], pairs * len(tested)), strict=True):
        if p_value < SIGNIFICANCE:
            beaten[name].setdefault(behind, ahead)
    return {
        name: GroupVerdict(places[name], beaten[name], len(rows), are_too_few(sizes[name], most_tests))
        for name, rows in groups.items()
    }


def _shared_groups(groupings: Sequence[Grouping], orders: Sequence[Ints]) -> dict[str, Ints]:
    """Each group's rows. A column such as a request's status may put one utterance in different groups."""
    numbers = {name: number for number, name in enumerate(sorted({name for one in groupings for name in one.names}))}
    own, *others = (
        np.array([numbers[name] for name in grouping.names])[np.asarray(grouping.codes)[order]]
        for grouping, order in zip(groupings, orders, strict=True)
    )
    shared = np.where(np.all(np.equal(others, own), axis=0), own, len(numbers))
    return dict(zip(numbers, rows_by_code(shared, len(numbers)), strict=True))
