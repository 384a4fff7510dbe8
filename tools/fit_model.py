"""Fit adjustments to a table's costs, so that right spellings fall under the allowance and wrong words over it.

Two steps alternate. The scorer's own search finds each pair's cheapest way under the present costs. Then, with a
pair's cost taken as the least over the ways found so far, gradient descent lowers a smooth count of the mistakes.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import expit

from sn_wer.languages.cost_rules import Condition, CostRule
from sn_wer.languages.english import SOUNDS
from sn_wer.languages.letters import CODE, FLAGS, NEIGHBOURS, WORD_START, letters_of
from sn_wer.languages.readings import MARKS
from sn_wer.matching.arrays.integers import Ints, ints
from sn_wer.matching.arrays.vocabulary import Vocabulary
from sn_wer.matching.letter_costs.costs import ALLOWANCE, IMPOSSIBLE, SILENCES, START, STOP, CostTable, unpacked
from sn_wer.matching.letter_costs.matcher import Matcher
from sn_wer.matching.letter_costs.routes import Route
from sn_wer.text.words import cores_of

Array = Any

HORIZON = 240
"""Past this cost a right spelling is a typing error, and a wrong word is safe. Neither teaches anything."""

_ROUNDING = 5
_STEPS, _STEP_SIZE = 30, 5.0
_SPARSITY, _SHRINKAGE = 0.006, 0.0001
_USUAL, _USUAL_SOUND = 10, 20
# The least and most on each line for a reading. A perfect reading keeps room, however few the data has; and a word
# that is known to be something else stays dear, however few of those it has.
_BOUNDS = {
    **{MARKS[name]: (-HORIZON, 10) for name in ("ENGLISH", "NAME", "ACRONYM")},
    **{MARKS[name]: (-HORIZON, 20) for name in ("STEM", "COMPOUND")},
    **{MARKS[name]: (0, 10) for name in ("COMMON", "LOOKALIKE")},
}
_AFTER, _BEFORE = (CODE << shift for shift in NEIGHBOURS.values())
# The conditions that may be adjusted: the flags that must hold, and the neighbours that they name.
_TEMPLATES = [
    (0, 0),
    *((flag, 0) for flag in FLAGS.values()),
    *((0, neighbours) for neighbours in (_AFTER, _BEFORE)),
    (FLAGS["last-syllable"], _BEFORE),
    (FLAGS["first-syllable"], _AFTER),
]
_READING_TEMPLATES = [(0, 0), *((FLAGS[name], 0) for name in ("one-syllable", "long-word"))]

Option = tuple[int, str]
"""A situation and one of its spellings."""


class Model:
    def __init__(self, route: Route, rules: list[CostRule], pairs: Sequence[tuple[str, str]]) -> None:
        """`rules` are the written costs, which `route` is searched with in place of its own tables."""
        self._rules, self._partners = rules, [f"with:{route.script}"]
        self._written = CostTable(rules, self._partners)
        vocabulary = Vocabulary()
        self._matcher = Matcher(route._replace(tables=(self._written,)), vocabulary, HORIZON)
        self._pairs = vocabulary.numbers(word for pair in pairs for word in pair).reshape(-1, 2)
        # Adjustments tell apart situations that the written costs price alike, so each gets a row of its own.
        natives = cores_of(vocabulary.spell(np.unique(self._pairs[:, 0])))
        situations = letters_of(natives, route.script, route.common_words).situations
        self._situations, rows = np.unique(situations, return_inverse=True)
        self._prepared = self._matcher.prepared(*self._pairs.T)._replace(letters=rows.astype(np.int32)[:, None])
        self._written_costs: dict[int, dict[str, int]] = {}
        self._options: dict[Option, int] = {}
        self._base: list[int] = []
        self._lines: dict[tuple[int, int, int, str], int] = {}
        self._lines_of_options: list[tuple[int, int]] = []
        self._ways: list[tuple[Ints, Ints, Ints]] = []
        self._amounts = np.zeros(0)
        self.costs = np.zeros(len(pairs), np.int64)
        """Of each pair, at the last search."""

    def search(self) -> None:
        """Find the cheapest ways under the present costs. A pair that is once past the horizon is left there."""
        priced = CostTable([*self._rules, *self.adjustments()], self._partners).priced(self._situations, HORIZON)
        prepared = self._prepared._replace(situations=priced.situations, spellings=priced.spellings)
        searched = (self.costs < IMPOSSIBLE).nonzero()[0]
        self.costs[searched], choices, rows = self._matcher.cheapest_ways(prepared, self._pairs[searched])
        found = searched[self.costs[searched] < IMPOSSIBLE]
        chosen, places = np.unique(rows << 32 | choices & 0xFFFFFFFF, return_inverse=True)
        options = [
            self._option(situation, SILENCES[-choice] if choice < 0 else unpacked(priced.spellings[choice]))
            for situation, choice in zip(self._situations[chosen >> 32].tolist(), chosen.astype(np.int32), strict=True)
        ]
        natives = prepared.natives[self._pairs[found, 0]]
        self._ways.append((found, natives[:, STOP] - natives[:, START], ints(options)[places]))

    def _option(self, situation: int, spelling: str) -> int:
        if (situation, spelling) not in self._options:
            number = self._options[situation, spelling] = len(self._options)
            if situation not in self._written_costs:
                self._written_costs[situation] = self._written.costs(ints([situation]))[0]
            self._base.append(self._written_costs[situation][spelling])
            letter = situation & CODE
            for flags, neighbours in _READING_TEMPLATES if chr(letter) == WORD_START else _TEMPLATES:
                if self._base[-1] and situation & flags == flags:
                    line = letter, flags | neighbours, situation & (flags | neighbours), spelling
                    self._lines_of_options.append((number, self._lines.setdefault(line, len(self._lines))))
        return self._options[situation, spelling]

    def descend(self, weights: Array, softness: float) -> None:
        """A right spelling's weight is positive, and a wrong word's negative."""
        ways, pairs = self._distinct_ways(weights != 0)
        firsts = np.flatnonzero(np.diff(pairs, prepend=-1))
        counts, weights = np.diff(firsts, append=len(pairs)), weights[pairs]
        places = tuple(ints(self._lines_of_options).T)
        lines = sparse.csr_array((np.ones(len(places[0])), places), (len(self._options), len(self._lines)))
        base = ints(self._base)
        # One corpus has its own habits, and must not make the other usual spellings dear.
        usual = base <= [_USUAL_SOUND if spelling[:1] in SOUNDS.values() else _USUAL for _, spelling in self._options]
        usual &= [bool(spelling) and chr(situation & CODE) != WORD_START for situation, spelling in self._options]
        bounds = ints([_BOUNDS.get(spelling, (-HORIZON, HORIZON)) for *_, spelling in self._lines]).T
        amounts = np.pad(self._amounts, (0, len(self._lines) - len(self._amounts)))
        momentum, squares = np.zeros((2, len(amounts)))
        for step in range(1, _STEPS + 1):
            prices = base + lines @ amounts
            costs = ways @ prices.clip(0)
            is_cheapest = costs == np.minimum.reduceat(costs, firsts).repeat(counts)
            refused = expit((costs - ALLOWANCE - _ROUNDING / 2) / softness)
            # A mistake pulls less the further it is from the allowance, since the data has noise on both sides.
            mistaken = np.where(weights > 0, refused, 1 - refused)
            pull = (weights * is_cheapest * mistaken * np.sqrt(1 - mistaken) / softness) @ ways
            pull[(pull > 0) & (prices <= 0) | (pull < 0) & usual & (prices >= base)] = 0
            gradient = pull @ lines + _SHRINKAGE * amounts
            momentum, squares = 0.7 * momentum + 0.3 * gradient, squares + gradient**2
            rate = _STEP_SIZE / (np.sqrt(squares / step) + _SPARSITY) * min(1, 2 * (1 - step / (_STEPS + 1)))
            amounts -= rate * momentum
            amounts = np.clip(np.sign(amounts) * (np.abs(amounts) - rate * _SPARSITY).clip(0), *bounds)
        self._amounts = amounts

    def _distinct_ways(self, wanted: Array) -> tuple[Any, Ints]:
        """A row for each way, that counts its options; and the pair that each belongs to, in order."""
        pairs, lengths, options = map(np.concatenate, zip(*self._ways, strict=True))
        shape = len(pairs), len(self._options)
        ways = sparse.csr_array((np.ones(len(options)), options, np.append(0, lengths.cumsum())), shape)
        fingerprints = ways @ np.random.default_rng(0).random(shape[1])
        order = np.lexsort((fingerprints, pairs))
        is_new = (np.diff(pairs[order], prepend=-1) != 0) | (np.diff(fingerprints[order], prepend=-1) != 0)
        kept = order[is_new & wanted[pairs[order]]]
        return ways[kept], pairs[kept]

    def adjustments(self) -> list[CostRule]:
        by_line: dict[tuple[int, int, int], dict[str, int]] = defaultdict(dict)
        rounded = (_ROUNDING * np.round(self._amounts / _ROUNDING)).astype(int).tolist()
        for (letter, mask, value, spelling), amount in zip(self._lines, rounded, strict=False):
            if amount:
                by_line[letter, mask, value][spelling] = amount
        return [
            CostRule((chr(letter),), (Condition(mask, value),), {}, amounts)
            for (letter, mask, value), amounts in sorted(by_line.items())
        ]
