"""Links for a word that changes script in the middle, such as courtात.

Its first or last run of one script is set aside if the other word has it too. The words link as what is left does.
"""

import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from sn_wer.languages.brahmic import VIRAMA, VOWEL_SIGNS, from_common, to_common
from sn_wer.matching.arrays.grid import links_among
from sn_wer.matching.arrays.integers import Ints, lengths_of, starts_of
from sn_wer.matching.arrays.known_pairs import KnownPairs
from sn_wer.matching.arrays.vocabulary import FORK, Vocabulary, distinct
from sn_wer.matching.link import Link
from sn_wer.matching.source import SCRIPT_NUMBERS, Facing, Source
from sn_wer.text.writing_systems import BRAHMIC_BLOCKS, MIXED, script_of, script_runs

_Affixes = tuple[str, str]
_JOINING_VOWELS = ("ि", "े")
_AFTER_ALL = chr(0x10FFFF)


def _affixes(mixed: str) -> list[_Affixes]:
    first, *middle, last = script_runs(mixed)
    return [(first, last)] if len(middle) == 1 else [] if middle else [(first, ""), ("", last)]


def _cores(word: str, prefix: str, suffix: str) -> list[str]:
    if not (word.startswith(prefix) and word.endswith(suffix)):
        return []
    core = word[len(prefix) : len(word) - len(suffix)]
    if not core or script_of[core] == MIXED:
        return []
    if not suffix or script_of[core] not in BRAHMIC_BLOCKS:
        return [core]
    # A vowel sign in the ending takes the place of the stem's own vowel, and i or e may join a stem to its ending.
    has_lost_its_vowel = to_common(suffix[0]) in VOWEL_SIGNS and unicodedata.category(core[-1]) == "Lo"
    stem = core if has_lost_its_vowel else core[:-1] if to_common(core[-1]) in _JOINING_VOWELS else ""
    return [core, stem + from_common(VIRAMA, script_of[core])] if stem else [core]


def differing_parts(mixed: str, other: str) -> Iterator[tuple[str, str]]:
    for affixes in _affixes(mixed):
        yield from ((core, rest) for core in _cores(mixed, *affixes) for rest in _cores(other, *affixes))


class MixedScripts(Source):
    rung = Link.SCRIPT

    def find(self, facing: Facing) -> None:
        grid, mixed = facing.grid, SCRIPT_NUMBERS[MIXED]
        if mixed in facing.present[0]:
            part = grid.facing_each_other(facing.scripts[0] == mixed, grid.prediction > FORK)
            self._pairs(part.reference, part.prediction).mark(part)
        if mixed in facing.present[1]:
            part = grid.facing_each_other(grid.reference > FORK, facing.scripts[1] == mixed)
            self._pairs(part.prediction, part.reference).mark(part)

    def _pairs(self, mixed: Ints, faced: Ints) -> KnownPairs:
        """Every link between one of the mixed words and one that they face."""
        vocabulary, by_affixes = self._vocabulary, defaultdict(list)
        for word in vocabulary.spell(distinct(mixed)):
            for affixes in _affixes(word):
                by_affixes[affixes].append(word)
        forwards = sorted(vocabulary.spell(distinct(faced)))
        backwards = sorted(other[::-1] for other in forwards)
        groups: tuple[list[list[tuple[str, str]]], ...] = [], []
        for (prefix, suffix), words in by_affixes.items():
            ending = [word[::-1] for word in _starting(backwards, suffix[::-1])] if not prefix else []
            for side, members in zip(groups, (words, _starting(forwards, prefix) if prefix else ending), strict=True):
                side.append([(word, core) for word in members for core in _cores(word, prefix, suffix)])
        (numbers, cores, counts), (others, other_cores, other_counts) = (_flat(side, vocabulary) for side in groups)
        low, mark = starts_of(other_counts).repeat(counts), self._linker.marker(Link.SPELLING)
        places, other_places, links = links_among(cores, other_cores, low, low + other_counts.repeat(counts), mark)
        return KnownPairs(numbers[places], others[other_places], links)


def _starting(ordered: list[str], start: str) -> list[str]:
    return ordered[bisect_left(ordered, start) : bisect_left(ordered, start + _AFTER_ALL)]


def _flat(groups: list[list[tuple[str, str]]], vocabulary: Vocabulary) -> tuple[Ints, Ints, Ints]:
    words, cores = (vocabulary.numbers(pair[index] for group in groups for pair in group) for index in (0, 1))
    return words, cores, lengths_of(groups)
