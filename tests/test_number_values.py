"""A usual spelling of one number is never another number."""

from collections import defaultdict

import pytest
import uroman

import sn_wer
from sn_wer.languages.number_names import number_names
from sn_wer.languages.registry import LANGUAGES
from sn_wer.languages.table_files import has_table

CODES = [code for code in LANGUAGES if has_table(f"numbers/{code}")]


@pytest.fixture(scope="module")
def romanize():
    return uroman.Uroman().romanize_string


def values_by_name(code):
    values = defaultdict(set)
    for name, (part, *more) in number_names(code):
        if not more and part.role in ("number", "tens", "scale") and part.value % 1 == 0:
            values[name].add(int(part.value))
    return values


def errors(code, references, predictions):
    result = sn_wer.score(references=references, predictions=predictions, language=code, details=True)
    return [row.counts.lexical_errors for row in result.utterances]


@pytest.mark.parametrize("code", CODES)
def test_every_name_against_every_value(code, romanize):
    names = values_by_name(code)
    spellings = sorted({*names, *(romanize(name).replace("'", "") for name in names)})
    values = sorted(set().union(*names.values()))
    # The name of a value, too, since two words can link without being read as numbers.
    written = {str(value): {value} for value in values} | names
    passes_for = defaultdict(set)
    with sn_wer.Scorer().counter_for(LANGUAGES[code]) as counter:
        linked = counter.linker.related(spellings, list(names))
    numerals = [(word, str(value)) for word in spellings for value in values]
    linked += [
        pair for pair, left in zip(numerals, errors(code, *zip(*numerals, strict=True)), strict=True) if not left
    ]
    for word, other in linked:
        passes_for[word].add(frozenset(written[other]))
    assert all(names[name] <= set().union(*passes_for[name]) for name in names)
    wrong = {word: own for word, own in passes_for.items() if len(set().union(*own)) > max(map(len, own), default=0)}
    assert wrong == {}


@pytest.mark.parametrize(
    ("code", "said", "right", "wrong"),
    [
        ("hi", "tees", ["30", "तीस"], ["23", "तेईस"]),
        ("hi", "teis", ["23", "तेईस"], ["30", "तीस"]),
        ("hi", "bees", ["20", "बीस"], ["22", "बाईस"]),
        ("hi", "beesvi", ["20वीं"], ["22वीं"]),
        ("hi", "थर्टी", ["30", "thirty"], ["13", "thirteen"]),
        ("ur", "sattar", ["70", "ستر"], ["77", "ستتر"]),
        ("ur", "tees", ["30", "تیس"], ["23", "تئیس"]),
        ("ur", "teis", ["23", "تئیس"], ["30", "تیس"]),
    ],
)
def test_a_spelling_of_two_names_is_the_nearer(code, said, right, wrong):
    others = right + wrong
    expected = [0] * len(right) + [1] * len(wrong)
    assert errors(code, others, [said] * len(others)) == errors(code, [said] * len(others), others) == expected


@pytest.mark.parametrize(
    ("code", "word", "value"),
    [
        ("hi", "पहचानने", "95"),
        ("hi", "निवासी", "89"),
        ("hi", "सितारा", "17"),
        ("ta", "என்பது", "80"),
        ("ta", "எழுத்து", "70"),
        ("ta", "படி", "40"),
        ("kn", "ನಲವತೈದು", "40"),
        ("pa", "ਬਾਰ੍ਹਵੀਂ", "12"),
        ("pa", "ਉਹ", "0"),
        ("ur", "بس", "20"),
        ("bn", "সেটা", "100"),
    ],
)
def test_a_word_that_is_only_near_a_name_is_no_number(code, word, value):
    assert errors(code, [word, value], [value, word]) == [1, 1]


@pytest.mark.parametrize(
    ("code", "word", "value"),
    [("hi", "तरेपन", "53"), ("hi", "पिचहत्तर", "75"), ("gu", "સત્યાવીસ", "27"), ("ur", "تریاسی", "83"), ("ta", "ஒன்", "1")],
)
def test_an_unlisted_spelling_of_a_name_is_read(code, word, value):
    assert word not in values_by_name(code)
    assert errors(code, [word, value], [value, word]) == [0, 0]


def test_the_users_own_pairs_come_first():
    assert not sn_wer.score(references="तेईस", predictions="tees", accepted_pairs=[("तेईस", "tees")]).sn_wer


def test_and_is_not_an_hour():
    assert errors("hi", ["5 और", "5 आवर"], ["5 hr"] * 2) == [1, 0]


def test_one_wrong_word_does_not_swallow_two_numbers():
    assert errors("hi", ["पांचवीं", "पहली"], ["1980 1234", "5 5 5"]) == [2, 3]


def test_the_letters_before_digits_may_be_a_numbers_name():
    assert errors("en", ["ten eight eight six nine two nine"], ["ten686229 so"]) == [3]


def test_explain_says_that_a_word_is_another_number():
    assert "better spelling of another number" in sn_wer.explain("तेईस", "tees", "hi").reason


@pytest.mark.parametrize("hour", [3, 9])
def test_a_half_or_a_quarter_is_one_time_of_day_and_one_decimal(hour):
    name, following = {3: ("तीन", "चार"), 9: ("नौ", "दस")}[hour]
    written = [f"{hour}:{minute:02}" for minute in range(60)] + [f"{hour}.{cents:02}" for cents in range(100)]
    for said, right in (
        (f"सवा {name}", {f"{hour}:15", f"{hour}.25"}),
        (f"साढ़े {name}", {f"{hour}:30", f"{hour}.50"}),
        (f"पौने {following}", {f"{hour}:45", f"{hour}.75"}),
    ):
        left = errors("hi", [said] * len(written), written)
        assert {text for text, own in zip(written, left, strict=True) if not own} == right


def test_a_price_has_only_its_own_coin():
    coins = ["paise", "cents", "pence"]
    passes = {sign: errors("en", [f"fifty {coin}" for coin in coins], [f"{sign}0.50"] * 3) for sign in "₹$£"}
    assert {sign: [not own for own in left] for sign, left in passes.items()} == {
        "₹": [True, True, False],  # Sri Lanka's has cents
        "$": [False, True, False],
        "£": [False, False, True],
    }
