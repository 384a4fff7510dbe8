"""People spell the names from 11 to 99 in more ways than a table can list. Find the one that a word is near."""

from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz.distance import Levenshtein

from sn_wer.languages.number_names import Meaning, everyday_words
from sn_wer.languages.registry import Language
from sn_wer.languages.rough_sounds import CONSONANTS_ONLY, reduced, rough_sounds

_SHORTEST, _LAST_SOUNDS, _LETTERS_AN_EDIT = 5, 3, 4


class Misspellings:
    """A word that is known to mean something else is none: निवासी is a resident, and not नवासी."""

    def __init__(self, names: Iterable[tuple[str, Meaning]], language: Language) -> None:
        self._language = language
        long = [(name, own) for name, own in names if len(name) >= _SHORTEST and _is_below_a_hundred(own)]
        self._edges = {(name[0], name[-1]) for name, _ in long}
        self._by_key = defaultdict[str, list[tuple[str, Meaning]]](list)
        for entry, key in zip(long, self._keys([name for name, _ in long]), strict=True):
            self._by_key[key].append(entry)

    def _keys(self, words: list[str]) -> list[str]:
        """What stays: the first and last letters, the consonants, and the ending, which tells 12 from 12th."""
        sounds = rough_sounds(words, voiced="voicing-unwritten" not in self._language.traits)
        parts = zip(words, reduced(sounds, CONSONANTS_ONLY), sounds, strict=True)
        return [f"{word[0]}{word[-1]} {consonants} {own[-_LAST_SOUNDS:]}" for word, consonants, own in parts]

    def meanings(self, words: list[str]) -> dict[str, list[Meaning]]:
        found, everyday = {}, everyday_words(self._language)
        words = [word for word in words if len(word) >= _SHORTEST and (word[0], word[-1]) in self._edges]
        for word, key in zip(words, self._keys(words), strict=True):
            near = {meaning for name, meaning in self._by_key.get(key, ()) if _is_near(word, name)}
            found[word] = list(near) * (len(near) == 1 and word not in everyday)
        return found


def _is_below_a_hundred(meaning: Meaning) -> bool:
    return len(meaning) == 1 and 10 < meaning[0].value < 100


def _is_near(word: str, name: str) -> bool:
    return Levenshtein.distance(word, name) <= max(len(word), len(name)) // _LETTERS_AN_EDIT
