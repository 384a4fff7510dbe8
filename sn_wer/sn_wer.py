"""SN-WER as a Hugging Face `evaluate` metric.

`evaluate.load` copies this file out of the package and reads its imports with a regex. So they are absolute, one a
line, and the base class is never imported by name. "From" is the install hint, which would otherwise name a
package index that we are not on.
"""

import inspect
import json
from typing import Any

import datasets
import evaluate

from sn_wer.errors import InputError  # From: .
from sn_wer.languages.registry import find_language  # From: .
from sn_wer.scoring.inputs import Languages, checked_languages, checked_pairs  # From: .
from sn_wer.scoring.scorer import Scorer  # From: .

_DESCRIPTION = """\
Script-normalized word error rate (SN-WER) is WER that does not count a right word in another script as an error.
Lexical WER also forgives spelling, spacing and the form of numbers.
They cover 22 languages written in Brahmic and Arabic scripts, and are reported beside WER, not in its place.
Any other language gets basic support.
"""

_INPUTS = """
Args:
    predictions: One transcript a row.
    references: One reference a row, or a list of them, of which the closest counts.
    language: A code or name such as "hi" or "Hindi", or one a row. Left out, it is detected from all the rows.
    method: "spelling" (the default), or the paper's "itrans", "iast" or "icu".
    normalize_punctuation, normalize_digits, normalize_markup: All on by default.
    accepted_pairs: Further words or phrases that match: a file's path, or pairs.
    ignore_words: Words to drop from both sides, such as fillers: a file's path, or a list.
    details: Whether to return each row's rewritten texts and alignment, under "utterances".
    Each of these settings can be given to `evaluate.load` as well.
Returns:
    sn_wer, wer, raw_wer, sn_cer, cer, script_errors, off_script_rate, hits, substitutions, deletions, insertions,
    reference_words, lexical_wer, lexical_errors, spelling_errors, spacing_errors, number_errors and signature.
Example:
    >>> metric = evaluate.load("sn_wer")
    >>> metric.compute(predictions=["mera naam"], references=["मेरा नाम"], language="hi")["sn_wer"]
    0.0
"""

_CITATION = """\
@misc{pattnayak2026snwer,
  title = {SN-WER: Script-Normalized WER for Multi-Script Indic ASR Evaluation},
  author = {Priyaranjan Pattnayak},
  year = {2026},
  eprint = {2606.02548},
  archivePrefix = {arXiv}
}
"""

_SCORER_SETTINGS = (
    "method",
    "normalize_punctuation",
    "normalize_digits",
    "normalize_markup",
    "accepted_pairs",
    "ignore_words",
)
_SETTINGS = ("language", "details", *_SCORER_SETTINGS)


class SnWer(evaluate.Metric):  # type: ignore[misc]
    """Rows are stored as JSON, so that evaluate's two string columns can carry several references and a language."""

    def __init__(self, config_name: str | None = None, **options: Any) -> None:
        self._settings = {name: options.pop(name) for name in _SETTINGS if name in options}
        if config_name not in (None, "default"):
            self._settings.setdefault("language", config_name)
        self._scorer = _scorer_for(self._settings)
        # One process needs no cache file, and so cannot collide with another job's.
        if options.get("num_process", 1) == 1:
            options["keep_in_memory"] = True
        known = inspect.signature(evaluate.EvaluationModule.__init__).parameters
        _refuse_unknown([name for name in options if name not in known])
        super().__init__(config_name=config_name, **options)

    def _info(self) -> evaluate.MetricInfo:
        return evaluate.MetricInfo(
            description=_DESCRIPTION,
            citation=_CITATION,
            inputs_description=_INPUTS,
            features=datasets.Features(
                {"predictions": datasets.Value("string"), "references": datasets.Value("string")}
            ),
            reference_urls=["https://arxiv.org/abs/2606.02548"],
        )

    def add(self, *, prediction: Any = None, reference: Any = None, language: str | None = None, **plural: Any) -> None:
        """Add one row. `evaluate.combine` spells the arguments `predictions` and `references`."""
        prediction, reference = plural.pop("predictions", prediction), plural.pop("references", reference)
        _refuse_unknown(list(plural))
        self.add_batch(predictions=[prediction], references=[reference], language=language)

    def add_batch(self, *, predictions: Any = None, references: Any = None, language: Languages = None) -> None:
        """Add rows, after checking every one."""
        pairs = list(checked_pairs(predictions, references, language))
        super().add_batch(
            predictions=[json.dumps(pair.prediction) for pair in pairs],
            references=[json.dumps([pair.references, pair.language and pair.language.code]) for pair in pairs],
        )

    def compute(self, *, predictions: Any = None, references: Any = None, **given: Any) -> dict[str, object] | None:
        """Score these rows and all that were added. Under `num_process`, only process 0 gets the result."""
        # Settings are checked first, because evaluate forgets the added rows once it starts to compute.
        _refuse_unknown([name for name in given if name not in _SETTINGS])
        settings = self._settings | {name: value for name, value in given.items() if value is not None}
        scorer = self._scorer if given.keys().isdisjoint(_SCORER_SETTINGS) else _scorer_for(settings)
        language = settings.get("language")
        if predictions is not None or references is not None:
            self.add_batch(predictions=predictions, references=references, language=language)
            language = language if isinstance(language, str) else None
        elif self.writer is None:
            self.add_batch(predictions=[], references=[])
        if isinstance(language, str) or self.num_process == 1:
            checked_languages(language, len(self))
        result: dict[str, object] | None = super().compute(
            scorer=scorer, language=language, details=settings.get("details", False)
        )
        return result

    def _compute(
        self, predictions: list[str], references: list[str], scorer: Scorer, language: Languages, details: bool
    ) -> dict[str, object]:
        rows = [json.loads(row) for row in references]
        defaults = checked_languages(language, len(rows))
        return scorer.score(
            predictions=map(json.loads, predictions),
            references=[texts for texts, _ in rows],
            language=[
                own or (default.code if default else None) for (_, own), default in zip(rows, defaults, strict=True)
            ],
            details=details,
        ).as_dict()


def _scorer_for(settings: dict[str, Any]) -> Scorer:
    scorer = Scorer(**{name: settings[name] for name in _SCORER_SETTINGS if name in settings})
    if isinstance(language := settings.get("language"), str):
        scorer.check(find_language(language))
    return scorer


def _refuse_unknown(names: list[str]) -> None:
    if names:
        raise InputError(f"Unknown setting {names[0]!r}. The settings are {', '.join(_SETTINGS)}.")
