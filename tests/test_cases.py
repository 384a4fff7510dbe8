"""Small model-labelled cases with their right values."""

import json
from pathlib import Path

import pytest

import sn_wer


def read_cases(name):
    return [json.loads(line) for line in (Path(__file__).parent / "data" / name).read_text("utf-8").splitlines()]


CASES = read_cases("cases.jsonl")
COUNTED_CASES = [case for kind in ("counted", "spoken", "spelling") for case in read_cases(f"{kind}-cases.jsonl")]


@pytest.mark.parametrize("case", CASES, ids=[case["why"] for case in CASES])
def test_case(case):
    result = sn_wer.score(predictions=case["prediction"], references=case["reference"], language=case["language"])
    assert (result.wer, result.sn_wer) == pytest.approx((case["wer"], case["sn_wer"]), abs=1e-4)


@pytest.mark.parametrize("case", COUNTED_CASES, ids=[case.get("why", case["prediction"]) for case in COUNTED_CASES])
def test_counted_case(case):
    result = sn_wer.score(predictions=case["prediction"], references=case["reference"], language=case["language"])
    errors = {"sn_wer": result.counts.sn_errors, "lexical_wer": result.lexical_errors}[case["measure"]]
    assert errors == case["errors"] if "errors" in case else errors >= case["at_least"]
