"""Decide which words are one word in two scripts. The answer depends on the two words and the language alone."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from sn_wer.scripts.languages import Language
from sn_wer.scripts.routes import LONGEST_WORD, route_between
from sn_wer.text.writing_systems import MIXED, script_of, script_runs


class Matcher:
    def __init__(self, language: Language, accepted: Mapping[str, Collection[str]]) -> None:
        self.language = language
        self.accepted = accepted

    def matches(self, one: str, other: str) -> bool:
        return one == other or bool(self.relate({one}, {other}))

    def relate(self, references: set[str], predictions: set[str]) -> dict[str, set[str]]:
        """For each predicted word, the reference words in another script that it matches."""
        related: dict[str, set[str]] = {}
        for reference, prediction in self._pairs(references, predictions):
            if prediction in related:
                related[prediction].add(reference)
            else:
                related[prediction] = {reference}
        return related

    def _pairs(self, references: set[str], predictions: set[str]) -> Iterator[tuple[str, str]]:
        reference_groups, prediction_groups = _by_script(references), _by_script(predictions)
        for script, reference_words in reference_groups.items():
            for other_script, predicted_words in prediction_groups.items():
                route = route_between(self.language, script, other_script) if script != other_script else None
                if route is None:
                    continue
                if route.script == script:
                    yield from route.pairs(reference_words, predicted_words)
                else:
                    yield from (pair[::-1] for pair in route.pairs(predicted_words, reference_words))
        if MIXED in reference_groups:
            yield from self._mixed_pairs(reference_groups[MIXED], predictions)
        if MIXED in prediction_groups:
            yield from (pair[::-1] for pair in self._mixed_pairs(prediction_groups[MIXED], references))
        if self.accepted:
            for prediction in predictions:
                yield from ((word, prediction) for word in self.accepted.get(prediction, ()) if word in references)

    def _mixed_pairs(self, mixed_words: list[str], others: set[str]) -> Iterator[tuple[str, str]]:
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


def _by_script(words: Iterable[str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for word in words:
        script = script_of[word]
        if script in groups:
            groups[script].append(word)
        else:
            groups[script] = [word]
    return groups
