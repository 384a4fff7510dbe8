"""Rows with several references: count against each, and keep the closest."""

from dataclasses import replace
from itertools import chain
from typing import cast

import numpy as np

from sn_wer.matching.arrays.integers import Ints, lengths_of, starts_of
from sn_wer.matching.link import LEXICAL_RUNGS
from sn_wer.scoring.alternatives import lattice_in
from sn_wer.scoring.counting import BatchCounts, ErrorCounter
from sn_wer.scoring.inputs import Pairs
from sn_wer.scoring.result import Counts

_COLUMN = {name: index for index, name in enumerate(Counts._fields)}
_CAUSES = [_COLUMN[f"{rung.kind}_errors"] for rung in LEXICAL_RUNGS]
_OWN_FEWEST = [_COLUMN[name] for name in ("raw_errors", "errors", "character_errors", "sn_character_errors")]
_LEXICAL = [_COLUMN[name] for name in ("lexical_errors", "lexical_deletions", "lexical_insertions")]


def count_pairs(counter: ErrorCounter, pairs: Pairs, *, details: bool, lexical: bool = True) -> BatchCounts:
    references = cast("list[str]", pairs.references)
    if pairs.have_one_reference and not any(lattice_in(text) for text in references if "{" in text):
        return counter.count(references, pairs.predictions, details=details, lexical=lexical)
    candidates = _candidates(counter, pairs)
    references = list(chain.from_iterable(candidates))
    predictions = [said for said, texts in zip(pairs.predictions, candidates, strict=True) for _ in texts]
    every, utterances, trace = counter.count(references, predictions, details=details, lexical=lexical)
    sizes = lengths_of(candidates)
    rows, firsts = np.arange(len(pairs)).repeat(sizes), starts_of(sizes)

    def column(name: str) -> Ints:
        return every[:, _COLUMN[name]]

    # Ties go to the longer reference, and never to the order in which the references came.
    closeness = column("raw_errors"), -column("reference_words"), column("errors"), column("sn_errors")
    closest = np.lexsort((*closeness, rows))[firsts]
    lexically_closest = np.lexsort((*closeness, column("lexical_errors"), rows))[firsts]
    counts = every[closest]
    # Each measure takes its own fewest errors, or one kind of writing would be blamed for the choice of a reference.
    counts[:, _OWN_FEWEST] = np.minimum.reduceat(every[:, _OWN_FEWEST], firsts)
    counts[:, _LEXICAL] = every[lexically_closest][:, _LEXICAL]
    on_rungs = column("sn_errors")[:, None] - np.pad(every[:, _CAUSES].cumsum(axis=1), ((0, 0), (1, 0)))
    counts[:, _CAUSES] = -np.diff(np.minimum.reduceat(on_rungs, firsts))
    if details:
        utterances = [
            replace(utterances[one], lexical_alignment=utterances[other].lexical_alignment, counts=Counts._make(own))
            for one, other, own in zip(closest, lexically_closest, counts.tolist(), strict=True)
        ]
    return BatchCounts(counts, utterances, trace._replace(rows=lexically_closest))


def _candidates(counter: ErrorCounter, pairs: Pairs) -> list[list[str]]:
    """Each row's references in a fixed order, with those that hold alternatives replaced by their best paths."""
    candidates = [sorted(pair.written_references) for pair in pairs]
    found = [
        (row, text, lattice)
        for row, texts in enumerate(candidates)
        for text in texts
        if "{" in text and (lattice := lattice_in(text))
    ]
    if found:
        paths = counter.closest_texts([lattice for *_, lattice in found], [pairs.predictions[row] for row, *_ in found])
        for (row, text, _), texts in zip(found, paths, strict=True):
            candidates[row] = sorted({*candidates[row], *texts} - {text})
    return candidates
