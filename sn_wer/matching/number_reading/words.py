"""What a word may mean in a number, in any script and however its name is spelled."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING

from sn_wer.languages.brahmic import VIRAMA, to_common
from sn_wer.languages.joins import joined_forms
from sn_wer.languages.letter_names import may_name
from sn_wer.languages.number_names import (
    COUNTING,
    SHORT_VOWELS,
    Meaning,
    Part,
    Role,
    everyday_words,
    names_in,
    number_names,
    stem_of,
)
from sn_wer.languages.rough_sounds import rough_sounds, skeletons
from sn_wer.matching.number_reading.fields import fields_of, is_one_thing
from sn_wer.matching.number_reading.misspellings import Misspellings
from sn_wer.matching.number_reading.nearest import Nearest, amount_of
from sn_wer.matching.number_reading.pieces import Cutter, Piece
from sn_wer.text.normalize import ASCII_DIGITS
from sn_wer.text.words import LONGEST_WORD, cores_of, split_edges
from sn_wer.text.writing_systems import script_of

if TYPE_CHECKING:
    from sn_wer.matching.linker import Linker

HAS_DIGIT = re.compile(r"[\d¼½¾]").search
NUMERAL = re.compile(r"((?:^-)?(?:^\.|(?<=^-)\.)?\d+(?:[.,:/]\d+)*|[¼½¾])")
MOST_NAMES_IN_A_WORD, MOST_PIECES, LONGEST_SPELLED = 7, 7, 8

_DIGIT_GROUPS = re.compile(r"\d{1,3}(?:,\d{2,3})*,\d{3}(?:\.\d+)?")
_HAS_DIGITS_AS_LETTERS = re.compile("(?=.*[aeiou])(?:[2-9]?[a-z]){3,}[2-9]?").fullmatch  # 3ashra, and not 3am
_FRACTIONS = {"¼": "1/4", "½": "1/2", "¾": "3/4"}
_FUSING = COUNTING | {Role.ENDING, Role.PREFIX, Role.WITH, Role.THE, Role.UNIT}
_NEVER_BORROWED = COUNTING | {Role.UNIT}
_HOUR = Part(Role.WORD, name="oclock")

Slots = list[list[Meaning]]
"""A word is one slot, unless it has digits and letters. Each holds the meanings of a piece, the likeliest first."""

_Entry = tuple[str, Meaning]
_Way = tuple[_Entry, ...]
_Names = dict[str, list[Meaning]]


def _by_name(entries: Iterable[_Entry]) -> _Names:
    names: _Names = defaultdict(list)
    for name, meaning in dict.fromkeys(entries):
        names[name].append(meaning)
    return dict(names)


class NumberWords:
    def __init__(self, linker: "Linker") -> None:
        self._language, self._linker = linker.language, linker
        entries = names_in(self._language)
        self.signs = _by_name(entry for entry in entries if any(part.is_written for part in entry[1]))
        self.names = _by_name(entry for entry in entries if not any(part.is_written for part in entry[1]))
        self.amounts = {
            name: own for name, some in self.names.items() if (own := {*filter(None, map(amount_of, some))})
        }
        """Of the names of numbers."""
        self._english = {name for name, _ in number_names("en")}
        self.nearest = Nearest(linker)

    def slots(self, words: list[str]) -> dict[str, Slots]:
        """Of those of the words that mean anything."""
        words = [word for word in words if len(word) <= LONGEST_WORD]
        cores = [core if core == word else _with_sign(word) for word, core in zip(words, cores_of(words), strict=True)]
        coded = {*filter(HAS_DIGIT, cores)}
        coded -= {*filter(_HAS_DIGITS_AS_LETTERS, coded if "digits-are-letters" in self._language.traits else ())}
        pieces = {core: own for core in coded if len(own := NUMERAL.split(core)) <= MOST_PIECES}
        texts = ({*cores} - coded).union(*(own[::2] for own in pieces.values()))
        known = self._of_letters(sorted(texts - {""}))
        found = {text: [sorted({*own}, key=_unlikeliness)] for text, own in known.items() if own}
        for core, own in pieces.items():
            found[core] = [
                [(_numeral(text),)] if place % 2 else _glued(text, known[text], is_first=not place)
                for place, text in enumerate(own)
                if text
            ]
        return {word: found[core] for word, core in zip(words, cores, strict=True) if core in found}

    def _of_letters(self, words: list[str]) -> _Names:
        known: _Names = defaultdict(list)
        for word in self.signs.keys() & words:
            known[word] += self.signs[word]
        for word, name in self._linker.related(words, list(self.names)):
            known[word] += [own for own in self.names[name] if self._may_mean(word, name, own[0].role)]
        for find in (self._fused, self._misspellings.meanings):
            counting = {word for word, own in known.items() if any(map(_counts, own))}
            for word, meanings in find([word for word in words if word not in counting]).items():
                known[word] += meanings
        return known

    def _may_mean(self, word: str, name: str, role: str) -> bool:
        """A word that is another name is not this number, unit or letter, however like its name."""
        if role in (Role.LETTER, Role.TIMES):  # W is not "double"
            return may_name(word, name, self._language)
        if name in self.amounts and name.isascii() and not word.isascii() and self._is_by_chance(word, name):
            return False
        return word == name or word not in self.names or role not in _NEVER_BORROWED

    def _is_by_chance(self, native: str, latin: str) -> bool:
        """படி can be romanized as "forty". And a name such as Urdu's "bis" is listed for Latin words, not for بس."""
        return native in everyday_words(self._language) or latin not in self._english

    def _sounds(self, words: Iterable[str]) -> list[str]:
        """Latin letters write the vowel that Brahmic ones leave out, so neither keeps it. An anusvara is n or m."""
        sounds = rough_sounds(words, voiced="voicing-unwritten" not in self._language.traits)
        return "\n".join([*sounds, ""]).replace("a", "").replace("m", "n").split("\n")[:-1]

    @cached_property
    def _own(self) -> list[_Entry]:
        """The language's own names, which alone are written together. Too many words hold a unit as short as அடி."""
        names = [name for name in self.names if script_of[name] == self._language.script]
        return [
            (name, own)
            for name, consonants in zip(names, skeletons(names), strict=True)
            for own in self.names[name]
            if (own[0].role in _FUSING or own == (_HOUR,)) and (own[0].role != Role.UNIT or len(consonants) > 1)
        ]

    @cached_property
    def _by_sound(self) -> dict[str, list[_Entry]]:
        found = defaultdict(list)
        for entry, key in zip(self._own, self._sounds(name for name, _ in self._own), strict=True):
            # A last short vowel may be lost, and a bare last consonant may be said with one.
            last = to_common(entry[0][-1])
            for form in {key, key[:-1] if last in SHORT_VOWELS else key + "u" * (last == VIRAMA)}:
                found[form].append(entry)
        return found

    @cached_property
    def _cutter(self) -> Cutter:
        return Cutter(filter(None, self._by_sound))

    def _fused(self, words: list[str]) -> _Names:
        """Names end to end, such as दोनशे or இருபத்தைந்து. Sounds find them, and the word must link to their join."""
        keys = self._sounds(words)
        ways = {key: _ways(pieces, self._by_sound) for key, pieces in self._cutter.cut(keys).items()}
        found = [(word, way) for word, key in zip(words, keys, strict=True) for way in ways.get(key, ())]
        joins = [{(word, form) for form in self._joined([name for name, _ in way])} for word, way in found]
        linked = self._linker.linked_among(set().union(*joins))
        true = [(*pair, _meaning_of(way)) for (_, way), own in zip(found, joins, strict=True) for pair in own & linked]
        nearest = self.nearest.amounts((word, form, amount_of(meaning)) for word, form, meaning in true)
        return _by_name((word, meaning) for word, _, meaning in true if amount_of(meaning) in nearest[word])

    def _joined(self, names: list[str]) -> set[str]:
        stems = ({name, stem_of(name)} - {""} for name in names[:-1])
        return {form for parts in product(*stems, names[-1:]) for form in joined_forms(parts, self._language)}

    @cached_property
    def _misspellings(self) -> Misspellings:
        return Misspellings(self._own, self._language)


def _with_sign(word: str) -> str:
    """Without the punctuation that normalization may have been told to keep. The signs of -5 and .5 stay."""
    core, (before, _) = split_edges(word)
    return before + core if before in ("-", ".", "-.") and core[:1].isdigit() else core


def _counts(meaning: Meaning) -> bool:
    return meaning[0].is_a_number


def _unlikeliness(meaning: Meaning) -> tuple[bool, bool, bool, int, Meaning]:
    """Letters come first, since they count only where the other side has them."""
    return meaning[0].role != Role.LETTER, meaning[0].is_short_scale, not _counts(meaning), len(meaning), meaning


def _glued(text: str, meanings: list[Meaning], *, is_first: bool) -> list[Meaning]:
    """Letters beside digits may be spelled out, as in 5G, or be an ending, a unit or any word. S24 has no seconds."""
    own = {meaning for meaning in meanings if meaning[0].role == Role.SCALE or not _counts(meaning)}
    if text.isascii() and text.isalpha() and len(text) <= LONGEST_SPELLED:
        own = set() if is_first and len(text) == 1 else own
        own.add(tuple(Part(Role.LETTER, name=letter) for letter in text))
    return [*sorted(own, key=_unlikeliness), (Part(Role.TEXT, name=text),)]


def _ways(pieces: list[Piece], entries: dict[str, list[_Entry]]) -> list[_Way]:
    """Those of several names that make one number or unit."""
    last = max(piece.end for piece in pieces)
    names_left = {last: 0}
    for start, _, end in reversed(pieces):
        names_left[start] = min(names_left.get(start, last), names_left.get(end, last) + 1)
    ways: dict[int, set[_Way]] = defaultdict(set, {0: {()}})
    for start, text, end in pieces:
        earlier = [way for way in ways[start] if len(way) + names_left.get(end, last) < MOST_NAMES_IN_A_WORD]
        for entry in entries[text] if earlier else ():
            if end == last or entry[1][-1].role != Role.ENDING:
                ways[end].update(
                    (*way, entry) for way in earlier if not way or _may_follow(way[-1][1][-1], entry[1][0])
                )
    return [way for way in ways[last] if len(way) > 1 and _is_one_thing(_meaning_of(way))]


def _may_follow(before: Part, part: Part) -> bool:
    """Digits that are said one by one are never written as one word."""
    if before.role in (Role.UNIT, Role.WORD):
        return part.role == Role.ENDING
    return before.role != Role.NUMBER or part.role not in (Role.NUMBER, Role.TENS, Role.BEFORE)


def _meaning_of(way: _Way) -> Meaning:
    return tuple(part for _, meaning in way for part in meaning)


def _is_one_thing(meaning: Meaning) -> bool:
    if [part.role for part in meaning if part.role != Role.THE] == [Role.WITH, Role.AFTER]:  # "and a half"
        return True
    return is_one_thing(fields_of([(part, 0) for part in meaning]) or ())


def _numeral(digits: str) -> Part:
    """Native digits and digit grouping are still there if normalization is told to keep them."""
    digits = _FRACTIONS.get(digits) or digits.translate(ASCII_DIGITS)
    return Part(Role.NUMERAL, name=digits.replace(",", "") if _DIGIT_GROUPS.fullmatch(digits) else digits)
