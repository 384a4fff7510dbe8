"""Apply one route's tables to many words: prepare each distinct word once, and hand the arrays to the search."""

from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sn_wer.languages.cost_rules import LONGEST_SPELLING
from sn_wer.languages.english import SOUNDS
from sn_wer.languages.letters import CODE, codes_of, letters_of
from sn_wer.languages.readings import NO_RIVALS, rival_readings
from sn_wer.languages.registry import Language
from sn_wer.languages.verb_stems import are_verb_stems
from sn_wer.matching.arrays.compiled import compiled, filled
from sn_wer.matching.arrays.grid import Grid
from sn_wer.matching.arrays.integer_memo import IntegerMemo
from sn_wer.matching.arrays.integers import Ints, ints, starts_after, starts_of
from sn_wer.matching.arrays.vocabulary import Feature, Pool, Vocabulary
from sn_wer.matching.letter_costs import search
from sn_wer.matching.letter_costs.costs import (
    ALLOWANCE,
    COST,
    FIRST,
    IMPOSSIBLE,
    INNER,
    LAST,
    LENGTH,
    OUTLINE_BITS,
    SILENT,
    SILENT_IN_ENGLISH,
    START,
    STOP,
    SYMBOL_BITS,
    CostTable,
    exact_table,
    unpacked,
)
from sn_wer.matching.letter_costs.routes import Route
from sn_wer.matching.letter_costs.search import COLUMNS, NEEDED, Prepared, outline_column
from sn_wer.matching.link import Link
from sn_wer.text.words import LONGEST_WORD, cores_of, split_edges

_VERDICTS_KEPT = 1 << 18
_MOST_SYMBOLS = 5 * LONGEST_WORD  # no character stands for more

_VOWEL_BITS = int(np.bitwise_or.reduce(OUTLINE_BITS[list(map(ord, "a"))]))
_IS_SOUND = np.zeros(CODE + 1, np.bool_)
_IS_SOUND[list(map(ord, SOUNDS.values()))] = True


def _windows(codes: Ints) -> Ints:
    windows = codes.copy()
    for ahead in range(1, LONGEST_SPELLING):
        windows[:-ahead] |= codes[ahead:] << ahead * SYMBOL_BITS
    return windows


def _cores_and_edges(words: list[str]) -> tuple[list[str], list[int]]:
    cores = cores_of(words)
    return cores, [0 if core == word else hash(split_edges(word)[1]) for word, core in zip(words, cores, strict=True)]


class Spelled(NamedTuple):
    letter: str
    spelling: str
    cost: int


class Matcher:
    """Spellings that cost more than `ceiling` are left out.

    `guarding` is for a route to Latin letters: the language whose verb stems, and English rivals, `mark` looks out for.
    """

    def __init__(
        self, route: Route, vocabulary: Vocabulary, ceiling: int = ALLOWANCE, guarding: Language | None = None
    ) -> None:
        self.route = route
        self._guarding = guarding
        self._tables = (*route.tables, exact_table(guarding)) if guarding else route.tables
        self._vocabulary = vocabulary
        self._ceiling = ceiling
        self._natives = Feature(vocabulary, self._prepare_natives, outline_column(len(route.tables)))
        self._spelled = Feature(vocabulary, self._prepare_spelled, search.RIVALS_STOP + 1)
        self._letters, self._symbols, self._in_english = Pool(len(self._tables), np.int32), Pool(), Pool(dtype=np.bool_)
        self._situations, self._spellings = Pool(SILENT_IN_ENGLISH + 1), Pool(LENGTH + 1)
        self._readings = Pool(INNER + 1)
        self._rows_by_hash = [IntegerMemo() for _ in self._tables]
        self._verdicts = np.zeros(_VERDICTS_KEPT, np.int64)
        self._costs = np.zeros((_MOST_SYMBOLS, _MOST_SYMBOLS + LONGEST_SPELLING), np.int64)

    def mark(self, grid: Grid, link: Link, *, reference_is_native: bool) -> Ints:
        """Link each native word to the spellings that a table accepts. Returns the cells of stems with a last a."""
        sides = (grid.reference, grid.prediction) if reference_is_native else (grid.prediction, grid.reference)
        prepared, tables = self.prepared(*sides), len(self.route.tables)
        room = np.empty((search.OUTLINE, len(grid.prediction)), np.int64)
        arguments = grid, prepared, tables, reference_is_native, link.value, self._verdicts, self._costs, room
        return filled(partial(search.mark_accepted, *arguments), len(grid.reference))

    def costs(self, natives: Ints, spelled: Ints) -> Ints:
        """The least for each pair, or IMPOSSIBLE past the ceiling."""
        pairs, prepared = np.column_stack((natives, spelled)), self.prepared(natives, spelled)
        ways = search.cheapest_ways(prepared, len(self.route.tables), pairs, self._ceiling, self._costs, traced=False)
        return ways.totals

    def cheapest_ways(self, prepared: Prepared, pairs: Ints) -> search.Ways:
        return search.cheapest_ways(prepared, len(self.route.tables), pairs, self._ceiling, self._costs)

    def cheapest_way(self, native: str, spelled: str) -> list[Spelled] | None:
        """Each letter's spelling on the cheapest way through any reading of the other word."""
        pair = self._vocabulary.numbers([native, spelled])
        prepared = self.prepared(pair[:1], pair[1:])
        (total,), choices, rows = self.cheapest_ways(prepared, pair[None])
        if total == IMPOSSIBLE:
            return None
        situations = letters_of([split_edges(native)[0]], self.route.script).situations
        return [
            Spelled(chr(letter), "", int(prepared.situations[row, -choice]))
            if choice < 0
            else Spelled(chr(letter), unpacked(prepared.spellings[choice]), int(prepared.spellings[choice, COST]))
            for letter, row, choice in zip(situations & CODE, rows, choices, strict=True)
        ]

    def prepared(self, natives: Ints, spelled: Ints) -> Prepared:
        native_words, spelled_words = self._natives.table(natives), self._spelled.table(spelled)
        return Prepared(
            native_words,
            self._letters.values,
            self._situations.values,
            self._spellings.values,
            spelled_words,
            self._readings.values,
            self._symbols.values,
            self._in_english.values,
            OUTLINE_BITS,
        )

    def _prepare_natives(self, words: list[str]) -> Ints:
        cores, edges = _cores_and_edges(words)
        situations, counts = letters_of(cores, self.route.script, self.route.common_words)
        rows, starts = self._rows_of(situations), starts_of(counts)
        columns = np.zeros((len(words), outline_column(len(self.route.tables))), np.int64)
        columns[:, START] = starts + self._letters.add(rows)
        columns[:, STOP], columns[:, search.EDGES] = columns[:, START] + counts, edges
        if self._guarding:
            columns[:, search.LAST_A] = are_verb_stems(cores, self._guarding)
        _outline(columns, self._letters.values, self._situations.values, len(self.route.tables))
        return columns

    def _rows_of(self, situations: Ints) -> Ints:
        by_table = [
            rows.values(table.hashes(situations), partial(self._add_rows, table, situations))
            for table, rows in zip(self._tables, self._rows_by_hash, strict=True)
        ]
        return ints(by_table).T

    def _add_rows(self, table: CostTable, situations: Ints, new: Ints) -> Ints:
        rows, spellings = table.priced(situations[new], self._ceiling)
        rows[:, :FIRST] += self._spellings.add(spellings)
        return self._situations.add(rows) + np.arange(len(rows))

    def _prepare_spelled(self, words: list[str]) -> Ints:
        cores, edges = _cores_and_edges(words)
        rivals = map(rival_readings, cores) if self._guarding else [NO_RIVALS] * len(cores)
        readings, counts = [], [0]  # a list kept for each word would keep Python's collector busy
        for group in chain(map(self.route.readings, cores), chain.from_iterable(rivals)):
            readings += group
            counts.append(len(readings))
        codes = codes_of("\0".join(readings) + "\0")
        stops = (codes == 0).nonzero()[0]
        starts = starts_after(stops)
        bits = OUTLINE_BITS[codes]
        first = np.where(bits[starts], bits[starts], bits[np.minimum(starts + 1, stops)])
        outline = first, bits[stops - 1], np.bitwise_or.reduceat(bits, starts)
        placed = self._symbols.add(_windows(codes))
        in_english = _IS_SOUND[codes]
        in_english[stops] = in_english[stops - 1]
        self._in_english.add(in_english)
        bounds = ints(counts)
        firsts, size = bounds[: len(words)], bounds[len(words)]
        either = [np.bitwise_or.reduceat(bits[:size], firsts) for bits in outline[:2]]
        in_all, in_any = (join.reduceat(outline[2][:size], firsts) for join in (np.bitwise_and, np.bitwise_or))
        bounds = bounds + self._readings.add(ints([starts + placed, stops + placed, *outline]).T)
        own, others = bounds[: len(words) + 1], bounds[len(words) :]
        last_a = [core[-1:] == "a" and core.isascii() for core in cores]
        columns = own[:-1], own[1:], *either, in_all, edges, last_a, in_any, others[:-1:2], others[1::2], others[2::2]
        return ints(columns).T


@compiled
def _outline(words: Ints, all_letters: NDArray[np.int32], situations: Ints, tables: int) -> None:
    """Fill in each native word's outline, and the letters that it needs."""
    for word in words:
        letters = all_letters[word[START] : word[STOP]]
        for table in range(tables):
            # A letter is at an edge if all beyond it can be silent. The first prices the reading, and is no letter.
            before = after = first = last = inner = 0
            for step in range(len(letters)):
                own, mirrored = situations[letters[step, table]], situations[letters[len(letters) - 1 - step, table]]
                first |= own[FIRST] * (before <= ALLOWANCE)
                last |= mirrored[LAST] * (after <= ALLOWANCE)
                inner |= own[INNER]
                before += min(own[SILENT], own[SILENT_IN_ENGLISH]) * (step > 0)
                after += min(mirrored[SILENT], mirrored[SILENT_IN_ENGLISH])
            for part, bits in enumerate((first, last, inner)):
                word[FIRST + part] |= bits
                word[outline_column(table) + part] = bits
        column = NEEDED
        for step in range(2, len(letters)):
            symbols, can_be_silent = 0, False
            for table in range(tables):
                own = situations[letters[step, table]]
                symbols |= own[FIRST]
                can_be_silent |= min(own[SILENT], own[SILENT_IN_ENGLISH]) <= ALLOWANCE
            if not can_be_silent and not symbols & _VOWEL_BITS and column < COLUMNS:
                word[column], column = symbols, column + 1
        word[column:COLUMNS] = -1
