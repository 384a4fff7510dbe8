"""A word's first few firm consonants: a cheap key that finds the pairs worth costing."""

from itertools import groupby

from sn_wer.caching import Memo
from sn_wer.scripts.english import SYMBOLS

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
