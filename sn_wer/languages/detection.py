"""Tell each row's language from all the rows together.

A row votes for a language. A language is in the file if it leads its script's vote, or if enough rows are clearly in
it. Each row then gets the language that it voted for if that is in the file, and else its script's leader.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from sn_wer.languages.clues import OTHER_IN_LATIN, Clue, clue_of, is_uncommon, shares_signs
from sn_wer.languages.registry import ENGLISH, USUAL_LANGUAGE, Language, other_language
from sn_wer.text.writing_systems import LATIN

_LEAST_SHARE, _WEIGHT_OF_A_CLEAR_ROW = 0.02, 10
_LEAST_SHARE_OF_A_SCRIPT, _ROWS_THAT_SHOW_A_SCRIPT = 0.005, 10
_LEAST_SHARE_BY_PREDICTIONS = 0.25  # a model's choice of script says little, where the references are romanized
_LEAST_SHARE_IF_ROMANIZED = 0.03  # of Tamil rows in Latin letters, only one in thirteen has a sign


class Detector:
    def __init__(self) -> None:
        self._clues: Counter[Clue] = Counter()
        self.has_doubts = False

    def read(self, rows: Iterable[tuple[str, Sequence[str], Language | None]]) -> list[Clue]:
        """Take in each row's prediction, references and language, if that is given."""
        clues = [_given(language) if language else clue_of(references, said) for said, references, language in rows]
        self._clues.update(clues)
        self.has_doubts = not all(clue.is_given for clue in self._clues)
        return clues

    def decide(self) -> Callable[[Clue], Language]:
        """Judge by every row so far."""
        if not self.has_doubts:
            return {clue: clue.vote or ENGLISH for clue in self._clues}.__getitem__
        by_script: dict[str, Counter[Clue]] = defaultdict(Counter)
        for clue, rows in self._clues.items():
            by_script[clue.script][clue] = rows
        latin, blank = by_script.pop(LATIN, Counter()), by_script.pop("", Counter())
        scripts = sorted(script for script, clues in by_script.items() if self._is_in_the_file(clues))
        largest = max(scripts, key=lambda script: by_script[script].total(), default=LATIN)
        leaders = {script: _leader(by_script[script], script) for script in scripts}
        recast = _foreign_votes(latin, has_native_rows=bool(scripts))
        for clue, vote in recast.items():
            latin[vote] += latin.pop(clue)
        main = leaders.get(largest) or _leader(latin, LATIN)
        present = {main, *leaders.values(), *self._clearly_spoken(latin, self._clues.total() - blank.total())}
        for script in scripts:
            telling = _without_shared_signs(by_script[script], leaders[script])
            present.update(self._clearly_spoken(telling, by_script[script].total()))
        leaders[LATIN] = _leader(latin, LATIN) if _leader(latin, LATIN) in present else main

        def language_of(clue: Clue) -> Language:
            return (
                clue.vote if clue.vote and (clue.is_given or clue.vote in present) else leaders.get(clue.script, main)
            )

        return {clue: language_of(recast.get(clue, clue)) for clue in self._clues}.__getitem__

    def _is_in_the_file(self, clues: Counter[Clue]) -> bool:
        enough = min(_ROWS_THAT_SHOW_A_SCRIPT, _LEAST_SHARE_OF_A_SCRIPT * self._clues.total())
        if sum(rows for clue, rows in clues.items() if not clue.from_prediction) > enough:
            return True
        telling: Counter[str] = Counter()
        for clue, rows in self._clues.items():
            telling[clue.script] += rows * (clue.script not in (LATIN, "") or (clue.is_clear and clue.vote is ENGLISH))
        most = max(telling.values())
        return (
            clues.total() >= min(most, max(_LEAST_SHARE_BY_PREDICTIONS * most, _ROWS_THAT_SHOW_A_SCRIPT // 3)) > enough
        )

    @staticmethod
    def _clearly_spoken(clues: Counter[Clue], rows_in_all: int) -> list[Language]:
        weights: Counter[Language] = Counter()
        for clue, rows in clues.items():
            if clue.vote:
                weights[clue.vote] += rows * (_WEIGHT_OF_A_CLEAR_ROW if clue.is_clear else 1)
        enough = _WEIGHT_OF_A_CLEAR_ROW * max(_LEAST_SHARE * rows_in_all, 1)
        return [language for language, weight in weights.items() if weight >= enough]


@cache
def _given(language: Language) -> Clue:
    return Clue(language.script, language, is_clear=True, is_given=True)


def _foreign_votes(latin: Counter[Clue], *, has_native_rows: bool) -> dict[Clue, Clue]:
    """Rows that are not English vote for another language, unless the file shows that they are one of ours."""
    foreign = [clue for clue in latin if clue.is_foreign]
    votes = [(clue.vote, rows) for clue, rows in latin.items() if clue.vote and not clue.is_foreign]
    romanized = sum(rows for vote, rows in votes if vote.script != LATIN)
    may_be_ours = has_native_rows or romanized >= _LEAST_SHARE_IF_ROMANIZED * sum(map(latin.__getitem__, foreign))
    is_ours = may_be_ours and romanized >= sum(rows for vote, rows in votes if vote is OTHER_IN_LATIN)
    return {} if is_ours else dict.fromkeys(foreign, Clue(LATIN, OTHER_IN_LATIN))


def _without_shared_signs(clues: Counter[Clue], leader: Language) -> Counter[Clue]:
    """A short row of Kashmiri may have only the letters that Urdu has too, and so does not show Urdu to be there."""
    shared = (clue for clue in clues if clue.vote and not clue.is_sure and shares_signs(leader, clue.vote))
    return clues - Counter({clue: clues[clue] for clue in shared if not clue.is_given})


def _leader(clues: Counter[Clue], script: str) -> Language:
    usual = ENGLISH if script == LATIN else USUAL_LANGUAGE.get(script) or other_language(script)
    votes = Counter({usual: 0})
    for clue, rows in clues.items():
        if clue.vote:
            votes[clue.vote] += rows
    return max(votes, key=lambda one: (votes[one], one is usual, not is_uncommon(one), one.code))


def detect_language(reference: str, prediction: str) -> Language:
    """Of one row by itself."""
    detector = Detector()
    (clue,) = detector.read([(prediction, [reference], None)])
    return detector.decide()(clue)
