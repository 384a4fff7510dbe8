"""The user's rows as material for experiments: words, and a Latin spelling for each."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from sn_wer.caching import Memo
from sn_wer.errors import InputError
from sn_wer.languages.registry import Language
from sn_wer.scoring.inputs import Pair
from sn_wer.text.normalize import normalizer_for
from sn_wer.text.words import LONGEST_WORD
from sn_wer.text.writing_systems import LATIN, script_of
from sn_wer.validation.near_misses import neighbours_in
from sn_wer.validation.romanizer import by_machine, by_people


@dataclass(frozen=True)
class Sentence:
    reference: list[str]
    romanized_reference: list[str]
    prediction: list[str]
    romanized_prediction: list[str]


@dataclass
class Corpus:
    """The rows of one language."""

    language: Language
    pairs: Sequence[Pair]
    sentences: list[Sentence] = field(default_factory=list)
    spellings: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """How each native word of the references is romanized."""

    @cached_property
    def tokens(self) -> list[tuple[str, str]]:
        """Each native word with its spelling, as often as it occurs."""
        return [(word, latin) for word, counts in self.spellings.items() for latin in counts.elements()]

    @cached_property
    def neighbours(self) -> dict[str, list[str]]:
        return neighbours_in({word: set(counts) for word, counts in self.spellings.items()})


def build_corpus(language: Language, pairs: Sequence[Pair], *, romanized: bool) -> Corpus:
    """With `romanized`, the predictions are people's spellings, and the references stand in for a perfect system."""
    corpus = Corpus(language, pairs)
    normalizer = normalizer_for(language.conventions())
    machine = Memo[str, str](partial(by_machine, normalizer=normalizer))

    def in_latin(words: list[str]) -> list[str]:
        return [machine[word] if script_of[word] == language.script else word for word in words]

    for pair in pairs:
        reference, prediction = normalizer.words(pair.references[0]), normalizer.words(pair.prediction)
        if romanized:
            latin = by_people(reference, prediction, normalizer)
            sentence = Sentence(reference, latin, reference, latin)
        else:
            sentence = Sentence(reference, in_latin(reference), prediction, in_latin(prediction))
        corpus.sentences.append(sentence)
        for word, spelled in zip(reference, sentence.romanized_reference, strict=True):
            is_one_word = " " not in spelled and len(word) <= LONGEST_WORD
            if is_one_word and (script_of[word], script_of[spelled]) == (language.script, LATIN):
                corpus.spellings[word][spelled] += 1
    if romanized:
        _check_is_romanized(corpus)
    return corpus


def _check_is_romanized(corpus: Corpus) -> None:
    native = sum(script_of[word] == corpus.language.script for row in corpus.sentences for word in row.reference)
    if 2 * len(corpus.tokens) < native:
        raise InputError(
            f"Only {len(corpus.tokens):,} of {native:,} {corpus.language.name} words have a Latin word in the "
            "predictions. --romanized is for files whose predictions are romanizations of their references."
        )
