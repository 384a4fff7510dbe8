"""Small model-labelled cases with their right values."""

import json
from pathlib import Path

import pytest

import sn_wer

CASES = [json.loads(line) for line in (Path(__file__).parent / "data/cases.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=[case["why"] for case in CASES])
def test_case(case):
    result = sn_wer.score(predictions=case["prediction"], references=case["reference"], language=case["language"])
    assert (result.wer, result.sn_wer) == pytest.approx((case["wer"], case["sn_wer"]), abs=1e-4)
