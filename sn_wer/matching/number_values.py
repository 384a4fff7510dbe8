"""What a run of number words says. Two spans link if they say one thing and one of them writes it in digits."""

import re
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from sn_wer.languages.number_names import Meaning, Part, Role, Value, exact

_DECIMAL = re.compile(r"-?(?:0?\d|[1-9]\d*)?(?:\.\d+)?")
_FEWEST_DIGITS_ONE_BY_ONE = 3
_FEWEST_DIGITS_IN_GROUPS, _MOST_GROUPS = 8, 5  # a telephone or card number; fewer may be two amounts
_WHOLE = (Role.NUMBER, Role.TENS)
_UNITS = (Role.UNIT, Role.SIGN)


class Amount(NamedTuple):
    said: Hashable
    in_digits: bool
    by_sign: bool
    """Whether its unit is a sign or an abbreviation. True also where there is no unit."""


@lru_cache(10_000)
def amounts(meaning: Meaning) -> list[Amount]:
    parts = _with_halves_joined(meaning)
    if len(parts) == 1 and parts[0].role in (Role.WORD, Role.SHORT):
        return [Amount(parts[0].name, True, parts[0].role == Role.SHORT)]
    conjunction = parts[:1] == [Part(Role.WITH)]
    parts = [part for part in parts[conjunction:] if part.role != Role.THE]
    unit = ending = None
    if parts and parts[0].role in _UNITS:
        unit = parts.pop(0)
    if parts and parts[-1].role == Role.ENDING:
        ending = parts.pop().name
    if parts and not unit and parts[-1].role in _UNITS:
        unit = parts.pop()
    around = conjunction, unit and unit.name, ending
    by_sign = not unit or unit.role == Role.SIGN
    if not parts:
        return [Amount(around, True, by_sign)] if unit else []
    found = [Amount((*around, said), in_digits, by_sign) for said, in_digits in _readings(parts)]
    if unit and parts[-1].role == Role.SCALE and (value := _value(parts)) is not None:  # ₹5 lakh
        found.append(Amount((*around, value, parts[-1]), parts[0].role == Role.NUMERAL, by_sign))
    return found


def _with_halves_joined(meaning: Meaning) -> list[Part]:
    """A name of two words leaves the parts that follow its second half."""
    parts: list[Part] = []
    for part in meaning:
        if part.role == Role.SECOND_HALF and parts[-1:] == [part._replace(role=Role.FIRST_HALF)]:
            parts.pop()
        else:
            parts.append(part)
    return parts


def _readings(parts: list[Part]) -> Iterator[tuple[Hashable, bool]]:
    if len(parts) == 1 and parts[0].role == Role.NUMERAL:
        yield from ((said, True) for said in _numeral_readings(parts[0].name))
        return
    if (value := _value(parts)) is not None:
        yield ("value", value), False
        if any(part.value.denominator > 1 for part in parts) and value < 13 and (minutes := value % 1 * 60) % 15 == 0:
            yield ("clock", value // 1 or 12, minutes), False
    if groups := _groups(parts):
        digits = "".join(groups)
        are_numerals = len(digits) > len(groups) and all(part.role == Role.NUMERAL for part in parts)
        if are_numerals and 1 < len(groups) <= _MOST_GROUPS and len(digits) >= _FEWEST_DIGITS_IN_GROUPS:
            yield ("digits", digits), True
        elif not are_numerals and len(groups) > 1 and (len(digits) >= _FEWEST_DIGITS_ONE_BY_ONE or digits[0] == "0"):
            yield ("digits", digits), False
        if len(groups) > 1:
            yield ("groups", *map(int, groups)), False


def _numeral_readings(numeral: str) -> Iterator[Hashable]:
    if _DECIMAL.fullmatch(numeral):
        yield "value", exact(numeral)
    if numeral.isdigit():
        yield "digits", numeral
    elif re.fullmatch(r"\d+(?:[:/,]\d+)+|\d\d?\.[0-5]\d", numeral):
        groups = list(map(int, re.findall(r"\d+", numeral)))
        yield "groups", *groups
        if len(groups) == 2 and "/" in numeral and groups[0] < groups[1] <= 4:
            yield "value", Fraction(*groups)
        elif len(groups) == 2 and ":" in numeral:
            yield ("clock", *groups) if groups[1] else ("value", groups[0])


def _groups(parts: Sequence[Part]) -> list[str]:
    """Digits said one by one or in pairs, as in a year or a telephone number. Empty if the parts are anything else."""
    groups: list[str] = []
    times = 1
    for before, part in zip([None, *parts], parts, strict=False):
        if part.role == Role.TIMES and times == 1:
            times = int(part.value)
            continue
        if part.role == Role.NUMERAL and part.name.isdigit():
            groups += [part.name] * times
        elif part.role not in _WHOLE or part.value.denominator > 1 or part.value > 99:
            return []
        elif before and before.role == Role.TENS and 0 < part.value < 10:
            groups[-1] = str(before.value + part.value)
        else:
            groups += [str(part.value)] * times
        times = 1
    return groups if times == 1 else []


def _value(parts: Sequence[Part]) -> Value | None:
    if parts[0].role == Role.MINUS:
        return None if len(parts) == 1 or not (value := _value(parts[1:])) or value < 0 else -value
    if parts[0].role in (Role.AND, Role.WITH) or parts[-1].role in (Role.AND, Role.WITH, Role.A):
        return None
    total = _Total()
    rest = list(parts)
    while rest:
        if not total.take(rest.pop(0), rest):
            return None
    return sum(value for value, _ in total.terms)


class _Total:
    """Each term has a value, and the room below it that later words may fill: 3000 leaves 1000, and 3 leaves none."""

    def __init__(self) -> None:
        self.terms: list[tuple[Value, Value]] = []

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
            case Role.NUMBER:
                return self._add(part.value)
            case Role.TENS:
                return self._add(part.value, 10)
            case Role.NUMERAL:
                return bool(_DECIMAL.fullmatch(part.name)) and self._add(exact(part.name), only_after=100)
            case Role.SCALE:
                return self._multiply(part.value)
            case Role.BEFORE if ahead[:1] == [Role.SCALE]:
                return self._add(1 + part.value)
            case Role.BEFORE if ahead[:1] in ([Role.NUMBER], [Role.TENS]):
                return self._add(rest.pop(0).value + part.value)
            case Role.AFTER if self.terms and self.terms[-1][1] <= 10:
                self.terms.append((part.value, 0))
                return True
            case Role.POINT:
                return self._decimals(rest)
            case Role.A:
                return ahead[:1] in ([Role.SCALE], [Role.AFTER])
            case Role.AND | Role.WITH:
                return self.terms[-1][1] >= 100 or Role.AFTER in ahead if self.terms else False
        return False

    def _add(self, value: Value, room: Value = 0, only_after: Value = 0) -> bool:
        if self.terms and (not 0 < value < self.terms[-1][1] or self.terms[-1][1] < only_after):
            return False
        self.terms.append((value, room))
        return True

    def _multiply(self, scale: Value) -> bool:
        factors = []
        while self.terms and self.terms[-1][1] < scale:
            factors.append(self.terms.pop()[0])
        return self._add((sum(factors) if factors else 1) * scale, scale)

    def _decimals(self, rest: list[Part]) -> bool:
        count = next((index for index, part in enumerate(rest) if part.role == Role.SCALE), len(rest))
        digits = "".join(_groups(rest[:count]))
        del rest[:count]
        self.terms.append((Fraction(int(digits or 0), 10 ** len(digits)), 0))
        return bool(digits)
