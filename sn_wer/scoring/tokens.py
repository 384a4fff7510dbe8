"""Turn a batch of texts into rows of numbered words, normalizing each distinct token once."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import compress, count
from typing import NamedTuple

import numpy as np

from sn_wer.matching.arrays.compiled import compiled, filled
from sn_wer.matching.arrays.integers import Flags, Ints, ints
from sn_wer.matching.arrays.rows import Rows
from sn_wer.matching.arrays.vocabulary import END, Feature, Pool, Vocabulary
from sn_wer.scoring.characters import Splitter
from sn_wer.scoring.inputs import MAX_WORDS, too_long
from sn_wer.text.markup import may_hold_markup, without_markup
from sn_wer.text.normalize import Normalizer
from sn_wer.text.words import is_numbered, signs_before


class Tokenized(NamedTuple):
    """The references of a batch, or its predictions."""

    tokens: Rows
    """As they were written, and numbered apart from words."""
    words: Rows
    converted: Rows
    """The words after one of the paper's methods. Under the default method, the words themselves."""
    signs: Ints
    """For each word, the code of a sign before it that may have been said, or 0."""
    markup: Ints
    ignored: Ints


class Tokenizer:
    def __init__(
        self,
        vocabulary: Vocabulary,
        normalizer: Normalizer,
        convert: Callable[[str], list[str]] | None,
        ignored: Iterable[str],
        *,
        removes_markup: bool,
    ) -> None:
        self.tokens = Vocabulary()
        self._splitter = Splitter(self.tokens)
        self._vocabulary = vocabulary
        self._rewriters = [normalizer.words, *([convert] if convert else [])]
        self._removes_markup = removes_markup
        self._pools = [Pool() for _ in self._rewriters]
        self._signs = Pool(dtype=np.uint8)
        for pool in (*self._pools, self._signs):
            pool.add([END])
        self._words_of = Feature(self.tokens, self._normalize, 2)
        self._may_be_markup = Feature(self.tokens, lambda tokens: list(map(may_hold_markup, tokens)), dtype=bool)
        phrases = {tuple(vocabulary.numbers(normalizer.words(phrase)).tolist()) for phrase in ignored}
        self._ignored_words = ints([phrase[0] for phrase in phrases if len(phrase) == 1])
        self._ignored_phrases = [ints(phrase) for phrase in phrases if len(phrase) > 1]

    def read(self, texts: Sequence[str]) -> Tokenized:
        tokens = speech = self._splitter.split(texts)
        markup = np.zeros(len(texts), np.int64)
        if self._removes_markup and len(signs := self._may_be_markup[tokens.words].nonzero()[0]):
            marked = tokens.at(signs).nonzero()[0]
            cleaned, markup[marked] = zip(*(without_markup(texts[row]) for row in marked.tolist()), strict=True)
            if (has_some := markup[marked] > 0).any():
                speech = tokens.with_rows(marked[has_some], self._splitter.split([*compress(cleaned, has_some)]))
        table = self._words_of.table(speech.words)
        places = filled(partial(_places_of_words, speech.words, table), len(speech.words) * 5 // 4)
        words = Rows.of(self._pools[0].values.take(places))
        if words.lengths.max() > MAX_WORDS:
            raise too_long(f"Once normalized, the text that starts {texts[int(words.lengths.argmax())][:30]!r}")
        ignored = np.zeros(len(texts), np.int64)
        if len(self._ignored_words) or self._ignored_phrases:
            dropped = self._are_ignored(words.words)
            ignored, places, words = words.sums(dropped), places[~dropped], Rows.of(words.words[~dropped])
        converted = words._replace(words=self._pools[1].values[places]) if len(self._pools) > 1 else words
        return Tokenized(tokens, words, converted, self._signs.values.take(places), markup, ignored)

    def _normalize(self, tokens: list[str]) -> Ints:
        for rewrite, pool in zip(self._rewriters, self._pools, strict=True):
            by_token = Rows.of_phrases(map(rewrite, tokens), self._vocabulary)
            first = pool.add(by_token.words)
        signs, starts, lengths = np.zeros(len(by_token.words), np.uint8), by_token.starts, by_token.lengths
        for token in {*(lengths > 1).nonzero()[0].tolist(), *compress(count(), map(is_numbered, tokens))}:
            own = signs_before(tokens[token], self._rewriters[0], int(lengths[token]))
            signs[starts[token] : starts[token] + len(own)] = own
        self._signs.add(signs)
        return ints([first + starts, lengths]).T

    def _are_ignored(self, words: Ints) -> Flags:
        dropped = np.isin(words, self._ignored_words)
        for phrase in self._ignored_phrases:
            starts = (words == phrase[0]).nonzero()[0]
            places = np.minimum(starts[:, None] + np.arange(len(phrase)), len(words) - 1)
            dropped[places[(words[places] == phrase).all(axis=1)]] = True
        return dropped


@compiled
def _places_of_words(tokens: Ints, table: Ints, places: Ints) -> int:
    count = 0
    for token in tokens:
        for offset in range(table[token, 1] + (token == END)):
            if count < len(places):
                places[count] = table[token, 0] + offset
            count += 1
    return count
