"""Keep what a comparison needs: where a system's real errors are, and how it writes."""

import sys
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sn_wer.analysis.confusions import WrongWords
from sn_wer.matching.arrays.integers import Ints, ranges
from sn_wer.matching.arrays.vocabulary import END_TEXT, distinct_pairs
from sn_wer.matching.link import Link
from sn_wer.matching.source import SCRIPT_NUMBERS, SCRIPTS
from sn_wer.scoring.aligner import FROM_PREDICTION, FROM_REFERENCE, MOVE, SUBSTITUTION
from sn_wer.scoring.counting import ErrorCounter
from sn_wer.scoring.trace import Trace, TracedSteps

_REGROUPING = (Link.SPACING.value, Link.NUMBER.value)


class Errors(NamedTuple):
    """Real errors in the order of their rows' words. The missing side of a deletion or an insertion is END."""

    row: NDArray[np.int32]
    reference: NDArray[np.int32]
    prediction: NDArray[np.int32]
    follows_another: NDArray[np.int32]


class Mistakes(WrongWords):
    """A word is foreign unless it and the reference word that it faces are both in the language's own script."""

    def __init__(self) -> None:
        super().__init__()
        self._places: list[NDArray[np.int32]] = []
        self._scripts: list[NDArray[np.int32]] = []
        self._spellings: list[NDArray[np.int32]] = []
        self._regrouped: list[NDArray[np.int32]] = []
        self._stretches: list[NDArray[np.int32]] = []
        self.references: dict[int, str] = {}
        """The normalized reference of each row with errors. Systems share one copy."""

    def add(self, counter: ErrorCounter, rows: Ints, trace: Trace) -> None:
        traced = trace.steps()
        self._add(counter, rows, traced)
        self._add_stretches(rows, trace, traced)
        steps, lengths = trace.paths.steps, trace.paths.rows.lengths[trace.rows]
        places = ranges(trace.paths.rows.starts[trace.rows], lengths)
        is_span = np.isin(steps[places, MOVE], _REGROUPING)
        places, sizes = places[is_span], steps[places[is_span] + 1] - steps[places[is_span]]
        gained = sizes[:, FROM_PREDICTION] - sizes[:, FROM_REFERENCE]
        is_number = steps[places, MOVE] == Link.NUMBER.value
        self._regrouped.append(np.array((rows.repeat(lengths)[is_span], is_number, gained), np.int32))

    def _add(self, counter: ErrorCounter, rows: Ints, steps: TracedSteps) -> None:
        super()._add(counter, rows, steps)
        is_error, linker, words = steps.move >= SUBSTITUTION, counter.linker, steps.words
        follows = np.append(False, is_error[:-1] & (np.diff(steps.row) == 0))[: len(is_error)]
        self._places.append(np.array((rows[steps.row[is_error]], follows[is_error]), np.int32))

        scripts = linker.scripts[words]
        faced, own_script = scripts.all(axis=0), SCRIPT_NUMBERS.get(linker.language.script, SCRIPT_NUMBERS["Other"])
        foreign = scripts[1] * (scripts != own_script).any(axis=0) * faced
        counts = np.bincount((steps.row * len(SCRIPTS) + foreign)[faced])
        places, found = np.divmod(counts.nonzero()[0], len(SCRIPTS))
        self._scripts.append(np.array((rows[places], found, counts[counts > 0]), np.int32))

        is_word_for_word = (steps.stop - steps.start == 1).all(axis=0)
        *pairs, places = distinct_pairs(*words[:, (foreign > 0) & is_word_for_word])
        spellings = (
            linker.scripts[pairs[1]],
            *self._renumbered(counter, np.array(pairs)),
            np.bincount(places),
        )
        self._spellings.append(np.array(spellings, np.int32))

    def _add_stretches(self, rows: Ints, trace: Trace, steps: TracedSteps) -> None:
        wrong = (steps.move >= SUBSTITUTION) & (steps.stop > steps.start).any(axis=0)
        row, start, stop = steps.row[wrong], steps.start[:, wrong], steps.stop[:, wrong]
        (reference, prediction), spell = trace.words, trace.vocabulary.spell
        texts = " ".join(spell(reference.chosen(trace.rows[own := np.unique(row)]).words)).split(END_TEXT)
        self.references.update(zip(rows[own].tolist(), (sys.intern(text.strip()) for text in texts), strict=False))
        written = spell(prediction.words[start[1]])
        for place in (stop[1] - start[1] != 1).nonzero()[0].tolist():
            written[place] = " ".join(spell(prediction.words[start[1, place] : stop[1, place]]))
        first = reference.starts[trace.rows[row]]
        stretches = rows[row], start[0] - first, stop[0] - first, self.vocabulary.numbers(written)
        self._stretches.append(np.array(stretches, np.int32))

    def stretches(self) -> NDArray[np.int32]:
        """For each step with errors: its row, its bounds among the reference's words, and what was written for them."""
        return np.hstack(self._stretches)

    def errors(self) -> Errors:
        row, follows = np.hstack(self._places)
        return Errors(row, self.pairs[:, 0], self.pairs[:, 1], follows)

    def words_by_script(self, rows: int) -> dict[int, Ints]:
        """Each row's foreign words in each script, and under 0 its other words that face one of the reference."""
        row, script, count = np.hstack(self._scripts)
        return {
            found: np.bincount(row[script == found], count[script == found], rows).astype(np.int64)
            for found in np.unique(script).tolist()
        }

    def regrouped(self, rows: Ints) -> Ints:
        """The words lost and the words gained in these rows: a line for links of spacing, and one for numbers."""
        row, is_number, gained = np.hstack(self._regrouped)
        counts = np.bincount(2 * is_number + (gained > 0), abs(gained) * np.isin(row, rows), 4)
        return counts.astype(np.int64).reshape(2, 2)

    def spellings(self, script: int) -> tuple[Ints, Ints, Ints]:
        """Reference words, the foreign words in a script that faced them, and how often each did."""
        found = np.hstack(self._spellings)
        _, words, written, times = found[:, found[0] == script]
        one, other, places = distinct_pairs(words, written)
        return one, other, np.bincount(places, times).astype(np.int64)
