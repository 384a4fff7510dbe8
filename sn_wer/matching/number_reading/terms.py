"""Say a numeral in the terms of an amount in words, to find which of those words differ."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from sn_wer.languages.number_names import Part, Role
from sn_wer.matching.number_reading.fields import NUMBER, Field, Reading

SCALES = ((10**7, 10**5, 1000, 100), (10**12, 10**9, 10**6, 1000, 100), (100,))
_AMOUNT = re.compile(r"\d+(?:\.\d+)?").fullmatch


def in_terms(said: Reading, written: Reading) -> Iterator[tuple[Reading, Reading]]:
    """An amount in several words as those words' values, with each way to put a numeral in the same terms."""
    number, numeral = said[0], written[0]
    if not (
        number.kind == numeral.kind == NUMBER and number.parts and numeral.is_in_any_language and _AMOUNT(numeral.name)
    ):
        return
    own = [
        Field(NUMBER, name, name, (word,))
        for part, word in zip(number.parts, number.words, strict=True)
        if (name := _term_of(part))
    ]
    whole, point, decimals = numeral.name.partition(".")
    roles = {part.role for part in number.parts}
    ways = [_terms(whole, scales, roles) for scales in SCALES]
    ways += [way[1:] for way in ways if way[0][0] == "1" and len(way) > 1]
    for part in number.parts if any(part.value.denominator > 1 for part in number.parts) else ():
        if part.role == Role.SCALE and (times := Fraction(int(whole), int(part.value))).denominator in (2, 4):
            scale = str(part.value), ""
            ways += [[(str(times), whole), scale], [(str(times % 1), ""), (str(times // 1), whole), scale]]
    for way in ways:
        terms = [*way, *[("point", ".")] * len(point), *zip(decimals, decimals, strict=True)]
        yield (*own, *said[1:]), (*(Field(NUMBER, *term, numeral.words) for term in terms), *written[1:])


def _term_of(part: Part) -> str:
    if part.role in (Role.AND, Role.WITH, Role.A):
        return ""
    names = {Role.NUMERAL: part.name, Role.TEEN: "10", Role.POINT: "point", Role.MINUS: "-"}
    return names.get(part.role, str(part.value))


def _terms(digits: str, scales: Sequence[int], roles: set[Role]) -> list[tuple[str, str]]:
    """Each value that is said, with the digits that it stands for."""
    value = int(digits)
    if scale := next((scale for scale in scales if scale <= value), None):
        head, rest = digits[: 1 - len(str(scale))], digits[1 - len(str(scale)) :]
        after = [(str(scale), ""), *_terms(rest, scales, roles)] if int(rest) else [(str(scale), rest)]
        return _terms(head, scales, roles) + after
    terms = [(str(value - value % 10), digits[:-1]), (digits[-1], digits[-1])]
    if value > 10 and value % 10 and roles & {Role.WITH, Role.TEEN}:
        return terms[::-1]
    return terms if value > 20 and value % 10 and Role.TENS in roles else [(str(value), digits)]
