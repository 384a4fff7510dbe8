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


def with_alternatives(folder: Path) -> Texts:
    """Half an hour of speech, whose reference has one group of alternatives."""
    (reference,), predictions = long_pair(folder, 4400)
    return ["{ यह / ये } " + reference], predictions


def telephone_numbers(_: Path, count: int) -> Texts:
    """Said digit by digit, and written as one numeral. One digit in 25 is misheard."""
    generator, names = random.Random(0), "शून्य एक दो तीन चार पाँच छह सात आठ नौ".split()  # noqa: SIM905
    said = [generator.choices(range(10), k=10) for _ in range(count)]
    heard = ([generator.randrange(10) if generator.random() < 0.04 else digit for digit in own] for own in said)
    return (
        [f"मेरा नंबर {' '.join(names[digit] for digit in digits)} है" for digits in said],
        [f"मेरा नंबर {''.join(map(str, digits))} है" for digits in heard],
    )


ACCEPTED_PHRASES = [("कंपनी", f"firm{number} corp") for number in range(5000)]


def accepted_phrases(_: Path) -> Texts:
    return [f"वह {word} बंद {word} है" for word, _ in ACCEPTED_PHRASES], [f"वह {own} बंद है" for _, own in ACCEPTED_PHRASES]
