"""Run every check for the chosen method, with the default and the paper's beside it."""

import random
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from sn_wer.errors import InputError
from sn_wer.files import Row
from sn_wer.languages.registry import USUAL_LANGUAGE, find_language
from sn_wer.scoring.batches import batches_of
from sn_wer.scoring.inputs import Pair
from sn_wer.scoring.scorer import METHODS, Scorer
from sn_wer.validation.checks import Check, run_checks
from sn_wer.validation.corpus import build_corpus
from sn_wer.validation.experiments import Experiments

DEFAULT_SAMPLE = 2000
_EXAMPLES_SHOWN = 10

Curve = list[dict[str, float]]


@dataclass(frozen=True)
class Validation:
    method: str
    signature: str
    systems: list[str]
    languages: list[str]
    romanized_by_people: bool
    seed: int
    rows: int
    rows_used: int
    checks: list[Check]
    curves: dict[str, Curve]
    collision_examples: dict[str, list[tuple[str, str, str]]]

    def value(self, key: str) -> float | None:
        """A check's figure for the chosen method."""
        return next(check for check in self.checks if check.key == key).findings[self.method].value

    @property
    def failed(self) -> list[str]:
        return [check.key for check in self.checks if check.passed is False]

    def as_dict(self) -> dict[str, object]:
        checks = {
            check.key: {
                "title": check.title,
                "reported": check.reported,
                "passed": check.passed,
                "values": {method: finding.value for method, finding in check.findings.items()},
                "not_measured": {method: why_not for method, (_, why_not) in check.findings.items() if why_not},
            }
            for check in self.checks
        }
        headline = {key: self.value(key) for key in ("inflation_removed", "lexical_sensitivity")}
        source = "people" if self.romanized_by_people else "uroman"
        return {**headline, "failed": self.failed, "romanization": source, **vars(self), "checks": checks}


def validate(
    systems: Mapping[str, Iterable[Row]],
    scorer: Scorer | None = None,
    *,
    romanized: bool = False,
    sample: int = DEFAULT_SAMPLE,
    seed: int = 0,
) -> Validation:
    """Run the checks on at most `sample` rows of each system. `romanized` says that people wrote the predictions."""
    scorer = scorer or Scorer()
    cells: dict[tuple[str, str], list[Pair]] = defaultdict(list)
    rows_seen = 0
    for name, rows in systems.items():
        pairs, seen = _sampled(rows, sample, seed)
        rows_seen += seen
        for batch in batches_of(pairs, lambda pair: pair):
            for pair, language in zip(batch.pairs, batch.languages, strict=True):
                if language.script in USUAL_LANGUAGE:
                    scorer.check(language)
                    cells[name, language.code].append(Pair(pair.prediction, pair.written_references, language))
    if not cells:
        raise InputError("No row is in a script that SN-WER covers, so there is nothing to check. Give --language.")
    codes = sorted({code for _, code in cells})
    corpora = [
        build_corpus(
            find_language(code),
            [pair for cell in cells if cell[1] == code for pair in cells[cell]],
            romanized=romanized,
        )
        for code in codes
    ]
    chosen = scorer.settings.method
    methods = {chosen: Experiments(lambda: scorer, corpora, cells, seed)} | {
        name: Experiments(partial(scorer.with_settings, method=name, accepted_pairs=None), corpora, cells, seed)
        for name in METHODS
        if name != chosen
    }
    checks = run_checks(methods)
    curves, examples = {}, {}
    for name, experiments in methods.items():
        with suppress(InputError):  # the checks say why
            curve = experiments.curve.items()
            curves[name] = [{"romanized": share, "wer": found.wer, "sn_wer": found.sn_wer} for share, found in curve]
        with suppress(InputError):
            examples[name] = experiments.collisions[1][:_EXAMPLES_SHOWN]
    return Validation(
        method=chosen,
        signature=scorer.settings.signature(codes),
        systems=list(systems),
        languages=codes,
        romanized_by_people=romanized,
        seed=seed,
        rows=rows_seen,
        rows_used=sum(map(len, cells.values())),
        checks=checks,
        curves=curves,
        collision_examples=examples,
    )


def _sampled(rows: Iterable[Row], size: int, seed: int) -> tuple[list[Pair], int]:
    """A reservoir sample, and the number of rows. Systems in the same order get the same rows."""
    generator = random.Random(seed)
    kept: list[Pair] = []
    seen = 0
    for seen, row in enumerate(rows, start=1):
        if len(kept) < size:
            kept.append(row.pair)
        elif (slot := generator.randrange(seen)) < size:
            kept[slot] = row.pair
    return kept, seen
