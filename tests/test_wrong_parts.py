"""A mistake costs the same however it is written, and numbers count as people say them. Cases are model-labelled."""

import random

import pytest

import sn_wer
from sn_wer.languages.registry import LANGUAGES
from sn_wer.scoring import corridor
from tests.definition.rows import seeded_rows

DIGITS = "शून्य एक दो तीन चार पाँच छह सात आठ नौ".split()  # noqa: SIM905
EDITS = {"substitution", "deletion", "insertion"}


def score(reference, prediction, language="hi"):
    return sn_wer.score(references=reference, predictions=prediction, language=language, details=True)


def said(digits):
    return " ".join(DIGITS[int(digit)] for digit in digits)


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("hi", "रात पौने नौ बजे", "रात 8:45 बजे"),
        ("hi", "सवा दो बजे", "2:15"),
        ("hi", "पंद्रह अगस्त दो हज़ार चौबीस", "15/08/2024"),
        ("hi", "पंद्रह अगस्त दो हज़ार चौबीस", "15-08-2024"),
        ("hi", "ए बी सी डी ई एक दो तीन चार एफ", "ABCDE1234F"),
        ("hi", "दो जीबी डेटा", "2GB डेटा"),
        ("hi", "पाँच लोग आए", "5लोग आए"),
        ("hi", "दस मिनट", "10 min"),
        ("hi", "प्लस नौ एक नौ आठ डबल सात छह", "+91 98776"),
        ("hi", "saadhe das baje", "10.30 baje"),
        ("hi", "ढाई लाख रुपये", "₹2.5 लाख"),
        ("hi", "barahvi kaksha", "12वीं कक्षा"),
        ("en", "quarter to one", "12:45"),
        ("en", "half past six", "6:30"),
        ("en", "ten to three", "2:50"),
        ("en", "nine oh five a m", "9:05 AM"),
        ("en", "the ninth of april", "April 9"),
        ("en", "august fifteenth twenty twenty four", "08/15/2024"),
        ("en", "two gigabytes", "2GB"),
        ("en", "covid nineteen", "COVID19"),
        ("en", "ravi underscore k at mail dot co dot in", "ravi_k@mail.co.in"),
        ("en", "w w w dot example dot com slash help", "www.example.com/help"),
        ("bn", "সাড়ে পাঁচটা", "5:30"),
        ("bn", "দশ টাকা পঞ্চাশ পয়সা", "৳10.50"),
        ("mr", "पाच वाजून दहा मिनिटांनी", "5:10"),
        ("gu", "સાડા ત્રણ વાગ્યે", "3:30 વાગ્યે"),
        ("pa", "ਦੋ ਰੁਪਏ ਵੀਹ ਪੈਸੇ", "₹2.20"),
        ("ur", "پانچ بج کر دس منٹ", "5:10"),
        ("ta", "ஐநூறு ரூபாய்க்கு", "₹500க்கு"),
        ("ta", "பஸ்ஸில் போனேன்", "bus-ல் போனேன்"),
        ("ta", "பத்து மணி இருபது நிமிடம்", "10:20"),
        ("te", "ఆరవ తరగతి", "6వ తరగతి"),
        ("te", "ఐదు గంటలకు", "5గంటలకు"),
        ("kn", "ಇಪ್ಪತ್ತರಿಂದ", "20ರಿಂದ"),
        ("kn", "ಬ್ಯಾಂಕಿಗೆ ಹೋಗು", "bank-ಗೆ ಹೋಗು"),
        ("ml", "അമ്പത് രൂപയ്ക്ക്", "₹50ക്ക്"),
        ("ar", "الساعة خمسة إلا ربع", "الساعة 4:45"),
        ("ar", "لعشرين يوم", "لـ20 يوم"),
        ("ar", "الساعة خمسة وتلت", "الساعة 5:20"),
        ("hi", "साढ़े दस बजे", "10.30बजे"),
        ("kn", "ಹತ್ತೂವರೆಗೆ", "10.30ಕ್ಕೆ"),
        ("bn", "সাড়ে দশটায়", "১০.৩০টায়"),
        ("hi", "एक लाख बीस हज़ार", "1.2 लाख"),
        ("kn", "ಒಂದು ಲಕ್ಷದ ಐವತ್ತು ಸಾವಿರ", "1.5 ಲಕ್ಷ"),
        ("te", "లక్షన్నర", "1.5 లక్షలు"),
        ("ar", "مليون ونص", "1.5 مليون"),
        ("hi", "साढ़े 10 बजे", "10:30 बजे"),
        ("hi", "सवा 2 लाख", "2,25,000"),
        ("hi", "मकान बारह बटा ए", "मकान 12/A"),
        ("bn", "শতকরা পঞ্চাশ", "৫০%"),
        ("en", "two thousand three fifty", "2,350"),
        ("en", "double o seven", "007"),
        ("en", "twelve slash twenty five", "12/25"),
        ("en", "x seven k nine q zed", "X7K9QZ"),
        ("en", "five to ten lakh rupees", "₹5-10 lakh"),
        ("hi", "पाँच सौ से छह सौ रुपये", "₹500-600"),
        ("bn", "জিমেইল ডটকম", "gmail.com"),
        ("bn", "অফিসে যাব", "office e jabo"),
        ("en", "b to b sales", "B2B sales"),
        ("en", "triple w dot sbi dot in", "www.sbi.in"),
        ("hi", "ट्वेल्थ पास", "12th पास"),
        ("ml", "ട്വന്റിഫോർ", "24"),
        ("bn", "তিনদিন", "৩ দিন"),
        ("bn", "দুদিন", "২দিন"),
        ("ta", "மூன்றாண்டுகள்", "3 ஆண்டுகள்"),
        ("ta", "நூற்று இருபத்தைந்துநாள்", "125 நாள்"),
        ("ml", "രണ്ടുവർഷം", "2 വർഷം"),
    ],
)
def test_the_same_speech_either_way_round(language, one, other):
    assert score(one, other, language).lexical_errors == score(other, one, language).lexical_errors == 0


@pytest.mark.parametrize(
    ("language", "reference", "prediction", "errors"),
    [
        ("hi", "दो हज़ार पाँच सौ बीस", "3530", 2),
        ("hi", "डेढ़ सौ रुपये", "₹250", 1),
        ("hi", "साढ़े तीन सौ", "450", 1),
        ("hi", "500", "पाँच हज़ार दो सौ", 1),
        ("hi", "पंद्रह अगस्त दो हज़ार चौबीस", "15/09/2024", 1),
        ("hi", "15/08/2024", "सोलह सितंबर दो हज़ार चौबीस", 1),
        ("hi", "98765 43210", "1876543211", 2),
        ("hi", "9876543210", "नौ आठ सात छह पाँच चाय तीन दो एक शून्य", 1),
        ("hi", "बी एस एन एल", "BXNY", 2),
        ("hi", "KA05M2346", "के ए शून्य पाँच एन दो तीन चार छह", 1),
        ("hi", "रेल गाड़ी", "रेलबस", 1),
        ("hi", "रेल गाड़ी वाला", "railmotarwala", 1),
        ("hi", "परमाणु", "पर मानी", 1),
        ("en", "5 lakh", "half a million", 2),
        ("hi", "साढ़े 10 बजे", "10:15 बजे", 1),
        ("en", "five to ten rupees", "₹5-20", 1),
        ("en", "gmail dotcom", "gmail.in", 1),
        ("bn", "অফিস যাব", "office e jabo", 1),
        ("bn", "করে", "kore e", 1),
        ("bn", "ড্রাইভ এ", "drive", 1),
        ("gu", "હતા", "hata a", 1),
        ("bn", "৪ দিন", "তিনদিন", 1),
        ("bn", "৩ দিনে", "তিনদিন", 2),
        ("hi", "29", "ट्वेंटीफाइव", 1),
        ("en", "one hundred twenty five", "135", 1),
        ("en", "9876543210", "nine eight seven six five four three to one zero", 1),
        # Nothing shows that these are one stretch of speech.
        ("hi", "किताब", "कल सुबह", 2),
        ("hi", "का घर", "कालीन", 2),
        ("hi", "रेल गाड़ी", "मेलगाली", 2),
        ("hi", "500", "एक बार दो", 3),
        ("hi", "5", "पाँच और तो", 2),
        ("hi", "वह पानी", "वहाँ पीने", 2),
        ("hi", "10.30", "साढ़े दस", 1),
        ("hi", "11", "कारण", 1),
        ("hi", "5 million", "पचास लाख", 2),
        ("en", "example com", "example dot com", 1),
    ],
)
def test_errors_are_those_of_the_references_way_of_writing(language, reference, prediction, errors):
    assert score(reference, prediction, language).lexical_errors == errors


@pytest.mark.parametrize("seed", range(3))
def test_one_wrong_digit_is_one_error_in_every_form(seed):
    draw = random.Random(seed)
    numbers = ["".join(draw.choices("0123456789", k=10)) for _ in range(30)]
    places = [draw.randrange(10) for _ in numbers]
    heard = [own[:at] + str((int(own[at]) + 1) % 10) + own[at + 1 :] for own, at in zip(numbers, places, strict=True)]
    forms = (said, str, lambda digits: f"{digits[:5]} {digits[5:]}")
    for one in forms:
        for other in forms:
            rows = score(list(map(one, numbers)), list(map(other, heard))).utterances
            assert [row.counts.lexical_errors for row in rows] == [1] * len(numbers)


def test_the_alignment_and_explain_show_the_wrong_part():
    assert score("रेल गाड़ी", "रेलगाली").utterances[0].lexical_alignment == (
        ("spacing", "रेल", "रेल"),
        ("substitution", "गाड़ी", "गाली"),
    )
    assert score(said("123456"), "12456").utterances[0].lexical_alignment == (
        ("number", "एक दो", "12"),
        ("deletion", "तीन", ""),
        ("number", "चार पाँच छह", "456"),
    )
    assert sn_wer.explain("[noise] चार दो सात एक।", "4281", "hi").words == ("चार दो सात एक", "4281")
    found = sn_wer.explain("दो हज़ार पाँच सौ बीस", "2530", "hi")
    assert [(part.words, part.rung) for part in found.parts] == [
        (("दो हज़ार पाँच सौ", "25"), "number"),
        (("बीस", "30"), None),
    ]
    assert "sign" in sn_wer.explain("a dot com", "a.com", "en").parts[1].reason


@pytest.mark.parametrize("code", ["hi", "ta", "ar", "en"])
def test_the_steps_and_the_causes_add_up(code):
    references, predictions, _ = zip(*seeded_rows(code, 400, seed=3), strict=True)
    for row in score(references, predictions, code).utterances:
        own, kinds = row.counts, [step.kind for step in row.lexical_alignment]
        assert own.lexical_errors == sum(kind in EDITS for kind in kinds) <= own.sn_errors <= own.errors
        assert (own.lexical_deletions, own.lexical_insertions) == (kinds.count("deletion"), kinds.count("insertion"))
        assert own.sn_errors - own.lexical_errors == own.spelling_errors + own.spacing_errors + own.number_errors


@pytest.mark.parametrize("carrier", ["", "मेरा नंबर है "])
def test_a_long_row_of_numbers_with_the_first_ones_missed(carrier):
    draw = random.Random(0)
    numbers = ["".join(draw.choices("0123456789", k=10)) for _ in range(70)]
    reference = " ".join(carrier + said(digits) for digits in numbers)
    prediction = " ".join(carrier + digits for digits in numbers[10:])
    assert score(reference, prediction).lexical_errors == 10 * (10 + len(carrier.split()))


def test_a_long_row_of_numbers_that_are_joined_to_their_units(monkeypatch):
    monkeypatch.setattr(corridor, "MOST_CELLS", 1000)
    pairs = random.Random(0).choices([("10 বছর", "দশবছর"), ("3 দিন", "তিনদিন"), ("5 বছর", "পাঁচবছর")], k=300)
    assert score(*map(" ".join, zip(*pairs, strict=True)), "bn").lexical_errors == 0


def test_a_word_that_is_a_models_loop_is_never_cut():
    assert score("का घर का", "का" * 3000).lexical_errors == 3


@pytest.mark.parametrize(
    ("code", "parts", "errors"),
    [
        ("en", "not able", 2),
        ("en", "to get her", 2),
        ("en", "now here", 2),
        ("hi", "the rapist", 2),
        ("en", "can not", 0),
        ("en", "for ever", 0),
        ("en", "break fast", 0),
        ("en", "people s", 0),
        ("hi", "ja ke", 0),
    ],
)
def test_english_words_join_only_into_one_that_sounds_like_them(code, parts, errors):
    texts = [parts, parts.replace(" ", "")]
    assert score(*texts, code).lexical_errors == errors
    assert score(*texts[::-1], code).lexical_errors == min(errors, 1)


@pytest.mark.parametrize(
    ("language", "parts", "whole"),
    [
        ("ar", "ف روحت", "فرحت"),
        ("ar", "علبة كبيرة", "علبهكبيرة"),
        ("hi", "तुम्हें पता है", "तुम्हेपताहै"),
        ("hi", "इंटरनेट मूवी डेटाबेस", "internetmoviedatabase"),
        ("ur", "شکل اختیار کر", "shaklikhtiyarkar"),
    ],
)
def test_a_word_whose_pieces_all_link_is_right(language, parts, whole):
    assert score(parts, whole, language).lexical_errors == score(whole, parts, language).lexical_errors == 0


@pytest.mark.parametrize(
    ("language", "parts", "whole"),
    [
        ("bn", "ফুটবল ও টেনিস", "footballtennis"),
        ("hi", "चला कि सारा", "चलासारा"),
        ("en", "one old car", "onecar"),
    ],
)
def test_a_word_that_is_lost_inside_a_join_is_one_error(language, parts, whole):
    for texts, kind in (((parts, whole), "deletion"), ((whole, parts), "insertion")):
        (row,) = score(*texts, language).utterances
        wrong = [(step.kind, step.reference + step.prediction) for step in row.lexical_alignment if step.kind in EDITS]
        assert wrong == [(kind, parts.split()[1])]


@pytest.mark.parametrize(
    ("language", "parts", "whole"), [("bn", "huge funding", "হিউজফান্ডিং"), ("hi", "रिवेंज एआरसी", "revengearc")]
)
def test_an_english_word_in_a_join_is_read_by_its_sounds(language, parts, whole):
    assert score(parts, whole, language).lexical_errors == score(whole, parts, language).lexical_errors == 0


@pytest.mark.parametrize("language", ["ar", "hi", "ta", "ur"])
def test_no_word_is_shown_as_wrong_beside_a_spelling_of_itself(language):
    references, predictions, _ = zip(*seeded_rows(language, 600), strict=True)
    steps = (step for row in score(references, predictions, language).utterances for step in row.lexical_alignment)
    wrong = {step[1:] for step in steps if step.kind == "substitution"}
    with sn_wer.Scorer().counter_for(LANGUAGES[language]) as counter:
        assert wrong
        assert counter.linker.linked_among(wrong) == set()
