"""Count the errors of a batch of utterances in one language."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sn_wer.languages.registry import Language
from sn_wer.matching.arrays.integers import Ints, ints
from sn_wer.matching.arrays.rows import Rows
from sn_wer.matching.arrays.vocabulary import Feature
from sn_wer.matching.link import LEXICAL_RUNGS, Link
from sn_wer.matching.linker import Linker
from sn_wer.matching.transliteration import token_rewriter
from sn_wer.scoring.aligner import DELETION, INSERTION
from sn_wer.scoring.alternatives import Lattice, best_paths
from sn_wer.scoring.characters import Joiner
from sn_wer.scoring.distances import Symbols, distances, word_distances
from sn_wer.scoring.inputs import MAX_CHARACTERS, too_long
from sn_wer.scoring.ladder import Ladder
from sn_wer.scoring.result import Counts, Utterance
from sn_wer.scoring.rewriting import Rewriter, Sides
from sn_wer.scoring.settings import DEFAULT_METHOD, Settings
from sn_wer.scoring.steps import lexical_steps, word_steps
from sn_wer.scoring.tokens import Tokenizer
from sn_wer.scoring.trace import Trace
from sn_wer.text.writing_systems import NO_SCRIPT, script_of

_SIZE_WHEN_NEW = 4_000


class BatchCounts(NamedTuple):
    counts: Ints
    """A row of `Counts` for each utterance."""
    utterances: list[Utterance]
    """Empty unless details were asked for."""
    trace: Trace


class ErrorCounter:
    """Holds all that has been learned of the words so far."""

    def __init__(
        self, language: Language, settings: Settings, accepted: Sequence[tuple[str, str]], ignored: Sequence[str]
    ) -> None:
        self._language = language
        self._by_the_paper = settings.method != DEFAULT_METHOD
        normalizer = settings.normalizer_for(language)
        pairs = ((tuple(normalizer.words(one)), tuple(normalizer.words(other))) for one, other in accepted)
        self.linker = Linker(language, pairs, across_scripts=not self._by_the_paper)
        self._vocabulary = self.linker.vocabulary
        convert = token_rewriter(settings.method, language, normalizer) if self._by_the_paper else None
        self.tokenizer = Tokenizer(
            self._vocabulary, normalizer, convert, ignored, removes_markup=settings.normalize_markup
        )
        self._joiner = Joiner(self._vocabulary)
        self._rewriter = Rewriter(self.linker)
        on_script = (*language.scripts, NO_SCRIPT)
        self._off_script = Feature(
            self._vocabulary, lambda words: [script_of[word] not in on_script for word in words], dtype=bool
        )

    @property
    def size(self) -> int:
        """The memory held, as a number of ordinary words."""
        return _SIZE_WHEN_NEW + self.linker.size + self.tokenizer.tokens.size // 2

    def count(
        self, references: Sequence[str], predictions: Sequence[str], *, details: bool, lexical: bool = True
    ) -> BatchCounts:
        reference, prediction = self.tokenizer.read(references), self.tokenizer.read(predictions)
        words = reference.words, prediction.words
        characters = self._characters(words)
        for side, own in zip(words, characters, strict=True):
            if own.lengths.max() > MAX_CHARACTERS:
                start = " ".join(self._vocabulary.spell(side.row(int(own.lengths.argmax()))[:30]))[:30]
                raise too_long(f"Once normalized, the text that starts {start!r}")
        converted = reference.converted, prediction.converted
        signs = reference.signs, prediction.signs
        script, paths, errors, portions = Ladder(*converted, self.linker).climb(signs, past_script=lexical)
        trace = Trace(words, converted, paths, portions, self._vocabulary, np.arange(len(references)))
        rewritten, deletions = self._rewriter.rewrite(converted, script)

        character_errors = distances(*characters)
        sn_character_errors, sn_characters = character_errors.copy(), characters[0].lengths
        changed = self._rewriter.in_several_scripts(words) | (script.times(Link.SCRIPT.value) > 0) | self._by_the_paper
        if changed.any():
            read = rewritten if self._by_the_paper else self._rewriter.read_the_rest(rewritten, script, changed)
            as_read = self._characters((read[0].chosen(changed), read[1].chosen(changed)))
            sn_character_errors[changed], sn_characters[changed] = distances(*as_read), as_read[0].lengths

        columns = {
            "utterances": np.ones(len(references), np.int64),
            "raw_errors": word_distances(reference.tokens, prediction.tokens),
            "raw_reference_words": reference.tokens.lengths,
            "errors": word_distances(*words),
            "reference_words": reference.words.lengths,
            "sn_errors": script.errors,
            "deletions": deletions,
            "insertions": deletions + prediction.words.lengths - reference.words.lengths,
            "character_errors": character_errors,
            "reference_characters": characters[0].lengths,
            "sn_character_errors": sn_character_errors,
            "sn_reference_characters": sn_characters,
            "off_script_words": prediction.words.sums(self._off_script[prediction.words.words]),
            "predicted_words": prediction.words.lengths,
            "lexical_errors": paths.errors,
            "lexical_deletions": trace.times(DELETION),
            "lexical_insertions": trace.times(INSERTION),
            **{f"{rung.kind}_errors": errors[below] - errors[rung] for below, rung in pairwise(errors)},
            "markup_removed": reference.markup + prediction.markup,
            "words_ignored": reference.ignored + prediction.ignored,
        }
        counts = ints([columns[name] for name in Counts._fields]).T
        utterances = self._lay_open((references, predictions), trace, rewritten, counts) if details else []
        return BatchCounts(counts, utterances, trace)

    def _characters(self, sides: Sides) -> tuple[Symbols, Symbols]:
        return self._joiner.characters(sides[0]), self._joiner.characters(sides[1])

    def _words(self, side: Rows) -> list[list[str]]:
        words = self._vocabulary.spell(side.words)
        return [words[start:end] for start, end in zip(side.starts.tolist(), side.ends.tolist(), strict=True)]

    def _lay_open(
        self, given: tuple[Sequence[str], Sequence[str]], trace: Trace, rewritten: Sides, counts: Ints
    ) -> list[Utterance]:
        texts, rewritten_words = list(map(self._words, trace.words)), list(map(self._words, rewritten))
        alignments = word_steps(texts[0], texts[1], rewritten_words)
        utterances = []
        for row, (own_counts, path) in enumerate(zip(counts.tolist(), trace.paths.by_row(), strict=True)):
            words, others = texts[0][row], texts[1][row]
            utterances.append(
                Utterance(
                    reference=given[0][row],
                    prediction=given[1][row],
                    language=self._language.code,
                    rewritten_reference=" ".join(rewritten_words[0][row]),
                    rewritten_prediction=" ".join(rewritten_words[1][row]),
                    alignment=next(alignments),
                    lexical_alignment=tuple(lexical_steps(words, others, path, trace.portions)),
                    counts=Counts._make(own_counts),
                )
            )
        return utterances

    def scoring_as_right(self, words: list[str], others: list[str]) -> list[tuple[str, str]]:
        """Every pair of one of the words and one of the others that SN-WER takes for one word."""
        sides = (self.tokenizer.read(side).converted for side in (words, others))
        numbers, other_numbers = (side.words[side.starts] * (side.lengths == 1) for side in sides)
        places = self.linker.related_places(numbers, other_numbers, Link.SCRIPT)
        return [(words[one], others[other]) for one, other in zip(*places, strict=True)]

    def closest_texts(self, lattices: list[Lattice], predictions: Sequence[str]) -> list[list[str]]:
        """For each lattice, the paths that are cheapest on some rung."""
        pieces = self.tokenizer.read([piece for lattice in lattices for piece in lattice.pieces])
        prediction = self.tokenizer.read(predictions)
        raw = [
            side.tokens._replace(words=self._vocabulary.numbers(self.tokenizer.tokens.spell(side.tokens.words)))
            for side in (pieces, prediction)
        ]
        by_rung = [
            *best_paths(lattices, raw[0], raw[1], self.linker, Link.EQUAL),
            *best_paths(lattices, pieces.words, prediction.words, self.linker, Link.EQUAL),
            *best_paths(lattices, pieces.converted, prediction.converted, self.linker, LEXICAL_RUNGS[-1]),
        ]
        return [sorted(set(texts)) for texts in zip(*by_rung, strict=True)]
