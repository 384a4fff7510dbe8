"""Latin spellings that owe nothing to the matcher's tables or to the paper's schemes."""

from collections import Counter
from functools import cache
from typing import Any

from rapidfuzz.distance import Levenshtein

from sn_wer.text.normalize import Normalizer
from sn_wer.text.words import LONGEST_WORD


@cache
def _uroman() -> Any:
    import uroman  # reads its own tables for a few seconds

    return uroman.Uroman()


def by_machine(word: str, normalizer: Normalizer) -> str:
    romanized = _uroman().romanize_string(word) if len(word) <= LONGEST_WORD else word
    return "".join(normalizer.words(romanized)) or word


def by_people(words: list[str], romanized: list[str], normalizer: Normalizer) -> list[str]:
    """Share out a person's romanization of a sentence among its words.

    People split and join words, so a word may get several Latin words or none. Nothing is dropped, and no method
    under test has a say: where the counts differ, each Latin word goes to the word whose uroman form it overlaps most.
    """
    if len(words) == len(romanized) or not words:
        return romanized[: len(words)]
    guesses = [by_machine(word, normalizer) for word in words]
    word_at = [index for index, guess in enumerate(guesses) for _ in guess + " "]
    latin_at = [index for index, latin in enumerate(romanized) for _ in latin + " "]
    overlaps: list[Counter[int]] = [Counter() for _ in romanized]
    for block in Levenshtein.editops(" ".join(guesses), " ".join(romanized)).as_matching_blocks():
        for offset in range(block.size):
            overlaps[latin_at[block.b + offset]][word_at[block.a + offset]] += 1
    shares: list[list[str]] = [[] for _ in words]
    index = 0
    for latin, overlap in zip(romanized, overlaps, strict=True):
        index = overlap.most_common(1)[0][0] if overlap else index
        shares[index].append(latin)
    return [" ".join(share) for share in shares]
