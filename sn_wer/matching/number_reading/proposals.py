"""Propose each span with digits or signs against each run of number words that it faces, with its fewest errors."""

from functools import cache, partial
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from sn_wer.languages.number_forms import number_forms
from sn_wer.languages.number_names import COUNTING, Part, Role
from sn_wer.matching.arrays.compiled import compiled, filled, inlined
from sn_wer.matching.arrays.grid import Grid
from sn_wer.matching.arrays.integers import Ints
from sn_wer.matching.arrays.vocabulary import FORK
from sn_wer.matching.link import LONGEST_SPAN, SPAN_COLUMNS, Link, put_span
from sn_wer.matching.number_reading.comparison import (
    EXTRA_DIGITS,
    FEWEST_DIGITS_ONE_BY_ONE,
    LONGEST_IN_GROUPS,
    MOST_STRAY_WORDS,
    MOST_WRITTEN_WORDS,
)
from sn_wer.matching.number_reading.dictation import MOST_DIGITS, add_said, length_of, packed_digits, start_comparing
from sn_wer.matching.number_reading.fields import NUMBER, fields_of
from sn_wer.matching.number_reading.words import Slots

# The columns of a word. SURE and POSSIBLE each start ten: how often each digit is said in all its meanings, and in any.
TRAITS, KINDS, DIGITS, SIZE, SURE, POSSIBLE, COLUMNS = 0, 1, 2, 3, 4, 14, 24
MEANS, LETTER, WRITTEN, COUNTS, REPEATS, FIRST_HALF, SECOND_HALF = (1 << bit for bit in range(7))
GLUED, STARTS_GLUED, ENDS_GLUED = (1 << bit for bit in range(7, 10))  # with letters beside its digits
WILD = 1 << 10  # may be said with other digits, as पौने तीन is 2.75
HAS_FORMS = 1 << 11  # a time, a date or the like, whose readings have further words
SHIFTS = 1 << 12  # makes a time wild, as in "ten to three"
MONTH = 1 << 14
NOT_PLAIN = 1 << 13  # may be something else than one whole number

MEANS_NOTHING = FORK + 1
"""The row of all such words. END and FORK have the first."""

_DIGITS, _NUMERALS_IN_A_DATE, _DIGITS_OF_A_YEAR = 10, 3, 4
# Any long number is a wrong hearing of any other. So where a row's corridor is wide, only near ones are proposed: with
# half of their digits right, or where that is not known, with few digits that the other lacks.
_MANY_FACED, _NEARLY_RIGHT = 250, 2
_NUMBER = Link.NUMBER.value
_WHOLE = (Role.NUMBER, Role.TENS, Role.NUMERAL)
_MONTHS = (Role.MONTH, Role.SHORT_MONTH)
_TRAITS = {
    Role.TIMES: REPEATS,
    Role.TEXT: GLUED,
    Role.FIRST_HALF: FIRST_HALF,
    Role.SECOND_HALF: SECOND_HALF,
}
_NAMED_TRAITS = dict.fromkeys(("1/2", "1/4", "3/4"), WILD) | dict.fromkeys(("quarter", "third", "to", "less"), SHIFTS)
_IN_A_NUMBER = 1


def _kind_bit(part: Part) -> int:
    return _IN_A_NUMBER if part.role == Role.NUMERAL else _kind_bit_of_name(part)


@cache
def _kind_bit_of_name(part: Part) -> int:
    fields = fields_of([(part, 0)])
    is_numeric = not fields or fields[0].kind in (NUMBER, Role.AND, Role.WITH, Role.A, Role.POINT, Role.MINUS)
    return _IN_A_NUMBER if is_numeric or not fields else 2 << crc32(fields[0].kind.encode()) % 61


def _tied_kinds() -> int:
    """Those that a written span of several words may have."""
    words = [Part(Role.WORD, name=name) for name in ("oclock", "plus", "of")]
    others = map(Part, (Role.UNIT, Role.ENDING, Role.PREFIX, Role.MONTH))
    return _IN_A_NUMBER | sum({*map(_kind_bit, words), *map(_kind_bit, others)})


@cache
def _supplied_kinds() -> int:
    """Those that the table of forms may add to a reading."""
    items = {item for form in number_forms() for own in form.readings for item in own}
    parts = (Part(Role(item.partition(":")[0]), name=item.partition(":")[2]) for item in items if item[0].islower())
    return sum(set(map(_kind_bit, parts)))


def columns_of(word: str, slots: Slots) -> list[int]:
    traits, kinds, sure, possible = 0, 0, [0] * _DIGITS, [0] * _DIGITS
    for slot in slots:
        for meaning in slot:
            traits |= LETTER if meaning[0].role == Role.LETTER else MEANS
            traits |= NOT_PLAIN * (len(meaning) > 1 or meaning[0].role not in _WHOLE or len(slots) > 1)
            for part in meaning:
                traits |= (
                    _TRAITS.get(part.role, 0) | _NAMED_TRAITS.get(part.name, 0) | WILD * (part.value.denominator > 1)
                )
                traits |= WRITTEN * part.is_written
                traits |= HAS_FORMS * (
                    not part.name.isdigit()
                    if part.role == Role.NUMERAL
                    else (part.role in _MONTHS or part.name == "at")
                )
                if meaning[0].role not in (Role.FIRST_HALF, Role.SECOND_HALF):
                    kinds |= _kind_bit(part)
        may_say, must_say = (["".join(map(digits, meaning)) for meaning in slot] for digits in (_may_say, _must_say))
        traits |= COUNTS * any(may_say)
        for digit in {*"".join(may_say)} & {*"0123456789"}:
            possible[int(digit)] += max(text.count(digit) for text in may_say)
            sure[int(digit)] += min(text.count(digit) for text in must_say)
    traits |= MONTH * all(meaning[0].role in _MONTHS for meaning in slots[0])
    traits |= STARTS_GLUED * (slots[0][-1][0].role == Role.TEXT) | ENDS_GLUED * (slots[-1][-1][0].role == Role.TEXT)
    numeric = [one for slot in slots for one in slot if len(slots) > 1 or _IN_A_NUMBER in map(_kind_bit, one)]
    kinds |= _IN_A_NUMBER * bool(traits & COUNTS)
    return [traits, kinds, packed_digits(numeric), len(word), *sure, *possible]


def _may_say(part: Part) -> str:
    if part.role in _MONTHS:
        return part.name
    return {Role.NUMERAL: part.name, Role.TEEN: "1"}.get(part.role, str(part.value) * (part.role in COUNTING))


def _must_say(part: Part) -> str:
    """The zeros of a numeral may be said as a scale, and a scale has no digit of its own."""
    if part.role == Role.NUMBER and not part.value:
        return "0"
    return "" if part.role == Role.SCALE or part.role in _MONTHS else _may_say(part).replace("0", "")


def proposed_spans(table: Ints, grid: Grid, places: tuple[Ints, Ints]) -> Ints:
    """The grid's words are rows of `table`. They are known at `places` on each side, which are whole utterances."""
    found, traits = [], table[:, TRAITS].astype(np.int16)
    for side, (words, others) in enumerate(((grid.reference, grid.prediction), (grid.prediction, grid.reference))):
        starts = _starts(places[side], traits.take(words.take(places[side])))
        faced = grid.faced_by(starts, in_reference=not side)
        totals = np.empty((3, COLUMNS), np.int64)
        find = partial(
            _find_spans, table, grid, words, others, not side, starts, faced, (_supplied_kinds(), _tied_kinds()), totals
        )
        found.append(filled(find, 8 * len(starts) + 100, SPAN_COLUMNS))
    return np.vstack(found)


def _starts(places: Ints, traits: NDArray[np.int16]) -> Ints:
    """Of the runs of words that mean something, up to one that is written."""
    starts = runs = (traits & WRITTEN != 0).nonzero()[0]
    for _ in range(1, MOST_WRITTEN_WORDS):
        runs = runs[traits[runs - 1] & (MEANS | WRITTEN) == MEANS] - 1  # before the first word is the last row's END
        starts = np.append(starts, runs)
    return places.take(np.sort(starts))


@inlined
def _kinds_at(table: Ints, words: Ints, place: int) -> int:
    """Half of a name means nothing without the other half."""
    own = table[words[place], TRAITS]
    leads = own & FIRST_HALF and table[words[place + 1], TRAITS] & SECOND_HALF
    follows = own & SECOND_HALF and table[words[place - 1], TRAITS] & FIRST_HALF
    return -1 if leads or follows else table[words[place], KINDS]


@inlined
def _add(total: Ints, word: Ints, kinds: int, before: int) -> None:
    """The SIZE of a span is its characters. A word's digits may be said thrice after one that REPEATS."""
    total[TRAITS], total[KINDS] = total[TRAITS] | word[TRAITS], total[KINDS] | kinds
    for column in range(SIZE, COLUMNS):
        total[column] += word[column] * (3 if before & REPEATS and column >= POSSIBLE else 1)


@inlined
def _missing(one: Ints, other: Ints) -> int:
    missing = 0
    for digit in range(_DIGITS):
        missing += max(one[SURE + digit] - other[POSSIBLE + digit], 0)
    return missing


@inlined
def _sure_digits(word: Ints) -> int:
    digits = 0
    for digit in range(_DIGITS):
        digits += word[SURE + digit]
    return digits


@compiled
def _find_spans(
    table: Ints,
    grid: Grid,
    words: Ints,
    others: Ints,
    is_reference: bool,
    starts: Ints,
    faced: tuple[Ints, Ints],
    sets: tuple[int, int],
    totals: Ints,
    spans: Ints,
) -> int:
    """A digit that the reference surely has and the prediction cannot have is in a wrong word."""
    written, said, costs, count, (supplied, tied) = totals[0], totals[1], totals[2, : MOST_DIGITS + 1], 0, sets
    for index in range(len(starts)):
        start, before, most_digits, numerals = starts[index], 0, 1, 0
        written[:], opening, first_kinds = 0, table[words[start]], _kinds_at(table, words, start)
        is_wide = faced[1][index] - faced[0][index] > _MANY_FACED
        is_long_numeral = FEWEST_DIGITS_ONE_BY_ONE <= opening[SIZE] == length_of(opening[DIGITS])
        for size in range(1, MOST_WRITTEN_WORDS + 1):
            word, last_kinds = table[words[start + size - 1]], _kinds_at(table, words, start + size - 1)
            if not (word[TRAITS] & MEANS and last_kinds):
                break
            _add(written, word, last_kinds, before)
            numerals += word[TRAITS] & (WRITTEN | COUNTS | MONTH) == WRITTEN | COUNTS
            is_no_date = written[TRAITS] & MONTH and numerals > 1
            if size > 1 and (
                is_no_date or written[SIZE] > LONGEST_IN_GROUPS or not (first_kinds & tied and last_kinds & tied)
            ):
                break
            before, most_digits = word[TRAITS], max(most_digits, _sure_digits(word))
            is_a_range = numerals == 2 and not opening[TRAITS] & COUNTS  # after its sign, as in ₹5-10
            is_dated = written[TRAITS] & HAS_FORMS != 0 or numerals == _NUMERALS_IN_A_DATE or is_a_range
            is_glued, kinds = written[TRAITS] & GLUED != 0, written[KINDS] | supplied * is_dated
            for first in range(faced[0][index], faced[1][index] if written[TRAITS] & WRITTEN else 0):
                is_text = not _kinds_at(table, others, first) & kinds
                if is_text and not opening[TRAITS] & STARTS_GLUED:
                    continue
                said[:] = 0
                strays, months, unlike, last, most_said, widest = 0, 0, 0, 0, 1, 1
                is_dictated = is_long_numeral and size == 1
                start_comparing(costs)
                for length in range(1, min(2 * written[SIZE] + 4, LONGEST_SPAN) + 1):
                    other, other_kinds = table[others[first + length - 1]], _kinds_at(table, others, first + length - 1)
                    strays += not other[TRAITS] & (MEANS | LETTER * is_glued)
                    months += other[TRAITS] & MONTH != 0
                    if others[first + length - 1] <= FORK or strays > MOST_STRAY_WORDS:
                        break
                    _add(said, other, other_kinds, last)
                    is_dictated &= not other[TRAITS] & WRITTEN and (other[DIGITS] > 0 or not other_kinds & _IN_A_NUMBER)
                    if is_dictated:
                        widest = max(widest, length_of(other[DIGITS]))
                        if add_said(word[DIGITS], other[DIGITS], costs) > word[SIZE] // 2 and is_wide:
                            break
                    is_unlike, is_after_glued = not other_kinds & kinds, last & ENDS_GLUED
                    last, most_said, unlike = other[TRAITS], max(most_said, _sure_digits(other)), unlike + is_unlike
                    ends_in_text = is_unlike and word[TRAITS] & ENDS_GLUED and not is_after_glued and length > 1
                    if (is_unlike and not ends_in_text) or (is_text and length == 1):
                        continue
                    if not (is_dated or (first_kinds & said[KINDS] and last_kinds & said[KINDS])):
                        continue
                    errors, traits = (
                        int(unlike > is_text + bool(ends_in_text) and not is_glued),
                        written[TRAITS] | said[TRAITS],
                    )
                    errors |= written[TRAITS] & MONTH != 0 and not said[TRAITS] & HAS_FORMS
                    errors = max(errors, months - 1)  # a date has one, and a model's loop has many
                    if not (traits & WILD or (traits & SHIFTS and traits & HAS_FORMS)):
                        lost, extra = _missing(written, said), _missing(said, written)
                        if is_glued and not said[TRAITS] & WRITTEN:  # the letters beside digits may be a number's name
                            extra = max(extra - most_said, 0)
                        wrong = -(-lost // most_digits) if is_reference else -(-extra // most_said)
                        errors = max(errors, wrong, lost + extra > 0)
                        distance = costs[word[SIZE]] if is_dictated else 0
                        is_by_digit = word[SIZE] > _DIGITS_OF_A_YEAR and length > 2 and not is_reference
                        errors = max(errors, -(-distance // widest) if is_by_digit else min(distance, 1))
                        if is_wide and (distance > word[SIZE] // 2 if is_dictated else lost + extra > _NEARLY_RIGHT):
                            continue
                        if is_reference and not traits & NOT_PLAIN:
                            errors = max(errors, 1 + length - written[SIZE] - EXTRA_DIGITS * size)
                    p, q = (start, first) if is_reference else (first, start)
                    if errors >= max(size, length) or (errors and not written[TRAITS] & said[TRAITS] & COUNTS):
                        continue
                    if size + length > 2 or grid.links[grid.offsets[p] + q] > _NUMBER:
                        sizes = (size, length) if is_reference else (length, size)
                        count = put_span(spans, count, (p, sizes[0], q, sizes[1], _NUMBER, errors))
    return count
