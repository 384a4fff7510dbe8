"""Lay an utterance open, word by word."""

from collections.abc import Iterator
from itertools import pairwise, zip_longest

from rapidfuzz.distance import Levenshtein

from sn_wer.matching.grid import Link
from sn_wer.scoring import aligner
from sn_wer.scoring.result import Step, StepKind

_EDITS: dict[str, StepKind] = {"replace": "substitution", "delete": "deletion", "insert": "insertion"}
_MOVES: dict[int, StepKind] = {
    Link.EQUAL: "script",
    Link.SCRIPT: "script",
    Link.SPELLING: "spelling",
    Link.SPACING: "spacing",
    Link.NUMBER: "number",
    aligner.SUBSTITUTION: "substitution",
    aligner.DELETION: "deletion",
    aligner.INSERTION: "insertion",
}


def word_steps(reference: list[str], prediction: list[str], symbols: tuple[str, str]) -> Iterator[Step]:
    """jiwer's alignment of the rewritten texts, given as symbols, showing the words as they were before rewriting."""
    for edit, start, stop, other_start, other_stop in Levenshtein.opcodes(*symbols).as_list():
        for word, other in zip_longest(reference[start:stop], prediction[other_start:other_stop], fillvalue=""):
            yield Step(_EDITS.get(edit) or ("correct" if word == other else "script"), word, other)


def lexical_steps(reference: list[str], prediction: list[str], path: list[list[int]]) -> Iterator[Step]:
    """A span is one step, with spaces between its words."""
    _, first, other_first, _ = path[0]
    for (move, start, other_start, _), (_, stop, other_stop, _) in pairwise(path):
        words = " ".join(reference[start - first : stop - first])
        others = " ".join(prediction[other_start - other_first : other_stop - other_first])
        yield Step("correct" if words == others else _MOVES[move], words, others)
