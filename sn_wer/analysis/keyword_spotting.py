"""Find keywords on both sides of a batch, and say which of them the system got."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sn_wer.matching.arrays.integers import starts_of
from sn_wer.matching.arrays.rows import Rows
from sn_wer.matching.link import Phrase
from sn_wer.matching.phrase_finder import PhraseFinder
from sn_wer.scoring.aligner import SUBSTITUTION
from sn_wer.scoring.counting import ErrorCounter
from sn_wer.scoring.ladder import Ladder
from sn_wer.scoring.trace import Trace, TracedSteps

_VERDICTS_KEPT = 500_000
_PAIRS_AT_ONCE = 20_000
_WORDS_AT_ONCE = 50_000


class Spotted(NamedTuple):
    """One keyword in one row."""

    row: int
    keyword: str
    found: int
    missed: int
    false_alarms: int


class _Mention(NamedTuple):
    words: Phrase
    is_right: bool
    """Whether the alignment has no error within it."""


class KeywordSpotter:
    """Serves one language under one set of settings."""

    def __init__(self) -> None:
        self._same: dict[tuple[Phrase, Phrase], bool] = {}
        self._finder_for = lru_cache(1)(PhraseFinder)

    def spot(
        self, counter: ErrorCounter, trace: Trace, everywhere: Collection[str], by_row: Sequence[Collection[str]]
    ) -> Iterator[Spotted]:
        """A few rows at a time, since a long list of keywords is proposed at nearly every word."""
        parts = starts_of(trace.paths.rows.lengths[trace.rows]) // _WORDS_AT_ONCE
        for start, stop in pairwise([0, *(np.diff(parts).nonzero()[0] + 1).tolist(), len(parts)]):
            found = self._spot(counter, trace._replace(rows=trace.rows[start:stop]), everywhere, by_row[start:stop])
            yield from (one._replace(row=start + one.row) for one in found) if start else found

    def _spot(
        self, counter: ErrorCounter, trace: Trace, everywhere: Collection[str], by_row: Sequence[Collection[str]]
    ) -> Iterator[Spotted]:
        keywords = list(dict.fromkeys([*everywhere, *(keyword for own in by_row for keyword in own)]))
        if not keywords:
            return
        read, spell = counter.tokenizer.read(keywords).converted, counter.linker.vocabulary.spell
        keywords_of = defaultdict(list)
        for index, keyword in enumerate(keywords):
            keywords_of[tuple(spell(read.row(index)))].append(keyword)
        finder, steps = self._finder_for(tuple(keywords_of), counter.linker), trace.steps()
        mentions: dict[tuple[int, str], tuple[list[_Mention], list[_Mention]]] = defaultdict(lambda: ([], []))
        for side, whole in enumerate(trace.converted):
            rows = whole.chosen(trace.rows)
            words, row_at = spell(rows.words), rows.spread(np.arange(len(trace.rows))).tolist()
            proposed = sorted(
                (stop, -start, keyword, (phrase, tuple(words[start:stop])))
                for start, stop, phrase in finder.proposals(rows.words)
                for keyword in keywords_of[phrase]
                if keyword in everywhere or keyword in by_row[row_at[start]]
            )
            same = self._confirmed(counter, [pair for *_, pair in proposed])
            errors_before, errors_through = _errors_around(steps, side, rows)
            free_from: dict[str, int] = {}
            for stop, minus_start, keyword, pair in proposed:
                if same[pair] and -minus_start >= free_from.get(keyword, 0):
                    free_from[keyword] = stop
                    is_right = errors_before[-minus_start] == errors_through[stop - 1]
                    mentions[row_at[stop], keyword][side].append(_Mention(pair[1], is_right))
        yield from self._paired(counter, mentions)

    def _paired(
        self, counter: ErrorCounter, mentions: dict[tuple[int, str], tuple[list[_Mention], list[_Mention]]]
    ) -> Iterator[Spotted]:
        """A keyword that the alignment left wrong is still found, if the prediction has it elsewhere in the row."""
        left = [[[one.words for one in side if not one.is_right] for side in sides] for sides in mentions.values()]
        same = self._confirmed(counter, [(one, other) for said, made in left for one in {*said} for other in {*made}])
        for ((row, keyword), (in_reference, _)), (said, made) in zip(mentions.items(), left, strict=True):
            missed = 0
            for words in said:
                if partner := next((other for other in made if same[words, other]), None):
                    made.remove(partner)
                else:
                    missed += 1
            yield Spotted(row, keyword, len(in_reference) - missed, missed, len(made))

    def _confirmed(
        self, counter: ErrorCounter, pairs: Iterable[tuple[Phrase, Phrase]]
    ) -> dict[tuple[Phrase, Phrase], bool]:
        """Whether lexical WER finds no error between two phrases, for these pairs among others."""
        if len(self._same) > _VERDICTS_KEPT:
            self._same.clear()
        new = [pair for pair in dict.fromkeys(pairs) if pair not in self._same]
        for start in range(0, len(new), _PAIRS_AT_ONCE):
            some = new[start : start + _PAIRS_AT_ONCE]
            one, other = (Rows.of_phrases(side, counter.linker.vocabulary) for side in zip(*some, strict=True))
            errors = Ladder(one, other, counter.linker).climb().lexical.errors
            self._same.update(zip(some, (errors == 0).tolist(), strict=True))
        return self._same


def _errors_around(steps: TracedSteps, side: int, rows: Rows) -> tuple[list[int], list[int]]:
    """For each word of one side, the errors before its step, and those up to the step's end."""
    is_error = steps.move >= SUBSTITUTION
    through = is_error.cumsum()
    before_and_through = np.stack((through - is_error, through)).repeat(steps.stop[side] - steps.start[side], axis=1)
    with_ends = np.insert(before_and_through, rows.lengths.cumsum(), 0, axis=1)
    return with_ends[0].tolist(), with_ends[1].tolist()
