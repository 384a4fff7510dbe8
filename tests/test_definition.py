"""The package gives the counts of the plain definition in tests/definition."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from sn_wer.languages.registry import LANGUAGES
from sn_wer.matching.arrays import integer_memo, vocabulary
from sn_wer.matching.letter_costs import matcher
from sn_wer.scoring import ladder, shared_counters
from tests.definition.checking import by_the_package, differences
from tests.definition.rows import DATA, seeded_rows


@pytest.fixture
def few_slots(monkeypatch):
    """So that nearly every pair of words meets another in its slot, as on a large file."""
    monkeypatch.setattr(shared_counters, "_idle", {})
    monkeypatch.setattr(matcher, "_VERDICTS_KEPT", 4)
    monkeypatch.setattr(integer_memo, "_FIRST_SLOTS", 4)
    monkeypatch.setattr(vocabulary, "_PAIRS_KEPT", 4)


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_language_on_seeded_rows(code, few_slots):
    rows = seeded_rows(code, 60)
    counted = by_the_package(rows)
    assert all(any(errors[rung] > errors[rung + 1] for errors in counted) for rung in (1, 2))
    assert differences(rows) == []


@pytest.mark.parametrize("name", ["counted-cases.jsonl", "spoken-cases.jsonl", "spelling-cases.jsonl"])
def test_the_labelled_cases_either_way_round(name):
    cases = map(json.loads, (DATA / name).read_text("utf-8").splitlines())
    rows = [(case["reference"], case["prediction"], case["language"]) for case in cases]
    rows = [row for row in rows if not set("<[{(") & set(row[0] + row[1])]
    assert differences(rows + [(other, one, code) for one, other, code in rows]) == []


@pytest.mark.parametrize(
    ("row", "errors"),
    [
        (("oh five", "1905", "en"), [2, 2, 2, 1]),  # the 19 of a year is one word
        (("एम पी थ्री", "MP3", "hi"), [3, 3, 3, 0]),  # a number's form, and not spacing
        (("छह सौ घ र", "घर600", "hi"), [4, 4, 4, 3]),  # glued text keeps its side
    ],
)
def test_rows_on_which_a_short_cut_is_easy_to_get_wrong(row, errors):
    assert by_the_package([row]) == [errors]
    assert differences([row]) == []


def test_a_split_counts_the_same_alone_and_among_other_rows():
    row = ("வீடு இல்லை அவன்", "வீடில்லை நான் கடை மரம்", "ta")
    assert by_the_package([row]) == by_the_package([row] * 20)[:1] == [[4, 4, 3, 3]]


def test_judging_many_spans_at_once_changes_no_count(monkeypatch):
    rows = seeded_rows("hi", 300, seed=1)
    singly = by_the_package(rows)
    monkeypatch.setattr(ladder, "_PATHS_TRIED_SINGLY", 0)
    assert by_the_package(rows) == singly


def test_no_loop_reads_past_an_array(tmp_path):
    """Each row is also scored alone, where its end is the arrays' end, and all of them as one long row."""
    program = """
import sn_wer
from tests.definition.checking import by_the_package, differences
from tests.definition.rows import seeded_rows
rows = [row for code in ("hi", "ta", "ur") for row in seeded_rows(code, 60, seed=2)]
assert differences(rows[:60]) == []
assert [by_the_package([row])[0] for row in rows] == by_the_package(rows)
reference, prediction, _ = (" ".join(side * 8) for side in zip(*rows[:60]))
assert sn_wer.score(references="{ a / b c } " + reference, predictions=prediction, language="hi").spacing_errors
"""
    environment = os.environ | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", program], env=environment, cwd=Path(__file__).parents[1], check=True)
