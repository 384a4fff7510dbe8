"""Show which words of two numbers were right, and which were wrong."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from sn_wer.matching.link import Phrase, Portion
from sn_wer.matching.number_reading.fields import Reading

_LABEL = re.compile("^(?:letter|text):|^[a-z].*")
FieldStep = tuple[bool, Reading, Reading]
"""Whether it is right, and its fields in the reference and in the prediction."""


def as_portions(steps: list[FieldStep], phrases: tuple[Phrase, Phrase]) -> list[Portion]:
    """Right steps run together. A word that a portion does not hold whole is shown by its digits."""
    merged: list[FieldStep] = []
    for is_right, run in groupby(steps, lambda step: step[0]):
        own = list(run)
        merged += [(True, sum((one[1] for one in own), ()), sum((one[2] for one in own), ()))] if is_right else own
    are_right, reference, prediction = map(list, zip(*merged, strict=True))
    return list(map(Portion, are_right, _texts(reference, phrases[0]), _texts(prediction, phrases[1])))


def _texts(readings: list[Reading], phrase: Phrase) -> Iterator[str]:
    fields_in = Counter(word for reading in readings for field in reading for word in {*field.words})
    # A word with no field of its own, such as "double", goes with the next.
    owners = [min((word for word in fields_in if word >= at), default=max(fields_in)) for at in range(len(phrase))]
    for reading in readings:
        texts = []
        for word, count in Counter(word for field in reading for word in dict.fromkeys(field.words)).items():
            whole = " ".join(text for text, owner in zip(phrase, owners, strict=True) if owner == word)
            piece = "".join(_LABEL.sub("", field.text) for field in reading if word in field.words)
            texts.append(piece if piece and count < fields_in[word] else whole)
        yield " ".join(texts)
