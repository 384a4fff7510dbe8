"""Any valid language is scored, with what can honestly be done for it, and the output says so."""

import pickle

import pytest

import sn_wer
from sn_wer.languages.registry import find_language
from tests.definition.checking import differences
from tests.definition.rows import seeded_rows


def score(reference, prediction, language):
    return sn_wer.score(references=reference, predictions=prediction, language=language)


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("bho", ["bho", "Bhojpuri", "bho-IN", "bho_Deva"]),
        ("doi", ["dgo", "dogri"]),
        ("de", ["deu", "ger", "de_de", "German", "de-en"]),
        ("fa", ["pes", "fa_ir", "Farsi"]),
        ("zh", ["cmn_hans_cn", "zh-TW", "Chinese (Simplified)", "cmn-script_simplified"]),
        ("jv", ["jw", "jv_id"]),
        ("no", ["nb_no", "nob"]),
        ("sr-Latn", ["sr_latn_rs"]),
        ("sd", ["snd", "sd_in", "snd_Arab", "Sindhi"]),
        ("kok", ["gom", "knn", "Konkani"]),
        ("ks", ["kas", "kas_Deva"]),
        ("mni", ["mni_Mtei", "Meitei"]),
        ("sa", ["san"]),
    ],
)
def test_codes_and_names(code, names):
    language = find_language(code)
    assert language.code == code
    assert {find_language(name) for name in names} == {pickle.loads(pickle.dumps(language))}


@pytest.mark.parametrize("name", ["hindii", "Germann", "xx", "und", "qaa", "NaN", "no idea", "unknown", "", "-", 3])
def test_what_is_no_language_is_an_error(name):
    with pytest.raises(sn_wer.InputError, match="Unknown language"):
        score("a", "a", name)


@pytest.mark.parametrize(
    ("language", "one", "other", "errors"),
    [
        ("bho", "हम घर जात बानी", "ham ghar jaat bani", 0),
        ("bho", "स्कूल", "school", 0),
        ("bho", "रेल गाड़ी", "रेलगाड़ी", 0),
        ("bho", "हम", "ہم", 0),
        ("bho", "लड़का", "ladki", 1),
        ("bho", "ज़रा", "जरा", 1),  # Hindi's spelling rule
        ("bho", "वह", "wo", 1),  # Hindi's listed word
        ("bho", "पाँच", "5", 1),
        ("anp", "घर", "ghar", 0),  # a language whose script the library does not know
        ("tcy", "ನೀರ್", "neer", 0),
        ("fa", "کتاب خانه", "ketab khaneh", 0),
        ("fa", "كتاب", "کتاب", 0),
        ("fa", "دو", "2", 1),
        ("de", "Die Straße.", "die strasse", 0),
        ("de", "Bahn hof", "Bahnhof", 0),
        ("de", "colour", "color", 1),
        ("de", "five", "5", 1),
        ("de", "1.000", "1", 1),
        ("de", "dr", "doctor", 1),
        ("de", "haus", "हाउस", 1),
        ("ru", "по этому", "поэтому", 0),
        ("th", "สวัสดี ครับ", "สวัสดีครับ", 0),
    ],
)
def test_what_is_forgiven(language, one, other, errors):
    assert score(one, other, language).lexical_errors == score(other, one, language).lexical_errors == errors


@pytest.mark.parametrize(("code", "rows_of"), [("bho", "hi"), ("fa", "ur"), ("de", "en"), ("de", "hi")])
def test_the_plain_definition_holds(code, rows_of):
    assert differences([(one, other, code) for one, other, _ in seeded_rows(rows_of, 30)]) == []


@pytest.mark.parametrize(
    ("language", "text", "rate"),
    [
        ("ru", "да yes", 0.5),
        ("ja", "今日は 天気 テスト", 0),
        ("sat", "ᱥᱟᱱᱛᱟᱲᱤ", 0),
        ("sr-Latn", "da", 0),
        ("anp", "घर", 0),
    ],
)
def test_off_script_goes_by_the_languages_own_script(language, text, rate):
    assert score(text, text, language).off_script_rate == rate


def test_a_file_of_many_languages_is_scored_and_the_output_says_which_are_basic(command, write):
    table = write("a.csv", "ref,hyp,language\nघर,ghar,hi\nघर,ghar,bho\nrot 5,tot fünf,German\n")
    shown = command("score", table).out
    assert "lang:bho+de+hi|basic:bho+de|" in shown
    assert "Support for Bhojpuri is basic: only formatting, script and spacing" in shown
    assert "Support for German is basic: only formatting and spacing" in shown
    assert "guessed" not in shown
    assert "Numbers right" not in shown


def test_the_summary_says_where_the_language_was_guessed(command, write):
    table = write("a.csv", "ref,hyp\nघर,ghar\n")
    assert "guessed: Hindi" in command("score", table).out
    given = command("score", table, "-l", "hi").out
    assert "guessed" not in given
    assert "basic" not in given


@pytest.mark.parametrize(
    ("text", "options", "first"), [("天气", ["-l", "zh"], "CER"), ("天气", [], "CER"), ("да", [], "Raw")]
)
def test_without_spaces_the_summary_leads_with_cer(command, write, text, options, first):
    shown = command("score", write("a.csv", f"ref,hyp\n{text},{text}\n"), *options).out
    assert next(line for line in shown.splitlines()[3:] if "%" in line).split()[0] == first
