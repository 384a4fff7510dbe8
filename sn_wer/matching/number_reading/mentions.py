"""Find the numbers that a text mentions, each whole: an amount, a telephone number, a time or a date is one."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from sn_wer.caching import Memo
from sn_wer.languages.number_names import COUNTING, Meaning, Part, Role, everyday_words
from sn_wer.languages.rough_sounds import rough_sounds
from sn_wer.matching.arrays.integers import Ints
from sn_wer.matching.arrays.vocabulary import Feature
from sn_wer.matching.link import Phrase
from sn_wer.matching.linker import Linker
from sn_wer.matching.number_reading.fields import NUMBER, Field, Reading, fields_of, ways_to_say
from sn_wer.matching.number_reading.proposals import COUNTS, MEANS
from sn_wer.matching.number_reading.words import HAS_DIGIT, Slots
from sn_wer.matching.sources.numbers import Numbers
from sn_wer.text.writing_systems import script_of

# The weights of distinct words, as evidence of a number: "one" and "one one" are not enough, but "one rupee" is.
_A_HINT, _A_UNIT, _ENOUGH = 1, 2, 3
_LONGEST_RUN = 100  # a longer one is read in parts, since reading takes the square of its length
_SHORTEST_BORROWED = 6  # any word may sound like a shorter English name by chance
_FEWEST_LETTERS = 3  # of a spelling or a stem that tells one name from other words
_INNER_A = re.compile(r"(?<=.)a(?=.)")
_HALVES_OF_THE_DAY = ("am", "pm")
_STRAY: Meaning = (Part(Role.WORD, name="stray"),)
_ZERO: Meaning = (Part(Role.NUMBER),)
_HALVES = (Role.FIRST_HALF, Role.SECOND_HALF)
_OF_ONE_LETTER = (Role.SIGN, Role.SCALE, Role.TEXT)
_CLOCK = ("oclock", "having-struck")
_PART_OF_THE_VALUE = (NUMBER, Role.MONTH, "past", "to", "less", "quarter", "third")
_MONEY = dict.fromkeys(("rupee", "taka", "dollar", "euro", "pound", "dirham", "riyal"), "money")
_COINS = dict.fromkeys(("paisa", "cent", "penny", "fils", "halala"), "cents")
_UNITS = {"minute": "minute", **_COINS, **_MONEY}

# The patterns see a token for each field: #12 for a numeral, =12 for words, and otherwise the field's kind.
_ENDING = r"(?:ending |text )*"
_ANY = rf"[#=]\S+ {_ENDING}"
_DAY = rf"[#=](?:[12]?\d|3[01]) {_ENDING}"
_YEAR = rf"(?:[#=](?:1\d|20)\d\d |=(?:19|20) (?:=0 =\d |=\d\d )){_ENDING}"
_CENTS = rf"(?:(?:and |with )?{_ANY}cents )?"
# Dates, then times, then money, then digits one by one or in groups, and last any number with its unit.
_MENTION = re.compile(
    "|".join(
        (
            rf"(?:{_DAY}(?:of )?month |month (?:the )?{_DAY}(?!month ))(?:{_YEAR})?|month {_YEAR}",
            rf"{_DAY}(?:=0 )?=(?:\d|1[012]) (?:ending )?{_YEAR}(?![#=])",
            r"#\d\d? #\d\d? #\d{4} |#\d{4} #\d\d? #\d\d? (?!#)",
            rf"(?:(?:quarter |{_ANY}minute )(?:past|to) |{_ANY}past ){_ANY}(?:oclock |unit )?",
            rf"{_ANY}(?:(?:oclock |having-struck |with ){_ANY}minute |having-struck {_ANY}|less (?:quarter|third) )",
            rf"{_ANY}money {_CENTS}|money {_ANY}{_CENTS}",
            r"(?:plus )?(?:(?:[#=]\d |=\d\d ){3,}|(?=(?:[# ]*\d){8})(?:#\d+ ){2,})(?!(?<==[12] )ending )",
            rf"(?:text |=\d\d? (?==\d\d (?!money )))?{_ANY}(?:oclock |unit |money |cents |minute )?",
        )
    )
)


class Value(NamedTuple):
    terms: tuple[tuple[str, str], ...]
    labels: frozenset[str]
    """Its units, and the letters of a code."""

    def agrees_with(self, other: "Value") -> bool:
        """A unit may be left out, but not changed."""
        return self.terms == other.terms and (self.labels <= other.labels or other.labels <= self.labels)


class Mention(NamedTuple):
    start: int
    stop: int
    reading: Reading
    is_certain: bool
    """False for a word such as "one", which is as likely to be no number."""

    def has_value_of(self, other: "Mention") -> bool:
        """Two forms that could be said alike may still differ, as 10:30 and 10.5 do. So one side stays as it is."""
        own, others = _values(self.reading), _values(other.reading)
        if not _code_in(self.reading) <= others[0].labels:  # spelled out and right, its letters would have linked
            return False
        return any(map(own[0].agrees_with, others)) or any(map(others[0].agrees_with, own))


class MentionFinder:
    def __init__(self, linker: Linker) -> None:
        self.linker, self._numbers = linker, linker.source(Numbers)
        self._everyday = everyday_words(linker.language)
        self._halves_of_the_day = linker.vocabulary.numbers(_HALVES_OF_THE_DAY)
        self._evidence = Feature(linker.vocabulary, self._weights)
        self._stems = Memo(self._stems_of)
        self._in_run = Memo[tuple[int, ...], list[Mention]](lambda words: list(self._read(words)))

    def find(self, words: Ints) -> list[Mention]:
        """In order. Only runs of words that may be in a number, with one that counts, are read."""
        traits = self._numbers.traits(words)
        is_in_run = (traits & MEANS != 0) | np.isin(words, self._halves_of_the_day)
        starts, stops = np.diff(is_in_run, prepend=False, append=False).nonzero()[0].reshape(-1, 2).T
        counting = (traits & COUNTS).nonzero()[0]
        self._evidence.table(words[is_in_run])  # in one batch
        is_read = counting.searchsorted(stops) > counting.searchsorted(starts)
        return [
            Mention(first + found.start, first + found.stop, found.reading, found.is_certain)
            for start, stop in zip(starts[is_read].tolist(), stops[is_read].tolist(), strict=True)
            for first in range(start, stop, _LONGEST_RUN)
            for found in self._in_run[tuple(words[first : min(first + _LONGEST_RUN, stop)].tolist())]
        ]

    def _read(self, numbers: tuple[int, ...]) -> Iterator[Mention]:
        words = np.array(numbers)
        fields = self._fields(tuple(self.linker.vocabulary.spell(words)))
        weights, tokens = self._evidence[words].tolist(), list(map(_token, fields))
        place_of = {offset: place for place, offset in enumerate(accumulate(map(len, tokens), initial=0))}
        bounds: list[tuple[int, int]] = []
        for match in _MENTION.finditer("".join(tokens)):
            first, stop = place_of[match.start()], place_of[match.end()]
            is_same_word = bounds and fields[bounds[-1][1] - 1].words[-1] == fields[first].words[0]
            bounds.append((bounds.pop()[0] if is_same_word else first, stop))
        for first, stop in bounds:
            own = fields[first:stop]
            # A word with no field of its own, such as "double", goes with the next.
            start = min(fields[first - 1].words[-1] + 1, own[0].words[0]) if first else 0
            yield Mention(start, own[-1].words[-1] + 1, own, _is_certain(own, numbers, weights))

    def _fields(self, phrase: Phrase) -> Reading:
        """Each word has its likeliest meaning. If that leaves one over, its likeliest that can stand alone."""
        slots = [(slot, place) for place, word in enumerate(phrase) for slot in self._slots(word)]
        halves = {(place, one[0].role, one[0].name) for slot, place in slots for one in slot}

        def fits(first: Part, place: int) -> bool:
            if first.role not in _HALVES:
                return first.role != Role.LETTER
            is_first = first.role == Role.FIRST_HALF
            return (place + (1 if is_first else -1), _HALVES[is_first], first.name) in halves

        choices = [
            (sorted((one for one in slot if fits(one[0], place)), key=lambda one: one[0].role not in _HALVES), place)
            for slot, place in slots
        ]
        likeliest = [(part, place) for own, place in choices for part in next(iter(own), _STRAY)]
        alone = ((part, place) for own, place in choices for part in next(filter(_stands_alone, own), _STRAY))
        return fields_of(likeliest) or fields_of(list(alone)) or ()

    def _slots(self, word: str) -> Slots:
        """A word of the tables means what they say, and not what it sounds like: और is no hour."""
        if word in _HALVES_OF_THE_DAY:
            return [[(Part(Role.UNIT, name=word),)]]
        (slots,), tables = self._numbers.slots_of((word,)), self._numbers.words
        if listed := tables.names.get(word, []) + tables.signs.get(word, []):
            return [[meaning for meaning in slot if meaning in listed] for slot in slots]
        if len(word) < _FEWEST_LETTERS and _ZERO in slots[0]:  # it only sounds like "oh"
            return [[_STRAY]]
        return slots if len(slots) == 1 else list(map(self._beside_digits, slots))

    def _beside_digits(self, slot: list[Meaning]) -> list[Meaning]:
        """The a of 89A is no article, and the c of 89C is no more than a letter."""
        if slot[-1][0].name in _HALVES_OF_THE_DAY:
            return self._slots(slot[-1][0].name)[0]
        is_a_letter = len(slot[-1][0].name) == 1 and slot[-1][0].name.isascii() and slot[-1][0].role == Role.TEXT
        return [one for one in slot if one[0].role in _OF_ONE_LETTER or not is_a_letter]

    def _weights(self, words: list[str]) -> list[int]:
        names = self._numbers.words.names
        spelled = {word: {word: _ENOUGH} if word in names else {} for word in words}
        others = [word for word in words if not (HAS_DIGIT(word) or word in names)]
        pairs = self.linker.related(others, [*names, *sorted(self._everyday - names.keys())])
        voiced = "voicing-unwritten" not in self.linker.language.traits
        sounds = (rough_sounds((pair[side] for pair in pairs), voiced=voiced) for side in (0, 1))
        for (word, name), own, its in zip(pairs, *sounds, strict=True):
            if script_of[name] != self.linker.language.script:
                spelled[word][name] = _A_UNIT * (len(name) >= _SHORTEST_BORROWED)
            elif script_of[word] == script_of[name] or name in self._everyday or _sound_alike(word, own, its):
                spelled[word][name] = _ENOUGH
        return [_ENOUGH if HAS_DIGIT(word) else self._weight(word, spelled[word]) for word in words]

    def _weight(self, word: str, spelled: dict[str, int]) -> int:
        """`spelled` has the tables' words that this one spells, each with the most that it may weigh as that."""
        (slots,), meanings = self._numbers.slots_of((word,)), self._numbers.words.names
        counting = [one for slot in slots for one in slot if one[0].role in COUNTING]
        if word in self._everyday or any(map(spelled.get, self._everyday)) or any(map(_is_everyday, counting[:1])):
            return _A_HINT * bool(counting)
        if not counting:
            return _A_UNIT * (any(spelled.values()) or word in _HALVES_OF_THE_DAY)
        if len(counting[0]) > 1 and word.startswith(self._stems[counting[0][0]]):
            return _ENOUGH
        return max([_A_HINT, *(most for name, most in spelled.items() if {*counting} & {*meanings.get(name, ())})])

    def _stems_of(self, part: Part) -> tuple[str, ...]:
        """How a word starts if it is this number's name with more joined to it."""
        names = (name for name, meanings in self._numbers.words.names.items() if (part,) in meanings)
        own = (name for name in names if script_of[name] == self.linker.language.script)
        return tuple(name[: max(len(name) - 2, _FEWEST_LETTERS)] for name in own)


def _sound_alike(word: str, sounds: str, of_name: str) -> bool:
    """A romanized word links to many names. It spells one if their vowels agree too, but for those left unwritten."""
    own, its = _INNER_A.sub("", sounds), _INNER_A.sub("", of_name)
    return len(word) >= _FEWEST_LETTERS and its in (own, f"{own}a")


def _is_everyday(meaning: Meaning) -> bool:
    """One, a half, first and second are so in every language."""
    first, *rest = meaning
    return first.value != 0 and first.value <= 1 + bool(rest) and all(part.role == Role.ENDING for part in rest)


def _stands_alone(meaning: Meaning) -> bool:
    return fields_of([(part, 0) for part in meaning]) is not None


def _is_certain(reading: Reading, numbers: tuple[int, ...], weights: list[int]) -> bool:
    """A unit that stands first is no evidence, as in रुपये दो, "give rupees"."""
    first = next(place for place, field in enumerate(reading) if field.kind in _PART_OF_THE_VALUE)
    places = (word for field in reading[first:] if field.kind != Role.ENDING for word in field.words)
    return sum({numbers[place]: weights[place] for place in places}.values()) >= _ENOUGH


def _token(field: Field) -> str:
    if field.kind == NUMBER:
        return f"{'#' if field.is_numeral else '='}{field.name} "
    return f"{_UNITS.get(field.name, field.kind) if field.kind == Role.UNIT else field.kind} "


@lru_cache(2000)
def _values(reading: Reading) -> list[Value]:
    """The value as it is written, and then as it may be said."""
    numbers, ways = _numbers_in(reading), ways_to_say(reading)
    if len(numbers) == 2 and "".join(numbers).isdigit() and any(field.kind in _CLOCK for field in reading):
        ways = ways + ways_to_say(fields_of([(Part(Role.NUMERAL, name=f"{numbers[0]}:{numbers[1]:0>2}"), 0)]) or ())
    return list(map(_value, ways))


def _value(reading: Reading) -> Value:
    terms = [(field.kind, field.name) for field in reading if field.kind in _PART_OF_THE_VALUE]
    labels = {field.name for field in reading if field.kind in (Role.UNIT, Role.TEXT) and field.name.isascii()}
    digits = "".join(_numbers_in(reading))
    if len(digits) > 2 and digits.isdigit() and all(field.kind in (NUMBER, Role.ENDING, "plus") for field in reading):
        terms = [(NUMBER, digits)]  # however they are grouped
    return Value(tuple(terms), frozenset(labels - {"minute"} if len(terms) > 1 else labels))


def _code_in(reading: Reading) -> set[str]:
    """The Latin letters that are joined to its digits. Several at the end may be an ending."""
    texts = [field for field in reading if field.kind == Role.TEXT and field.name.isascii()]
    return {field.name for field in texts if field is not reading[-1] or len(field.name) == 1}


def _numbers_in(reading: Reading) -> list[str]:
    """A numeral keeps its leading zeros."""
    return [field.text if field.is_numeral else field.name for field in reading if field.kind == NUMBER]
