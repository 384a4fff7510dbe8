"""The list of checks, each with the paper's figure as reported (Pattnayak 2026, arXiv 2606.02548)."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import NamedTuple

from sn_wer.errors import InputError, MissingExtraError
from sn_wer.matching.transliteration import PAPER_METHODS
from sn_wer.validation.experiments import PAPER_SHARE, Experiments, NotMeasurableError

_RATE, _RATIO, _SHARE = "{:.3f}", "{:.2f}", "{:.1%}"
_UNREPORTED = "none"


class Finding(NamedTuple):
    value: float | None
    why_not: str = ""

    @classmethod
    def of(cls, measure: Callable[[], float]) -> "Finding":
        try:
            return cls(measure())
        except MissingExtraError:
            return cls(None, "needs the icu extra")
        except InputError as error:
            return cls(None, str(error))


@dataclass(frozen=True)
class Check:
    key: str
    title: str
    style: str
    """A format for the values."""
    reported: str
    """The paper's figure, as reported."""
    findings: dict[str, Finding]
    """By method, the chosen one first."""
    passing: tuple[float, float] | None = None

    @property
    def passed(self) -> bool | None:
        """Whether the chosen method is within the passing range. None if there is no range, or no figure."""
        value = next(iter(self.findings.values())).value
        return None if self.passing is None or value is None else self.passing[0] <= value <= self.passing[1]


class _Planned(NamedTuple):
    key: str
    title: str
    style: str
    reported: str
    measure: Callable[[Experiments], float]
    passing: tuple[float, float] | None = None


def run_checks(methods: Mapping[str, Experiments]) -> list[Check]:
    """One method does all its checks before the next starts, while what it has learned of the words is still kept."""
    planned = _planned(methods)
    found = {name: [Finding.of(partial(plan.measure, own)) for plan in planned] for name, own in methods.items()}
    return [
        Check(key, title, style, reported, {name: findings[index] for name, findings in found.items()}, passing)
        for index, (key, title, style, reported, _, passing) in enumerate(planned)
    ]


def _planned(methods: Mapping[str, Experiments]) -> list[_Planned]:
    check = _Planned

    def disagreement(experiments: Experiments) -> float:
        own = experiments.as_given.sn_wer
        others = [methods[name] for name in PAPER_METHODS if methods[name] is not experiments]
        rates = [Finding.of(lambda other=other: other.as_given.sn_wer).value for other in others]  # type: ignore[misc]
        if all(rate is None for rate in rates):
            raise NotMeasurableError("no other method of the paper's can run")
        return max(abs(rate - own) for rate in rates if rate is not None)

    # fmt: off
    return [
        check("sn_wer", "SN-WER as given", _RATE, "", lambda on: on.as_given.sn_wer),
        check("wer_rise", "Half romanized: WER rises by", _RATE, "0.234", lambda on: on.rise("wer", PAPER_SHARE)),
        check("sn_wer_rise", "Half romanized: SN-WER rises by", _RATE, "0.158",
              lambda on: on.rise("sn_wer", PAPER_SHARE)),
        check("inflation_removed", "Half romanized: inflation removed", _SHARE, "32% implied",
              lambda on: on.inflation_removed(PAPER_SHARE), (0.75, 1)),
        check("inflation_removed_fully_romanized", "All romanized: inflation removed", _SHARE, _UNREPORTED,
              lambda on: on.inflation_removed(1)),
        # In one script SN-WER is WER, so this cannot fail, and is not judged.
        check("native_sensitivity", "Sensitivity: wrong words, native", _RATE, "1.09",
              lambda on: on.sensitivity("native")),
        check("lexical_sensitivity", "Sensitivity: wrong words, romanized", _RATE, _UNREPORTED,
              lambda on: on.sensitivity("romanized"), (0.97, 1.03)),
        check("near_miss_sensitivity", "Sensitivity: near misses, romanized", _RATE, _UNREPORTED,
              lambda on: on.sensitivity("near"), (0.9, 1.03)),
        check("lexical_wer_sensitivity", "Lexical WER: wrong words, native", _RATE, _UNREPORTED,
              lambda on: on.sensitivity("native", "lexical_errors"), (0.97, 1.03)),
        check("lexical_wer_near_miss_sensitivity", "Lexical WER: near misses, romanized", _RATE, _UNREPORTED,
              lambda on: on.sensitivity("near", "lexical_errors"), (0.9, 1.03)),
        check("lexical_wer_unrelated", "Lexical WER: all replaced, below SN-WER by", _RATE, _UNREPORTED,
              lambda on: on.forgiven_among_unrelated_words(), (0, 0.01)),
        check("shuffled", "Shuffled: SN-WER", _RATIO, "near 1.0", lambda on: on.shuffled(in_latin=False)),
        check("shuffled_romanized", "Shuffled and romanized: SN-WER", _RATIO, _UNREPORTED,
              lambda on: on.shuffled(in_latin=True), (0.5, inf)),
        check("all_replaced", "All replaced: SN-WER", _RATIO, "near 1.0", lambda on: on.all_replaced("native")),
        check("all_replaced_romanized", "All replaced and romanized: SN-WER", _RATIO, _UNREPORTED,
              lambda on: on.all_replaced("romanized"), (0.95, inf)),
        check("disagreement", "Furthest from ITRANS, IAST or ICU", _RATE, "under 0.002", disagreement),
        check("devanagari", "Devanagari as canonical: change", _RATE, "under 0.005", Experiments.change_in_devanagari),
        check("digits_kept", "Digits kept: change", _RATE, "under 0.05",
              lambda on: on.change_when(normalize_digits=False)),
        check("punctuation_kept", "Punctuation kept: change", _RATE, "under 0.05",
              lambda on: on.change_when(normalize_punctuation=False)),
        check("collisions", "Collisions", "{:.2%}", "0.03%", lambda on: on.collisions[0], (0, 0.25)),
        check("kendall_tau", "Rankings: Kendall's tau", _RATIO, "1.0", Experiments.kendall_tau),
        check("off_script_correlation", "Off-script rate and correction: r", _RATIO, "0.81",
              Experiments.off_script_correlation),
        check("largest_narrowing", "Largest narrowing of a gap", _SHARE, "12% to 26%",
              Experiments.largest_narrowing),
    ]
    # fmt: on
