"""Build the pairs that costs are fitted to: right spellings, and wrong words that come close."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from sn_wer.languages.english import pronunciations
from sn_wer.languages.registry import Language
from sn_wer.text.normalize import normalizer_for
from sn_wer.text.writing_systems import LATIN, script_of
from sn_wer.validation.near_misses import Lexicon, near_misses

WeightedPairs = dict[tuple[str, str], float]

# Slips of the ear. Where people also spell this way, their spellings outweigh these.
_CONFUSIONS = [
    *("k kh", "g gh", "ch chh", "j jh", "t th", "d dh", "p ph", "b bh", "s sh"),
    *("k g", "t d", "p b", "ch j", "b v", "n m", "r l", "s z", "d r", "ch s"),
    *("a e", "a i", "a o", "a u", "a aa", "e i", "o u", "i u", "e ai", "o au"),
]
_COMMON_WORDS = 800
_LONGEST_LOOKALIKE = 6
_SOUNDS = re.compile("chh|[kgcjtdpbs]h|aa|ee|oo|ai|au|.")


class PairReader:
    """Keeps the pairs that are one native word and one Latin word."""

    def __init__(self, language: Language) -> None:
        self._normalizer = normalizer_for(language.conventions())
        self._scripts = language.script, LATIN

    def words(self, rows: Iterable[list[str]]) -> Counter[tuple[str, str]]:
        """From rows of native text, its spelling, and perhaps a count."""
        counts: Counter[tuple[str, str]] = Counter()
        for native, latin, *count in rows:
            for pair in self._aligned(native, latin):
                counts[pair] += int(count[0]) if count else 1
        return counts

    def _aligned(self, native: str, latin: str) -> Iterator[tuple[str, str]]:
        sides = self._normalizer.words(native), self._normalizer.words(latin)
        if len(sides[0]) == len(sides[1]):
            yield from (
                pair for pair in zip(*sides, strict=True) if tuple(map(script_of.__getitem__, pair)) == self._scripts
            )


def scaled(pairs: WeightedPairs, total: float) -> WeightedPairs:
    factor = total / (sum(pairs.values()) or 1)
    return {pair: weight * factor for pair, weight in pairs.items()}


def damped(counts: Counter[tuple[str, str]], power: float) -> WeightedPairs:
    """Weigh each word by its count to this power, shared among its spellings."""
    totals: Counter[str] = Counter()
    for (native, _), count in counts.items():
        totals[native] += count
    return {pair: count * totals[pair[0]] ** (power - 1) for pair, count in counts.items()}


def as_lexicon(pairs: Iterable[tuple[str, str]]) -> Lexicon:
    lexicon = defaultdict(set)
    for native, latin in pairs:
        lexicon[native].add(latin)
    return lexicon


def near_pairs(lexicon: Lexicon, generator: random.Random) -> WeightedPairs:
    """Three draws for each word that has a neighbour."""
    return dict(Counter(pair for _ in range(3) for pair in near_misses(lexicon, generator)))


def common_confusions(counts: Counter[tuple[str, str]]) -> WeightedPairs:
    """Each common word against the like spellings of other common words, unless people also spell it so."""
    totals: Counter[str] = Counter()
    usual = {}
    for (native, latin), count in reversed(counts.most_common()):
        totals[native] += count
        usual[native] = latin
    words = [word for word, total in totals.most_common(_COMMON_WORDS) if total > 2]
    spellings = [usual[word] for word in words]
    return {
        (word, latin): 0.5 * (totals[word] * totals[words[index]]) ** 0.25
        for word in words
        for latin, _, index in process.extract(
            usual[word],
            spellings,
            scorer=Levenshtein.distance,
            score_cutoff=4 if len(usual[word]) < 7 else 2,
            limit=None,
        )
        if counts[word, latin] < 0.02 * totals[word]
    }


def english_lookalikes(counts: Counter[tuple[str, str]]) -> WeightedPairs:
    """Each common word against the short English words that look like it, as a hallucination would offer them."""
    english = [word for word in pronunciations() if len(word) <= _LONGEST_LOOKALIKE and word + "s" in pronunciations()]
    return {
        (native, word): count**0.5
        for (native, latin), count in counts.most_common(_COMMON_WORDS)
        if len(latin) <= _LONGEST_LOOKALIKE and latin not in pronunciations()
        for word, *_ in process.extract(latin, english, scorer=Levenshtein.distance, score_cutoff=2, limit=30)
        if (native, word) not in counts
    }


def misheard_pairs(right: WeightedPairs, lexicon: Lexicon, generator: random.Random, count: int) -> WeightedPairs:
    """Right spellings with one sound changed, dropped or added, as a recognizer would."""
    others = defaultdict(list)
    for confusion in _CONFUSIONS:
        one, other = confusion.split()
        others[one].append(other)
        others[other].append(one)
    found: Counter[tuple[str, str]] = Counter()
    for native, latin in generator.choices(list(right), list(right.values()), k=count):
        sounds = _SOUNDS.findall(latin)
        index = generator.randrange(len(sounds))
        sounds[index] = generator.choice([*others[sounds[index]] * 2, "", sounds[index] + generator.choice("aeiounrh")])
        if (misheard := "".join(sounds)) and misheard not in lexicon[native]:
            found[native, misheard] += 1
    return dict(found)
