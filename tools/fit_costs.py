"""Fit a language's costs to romanized words, and write tables/fitted/LANGUAGE.txt.

Each FILE has lines of native text, a tab and Latin text. A fifth of each is not fitted to, and sets how strict the
table is. Of --sample and --errors, a further part is left for benchmarks/accuracy.py to report on.
tools/fit_all.sh has the recipe for every language.
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.parts import part_of, rows_of
from sn_wer.languages.brahmic import from_common
from sn_wer.languages.cost_rules import CostRule, read_cost_rules, show_condition, show_spelling
from sn_wer.languages.english import is_english, is_everyday_word
from sn_wer.languages.registry import Language, find_language
from sn_wer.languages.table_files import TABLES, facts
from sn_wer.matching.arrays.vocabulary import Vocabulary
from sn_wer.matching.letter_costs.costs import ALLOWANCE
from sn_wer.matching.letter_costs.matcher import Matcher
from sn_wer.matching.letter_costs.routes import latin_route
from sn_wer.text.writing_systems import ARABIC, MEETEI_MAYEK
from tools.fit_examples import (
    PairReader,
    WeightedPairs,
    as_lexicon,
    common_confusions,
    damped,
    english_lookalikes,
    misheard_pairs,
    near_pairs,
    scaled,
)
from tools.fit_model import Array, Model

_SOFTNESS_BY_ROUND = (30, 24, 18, 15, 15, 15)
_STRICTNESS = 0.35, 4  # the weight of wrong words; beyond these it buys almost nothing
_MISHEARD = 40_000

Rows = list[list[str]]


class Examples(NamedTuple):
    right: WeightedPairs
    near: WeightedPairs
    other_wrong: WeightedPairs
    tuning_right: WeightedPairs
    tuning_near: WeightedPairs


def _summed(*groups: WeightedPairs) -> WeightedPairs:
    total: WeightedPairs = defaultdict(float)
    for group in groups:
        for pair, weight in group.items():
            total[pair] += weight
    return total


def _is_tuning(row: Sequence[str]) -> bool:
    return part_of(row[0]) == "tune"


def _is_english(latin: str) -> bool:
    return is_english(latin) and is_everyday_word(latin)


def examples_from(language: Language, lexicon: Rows, text: Rows, errors: Rows) -> Examples:
    reader, generator = PairReader(language), random.Random(0)
    words = reader.words(lexicon)
    spoken = reader.words(row for row in text if not _is_tuning(row))
    tuning = reader.words(filter(_is_tuning, text))
    # Scores are counted over running text, where common words weigh more.
    running = scaled(damped(spoken, 0.8), min(26_000, 4 * spoken.total()))
    listed = damped(Counter({pair: count for pair, count in words.items() if not _is_tuning(pair)}), 0)
    right = _summed(running, scaled(listed, 40_000 - sum(running.values())))
    # Speech has far more English in it than an encyclopedia has.
    right = {pair: weight * (2 if _is_english(pair[1]) else 1) for pair, weight in right.items()}
    near = near_pairs(as_lexicon(words), generator)
    other_wrong = _summed(
        common_confusions(spoken),
        scaled(english_lookalikes(spoken), 2_000),
        scaled(dict(reader.words(row for row in errors if not _is_tuning(row))), 8_000),
        scaled(misheard_pairs(right, as_lexicon([*right, *words]), generator, _MISHEARD), 25_000 if errors else 5_000),
    )
    return Examples(
        right,
        scaled({pair: weight for pair, weight in near.items() if not _is_tuning(pair)}, 14_000),
        other_wrong,
        dict(tuning),
        {pair: weight for pair, weight in near.items() if _is_tuning(pair)},
    )


def _accepted_anyway(language: Language, pairs: list[tuple[str, str]]) -> Array:
    """Whether each pair is listed, or follows a scheme."""
    listed = {(line[0], word) for line in facts(f"languages/{language.code}", "word") for word in line[1:]}
    accepted = np.array([pair in listed for pair in pairs])
    route, vocabulary = latin_route(language), Vocabulary()
    if schemes := route.tables[1:]:
        matcher = Matcher(route._replace(tables=schemes), vocabulary)
        numbers = vocabulary.numbers(word for pair in pairs for word in pair).reshape(-1, 2)
        accepted |= matcher.costs(*numbers.T) <= ALLOWANCE
    return accepted


def fit(language: Language, examples: Examples, missed: float, log: Callable[[str], None] = print) -> list[CostRule]:
    """Adjustments under which about the share `missed` of the tuning part's near misses pass."""
    pairs = list(dict.fromkeys(pair for group in examples for pair in group))
    right, near, other_wrong, tuning_right, tuning_near = (
        np.array([group.get(pair, 0.0) for pair in pairs]) for group in examples
    )
    anyway = _accepted_anyway(language, pairs)
    model = Model(latin_route(language), read_cost_rules(f"languages/{language.code}"), pairs)
    model.search()
    strictness = 1.2
    for softness in _SOFTNESS_BY_ROUND:
        model.descend((right - strictness * (near + other_wrong)) * ~anyway, softness)
        model.search()
        accepted = anyway | (model.costs <= ALLOWANCE)
        refused, passed = np.average(~accepted, weights=tuning_right), np.average(accepted, weights=tuning_near)
        outcome = f"{refused:.2%} false errors and {passed:.2%} missed, at a strictness of {strictness:.1f}"
        strictness = np.clip(strictness * np.clip(passed / missed, 0.7, 1.5) ** 2, *_STRICTNESS)
    log(f"{language.code}, on the tuning part: {outcome}")
    return model.adjustments()


def table_lines(language: Language, rules: list[CostRule]) -> list[str]:
    # Meetei Mayek writes some letters of the common alphabet with two characters, so its table stays in that alphabet.
    lines, is_converted = [], language.script not in (ARABIC, MEETEI_MAYEK)
    for (letter,), (condition,), _, amounts in rules:
        prices = " ".join(f"{show_spelling(spelling)}{amount:+}" for spelling, amount in sorted(amounts.items()))
        place = f"{letter} | {show_condition(condition)}".strip()
        lines.append(f"{from_common(place, language.script) if is_converted else place} | {prices}")
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("language", type=find_language)
    parser.add_argument("--lexicon", type=Path, required=True, metavar="FILE", help="single words, perhaps with counts")
    parser.add_argument("--text", type=Path, metavar="FILE", help="sentences as people romanized them")
    parser.add_argument("--sample", type=Path, metavar="FILE", help="more sentences or words, partly kept for a report")
    parser.add_argument("--errors", type=Path, metavar="FILE", help="wrong words, such as a recognizer's, romanized")
    parser.add_argument(
        "--missed", type=float, default=2, metavar="PERCENT", help="of near misses that may pass (default: 2)"
    )
    parser.add_argument("--credit", required=True, help="the data's name and licence, for the file's first lines")
    arguments = parser.parse_args()
    if not (arguments.text or arguments.sample):
        parser.error("give --text or --sample")
    language = arguments.language
    sample, errors = (
        [row for row in (rows_of(path) if path else []) if part_of(row[0]) != "report"]
        for path in (arguments.sample, arguments.errors)
    )
    text = [*(rows_of(arguments.text) if arguments.text else []), *sample]
    rules = fit(language, examples_from(language, rows_of(arguments.lexicon), text, errors), arguments.missed / 100)
    header = [
        f"# Adjustments to languages/{language.code}.txt, written by tools/fit_costs.py. Mend that file, not this one.",
        f"# Estimated from {arguments.credit}.",
        "",
    ]
    lines = [*header, *table_lines(language, rules), ""]
    (TABLES / "fitted" / f"{language.code}.txt").write_text("\n".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
