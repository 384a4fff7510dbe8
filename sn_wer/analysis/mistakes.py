"""Keep a system's real errors, and the scripts that it wrote, as a few integers each."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sn_wer.matching.compiled import Ints
from sn_wer.matching.script import SCRIPT_NUMBERS, SCRIPTS
from sn_wer.matching.vocabulary import END, Vocabulary, distinct_pairs
from sn_wer.scoring.aligner import DELETION, INSERTION, SUBSTITUTION
from sn_wer.scoring.counting import ErrorCounter
from sn_wer.scoring.trace import Trace

CONFUSIONS_SHOWN = 20


class Errors(NamedTuple):
    """Real errors in the order of their rows' words. The missing side of a deletion or an insertion is END."""

    row: NDArray[np.int32]
    reference: NDArray[np.int32]
    prediction: NDArray[np.int32]
    follows_another: NDArray[np.int32]


class Mistakes:
    """A word is foreign unless it and the reference word that it faces are both in the language's own script."""

    def __init__(self) -> None:
        self.vocabulary = Vocabulary()
        self._errors: list[NDArray[np.int32]] = []
        self._scripts: list[NDArray[np.int32]] = []
        self._spellings: list[NDArray[np.int32]] = []

    def add(self, counter: ErrorCounter, rows: Ints, trace: Trace) -> None:
        steps, linker = trace.steps(), counter.linker

        def renumbered(words: Ints) -> Ints:
            used, places = np.unique(words.ravel(), return_inverse=True)
            return self.vocabulary.numbers(linker.vocabulary.spell(used))[places].reshape(words.shape)

        words = np.stack([side.words[start] for side, start in zip(trace.words, steps.start, strict=True)])
        words[0, steps.move == INSERTION] = words[1, steps.move == DELETION] = END
        is_error = steps.move >= SUBSTITUTION
        follows = np.append(False, is_error[:-1] & (np.diff(steps.row) == 0))[: len(is_error)]
        errors = rows[steps.row[is_error]], *renumbered(words[:, is_error]), follows[is_error]
        self._errors.append(np.array(errors, np.int32))

        scripts = linker.script_links.scripts[words]
        faced, own_script = scripts.all(axis=0), SCRIPT_NUMBERS.get(linker.language.script, SCRIPT_NUMBERS["Other"])
        foreign = scripts[1] * (scripts != own_script).any(axis=0) * faced
        counts = np.bincount((steps.row * len(SCRIPTS) + foreign)[faced])
        places, found = np.divmod(counts.nonzero()[0], len(SCRIPTS))
        self._scripts.append(np.array((rows[places], found, counts[counts > 0]), np.int32))

        is_word_for_word = (steps.stop - steps.start == 1).all(axis=0)
        *pairs, places = distinct_pairs(*words[:, (foreign > 0) & is_word_for_word])
        spellings = linker.script_links.scripts[pairs[1]], *renumbered(np.array(pairs)), np.bincount(places)
        self._spellings.append(np.array(spellings, np.int32))

    def errors(self) -> Errors:
        return Errors(*np.hstack(self._errors))

    def words_by_script(self, rows: int) -> dict[int, Ints]:
        """Each row's foreign words in each script, and under 0 its other words that face one of the reference."""
        row, script, count = np.hstack(self._scripts)
        return {
            found: np.bincount(row[script == found], count[script == found], rows).astype(np.int64)
            for found in np.unique(script).tolist()
        }

    def spellings(self, script: int) -> tuple[Ints, Ints, Ints]:
        """Reference words, the foreign words in a script that faced them, and how often each did."""
        found = np.hstack(self._spellings)
        _, words, written, times = found[:, found[0] == script]
        one, other, places = distinct_pairs(words, written)
        return one, other, np.bincount(places, times).astype(np.int64)

    def commonest(self, most: int = CONFUSIONS_SHOWN) -> "Confusions":
        errors = self.errors()
        one, other, places = distinct_pairs(errors.reference, errors.prediction)
        counts, spell = np.bincount(places), self.vocabulary.spell

        def top(wanted: NDArray[np.bool_]) -> list[Confusion]:
            if wanted.sum() > most:
                wanted = wanted & (counts >= np.partition(counts[wanted], -most)[-most])
            found = zip(spell(one[wanted]), spell(other[wanted]), counts[wanted].tolist(), strict=True)
            ranked = sorted(found, key=lambda entry: (-entry[2], entry))[:most]
            return [Confusion(word.strip(), written.strip(), count) for word, written, count in ranked]

        return Confusions(top((one != END) & (other != END)), top(other == END), top(one == END))


class Confusion(NamedTuple):
    reference: str
    prediction: str
    times: int


class Confusions(NamedTuple):
    substitutions: list[Confusion]
    deletions: list[Confusion]
    insertions: list[Confusion]

    def as_dict(self) -> dict[str, object]:
        return {
            kind: [{"reference": word, "prediction": written, "count": times} for word, written, times in found]
            for kind, found in self._asdict().items()
        }
