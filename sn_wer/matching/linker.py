"""Every source of links for one language, over one vocabulary."""

from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from operator import itemgetter
from typing import TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from sn_wer.languages.registry import Language
from sn_wer.matching.arrays.grid import Grid, links_among
from sn_wer.matching.arrays.integers import Ints
from sn_wer.matching.arrays.vocabulary import Feature, Vocabulary
from sn_wer.matching.link import Answer, Asks, Link, Phrase, Portion, WordPair
from sn_wer.matching.sound_filter.shapes import Shapes
from sn_wer.matching.source import Facing, Source, script_numbers
from sn_wer.matching.sources.acronyms import Acronyms
from sn_wer.matching.sources.equal import EqualWords
from sn_wer.matching.sources.joined_numbers import JoinedNumbers
from sn_wer.matching.sources.listed_phrases import ListedPhrases
from sn_wer.matching.sources.listed_words import ListedWords
from sn_wer.matching.sources.mixed import MixedScripts
from sn_wer.matching.sources.numbers import Numbers
from sn_wer.matching.sources.other_names import OtherNames
from sn_wer.matching.sources.script import Scripts
from sn_wer.matching.sources.signs import InnerSigns
from sn_wer.matching.sources.spacing import Spacing
from sn_wer.matching.sources.spelling import Spellings

SOURCES: tuple[type[Source], ...] = (
    EqualWords,
    ListedWords,
    Scripts,
    MixedScripts,
    Spellings,
    OtherNames,
    ListedPhrases,
    Numbers,
    InnerSigns,
    JoinedNumbers,
    Acronyms,
    Spacing,  # after the others, since it leaves out what cannot help beside their spans
)

Chosen = TypeVar("Chosen", bound=Source)


class Linker:
    """Without `across_scripts`, words in two scripts never link: the paper's methods have had their say on script."""

    def __init__(
        self, language: Language, accepted: Iterable[tuple[Phrase, Phrase]] = (), *, across_scripts: bool = True
    ) -> None:
        self.language, self.accepted, self.across_scripts = language, list(accepted), across_scripts
        self.vocabulary = Vocabulary()
        self.scripts = Feature(self.vocabulary, script_numbers, dtype=np.int8)
        """Each word's place in SCRIPTS."""
        self.shapes = Shapes(self.vocabulary)
        self.sources = [source(self) for source in SOURCES]
        self._confirmed: dict[type, dict[tuple[Phrase, Phrase], list[Portion] | None]] = {kind: {} for kind in SOURCES}

    def source(self, kind: type[Chosen]) -> Chosen:
        return cast("Chosen", self.sources[SOURCES.index(kind)])

    @property
    def size(self) -> int:
        """The memory held, as a number of ordinary words."""
        return self.vocabulary.size + 2 * sum(map(len, self._confirmed.values()))

    def confirm(self, kind: type[Source], pairs: Sequence[tuple[Phrase, Phrase]]) -> list[list[Portion] | None]:
        """What a source says of each pair of spans."""
        known = self._confirmed[kind]
        if new := [pair for pair in dict.fromkeys(pairs) if pair not in known]:
            known.update(zip(new, self.source(kind).confirm(new), strict=True))
        return list(map(known.__getitem__, pairs))

    def answered(self, judges: Sequence[Asks[Answer]]) -> list[Answer]:
        """What each returns, once it has been told which of its words link."""
        answers: dict[int, Answer] = {}
        waiting, linked = dict(enumerate(judges)), None
        while waiting:
            asked: set[WordPair] = set()
            for index, judge in list(waiting.items()):
                try:
                    asked |= next(judge) if linked is None else judge.send(linked)
                except StopIteration as answer:
                    answers[index] = answer.value
                    del waiting[index]
            linked = self.linked_among(asked)
        return [answers[index] for index in range(len(judges))]

    def marker(self, rung: Link, *, taking_back: bool = True) -> Callable[[Grid], None]:
        """Marks the links between single words that a rung allows."""

        def mark(grid: Grid) -> None:
            facing = Facing(grid, self.scripts)
            for source in self.sources:
                if source.rung <= rung and not source.links_spans and (taking_back or not source.takes_back):
                    source.find(facing)

        return mark

    def links(self, words: list[str], others: list[str]) -> list[Link]:
        """The link between each word and the one in its own place."""
        return list(map(Link, self._marked(words, others).tolist()))

    def _marked(self, words: Iterable[str], others: Iterable[str]) -> NDArray[np.uint8]:
        grid = Grid.of_pairs(self.vocabulary.numbers(words), self.vocabulary.numbers(others))
        self.marker(Link.SPELLING)(grid)
        return grid.links

    def linked_among(self, pairs: set[WordPair]) -> set[WordPair]:
        """Those of the pairs that are one word, script and spelling aside."""
        if not pairs:
            return pairs
        links = self._marked(map(itemgetter(0), pairs), map(itemgetter(1), pairs))
        return set(compress(pairs, (links != Link.NONE.value).tolist()))

    def related(self, words: list[str], others: list[str], *, taking_back: bool = True) -> list[WordPair]:
        """Every pair that is one word, script and spelling aside."""
        numbers = self.vocabulary.numbers
        places = self.related_places(numbers(words), numbers(others), Link.SPELLING, taking_back=taking_back)
        return [(words[one], others[other]) for one, other in zip(*(side.tolist() for side in places), strict=True)]

    def related_places(self, words: Ints, others: Ints, rung: Link, *, taking_back: bool = True) -> tuple[Ints, Ints]:
        if not (len(words) and len(others)):
            return words[:0], others[:0]
        low, mark = np.zeros(len(words), np.int64), self.marker(rung, taking_back=taking_back)
        places, other_places, links = links_among(words, others, low, low + len(others), mark)
        return places[links <= rung], other_places[links <= rung]
