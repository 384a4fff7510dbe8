"""Find, quickly and in any script, the words that sound roughly like a word or like a run of words.

It forgives nothing by itself: the tables then judge the few pairs that it proposes.
"""

import re
from itertools import compress, product

import numpy as np

from sn_wer.languages.rough_sounds import rough_sounds
from sn_wer.matching.compiled import Ints, compiled, inlined, ints, starts_after
from sn_wer.matching.grid import LINK, PREDICTION_START, REFERENCE_START, Grid, Link
from sn_wer.matching.vocabulary import FORK, Feature, Pool, Vocabulary
from sn_wer.text.words import LONGEST_WORD
from sn_wer.text.writing_systems import ARABIC, script_of

# The columns of a word.
_START, _STOP, _SIZE, _SCRIPT = range(4)  # its sounds, and its length in characters
_LEEWAY = 4  # how far another word's sounds may stray from its own
_OPENING, _OPENINGS = 5, 6  # bits for how it may start in its own script, and in another
_TALLY, _AS_LETTERS = 7, 8  # its consonants counted by kind, as it is and as letters' names
_FIRST_LETTER, _LETTER_SUM = 9, 10  # by which a word that is exactly its parts is never missed
LOOKS = 11  # bits for its sounds and their pairs

_VOWELS, _GLIDES, _CONSONANTS = "aeiou", "yv", "kstprlmn"
_SOUNDS = f"∅{_VOWELS}{_GLIDES}{_CONSONANTS}70?"  # 7 is a digit among letters, which may be Arabizi
_CODES = np.full(0x80, _SOUNDS.index("?"))
_CODES[list(map(ord, _SOUNDS[1:-3]))] = range(1, len(_SOUNDS) - 3)
_CODES[list(map(ord, "0123456789"))], _CODES[ord("\n")] = _SOUNDS.index("7"), 0

_SOFT_SOUNDS = f"{_VOWELS}{_GLIDES}7"
_FAR = 4
_NEAR = {0: "mn iy uv 70", 1: "ey ov 7k ei ou ae ao au ai", 2: "n∅ ks ts tr pv lr lt ys ka m∅", 3: "r∅"}
_ABJAD, _ALPHABET = range(2)
_ARABIC = hash(ARABIC) >> 1


def _distances(vowels_are_written: bool) -> Ints:
    """Between each two sounds, and between each and none."""
    table = np.full((len(_SOUNDS), len(_SOUNDS)), _FAR)
    pairs = [(one + other, 1 + (one != "∅")) for one, other in product(f"∅{_SOFT_SOUNDS}", _SOFT_SOUNDS)]
    pairs += [(pair, cost) for cost, listed in _NEAR.items() for pair in listed.split()]
    pairs += [(f"∅{vowel}", 0) for vowel in ("a" if vowels_are_written else _VOWELS)]
    for pair, cost in [*pairs, *((sound * 2, 0) for sound in _SOUNDS)]:
        one, other = map(_SOUNDS.index, pair)
        table[one, other] = table[other, one] = cost
    return table


_DISTANCES = ints([_distances(False), _distances(True)])
_OPENING_BITS = ints([1 << (_CONSONANTS.find(sound) + 1 if sound not in "0?" else 9) for sound in _SOUNDS])
_SOFT, _LETTER_NAMES_OPENING = 1, 1 << 10
_TALLIES = ints([1 << 7 * _CONSONANTS.index(sound) if sound in _CONSONANTS else 0 for sound in _SOUNDS])
_TALLY_ONES = sum(1 << 7 * kind for kind in range(len(_CONSONANTS)))
_TALLY_TOPS = _TALLY_ONES << 6
# How else a word may start in another script, by its first letters.
_OTHER_OPENINGS = {
    "[cgqذضظجث]|th|dh": "kst",
    "[yযଯ]": "s",
    "[vwbवবବଵୱ]|ph": "pa",
    "[hहহਹહହஹహಹഹහحهہھரல]|s[^aeiouh]|x|س[کٹپ]": "a",
    "\\d|ق": "ak0",
    "kn|ps|wr": "nsr",
}
_OTHER_OPENING = re.compile("|".join(f"({letters})" for letters in _OTHER_OPENINGS))
_OTHER_BITS = [
    sum({int(_OPENING_BITS[_SOUNDS.index(sound)]) for sound in sounds}) for sounds in _OTHER_OPENINGS.values()
]

_LETTER_CONSONANTS = str.maketrans({"c": "s", "g": "s", "h": "s", "w": "tapal", "z": "sat"})
_LETTER_NAMES = re.compile(
    r"(?:[\daeiouyv]|(?:(?<=[aey])|(?<=[ae]i))(?:ks|[pslmnr])|[pstkv][iey]|(?<=se)t|ta?pa?i?l)+"
).fullmatch
_LONGEST_ACRONYM = 8
_NO_ACRONYM = -1 << 58
_SPACING, _SPELLING = Link.SPACING.value, Link.SPELLING.value


def _coded(texts: list[str]) -> tuple[Ints, Ints, Ints]:
    """Each text's sounds with a 0 after them, and where each text starts and stops."""
    codes = _CODES[np.frombuffer("".join(f"{text}\n" for text in texts).encode("ascii", "replace"), np.uint8)]
    stops = (codes == 0).nonzero()[0]
    return codes, starts_after(stops), stops


class Likeness:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._sounds = Pool()
        self.shapes = Feature(vocabulary, self._shapes, LOOKS + 1)

    def _shapes(self, words: list[str]) -> Ints:
        heads = [word[:LONGEST_WORD] for word in words]
        sounds = rough_sounds(heads)
        codes, starts, stops = _coded(sounds)
        is_numeral = np.array([head.isdigit() for head in heads]).repeat(stops - starts + 1)
        codes[is_numeral & (codes > 0)] = _SOUNDS.index("0")
        opening = _OPENING_BITS[codes[starts]]
        others = [
            _OTHER_BITS[match.lastindex - 1] if match and match.lastindex else 0
            for match in map(_OTHER_OPENING.match, heads)
        ]
        pairs = codes * len(_SOUNDS) + np.roll(codes, 1)
        looks = np.bitwise_or.reduceat(1 << codes | 1 << len(_SOUNDS) + pairs % 44, starts)
        telling = np.add.reduceat(codes > _SOUNDS.index("a"), starts, dtype=np.int64)
        leeway = np.clip(telling - 1, 1, telling // 2 + 2)
        scripts = [hash(script_of[head]) >> 1 for head in heads]
        placed = self._sounds.add(codes)
        sizes = list(map(len, words))
        # In a native script, spellings of one word start with the same letter or with a vowel.
        first_letters = ints([ord(head[0]) for head in heads])
        is_by_sound = (opening == _SOFT) | (first_letters < 0x250)
        own_opening = opening * is_by_sound | (opening | others) & _SOFT | 1 << 11 + first_letters % 52
        letter_sums = [sum(map(ord, head)) for head in heads]
        tallies = np.add.reduceat(_TALLIES[codes], starts), _as_letters(heads, sounds)
        openings = own_opening, opening | others | _LETTER_NAMES_OPENING * (tallies[1] >= 0)
        return ints(
            [
                starts + placed,
                stops + placed,
                sizes,
                scripts,
                leeway,
                *openings,
                *tallies,
                first_letters,
                letter_sums,
                looks,
            ]
        ).T

    def pairs(self, words: Ints, others: Ints) -> list[list[int]]:
        """The places of each word and each of the others that sound alike."""
        nowhere = np.zeros(len(words), np.int64)
        # No pair is linked yet, so one row of links serves for every word.
        grid = Grid(
            words, others, nowhere, nowhere + len(others), nowhere, np.full(len(others), Link.NONE.value, np.uint8)
        )
        return self.spans(grid, range(1, 2))[:, [REFERENCE_START, PREDICTION_START]].tolist()  # type: ignore[no-any-return]

    def spans(self, grid: Grid, parts: range) -> Ints:
        """Each word with each run of so many words that faces it and sounds like it, in the order of their cells."""
        shapes = self.shapes.table(np.concatenate((grid.reference, grid.prediction)))
        costs, room = np.empty(6 * LONGEST_WORD, np.int64), len(grid.reference) + 100
        while True:
            spans = np.empty((room, LINK + 1), np.int64)
            room = _propose(grid, shapes, self._sounds.values, _DISTANCES, _ARABIC, parts[0], parts[-1], costs, spans)
            if room <= len(spans):
                return spans[:room]


def _as_letters(words: list[str], sounds: list[str]) -> Ints:
    """The consonants of a word that may be letters' names, tallied by kind, so that those of a run of words add up."""
    is_latin = [word.isascii() and word.isalnum() and len(word) <= _LONGEST_ACRONYM for word in words]
    named = iter(rough_sounds("a".join(word).translate(_LETTER_CONSONANTS) for word in compress(words, is_latin)))
    codes, starts, _ = _coded([next(named) if latin else own for latin, own in zip(is_latin, sounds, strict=True)])
    possible = [
        latin or (len(own) < 20 and bool(_LETTER_NAMES(own))) for latin, own in zip(is_latin, sounds, strict=True)
    ]
    return np.where(possible, np.add.reduceat(_TALLIES[codes], starts), _NO_ACRONYM)


@inlined
def _surplus(tally: int, other: int) -> int:
    """How many consonants one tally has that the other lacks, all kinds at once."""
    difference = (tally | _TALLY_TOPS) - other
    is_more = difference & _TALLY_TOPS
    return (difference & is_more - (is_more >> 6)) * _TALLY_ONES >> 49 & 0x7F


@inlined
def _advance(
    costs: Ints,
    sounds: Ints,
    distances: Ints,
    table: int,
    whole: tuple[int, int],
    part: tuple[int, int],
    last_sound: int,
    limit: int,
) -> int:
    """Add a part's sounds to the edit distance from each prefix of the whole word. Returns the least of them."""
    least = 0
    for index in range(part[0], part[1]):
        sound = sounds[index]
        gap = 0 if sound == last_sound else distances[table, sound, 0]
        diagonal, last_sound = costs[0], sound
        least = cost = costs[0] = diagonal + gap
        for place in range(1, whole[1] - whole[0] + 1):
            own, above = sounds[whole[0] + place - 1], costs[place]
            cost = min(diagonal + distances[table, own, sound], above + gap, cost + distances[table, own, 0])
            costs[place], diagonal, least = cost, above, min(least, cost)
        if least > limit:
            break
    return least


@compiled
def _propose(
    grid: Grid,
    shapes: Ints,
    sounds: Ints,
    distances: Ints,
    arabic: int,
    fewest: int,
    most: int,
    costs: Ints,
    spans: Ints,
) -> int:
    reference, prediction, low, high, offsets, links = grid
    count = 0
    for p in range(len(reference)):
        word = reference[p]
        script, opening, openings = shapes[word, _SCRIPT], shapes[word, _OPENING], shapes[word, _OPENINGS]
        first_letter = shapes[word, _FIRST_LETTER]
        for q in range(low[p], high[p] if word > FORK else 0):
            other = prediction[q]
            is_one_script = script == shapes[other, _SCRIPT]
            opens_alike = opening & shapes[other, _OPENING] if is_one_script else openings & shapes[other, _OPENINGS]
            if not opens_alike or word == other:
                continue
            are_letters, starts_alike = (
                opens_alike & _LETTER_NAMES_OPENING != 0,
                first_letter == shapes[other, _FIRST_LETTER],
            )
            opens_alike &= ~_LETTER_NAMES_OPENING
            table = _ABJAD if not is_one_script and arabic in (script, shapes[other, _SCRIPT]) else _ALPHABET
            for is_split in range(1 + (most > 1)):
                whole = other if is_split else word
                start, stop, own_leeway = shapes[whole, _START], shapes[whole, _STOP], shapes[whole, _LEEWAY]
                leeway = own_leeway // 2 + 1 if is_one_script else own_leeway + (most == 1)
                may_sound_alike, tally, as_letters, compared, last_sound = opens_alike != 0, 0, 0, 0, 0
                letters_left = shapes[whole, _LETTER_SUM] if starts_alike else -1
                for parts in range(1, min(most, 2 * shapes[whole, _SIZE] - 1) + 1):
                    part = reference[p + parts - 1] if is_split else prediction[q + parts - 1]
                    # A word that is the whole by itself leaves room for one more letter at most.
                    if parts > 1 and links[offsets[p] + q] <= _SPELLING and (parts > 2 or shapes[part, _SIZE] > 1):
                        break
                    tally, as_letters = tally + shapes[part, _TALLY], as_letters + shapes[part, _AS_LETTERS]
                    may_sound_alike &= _surplus(tally, shapes[whole, _TALLY]) <= leeway // 2 + (parts > 1)
                    may_spell = are_letters and as_letters >= 0 and not _surplus(as_letters, shapes[whole, _AS_LETTERS])
                    letters_left -= shapes[part, _LETTER_SUM]
                    if part <= FORK or part == whole or not (may_sound_alike or may_spell or letters_left >= 0):
                        break
                    if parts < fewest:
                        continue
                    is_alike = may_spell and as_letters == shapes[whole, _AS_LETTERS] and parts <= shapes[whole, _SIZE]
                    is_alike |= letters_left == 0
                    if not is_alike and may_sound_alike and _surplus(shapes[whole, _TALLY], tally) <= leeway // 2:
                        if not compared:
                            costs[0] = 0
                            for place in range(stop - start):
                                costs[place + 1] = costs[place] + distances[table, sounds[start + place], 0]
                        while may_sound_alike and compared < parts:
                            part = reference[p + compared] if is_split else prediction[q + compared]
                            own = shapes[part, _START], shapes[part, _STOP]
                            least = _advance(costs, sounds, distances, table, (start, stop), own, last_sound, leeway)
                            may_sound_alike, compared, last_sound = least <= leeway, compared + 1, sounds[own[1] - 1]
                        is_alike = may_sound_alike and costs[stop - start] <= leeway
                    if is_alike:
                        if count < len(spans):
                            spans[count, 0], spans[count, 1] = p, parts if is_split else 1
                            spans[count, 2], spans[count, 3] = q, 1 if is_split else parts
                            spans[count, LINK] = _SPACING
                        count += 1
    return count
