import pytest
from hypothesis import given
from hypothesis import strategies as st

import sn_wer
from sn_wer.languages.registry import LANGUAGES
from sn_wer.text.normalize import Conventions, normalizer_for

AWKWARD = "aAuUNnDMR.,~^'’-:/%₹0159२٫ \u200c\u200d\u0301İßǅ½²क़्ाेअएरतংত্ന്റിيیٔهۀـَﻻﷺਅਾ|।"


def normalized(text, language="hi", **settings):
    return " ".join(normalizer_for(LANGUAGES[language].conventions(**settings)).words(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("“Hello,”\tWORLD!", "hello world"),
        ("don’t don't", "dont dont"),
        ("अाज", "आज"),
        ("जा़रा", "ज़ारा"),
        ("\ufeffघ\u200bर\u00ad", "घर"),
        ("घर\u200bचलो क्\u200bया न\u200bहीं कि\u200bं", "घर चलो क्या नहीं किं"),
        ("१,२३,४५६.७ ١٢٣", "123456.7 123"),
        ("1,2 3,14 0,500", "1,2 3,14 0,500"),
        ("10:30 1/2 -5 1990-91 .5", "10:30 1/2 -5 1990 91 .5"),
        ("50% ₹20 a&b", "50 % ₹ 20 a & b"),
        ("10² ＡＢ", "10² ab"),
        ("U.P.I. U.N. Ph.D. ok.Now", "u p i u n ph d ok now"),
        ("♪ … 🙂", ""),
        ("ﻛﺘـــﺎﺏ", "کتاب"),
    ],
)
def test_formatting_is_removed(text, expected):
    assert normalized(text) == expected


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [("hi", "हूँ", "हूं"), ("hi", "ज़रा", "जरा"), ("ar", "أمل", "امل"), ("ar", "على", "علي"), ("as", "ক'লা", "কলা")],
)
def test_words_that_look_different_stay_apart(language, one, other):
    assert normalized(one, language) != normalized(other, language)


def test_arabic_takes_its_own_letter_forms():
    assert normalized("کتابی", "ar") == "كتابي"


def test_punctuation_and_digits_can_be_kept():
    def rates(reference, prediction, **settings):
        result = sn_wer.score(references=reference, predictions=prediction, language="hi", **settings)
        return result.wer, result.sn_wer

    assert rates("घर, चलो", "घर चलो", normalize_punctuation=False) == (0.5, 0.5)
    assert rates("घर, फोन!", "ghar, phone!", normalize_punctuation=False) == (1, 0)
    assert rates("घर,", "ghar", normalize_punctuation=False) == (1, 1)
    assert rates("२५ 1,000", "25 1000", normalize_digits=False) == (1, 1)


@given(st.text() | st.text(AWKWARD), st.builds(Conventions, *[st.booleans()] * 4))
def test_normalization_is_idempotent(text, conventions):
    normalizer = normalizer_for(conventions)
    once = normalizer.words(text)
    assert normalizer.words(" ".join(once)) == once
