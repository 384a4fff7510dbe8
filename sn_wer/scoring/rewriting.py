"""The T of SN-WER(R, H) = WER(T(R), T(H)) under the default method: each script link of a path becomes one word."""

from operator import countOf, itemgetter
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq, Levenshtein
from rapidfuzz.process import cpdist

from sn_wer.matching.arrays.integers import Flags, Ints
from sn_wer.matching.arrays.rows import Rows
from sn_wer.matching.arrays.vocabulary import END, Feature
from sn_wer.matching.letter_costs.likeliest import likeliest_spelling
from sn_wer.matching.link import Link
from sn_wer.matching.linker import Linker
from sn_wer.matching.source import SCRIPT_NUMBERS
from sn_wer.scoring.aligner import DELETION, FROM_PREDICTION, FROM_REFERENCE, INSERTION, MOVE, SUBSTITUTION, Paths
from sn_wer.scoring.distances import renumbered, word_distances
from sn_wer.text.translation import text_of

Sides = tuple[Rows, Rows]

_KIND_OF_EDIT = itemgetter(0)
_MANY_HITS = 1000  # so long a row nearly always has a word to spare


class Rewritten(NamedTuple):
    sides: Sides
    deletions: Ints
    """As jiwer counts them on these sides."""


class Rewriter:
    def __init__(self, linker: Linker) -> None:
        vocabulary, language = linker.vocabulary, linker.language
        self._scripts = linker.scripts
        self._canonical = SCRIPT_NUMBERS.get(language.script)
        self._likeliest = Feature(
            vocabulary, lambda words: vocabulary.numbers(likeliest_spelling(word, language) for word in words)
        )

    def rewrite(self, sides: Sides, paths: Paths) -> Rewritten:
        """Write linked words in the canonical script, or as the reference has them if that would join other words."""
        reference, prediction = rewritten = sides
        if paths.times(Link.SCRIPT.value).any():
            linked = (paths.rows.words == Link.SCRIPT.value).nonzero()[0]
            places, other_places = paths.steps[linked, FROM_REFERENCE], paths.steps[linked, FROM_PREDICTION]
            words = reference.words.take(places)
            rewritten = reference, _with(prediction, other_places, words)
            off_script = (self._scripts[words] != self._canonical).nonzero()[0]
            if len(off_script):
                both = places[off_script], other_places[off_script]
                rewritten = self._in_canonical_script(rewritten, both, prediction.words[both[1]], paths.errors)
        return Rewritten(rewritten, _deletions(*rewritten, paths.errors))

    def _in_canonical_script(self, sides: Sides, places: tuple[Ints, Ints], others: Ints, errors: Ints) -> Sides:
        """At these places both sides have the reference's word, where the prediction had `others`."""
        words, is_guessed = sides[0].words[places[0]], self._scripts[others] != self._canonical
        canonical = np.where(is_guessed, self._likeliest[words * is_guessed], others)

        def written(as_words: Ints) -> Sides:
            return _with(sides[0], places[0], as_words), _with(sides[1], places[1], as_words)

        rewritten = written(canonical)
        has_changed = (word_distances(*rewritten) != errors)[sides[0].ends.searchsorted(places[0])]
        return written(np.where(has_changed, words, canonical)) if has_changed.any() else rewritten

    def in_several_scripts(self, sides: Sides) -> Flags:
        bits = (np.left_shift(1, self._scripts[side.words], dtype=np.int32) for side in sides)
        either = np.bitwise_or(*map(np.bitwise_or.reduceat, bits, (side.starts for side in sides))) >> 1
        return either & (either - 1) != 0  # type: ignore[no-any-return]

    def read_the_rest(self, rewritten: Sides, paths: Paths, rows: Flags) -> Sides:
        """In these rows, give each word that matched nothing its likeliest spelling. `sn_cer` is counted on that."""
        moves = paths.rows.words
        steps = paths.steps[((moves >= SUBSTITUTION) & (moves <= INSERTION) & paths.rows.spread(rows)).nonzero()[0]]
        read = []
        for side, column, not_its_own in zip(
            rewritten, (FROM_REFERENCE, FROM_PREDICTION), (INSERTION, DELETION), strict=True
        ):
            places = steps[steps[:, MOVE] != not_its_own, column]
            places = places[self._scripts[side.words[places]] != self._canonical]
            read.append(_with(side, places, self._likeliest[side.words[places]]) if len(places) else side)
        return read[0], read[1]


def _deletions(reference: Rows, prediction: Rows, errors: Ints) -> Ints:
    """jiwer has them from RapidFuzz, which alone takes a tenth of the time. It wants a character for each word."""
    deletions: Ints = np.maximum(reference.lengths - prediction.lengths, 0)
    if (unsure := errors > abs(reference.lengths - prediction.lengths) + 1).any():
        one, other = reference.chosen(unsure), prediction.chosen(unsure)
        numbers = np.concatenate(renumbered(one.words, other.words)) + 1  # it is quickest on the first 256
        numbers[np.concatenate((one.ends, len(one.words) + other.ends))] = END
        rows = text_of(numbers).split(chr(END))
        own, others = rows[: len(one.starts)], rows[len(one.starts) : -1]
        # Each further deletion comes with a further hit, and most rows have no more words in common than they need.
        fewest_hits = np.maximum(one.lengths, other.lengths) - errors[unsure]
        spare = np.arange(len(own))
        if fewest_hits.max() < _MANY_HITS:
            spare = spare[cpdist(own, others, scorer=LCSseq.similarity) > fewest_hits]
        edits = (Levenshtein.editops(own[row], others[row]).as_list() for row in spare.tolist())
        deletions[unsure.nonzero()[0][spare]] = [countOf(map(_KIND_OF_EDIT, own), "delete") for own in edits]
    return deletions


def _with(side: Rows, places: Ints, words: Ints) -> Rows:
    changed = side.words.copy()
    changed[places] = words
    return side._replace(words=changed)
