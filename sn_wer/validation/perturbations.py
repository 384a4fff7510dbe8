"""Make predictions whose faults are known: only script, or only wrong words."""

import random
from collections.abc import Callable
from typing import Literal

from sn_wer.scoring.inputs import Pair
from sn_wer.validation.corpus import Corpus, Sentence

Replacement = Literal["native", "romanized", "near"]


def _pairs(corpus: Corpus, predict: Callable[[Sentence], list[str]]) -> list[Pair]:
    return [Pair(" ".join(predict(row)), (" ".join(row.reference),), corpus.language) for row in corpus.sentences]


def romanized(corpus: Corpus, share: float, seed: int) -> list[Pair]:
    """With one seed, a larger share romanizes the same words and more, so that the curves are smooth."""
    generator = random.Random(seed)
    return _pairs(
        corpus,
        lambda row: [
            latin if generator.random() < share else word
            for word, latin in zip(row.prediction, row.romanized_prediction, strict=True)
        ],
    )


def replaced(corpus: Corpus, share: float, kind: Replacement, seed: int) -> list[Pair]:
    """The references with a share of their words replaced by other words of the corpus."""
    generator = random.Random(f"{seed} {share}")

    def wrong(word: str) -> str:
        if kind == "near":
            neighbours = corpus.neighbours.get(word)
            return generator.choice(list(corpus.spellings[generator.choice(neighbours)])) if neighbours else word
        if len(corpus.spellings) < 2:
            return word
        while (other := generator.choice(corpus.tokens))[0] == word:
            pass
        return other[0] if kind == "native" else other[1]

    return _pairs(corpus, lambda row: [wrong(word) if generator.random() < share else word for word in row.reference])


def shuffled(corpus: Corpus, seed: int, *, in_latin: bool) -> list[Pair]:
    generator = random.Random(seed)
    return _pairs(
        corpus, lambda row: generator.sample(row.romanized_reference if in_latin else row.reference, len(row.reference))
    )
