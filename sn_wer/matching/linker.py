"""Every source of links for one language, over one vocabulary.

Whether two spans link depends on them and the language alone, never on the rest of a row or of a batch.
"""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from sn_wer.languages.registry import Language
from sn_wer.matching.compiled import Flags, Ints
from sn_wer.matching.grid import LINK, Grid, Link, Rows, links_among
from sn_wer.matching.known_pairs import KnownPairs, mark_equal
from sn_wer.matching.lexicon import Lexicon, Partners
from sn_wer.matching.likeness import alike_pairs
from sn_wer.matching.mixed import mixed_pairs
from sn_wer.matching.numbers import NumberLinks
from sn_wer.matching.script import SCRIPT_NUMBERS, Scripted, ScriptLinks
from sn_wer.matching.shapes import Shapes
from sn_wer.matching.spacing import Split, confirmed_forms
from sn_wer.matching.spelling import SpellingLinks
from sn_wer.matching.vocabulary import FORK, Vocabulary, distinct, distinct_runs
from sn_wer.text.writing_systems import MIXED


class Linker:
    """Without `across_scripts`, words in two scripts never link: the paper's methods have had their say on script."""

    def __init__(self, language: Language, accepted: Partners, *, across_scripts: bool = True) -> None:
        self.language = language
        self.vocabulary = Vocabulary()
        self.shapes = Shapes(self.vocabulary)
        self.script_links = ScriptLinks(language, self.vocabulary, across_scripts=across_scripts)
        self.spelling_links = SpellingLinks(language, self.vocabulary, self.script_links.scripts)
        self.lexicon = Lexicon(language, self.vocabulary, accepted, across_scripts=across_scripts)
        self._joined: dict[Split, tuple[str, ...] | None] = {}

    @property
    def size(self) -> int:
        """The memory held, as a number of ordinary words."""
        numbers = self._number_links.labels.size if "_number_links" in vars(self) else 0
        return self.vocabulary.size + len(self._joined) + 2 * numbers

    @cached_property
    def _number_links(self) -> NumberLinks:
        return NumberLinks(self.language, self.vocabulary, self)

    def mark_script(self, grid: Grid) -> Callable[[], None]:
        """Mark the links between single words that SN-WER allows. Returns a function that marks the others."""
        mark_equal(grid)
        self.lexicon.mark(grid)
        sides = self.script_links.scripted(grid)
        across = self.script_links.across(sides)
        for faced in across:
            faced.mark(Link.SCRIPT)
        self._mark_mixed(sides)
        return partial(self.spelling_links.mark, sides, across)

    def mark(self, grid: Grid) -> None:
        self.mark_script(grid)()

    def _mark_mixed(self, sides: Scripted) -> None:
        grid, mixed = sides.grid, SCRIPT_NUMBERS[MIXED]
        if mixed in sides.present[0]:
            faced = grid.facing_each_other(sides.scripts[0] == mixed, grid.prediction > FORK)
            self._mixed_pairs(faced.reference, faced.prediction).mark(faced)
        if mixed in sides.present[1]:
            faced = grid.facing_each_other(grid.reference > FORK, sides.scripts[1] == mixed)
            self._mixed_pairs(faced.prediction, faced.reference).mark(faced)

    def _mixed_pairs(self, mixed: Ints, others: Ints) -> KnownPairs:
        spell = self.vocabulary.spell
        return mixed_pairs(spell(distinct(mixed)), spell(distinct(others)), self.vocabulary, self.mark)

    def listed_and_number_spans(self, grid: Grid, sides: tuple[Rows, Rows], rows: Flags) -> Ints:
        return np.vstack((self.lexicon.phrase_spans(grid, sides, rows), self._number_links.spans(grid, sides, rows)))

    def confirm(self, splits: list[Split]) -> list[tuple[str, ...] | None]:
        """For each split, how its parts are the whole word, if they are."""
        new = list(dict.fromkeys(split for split in splits if split not in self._joined))
        self._joined.update(zip(new, confirmed_forms(new, self.language, self.linked_among), strict=True))
        return [self._joined[split] for split in splits]

    def are_splits(self, grid: Grid, spans: Ints) -> Flags:
        """Which of the spans that were proposed are one word split."""
        if not len(spans):
            return np.zeros(0, np.bool_)
        spell, (words, others, *_), columns = self.vocabulary.spell, grid, spans[:, :LINK].T
        _, examples, places = distinct_runs((words, columns[0], columns[1]), (others, columns[2], columns[3]))
        sides = (
            (spell(words[p : p + count]), spell(others[q : q + size]))
            for p, count, q, size in spans[examples, :LINK].tolist()
        )
        splits = [(one[0], tuple(other)) if len(one) == 1 else (other[0], tuple(one)) for one, other in sides]
        return np.array([form is not None for form in self.confirm(splits)])[places]

    def links(self, words: list[str], others: list[str]) -> list[Link]:
        """The link between each word and the one in its own place."""
        grid = Grid.of_pairs(self.vocabulary.numbers(words), self.vocabulary.numbers(others))
        self.mark(grid)
        return list(map(Link, grid.links.tolist()))

    def linked_among(self, pairs: set[tuple[str, str]]) -> set[tuple[str, str]]:
        """Those of the pairs that are one word, script and spelling aside."""
        if not pairs:
            return pairs
        links = self.links(*map(list, zip(*pairs, strict=True)))
        return {pair for pair, link in zip(pairs, links, strict=True) if link != Link.NONE}

    def alike(self, words: list[str], others: list[str]) -> list[tuple[str, str]]:
        """The pairs that sound roughly alike."""
        places = alike_pairs(self.shapes, self.vocabulary.numbers(words), self.vocabulary.numbers(others))
        return [(words[one], others[other]) for one, other in places.tolist()]

    def related(self, words: list[str], others: list[str]) -> list[tuple[str, str]]:
        """Every pair that is one word, script and spelling aside."""
        places = self.related_places(self.vocabulary.numbers(words), self.vocabulary.numbers(others), Link.SPELLING)
        return [(words[one], others[other]) for one, other in zip(*(side.tolist() for side in places), strict=True)]

    def related_places(self, words: Ints, others: Ints, rung: Link) -> tuple[Ints, Ints]:
        if not (len(words) and len(others)):
            return words[:0], others[:0]
        low = np.zeros(len(words), np.int64)
        mark = self.mark_script if rung <= Link.SCRIPT else self.mark
        places, other_places, links = links_among(words, others, low, low + len(others), mark)
        return places[links <= rung], other_places[links <= rung]
