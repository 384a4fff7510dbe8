"""Read words as a sequence of fields: whole numbers, units, letters and the like."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from sn_wer.languages.number_forms import Form, filled_in, number_forms
from sn_wer.languages.number_names import COUNTING, Meaning, Part, Role, Value, exact

NUMBER = "number"

_DECIMAL = re.compile(r"-?(?:0?\d|[1-9]\d*)?(?:\.\d+)?").fullmatch
_LEADING_ZEROS = re.compile(r"(?<!\d)0+(?=\d)")
_ONE_THING = re.compile(
    "(with )?(prefix )?(unit )?((number|numeral|scaled|unit|oclock) )(unit |oclock )?(ending )?"
    "|(plus )?(numeral )+(ending )?|unit numeral (numeral|scaled) "
    "|month numeral (ending )?|numeral (ending )?(of )?month "
).fullmatch
_WHOLE = (Role.NUMBER, Role.TENS)
_JOINING = (Role.AND, Role.WITH, Role.A, Role.MINUS)
_AFTER_A_FRACTION = -1  # a room
_WITH_DIGIT_ENDINGS = ("1", "2", "3", "4", "6")
_NEVER_ALONE = frozenset({Role.BEFORE, Role.AFTER, Role.TEEN, Role.TIMES, Role.FIRST_HALF, Role.SECOND_HALF})
_KINDS = {Role.SIGN: Role.UNIT, Role.SHORT: Role.WORD, Role.SHORT_MONTH: Role.MONTH, Role.DIGIT_ENDING: Role.ENDING}
_NOT_TRANSLATED = frozenset({*COUNTING, Role.POINT, Role.UNIT, Role.WORD, Role.MONTH})


class Field(NamedTuple):
    kind: str
    name: str
    """Fields of one kind and name say the same. A number's name is its value: 12.5, or 10+1/2 in words."""
    text: str
    """What a table's forms see, such as 12.50 or unit:rupee."""
    words: tuple[int, ...]
    """The place of the word behind each part."""
    parts: Meaning = ()
    """Empty if a form supplied the field."""

    @property
    def is_numeral(self) -> bool:
        return len(self.parts) == 1 and self.parts[0].role == Role.NUMERAL

    @property
    def is_in_any_language(self) -> bool:
        """Words against other words are another matter: सत्रह is not seventeen, nor प्रतिशत percent."""
        return not any(part.role in _NOT_TRANSLATED and not part.is_written for part in self.parts)


Reading = tuple[Field, ...]


def fields_of(parts: Sequence[tuple[Part, int]]) -> Reading | None:
    """Each part comes with the place of its word. A number takes as many as it can. None if a part is left over."""
    placed: list[tuple[Part, int]] = []
    for part, word in parts:
        if part.role == Role.SECOND_HALF and placed and placed[-1][0] == part._replace(role=Role.FIRST_HALF):
            placed.pop()
        elif placed and placed[-1][0].role == Role.TIMES and part.role in (Role.NUMBER, Role.NUMERAL, Role.LETTER):
            placed[-1:] = [(part, word)] * int(placed[-1][0].value)
        elif part.role == Role.DIGIT_ENDING and placed and placed[-1][0].name not in _WITH_DIGIT_ENDINGS:
            placed.append((part._replace(name=f"not-{part.name}"), word))  # the ला of 1972ला makes no ordinal
        elif part.role != Role.THE:
            placed.append((part, word))
    own, words = tuple(part for part, _ in placed), tuple(word for _, word in placed)
    fields, start = [], 0
    while start < len(own):
        part, (size, name) = own[start], _number_at(own[start:])
        if size > (part.role == Role.NUMERAL):
            fields.append(Field(NUMBER, name, name, words[start : start + size], own[start : start + size]))
        elif part.role in _NEVER_ALONE or part.is_short_scale:
            return None
        else:
            text = part.name if part.role == Role.NUMERAL else f"{_KINDS.get(part.role, part.role)}:{part.name}"
            fields.append(_field(text.removesuffix(":"), words[start], (part,)))
        start += size or 1
    return tuple(fields)


def is_one_thing(reading: Reading) -> bool:
    """An amount or a range with its unit, digits in groups, or a day and its month."""
    kinds = (
        "numeral" if field.is_numeral else "scaled" if field.parts[0].role == Role.NUMERAL else field.kind
        for field in reading
    )
    return bool(_ONE_THING(" ".join([*kinds, ""])))


@lru_cache(2000)
def _field(text: str, word: int, parts: Meaning = ()) -> Field:
    if text[0].isalpha():
        kind, _, name = text.partition(":")
        kind = name if kind == Role.WORD else kind  # one unit may be misheard as another, but each word stands alone
        return Field(kind, name.lstrip("0"), text, (word,), parts)
    name = text if text.isdigit() and len(text) > 2 else _LEADING_ZEROS.sub("", text)
    return Field(NUMBER, _in_digits(exact(text)) if "." in text and _DECIMAL(text) else name, text, (word,), parts)


def _in_digits(value: Value) -> str:
    if value.denominator == 1:
        return str(value)
    places = len(str(value.denominator)) * 4  # enough for any product of twos and fives
    digits = tuple(map(int, str(abs(value) * 10**places)))
    return f"{Decimal((value < 0, digits, -places)):f}".rstrip("0").removesuffix(".")


@lru_cache(20_000)
def _amount(parts: Meaning) -> tuple[int, str]:
    is_negative = parts[0].role == Role.MINUS
    total, rest, size = _Total(), list(parts[is_negative:]), 0
    value: Value = 0
    while rest and total.take(rest.pop(0), rest):
        if parts[-len(rest) - 1].role not in _JOINING:
            size, value = len(parts) - len(rest), sum(term for term, _ in total.terms)
    roles = {part.role for part in parts[:size]}
    if value.denominator == 1 or Role.POINT in roles or roles & {Role.NUMERAL, Role.BEFORE} == {Role.NUMERAL}:
        return size, "-" * is_negative + _in_digits(value)
    return size, f"{'-' * is_negative}{value // 1}+{value % 1}"


def _number_at(parts: Meaning) -> tuple[int, str]:
    """How many parts the longest number at the start takes, and its name."""
    if parts[0].role == Role.NUMBER and (len(parts) == 1 or parts[1].role == Role.NUMBER):
        parts = parts[:1]  # as most digits are said, and so that the cache serves them
    return _amount(parts)


class _Total:
    """Each term has a value, and the room below it that later words may fill: 3000 leaves 1000, and 3 leaves none."""

    def __init__(self) -> None:
        self.terms: list[tuple[Value, Value]] = []

    @property
    def _has_fraction(self) -> bool:
        """Then no second one may follow: version 2.1.3 is not 2.4."""
        return self._room == _AFTER_A_FRACTION

    @property
    def _room(self) -> Value:
        return self.terms[-1][1] if self.terms else 0

    def take(self, part: Part, rest: list[Part]) -> bool:
        """Read a part, and those of the rest that belong to it. False if it cannot come here."""
        ahead = [later.role for later in rest[:2]]
        match part.role:
            case Role.NUMBER if part.value < 10 and ahead == [Role.WITH, Role.TENS]:  # "three and twenty"
                del rest[0]
                return self._add(part.value + rest.pop(0).value)
            case Role.NUMBER if part.value < 10 and ahead[:1] == [Role.TEEN]:
                del rest[0]
                return self._add(part.value + 10)
            case Role.NUMBER if part.value < 10 and self._room == 1000 and rest and _is_two_digits(rest[0]):
                return self._add(100 * part.value, 100)  # "two thousand three fifty"
            case Role.NUMBER:
                return self._add(part.value)
            case Role.TENS:
                return self._add(part.value, 10)
            case Role.NUMERAL:
                return bool(_DECIMAL(part.name)) and self._add(exact(part.name), only_after=100)
            case Role.SCALE:
                return bool(self.terms or not part.is_written) and self._multiply(part.value)
            case Role.BEFORE if ahead[:1] == [Role.SCALE]:
                return self._add(1 + part.value)
            case Role.BEFORE if rest and (whole := _digits_of(rest[0])):
                del rest[0]
                return self._add(int(whole) + part.value)
            case Role.AFTER if self.terms and not self._has_fraction:  # of the last scale, as in "a lakh and a half"
                self.terms.append((part.value * (self._room if self._room > 10 else 1), _AFTER_A_FRACTION))
                return True
            case Role.POINT if not self._has_fraction:
                return self._decimals(rest)
            case Role.A if ahead[:1] == [Role.SCALE]:  # "half a million", but not the m of "five a m"
                return not any(value >= 1 and room < 100 for value, room in self.terms[-1:])
            case Role.A:
                return ahead[:1] == [Role.AFTER]
            case Role.AND | Role.WITH:
                return self._room >= 100 or (bool(self.terms) and Role.AFTER in ahead)
        return False

    def _add(self, value: Value, room: Value = 0, only_after: Value = 0) -> bool:
        if self.terms and (not 0 < value < self._room or self._room < only_after):
            return False
        self.terms.append((value, room))
        return True

    def _multiply(self, scale: Value) -> bool:
        factors = []
        while self.terms and self._room < scale:
            factors.append(self.terms.pop()[0])
        return self._add((sum(factors) if factors else 1) * scale, scale)

    def _decimals(self, rest: list[Part]) -> bool:
        digits, after_tens = "", False
        while rest and (own := _digits_of(rest[0])):
            digits = digits[:-1] + own if after_tens and len(own) == 1 and own != "0" else digits + own
            after_tens = rest.pop(0).role == Role.TENS
        self.terms.append((Fraction(int(digits or 0), 10 ** len(digits)), _AFTER_A_FRACTION))
        return bool(digits)


def _is_two_digits(part: Part) -> bool:
    return part.role in _WHOLE and 10 <= part.value < 100


def _digits_of(part: Part) -> str:
    text = part.name if part.role == Role.NUMERAL else str(part.value) if part.role in _WHOLE else ""
    return text if text.isdigit() else ""


@lru_cache(2000)
def ways_to_say(written: Reading) -> list[Reading]:
    """The reading itself, and all that the table's forms make of it."""
    found, usable = {_texts(written): written}, set[int]().union(*map(_forms_starting, _texts(written)))
    for number, form in enumerate(number_forms()):
        for reading in list(found.values()) if number in usable else ():
            for start in (place for place, field in enumerate(reading) if number in _forms_starting(field.text)):
                for said in _said(form, reading[start : start + len(form.written)]):
                    new = (*reading[:start], *said, *reading[start + len(form.written) :])
                    found.setdefault(_texts(new), new)
                    usable.update(*map(_forms_starting, _texts(said)))
    return list(found.values())


def _texts(reading: Reading) -> tuple[str, ...]:
    return tuple(field.text for field in reading)


@lru_cache(2000)
def _forms_starting(text: str) -> set[int]:
    return {number for number, form in enumerate(number_forms()) if form.patterns[0].fullmatch(text)}


def _said(form: Form, fields: Reading) -> Iterator[Reading]:
    """What a form supplies belongs to the word of its first number."""
    matches = [pattern.fullmatch(field.text) for pattern, field in zip(form.patterns, fields, strict=False)]
    if len(fields) == len(form.written) and all(matches):
        values = {name: text for match in filter(None, matches) for name, text in match.groupdict().items()}
        kept = dict(zip(form.written, fields, strict=True))
        word = min(fields, key=lambda field: field.kind != NUMBER).words[0]
        for reading in form.readings:
            yield tuple(kept.get(item) or _field(filled_in(item, values), word) for item in reading)
