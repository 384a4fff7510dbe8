"""What must hold for any input, with jiwer as the oracle."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec

import jiwer
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sn_wer
from sn_wer.languages.registry import LANGUAGES

NATIVE = ["कम", "काम", "की", "कि", "घर", "नाम", "फोन", "है", "25", "।", "फ़ोन", "पच्चीस", "घरकाम", "प्रतिशत"]
LATIN = ["kam", "kaam", "kAma", "ki", "ghar", "Naam", "phone", "hai", "x-y", "25", "%", "pachchees", "na", "am"]
OTHER = ["کم", "کام", "گھر", "কম", "ghaर", "집"]
METHODS = [
    "spelling",
    "itrans",
    "iast",
    pytest.param("icu", marks=pytest.mark.skipif(not find_spec("icu"), reason="needs PyICU")),
]
BLOCKS = st.characters(min_codepoint=0x600, max_codepoint=0xDFF) | st.sampled_from("aeiknrh37 .'\u200d\ud800\ue000")


def rows(words):
    text = st.lists(st.sampled_from(words), max_size=8).map(" ".join)
    return st.lists(st.tuples(text, text), min_size=1, max_size=5)


def score(pairs, language="hi", **settings):
    references, predictions = zip(*pairs, strict=True)
    return sn_wer.score(references=references, predictions=predictions, language=language, **settings)


@pytest.mark.parametrize("method", METHODS)
@given(rows(NATIVE + LATIN + OTHER))
def test_sn_wer_is_wer_of_the_rewritten_texts(method, pairs):
    result = score(pairs, method=method, details=True)
    oracle = jiwer.process_words(
        [row.rewritten_reference for row in result.utterances], [row.rewritten_prediction for row in result.utterances]
    )
    for ours, theirs in [
        ("sn_wer", "wer"),
        *((name, name) for name in ("hits", "substitutions", "deletions", "insertions")),
    ]:
        assert getattr(result, ours) == pytest.approx(getattr(oracle, theirs))
    assert result.raw_wer == pytest.approx(jiwer.wer(*map(list, zip(*pairs, strict=True))))


@given(rows(NATIVE + LATIN + OTHER), st.sampled_from(["hi", "ur", None]))
def test_each_rung_is_below_the_last_and_the_causes_add_up(pairs, language):
    result = score(pairs, language)
    assert result.lexical_wer <= result.sn_wer <= result.wer
    causes = result.spelling_errors, result.spacing_errors, result.number_errors
    assert min(causes) >= 0
    assert sum(causes) == result.counts.sn_errors - result.lexical_errors


@given(rows(NATIVE) | rows(LATIN))
def test_in_one_script_nothing_changes(pairs):
    result = score(pairs, details=True)
    texts = [[getattr(row, f"rewritten_{side}") for row in result.utterances] for side in ("reference", "prediction")]
    assert (result.sn_wer, result.sn_cer) == (result.wer, result.cer)
    assert result.cer == pytest.approx(jiwer.cer(*texts))


@given(rows(NATIVE + LATIN + OTHER), st.randoms(), st.sampled_from(["hi", "ur"]))
def test_batching_and_order_do_not_matter(pairs, random, language):
    whole = score(pairs, language)
    assert sum(score([pair], language) for pair in random.sample(pairs, len(pairs))) == whole


def test_hash_seed_and_history_do_not_matter():
    words = NATIVE + LATIN + OTHER
    texts = [" ".join(words[start::step]) for step in (1, 2, 3, 5) for start in range(6)]
    arguments = {"references": texts, "predictions": texts[7:] + texts[:7], "language": "hi", "details": True}
    program = f"import json, sn_wer; print(json.dumps(sn_wer.score(**{arguments!a}).as_dict()))"
    warm = json.dumps(sn_wer.score(**arguments).as_dict())
    for seed in ("1", "2"):
        cold = subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed}, text=True
        )
        assert cold.strip() == warm


@given(st.text() | st.text(BLOCKS), st.text() | st.text(BLOCKS), st.sampled_from([*LANGUAGES, None]), st.booleans())
def test_no_text_crashes_the_scorer(reference, prediction, language, normalize):
    result = score([(reference, prediction)], language, details=True, normalize_punctuation=normalize)
    assert 0 <= result.sn_wer <= result.wer
    (row,) = result.utterances
    assert sum(bool(step.reference) for step in row.alignment) == result.reference_words
    assert sum(len(step.reference.split()) for step in row.lexical_alignment) == result.reference_words


@pytest.mark.parametrize("method", METHODS[1:])
@given(st.text() | st.text(BLOCKS), st.text() | st.text(BLOCKS))
def test_no_text_crashes_the_papers_methods(method, reference, prediction):
    result = score([(reference, prediction)], method=method, details=True)
    assert len(result.utterances[0].rewritten_reference.split()) == result.reference_words
