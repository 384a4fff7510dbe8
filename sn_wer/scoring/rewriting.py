"""The T of SN-WER(R, H) = WER(T(R), T(H)) under the default method: each script link of a path becomes one word."""

from typing import NamedTuple

import numpy as np

from sn_wer.matching.compiled import Flags, Ints
from sn_wer.matching.grid import Link, Rows
from sn_wer.matching.likeliest import likeliest_spelling
from sn_wer.matching.linker import Linker
from sn_wer.matching.script import SCRIPT_NUMBERS
from sn_wer.matching.vocabulary import Feature
from sn_wer.scoring.aligner import FROM_PREDICTION, FROM_REFERENCE, MOVE, NO_STEP, Paths
from sn_wer.scoring.distances import deletions_and_errors

Sides = tuple[Rows, Rows]


class Rewritten(NamedTuple):
    sides: Sides
    deletions: Ints
    """As jiwer counts them on these sides."""


class Rewriter:
    def __init__(self, linker: Linker) -> None:
        vocabulary, language = linker.vocabulary, linker.language
        self._scripts = linker.script_links.scripts
        self._canonical = SCRIPT_NUMBERS.get(language.script)
        self._likeliest = Feature(
            vocabulary, lambda words: vocabulary.numbers(likeliest_spelling(word, language) for word in words)
        )

    def rewrite(self, sides: Sides, paths: Paths) -> Rewritten:
        """Write linked words in the canonical script, or as the reference has them if that would join other words."""
        reference, prediction = sides
        linked = paths.steps[paths.steps[:, MOVE] == Link.SCRIPT.value]
        places, other_places = linked[:, FROM_REFERENCE], linked[:, FROM_PREDICTION]
        words, others = reference.words[places], prediction.words[other_places]
        rows = np.searchsorted(reference.ends, places)
        off_script = self._scripts[words] != self._canonical
        canonical = words.copy()
        if off_script.any():
            guessed = off_script & (self._scripts[others] != self._canonical)
            canonical = np.where(guessed, self._likeliest[words * guessed], np.where(off_script, others, words))

        def written(as_words: Ints) -> Sides:
            return _with(reference, places, as_words), _with(prediction, other_places, as_words)

        # With so few errors, the lengths say how many are deletions.
        surplus = reference.lengths - prediction.lengths
        deletions, unsure = np.maximum(surplus, 0), paths.errors > abs(surplus) + 1
        unsure[rows[off_script]] = True
        rewritten = written(canonical) if len(linked) else sides
        if unsure.any():
            deletions[unsure], errors = deletions_and_errors(*rewritten, unsure)
            unsure[unsure] = errors != paths.errors[unsure]
        if unsure.any():
            rewritten = written(np.where(unsure[rows], words, canonical))
            deletions[unsure] = deletions_and_errors(*rewritten, unsure)[0]
        return Rewritten(rewritten, deletions)

    def in_several_scripts(self, sides: Sides) -> Flags:
        scripts = [np.bitwise_or.reduceat(1 << self._scripts[side.words] >> 1, side.starts) for side in sides]
        either = scripts[0] | scripts[1]
        return either & (either - 1) != 0  # type: ignore[no-any-return]

    def read_the_rest(self, rewritten: Sides, paths: Paths, rows: Flags) -> Sides:
        """In these rows, give each word that matched nothing its likeliest spelling. `sn_cer` is counted on that."""
        moves = paths.steps[:, MOVE]
        matched = paths.steps[(moves != NO_STEP) & (moves <= Link.SCRIPT.value)]
        read = []
        for side, column in zip(rewritten, (FROM_REFERENCE, FROM_PREDICTION), strict=True):
            unmatched = side.spread(rows) & (self._scripts[side.words] != self._canonical)
            unmatched[matched[:, column]] = False
            places = unmatched.nonzero()[0]
            read.append(_with(side, places, self._likeliest[side.words[places]]))
        return read[0], read[1]


def _with(side: Rows, places: Ints, words: Ints) -> Rows:
    changed = side.words.copy()
    changed[places] = words
    return side._replace(words=changed)
