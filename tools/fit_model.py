"""Fit adjustments to a table's costs, so that right spellings fall under the allowance and wrong words over it.

The loss is logistic in the cost of a pair's cheapest spelling, and is minimized by FTRL-Proximal, whose L1 term
leaves most adjustments at zero. The search is that of sn_wer.matching.search, over arrays, so that Numba compiles it.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numba
import numpy as np

from sn_wer.languages.cost_rules import SILENT_IN_ENGLISH
from sn_wer.languages.english import readings_of
from sn_wer.languages.letters import Letter, letters_of, surroundings
from sn_wer.matching.costs import ALLOWANCE

Array = Any

_HORIZON = 2.6 * ALLOWANCE  # past this a right spelling is a typing error, and teaches nothing
_SOFTNESS = 14.0
_STEP, _DAMPING = 14.0, 1.5
_PROTECTED = 10  # a usual spelling is never made dearer, or a corpus with one habit would rule out the others
_NO_COST = 1e9
_LONGEST = 64
_SILENT, _SILENT_IN_ENGLISH = 0, 1


class Examples(NamedTuple):
    """Ragged lists are flat arrays with an array of starts."""

    native: Array
    latin: Array
    letter_starts: Array
    letters: Array
    reading_starts: Array
    symbol_starts: Array
    english_until: Array
    symbols: Array


class Model(NamedTuple):
    costs: Array
    """By letter in its surroundings, and spelling."""
    lines: Array
    """For each letter in its surroundings, the rows of `adjustments` that apply, ended by -1."""
    adjustments: Array
    trie: Array
    spelling_at: Array


class Encoder:
    """Numbers the letters, symbols, spellings and table lines."""

    def __init__(self, pairs: Sequence[tuple[str, str]], script: str) -> None:
        self.letters: dict[Letter, int] = {}
        self.spellings = {"": _SILENT, SILENT_IN_ENGLISH: _SILENT_IN_ENGLISH}
        self.lines: dict[tuple[str, str], int] = {}
        self._symbols: dict[str, int] = {}
        natives: dict[str, int] = {}
        latins: dict[str, int] = {}
        indexes = [(_number(natives, native), _number(latins, latin)) for native, latin in pairs]
        letters = [
            [_number(self.letters, letter) for letter in letters_of(word, script)][:_LONGEST] for word in natives
        ]
        readings = [readings_of(word) for word in latins]
        flat = [reading for group in readings for reading in group]
        text = "".join(symbols[:_LONGEST] for symbols, _ in flat)
        codes = {ord(symbol): _number(self._symbols, symbol) for symbol in sorted(set(text))}
        self.examples = Examples(
            np.array([native for native, _ in indexes]),
            np.array([latin for _, latin in indexes]),
            _starts(map(len, letters)),
            np.concatenate(letters),
            _starts(map(len, readings)),
            _starts(min(len(symbols), _LONGEST) for symbols, _ in flat),
            np.array([until for _, until in flat]),
            np.frombuffer(text.translate(codes).encode("utf-16-le"), np.uint16),
        )

    def models(self, tables: Sequence[Any]) -> list[Model]:
        """One model for each table, with no adjustments yet."""
        listed = [[table.costs(letter) for letter in self.letters] for table in tables]
        for spelling in sorted({spelling for rows in listed for costs in rows for spelling in costs}):
            _number(self.spellings, spelling)
        lines = np.full((len(self.letters), 12), -1)
        for index, letter in enumerate(self.letters):
            found = [_number(self.lines, (letter[1], condition)) for condition in ["", *surroundings(letter)]]
            lines[index, : len(found)] = found
        trie, spelling_at = self._trie()
        models = []
        for rows in listed:
            matrix = np.full((len(rows), len(self.spellings)), _NO_COST, np.float32)
            for index, costs in enumerate(rows):
                matrix[index, [self.spellings[spelling] for spelling in costs]] = list(costs.values())
            models.append(Model(matrix, lines, np.zeros((len(self.lines), len(self.spellings))), trie, spelling_at))
        return models

    def _trie(self) -> tuple[Array, Array]:
        spellings = [spelling for spelling in list(self.spellings)[2:] if set(spelling) <= self._symbols.keys()]
        nodes = {"": 0}
        for spelling in spellings:
            for length in range(1, len(spelling) + 1):
                _number(nodes, spelling[:length])
        trie = np.zeros((len(nodes), len(self._symbols)), np.int32)
        for prefix, node in list(nodes.items())[1:]:
            trie[nodes[prefix[:-1]], self._symbols[prefix[-1]]] = node
        return trie, np.array([self.spellings.get(prefix, -1) for prefix in nodes])


def _number(numbers: dict[Any, int], key: object) -> int:
    return numbers.setdefault(key, len(numbers))


def _starts(lengths: Any) -> Array:
    return np.cumsum([0, *lengths])


@numba.njit(cache=True, inline="always")
def _price(model: Model, letter: int, spelling: int) -> float:
    cost = float(model.costs[letter, spelling])
    if cost < _NO_COST:
        for slot in range(model.lines.shape[1]):
            line = model.lines[letter, slot]
            if line < 0:
                break
            cost += model.adjustments[line, spelling]
    return max(cost, 0.0)


@numba.njit(cache=True)
def _cheapest(model: Model, data: Examples, example: int, scratch: Array, path: Array) -> float:
    """The cost of an example's cheapest spelling, whose spellings go into `path`."""
    native, latin = data.native[example], data.latin[example]
    letters = data.letters[data.letter_starts[native] : data.letter_starts[native + 1]]
    best = _HORIZON
    for reading in range(data.reading_starts[latin], data.reading_starts[latin + 1]):
        symbols = data.symbols[data.symbol_starts[reading] : data.symbol_starts[reading + 1]]
        size = len(symbols)
        scratch[0, 0, : size + 1] = _NO_COST
        scratch[0, 0, 0] = 0
        alive = True
        for step in range(len(letters)):
            scratch[0, step + 1, : size + 1] = _NO_COST
            alive = False
            for start in range(size + 1):
                if scratch[0, step, start] >= best:
                    continue
                spelling = _SILENT_IN_ENGLISH if start < data.english_until[reading] else _SILENT
                node, end = 0, start
                while True:
                    if spelling >= 0:
                        total = scratch[0, step, start] + _price(model, letters[step], spelling)
                        if total < best and total < scratch[0, step + 1, end]:
                            scratch[0, step + 1, end], scratch[1, step + 1, end] = total, start
                            scratch[2, step + 1, end] = spelling
                            alive = True
                    node = model.trie[node, symbols[end]] if end < size else 0
                    if not node:
                        break
                    spelling, end = model.spelling_at[node], end + 1
            if not alive:
                break
        if alive and scratch[0, len(letters), size] < best:
            best = scratch[0, len(letters), size]
            for step in range(len(letters), 0, -1):
                path[step - 1], size = scratch[2, step, size], int(scratch[1, step, size])
    return best


@numba.njit(cache=True)
def train_pass(model: Model, data: Examples, order: Array, weights: Array, state: Array, sparsity: float) -> Array:
    """Learn from each example in turn, and return its cost. A wrong word's weight is negative."""
    scratch, path = np.empty((3, _LONGEST + 1, _LONGEST + 1)), np.empty(_LONGEST, np.int64)
    costs = np.full(len(weights), _HORIZON)
    for example in order:
        cost = costs[example] = _cheapest(model, data, example, scratch, path)
        weight = weights[example]
        gradient = weight / (1 + np.exp(np.sign(weight) * (ALLOWANCE - cost) / _SOFTNESS))
        if cost >= _HORIZON or abs(gradient) < 0.01 * abs(weight) or not weight:
            continue
        first = data.letter_starts[data.native[example]]
        for step in range(data.letter_starts[data.native[example] + 1] - first):
            letter, spelling = data.letters[first + step], path[step]
            if gradient > 0 and _price(model, letter, spelling) <= 0:
                continue  # no cost goes below zero
            if gradient < 0 and spelling != _SILENT and step and model.costs[letter, spelling] <= _PROTECTED:
                continue
            for line in model.lines[letter]:
                if line < 0:
                    break
                pull, squares = state[0, line, spelling], state[1, line, spelling]
                new_squares = squares + gradient**2
                pull += gradient - (np.sqrt(new_squares) - np.sqrt(squares)) / _STEP * model.adjustments[line, spelling]
                state[0, line, spelling], state[1, line, spelling] = pull, new_squares
                excess = max(abs(pull) - sparsity, 0.0)
                model.adjustments[line, spelling] = -np.sign(pull) * excess * _STEP / (_DAMPING + np.sqrt(new_squares))
    return costs
