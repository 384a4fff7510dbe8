"""The T of SN-WER(R, H) = WER(T(R), T(H)). Every rewriter puts one word in the place of each word."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from rapidfuzz.distance import Levenshtein

from sn_wer.caching import Memo
from sn_wer.scoring.related_alignment import matched_positions
from sn_wer.matching.likeliest import likeliest_readings
from sn_wer.matching.matcher import Matcher
from sn_wer.matching.routes import LONGEST_WORD
from sn_wer.text.normalize import Normalizer
from sn_wer.text.writing_systems import LATIN, MIXED, script_of, script_runs


class Side(NamedTuple):
    """A reference or a prediction."""

    tokens: list[str]
    text: str
    words: list[str]
    scripts: set[str]
    """Of the words that have one."""


Rewritten = tuple[list[str], list[str]]


class Rewriter(Protocol):
    def rewrite(self, reference: Side, prediction: Side) -> Rewritten | None:
        """Both sides' words in the canonical script, or None if there is nothing to rewrite."""

    def read_the_rest(self, rewritten: Rewritten, reference: Side) -> Rewritten:
        """The words that `sn_cer` is counted on."""

    def relate(self, references: set[str], predictions: set[str]) -> list[tuple[str, str]]:
        """Every (native reference word, predicted word) that would score as right."""


class SpellingRewriter:
    """Rewrites a word only where the other side holds the same word in another script."""

    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher
        self._canonical = {matcher.language.script}
        self._likeliest = likeliest_readings(matcher.language)

    def rewrite(self, reference: Side, prediction: Side) -> Rewritten | None:
        scripts = reference.scripts | prediction.scripts
        if len(scripts) < 2 and MIXED not in scripts and not self._matcher.accepted:
            return None
        reference_words, predicted_words = set(reference.words), set(prediction.words)
        pairs = self._matcher.relate(reference_words, predicted_words, (reference.scripts, prediction.scripts))
        if not pairs:
            return None if len(scripts) < 2 else (reference.words, prediction.words)
        off_script = set()
        if reference.scripts != self._canonical:
            off_script = {word for word, _ in pairs if script_of[word] not in self._canonical}
        pairs += [(word, word) for word in reference_words & predicted_words]
        settled = _in_reference_words(reference.words, prediction.words, pairs)
        if not off_script:
            return reference.words, settled
        return self._with_reference_rewritten(reference.words, prediction.words, settled, off_script)

    def relate(self, references: set[str], predictions: set[str]) -> list[tuple[str, str]]:
        return self._matcher.relate(references, predictions)

    def _with_reference_rewritten(
        self, reference: list[str], prediction: list[str], settled: list[str], off_script: set[str]
    ) -> Rewritten:
        new_reference = reference.copy()
        new_prediction = [own if word in off_script else word for own, word in zip(prediction, settled, strict=True)]
        for block in Levenshtein.editops(reference, settled).as_matching_blocks():
            for index, position in enumerate(range(block.b, block.b + block.size), start=block.a):
                word, predicted = reference[index], prediction[position]
                if word in off_script and word != predicted:
                    canonical = predicted if script_of[predicted] in self._canonical else self._likeliest[word]
                    new_reference[index] = new_prediction[position] = canonical
        return new_reference, new_prediction

    def read_the_rest(self, rewritten: Rewritten, reference: Side) -> Rewritten:
        shared, likeliest = set(rewritten[0]).intersection(rewritten[1]), self._likeliest

        def read(words: list[str]) -> list[str]:
            return [word if word in shared else likeliest[word] for word in words]

        return rewritten[0] if reference.scripts == self._canonical else read(rewritten[0]), read(rewritten[1])


def _in_reference_words(reference: list[str], prediction: list[str], pairs: list[tuple[str, str]]) -> list[str]:
    """Put in each predicted word's place the reference word that it matches. Alignment settles a choice of several."""
    certain: dict[str, str] = {}
    doubtful = {predicted for word, predicted in pairs if certain.setdefault(predicted, word) != word}
    for predicted in doubtful:
        del certain[predicted]
    settled = list(map(certain.get, prediction, prediction))
    if doubtful:
        options: dict[str, set[str]] = {}
        for word, predicted in pairs:
            options.setdefault(predicted, set()).add(word)
        for index, position in matched_positions(reference, prediction, options):
            settled[position] = reference[index]
    return settled


class TransliteratingRewriter:
    """The paper's T: every Latin word goes through a fixed scheme, whatever the other side holds."""

    def __init__(self, transliterate: Callable[[str], str], normalizer: Normalizer) -> None:
        self._transliterate = transliterate
        self._normalizer = normalizer
        self._tokens = Memo(self._rewrite_token)

    def rewrite(self, reference: Side, prediction: Side) -> Rewritten | None:
        if {LATIN, MIXED}.isdisjoint(reference.scripts | prediction.scripts):
            return None
        return self._rewrite_side(reference), self._rewrite_side(prediction)

    def read_the_rest(self, rewritten: Rewritten, reference: Side) -> Rewritten:
        return rewritten

    def relate(self, references: set[str], predictions: set[str]) -> list[tuple[str, str]]:
        return [(read, word) for word in predictions for read in self._tokens[word] if read in references]

    def _rewrite_side(self, side: Side) -> list[str]:
        return [word for token in side.tokens for word in self._tokens[token]]

    def _rewrite_token(self, token: str) -> list[str]:
        words, cased_words = self._normalizer.words(token), self._normalizer.cased_words(token)
        sources = cased_words if len(cased_words) == len(words) else words
        return [self._rewrite_word(source) or word for source, word in zip(sources, words, strict=True)]

    def _rewrite_word(self, word: str) -> str:
        if len(word) > LONGEST_WORD:
            return ""
        runs = (self._transliterate(run) if script_of[run] == LATIN else run for run in script_runs(word))
        return "".join(self._normalizer.words("".join(runs)))
