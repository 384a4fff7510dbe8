"""Guess how an unmatched word would be written in the canonical script. Only `sn_cer` depends on the guess."""

import re
import unicodedata
from functools import cache, partial

from sn_wer.caching import Memo
from sn_wer.languages.brahmic import CONSONANTS, VIRAMA, VOWEL_LETTERS, VOWEL_SIGNS, from_common, to_common
from sn_wer.languages.cost_rules import read_cost_rules
from sn_wer.languages.letters import CODE, UNWRITTEN, letters_of, situations_between
from sn_wer.languages.registry import USUAL_LANGUAGE, Language
from sn_wer.languages.table_files import has_table
from sn_wer.matching.arrays.integers import ints
from sn_wer.matching.letter_costs.costs import IMPOSSIBLE, CostTable
from sn_wer.matching.letter_costs.routes import arabic_script_tables
from sn_wer.text.normalize import normalizer_for
from sn_wer.text.words import LONGEST_WORD
from sn_wer.text.writing_systems import ARABIC, BRAHMIC_BLOCKS, LATIN, MIXED, NO_SCRIPT, script_of, script_runs

_SPELLED_VOWELS = frozenset("aeiouāīūēōاآویے")
_READ_SCRIPTS = frozenset({LATIN, *USUAL_LANGUAGE})
_A_CONSONANT, _A_VOWEL = "क", "ा"


class _Steps(Memo[tuple[str, str], tuple[str, "_Steps"]]):
    """By a piece and the character after it."""


class _TableInReverse:
    """Reads a spelling from left to right, taking the cheapest letter for the longest piece."""

    def __init__(self, name: str, language: Language, *, writes_vowels: bool) -> None:
        own = f"likeliest/{language.code}"
        rules = [*read_cost_rules(name), *(read_cost_rules(own) if has_table(own) else ())]
        self._table = CostTable(rules, [f"with:{language.script}", f"with:{language.code}"])
        self._writes_vowels = writes_vowels
        self._best = Memo(self._best_letters)
        self._after = Memo[tuple[str, bool], _Steps](lambda so_far: _Steps(partial(self._step, *so_far)))
        pieces = sorted({piece for rule in rules for piece in rule.costs if piece}, key=len, reverse=True)
        self._pieces = re.compile(f"({'|'.join([*(piece for piece in pieces if len(piece) > 1), '.'])})(?=(.?))")
        self._drops_last_vowel = "" in self._table.costs(situations_between(_A_CONSONANT, UNWRITTEN, ""))[0]

    def _best_letters(self, neighbours: tuple[str, str]) -> dict[str, str]:
        before, after = neighbours
        unfit = VOWEL_LETTERS if before == _A_CONSONANT else VOWEL_SIGNS | {UNWRITTEN}
        costs: dict[str, int] = {}
        best = {}
        letters = "".join(letter for letter in self._table.letters if letter not in unfit)
        for letter, own in zip(letters, self._table.costs(situations_between(before, letters, after)), strict=True):
            for piece, cost in own.items():
                if cost < costs.get(piece, IMPOSSIBLE):
                    costs[piece], best[piece] = cost, letter
        return best

    def _step(self, before: str, is_bare: bool, pieces: tuple[str, str]) -> tuple[str, _Steps]:
        """The letters for a piece after a kind of sound, which may be a bare consonant; and the next steps."""
        piece, following = pieces
        after = following and (_A_VOWEL if following in _SPELLED_VOWELS else _A_CONSONANT)
        letter = self._best[before, after].get(piece, piece)
        ends_in = _A_CONSONANT if letter in CONSONANTS or piece[-1] not in _SPELLED_VOWELS else _A_VOWEL
        is_cluster = self._writes_vowels and is_bare and letter in CONSONANTS
        return VIRAMA * is_cluster + letter, self._after[ends_in, letter[-1] in CONSONANTS]

    def read(self, word: str) -> str:
        letters, steps = "", self._after["", False]
        for piece in self._pieces.findall(word):
            letter, steps = steps[piece]
            letters += letter
        if self._writes_vowels and letters[-1] in CONSONANTS and not self._drops_last_vowel:
            letters += VIRAMA
        return letters.replace(UNWRITTEN, "")


@cache
def _reader(language: Language, script: str) -> _TableInReverse:
    from_latin = "likeliest-latin-arabic" if language.script == ARABIC else "likeliest-latin"
    return _TableInReverse(
        from_latin if script == LATIN else "likeliest-urdu-script", language, writes_vowels=script == LATIN
    )


@cache
def _arabic_spellings(script: str, language: Language) -> Memo[int, str]:
    table = CostTable(read_cost_rules(arabic_script_tables(language)[0]), [f"with:{script}"])

    def cheapest(situation: int) -> str:
        (costs,) = table.costs(ints([situation]))
        return min(costs, key=lambda spelling: (spelling == chr(situation & CODE), costs[spelling]))

    return Memo(cheapest)


def _in_arabic_script(word: str, script: str, language: Language) -> str:
    spellings = _arabic_spellings(script, language)
    return "".join(map(spellings.__getitem__, letters_of([word], script).situations.tolist()))


def _read_run(run: str, language: Language) -> str:
    script = script_of[run]
    if language.script not in USUAL_LANGUAGE or script == language.script or script not in _READ_SCRIPTS:
        return run
    if language.script != ARABIC:
        common = to_common(run) if script in BRAHMIC_BLOCKS else _reader(language, script).read(run)
        return from_common(common, language.script)
    read = _in_arabic_script(run, script, language) if script in BRAHMIC_BLOCKS else _reader(language, script).read(run)
    return read.translate(normalizer_for(language.conventions()).letter_forms)


def likeliest_spelling(word: str, language: Language) -> str:
    script = NO_SCRIPT if len(word) > LONGEST_WORD else script_of[word]
    if script in (language.script, NO_SCRIPT):
        return word
    read = (
        "".join(_read_run(run, language) for run in script_runs(word)) if script == MIXED else _read_run(word, language)
    )
    return unicodedata.normalize("NFC", read) or word
