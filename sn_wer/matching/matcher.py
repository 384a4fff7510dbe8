"""Decide which words are one word in two scripts. The answer depends on the two words and the language alone."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from sn_wer.languages.registry import Language
from sn_wer.matching.routes import LONGEST_WORD, route_between
from sn_wer.text.writing_systems import MIXED, script_of, script_runs

_Scripts = Collection[str]


class Matcher:
    def __init__(self, language: Language, accepted: Mapping[str, Collection[str]]) -> None:
        self.language = language
        self.accepted = accepted

    def matches(self, one: str, other: str) -> bool:
        return one == other or bool(self.relate({one}, {other}))

    def relate(
        self, references: set[str], predictions: set[str], scripts: tuple[_Scripts, _Scripts] = ((), ())
    ) -> list[tuple[str, str]]:
        """Every (reference word, predicted word) in different scripts that match, some more than once.

        Giving each side's `scripts` saves looking up every word's.
        """
        reference_groups, prediction_groups = _by_script(references, scripts[0]), _by_script(predictions, scripts[1])
        pairs: list[tuple[str, str]] = []
        for script, reference_words in reference_groups.items():
            for other_script, predicted_words in prediction_groups.items():
                route = route_between(self.language, script, other_script) if script != other_script else None
                if route and route.script == script:
                    pairs += route.pairs(reference_words, predicted_words)
                elif route:
                    pairs += _swapped(route.pairs(predicted_words, reference_words))
        if MIXED in reference_groups:
            pairs += self._mixed_pairs(reference_groups[MIXED], predictions)
        if MIXED in prediction_groups:
            pairs += _swapped(self._mixed_pairs(prediction_groups[MIXED], references))
        if self.accepted:
            pairs += [
                (word, other) for other in predictions for word in self.accepted.get(other, ()) if word in references
            ]
        return pairs

    def _mixed_pairs(self, mixed_words: Iterable[str], others: set[str]) -> Iterator[tuple[str, str]]:
        by_edge: dict[str, list[str]] = {}
        for other in others:
            by_edge.setdefault(f"{other[0]}…", []).append(other)
            by_edge.setdefault(f"…{other[-1]}", []).append(other)
        for mixed in mixed_words:
            for other in {*by_edge.get(f"{mixed[0]}…", ()), *by_edge.get(f"…{mixed[-1]}", ())} - {mixed}:
                if (parts := differing_parts(mixed, other)) and self.matches(*parts):
                    yield mixed, other


def differing_parts(mixed: str, other: str) -> tuple[str, str] | None:
    """Set aside the first and the last run of a word that changes script, if the other word has them too.

    The two words match if what is left of them does. None if it is not one script on each side.
    """
    if len(mixed) > LONGEST_WORD:
        return None
    first, *_, last = script_runs(mixed)
    if other.startswith(first):
        mixed, other = mixed.removeprefix(first), other.removeprefix(first)
    if mixed != last and other.endswith(last):
        mixed, other = mixed.removesuffix(last), other.removesuffix(last)
    return None if not other or MIXED in (script_of[mixed], script_of[other]) else (mixed, other)


def _swapped(pairs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    return [(other, one) for one, other in pairs]


def _by_script(words: Iterable[str], scripts: _Scripts) -> Mapping[str, Iterable[str]]:
    if len(scripts) == 1 and MIXED not in scripts:  # numbers come along, and a route passes over them
        return dict.fromkeys(scripts, words)
    groups: dict[str, list[str]] = {}
    for word in words:
        script = script_of[word]
        if script in groups:
            groups[script].append(word)
        else:
            groups[script] = [word]
    return groups
