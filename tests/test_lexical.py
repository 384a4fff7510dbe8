"""Spelling, spacing and numbers: what lexical WER forgives, and what it must keep. The cases are model-labelled."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sn_wer
from sn_wer.languages.number_names import Role, number_names
from sn_wer.languages.registry import LANGUAGES

CASES = [
    line.split("\t") for line in (Path(__file__).parent / "data/lexical-cases.tsv").read_text("utf-8").splitlines()
]
REFERENCE, PREDICTION = "मैं ज़रा रेल गाड़ी से पाँच सौ मील घर गया", "मैं जरा रेलगाड़ी से 500 मील ghar आया"


def score(reference, prediction, language="hi", **settings):
    return sn_wer.score(references=reference, predictions=prediction, language=language, **settings)


@pytest.mark.parametrize(("language", "one", "other", "errors"), CASES[1:])
def test_case_either_way_round(language, one, other, errors):
    assert score(one, other, language).lexical_errors == score(other, one, language).lexical_errors == int(errors)


def test_every_language_has_cases():
    assert {case[0] for case in CASES[1:]} == LANGUAGES.keys()


def test_each_cause_is_counted_and_a_span_is_one_step():
    result = score(REFERENCE, PREDICTION, details=True)
    causes = result.script_errors, result.spelling_errors, result.spacing_errors, result.number_errors
    assert (causes, result.lexical_errors, result.lexical_wer) == ((1, 1, 2, 2), 1, 0.1)
    assert [step for step in result.utterances[0].lexical_alignment if step.kind != "correct"] == [
        ("spelling", "ज़रा", "जरा"),
        ("spacing", "रेल गाड़ी", "रेलगाड़ी"),
        ("number", "पाँच सौ", "500"),
        ("script", "घर", "ghar"),
        ("substitution", "गया", "आया"),
    ]


def test_the_command_shows_the_ladder(command, write, tmp_path):
    table = write("a.tsv", f"ref\thyp\n{REFERENCE}\t{PREDICTION}\nघर\tघर\n")
    shown = command("score", table, "--align").out
    assert "1 script, 1 spelling, 2 spacing, 2 numbers" in shown
    assert "Real errors: 1 wrong, 0 missing, 0 extra." in shown
    assert "␣──" in shown
    found = json.loads(command("score", table, "--json", "--utterances", tmp_path / "rows.jsonl").out)
    assert found["intervals"]["lexical_wer"] is None
    row = json.loads((tmp_path / "rows.jsonl").read_text("utf-8").splitlines()[0])
    assert (row["lexical_wer"], row["number_errors"], row["lexical_alignment"][2]["kind"]) == (0.1, 2, "spacing")


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_number_name_links_to_its_own_digits_and_to_no_neighbour(code):
    names = [
        (name, int(meaning[0].value))
        for name, meaning in number_names(code)
        if len(meaning) == 1 and meaning[0].role in (Role.NUMBER, Role.TENS, Role.SCALE)
        if meaning[0].value % 1 == 0 and not meaning[0].is_written
    ]
    words = [name for name, _ in names]
    assert score(words, [str(value) for _, value in names], code).lexical_errors == 0
    assert score(words, [str(value + 1) for _, value in names], code).lexical_errors == len(names)


@given(st.integers(1, 10**9), st.integers(1, 10**9), st.sampled_from(["hi", "bn", "ur", "ne"]))
def test_an_amount_in_words_is_its_digits_and_no_other(amount, other, code):
    names = {
        meaning[0].value: name
        for name, meaning in reversed(number_names(code))
        if meaning[0].role in (Role.NUMBER, Role.SCALE) and len(meaning) == 1
    }
    words, rest = [], amount
    for scale in (10**7, 10**5, 1000, 100, 1):
        times, rest = divmod(rest, scale)
        words += [names[times], *([names[scale]] if scale > 1 else [])] if times else []
    for digits in (amount, other, amount * 10, amount + 1):
        assert (score(" ".join(words), str(digits), code).lexical_errors == 0) == (digits == amount)


@given(
    st.sampled_from(["abcehpstz", "कतडटमसहअ", "కతడటమహఅ", "تدطبكوه"]).flatmap(
        lambda letters: st.lists(st.text(letters, min_size=2, max_size=5), min_size=2, max_size=4)
    )
)
def test_the_same_letters_split_anywhere_are_one_word(parts):
    assert score("".join(parts), " ".join(parts), "en").lexical_errors == 0


def test_a_loop_of_near_joins_is_plain_errors():
    result = score("कारन सारन " * 9, "karna " * 400 + "kar " * 400)
    assert result.lexical_errors >= 800 - 2 * 18


def test_unrelated_sentences_gain_almost_nothing():
    words = [
        word for case in CASES if case[0] == "hi" for text in case[1:3] for word in text.split() if not word.isascii()
    ]
    generator = random.Random(0)
    references, predictions = ([" ".join(generator.sample(words, 12)) for _ in range(200)] for _ in range(2))
    result = score(references, predictions)
    assert result.sn_wer - result.lexical_wer < 0.01


def test_under_the_papers_method_it_starts_from_the_rewritten_texts():
    result = score("रेल गाड़ी हूँ घर", "relagA.DI hUM گھر", method="itrans")
    assert (result.counts.sn_errors, result.spacing_errors, result.spelling_errors, result.lexical_errors) == (
        4,
        2,
        1,
        1,
    )


def test_with_several_references_each_rung_takes_its_own_closest():
    result = score([["कल पाँच सौ लोग", "कल 50 लोग"]], ["कल 500 लोग"], details=True)
    assert (result.counts.sn_errors, result.number_errors, result.lexical_errors) == (1, 1, 0)
    assert ("number", "पाँच सौ", "500") in result.utterances[0].lexical_alignment


@pytest.mark.parametrize(
    "line", ["नई दिल्ली\tNew Delhi", "नई दिल्ली, New Delhi", '"नई दिल्ली" "New Delhi"', "New-Delhi;नई दिल्ली"]
)
def test_accepted_phrases_and_pairs_in_one_script_count_at_the_lexical_rung(write, line):
    pairs = write("pairs.txt", f"{line}\nयह ये\nशाओमी Xiaomi\nकोकाकोला Coke-Cola\n")
    result = score("यह नई दिल्ली शाओमी कोकाकोला", "ये new delhi xiaomi coke cola", accepted_pairs=pairs, details=True)
    assert (result.counts.sn_errors, result.lexical_errors) == (4, 0)
    assert ("script", "शाओमी", "xiaomi") in result.utterances[0].lexical_alignment
    assert score("नई दिल्ली", "new york", accepted_pairs=pairs).lexical_errors == 2


@pytest.mark.parametrize(
    ("one", "other", "rung", "reason"),
    [
        ("घर।", "घर", "formatting", "equal"),
        ("नमक", "namak", "script", "costs"),
        ("ज़रा", "जरा", "spelling", "reduces both"),
        ("रेल गाड़ी", "railgadi", "spacing", "रेल गाड़ी"),
        ("पाँच सौ", "500", "number", "digits"),
        ("18500", "81500", None, "not the same number"),
        ("वह घर गया", "vah ghar gayi", None, "1 real error"),
        ("ज़रा घर", "जरा ghar", "spelling", "Every part"),
    ],
)
def test_explain_names_the_rung(command, one, other, rung, reason):
    found = sn_wer.explain(one, other, "hi")
    assert (found.rung, reason in found.reason) == (rung, True)
    assert reason in command("explain", one, other, "-l", "hi").out
