"""What a word may mean in a number, in any script and however its name is spelled."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from sn_wer.languages.brahmic import VIRAMA, to_common
from sn_wer.languages.number_names import Meaning, Part, Role, number_names
from sn_wer.languages.registry import ENGLISH, LANGUAGES, Language
from sn_wer.languages.rough_sounds import rough_sounds
from sn_wer.matching.number_values import amounts
from sn_wer.matching.spelling import plain_spellings
from sn_wer.text.normalize import normalizer_for
from sn_wer.text.words import LONGEST_WORD, split_edges
from sn_wer.text.writing_systems import LATIN, script_of

_NUMERAL = re.compile(r"(\D*?)((?:(?<!.)-)?\.?\d+(?:[.,:/]\d+)*)(\D*)")
_DIGIT_GROUPS = re.compile(r"\d{1,3}(?:,\d{2,3})*,\d{3}(?:\.\d+)?")
_MOST_MEANINGS = 4
_COUNTING = frozenset({Role.NUMBER, Role.TENS, Role.SCALE, Role.TEEN, Role.AFTER, Role.BEFORE})
_ATTACHED = frozenset({Role.ENDING, Role.WITH, Role.THE})
# Short names are everyday words away from each other, so only long ones are known by their rough sounds.
_FEWEST_FUSED_SOUNDS, _FEWEST_CONSONANTS = 4, 3
_VOWELS = re.compile("[aeiouy]")

_Names = dict[str, list[Meaning]]


def _by_key(entries: Iterable[tuple[str, Meaning]]) -> _Names:
    names: _Names = defaultdict(list)
    for key, meaning in entries:
        if key and meaning not in names[key]:
            names[key].append(meaning)
    return dict(names)


def _sound_keys(words: Iterable[str]) -> list[str]:
    """Latin letters write the vowel that Brahmic ones leave out, so neither keeps it."""
    return [re.sub(r"(.)\1+", r"\1", sounds.replace("a", "")) for sounds in rough_sounds(words)]


def _consonants(key: str) -> str:
    """With the last vowel, which would be an inflection if it changed."""
    stem = key.removesuffix("n")
    return _VOWELS.sub("", stem[:-1]) + stem[-1:]


class NumberWords:
    """`related` gives the (word, name) pairs that are one word, script and spelling aside."""

    def __init__(self, language: Language, related: Callable[[list[str], list[str]], list[tuple[str, str]]]) -> None:
        self._language = language
        self._related = related
        normalizer = normalizer_for(language.conventions())
        codes = dict.fromkeys(code for code in (language.code, ENGLISH.code) if code in LANGUAGES)
        self._entries = [
            (name if name.isascii() else "".join(normalizer.words(name)) or name, meaning)
            for code in codes
            for name, meaning in number_names(code)
        ]
        self.signs = _by_key(entry for entry in self._entries if entry[1][-1].role == Role.SIGN)

    @cached_property
    def _names(self) -> _Names:
        return _by_key(entry for entry in self._entries if entry[1][-1].role != Role.SIGN)

    @cached_property
    def _fusing(self) -> list[tuple[str, Meaning]]:
        """The names that may be written together, as the language's own are."""
        return [
            (name, meaning)
            for name, meaning in self._entries
            if meaning[0].role in _COUNTING | _ATTACHED and (script_of[name] != LATIN or self._language is ENGLISH)
        ]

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
            (_consonants(key), meaning)
            for key, meanings in self._by_sound.items()
            for meaning in meanings
            if meaning[0].role in _COUNTING and not key.endswith("-")
        )

    @cached_property
    def _longest(self) -> int:
        return max(map(len, [*self._by_spelling, *self._by_sound]), default=0)

    def meanings(self, words: list[str]) -> list[list[Meaning]]:
        cores = [_core(word) for word in words]
        numerals = {core: match.groups() for core in cores if (match := _NUMERAL.fullmatch(core))}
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
        return [known[core][:_MOST_MEANINGS] if core else [] for core in cores]

    def _of_letters(self, words: list[str]) -> _Names:
        known: _Names = {word: [*self.signs.get(word, ()), *self._names.get(word, ())] for word in words}
        # A name means only itself, however like another it is.
        for word, name in self._related([word for word in words if word not in self._names], list(self._names)):
            known[word] += [meaning for meaning in self._names[name] if meaning not in known[word]]
        unknown = [word for word in words if not any(meaning[0].role in _COUNTING for meaning in known[word])]
        native = [word for word in unknown if script_of[word] == self._language.script]
        plain = dict(zip(native, plain_spellings(native, self._language), strict=True))
        for word, key in zip(unknown, _sound_keys(unknown), strict=True):
            as_spelled = self._fused({word, plain.get(word, word)}, by_sound=False)
            by_sound = [key] if len(key) >= _FEWEST_FUSED_SOUNDS else []
            known[word] += as_spelled or self._by_its_consonants(key) + self._fused(by_sound, by_sound=True)
        return known

    def _fused(self, texts: Iterable[str], *, by_sound: bool) -> list[Meaning]:
        """A word of several names, such as दोनशे or இருபத்தைந்து."""
        names = self._by_sound if by_sound else self._by_spelling
        ways = [way for text in texts for way in self._cut(text, names, by_sound=by_sound) if len(way) > 1]
        meanings = (sum(way, ()) for way in sorted(ways, key=lambda way: (len(way), repr(way))))
        return list(filter(_is_a_number, dict.fromkeys(meanings)))

    def _cut(self, text: str, names: _Names, *, by_sound: bool) -> Iterator[tuple[Meaning, ...]]:
        ways: dict[int, list[tuple[Meaning, ...]]] = {0: [()]}
        for start in range(len(text)):
            earlier = sorted(dict.fromkeys(ways.pop(start, ())), key=len)[: 4 * _MOST_MEANINGS]
            if not earlier:
                continue
            # By sound, a glide may part two names, or they may share a consonant.
            firsts = [start]
            if by_sound and start:
                firsts += [start - 1, *([start + 1] if text[start] in "yv" else [])]
            for first in firsts:
                for end in range(max(first, start) + 1, min(first + self._longest, len(text)) + 1):
                    meanings = names.get(text[first:end], [])
                    if by_sound and end < len(text):
                        meanings = meanings + names.get(text[first:end] + "-", [])
                    for meaning in meanings:
                        if (meaning[-1].role != Role.ENDING or end == len(text)) and (
                            meaning[0].role not in (Role.WITH, Role.THE) or not by_sound
                        ):
                            ways.setdefault(end, []).extend((*way, meaning) for way in earlier)
        yield from ways.get(len(text), ())

    def _by_its_consonants(self, key: str) -> list[Meaning]:
        """A long name that its sources spell in more ways than a table can list."""
        if len(_VOWELS.sub("", key)) < _FEWEST_CONSONANTS:
            return []
        meanings = self._by_sound.get(key) or self._by_consonants.get(_consonants(key), [])
        return meanings if len({tuple(part.value for part in meaning) for meaning in meanings}) == 1 else []


def _core(word: str) -> str:
    """Without the punctuation that normalization may have been told to keep. The signs of -5 and .5 stay."""
    core, (before, _) = split_edges(word if len(word) <= LONGEST_WORD else "")
    return before + core if before in ("-", ".", "-.") and core[:1].isdigit() else core


def _is_a_number(meaning: Meaning) -> bool:
    return any(part.role in _COUNTING for part in meaning) and bool(amounts(meaning))


def _numeral(digits: str) -> Part:
    """Native digits and digit grouping are still there if normalization is told to keep them."""
    digits = "".join(str(unicodedata.decimal(character, character)) for character in digits)
    return Part(Role.NUMERAL, name=digits.replace(",", "") if _DIGIT_GROUPS.fullmatch(digits) else digits)
