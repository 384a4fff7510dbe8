"""What a comparison says beside its verdict: suspect references, the utterances needed, and each group's best."""

import json
import random

import pandas as pd
import pytest

import sn_wer
from sn_wer.analysis import Keywords, Resampling, compare, score_rows, summarize
from sn_wer.files import rows_from_lists
from sn_wer.reports import render
from sn_wer.reports.score_tables import page_tables


def scored(name, predictions, references, keywords=None, **columns):
    rows = rows_from_lists(predictions=predictions, references=references, language="hi", columns=columns)
    return score_rows(rows, name, keep=columns, keywords=keywords)


def with_errors(name, errors, **columns):
    predictions = [" ".join(["घर"] * (10 - count) + ["चश्मदीद"] * count) for count in errors]
    return scored(name, predictions, ["घर " * 10] * len(errors), **columns)


def suspects(reference, *predictions):
    systems = [scored("abcde"[place], [text], [reference]) for place, text in enumerate(predictions)]
    return [(one.reference, one.suggestion, "".join(one.systems)) for one in compare(systems).suspect_references]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ("वह पटना गया|vah dilli gaya|वह दिल्ली गया|वह पटना गया", [("पटना", "दिल्ली", "ab")]),
        ("वह गया|वह रेल गाड़ी गया|वह रेलगाड़ी गया|vah railgadi gaya", [("", "रेल गाड़ी", "abc")]),
        ("वह कल ही गया|वह गया|वह गया|वह गया", [("कल ही", "", "abc")]),
        ("कुल पचास लोग|कुल 500 लोग|कुल पाँच सौ लोग|कुल लोग", [("पचास", "पाँच सौ", "ab")]),
        ("रेल गाली आई|रेलगाड़ी आई|रेल गाड़ी आई|रेल गाड़ी आई", [("रेल गाली", "रेल गाड़ी", "abc")]),
        ("वह पटना मोहन गया|वह दिल्ली किताब गया|वह दिल्ली बारिश गया|वह दिल्ली सूरज गया", [("पटना", "दिल्ली", "abc")]),
        ("वह पटना गया|वह बारिश गया|वह दिल्ली गया|vah dilli gaya", [("पटना", "दिल्ली", "bc")]),
        ("|नमस्ते|namaste|", [("", "नमस्ते", "ab")]),
        ("वह पटना गया|वह दिल्ली गया|वह बारिश गया|वह किताब गया", []),
        ("वह पटना गया|वह दिल्ली गया|वह दिल्ली गया|वह पटना गया|वह पटना गया", []),
        ("वह पटना गया|वह दिल्ली गया|वह दिल्ली गया", []),
        ("वह पटना गया|||वह पटना गया", []),
        ("वह पटना गया|vah patna gaya|vah patna gaya|vah patna gaya", []),
    ],
    ids=[
        *("scripts", "missing", "extra", "numbers", "part of a span", "beside a hard word", "the first is alone"),
        *("empty reference", "no agreement", "only half", "two systems", "failed requests", "only writing"),
    ],
)
def test_suspects_are_where_most_systems_agree_by_links(texts, expected):
    assert suspects(*texts.split("|")) == expected


def test_systems_that_are_held_against_different_references_do_not_agree():
    references = ["वह पटना गया", "कल सुबह बारिश होगी"]
    assert suspects(references, "वह दिल्ली गया", "कल दिल्ली बारिश होगी", "वह पटना गया") == []
    assert suspects(references, "वह दिल्ली गया", "कल दिल्ली बारिश होगी", "वह दिल्ली गया") == [("पटना", "दिल्ली", "ac")]


def test_suspects_come_most_convincing_first_in_any_order_of_rows():
    references, ids = ["वह पटना गया", "आज धूप है"], ["u1", "u2"]
    heard = [["वह दिल्ली गया", "आज बारिश है"]] * 2 + [["वह पटना गया", "आज बारिश है"]]
    systems = [
        scored(name, texts[::step], references[::step], id=ids[::step])
        for name, texts, step in zip("abc", heard, (1, -1, 1), strict=True)
    ]
    first, second = json.loads(json.dumps(compare(systems).as_dict()))["suspect_references"]
    assert first == {
        **{"id": "u2", "reference": "धूप", "suggestion": "बारिश", "systems": ["a", "b", "c"]},
        **{"before": "आज", "after": "है"},
    }
    assert (second["id"], second["systems"]) == ("u1", ["a", "b"])


def test_the_default_output_is_the_headline_and_one_table(command, root):
    path = root / "examples/three-systems.tsv"
    out = command("compare", path).out
    assert (out.count("─\n"), out.count("Signature: "), "ncorrected" in out) == (1, 1, False)
    assert "At 1 place most systems agree against the reference" in out
    assert "मैंने [सोमवार] को शिकायत" in command("compare", path, "--suspects").out


@pytest.mark.parametrize("gaps", [[1] * 6 + [-1] * 2 + [0] * 12, [4, 2, 1, 1, -1, -2, 0, 0], [1] + [0] * 9])
def test_the_utterances_needed_show_the_lead_about_four_times_in_five(gaps):
    def lead(gaps):
        systems = [with_errors("a", [2] * len(gaps)), with_errors("b", [2 + gap for gap in gaps])]
        return compare(systems, resampling=Resampling(resamples=200)).contests[0, 1]

    needed, draw = lead(gaps).utterances_needed, random.Random(0)
    assert 0.68 <= sum(lead(draw.choices(gaps, k=needed)).winner == "a" for _ in range(80)) / 80 <= 0.92


def test_more_systems_and_alike_speakers_need_more_utterances():
    speakers = [number // 5 for number in range(40)]
    a, b, c = (
        with_errors(name, [by_speaker[one] for one in speakers], speaker=speakers)
        for name, by_speaker in (("a", [2] * 8), ("b", [3, 3, 3, 1, 1, 2, 2, 2]), ("c", [1, 1, 2, 2, 3, 3, 3, 2]))
    )
    alone, by_speaker = compare([a, b]), compare([a, b], resampling=Resampling("speaker"))
    needed = alone.lead.utterances_needed
    assert needed < compare([a, b, c]).differences[0].utterances_needed < 2 * needed
    assert 4 * needed < by_speaker.lead.utterances_needed < 6 * needed
    assert f"about {needed} utterances in all would show it" in render(alone)
    assert f"from {by_speaker.lead.utterances_needed // 5} speakers, would" in render(by_speaker)


def test_no_number_is_given_for_a_winner_or_where_none_would_do():
    won = compare([with_errors("a", [0] * 9), with_errors("b", [1] * 9)])
    level = compare([with_errors("a", [0, 1] * 5), with_errors("b", [1, 0] * 5)])
    references = ["कम दिन"] * 3
    written = compare([scored("a", ["kam din"] * 3, references), scored("b", ["काम दिन"] * 3, references)])
    assert [one.as_dict()["comparisons"][0]["utterances_needed"] for one in (won, level, written)] == [None] * 3
    assert ["No number of utterances would" in render(one) for one in (won, level, written)] == [False, True, True]
    assert (written.lead.could_be, page_tables(written)[1].rows[0][1]) == ("script", "could be writing")
    assert "could be chance" not in render(written)


def test_each_group_has_its_verdict_and_a_small_one_says_so():
    lines = ["quiet"] * 20 + ["noisy"] * 20 + ["rare"] * 3
    systems = [with_errors("a", [0] * 20 + [3] * 23, line=lines), with_errors("b", [3] * 20 + [0] * 23, line=lines)]
    comparison = compare(systems, "line")
    printed = comparison.as_dict()
    assert (printed["best"], printed["too_small"]) == (["b", "a"], {"line": ["rare"]})
    assert printed["best_by"] == {"line": {"noisy": ["b"], "quiet": ["a"], "rare": ["b", "a"]}}
    groups = printed["systems"][0]["by"]["line"]
    assert [groups[name]["intervals"]["lexical_wer"] for name in ("noisy", "rare")] == [(0.3, 0.3), None]
    text = " ".join(render(comparison).split())
    assert "noisy a behind b 30.0% 30.0% to 30.0%" in text
    assert "rare a too few to tell" in text


@pytest.mark.parametrize(("others", "size", "best"), [(0, 0, ["a"]), (1, 20, ["a", "b"]), (10, 2, ["a"])])
def test_verdicts_are_corrected_for_the_groups_that_are_large_enough(others, size, best):
    groups = [0] * 20 + [group + 1 for group in range(others) for _ in range(size)]
    errors = [1] * 6 + [0] * (len(groups) - 6)  # p is 1 in 32
    systems = [with_errors("a", [0] * len(groups), group=groups), with_errors("b", errors, group=groups)]
    assert compare(systems, "group").best_by["group"]["0"] == best


def test_a_group_s_verdict_allows_for_script_and_draws_whole_speakers():
    columns = {"line": ["x"] * 30, "speaker": [0, 1, 2] * 10}
    twins = [
        scored(name, [text] * 30, ["कम दिन"] * 30, **columns) for name, text in (("a", "kam din"), ("b", "काम दिन"))
    ]
    assert compare(twins, "line").best_by == {"line": {"x": ["a", "b"]}}
    systems = [with_errors(name, [errors] * 30, **columns) for name, errors in (("a", 0), ("b", 1))]
    assert [compare(systems, "line", Resampling(by)).best_by["line"]["x"] for by in (None, "speaker")] == [
        ["a"],
        ["a", "b"],
    ]


def test_a_group_is_judged_on_the_rows_that_all_systems_have_in_it():
    a, b = with_errors("a", [0] * 20, status=["ok"] * 20), with_errors("b", [0, 9] * 10, status=["ok", "bad"] * 10)
    comparison = compare([a, b], "status")
    assert (comparison.best, comparison.best_by["status"]["ok"]) == (["a"], ["a", "b"])
    assert "The systems' rows differ in bad and ok" in render(comparison)


def test_groups_have_keyword_recall_and_number_accuracy():
    references, predictions = ["दिल्ली 25", "दिल्ली 25", "दिल्ली 70"], ["dilli 25", "पटना 25", "dilli 17"]
    summary = summarize(scored("a", predictions, references, Keywords(["दिल्ली"]), line=["x", "x", "y"]), "line")
    groups = summary.as_dict()["by"]["line"].values()
    assert [(one["keywords"]["recall"], one["numbers"]["accuracy"]) for one in groups] == [(0.5, 1), (1, 0)]
    assert "Keyword recall" in render(summary)


def test_a_row_s_keyword_that_its_reference_lacks_is_named():
    texts, terms = ["दिल्ली चलो", "घर चलो", "घर चलो"], ["Dilli", "पटना, घर", "बारिश"]
    system = scored(
        "a", [*texts[:2], "बारिश"], texts, Keywords(["सूरज"], column="terms"), terms=terms, id=["a", "b", "c"]
    )
    assert system.keywords.as_dict()["not_in_reference"] == [
        {"id": "b", "keyword": "पटना"},
        {"id": "c", "keyword": "बारिश"},
    ]
    assert "does not hold the keyword: 'पटना' in b and 'बारिश' in c." in render(summarize(system))


def test_utterances_have_their_own_rates_in_a_data_frame():
    references = ["रेल गाड़ी में लोग", ["घर", "कल"], ""]
    result = sn_wer.score(predictions=["रेलगाड़ी mein bag", "kal", "हाँ जी"], references=references, details=True)
    rates = pd.DataFrame(result.utterances)[["wer", "sn_wer", "lexical_wer"]]
    assert rates.to_numpy().tolist() == [[1, 0.75, 0.25], [1, 0, 0], [2, 2, 2]]
    assert result.as_dict()["utterances"][0]["lexical_wer"] == result.utterances[0].lexical_wer == 0.25
