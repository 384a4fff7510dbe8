"""With no language given, it is told from all the rows together. The sentences were written by a model."""

import json

import pytest

import sn_wer
from sn_wer.languages.registry import find_language

# In each language, the last row says nothing of which language it is in.
ROWS = {
    "hi": ["यह मेरा घर है और वह बहुत बड़ा है", "मुझे कल दिल्ली जाना है", "राम"],
    "mr": ["हे माझे घर आहे आणि ते खूप मोठे आहे", "मला उद्या पुण्याला जायचे आहे", "राम"],
    "ne": ["यो मेरो घर हो र धेरै ठूलो छ", "म भोलि पोखरा जान्छु र तिमी पनि", "राम"],
    "bn": ["আমার বাড়ি অনেক বড় এবং সুন্দর", "সে কলকাতা থেকে ফিরে এসেছে", "নাম"],
    "as": ["মোৰ ঘৰ বহুত ডাঙৰ", "মই কাইলৈ গুৱাহাটীলৈ যাম", "নাম"],
    "ur": ["یہ میرا گھر ہے", "مجھے کل لاہور جانا ہے", "نام"],
    "ar": ["هذا هو البيت الكبير في المدينة", "أنا ذاهب إلى المدرسة", "نام"],
    "sd": ["هي منهنجو گهر آهي ۽ اهو وڏو آهي", "مون کي سڀاڻي ڪراچي وڃڻو آهي", "نام"],
    "ks": ["یہِ چھُ میون گَرٕ تہٕ سُہ چھُ بوٚڈ", "بہٕ گَژھٕ پَگاہ کٔشیٖرِ مَنٛز", "نام"],
    "mai": ["ई हमर घर अछि आ ओ बहुत पैघ अछि", "अहाँ काल्हि पटना सँ कखन आयल छी", "राम"],
    "sa": ["इदं मम गृहम् अस्ति", "रामः वनं गच्छति सीता अपि गच्छति", "राम"],
    "kok": ["हें म्हजें घर आनी तें व्हड आसा", "हांव फाल्यां पणजे वतलों आनी ताका मेळटलों", "राम"],
    "brx": ["बेयो आंनि न आरो बेयो गेदेर", "आं गाबोन गामिनिफ्राय थांगोन", "राम"],
    "mni": ["ꯃꯁꯤ ꯑꯩꯒꯤ ꯌꯨꯝꯅꯤ", "ꯑꯩ ꯍꯌꯦꯡ ꯏꯝꯐꯥꯜ ꯆꯠꯀꯅꯤ", "2024"],
    "ta": ["இது என் வீடு", "நான் வருகிறேன்", "2024"],
    "en": ["please send the report today", "thank you for your help", "report"],
}


def languages_of(references, predictions=None):
    result = sn_wer.score(references=references, predictions=predictions or references, details=True)
    return [row.language for row in result.utterances]


@pytest.mark.parametrize("code", ROWS)
def test_a_file_in_one_language_scores_as_if_the_language_were_given(code):
    rows = {"references": [*ROWS[code], "", "ok"], "predictions": ["ghar", "نام", "राम", "a", "ok"]}
    assert sn_wer.score(**rows) == sn_wer.score(**rows, language=code)


@pytest.mark.parametrize(
    "codes",
    [("hi", "mr", "ne", "mai", "sa", "kok", "brx"), ("bn", "as"), ("ar", "ur", "sd", "ks"), ("hi", "ta", "en", "mni")],
)
def test_a_real_mix_is_told_apart_in_any_order(codes):
    references = [text for code in codes for text in ROWS[code][:2]]
    expected = [code for code in codes for _ in range(2)]
    assert languages_of(references) == languages_of(references[::-1])[::-1] == expected


def test_a_stray_row_does_not_make_a_language():
    assert set(languages_of(ROWS["ur"] * 100 + ROWS["ar"][:2] + ROWS["en"][:1])) == {"ur"}


def test_a_language_in_one_row_of_twenty_is_in_the_file():
    assert languages_of(ROWS["hi"][:1] * 95 + ROWS["mr"][:1] * 5) == ["hi"] * 95 + ["mr"] * 5


def test_a_script_in_one_row_of_fifty_is_in_the_file():
    assert languages_of(ROWS["hi"][:1] * 98 + ROWS["ta"][:1] * 2) == ["hi"] * 98 + ["ta"] * 2


def test_a_few_predictions_in_another_script_do_not_make_a_language():
    assert set(languages_of(["veedu"] * 200, ["வீடு"] * 180 + ["वीडु"] * 20)) == {"ta"}


def test_short_rows_with_only_the_letters_of_a_commoner_language_stay_with_the_file():
    assert set(languages_of(ROWS["ks"][:2] * 10 + ["جموں یونیورسٹی پروفیسر"] * 5)) == {"ks"}
    urdu = "یہ میرا گھر ہے اور وہ بہت بڑا ہے"
    assert languages_of(ROWS["ks"][:2] * 10 + [urdu] * 5) == ["ks"] * 20 + ["ur"] * 5


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("अतः वह पुनः आया", "hi"),
        ("नमः", "hi"),
        ("रामः", "sa"),
        ("किल्ल्यांची संख्या", "mr"),
        ("মহাক অমসুং ঐখোয় ইম্ফালদগী লাকখি", "mni"),
        ("मूंखे ॿ किताब ऐं हिकु क़लमु ॾे", "sd"),
        ("das ist ein Haus", "other"),
        ("el perro de mi vecino se llama Pedro", "other"),
        ("habari za asubuhi rafiki", "other"),
        ("dzień dobry", "other"),
        ("call Venkatesh Subramaniam", "en"),
        ("my neighbour's favourite theatre", "en"),
        ("ram ka beta gaya", "hi"),
    ],
)
def test_one_row_by_itself(text, code):
    assert languages_of([text]) == [code]


def test_rows_in_another_latin_language_are_told_from_english_and_romanized_ones():
    german = ["ich habe das nicht gesehen", "morgen kommt der Zug nicht"]
    assert languages_of(ROWS["en"][:2] + german) == ["en", "en", "other", "other"]
    assert set(languages_of([*ROWS["hi"], "gaadi dheere chalao bhaiya"])) == {"hi"}


def test_romanized_rows_follow_the_file_or_their_own_common_words():
    assert languages_of([*ROWS["mr"], "ghar"]) == ["mr"] * 4
    assert languages_of(["mujhe ghar jana hai", "paani"]) == ["hi"] * 2
    assert languages_of(["veedu"] * 9 + ["naan"], ["வீடு"] * 9 + ["नान"]) == ["ta"] * 10


@pytest.mark.parametrize(
    ("tag", "code"),
    [
        ("hi-en", "hi"),
        ("en-hi", "hi"),
        ("Hinglish", "hi"),
        ("ta+en", "ta"),
        ("Tanglish", "ta"),
        ("en-IN", "en"),
        ("en-SA", "en"),
        ("eng", "en"),
    ],
)
def test_a_code_mixed_tag_is_its_native_language(tag, code):
    assert find_language(tag).code == code


def scored(command, table, *options):
    return json.loads(command("score", table, "--json", *options).out)


def test_english_rows_are_a_language_and_show_in_the_signature(command, write):
    table = write("a.tsv", "ref\thyp\n" + "".join(f"{text}\t{text}\n" for text in ROWS["hi"][:2] + ROWS["en"][:2]))
    detected, given = scored(command, table), scored(command, table, "-l", "hi")
    assert (detected["signature"][:11], detected["off_script_rate"]) == ("lang:en+hi|", 0)
    assert (given["signature"][:8], given["off_script_rate"]) == ("lang:hi|", 10 / 24)
    tagged = write("b.csv", "ref,hyp,language\nघर चलो,ghar chalo,hi-en\ngo home,go home,en\n")
    assert scored(command, tagged) == scored(command, tagged, "-l", "hi")


def test_no_row_falls_out_of_the_macro_average_in_silence(command, write):
    assert scored(command, write("a.tsv", "ref\thyp\nघर\tघर\n집\t차\n"))["macro_average"]["wer"] == 0.5
    wordless = write("b.csv", "ref,hyp,language\nघर,घर,hi\n,வீடு,ta\n")
    assert "ta has no reference words" in command("score", wordless).out


def test_a_language_column_that_is_turned_off_is_a_column_like_any_other(command, write):
    table = write("a.csv", "ref,hyp,language\nघर,घर,hi\nघर,ghar,hinglish\nघर,कल,en\n")
    assert list(scored(command, table, "--language-column", "", "--by", "language")["by"]["language"]) == [
        "en",
        "hi",
        "hinglish",
    ]
    assert list(scored(command, table, "--by", "language")["by"]["language"]) == ["en", "hi"]
