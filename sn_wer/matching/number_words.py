"""What a word may mean in a number, in any script and however its name is spelled."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import filterfalse, groupby
from operator import attrgetter
from typing import Protocol

from sn_wer.languages.brahmic import VIRAMA, to_common
from sn_wer.languages.number_names import Meaning, Part, Role, number_names
from sn_wer.languages.registry import ENGLISH, Language
from sn_wer.languages.rough_sounds import rough_sounds
from sn_wer.languages.table_files import has_table
from sn_wer.matching.number_values import amounts
from sn_wer.matching.pieces import Cutter, Piece
from sn_wer.matching.spelling import plain_spellings
from sn_wer.text.normalize import normalizer_for
from sn_wer.text.words import LONGEST_WORD, cores_of, split_edges
from sn_wer.text.writing_systems import script_of

HAS_DIGIT = re.compile(r"\d").search

_NUMERAL = re.compile(r"(\D*?)((?:(?<!.)-)?\.?\d+(?:[.,:/]\d+)*)(\D*)")
_DIGIT_GROUPS = re.compile(r"\d{1,3}(?:,\d{2,3})*,\d{3}(?:\.\d+)?")
_MOST_MEANINGS = 4
_COUNTING = frozenset({Role.NUMBER, Role.TENS, Role.SCALE, Role.TEEN, Role.AFTER, Role.BEFORE})
_WRITTEN = (Role.SIGN, Role.SHORT)
_ATTACHED = frozenset({Role.ENDING, Role.WITH, Role.THE})
# Short names are everyday words away from each other, so only long ones are known by their rough sounds.
_FEWEST_FUSED_SOUNDS, _FEWEST_CONSONANTS = 4, 3
_VOWELS = re.compile("[aeiouy]")
_ALL_BUT_CONSONANTS = re.compile(r"[aeiouy](?!n?\n)|n(?=\n)")

_Way = tuple[Meaning, ...]
_Names = dict[str, list[Meaning]]


def _by_key(entries: Iterable[tuple[str, Meaning]]) -> _Names:
    names: _Names = defaultdict(list)
    for key, meaning in entries:
        if key and meaning not in names[key]:
            names[key].append(meaning)
    return dict(names)


def _sound_keys(words: Iterable[str]) -> list[str]:
    """Latin letters write the vowel that Brahmic ones leave out, so neither keeps it. An anusvara is n or m."""
    text = "\n".join([*rough_sounds(words), ""]).replace("a", "").replace("m", "n")
    return re.sub(r"(.)\1+", r"\1", text).split("\n")[:-1]


def _consonants(keys: Iterable[str]) -> list[str]:
    """With the last vowel, which would be an inflection if it changed."""
    return _ALL_BUT_CONSONANTS.sub("", "\n".join([*keys, ""])).split("\n")[:-1]


class Comparer(Protocol):
    def alike(self, words: list[str], others: list[str]) -> list[tuple[str, str]]: ...

    def linked_among(self, pairs: set[tuple[str, str]]) -> set[tuple[str, str]]: ...

    def related(self, words: list[str], others: list[str]) -> list[tuple[str, str]]: ...


class NumberWords:
    def __init__(self, language: Language, comparer: Comparer) -> None:
        self._language = language
        self._comparer = comparer
        normalizer = normalizer_for(language.conventions())
        codes = dict.fromkeys(code for code in (language.code, ENGLISH.code) if has_table(f"numbers/{code}"))
        self._entries = [
            (name if name.isascii() else "".join(normalizer.words(name)) or name, meaning)
            for code in codes
            for name, meaning in number_names(code)
        ]
        self.signs = _by_key(entry for entry in self._entries if entry[1][-1].role in _WRITTEN)
        self._fused_by_sound: _Names = {}

    @cached_property
    def _names(self) -> _Names:
        return _by_key(entry for entry in self._entries if entry[1][-1].role not in _WRITTEN)

    @cached_property
    def _english(self) -> dict[str, list[str]]:
        """The English names behind each that the English table gives in Devanagari."""
        entries = number_names(ENGLISH.code)
        respelled = [(name, meaning) for name, meaning in entries if not name.isascii()]
        return {name: [other for other, own in entries if own == meaning] for name, meaning in respelled}

    @cached_property
    def _fusing(self) -> list[tuple[str, Meaning]]:
        """The names that may be written together, as the language's own are."""
        own = (entry for entry in self._entries if script_of[entry[0]] == self._language.script)
        return [entry for entry in own if entry[1][0].role in _COUNTING | _ATTACHED and entry[0] not in self._english]

    @cached_property
    def _by_spelling(self) -> _Names:
        names, meanings = zip(*self._fusing, strict=True) if self._fusing else ((), ())
        return _by_key([*self._fusing, *zip(plain_spellings(list(names), self._language), meanings, strict=True)])

    @cached_property
    def _by_sound(self) -> _Names:
        keys = _sound_keys(name for name, _ in self._fusing)
        whole = [(key, meaning) for key, (_, meaning) in zip(keys, self._fusing, strict=True)]
        # Before another vowel, a name's last one is dropped.
        elided = [(key[:-1] + "-", meaning) for key, meaning in whole if key[-1:] in ("u", "i")]
        # And a bare last consonant may be said, and written, with a u.
        eased = [
            (key + "u", meaning)
            for key, (name, meaning) in zip(keys, self._fusing, strict=True)
            if to_common(name[-1]) == VIRAMA
        ]
        return _by_key(whole + elided + eased)

    @cached_property
    def _by_consonants(self) -> _Names:
        return _by_key(
            (consonants, meaning)
            for (key, meanings), consonants in zip(self._by_sound.items(), _consonants(self._by_sound), strict=True)
            for meaning in meanings
            if meaning[0].role in _COUNTING and not key.endswith("-")
        )

    @cached_property
    def _spelling_cutter(self) -> Cutter:
        return Cutter(self._by_spelling, by_sound=False)

    @cached_property
    def _sound_cutter(self) -> Cutter:
        return Cutter((key.removesuffix("-") for key in self._by_sound), by_sound=True)

    def meanings(self, words: list[str]) -> dict[str, list[Meaning]]:
        """Of those of the words that have any."""
        words = [word for word in words if len(word) <= LONGEST_WORD]
        cores = [core if core == word else _with_sign(word) for word, core in zip(words, cores_of(words), strict=True)]
        numerals = {core: match.groups() for core in filter(HAS_DIGIT, cores) if (match := _NUMERAL.fullmatch(core))}
        letters = sorted({*cores, *(text for pieces in numerals.values() for text in pieces[::2])} - {"", *numerals})
        known = self._of_letters(letters)
        known[""] = [()]
        for core, (prefix, digits, suffix) in numerals.items():
            known[core] = [
                (*before, _numeral(digits), *after)
                for before in known[prefix]
                for after in known[suffix]
                if not after or after[0].role in (Role.ENDING, Role.UNIT, Role.SIGN, Role.SCALE, Role.THE)
            ]
        return {word: known[core][:_MOST_MEANINGS] for word, core in zip(words, cores, strict=True) if known.get(core)}

    def _of_letters(self, words: list[str]) -> _Names:
        known: _Names = defaultdict(list)
        for names in (self.signs, self._names):
            for word in names.keys() & words:
                known[word] += names[word]
        # A name means only itself, however like another it is.
        for word, name in self._names_written_as([word for word in words if word not in self._names]):
            known[word] += [meaning for meaning in self._names[name] if meaning not in known[word]]
        counting = {word for word, own in known.items() if any(meaning[0].role in _COUNTING for meaning in own)}
        unknown = [word for word in words if word not in counting]
        keys = _sound_keys(unknown)
        by_sound = self._sound_cutter.cut(keys)
        cut = {word: key for word, key in zip(unknown, keys, strict=True) if key in by_sound}
        spelled = self._fused_as_spelled(list(cut))
        spelled = {word: meanings for word, meanings in spelled.items() if _ways(by_sound[cut[word]], self._by_sound)}
        for word, key, consonants in zip(unknown, keys, _consonants(keys), strict=True):
            if word in spelled:
                known[word] += spelled[word]
                continue
            if key in self._by_sound or consonants in self._by_consonants:
                known[word] += self._by_its_consonants(key, consonants)
            if word in cut and len(key) >= _FEWEST_FUSED_SOUNDS:
                if key not in self._fused_by_sound:
                    self._fused_by_sound[key] = _fused(_ways(by_sound[key], self._by_sound))
                known[word] += self._fused_by_sound[key]
        return known

    def _names_written_as(self, words: list[str]) -> list[tuple[str, str]]:
        """Each word with each name that it is linked to and sounds like."""
        english = dict.fromkeys(name for name in self._names if name.isascii() or name in self._english)
        own, in_latin = [name for name in self._names if name not in english], list(filter(str.isascii, english))
        linked = set(self._comparer.related(words, own))
        # "to" sounds as टू does, and is another word. So only a word in other letters faces the respelled names.
        like_english = set()
        for some, names in ((filter(str.isascii, words), in_latin), (filterfalse(str.isascii, words), list(english))):
            # Few words sound like one, and the rest need not be prepared for another script's tables.
            alike = self._comparer.alike(list(some), names)
            like_english |= {(word, name) for word, like in alike for name in self._english.get(like, [like])}
        like_own = self._comparer.alike(sorted({word for word, _ in linked}), own)
        return sorted(linked.intersection(like_own) | self._comparer.linked_among(like_english))

    def _fused_as_spelled(self, words: list[str]) -> _Names:
        plain = plain_spellings(words, self._language)
        ways = {text: _ways(own, self._by_spelling) for text, own in self._spelling_cutter.cut(words + plain).items()}
        return {
            word: meanings
            for word, other in zip(words, plain, strict=True)
            if (word in ways or other in ways) and (meanings := _fused(ways.get(word, []) + ways.get(other, [])))
        }

    def _by_its_consonants(self, key: str, consonants: str) -> list[Meaning]:
        """A long name that its sources spell in more ways than a table can list."""
        if len(_VOWELS.sub("", key)) < _FEWEST_CONSONANTS:
            return []
        meanings = self._by_sound.get(key) or self._by_consonants.get(consonants, [])
        return meanings if len({tuple(part.value for part in meaning) for meaning in meanings}) == 1 else []


def _with_sign(word: str) -> str:
    """Without the punctuation that normalization may have been told to keep. The signs of -5 and .5 stay."""
    core, (before, _) = split_edges(word)
    return before + core if before in ("-", ".", "-.") and core[:1].isdigit() else core


def _ways(pieces: list[Piece], names: _Names) -> list[_Way]:
    """The ways to read a word as names end to end, such as दोनशे or இருபத்தைந்து."""
    last = max(piece.end for piece in pieces)
    ways: dict[int, list[_Way]] = defaultdict(list, {0: [()]})
    for start, own in groupby(pieces, attrgetter("start")):
        earlier = sorted(dict.fromkeys(ways[start]), key=len)[: 4 * _MOST_MEANINGS]
        for _, text, end in own if earlier else ():
            for meaning in names.get(text, []) + ([] if end == last else names.get(f"{text}-", [])):
                if end == last or meaning[-1].role != Role.ENDING:
                    ways[end] += [(*way, meaning) for way in earlier if _may_follow(way, meaning[0])]
    return ways[last]


def _may_follow(way: _Way, part: Part) -> bool:
    """Digits that are said one by one are never written as one word, and an ending never starts one."""
    if not way:
        return part.role != Role.ENDING
    return way[-1][-1].role != Role.NUMBER or part.role not in (Role.NUMBER, Role.TENS, Role.BEFORE)


def _fused(ways: Iterable[_Way]) -> list[Meaning]:
    """What the ways of several names mean, where that is a number. Those of fewest names come first."""
    meanings = dict.fromkeys(sum(way, ()) for way in sorted(ways, key=len) if len(way) > 1)
    return [meaning for meaning in meanings if any(part.role in _COUNTING for part in meaning) and amounts(meaning)]


def _numeral(digits: str) -> Part:
    """Native digits and digit grouping are still there if normalization is told to keep them."""
    digits = "".join(str(unicodedata.decimal(character, character)) for character in digits)
    return Part(Role.NUMERAL, name=digits.replace(",", "") if _DIGIT_GROUPS.fullmatch(digits) else digits)
