"""Real errors that are hard to tell from spelling: a word against a romanization of a word one edit away."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping

from rapidfuzz.distance import Levenshtein

Lexicon = Mapping[str, set[str]]
"""Each native word's attested spellings."""


def neighbours_in(lexicon: Lexicon) -> dict[str, list[str]]:
    """For each word that has any, the words one edit away with which it shares no attested spelling."""
    by_deletion = defaultdict(set)
    for word in lexicon:
        for key in _deletions(word):
            by_deletion[key].add(word)
    found = {
        word: sorted(
            other
            for other in {other for key in _deletions(word) for other in by_deletion[key]}
            if lexicon[word].isdisjoint(lexicon[other]) and Levenshtein.distance(word, other) == 1
        )
        for word in sorted(lexicon)
    }
    return {word: neighbours for word, neighbours in found.items() if neighbours}


def near_misses(lexicon: Lexicon, generator: random.Random) -> Iterator[tuple[str, str]]:
    """Pair each word that has a neighbour with a spelling of one."""
    for word, neighbours in neighbours_in(lexicon).items():
        yield word, generator.choice(sorted(lexicon[generator.choice(neighbours)]))


def _deletions(word: str) -> list[str]:
    return [word, *(word[:index] + word[index + 1 :] for index in range(len(word)))]
