"""Links between a word and its parts that hold one error: रेलगाली for रेल गाड़ी.

The search for other spacing proposes them too. Few are ever judged, since few do better than single words.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from rapidfuzz.distance import LCSseq, Levenshtein

from sn_wer.caching import Memo
from sn_wer.languages.joins import cut_at, joined_forms
from sn_wer.languages.rough_sounds import CONSONANTS_ONLY, TWO_VOWELS, reduced, rough_sounds, skeletons
from sn_wer.matching.arrays.integers import Ints
from sn_wer.matching.arrays.rows import Rows
from sn_wer.matching.link import Asks, Link, Phrase, Portion, WordPair
from sn_wer.matching.sound_filter.cells import MOST_PARTS_WITH_ONE_WRONG, SOUNDS_AN_EDIT
from sn_wer.matching.sound_filter.distance import sound_alike
from sn_wer.matching.source import Facing, Source
from sn_wer.matching.sources.spacing import Spacing, may_be_one_word
from sn_wer.text.words import LONGEST_WORD

SOUNDS_OF_A_SURE_PART = 3


class WrongParts(Source):
    rung = Link.SPACING
    links_spans = True

    def find(self, facing: Facing) -> Ints:
        return facing.partly_wrong

    def confirm(self, pairs: Sequence[tuple[Phrase, Phrase]]) -> list[list[Portion] | None]:
        """One may prove to have no error at all: if its sounds are alike, or its "wrong" part is right too."""
        _keys.prepare({word for one, other in pairs for word in one + other if len(word) <= LONGEST_WORD}, _keys_of)
        found = dict(zip(pairs, self._linker.answered(list(map(self._judged, pairs))), strict=True))
        by_length = zip(*(sorted(pair, key=len) for pair in pairs), strict=True)
        alike = sound_alike(self._linker.shapes, *(Rows.of_phrases(side, self._vocabulary) for side in by_length))
        asked = [pair for pair, is_alike in zip(pairs, alike, strict=True) if is_alike or found[pair]]
        right = dict(zip(asked, self._linker.confirm(Spacing, asked), strict=True))
        return [right.get(pair) or found[pair] for pair in pairs]

    def _judged(self, pair: tuple[Phrase, Phrase]) -> Asks[list[Portion] | None]:
        (whole,), parts = sorted(pair, key=len)
        is_loop = parts[0] == parts[1]  # a model's, whose repeats are all errors
        if is_loop or not may_be_one_word(whole, parts, self._language):
            return None
        portions = yield from self._with_one_wrong(whole, parts)
        if len(pair[1]) == 1:
            return portions and [Portion(is_right, own, piece) for is_right, piece, own in portions]
        if not portions and _is_near_miss(whole, parts):
            alone = {(whole, part) for part in parts}
            return [Portion(False, *map(" ".join, pair))] if alone.isdisjoint((yield alone)) else None
        return portions

    def _with_one_wrong(self, whole: str, parts: Phrase) -> Asks[list[Portion] | None]:
        """The parts before the wrong one start the word, and those after it end it. Portions have the word first."""
        if len(parts) > MOST_PARTS_WITH_ONE_WRONG or (heard := _are_heard_in(whole, parts)).count(False) > 1:
            return None
        if not (ways := [way for wrong in range(len(parts)) for way in self._ways_around(whole, parts, wrong, heard)]):
            return None
        alone = {(whole, part) for part in parts}
        linked = yield alone.union(*(needed for _, groups in ways for needed in groups))
        true_ways = (portions for portions, groups in ways if not any(map(linked.isdisjoint, groups)))
        return next(true_ways, None) if linked.isdisjoint(alone) else None

    def _ways_around(
        self, whole: str, parts: Phrase, wrong: int, heard: list[bool]
    ) -> Iterator[tuple[list[Portion], list[set[WordPair]]]]:
        """Each way to cut the word, with groups of pairs. It is true if some pair of each group links."""
        if not all(heard[:wrong] + heard[wrong + 1 :]):
            return
        before, after = parts[:wrong], parts[wrong + 1 :]
        for head, rest, head_pairs in self._pieces(whole, before, at_start=True):
            for tail, middle, tail_pairs in self._pieces(rest, after, at_start=False):
                if _may_stand_for(middle, parts[wrong], before + after):
                    portions = [
                        Portion(True, head, " ".join(before)),
                        Portion(False, middle, parts[wrong]),
                        Portion(True, tail, " ".join(after)),
                    ]
                    yield [one for one in portions if one.reference], [one for one in (head_pairs, tail_pairs) if one]

    def _pieces(self, word: str, parts: Phrase, *, at_start: bool) -> Iterator[tuple[str, str, set[WordPair]]]:
        """A piece at one edge that has the parts' consonants, the rest, and pairs that would show it to be them."""
        if not parts:
            yield "", word, set()
            return
        forms, wanted = joined_forms(parts, self._language), _keys["".join(parts)][0]
        for piece, rest, consonants in _cuts_of(word, at_start):
            if consonants == wanted:
                # Sandhi may have changed the piece's last letter.
                is_joined = at_start and any(word in joined_forms((form, rest), self._language) for form in forms)
                yield piece, rest, {(piece, piece)} if is_joined else {(piece, form) for form in forms}


@lru_cache(4000)
def _cuts_of(word: str, at_start: bool) -> list[tuple[str, str, str]]:
    """Each piece at one edge, the rest of the word, and the piece's consonants."""
    cuts = [cut[:: 1 if at_start else -1] for place in range(1, len(word)) if (cut := cut_at(word, place))]
    return [(*cut, own) for cut, own in zip(cuts, skeletons(piece for piece, _ in cuts), strict=True)]  # type: ignore[misc]


def _keys_of(words: list[str]) -> list[tuple[str, str]]:
    sounds = rough_sounds(words)
    return list(zip(reduced(sounds, CONSONANTS_ONLY), reduced(sounds, TWO_VOWELS), strict=True))


_keys = Memo[str, tuple[str, str]](lambda word: _keys_of([word])[0])


def _are_heard_in(whole: str, parts: Phrase) -> list[bool]:
    """The first part at the start, and the last at the end. One consonant says little, so then its vowels count."""
    keys = [(_keys[whole][kind], own[kind]) for own in map(_keys.__getitem__, parts) for kind in [len(own[0]) < 2]]
    tests = [str.startswith, *[str.__contains__] * (len(parts) - 2), str.endswith]
    return [bool(key) and test(text, key) for (text, key), test in zip(keys, tests, strict=True)]


def _is_near_miss(whole: str, parts: Phrase) -> bool:
    """The parts together sound much like the word, and more so than without the first or the last."""
    own, sounds = _keys[whole][1], [_keys[part][1] for part in parts]
    edits, *shortened = (Levenshtein.distance(own, "".join(run)) for run in (sounds, sounds[1:], sounds[:-1]))
    is_near = max(edits, 1) <= len(own) // SOUNDS_AN_EDIT
    return is_near and edits < min(shortened) and len(parts) <= MOST_PARTS_WITH_ONE_WRONG


def _may_stand_for(piece: str, wrong: str, right: Phrase) -> bool:
    """Many words start or end like a short one by chance, so then the rest of the word must be like the wrong part."""
    own, other = _keys[piece][1], _keys[wrong][1]
    if not own or sum(len(_keys[part][1]) for part in right) >= SOUNDS_OF_A_SURE_PART:
        return bool(own)
    is_as_long = len(other) <= 2 * len(own) and len(own) <= 2 * len(other) + 1
    return is_as_long and 2 * LCSseq.similarity(own, other) >= min(len(own), len(other))
