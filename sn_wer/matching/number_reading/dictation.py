"""The edit distance between a numeral and digits that are said one by one, kept up as each word is added.

It makes the errors of such a span known before it is judged, which matters where a recording has hundreds of them.
"""

from sn_wer.languages.number_names import Meaning, Role
from sn_wer.matching.arrays.compiled import inlined
from sn_wer.matching.arrays.integers import Ints

UNKNOWN = 0
MOST_DIGITS = 15
_BITS, _END = 4, 1


def packed_digits(meanings: list[Meaning]) -> int:
    """Those that a word's meanings all say, the first digit lowest. UNKNOWN unless it is simply a whole number."""
    texts = {"".join(part.name or str(part.value) for part in meaning) for meaning in meanings}
    is_plain = all(len(meaning) == 1 and meaning[0].role in (Role.NUMBER, Role.NUMERAL) for meaning in meanings)
    if len(texts) != 1 or not (is_plain and (text := texts.pop()).isdigit() and len(text) <= MOST_DIGITS):
        return UNKNOWN
    return int(f"{_END}{text[::-1]}", 1 << _BITS)


@inlined
def length_of(digits: int) -> int:
    length = 0
    while digits > _END:
        digits, length = digits >> _BITS, length + 1
    return length


@inlined
def start_comparing(costs: Ints) -> None:
    for place in range(len(costs)):
        costs[place] = place


@inlined
def add_said(written: int, said: int, costs: Ints) -> int:
    """`costs` has the distance to each start of the written digits. Returns the least, which no further word lowers."""
    least = 0
    while said > _END:
        rest, diagonal, place = written, costs[0], 0
        least = costs[0] = diagonal + 1
        while rest > _END:
            differs = (rest ^ said) & (1 << _BITS) - 1 != 0
            cost = min(diagonal + differs, min(costs[place], costs[place + 1]) + 1)
            diagonal, costs[place + 1], least = costs[place + 1], cost, min(least, cost)
            rest, place = rest >> _BITS, place + 1
        said >>= _BITS
    return least
