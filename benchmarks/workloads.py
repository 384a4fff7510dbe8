"""Inputs for the speed benchmarks: Dakshina's sentences, cut and mixed, with a fifth of the words wrong."""

import random
from pathlib import Path

from benchmarks import dakshina

_WRONG_SHARE = 0.2

Texts = tuple[list[str], list[str]]


def utterances(folder: Path, count: int, language: str = "hi", *, romanized: bool) -> Texts:
    """Distinct utterances, each the start of one sentence and the end of another."""
    natives, romans = dakshina.sentences(folder, language)
    rows = [(native.split(), roman.split()) for native, roman in zip(natives, romans, strict=True)]
    sentences = [list(zip(native, roman, strict=True)) for native, roman in rows if len(native) == len(roman)]
    tokens = [pair for sentence in sentences for pair in sentence]
    generator = random.Random(0)
    made: dict[str, str] = {}
    while len(made) < count:
        one, other = generator.sample(sentences, 2)
        pairs = one[: len(one) // 2] + other[len(other) // 2 :]
        heard = (generator.choice(tokens) if generator.random() < _WRONG_SHARE else pair for pair in pairs)
        made[" ".join(native for native, _ in pairs)] = " ".join(pair[romanized] for pair in heard)
    return list(made), list(made.values())


def long_pair(folder: Path, words: int) -> Texts:
    references, predictions = utterances(folder, words // 8, romanized=True)
    return [" ".join(" ".join(references).split()[:words])], [" ".join(" ".join(predictions).split()[:words])]


def loops(folder: Path, count: int) -> Texts:
    references, predictions = utterances(folder, count, romanized=True)
    firsts = [prediction.split()[0] for prediction in predictions]
    return references, [f"{word} " * 400 if index % 2 else (word * 5000)[:5000] for index, word in enumerate(firsts)]
