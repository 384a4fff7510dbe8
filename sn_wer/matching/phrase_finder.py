"""Find the spans of a text that may be one of some phrases, in any script, spelling or spacing.

These are only proposals, made over distinct words. The ladder has the last word on each.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, product

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import extract_iter

from sn_wer.caching import Memo
from sn_wer.languages.joins import joined_forms
from sn_wer.languages.rough_sounds import rough_sounds, skeletons
from sn_wer.matching.arrays.grid import Grid
from sn_wer.matching.arrays.integers import Ints, ints, ranges
from sn_wer.matching.arrays.rows import Rows
from sn_wer.matching.arrays.vocabulary import END, END_TEXT, Vocabulary, distinct, distinct_pairs
from sn_wer.matching.link import ERRORS, PREDICTION_WORDS, REFERENCE_START, REFERENCE_WORDS, Link, Phrase
from sn_wer.matching.linker import Linker
from sn_wer.matching.sound_filter.cells import MOST_PARTS
from sn_wer.matching.source import Facing
from sn_wer.matching.sources.spacing import Spacing

Edge = tuple[int, int, Phrase]
"""Where a span of the text starts and stops, and the piece of a phrase that it may be."""

_CONSONANTS = "kstprln"
_SHORTEST_LOOSE_SKELETON = 4
_LEAST_LIKENESS = 0.6
_LONGEST_ACRONYM = 6


class PhraseFinder:
    def __init__(self, phrases: Iterable[Phrase], linker: Linker) -> None:
        self._linker = linker
        self._phrases = list(dict.fromkeys(filter(None, phrases)))
        self._openings: dict[Phrase, list[tuple[Phrase, Phrase]]] = defaultdict(list)
        """For a first piece, the phrases that start with it and the rest of each."""
        for phrase in self._phrases:
            for form in (phrase, *_spelled_out(phrase)):
                for cut in range(1, len(form) + 1):
                    self._openings[form[:cut]].append((phrase, form[cut:]))
        pieces = {piece for phrase in self._phrases for piece in _pieces(phrase)}
        letters = {(letter,) for phrase in self._phrases for form in _spelled_out(phrase) for letter in form}
        self._forms = [
            (form, piece) for piece in pieces | letters for form in joined_forms(piece, linker.language) or piece[:1]
        ]
        self._sounds = dict(zip(pieces, rough_sounds(map("".join, pieces)), strict=True))
        by_size = [dict[str, tuple[Phrase, ...]]() for _ in range(3)]
        self._by_skeleton = dict(enumerate(by_size + by_size[-1:] * MOST_PARTS, start=1))
        """For each number of words in the text, the pieces that may be those spaced otherwise."""
        for piece, skeleton in zip(pieces, skeletons(map("".join, pieces)), strict=True):
            for size, near in product({1: (2, 3), 2: (1, 2)}.get(len(piece), (1,)), _loosely(skeleton)):
                self._by_skeleton[size][near] = (*self._by_skeleton[size].get(near, ()), piece)
        self._prefixes = {""}
        for skeleton in chain(*by_size):
            while skeleton not in self._prefixes:
                self._prefixes.add(skeleton)
                skeleton = skeleton[:-1]
        self._pieces_of: dict[int, list[Phrase]] = {}
        self._alike = Memo[tuple[str, str, int], list[Phrase]](lambda span: self._pieces_like(*span))

    def proposals(self, text: Ints) -> set[Edge]:
        """Spans that may be a whole phrase. The text is rows of numbered words, with END after each."""
        if not self._phrases:
            return set()
        edges: dict[int, set[tuple[int, Phrase]]] = defaultdict(set)
        for source in (self._single_words, self._split_words, self._numbers_and_listed_pairs):
            for start, stop, piece in source(text):
                edges[start].add((stop, piece))
        begun = {
            (start, stop, phrase, rest)
            for start, own in edges.items()
            for stop, piece in own
            for phrase, rest in self._openings.get(piece, ())
        }
        found = set()
        while begun:
            found |= {(start, stop, phrase) for start, stop, phrase, rest in begun if not rest}
            begun = {
                (start, further, phrase, rest[len(piece) :])
                for start, stop, phrase, rest in begun
                if rest
                for further, piece in edges.get(stop, ())
                if rest[: len(piece)] == piece
            }
        return found

    def _single_words(self, text: Ints) -> Iterator[Edge]:
        words = distinct(text).tolist()
        if new := [word for word in words if word not in self._pieces_of]:
            self._pieces_of.update((word, []) for word in new)
            forms = self._linker.vocabulary.numbers([form for form, _ in self._forms])
            places, word_places = self._linker.related_places(forms, ints(new), Link.SPELLING)
            for place, word_place in zip(places.tolist(), word_places.tolist(), strict=True):
                self._pieces_of[new[word_place]].append(self._forms[place][1])
        starts = np.isin(text, [word for word in words if self._pieces_of[word]]).nonzero()[0]
        for start, word in zip(starts.tolist(), text[starts].tolist(), strict=True):
            yield from ((start, start + 1, piece) for piece in self._pieces_of[word])

    def _split_words(self, text: Ints) -> Iterator[Edge]:
        """One word that is several on the other side, where the ladder would propose that too."""
        edges = list(self._by_consonants(text))
        if not edges:
            return
        starts, stops, pieces = zip(*edges, strict=True)
        sizes = ints(stops) - starts
        spans = Rows.of(np.insert(text[ranges(ints(starts), sizes)], sizes.cumsum(), END))
        own = Rows.of_phrases(pieces, self._linker.vocabulary)
        facing = Facing(Grid.of_rows(own, spans), self._linker.scripts)
        facing.sides, facing.errors, facing.is_wrong = (own, spans), sizes * 0 + 2, (own.words > END, spans.words > END)
        found = self._linker.source(Spacing).find(facing)
        rows = own.ends.searchsorted(found[:, REFERENCE_START])
        is_whole = (found[:, REFERENCE_WORDS] == own.lengths[rows]) & (found[:, PREDICTION_WORDS] == sizes[rows])
        yield from map(edges.__getitem__, rows[is_whole & (found[:, ERRORS] == 0)].tolist())

    def _by_consonants(self, text: Ints) -> Iterator[Edge]:
        """Runs of words whose consonants are a piece's, and most of their other sounds."""
        numbers, at = np.unique(text, return_inverse=True)
        words, known = self._linker.vocabulary.spell(numbers[1:]), Vocabulary()  # END comes first
        skeleton_at = known.numbers([END_TEXT, *skeletons(words)])[at]
        sounds_at = np.array(["", *rough_sounds(words)], object)[at]
        starts, so_far = np.arange(len(text)), known.numbers([""]).repeat(len(text))
        for size in range(1, MOST_PARTS + 1):
            heads, tails, places = distinct_pairs(so_far, skeleton_at[starts + size - 1])
            longer = [
                head + tail.removeprefix(head[-1:])
                for head, tail in zip(known.spell(heads), known.spell(tails), strict=True)
            ]
            goes_on = np.array([skeleton in self._prefixes for skeleton in longer], np.bool_)[places]
            is_whole = np.array([skeleton in self._by_skeleton[size] for skeleton in longer], np.bool_)[places]
            said = sounds_at[starts[is_whole, None] + np.arange(size)].sum(axis=1)
            for start, place, sounds in zip(starts[is_whole].tolist(), places[is_whole].tolist(), said, strict=True):
                for piece in self._alike[longer[place], sounds, size]:
                    yield start, start + size, piece
            starts, so_far = starts[goes_on], known.numbers(longer)[places[goes_on]]

    def _pieces_like(self, skeleton: str, sounds: str, size: int) -> list[Phrase]:
        found = self._by_skeleton[size][skeleton]
        own = map(self._sounds.__getitem__, found)
        alike = extract_iter(sounds, own, scorer=Indel.normalized_similarity, score_cutoff=_LEAST_LIKENESS - 1e-6)
        return [found[index] for *_, index in alike]

    def _numbers_and_listed_pairs(self, text: Ints) -> Iterator[Edge]:
        """All the phrases, as one row, face all the text. Every word shares one line of links, all empty."""
        words = [word for phrase in self._phrases for word in (*phrase, END_TEXT)]
        numbers = self._linker.vocabulary.numbers(words)
        low = np.zeros(len(numbers), np.int64)
        grid = Grid(numbers, text, low, low + len(text), low, np.full(len(text), Link.NONE.value, np.uint8))
        facing = Facing(grid, self._linker.scripts)
        facing.sides = Rows(numbers, ints([0]), ints([len(numbers) - 1])), Rows(text, ints([0]), ints([len(text) - 1]))
        facing.errors = ints([1])
        for source in self._linker.sources:
            if source.links_spans and not isinstance(source, Spacing) and (spans := source.find(facing)) is not None:
                for first, length, start, size, *_ in spans[spans[:, ERRORS] == 0].tolist():
                    yield start, start + size, tuple(words[first : first + length])


def _pieces(phrase: Phrase) -> Iterator[Phrase]:
    for start in range(len(phrase)):
        yield from (phrase[start:stop] for stop in range(start + 1, min(start + MOST_PARTS, len(phrase)) + 1))


def _spelled_out(phrase: Phrase) -> Iterator[Phrase]:
    """The phrase with a word that may be an acronym read letter by letter."""
    for place, word in enumerate(phrase):
        if 1 < len(word) <= _LONGEST_ACRONYM and word.isascii():
            yield *phrase[:place], *word, *phrase[place + 1 :]


def _loosely(skeleton: str) -> set[str]:
    """A long word may differ by a consonant between scripts, as station does."""
    places = range(len(skeleton) + 1) if len(skeleton) >= _SHORTEST_LOOSE_SKELETON else ()
    return {skeleton} | {
        skeleton[:place] + added + skeleton[place + lost :]
        for place in places
        for added in ("", *_CONSONANTS)
        for lost in (0, 1)
    }
