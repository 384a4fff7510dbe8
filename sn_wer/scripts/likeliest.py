"""Guess how an unmatched word would be written in the canonical script. Only `sn_cer` depends on the guess."""

import re
import unicodedata
from functools import cache

from sn_wer.caching import Memo
from sn_wer.scripts.brahmic import CONSONANTS, VIRAMA, VOWEL_LETTERS, VOWEL_SIGNS, alphabet_of, from_common, to_common
from sn_wer.scripts.languages import Language
from sn_wer.scripts.letters import IN_FIRST, IN_LAST, UNWRITTEN, WORD_START, letters_of
from sn_wer.scripts.routes import LONGEST_WORD, route_between
from sn_wer.scripts.table import ALLOWANCE, IMPOSSIBLE, Table
from sn_wer.text.writing_systems import ARABIC, BRAHMIC_BLOCKS, LATIN, script_of, script_runs

_SPELLED_VOWELS = frozenset("aeiouāīūēōاآویے")


class _TableInReverse:
    """Reads a spelling from left to right, taking the cheapest letter for the longest piece."""

    def __init__(self, table: Table, script: str, spelled_script: str) -> None:
        self._table = table
        self._script = script
        self._writes_vowels = spelled_script == LATIN
        self._consonant, self._vowel = ("ب", "ا") if script == ARABIC else ("क", "ा")
        known = table.letters if script == ARABIC else {*alphabet_of(script), UNWRITTEN}
        self._letters = [letter for letter in table.letters if letter in known and letter not in (WORD_START, VIRAMA)]
        self._best = Memo(self._best_letters)
        usual = {
            piece
            for before in ("", self._consonant)
            for piece, (cost, _) in self._best[before, self._vowel].items()
            if cost <= ALLOWANCE // 4 and script_of[piece] == spelled_script
        }
        self._pieces = re.compile("|".join([*map(re.escape, sorted(usual, key=len, reverse=True)), "."]))

    def _best_letters(self, neighbours: tuple[str, str]) -> dict[str, tuple[int, str]]:
        before, after = neighbours
        unfit = VOWEL_LETTERS if before == self._consonant else VOWEL_SIGNS | {UNWRITTEN}
        place = IN_FIRST * (not before) | IN_LAST * (not after)
        best: dict[str, tuple[int, str]] = {}
        for letter in self._letters:
            if letter not in unfit:
                for piece, cost in self._table.costs((before, letter, after, place)).items():
                    if cost < best.get(piece, (IMPOSSIBLE,))[0]:
                        best[piece] = cost, letter
        return best

    def read(self, word: str) -> str:
        pieces = self._pieces.findall(word)
        letters = ""
        before = ""
        for piece, following in zip(pieces, [*pieces[1:], ""], strict=True):
            after = following and (self._vowel if following[0] in _SPELLED_VOWELS else self._consonant)
            letter = self._best[before, after].get(piece, (0, piece))[1]
            if self._writes_vowels and letter in CONSONANTS and letters[-1:] in CONSONANTS:
                letters += VIRAMA
            letters += letter
            is_consonant = piece[0] not in _SPELLED_VOWELS if self._script == ARABIC else letter in CONSONANTS
            before = self._consonant if is_consonant else self._vowel
        if self._writes_vowels and letters[-1] in CONSONANTS and not self._final_vowel_is_silent(letters[-1]):
            letters += VIRAMA
        letters = letters.replace(UNWRITTEN, "")
        return letters if self._script == ARABIC else from_common(letters, self._script)

    def _final_vowel_is_silent(self, consonant: str) -> bool:
        return self._table.choices[consonant, UNWRITTEN, "", IN_LAST].silent <= ALLOWANCE // 4


@cache
def _in_reverse(table: Table, script: str, spelled_script: str) -> _TableInReverse:
    return _TableInReverse(table, script, spelled_script)


def _cheapest_spelling(table: Table, word: str, script: str) -> str:
    spelled = ""
    for letter in letters_of(word, script):
        costs = table.costs(letter)
        spelled += min(costs, key=lambda spelling: (spelling == letter[1], costs[spelling]))
    return spelled


def _read_run(run: str, language: Language) -> str:
    script = script_of[run]
    if script in BRAHMIC_BLOCKS and language.script in BRAHMIC_BLOCKS:
        return run if script == language.script else from_common(to_common(run), language.script)
    route = route_between(language, script, language.script)
    if route is None:
        return run
    if route.script == script:
        return _cheapest_spelling(route.tables[0], run, script)
    return _in_reverse(route.tables[0], language.script, script).read(run)


@cache
def likeliest_readings(language: Language) -> Memo[str, str]:
    def read(word: str) -> str:
        if len(word) > LONGEST_WORD or script_of[word] in (language.script, ""):
            return word
        return unicodedata.normalize("NFC", "".join(_read_run(run, language) for run in script_runs(word))) or word

    return Memo(read)
