"""Fit a language's costs to romanized words, and write tables/fitted/LANGUAGE.txt.

Each FILE has lines of native text, a tab and Latin text. tools/fit_all.sh has the recipe for every language.
"""

import argparse
import random
from collections import defaultdict
from pathlib import Path

import numpy as np

from sn_wer.languages.brahmic import from_common
from sn_wer.languages.cost_rules import read_cost_rules, show_spelling
from sn_wer.languages.registry import Language, find_language
from sn_wer.languages.table_files import TABLES
from sn_wer.matching.costs import ALLOWANCE, CostTable
from sn_wer.text.writing_systems import ARABIC
from tools.fit_examples import (
    PairReader,
    WeightedPairs,
    as_lexicon,
    common_confusions,
    damped,
    misheard_pairs,
    near_pairs,
    scaled,
)
from tools.fit_model import Array, Encoder, Model, train_pass

_PASSES = 12
_SPARSITY_PER_PASS = 1.2
_ROUNDING = 5
_USUAL_COST = 20
_RIGHT_WEIGHT = 40_000.0
_MISHEARD = 50_000


def _examples(language: Language, arguments: argparse.Namespace) -> list[WeightedPairs]:
    """Right spellings, near misses, and other wrong words."""
    reader, generator = PairReader(language), random.Random(0)
    lexicon_counts, text_counts = reader.words(arguments.lexicon), reader.words(arguments.text)
    # Scores are counted over running text, where common words weigh more.
    text = scaled(damped(text_counts, 0.8), min(_RIGHT_WEIGHT * 0.6, 8.0 * text_counts.total()))
    right = _summed(scaled(damped(lexicon_counts, 0), _RIGHT_WEIGHT - sum(text.values())), text)
    spellings = as_lexicon(right)
    near = near_pairs(as_lexicon(lexicon_counts), generator)
    other_wrong = _summed(
        common_confusions(text_counts),
        scaled(dict(reader.words(arguments.errors)), 3_000) if arguments.errors else {},
        scaled(misheard_pairs(right, spellings, generator, _MISHEARD), 5_000),
    )
    return [right, scaled(near, 14_000), other_wrong]


def _summed(*groups: WeightedPairs) -> WeightedPairs:
    total: WeightedPairs = defaultdict(float)
    for group in groups:
        for pair, weight in group.items():
            total[pair] += weight
    return total


def _fit(language: Language, groups: list[WeightedPairs], strictness: float) -> tuple[Encoder, Model]:
    encoder = Encoder([pair for group in groups for pair in group], language.script)
    kinds = np.repeat(range(len(groups)), [len(group) for group in groups])
    weights = np.array([weight for group in groups for weight in group.values()])
    model, schemes = encoder.models(
        [
            CostTable(read_cost_rules(name), [f"with:{language.script}"])
            for name in (f"languages/{language.code}", "schemes")
        ]
    )
    state = np.zeros((2, *model.adjustments.shape))
    everything = np.arange(len(weights))

    def costs_under(table: Model) -> Array:
        return train_pass(table, encoder.examples, everything, np.zeros(len(weights)), state, 0.0)

    # A pair that follows a scheme exactly is accepted whatever we fit.
    exact = costs_under(schemes) == 0
    # A slip that the language's own table calls a usual spelling is no error, and one that
    # is far out of reach teaches nothing.
    unfitted = costs_under(model)
    idle = (kinds == 2) & ((unfitted <= _USUAL_COST) | (unfitted == unfitted.max()))
    order, generator = everything[~exact & ~idle], np.random.default_rng(0)
    signed = np.where(kinds == 0, weights, -strictness * weights)
    for number in range(1, _PASSES + 1):
        shuffled = generator.permutation(order)
        costs = train_pass(model, encoder.examples, shuffled, signed, state, _SPARSITY_PER_PASS * number)
        if number == _PASSES // 3:  # what is still out of reach will stay so, and only takes time
            order = order[costs[order] < costs.max()]
    accepted = exact | (costs <= ALLOWANCE)
    right, near, other = (
        np.average(accepted[kinds == kind], weights=weights[kinds == kind]) for kind in range(len(groups))
    )
    print(f"{language.code}, in fitting: {1 - right:.1%} left; {near:.1%} of near misses, {other:.1%} of others hidden")
    return encoder, model


def _table_lines(language: Language, encoder: Encoder, model: Model) -> list[str]:
    def written(letter: str) -> str:
        return letter if language.script == ARABIC or len(letter) > 1 else from_common(letter, language.script)

    lines = []
    for (letter, condition), row in sorted(encoder.lines.items()):
        amounts = (_ROUNDING * np.round(model.adjustments[row] / _ROUNDING)).astype(int)
        prices = [
            f"{show_spelling(spelling)}{amounts[index]:+}"
            for spelling, index in encoder.spellings.items()
            if amounts[index]
        ]
        side, colon, neighbour = condition.partition(":")
        if prices and letter.strip("'"):
            lines.append(
                " ".join(f"{written(letter)} | {side}{colon}{written(neighbour)} | {' '.join(prices)}".split())
            )
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("language", type=find_language)
    parser.add_argument("--lexicon", type=Path, required=True, metavar="FILE", help="single words, perhaps with counts")
    parser.add_argument(
        "--text", type=Path, required=True, metavar="FILE", help="sentences, or words as people wrote them"
    )
    parser.add_argument("--errors", type=Path, metavar="FILE", help="a recognizer's real errors, romanized")
    parser.add_argument("--strictness", type=float, default=3, help="the weight of wrong words (default: 3)")
    parser.add_argument("--credit", required=True, help="the data's name and licence, for the file's first lines")
    arguments = parser.parse_args()
    language = arguments.language
    lines = _table_lines(language, *_fit(language, _examples(language, arguments), arguments.strictness))
    header = [
        f"# Adjustments to languages/{language.code}.txt, written by tools/fit_costs.py. Mend that file, not this one.",
        f"# Estimated from {arguments.credit}.",
        "",
    ]
    (TABLES / "fitted" / f"{language.code}.txt").write_text("\n".join([*header, *lines, ""]), encoding="utf-8")


if __name__ == "__main__":
    main()
