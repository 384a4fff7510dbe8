"""Find where the reference may be wrong: most systems agree with each other, and not with it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sn_wer.analysis.odd_rows import are_empty
from sn_wer.analysis.system import System
from sn_wer.languages.registry import find_language
from sn_wer.matching.arrays.integers import Ints, ints, ranges
from sn_wer.scoring.result import Counts
from sn_wer.scoring.scorer import Scorer
from sn_wer.text.writing_systems import script_of

FEWEST_SYSTEMS = 3
_WORDS_AROUND = 4
_WORDINGS_TRIED = 3  # at one place; trying all would take the square of the number of systems
_WORDINGS_AT_ONCE = 20_000
_ERRORS = Counts._fields.index("lexical_errors")


@dataclass(frozen=True)
class Suspect:
    """One place in a reference. Its words are normalized, and a side with none is ""."""

    id: str
    """The utterance's, or else its number."""
    reference: str
    suggestion: str
    systems: list[str]
    """Those that wrote the suggestion, in any script, spelling or spacing."""
    before: str
    after: str


class _Place(NamedTuple):
    row: int
    words: list[str]
    """The whole reference."""
    start: int
    stop: int
    systems_by_wording: dict[str, list[int]]
    """What the systems that differ from the reference have for those words."""


class _Ranked(NamedTuple):
    rank: tuple[int, ...]
    suspect: Suspect


class _Disputes:
    """All the systems' errors on one line of slots, where gaps (even) and the references' words (odd) take turns."""

    def __init__(self, systems: Sequence[System], orders: Sequence[Ints]) -> None:
        # With several references a row, systems may have been held against different ones.
        first_slots: dict[tuple[int, str], int] = {}
        size, errors, self._wordings = 0, [], []
        for index, (system, order) in enumerate(zip(systems, orders, strict=True)):
            mistakes, shared_rows = system.placed_mistakes(), order.argsort().tolist()
            firsts = np.zeros(len(order), np.int64)
            for own_row, text in mistakes.references.items():
                firsts[own_row] = first = first_slots.setdefault((shared_rows[own_row], text), size)
                size += (first == size) * 2 * (text.count(" ") + 3)
            stretches = mistakes.stretches()
            row, start, stop, wording = stretches[:, ~are_empty(system)[stretches[0]]]  # silence agrees with nothing
            errors.append(np.array((np.full(len(row), index), start, stop, wording, firsts[row]), np.int32).T)
            self._wordings.append(mistakes.vocabulary.words)
        self._split = lru_cache(1)(str.split)  # a recording has thousands of places
        self._references, self._first_slots = list(first_slots), ints(list(first_slots.values()))
        votes, covered = np.zeros(size, np.int16), list(map(_slots_of, errors))
        for slots, _ in covered:
            votes[slots] += 1
        self.contested = (2 * votes > len(systems)).nonzero()[0]
        slots, lengths = map(np.concatenate, zip(*covered, strict=True))
        self._errors, order = np.vstack(errors)[:, :4], slots.argsort(kind="stable")
        self._error_at = np.arange(len(lengths), dtype=np.int32).repeat(lengths)[order]
        self._bounds = slots[order].searchsorted(np.arange(size + 1))

    def runs(self) -> Iterator[list[int]]:
        """Contested slots, in runs that no uncontested word interrupts."""
        slots = self.contested
        breaks = (np.diff(slots) > 1 + slots[1:] % 2).nonzero()[0] + 1
        return (run.tolist() for run in np.split(slots, breaks) if len(run))

    def place(self, first: int, last: int) -> _Place:
        """It grows to hold the errors that reach into these slots."""
        row, text = self._references[self._first_slots.searchsorted(first, "right") - 1]
        errors = self._errors[np.unique(self._error_at[self._bounds[first] : self._bounds[last + 1]])].tolist()
        words, start, stop = self._split(text), min(map(itemgetter(1), errors)), max(map(itemgetter(2), errors))
        found = defaultdict(list)
        for system, own in groupby(errors, itemgetter(0)):
            written, reached = [], start
            for _, own_start, own_stop, wording in own:
                written += [*words[reached:own_start], *self._wordings[system][wording].split()]
                reached = own_stop
            found[" ".join(written + words[reached:stop])].append(system)
        return _Place(row, words, start, stop, found)


def _slots_of(errors: NDArray[np.integer]) -> tuple[Ints, Ints]:
    """The slots that the errors cover, and how many each does."""
    _, start, stop, _, first = errors.T
    lengths = np.maximum(2 * (stop - start) - 1, 1)
    return ranges(first + 2 * start + (stop > start), lengths), lengths


def suspect_references(systems: Sequence[System], orders: Sequence[Ints]) -> list[Suspect]:
    """The most convincing first. `orders` puts each system's rows in the order of the first."""
    if len(systems) < FEWEST_SYSTEMS:
        return []
    disputes, found = _Disputes(systems, orders), []
    runs = disputes.runs()
    while some := list(islice(runs, _WORDINGS_AT_ONCE // len(systems))):
        # An extra word beside a wrong one is part of the same wording.
        places = [disputes.place(run[0] - run[0] % 2, run[-1] + run[-1] % 2) for run in some]
        whole = _judged(places, systems)
        smaller = [
            part
            for run, place, one in zip(some, places, whole, strict=True)
            for slot in (() if one else run)
            if (part := disputes.place(slot, slot)) != place
        ]
        # Among unlike wordings, which word is missing is only the aligner's guess.
        found += [*filter(None, whole), *(one for one in _judged(smaller, systems) if one and one.suspect.suggestion)]
    # The slots of one span all give the same place.
    return [one.suspect for one, _ in groupby(sorted(found, key=itemgetter(0)))]


def _judged(places: list[_Place], systems: Sequence[System]) -> list[_Ranked | None]:
    first = systems[0]
    codes = list(first.languages.names)
    languages = [codes[first.languages.codes[place.row]] for place in places]
    majorities = _majorities(places, languages, len(systems), first.scorer)
    return [_ranked(place, own, systems) if own else None for place, own in zip(places, majorities, strict=True)]


def _majorities(places: list[_Place], languages: list[str], systems: int, scorer: Scorer) -> list[list[str]]:
    """For each place, the wordings that are one by lexical WER, if most systems have them. The commonest is first."""
    sizes = [Counter({text: len(own) for text, own in place.systems_by_wording.items()}) for place in places]
    left = {index: [text for text, _ in own.most_common()] for index, own in enumerate(sizes)}
    found: list[list[str]] = [[] for _ in places]

    def are_most(index: int, wordings: list[str]) -> bool:
        return 2 * sum(map(sizes[index].__getitem__, wordings)) > systems

    for _ in range(_WORDINGS_TRIED):
        pairs: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for index, (commonest, *others) in left.items():
            pairs[languages[index]] += [(commonest, other) for other in others if commonest and other]
        linked = {language: _linked(own, language, scorer) for language, own in pairs.items()}
        for index, (commonest, *others) in list(left.items()):
            same = [commonest, *(other for other in others if (commonest, other) in linked[languages[index]])]
            left[index] = [other for other in others if other not in same]
            if are_most(index, same):
                found[index] = same
            if not are_most(index, left[index]):
                del left[index]
    return found


def _linked(pairs: list[tuple[str, str]], language: str, scorer: Scorer) -> set[tuple[str, str]]:
    if not (pairs := list(dict.fromkeys(pairs))):
        return set()
    with scorer.counter_for(find_language(language)) as counter:
        counts = counter.count([one for one, _ in pairs], [other for _, other in pairs], details=False).counts
    return {pair for pair, errors in zip(pairs, counts[:, _ERRORS].tolist(), strict=True) if not errors}


def _ranked(place: _Place, wordings: list[str], systems: Sequence[System]) -> _Ranked:
    row, words, start, stop, systems_by_wording = place
    agreeing = sorted(system for wording in wordings for system in systems_by_wording[wording])
    script = script_of[words[min(start, len(words) - 1)]] if words else None
    suggestion = max(wordings, key=lambda wording: script_of[wording] == script)
    suspect = Suspect(
        id=systems[0].ids[row] if systems[0].ids else str(row + 1),
        reference=" ".join(words[start:stop]),
        suggestion=suggestion,
        systems=[systems[index].name for index in agreeing],
        before=" ".join(words[max(start - _WORDS_AROUND, 0) : start]),
        after=" ".join(words[stop : stop + _WORDS_AROUND]),
    )
    # A system that has the reference's words speaks for them, and one with a third wording for neither.
    siding = len(systems) - sum(map(len, systems_by_wording.values()))
    return _Ranked((siding - len(agreeing), not suggestion, row, start), suspect)
