"""References that hold alternatives, as in sclite's `{ a / b c / @ }`. The best path is found without listing paths."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sn_wer.errors import InputError
from sn_wer.matching.compiled import Ints, ints
from sn_wer.matching.grid import Link, Rows
from sn_wer.matching.linker import Linker
from sn_wer.matching.vocabulary import FORK
from sn_wer.scoring.aligner import FROM_REFERENCE, MOVE, NO_JUMP
from sn_wer.scoring.inputs import ALTERNATIVE_SIGNS
from sn_wer.scoring.ladder import Ladder

MAX_WORD_PAIRS = 20_000_000
"""Such a reference faces every predicted word: 4,000 words of it, say, against 5,000."""

_NO_WORD = re.compile(r"(?<!\S)@(?!\S)")


class Lattice(NamedTuple):
    pieces: list[str]
    onward: list[list[int]]
    """For each piece but the last, the two that may follow it."""


def lattice_in(text: str) -> Lattice | None:
    """None if the text has no alternatives. Braces with no slash are a gloss, and stay in the text."""
    if "{" not in text or "/" not in text:
        return None
    tokens = ALTERNATIVE_SIGNS.split(text)
    signs = _signs_of_alternatives(tokens, text)
    if not signs:
        return None
    pieces, onward = [""], []
    groups: list[list[int]] = []  # each open group's last fork, and then the pieces that end its alternatives

    def end_piece() -> int:
        onward.append([len(pieces)] * 2)
        pieces.append("")
        return len(pieces) - 2

    for index, token in enumerate(tokens):
        if index not in signs:
            pieces[-1] += _NO_WORD.sub("", token) if groups else token
        elif token == "{":
            groups.append([end_piece()])
        elif token == "/":
            groups[-1].append(end_piece())
            onward[groups[-1][0]][1] = len(pieces) - 1
            groups[-1][0] = end_piece()
        else:
            end_piece()
            for ending in groups.pop()[1:]:
                onward[ending] = [len(pieces) - 1] * 2
    return Lattice(pieces, onward)


def _signs_of_alternatives(tokens: list[str], text: str) -> set[int]:
    signs: set[int] = set()
    groups: list[list[int]] = []
    for index, token in enumerate(tokens):
        if token == "{":
            groups.append([index])
        elif token == "/" and groups:
            groups[-1].append(index)
        elif token == "}" and groups and len(group := groups.pop()) > 1:
            signs.update(group, [index])
    if any(len(group) > 1 for group in groups):
        raise InputError(f"The reference that starts {text[:30]!r} opens alternatives with {{ and never closes them.")
    return signs


def best_paths(
    lattices: list[Lattice], pieces: Rows, prediction: Rows, linker: Linker, rungs: Iterable[Link]
) -> list[list[str]]:
    """For each rung, the text of each lattice's cheapest path. `pieces` has a row for each piece of each in turn."""
    bounds = np.cumsum([0, *(len(lattice.pieces) for lattice in lattices)]).tolist()
    forking = np.concatenate([np.arange(start, stop - 1) for start, stop in pairwise(bounds)])
    onward = np.vstack([ints(lattice.onward) + first for first, lattice in zip(bounds, lattices, strict=False)])
    words, jumps = pieces.words.copy(), np.full((len(pieces.words), 2), NO_JUMP)
    words[pieces.ends[forking]], jumps[pieces.ends[forking]] = FORK, pieces.starts[onward]
    reference = Rows.of(words)
    if (pairs := reference.lengths * prediction.lengths).max() > MAX_WORD_PAIRS:
        raise InputError(
            f"A reference with alternatives has {reference.lengths[pairs.argmax()]:,} words and signs, which is too "
            f"many for a prediction of {prediction.lengths[pairs.argmax()]:,} words. Split the utterance into several."
        )
    ladder, texts = Ladder(reference, prediction, linker, jumps), [text for one in lattices for text in one.pieces]
    chosen = []
    for rung in rungs:
        paths = ladder.paths(rung) if rung <= Link.SCRIPT else ladder.climb().lexical
        taken: Ints = np.zeros(len(texts), np.int64)
        taken[np.searchsorted(pieces.ends, paths.steps[paths.steps[:, MOVE] > 0, FROM_REFERENCE])] = 1
        kept = [text * times for text, times in zip(texts, taken.tolist(), strict=True)]
        chosen.append([" ".join(" ".join(kept[start:stop]).split()) for start, stop in pairwise(bounds)])
    return chosen
