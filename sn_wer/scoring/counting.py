"""Count the errors of one utterance in one language."""

import re
from collections import Counter
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from sn_wer.scoring.inputs import MAX_CHARACTERS, MAX_WORDS, too_long
from sn_wer.scoring.result import Counts
from sn_wer.scoring.rewriters import Rewriter, Rewritten, Side
from sn_wer.languages.registry import Language
from sn_wer.text.normalize import Normalizer
from sn_wer.text.writing_systems import LATIN, NO_SCRIPT, plain_letters, script_of

_LONG_TEXT = 5_000


class Counted(NamedTuple):
    counts: Counts
    reference: str
    words: Rewritten
    rewritten: Rewritten


class UtteranceCounter:
    def __init__(self, language: Language, normalizer: Normalizer, rewriter: Rewriter) -> None:
        self._own_script = {language.script}
        self._on_script = {language.script, NO_SCRIPT}
        letters = plain_letters(language.script) or "\0"
        self._only_own_letters = re.compile(f"[ 0-9]*[{letters}][ 0-9{letters}]*").fullmatch
        self._normalizer = normalizer
        self._rewriter = rewriter

    def count(self, prediction: str, references: tuple[str, ...]) -> Counted:
        predicted = self._side(prediction)
        if len(references) == 1:
            return self._against(references[0], predicted)
        candidates = [self._against(reference, predicted) for reference in references]
        closest = min(candidates, key=_closeness)
        # Each measure takes its own fewest errors, or script would be blamed for the choice of a reference.
        fewest = {
            name: min(getattr(candidate.counts, name) for candidate in candidates)
            for name in ("raw_errors", "errors", "character_errors", "sn_character_errors")
        }
        return closest._replace(counts=closest.counts._replace(**fewest))

    def _side(self, text: str) -> Side:
        tokens = text.split()
        normalized, words = self._normalizer.normalize(tokens)
        if len(words) > MAX_WORDS or len(normalized) > MAX_CHARACTERS:
            raise too_long(f"Once normalized, the text that starts {text[:30]!r}")
        # The usual cases are told with no look at each word.
        if self._only_own_letters(normalized):
            scripts = self._own_script
        elif normalized.isascii() and normalized.islower():
            scripts = {LATIN}
        else:
            scripts = set(map(script_of.__getitem__, words)) - {NO_SCRIPT}
        return Side(tokens, normalized, words, scripts)

    def _against(self, reference_text: str, prediction: Side) -> Counted:
        reference = self._side(reference_text)
        words = reference.words, prediction.words
        rewritten = self._rewriter.rewrite(reference, prediction)
        edits = Levenshtein.editops(*(rewritten or words)).as_list()
        deletions = [edit[0] for edit in edits].count("delete")
        errors = len(edits)
        character_errors = sn_character_errors = _character_distance(reference.text, prediction.text)
        sn_reference = reference.text
        if rewritten:
            errors = Levenshtein.distance(*words)
            sn_reference, sn_prediction = map(" ".join, self._rewriter.read_the_rest(rewritten, reference))
            sn_character_errors = _character_distance(sn_reference, sn_prediction)
        off_script = 0
        if not prediction.scripts <= self._on_script:
            off_script = sum([script_of[word] not in self._on_script for word in prediction.words])
        counts = Counts(
            1,
            Levenshtein.distance(reference.tokens, prediction.tokens),
            len(reference.tokens),
            errors,
            len(reference.words),
            len(edits),
            deletions,
            deletions + len(prediction.words) - len(reference.words),
            character_errors,
            len(reference.text),
            sn_character_errors,
            len(sn_reference),
            off_script,
            len(prediction.words),
        )
        return Counted(counts, reference_text, words, rewritten or words)


def _closeness(candidate: Counted) -> tuple[object, ...]:
    """Ties go to the longer reference, and never to the order in which the references came."""
    counts = candidate.counts
    return counts.sn_errors, counts.errors, -counts.reference_words, counts.raw_errors, candidate.reference


def _character_distance(one: str, other: str) -> int:
    if len(one) < _LONG_TEXT:
        return Levenshtein.distance(one, other)
    # RapidFuzz is several times faster on a small alphabet, and when it knows how wide a band to search.
    alphabet = {ord(character): code for code, character in enumerate({*one, *other})}
    one_counts, other_counts = Counter(one), Counter(other)
    at_least = max((one_counts - other_counts).total(), (other_counts - one_counts).total())
    return Levenshtein.distance(one.translate(alphabet), other.translate(alphabet), score_hint=max(2 * at_least, 64))
