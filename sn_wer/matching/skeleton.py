"""Two cheap tests that find the pairs worth costing. Neither can refuse a pair that the tables accept.

A skeleton is a word's first few firm consonants, and serves as a key. An outline is a set of bits for a word's first
symbol, its last, and every symbol in it.
"""

from itertools import groupby

from sn_wer.caching import Memo
from sn_wer.languages.english import READING_SYMBOLS, SYMBOLS

SKELETON_LENGTH = 4

# Any grouping gives the same matches, because a native word gets every key that its table can reach.
# Letters that often stand for one another share a group only so that words have few keys.
_GROUPS = {
    "k": "k q c x 9 क ख च छ ک ق خ چ K CH",
    "g": "g ग घ گ غ G",
    "j": "j z ज झ ج ز ذ ض ظ JH Z ZH",
    "t": "t ṭ ट ठ त थ ت ط ٹ T TH",
    "d": "d ḍ ड ढ द ध د ڈ D DH",
    "p": "p f प फ پ ف P F",
    "b": "b ब भ ب B",
    "m": "m म م M",
    "n": "n ṇ न ण ن N NG",
    "v": "v w व V W",
    "h": "h ह HH",
    "r": "r ṛ र ر ڑ R",
    "l": "l ḷ ल ळ ل L",
    "s": "s ś ṣ श ष स س ش ص ث S SH",
}
_GROUP_OF = {
    ord(SYMBOLS.get(member, member)): group for group, members in _GROUPS.items() for member in members.split()
}
_groups = Memo[int, str | None](_GROUP_OF.get)


def skeleton(text: str) -> str:
    return "".join([group for group, _ in groupby(text.translate(_groups))][:SKELETON_LENGTH])


# Symbols that share a bit only make the test a little weaker.
_BITS = 61
FIRST_SYMBOLS = (1 << _BITS) - 1
LAST_SYMBOLS = FIRST_SYMBOLS << _BITS
INNER_SYMBOLS = LAST_SYMBOLS << _BITS
_bits = Memo[str, int](
    lambda symbol: 1 << (ord(symbol) - ord("a") if symbol < "\x80" else ord(symbol) % 35 + 26) % _BITS
)


def outline(symbols: str) -> int:
    symbols = symbols.lstrip(READING_SYMBOLS)
    if not symbols:
        return 0
    return _bits[symbols[0]] | _bits[symbols[-1]] << _BITS | sum(set(map(_bits.__getitem__, symbols))) << 2 * _BITS
