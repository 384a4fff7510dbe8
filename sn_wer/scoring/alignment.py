"""Lay an utterance open, word by word."""

from itertools import zip_longest

import jiwer

from sn_wer.scoring.result import Step, StepKind
from sn_wer.scoring.rewriters import Rewritten

_KINDS: dict[str, StepKind] = {
    "equal": "correct",
    "substitute": "substitution",
    "delete": "deletion",
    "insert": "insertion",
}


def align(words: Rewritten, rewritten: Rewritten) -> tuple[Step, ...]:
    """jiwer's alignment of the rewritten texts, showing the words as they were before rewriting."""
    steps = []
    for chunk in jiwer.process_words(" ".join(rewritten[0]), " ".join(rewritten[1])).alignments[0]:
        references = words[0][chunk.ref_start_idx : chunk.ref_end_idx]
        predictions = words[1][chunk.hyp_start_idx : chunk.hyp_end_idx]
        for reference, prediction in zip_longest(references, predictions, fillvalue=""):
            forgiven = chunk.type == "equal" and reference != prediction
            steps.append(Step("script" if forgiven else _KINDS[chunk.type], reference, prediction))
    return tuple(steps)
