"""Say a numeral in the terms of an amount in words, to find which of those words differ."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain

from sn_wer.languages.number_names import Meaning, Part, Role
from sn_wer.matching.number_reading.fields import NUMBER, Field, Reading, fields_of

SCALES = ((10**7, 10**5, 1000, 100), (10**12, 10**9, 10**6, 1000, 100), (100,))
_AMOUNT = re.compile(r"(-?)(\d+)(\.\d+)?(?:\+(\d/\d))?").fullmatch
_MOST_DECIMALS = 3  # before a scale

_Terms = list[tuple[str, str]]
"""Each value that is said, with the digits that it stands for."""


def in_terms(said: Reading, written: Reading) -> Iterator[tuple[Reading, Reading]]:
    """An amount in several words as those words' values, with each way to put a numeral in the same terms."""
    number, numeral = said[0], written[0]
    if not (number.kind == numeral.kind == NUMBER and number.parts):
        return
    if (one := _scale_apart(number)) and (other := _scale_apart(numeral)):
        yield one + said[1:], other + written[1:]
    if not (numeral.is_in_any_language and (amount := _AMOUNT(numeral.name))):
        return
    own = [
        Field(NUMBER, name, name, (word,))
        for part, word in zip(number.parts, number.words, strict=True)
        if (name := _term_of(part))
    ]
    (sign, whole, decimals, fraction), roles = amount.groups(""), {part.role for part in number.parts}
    ways = [] if fraction else [_terms(whole, scales, roles) + _decimals(decimals) for scales in SCALES]
    ways += [way[1:] for way in ways if way[0][0] == "1" and len(whole) > 1]
    value = Fraction(whole + decimals) + Fraction(fraction or 0)
    for scale in (1, *dict.fromkeys(chain(*SCALES))) if Role.SCALE in roles else (1,):
        ways += [way + [(str(scale), "")] * (scale > 1) for way in _with_a_fraction(value / scale, number.parts)]
    for way in ways:
        terms = [("-", "-")] * len(sign) + way
        yield (*own, *said[1:]), (*(Field(NUMBER, *term, numeral.words) for term in terms), *written[1:])


def _scale_apart(number: Field) -> Reading | None:
    """With its last word as a number of its own, if that is a scale, as in 34 lakh."""
    if len({*number.words[-2:]}) < 2 or number.parts[-1].role != Role.SCALE:
        return None
    *before, scale = zip(number.parts, number.words, strict=True)
    name = str(scale[0].value)
    return (head := fields_of(before)) and (*head, Field(NUMBER, name, name, scale[1:], scale[:1]))


def _decimals(text: str) -> _Terms:
    return [("point" if digit == "." else digit, digit) for digit in text]


def _with_a_fraction(value: Fraction, said: Meaning) -> Iterator[_Terms]:
    """As the words say theirs: with a point, or with a half or a quarter in their place."""
    (units, rest), roles = divmod(value, 1), {part.role for part in said}
    if rest and Role.POINT in roles and 10**_MOST_DECIMALS % rest.denominator == 0:
        yield _terms(str(units), SCALES[0], roles) + _decimals(str(float(rest))[1:])
    if rest.denominator in (2, 4) and any(part.value.denominator > 1 for part in said):
        yield [(str(value), "")]
        is_less = Role.BEFORE in roles and rest > 0.5  # पौने आठ is a quarter less than eight
        whole, part = _terms(str(units + is_less), SCALES[0], roles), [(str(rest - is_less), "")]
        yield part + whole if Role.BEFORE in roles else whole + part


def _term_of(part: Part) -> str:
    if part.role in (Role.AND, Role.WITH, Role.A):
        return ""
    names = {Role.NUMERAL: part.name, Role.TEEN: "10", Role.POINT: "point", Role.MINUS: "-"}
    return names.get(part.role, str(part.value))


def _terms(digits: str, scales: Sequence[int], roles: set[Role]) -> _Terms:
    value = int(digits)
    if scale := next((scale for scale in scales if scale <= value), None):
        head, rest = digits[: 1 - len(str(scale))], digits[1 - len(str(scale)) :]
        after = [(str(scale), ""), *_terms(rest, scales, roles)] if int(rest) else [(str(scale), rest)]
        return _terms(head, scales, roles) + after
    terms = [(str(value - value % 10), digits[:-1]), (digits[-1], digits[-1])]
    if value > 10 and value % 10 and roles & {Role.WITH, Role.TEEN}:
        return terms[::-1]
    return terms if value > 20 and value % 10 and Role.TENS in roles else [(str(value), digits)]
