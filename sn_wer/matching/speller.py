"""Apply one route's tables to many words: prepare each distinct word once, and hand the arrays to the search."""

from functools import reduce
from itertools import chain
from operator import or_
from typing import NamedTuple

import numpy as np

from sn_wer.caching import Memo
from sn_wer.languages.cost_rules import LONGEST_SPELLING, SILENT_IN_ENGLISH
from sn_wer.languages.english import READING_SYMBOLS
from sn_wer.languages.letters import Letter, letters_of, surroundings
from sn_wer.matching import search
from sn_wer.matching.compiled import Ints, ints, starts_of
from sn_wer.matching.costs import ALLOWANCE, IMPOSSIBLE, CostTable, Situation
from sn_wer.matching.grid import Grid, Link
from sn_wer.matching.routes import Route
from sn_wer.matching.search import FIRST, INNER, LAST, START, STOP, SYMBOL_BITS, Prepared
from sn_wer.matching.vocabulary import Feature, Pool, Vocabulary
from sn_wer.text.words import LONGEST_WORD, split_edges

_VERDICTS_KEPT = 1 << 19
_MOST_SYMBOLS = 5 * LONGEST_WORD  # no character stands for more

# Symbols that share a bit only make an outline a little weaker.
_CODES = np.arange(1 << SYMBOL_BITS)
_BITS = 1 << np.where(_CODES < 0x80, (_CODES - ord("a")) % 63, _CODES % 37 + 26)
_BITS[[0, *map(ord, READING_SYMBOLS)]] = 0


def _codes(text: str) -> Ints:
    return ints(np.frombuffer(text.encode("utf-16-le", "replace"), np.uint16))


def _windows(codes: Ints) -> Ints:
    windows = codes.copy()
    for ahead in range(1, LONGEST_SPELLING):
        windows[:-ahead] |= codes[ahead:] << ahead * SYMBOL_BITS
    return windows


def _packed(spelling: str) -> tuple[tuple[int, int, int], tuple[int, int, int]]:
    """A spelling's columns for the search, and its outline."""
    codes = _codes(spelling)
    bits = _BITS[codes].tolist()
    mask = _windows(np.full(len(codes), (1 << SYMBOL_BITS) - 1))[0]
    return (int(_windows(codes)[0]), int(mask), len(codes)), (bits[0], bits[-1], reduce(or_, bits))


_packed_spellings = Memo(_packed)


class Spelled(NamedTuple):
    letter: str
    spelling: str
    cost: int


class Speller:
    """Spellings that cost more than `ceiling` are left out."""

    def __init__(self, route: Route, vocabulary: Vocabulary, ceiling: int = ALLOWANCE) -> None:
        self._route = route
        self._vocabulary = vocabulary
        self._ceiling = ceiling
        self._natives = Feature(vocabulary, self._prepare_natives, search.EDGES + 1)
        self._spelled = Feature(vocabulary, self._prepare_spelled, search.EDGES + 1)
        self._letters, self._symbols = Pool(), Pool()
        self._situations, self._spellings = Pool(search.SILENT_IN_ENGLISH + 1), Pool(search.LENGTH + 1)
        self._readings = Pool(search.ENGLISH_UNTIL + 1)
        self._situations_of: dict[Letter, list[int]] = {}
        self._situation_numbers: dict[tuple[CostTable, Situation], int] = {}
        self._verdicts = np.zeros(_VERDICTS_KEPT, np.int64)
        self._costs = np.zeros((_MOST_SYMBOLS, _MOST_SYMBOLS), np.int64)

    def mark(self, grid: Grid, link: Link, *, reference_is_native: bool) -> None:
        """Link each native word to the spellings that a table accepts."""
        sides = (grid.reference, grid.prediction) if reference_is_native else (grid.prediction, grid.reference)
        prepared, tables = self._prepared(*sides), len(self._route.tables)
        search.mark_accepted(grid, prepared, tables, reference_is_native, link.value, self._verdicts, self._costs)

    def cheapest_way(self, native: str, spelled: str) -> list[Spelled] | None:
        """Each letter's spelling on the cheapest way through any reading of the other word."""
        numbers = self._vocabulary.numbers([native, spelled])
        prepared = self._prepared(numbers[:1], numbers[1:])
        letters = letters_of(split_edges(native)[0], self._route.script)
        ways = prepared.letters[slice(*prepared.natives[numbers[0], :FIRST])].reshape(len(self._route.tables), -1)
        readings = prepared.readings[slice(*prepared.spelled[numbers[1], :FIRST])]
        best, least = None, IMPOSSIBLE
        for table, way in zip(self._route.tables, ways, strict=True):
            for (text, until), reading in zip(self._route.readings(split_edges(spelled)[0]), readings, strict=True):
                symbols = prepared.symbols[reading[START] : reading[STOP]]
                costs = np.full((len(way) + 1, len(symbols) + 1), IMPOSSIBLE)
                cost = search.cheapest(
                    way, prepared.situations, prepared.spellings, symbols, until, self._ceiling, costs
                )
                if cost < least:
                    best, least = _traced(table, letters, text, until, costs), cost
        return best

    def _prepared(self, natives: Ints, spelled: Ints) -> Prepared:
        native_words, spelled_words = self._natives.table(natives), self._spelled.table(spelled)
        return Prepared(
            native_words,
            self._letters.values,
            self._situations.values,
            self._spellings.values,
            spelled_words,
            self._readings.values,
            self._symbols.values,
        )

    def _edges(self, words: list[str]) -> tuple[list[str], list[int]]:
        cores, edges = zip(*map(split_edges, words), strict=True)
        return list(cores), list(map(hash, edges))

    def _prepare_natives(self, words: list[str]) -> Ints:
        cores, edges = self._edges(words)
        by_word = [letters_of(core, self._route.script) for core in cores]
        letters = list(chain.from_iterable(by_word))
        self._add_letters(set(letters).difference(self._situations_of))
        tables, counts = len(self._route.tables), ints(list(map(len, by_word)))
        situations = np.fromiter(chain.from_iterable(map(self._situations_of.__getitem__, letters)), np.int64)
        # One way of spelling after another: each word under each table.
        lengths = counts.repeat(tables)
        way = np.arange(len(words)).repeat(counts)[:, None] * tables + np.arange(tables)
        situations = situations[way.ravel().argsort(kind="stable")]
        columns = self._situations.values[situations]
        # A letter is at an edge if all beyond it can be silent.
        silence = columns[:, search.SILENT :].min(axis=1)
        through, way_starts = silence.cumsum(), starts_of(lengths)
        before = through - silence - (through - silence)[way_starts].repeat(lengths)
        after = through[way_starts + lengths - 1].repeat(lengths) - through
        starts = way_starts[::tables]
        # The first letter prices the reading, and is never in the way.
        first = np.where(before - silence[way_starts].repeat(lengths) <= ALLOWANCE, columns[:, FIRST], 0)
        last = np.where(after <= ALLOWANCE, columns[:, LAST], 0)
        outline = [np.bitwise_or.reduceat(bits, starts) for bits in (first, last, columns[:, INNER])]
        placed = starts + self._letters.add(situations)
        return ints([placed, placed + counts * tables, *outline, edges]).T

    def _add_letters(self, letters: set[Letter]) -> None:
        numbers: dict[tuple[CostTable, Situation], int] = {}
        found = {}
        for letter in letters:
            around = surroundings(letter)
            keys = [(table, table.situation(letter[1], around)) for table in self._route.tables]
            found[letter] = [
                self._situation_numbers[key]
                if key in self._situation_numbers
                else numbers.setdefault(key, self._situations.size + len(numbers))
                for key in keys
            ]
        self._add_situations([table.costs_in(situation) for table, situation in numbers])
        self._situation_numbers |= numbers
        self._situations_of |= found

    def _add_situations(self, situations: list[dict[str, int]]) -> None:
        rows, spellings = [], list[tuple[int, ...]]()
        for costs in situations:
            silent = costs.pop("", IMPOSSIBLE), costs.pop(SILENT_IN_ENGLISH, IMPOSSIBLE)
            start = self._spellings.size + len(spellings)
            first = last = inner = 0
            for cost, spelling in sorted([(cost, text) for text, cost in costs.items() if cost <= self._ceiling]):
                columns, outline = _packed_spellings[spelling]
                spellings.append((cost, *columns))
                first, last, inner = first | outline[0], last | outline[1], inner | outline[2]
            rows.append((start, self._spellings.size + len(spellings), first, last, inner, *silent))
        self._spellings.add(spellings)
        self._situations.add(rows)

    def _prepare_spelled(self, words: list[str]) -> Ints:
        cores, edges = self._edges(words)
        by_word = list(map(self._route.readings, cores))
        texts, english_until = zip(*chain.from_iterable(by_word), strict=True)
        codes = _codes("\0".join(texts) + "\0")
        stops = (codes == 0).nonzero()[0]
        starts = np.concatenate(([0], stops[:-1] + 1))
        bits = _BITS[codes]
        first = np.where(bits[starts], bits[starts], bits[np.minimum(starts + 1, stops)])
        outline = first, bits[stops - 1], np.bitwise_or.reduceat(bits, starts)
        placed = self._symbols.add(_windows(codes))
        counts = ints(list(map(len, by_word)))
        firsts = starts_of(counts)
        own = firsts + self._readings.add(ints([starts + placed, stops + placed, *outline, english_until]).T)
        either = [np.bitwise_or.reduceat(bits, firsts) for bits in outline[:2]]
        return ints([own, own + counts, *either, np.bitwise_and.reduceat(outline[2], firsts), edges]).T


def _traced(table: CostTable, letters: list[Letter], symbols: str, english_until: int, costs: Ints) -> list[Spelled]:
    end = len(symbols)
    way = []
    for step in reversed(range(len(letters))):
        options = table.costs(letters[step])
        silent = options.pop("", IMPOSSIBLE), options.pop(SILENT_IN_ENGLISH, IMPOSSIBLE)
        spelling, cost = next(
            (spelling, cost)
            for spelling, cost in [("", silent[end < english_until]), *options.items()]
            if symbols.endswith(spelling, 0, end) and costs[step, end - len(spelling)] + cost == costs[step + 1, end]
        )
        way.append(Spelled(letters[step][1], spelling, cost))
        end -= len(spelling)
    return way[::-1]
