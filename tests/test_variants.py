"""Spellings within one script, and cheap spellings that are another word. The pairs are model-labelled."""

import pytest
from indic_transliteration import sanscript

import sn_wer
from sn_wer.languages.borrowed import listed_loans, listed_names
from sn_wer.languages.english import is_english
from sn_wer.languages.registry import LANGUAGES
from sn_wer.languages.table_files import facts
from sn_wer.matching.arrays import vocabulary
from tests.definition import words

ONE_WORD = {
    "hi": "मेडिकल/मैडिकल टाइटल/टाइटिल प्रॉक्सी/प्रोक्सी सक्रिय/सक्रीय पोशाक/पोषाक राइफल/रायफल हम्म/हम्म्म Tulsi/Tulasi "
    "यशवंतपुर/yeshwanthpur योग/yoga कृष्ण/Krishna मित्र/mitra राम/ram बन/ban सिर/sir कॉल/call बाल/ball एक्ट/act "
    "गरम/गर्म ध्वनि/ध्वनी इकनॉमिक्स/इकॉनोमिक्स फ़ॉर्म/form लिस्ट/list पार्क/park निगेटिव/नेगेटिव "
    "कश्मीर/काश्मीर एस्टोनिया/एस्तोनिया रिसेंटली/रीसेंटली हिंदु/हिंदू इरान/ईरान बच्चों/बच्चोंं बङे/बड़े हुए/हुऐ "
    "स्कॉटलैंड/स्कॉटलैण्ड शांति/शान्ती व्यक्ति/व्यक्ती बैंक/बेंक पहुँचा/पहुचा",
    "mr": "इंजिनिअर/इंजिनियर प्रसिद्ध/प्रसिध्द टिम/team महंमद/मोहम्मद पहाणे/पाहणे",
    "gu": "દૃશ્ય/દ્રશ્ય સાઇકલ/સાયકલ કોલ/call બેગ/bag શકય/શક્ય શકિત/શક્તિ",
    "pa": "ਸਮਝੋਤਾ/ਸਮਝੌਤਾ ਪੈਨਸਿਲ/ਪੈਂਸਿਲ ਪ੍ਰਕਾਸ/ਪ੍ਰਕਾਸ਼ ਕਾਰਣਾਂ/ਕਾਰਨਾਂ ਵਾਪਸ/ਵਾਪਿਸ",
    "bn": "ভালবাসা/ভালোবাসা পুরষ্কার/পুরস্কার বৃটিশ/ব্রিটিশ ভাঙা/ভাঙ্গা কর/koro সিট/seat দেওয়া/দেয়া বৈচিত্র/বৈচিত্র্য",
    "kn": "ಕಚೇರಿ/ಕಛೇರಿ ಇಂಜಿನ್/ಎಂಜಿನ್ ಕ್ಯಾಮರಾಗಳು/ಕ್ಯಾಮೆರಾಗಳು ಜಾಹಿರಾತು/ಜಾಹೀರಾತು ಸಿಂಗಪೂರ್/ಸಿಂಗಾಪೂರ್ ಕಾಲ್/call "
    "ಕಾಲೇಜಿನಲ್ಲಿ/ಕಾಲೇಜ್ನಲ್ಲಿ ಸುನೀತ/ಸುನೀತಾ ಟೆಲಿವಿಷನ್/ಟೆಲೆವಿಜನ್ ವಿಡಿಯೊ/ವೀಡಿಯೋ ಮಾಜಿ/ಮಾಜೀ",
    "te": "పదార్థం/పదార్ధం కేన్సర్/క్యాన్సర్ తీసుకుని/తీసుకొని గాంధి/గాంధీ కాలేజి/కాలేజ్ డాటా/డేటా రాష్ట్రం/రాష్ర్టం",
    "ml": "നാഷണൽ/നാഷനൽ സ്കൂൾ/സ്ക്കൂൾ ഡയറക്ടർ/ഡയറക്റ്റർ പൊതുവെ/പൊതുവേ കോൾ/call ഇന്ത്യ/ഇൻഡ്യ സെൻററിൽ/സെന്ററിൽ പെയിൻററിന്/പെയിൻ്ററിന്",
    "ta": "சனவரி/ஜனவரி டிரஸ்ட்/ட்ரஸ்ட் முஸ்லிம்/முஸ்லீம் பாட்டுகள்/பாட்டுக்கள் கோயிலில்/கோவிலில்",
    "si": "පිළිවෙල/පිළිවෙළ",
    "ur": "سیکرٹری/سیکریٹری گزرتا/گذرتا میزائل/میزائیل قرآن/قران شہری/شھری",
    "ar": "السيراميك/السراميك قلت/قولت جنب/جمب اه/اههه",
    "en": "Kamrup/Kamroop Kamala/Kamla Sunil/Suneel Lakshmi/Laxmi hmm/hmmmm ah/aah",
}
TWO_WORDS = {
    "hi": "स्लिप/स्लीप निकलना/निकालना समान/सामान जाति/जाती होटल/होतल karna/karana nikla/nikala "
    "चल/chala पढ़/padha लोन/lawn फ़ाइल/fail कार्ड/cord पिन/pen सीट/sit कप/cap एसबी/SBI एनएस/NSE किताबें/kitabe "
    "सपोर्ट/sport स्पोर्ट/support प्लीज़/police नोट्स/notice लाइफ/live पिंग/pin सेफ/save प्लैनेट/plant वैन/wine "
    "एक्सपर्ट/एक्सपोर्ट मिडल/मेडल "
    "करता/कर्ता चरम/चर्म फ़ॉर्म/farm लिस्ट/least पार्क/pork निकल/निकाल कमरा/कैमरा मंगल/मंगोल दाता/डाटा",
    "mr": "मुले/मुळे बस/basa बॅग/bug",
    "gu": "કલા/કાલા કર/kara",
    "pa": "ਕਰਨ/ਕਾਰਨ ਬੈਠਿਆਂ/ਬੈਠੀਆਂ ਮਨ/ਮੰਨ ਸੁਣ/suna ਕਾਰਡ/cord ਬਜਰ/ਬਜ਼ਾਰ",
    "bn": "পোস্টার/পোস্টের চর/চোর করিনি/করেনি দেখ/dekha বিল/bell করান/করেন ডিজাইনার/ডিজাইনের",
    "kn": "ಬೆಲೆ/ಬೆಳೆ ಕಲಿಸುವ/ಕಳಿಸುವ ರಾಷ್ಟ್ರಗಳು/ರಾಷ್ಟ್ರಗಳೂ ಪತ್ರವನ್ನು/ಪಾತ್ರವನ್ನು ಪಿನ್/pen ಫಿಲ್/feel ಲೇಟ್/let ಸಾಧನಗಳು/ಸಾಧನೆಗಳು ಮಾಡಿದ/ಮಾಡಿದಾ",
    "te": "వెస్ట్/వేస్ట్ దీనికి/దీనికీ చూసిన/చూసినా లోన్/lawn బైక్/back షీట్/seat ఎస్టేట్/state",
    "ml": "ഉണ്ടാകും/ഉണ്ടാക്കും കല്ലൻ/കള്ളൻ പെൻ/pain പാടം/പാട്ടം",
    "ta": "கிளிக்/கிளிப் பார்க்/பார் கொடி/கோடி வழங்கினர்/வழங்கினார் பில்/bell விலக்கினார்/விளக்கினார் வளர்க/வளர்க்க",
    "ur": "نسب/نصب کھیلتے/کھلتے سفر/سفیر کھلنے/کھولنے",
    "ar": "عارف/عرف اكتر/كتر كتر/aktar طويل/6ol حالة/7alo",
    "en": "poorer/purer seet/sit uh/um am/amm",
}


def pairs_in(table):
    return [(code, *pair.split("/")) for code, pairs in table.items() for pair in pairs.split()]


def errors(reference, prediction, language="hi", **settings):
    return sn_wer.score(references=reference, predictions=prediction, language=language, **settings).lexical_errors


@pytest.mark.parametrize(
    ("code", "native", "english"),
    pairs_in(
        {
            "hi": "सपोर्ट/support करियर/career जीपे/GPay एक्सरे/Xray",
            "ta": "போன்/phone ஆப்பிள்/apple",
            "ml": "ഫ്രണ്ട്/friend",
            "si": "පාක්/park",
        }
    ),
)
def test_a_loan_as_its_script_writes_it_outranks_a_near_english_word(code, native, english):
    assert errors(native, english, code) == 0


@pytest.mark.parametrize(("code", "one", "other"), pairs_in(ONE_WORD))
def test_two_spellings_of_one_word(code, one, other):
    assert errors(one, other, code) == errors(other, one, code) == 0


@pytest.mark.parametrize(("code", "one", "other"), pairs_in(TWO_WORDS))
def test_two_words(code, one, other):
    assert errors(one, other, code) == errors(other, one, code) == 1


@pytest.mark.parametrize("code", ONE_WORD)
def test_the_definition_agrees_on_each_word_against_each_other(code, monkeypatch):
    monkeypatch.setattr(vocabulary, "_PAIRS_KEPT", 0)
    known = sorted(
        {word.lower() for own, *pair in pairs_in(ONE_WORD) + pairs_in(TWO_WORDS) if own == code for word in pair}
    )
    pairs = [(one, other) for one in known for other in known]
    result = sn_wer.score(
        references=[one for one, _ in pairs], predictions=[other for _, other in pairs], language=code, details=True
    )
    linked = [(row.reference, row.prediction) for row in result.utterances if not row.counts.lexical_errors]
    assert linked == [pair for pair in pairs if words.word_link(*pair, LANGUAGES[code]) < words.NO_LINK]


def test_each_listed_english_word_has_sounds():
    assert not [word for word in listed_loans() - listed_names() if not is_english(word)]


def test_no_listed_hindi_stem_passes_for_its_past():
    stems = [stem for line in facts("verb-stems/hi", "word") for stem in line]
    pasts = [sanscript.transliterate(stem, "devanagari", "itrans").lower() for stem in stems]
    stems, pasts = zip(*((stem, past) for stem, past in zip(stems, pasts, strict=True) if past.isalpha()), strict=True)
    assert errors([stem + "ा" for stem in stems], pasts) < len(stems) // 20
    assert errors(stems, pasts) == len(stems) > 300


@pytest.mark.parametrize(
    ("latin", "wrong"),
    [("aba kāma kara do", 0), ("aba kAma kara do", 0), ("ab kaam kara do", 1), ("ab kām kara do", 1)],
)
def test_a_stem_takes_a_last_a_only_in_a_row_that_follows_a_scheme(latin, wrong):
    assert errors("अब काम कर दो", latin) == errors(latin, "अब काम कर दो") == wrong
    # Neither a neighbouring row nor the row's length changes that.
    assert errors(["अब काम", "अब काम कर दो", "अब काम"], ["aba kāma", latin, "ab kaam"]) == wrong
    assert errors("अब काम कर दो " * 60, f"{latin} " * 60) == 60 * wrong


def test_an_accepted_pair_outranks_a_stem_and_a_rival():
    assert errors("कर लोन", "kara lawn", accepted_pairs=[("कर", "kara"), ("लोन", "lawn")]) == 0
