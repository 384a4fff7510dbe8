"""Links between the same words with their spaces in other places: रेल गाड़ी and railgadi.

Joining words is slow, so a comparison of sounds proposes spans, and only those that an alignment wants are judged.
"""

from collections.abc import Generator, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import TypeVar

from rapidfuzz.distance import LCSseq, Levenshtein

from sn_wer.caching import Memo
from sn_wer.languages.english_joins import sound_different
from sn_wer.languages.joins import cut_at, joined_forms, may_be_joined
from sn_wer.languages.rough_sounds import CONSONANTS_ONLY, TWO_VOWELS, reduced, rough_sounds, skeletons
from sn_wer.matching.arrays.integers import Ints
from sn_wer.matching.arrays.rows import Rows
from sn_wer.matching.link import Link, Phrase, Portion
from sn_wer.matching.sound_filter.cells import MOST_PARTS_WITH_ONE_WRONG, SOUNDS_AN_EDIT
from sn_wer.matching.sound_filter.distance import sound_alike
from sn_wer.matching.sound_filter.proposals import proposed_spans
from sn_wer.matching.source import Facing, Source
from sn_wer.text.words import LONGEST_WORD
from sn_wer.text.writing_systems import ARABIC, MIXED, NO_SCRIPT, script_of

CUT_LEEWAY, SOUNDS_OF_A_SURE_PART = 2, 3

_Pair = tuple[str, str]
_Verdict = TypeVar("_Verdict")
_Asks = Generator[set[_Pair], set[_Pair], list[Portion] | None]
"""Judges one span. It yields pairs of words and is sent those that link, so that all spans ask in a few batches."""


class Spacing(Source):
    rung = Link.SPACING
    links_spans = True

    def find(self, facing: Facing) -> Ints:
        return proposed_spans(self._linker.shapes, facing)

    def confirm(self, pairs: Sequence[tuple[Phrase, Phrase]]) -> list[list[Portion] | None]:
        _keys.prepare({word for one, other in pairs for word in one + other if len(word) <= LONGEST_WORD}, _keys_of)
        by_length = zip(*(sorted(pair, key=len) for pair in pairs), strict=True)
        alike = sound_alike(self._linker.shapes, *(Rows.of_phrases(side, self._vocabulary) for side in by_length))
        return self._verdicts_of(list(map(self._judged, pairs, alike)))

    def _verdicts_of(self, judges: Sequence[Generator[set[_Pair], set[_Pair], _Verdict]]) -> list[_Verdict]:
        verdicts: dict[int, _Verdict] = {}
        waiting, linked = dict(enumerate(judges)), None
        while waiting:
            asked: set[_Pair] = set()
            for index, judge in list(waiting.items()):
                try:
                    asked |= next(judge) if linked is None else judge.send(linked)
                except StopIteration as verdict:
                    verdicts[index] = verdict.value
                    del waiting[index]
            linked = self._linker.linked_among(asked)
        return [verdicts[index] for index in range(len(judges))]

    def _judged(self, pair: tuple[Phrase, Phrase], sounds_alike: bool) -> _Asks:
        (one, other), right = pair, [Portion(True, *map(" ".join, pair))]
        if len(one) == len(other):
            return right if (yield from self._part_elsewhere(one, other)) else None
        (whole,), parts = sorted((one, other), key=len)
        if len(whole) > LONGEST_WORD or not may_be_joined(parts) or sound_different(whole, parts, self._language):
            return None
        if sounds_alike and (yield from self._ways_to_be_split(whole, parts)):
            return right
        if parts[0] == parts[1]:  # a model's loop, whose repeats are all errors
            return None
        portions = yield from self._with_one_wrong(whole, parts)
        if len(other) == 1:
            return portions and [Portion(is_right, own, piece) for is_right, piece, own in portions]
        if not portions and _is_near_miss(whole, parts):
            alone = {(whole, part) for part in parts}
            return [right[0]._replace(is_right=False)] if alone.isdisjoint((yield alone)) else None
        return portions

    def _ways_to_be_split(self, whole: str, parts: Phrase) -> Generator[set[_Pair], set[_Pair], list[Phrase]]:
        """The parts joined as the whole word has them, or else the whole cut as they are."""
        forms = joined_forms(parts, self._language)
        if whole in forms or not forms or _differ_in_digits(whole, forms[0]):
            return [(whole,)] * (whole in forms)
        # The last part is short, so it rules out most cuts at little cost.
        cuts = _cuts_like(whole, parts)
        linked = yield {(whole, form) for form in forms} | {(cut[-1], parts[-1]) for cut in cuts}
        ways: list[Phrase] = [(form,) for form in forms if (whole, form) in linked]
        if not (cuts := [cut for cut in cuts if not ways and (cut[-1], parts[-1]) in linked]) and not ways:
            return []
        if len(parts) == 2 and len(parts[1]) == 1 and any(script_of[form] == MIXED for (form,) in ways):
            return ways  # as in office-এ, where the whole word has that very letter
        # A table forgives a letter here and there, which must not swallow a word that was added or lost.
        shortened = {(whole, form) for form in {"".join(parts[1:]), "".join(parts[:-1]), *parts}.difference(forms)}
        linked = yield shortened | {pair for cut in cuts for pair in zip(cut, parts, strict=True)}
        ways += [cut for cut in cuts if linked.issuperset(zip(cut, parts, strict=True))]
        return ways if linked.isdisjoint(shortened) else []

    def _part_elsewhere(self, one: Phrase, other: Phrase) -> Generator[set[_Pair], set[_Pair], bool]:
        """Two words and two others. Unless a consonant changes sides, joining them would only blur two errors."""
        joined = set(product(joined_forms(one, self._language), joined_forms(other, self._language)))
        first, second, other_first, other_second = (len(_keys[word][0]) for word in one + other)
        if (first - other_first) * (second - other_second) >= 0:
            joined = {pair for pair in joined if pair[0] == pair[1]}
        in_step = set(zip(one, other, strict=True))
        linked = (yield joined | in_step) if joined else set()
        return bool(linked & joined) and linked.isdisjoint(in_step)

    def _with_one_wrong(self, whole: str, parts: Phrase) -> _Asks:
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
    ) -> Iterator[tuple[list[Portion], list[set[_Pair]]]]:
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

    def _pieces(self, word: str, parts: Phrase, *, at_start: bool) -> Iterator[tuple[str, str, set[_Pair]]]:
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

    def why(self, one: Phrase, other: Phrase) -> str | None:
        if min(len(one), len(other)) > 1:
            return "Written as one word, the two sides are the same." if len(one + other) == 4 else None
        return None

    def joined_as(self, whole: str, parts: Phrase) -> Phrase:
        """How the parts are the whole word, for `explain`."""
        (ways,) = self._verdicts_of([self._ways_to_be_split(whole, parts)])
        return next(iter(ways), ())


def _differ_in_digits(*words: str) -> bool:
    """5G for फ़ाइव जी is the form of a number, and not spacing. But Arabizi's digits are letters."""
    return len({any(map(str.isdigit, word)) for word in words}) > 1 and ARABIC not in map(script_of.__getitem__, words)


def _cuts_like(whole: str, parts: Phrase) -> list[Phrase]:
    """Ways to cut a word in another script so that each part is read by itself, as English or as a letter's name."""
    script = script_of[whole]
    if len(parts) > 2 or script in (NO_SCRIPT, MIXED) or any(script_of[part] == script for part in parts):
        return []
    share = round(len(whole) * len(parts[0]) / sum(map(len, parts)))
    places = range(max(share - CUT_LEEWAY, 1), min(share + CUT_LEEWAY + 1, len(whole)))
    return [cut for place in places if (cut := cut_at(whole, place))]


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
