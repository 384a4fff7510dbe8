"""Set a word against its parts where one may be wrong: रेलगाली for रेल गाड़ी."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import LCSseq, Levenshtein

from sn_wer.caching import Memo
from sn_wer.languages.joins import cut_at, joined_forms
from sn_wer.languages.letter_names import may_be_cut
from sn_wer.languages.registry import Language
from sn_wer.languages.rough_sounds import CONSONANTS_ONLY, TWO_VOWELS, reduced, rough_sounds, skeletons
from sn_wer.matching.link import Asks, Phrase, Portion, WordPair
from sn_wer.matching.sound_filter.cells import SOUNDS_AN_EDIT
from sn_wer.text.words import LONGEST_WORD

SOUNDS_OF_A_SURE_PART = 3


def prepare(words: Iterable[str]) -> None:
    """For those that are about to be judged, since many cost less at once."""
    _keys.prepare({word for word in words if len(word) <= LONGEST_WORD}, _keys_of)


def shortened(whole: str, parts: Phrase) -> set[str]:
    """The whole word may link to none of these. A table forgives a letter or two, and must not swallow a word.

    An inner part is often faint, as in sher e punjab, so it is lost only if the rest sounds more like the word.
    """
    if inner := ["".join(parts[:lost] + parts[lost + 1 :]) for lost in range(1, len(parts) - 1)]:
        own, *sounds = rough_sounds([whole, "".join(parts), *inner])
        edits, *with_fewer = (Levenshtein.distance(own, run) for run in sounds)
        inner = [form for form, fewer in zip(inner, with_fewer, strict=True) if fewer < edits]
    return {*inner, *_without_an_edge(parts)}


def _without_an_edge(parts: Phrase) -> set[str]:
    return {"".join(parts[1:]), "".join(parts[:-1]), *parts}


def piece_by_piece(whole: str, parts: Phrase, language: Language) -> Asks[list[Portion] | None]:
    """The parts before one start the word, and those after it end it. Portions have the word first.

    The piece that is left is wrong, unless it links to its part too. An inner part may have none.
    """
    if (heard := are_heard_in(whole, parts)).count(False) > 1:
        return None
    if not (ways := [way for odd in range(len(parts)) for way in _ways_around(whole, parts, odd, heard, language)]):
        return None
    linked = yield {pair for way in ways for needed in way.needed for pair in needed}
    if not (true := [way for way in ways if not any(map(linked.isdisjoint, way.needed))]):
        return None
    fewer, odd = {(whole, form) for form in shortened(whole, parts)}, {way.odd for way in true if way.odd[0]}
    linked = yield fewer | odd
    if any((whole, form) in linked for form in _without_an_edge(parts)):
        return None
    if odd & linked and fewer.isdisjoint(linked) and may_be_cut(whole, "".join(parts), language):
        return [Portion(True, whole, " ".join(parts))]
    return min(true, key=lambda way: bool(way.odd[0])).portions


def as_near_miss(whole: str, parts: Phrase) -> Asks[list[Portion] | None]:
    """The parts together sound much like the word, and more so than without the first or the last."""
    own, sounds = _keys[whole][1], [_keys[part][1] for part in parts]
    edits, *with_fewer = (Levenshtein.distance(own, "".join(run)) for run in (sounds, sounds[1:], sounds[:-1]))
    if max(edits, 1) > len(own) // SOUNDS_AN_EDIT or edits >= min(with_fewer):
        return None
    alone = {(whole, part) for part in parts}
    return [Portion(False, whole, " ".join(parts))] if alone.isdisjoint((yield alone)) else None


class _Way(NamedTuple):
    """To cut the word. It is true if some pair of each needed group links."""

    portions: list[Portion]
    needed: list[set[WordPair]]
    odd: WordPair


def _ways_around(whole: str, parts: Phrase, odd: int, heard: list[bool], language: Language) -> Iterator[_Way]:
    if not all(heard[:odd] + heard[odd + 1 :]):
        return
    before, after = parts[:odd], parts[odd + 1 :]
    for head, rest, head_pairs in _pieces(whole, before, language, at_start=True):
        tails = [*_pieces(rest, after, language, at_start=False)]
        if before and after and _keys[rest][0] == _keys["".join(after)][0]:
            tails.append((rest, "", {(rest, form) for form in joined_forms(after, language)}))
        for tail, middle, tail_pairs in tails:
            if _may_stand_for(middle, parts[odd], before + after):
                portions = [
                    Portion(True, head, " ".join(before)),
                    Portion(False, middle, parts[odd]),
                    Portion(True, tail, " ".join(after)),
                ]
                needed = [pairs for pairs in (head_pairs, tail_pairs) if pairs]
                yield _Way([one for one in portions if one.prediction], needed, (middle, parts[odd]))


def _pieces(
    word: str, parts: Phrase, language: Language, *, at_start: bool
) -> Iterator[tuple[str, str, set[WordPair]]]:
    """A piece at one edge that has the parts' consonants, the rest, and pairs that would show it to be them."""
    if not parts:
        yield "", word, set()
        return
    forms, wanted = joined_forms(parts, language), _keys["".join(parts)][0]
    for place, consonants in enumerate(_consonants_of_pieces(word, at_start), start=1):
        if consonants == wanted and (cut := cut_at(word, place)):
            piece, rest = cut if at_start else cut[::-1]
            # Sandhi may have changed the piece's last letter.
            is_joined = at_start and any(word in joined_forms((form, rest), language) for form in forms)
            yield piece, rest, {(piece, piece)} if is_joined else {(piece, form) for form in forms}


@lru_cache(4000)
def _consonants_of_pieces(word: str, at_start: bool) -> list[str]:
    """Of the piece at one edge, for each place at which the word might be cut."""
    return skeletons([(cut_at(word, place) or ("", ""))[not at_start] for place in range(1, len(word))])


def _keys_of(words: list[str]) -> list[tuple[str, str]]:
    sounds = rough_sounds(words)
    return list(zip(reduced(sounds, CONSONANTS_ONLY), reduced(sounds, TWO_VOWELS), strict=True))


_keys = Memo[str, tuple[str, str]](lambda word: _keys_of([word])[0])


def are_heard_in(whole: str, parts: Phrase) -> list[bool]:
    """The first part at the start, and the last at the end. One consonant says little, so then its vowels count."""
    keys = [(_keys[whole][kind], own[kind]) for own in map(_keys.__getitem__, parts) for kind in [len(own[0]) < 2]]
    tests = [str.startswith, *[str.__contains__] * (len(parts) - 2), str.endswith]
    return [bool(key) and test(text, key) for (text, key), test in zip(keys, tests, strict=True)]


def _may_stand_for(piece: str, wrong: str, right: Phrase) -> bool:
    """Many words start or end like a short one by chance, so then the rest of the word must be like the wrong part."""
    own, other = _keys[piece][1], _keys[wrong][1]
    is_sure = sum(len(_keys[part][1]) for part in right) >= SOUNDS_OF_A_SURE_PART
    if is_sure or not own:
        return is_sure and bool(own or not piece)
    is_as_long = len(other) <= 2 * len(own) and len(own) <= 2 * len(other) + 1
    return is_as_long and 2 * LCSseq.similarity(own, other) >= min(len(own), len(other))
