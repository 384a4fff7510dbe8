"""Were the numbers right? What counts as one, and what counts as right."""

import json
import random

import pytest

from sn_wer.analysis import Evidence, Resampling, compare, score_rows, summarize
from sn_wer.analysis.numbers import WRONG_NUMBERS_KEPT
from sn_wer.files import rows_from_lists
from sn_wer.languages.number_names import number_names
from sn_wer.languages.registry import LANGUAGES
from sn_wer.languages.table_files import facts, has_table
from sn_wer.reports import render
from sn_wer.reports.report import report_html

PHONE = "नौ आठ सात छह पाँच चार तीन दो एक शून्य"


def system(references, predictions, language="hi", name="system", **columns):
    rows = rows_from_lists(predictions=predictions, references=references, language=language, columns=columns)
    return score_rows(rows, name, evidence=Evidence(), keep=columns)


@pytest.mark.parametrize(
    ("language", "text", "said"),
    [
        ("hi", "मुझे एक किताब दो", 0),
        ("hi", "mere saath chalo aur paani do", 0),
        ("hi", "पहले आधा काम करो और रुपये दो", 0),
        ("en", "oh one second the first one may do", 0),
        ("ta", "ஒரு போர் நடந்தது", 0),
        ("pa", "ਉਹ ਘਰ ਗਿਆ", 0),
        ("hi", "एक और किताब", 0),
        ("ta", "அப்போது என்பது ஒரு போது", 0),
        ("kn", "idu idannu", 0),
        ("hi", "tera ghar bara aur chauda hai", 0),
        ("ar", "3ala ba7r", 0),
        ("ar", "3andi 3ashra kotob", 1),
        ("mr", "1972ला", 1),
        ("hi", "पंद्रह आठ दो हज़ार चौबीस", 1),
        ("hi", "पंद्रह शून्य आठ उन्नीस सौ नब्बे", 1),
        ("hi", "वह 1980 था", 1),
        ("hi", "सत्रह लोग", 1),
        ("hi", "ट्वेंटी फाइव लोग", 1),
        ("hi", "paanch log", 1),
        ("hi", "दो बजे आना", 1),
        ("hi", "एक रुपया", 1),
        ("hi", f"नंबर {PHONE} है", 1),
        ("hi", "+91 98765 43210", 1),
        ("hi", "पाँच सौ रुपये पचास पैसे", 1),
        ("hi", "पाँच बजकर दस मिनट", 1),
        ("hi", "पंद्रह अगस्त दो हज़ार चौबीस को ₹500 मिले", 2),
        ("en", "on the 9th of April 2024 at half past ten", 2),
        ("en", "April ninth twenty twenty four", 1),
        ("en", "15-08-2024", 1),
        ("en", "from 5 to 10", 2),
        ("en", "five dollars and fifty cents", 1),
        ("en", "ABCDE1234F", 1),
    ],
)
def test_what_counts(language, text, said):
    same, empty = (system([text], [prediction], language).numbers for prediction in (text, ""))
    assert (same.said, same.right, empty.said, empty.right) == (said, said, said, 0)


@pytest.mark.parametrize("code", [code for code in LANGUAGES if has_table(f"common-words/{code}")])
def test_no_common_word_is_counted_as_a_name_with_an_ending(code):
    """Gujarati's છે, "is", would be six with an ending."""
    names = {name for name, _ in number_names(code)}
    words = [word for word, *_ in facts(f"common-words/{code}", "word") if word not in names]
    assert [word for word in words if system([word], [""], code).numbers.said] == []


@pytest.mark.parametrize(
    ("one", "other", "is_right"),
    [
        ("सत्रह", "17", True),
        ("सत्रह", "seventeen", True),
        ("17", "seventeen", True),
        ("सत्रह", "satrah", True),
        ("सत्रह", "सत्तर", False),
        ("पाँच सौ", "पाँच सौ बीस", False),
        ("पाँच सौ", "दो हज़ार पाँच सौ", False),
        ("पाँच सौ", "five hundred", True),
        ("पंद्रह सौ", "एक हज़ार पाँच सौ", True),
        ("पाँच सौ रुपये", "पाँच सौ रुपये दो", True),
        ("पाँच सौ रुपये", "₹500 दो", True),
        ("पाँच सौ रुपये", "500", True),
        ("पाँच सौ रुपये", "पाँच सौ डॉलर", False),
        ("पाँच सौ रुपये पचास पैसे", "₹500.50", True),
        ("पाँच सौ रुपये पचास पैसे", "₹500", False),
        (PHONE, "98765 43210", True),
        (PHONE, "nine eight seven six five four three two one zero", True),
        (PHONE, "9876543211", False),
        (PHONE, f"{PHONE} शून्य", False),
        ("double nine four five", "nine four five", False),
        ("दस बजकर तीस मिनट", "साढ़े दस बजे", True),
        ("10:30", "10.5", False),
        ("5 pm", "5 am", False),
        ("five p m", "five a m", False),
        ("पाँच पी एम", "5am", False),
        ("पाँच पी एम", "5pm", True),
        ("K27", "के सत्ताईस", True),
        ("89A", "नवासी ए", True),
        ("89A", "89C", False),
        ("5pm", "पाँच बजे", True),
        ("पंद्रह अगस्त", "August 15th", True),
        ("पंद्रह अगस्त", "पंद्रह अप्रैल", False),
        ("11-09-2021", "eleven September twenty twenty one", True),
        ("23 4 2020", "twenty three fourth twenty twenty", True),
        ("ABCDE1234F", "ABCDE1234K", False),
        ("-5", "5", False),
        ("2.5 लाख", "ढाई लाख", True),
    ],
)
def test_right_is_the_same_value_in_any_form(one, other, is_right):
    texts = [f"कल {number} चाहिए" for number in (one, other)]
    numbers = system(texts, texts[::-1]).numbers
    assert (numbers.said, numbers.right) == (2, 2 * is_right)


def test_any_words_are_read_and_what_is_said_depends_on_the_reference_alone():
    words = """एक दो पाँच सौ हज़ार साढ़े पौने आधा बजे बजकर मिनट रुपये पैसे अगस्त कि मी घर double point and a half past to
    minus oh am pm twenty second per cent dot ₹ % + 0 5 08 2024 10:30 1/2 5.50 5th b12 5pm 98765 a.com"""
    draw = random.Random(0)
    references, others = (
        [" ".join(draw.choices(words.split(), k=draw.randrange(9))) for _ in range(300)] for _ in "ab"
    )
    same, other = (system(references, predictions).numbers for predictions in (references, others))
    assert same.right == same.said > 200 > other.right
    assert (same.by_row(300)[:, 1] == other.by_row(300)[:, 1]).all()


def test_a_number_must_be_in_its_place():
    assert system(["5 किताबें और 7 कलम"], ["7 किताबें और 5 कलम"]).numbers.right == 0
    assert system(["कल सत्रह लोग आए"], ["seventeen जन"]).numbers.right == 1


@pytest.mark.parametrize("reference", [["2 या 17 दिन", "दो या सत्रह दिन"], "{ 2 / दो } या { सत्रह / 17 } दिन"])
def test_every_system_is_asked_for_as_many_numbers(reference):
    found = [system([reference], [text]).numbers for text in ("2 या 17 दिन", "दो या सत्रह दिन", "दो या बीस दिन", "")]
    assert [(numbers.said, numbers.right) for numbers in found] == [(1, 1), (1, 1), (1, 0), (1, 0)]


def test_a_number_that_only_some_paths_hold_is_asked_of_every_system():
    found = [system(["{ कल / 5 } घर { 7 / आज }"], [text]).numbers.said for text in ("कल घर आज", "5 घर 7")]
    assert found[0] == found[1]


def test_the_outputs_show_numbers_only_where_there_are_some():
    summary = summarize(system(["पाँच सौ रुपये", "सत्रह"], ["520 रुपये", "17"], id=["a", "b"]))
    assert summary.as_dict()["numbers"] == {"said": 2, "right": 1, "accuracy": 0.5}
    assert summary.numbers.wrong == [("a", "पाँच सौ रुपये", "520 रुपये")]
    assert "Numbers right: 1 of 2 (50.0%)." in render(summary)
    assert "Wrong numbers" in report_html(summary)
    without = [system(["घर चलो"], ["घर 5"], name=name) for name in "ab"]
    assert summarize(without[0]).as_dict()["numbers"] == {"said": 0, "right": 0, "accuracy": None}
    assert "Numbers" not in render(summarize(without[0])) + render(compare(without))
    assert compare(without).as_dict()["comparisons"][0]["numbers"] is None


def test_the_list_of_wrong_numbers_is_bounded():
    summary = summarize(system(["17"] * 150, ["18"] * 150))
    assert [one.utterance for one in summary.numbers.wrong] == [str(row + 1) for row in range(WRONG_NUMBERS_KEPT)]
    assert "These are the first 100 of 150." in report_html(summary)


def test_a_lead_in_numbers_is_tested_apart_from_the_verdict():
    references, speakers = ["कल सत्रह लोग आए"] * 30, [0, 1, 2] * 10
    words, numbers = (
        system(references, [text] * 30, name=name, speaker=speakers)
        for name, text in (("words", "कल बीस लोग आए"), ("numbers", "आज 17 जन आए"))
    )
    comparison = compare([words, numbers])
    (printed,) = json.loads(json.dumps(comparison.as_dict()))["comparisons"]
    assert (printed["winner"], printed["numbers"]["winner"], printed["numbers"]["accuracy_gap"]) == (
        "words",
        "numbers",
        1,
    )
    assert comparison.contests[1, 0].numbers.accuracy_gap == -1
    assert "numbers gets 30 right and words 0. That lead is more than chance" in " ".join(render(comparison).split())
    assert compare([words, numbers], resampling=Resampling("speaker")).lead.numbers.winner is None


def test_a_lead_in_numbers_is_corrected_for_the_number_of_systems():
    a, b, c = (system(["17"] * 6, [text] * 6, name=text) for text in ("17", "18", "19"))
    assert [compare(systems).differences[0].numbers.winner for systems in ([a, b], [a, b, c])] == ["17", None]


def test_a_wrong_letter_of_a_code_is_wrong_however_the_system_writes_it():
    references, predictions = ["K27", "K27", "89A", "89A"], ["B27", "बी सत्ताईस", "89C", "नवासी सी"]
    numbers = system(references, predictions).numbers
    assert (numbers.said, numbers.right) == (4, 0)
