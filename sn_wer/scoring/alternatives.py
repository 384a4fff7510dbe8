"""References that hold alternatives, as in sclite's `{ a / b c / @ }`. The best path is found without listing paths."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sn_wer.errors import InputError
from sn_wer.matching.compiled import Flags, Ints, ints
from sn_wer.matching.grid import Link, Rows
from sn_wer.matching.linker import Linker
from sn_wer.matching.vocabulary import END, FORK
from sn_wer.scoring.aligner import FROM_PREDICTION, FROM_REFERENCE, MOVE, NO_JUMP
from sn_wer.scoring.inputs import ALTERNATIVE_SIGNS
from sn_wer.scoring.ladder import Ladder

MAX_WORD_PAIRS = 20_000_000
"""Such a reference faces every predicted word. Past this, 4,000 words against 5,000, it is solved in parts."""

_PLACES_A_PART = 200
_WORDS_AROUND_A_CUT = 8
_LONGEST_USUAL_ALTERNATIVE = 4

NO_WORD = re.compile(r"(?<!\S)@(?!\S)")


class Lattice(NamedTuple):
    pieces: list[str]
    onward: list[list[int]]
    """For each piece but the last, the two that may follow it."""
    is_outside: list[bool]
    """For each piece, whether it stands outside all braces."""

    def first_path(self) -> list[bool]:
        """For each piece, whether it is on the path that takes every first alternative."""
        taken, piece = [False] * len(self.pieces), 0
        while piece < len(self.onward):
            taken[piece], piece = True, self.onward[piece][0]
        return [*taken[:-1], True]


def lattice_in(text: str) -> Lattice | None:
    """None if the text has no alternatives. Braces with no slash are a gloss, and stay in the text."""
    if "{" not in text or "/" not in text:
        return None
    tokens = ALTERNATIVE_SIGNS.split(text)
    signs = _signs_of_alternatives(tokens, text)
    if not signs:
        return None
    pieces, onward, outside = [""], [], {0}
    groups: list[list[int]] = []  # each open group's last fork, and then the pieces that end its alternatives

    def end_piece() -> int:
        onward.append([len(pieces)] * 2)
        pieces.append("")
        return len(pieces) - 2

    for index, token in enumerate(tokens):
        if index not in signs:
            pieces[-1] += NO_WORD.sub("", token) if groups else token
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
            if not groups:
                outside.add(len(pieces) - 1)
    return Lattice(pieces, onward, [piece in outside for piece in range(len(pieces))])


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
    if any(_opens_alternatives(tokens, *group[:2]) for group in groups if len(group) > 1):
        raise InputError(f"The reference that starts {text[:30]!r} opens alternatives with {{ and never closes them.")
    return signs


def _opens_alternatives(tokens: list[str], brace: int, slash: int) -> bool:
    """A stray brace is punctuation, if the next slash is far off and inside a word, as in km/h."""
    first = "".join(tokens[brace + 1 : slash])
    return 0 < len(first.split()) <= _LONGEST_USUAL_ALTERNATIVE or first[-1:].isspace()


def best_paths(
    lattices: list[Lattice], pieces: Rows, prediction: Rows, linker: Linker, rungs: Iterable[Link]
) -> list[list[str]]:
    """For each rung, the text of each lattice's cheapest path. `pieces` has a row for each piece of each in turn."""
    bounds = np.cumsum([0, *(len(lattice.pieces) for lattice in lattices)]).tolist()
    forking = np.concatenate([np.arange(start, stop - 1) for start, stop in pairwise(bounds)])
    onward = np.vstack([ints(lattice.onward) + first for first, lattice in zip(bounds, lattices, strict=False)])
    words, jumps = pieces.words.copy(), np.full((len(pieces.words), 2), NO_JUMP)
    words[pieces.ends[forking]], jumps[pieces.ends[forking]] = FORK, pieces.starts[onward]
    reference, piece_ends = Rows.of(words), pieces.ends
    if (is_long := reference.lengths * prediction.lengths > MAX_WORD_PAIRS).any():
        cuts, other_cuts = _cuts(lattices, pieces, reference, prediction, linker, is_long)
        # A jump to where a part is cut off must land on that part's END.
        jumps = np.insert(np.where(jumps == NO_JUMP, NO_JUMP, jumps + np.searchsorted(cuts, jumps)), cuts, NO_JUMP, 0)
        piece_ends = piece_ends + np.searchsorted(cuts, piece_ends, "right")
        reference = Rows.of(np.insert(words, cuts, END))
        prediction = Rows.of(np.insert(prediction.words, other_cuts, END))
    if (pairs := reference.lengths * prediction.lengths).max() > MAX_WORD_PAIRS:
        raise InputError(
            f"A reference has {reference.lengths[pairs.argmax()]:,} words and signs in one group of alternatives, too "
            f"many to face {prediction.lengths[pairs.argmax()]:,} words. Give each version as a reference of its own."
        )
    ladder, texts = Ladder(reference, prediction, linker, jumps), [text for one in lattices for text in one.pieces]
    chosen = []
    for rung in rungs:
        paths = ladder.paths(rung) if rung <= Link.SCRIPT else ladder.climb().lexical
        taken: Ints = np.zeros(len(texts), np.int64)
        taken[np.searchsorted(piece_ends, paths.steps[paths.steps[:, MOVE] > 0, FROM_REFERENCE])] = 1
        kept = [text * times for text, times in zip(texts, taken.tolist(), strict=True)]
        chosen.append([" ".join(" ".join(kept[start:stop]).split()) for start, stop in pairwise(bounds)])
    return chosen


def _cuts(
    lattices: list[Lattice], pieces: Rows, reference: Rows, prediction: Rows, linker: Linker, is_long: Flags
) -> tuple[Ints, Ints]:
    """Where to cut both sides of the long rows: outside braces, and where the first path matches most words around."""
    is_plain = pieces.spread(np.concatenate([one.first_path() for one in lattices])) & (reference.words != FORK)
    plain = Rows.of(reference.words[is_plain])
    steps = Ladder(plain, prediction, linker).paths(Link.SCRIPT).steps
    steps = steps[steps[:, MOVE] > 0]
    is_outside = pieces.spread(np.concatenate([one.is_outside for one in lattices]))
    # A match outside braces is on every path, and so says more.
    weights = (steps[:, MOVE] <= Link.SCRIPT.value) * (1 + is_outside[is_plain][steps[:, FROM_REFERENCE]])
    matches = np.convolve(weights, np.ones(_WORDS_AROUND_A_CUT, np.int64), "same")
    places = (is_outside & reference.spread(is_long)).nonzero()[0]
    step_at = np.searchsorted(steps[:, FROM_REFERENCE], (is_plain.cumsum() - is_plain)[places])
    ranked = np.lexsort((-matches[step_at], places // _PLACES_A_PART))
    best = ranked[np.unique(places[ranked] // _PLACES_A_PART, return_index=True)[1]]
    return places[best], steps[step_at[best], FROM_PREDICTION]
