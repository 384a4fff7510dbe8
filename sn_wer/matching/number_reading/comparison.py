"""Set a span with digits or signs against another, and find which words of the reference the prediction has wrong."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, product
from operator import itemgetter
from typing import NamedTuple

from rapidfuzz.distance import LCSseq, Levenshtein

from sn_wer.languages.number_names import COUNTING, Meaning, Part, Role
from sn_wer.matching.link import Phrase, Portion
from sn_wer.matching.number_reading.fields import (
    NUMBER,
    Field,
    Reading,
    fields_of,
    is_one_thing,
    ways_to_say,
)
from sn_wer.matching.number_reading.portions import FieldStep, as_portions
from sn_wer.matching.number_reading.terms import in_terms
from sn_wer.matching.number_reading.words import NUMERAL, Slots

MOST_WRITTEN_WORDS, MOST_STRAY_WORDS, MOST_RARER_MEANINGS = 5, 2, 2
FEWEST_DIGITS_ONE_BY_ONE = 3
FEWEST_DIGITS_IN_GROUPS, LONGEST_IN_GROUPS = 8, 19  # a telephone or card number; other lengths may be two numbers
EXTRA_DIGITS = 2
"""A numeral with so many digits added is still one wrong word."""


_SYMBOL, _STRAY = "symbol", " "


def longest_saying(written: Phrase) -> int:
    return 2 * sum(map(len, written)) + 4


class _View(NamedTuple):
    reference: Reading
    prediction: Reading
    is_one_by_one: bool


class SpanComparison:
    """`same` says whether two words link by themselves."""

    def __init__(self, phrases: tuple[Phrase, Phrase], slots: Sequence[list[Slots]], same: Callable[[str, str], bool]):
        self._phrases, self._slots, self._same = phrases, slots, same
        self._plain = [list(map(_without_letters, own)) for own in slots]

    def portions(self) -> list[Portion] | None:
        views = []
        for view in chain(self._views(0), (_View(said, own, by_digit) for own, said, by_digit in self._views(1))):
            if len(view.reference) == len(view.prediction) and all(map(self._match, view.reference, view.prediction)):
                return [Portion(True, *map(" ".join, self._phrases))]
            views.append(view)
        best, fewest = None, Levenshtein.distance(*self._phrases)  # with as many errors, single words are preferred
        views = views if fewest > 1 else []
        for least, view in sorted(zip(map(_fewest_errors, views), views, strict=True), key=itemgetter(0)):
            if least < fewest and _is_one_stretch(view) and (steps := self._cheapest(*view, fewest)):
                best, fewest = steps, sum(not step[0] for step in steps)
        return as_portions(best, self._phrases) if best else None

    def _views(self, side: int) -> Iterator[_View]:
        """With this side as the written one, if it is. It comes first in each view."""
        written, phrase, others = self._plain[side], self._phrases[side], self._phrases[1 - side]
        meanings = [meaning for own in written for slot in own for meaning in slot]
        if (
            len(phrase) > MOST_WRITTEN_WORDS
            or (len(phrase) > 1 and sum(map(len, phrase)) > LONGEST_IN_GROUPS)
            or len(others) > longest_saying(phrase)
            or not all(written)
            or not any(part.is_written for meaning in meanings for part in meaning)
        ):
            return
        glued = [meaning for meaning in meanings if meaning[0].role == Role.TEXT]
        said = self._slots[1 - side] if glued else self._plain[1 - side]
        if said.count([]) > MOST_STRAY_WORDS:
            return
        things = [own for own in _readings(written) if _is_written(own) and (len(phrase) == 1 or is_one_thing(own))]
        readings = things and _readings([self._as_said(others, place, own, glued) for place, own in enumerate(said)])
        symbols = list(filter(None, map(_one_by_one, readings)))
        for own in chain.from_iterable(map(_itself_first, things)):
            yield from (_View(own, other, False) for other in readings)
            if own_symbols := _one_by_one(own):
                allowed = (other for other in symbols if _may_be_one_by_one(own_symbols, other))
                yield from (_View(own_symbols, other, True) for other in allowed)

    def _as_said(self, phrase: Phrase, place: int, slots: Slots, glued: list[Meaning]) -> Slots:
        """Text that is glued to digits may be said as any word or two. A word that means nothing here is a stray."""
        if len(slots) > 1:
            return slots
        own = [*chain(*slots), *(text for text in glued if self._same(text[0].name, phrase[place]))]
        for (text,), first in product(glued, range(max(place - 1, 0), min(place + 1, len(phrase) - 1))):
            if self._same(text.name, phrase[first] + phrase[first + 1]):
                half = text._replace(role=Role.FIRST_HALF if first == place else Role.SECOND_HALF)
                own.append((half,) if first == place else (half, text))
        may_be_stray = not any(part.is_a_number for one in own for part in one)
        return [own + [(Part(Role.TEXT, name=_STRAY),)] * may_be_stray]

    def _match(self, one: Field, other: Field) -> bool:
        if one.kind != other.kind or one.name != other.name:
            return False
        if one.is_in_any_language or other.is_in_any_language:
            return True
        words, others = (
            [NUMERAL.sub("", text := self._phrases[side][word]) or text for word in own.words]  # as in 10.30बजे
            for side, own in enumerate((one, other))
        )
        if all(field.parts[0].role != Role.NUMERAL for field in (one, other)):
            return len(words) == len(others) and all(map(self._same, words, others))
        # 1.2 lakh is one lakh twenty thousand, but 5 lakh is not half a million.
        are_same = [
            _is_fused(one, place)
            or _is_fused(other, faced)
            or (place == len(words) - 1) != (faced == len(others) - 1)  # a scale changes its form before more words
            or self._same(words[place], others[faced])
            for (place, part), (faced, other_part) in product(enumerate(one.parts), enumerate(other.parts))
            if part == other_part and part.role in COUNTING
        ]
        return bool(are_same) and all(are_same)

    def _cheapest(
        self, reference: Reading, prediction: Reading, is_one_by_one: bool, limit: int
    ) -> list[FieldStep] | None:
        """A word of the reference is right or wrong as a whole. None if there are `limit` errors or more."""
        groups = _by_word(reference)
        waiting: list[tuple[int, int, int, list[FieldStep]]] = [(0, 0, 0, [])]
        seen = set()
        while waiting and waiting[0][0] < limit:
            errors, minus_place, minus_other, steps = heapq.heappop(waiting)
            place, rest = -minus_place, prediction[-minus_other:]
            if place == len(groups) and not rest:
                return steps
            if (place, len(rest)) not in seen:
                seen.add((place, len(rest)))
                group = groups[place] if place < len(groups) else ()
                for words, taken, more in self._moves(group, rest, is_one_by_one):
                    total = errors + sum(not step[0] for step in more)
                    heapq.heappush(waiting, (total, minus_place - words, minus_other - taken, steps + more))
        return None

    def _moves(self, group: Reading, rest: Reading, is_one_by_one: bool) -> Iterator[tuple[int, int, list[FieldStep]]]:
        """How many groups and how many fields of the prediction each takes, and its steps."""
        if rest and len({*rest[0].words}) == 1:
            yield 0, 1, [(False, (), rest[:1])]
        faced = rest[: len(group)]
        if group and len(faced) == len(group) and all(map(self._match, group, faced)):
            yield 1, len(group), [(True, group, faced)]
        elif len({word for field in group for word in field.words}) > 1 and faced:
            ways = (self._cheapest(*terms, False, len(group[0].parts) + 2) for terms in in_terms(group, faced))
            wrong = [way for way in ways if way and not all(step[0] for step in way)]
            yield from ((1, len(faced), way) for way in wrong)
        if len({word for field in group for word in field.words}) == 1:
            kinds = [field.kind for field in group] + [_SYMBOL] * EXTRA_DIGITS * (is_one_by_one and group[0].is_numeral)
            yield 1, 0, [(False, group, ())]
            for taken, field in enumerate(rest, start=1):  # a wrong word stands for as many fields of each kind
                if field.kind not in kinds:
                    break
                kinds.remove(field.kind)
                yield 1, taken, [(False, group, rest[:taken])]


def _is_fused(field: Field, place: int) -> bool:
    return field.words.count(field.words[place]) > 1


def _is_written(reading: Reading) -> bool:
    """The v of volts is also spelled like an ending, and so is vi."""
    return any(part.is_written for field in reading for part in field.parts)


def _itself_first(reading: Reading) -> Iterator[Reading]:
    """Its ways to be said. Most spans match before the others are needed."""
    yield reading
    yield from ways_to_say(reading)[1:]


def _without_letters(slots: Slots) -> Slots:
    """A word is a letter's name only where letters are glued to digits."""
    own = slots if len(slots) > 1 else [[one for one in slot if one[0].role != Role.LETTER] for slot in slots]
    return own if all(own) else []


def _readings(words: list[Slots]) -> list[Reading]:
    return _readings_of(tuple((tuple(slot), word) for word, own in enumerate(words) for slot in own))


@lru_cache(2000)
def _readings_of(slots: tuple[tuple[tuple[Meaning, ...], int], ...]) -> list[Reading]:
    """Each slot comes with the place of its word. It has its first meaning, but for a few."""
    doubtful = [place for place, (slot, _) in enumerate(slots) if len(slot) > 1]
    choices = (
        dict(zip(places, meanings, strict=True))
        for count in range(MOST_RARER_MEANINGS + 1)
        for places in combinations(doubtful, count)
        for meanings in product(*(slots[place][0][1:] for place in places))
    )
    parts = (
        [(part, word) for place, (slot, word) in enumerate(slots) for part in own.get(place, slot[0])]
        for own in choices
    )
    return list(dict.fromkeys(filter(None, map(fields_of, parts))))


@lru_cache(2000)
def _one_by_one(reading: Reading) -> Reading:
    """With a field for each digit. Empty unless each number is a numeral, or is under a hundred."""
    symbols: list[Field] = []
    for field in reading:
        digits = field.text if field.is_numeral else field.name
        if field.kind in (Role.LETTER, Role.TEXT):
            symbols.append(field._replace(kind=_SYMBOL, name=f"{field.kind}:{field.name}"))
        elif field.kind != NUMBER:
            symbols.append(field)
        elif field.parts and digits.isdigit() and (field.is_numeral or len(digits) < 3):
            words = field.words[:1] + field.words[-1:] * (len(digits) - 1)
            symbols += [Field(_SYMBOL, one, one, (word,), field.parts) for one, word in zip(digits, words, strict=True)]
        else:
            return ()
    return tuple(symbols)


def _may_be_one_by_one(written: Reading, said: Reading) -> bool:
    """Two three days is not 23 days, and 12 34 is not 1 234."""
    digits, others = ([field for field in side if field.name.isdigit()] for side in (written, said))
    if not (digits and others) or _STRAY in (said[0].text[-1], said[-1].text[-1]):
        return False
    if any(field.kind == "plus" or (field.kind == _SYMBOL and not field.name.isdigit()) for field in written):
        return True
    words, other_words = ({field.words for field in side} for side in (digits, others))
    are_groups = len(words) > 1 or (len(other_words) < len(others) and all(field.is_numeral for field in others))
    if are_groups:
        return len(digits) >= FEWEST_DIGITS_IN_GROUPS
    is_dictated = len(other_words) > 1 or len(others) >= FEWEST_DIGITS_ONE_BY_ONE  # as "triple nine" is
    return is_dictated and (len(digits) >= FEWEST_DIGITS_ONE_BY_ONE or digits[0].name == "0")


def _is_one_stretch(view: _View) -> bool:
    """Whether something shows that two spans which differ were the same speech. Else a span could hide any error."""
    sides = [[field[:2] for field in side] for side in view[:2]]
    texts = [field.text for side in view[:2] for field in side]
    if not all(any(kind == NUMBER or name.isdigit() for kind, name in side) for side in sides):
        return False
    for own, other in (view[:2], view[1::-1]):
        kinds, groups = {field.kind for field in other}, _by_word(own)
        if not all(any(field.kind in kinds for field in group) for group in (groups[0], groups[-1])):
            return False
        edges = ((groups[edge], other[edge]) for edge in (0, -1))
        if any(all(map(_is_text, group)) and not _is_text(faced) for group, faced in edges):
            return False
    shared, longer = LCSseq.similarity(*sides), max(map(len, sides))
    if f"{Role.TEXT}:{_STRAY}" in texts:
        return view.is_one_by_one and shared >= FEWEST_DIGITS_ONE_BY_ONE and 2 * shared >= longer
    return 2 * shared >= longer or not any(text.startswith((Role.LETTER, Role.TEXT)) for text in texts)


def _is_text(field: Field) -> bool:
    return field.text.startswith(Role.TEXT)


def _fewest_errors(view: _View) -> int:
    """Each word of the reference with a field that the prediction lacks is wrong."""
    said = {field[:2] for field in view.prediction}
    return len({field.words[-1] for field in view.reference if field[:2] not in said}) or 1


def _by_word(reading: Reading) -> list[Reading]:
    groups: list[Reading] = []
    for field in reading:
        is_new = not groups or groups[-1][-1].words[-1] != field.words[0]
        groups[len(groups) - (not is_new) :] = [(field,) if is_new else (*groups[-1], field)]
    return groups
