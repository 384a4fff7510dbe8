"""For each language, spellings to forgive and real errors to keep. All are model-labelled."""

import pytest

import sn_wer
from sn_wer.languages.english import is_english
from sn_wer.languages.letters import letters_of
from sn_wer.languages.readings import MARKS
from sn_wer.languages.registry import LANGUAGES, find_language
from sn_wer.languages.table_files import facts, has_table
from sn_wer.matching.arrays.integers import ints
from sn_wer.matching.letter_costs.costs import ALLOWANCE
from sn_wer.matching.letter_costs.routes import latin_route

# Each entry is "native:other script".
FORGIVEN = {
    "hi": "नमस्ते:namaste ज्ञान:gyan लड़की:ladki जोड़े:jode गाड़ी:gaadi गाँव:gaon में:mein नहीं:nahi अच्छा:accha "
    "हॉस्पिटल:hospital ऑनलाइन:online कमीशन:Commission अक्टूबर:october एटीएम:ATM बीजेपी:BJP स्कूलों:schoolon लक्ष्मी:laxmi "
    "मोबाइल:mobile वो:woh वर्ज़न:version शेयर:share पेटीएम:paytm कॉइनबेस:Coinbase जीमेल:gmail 4जी:4g "
    "साइंस:science साइंटिफिक:scientific",
    "bn": "বিশ্ব:bissho শিক্ষা:shikkha বাংলা:bangla ভালো:valo কলকাতা:kolkata স্কুলে:schoole অনলাইন:online "
    "ভার্সন:version কয়েন:coin ফার্স্ট:first",
    "ta": "அவா்:avar சாி:sari அம்மா:amma பழம்:pazham பழம்:palam நன்றி:nandri அந்தப்:antha தங்கம்:thangam டாக்டர்:doctor",
    "or": "ଓଡ଼ିଶା:odisha ଘର:ghara ଭଲ:bhala ଯିବା:jiba ଶିଶୁ:sisu ଭାରତ:bharat",
    "gu": "ગુજરાત:gujarat પાણી:paani સારું:saru છોકરો:chhokro હોસ્પિટલમાં:hospitalma",
    "ur": "پاکستان:pakistan محبت:mohabbat خوش:khush کتاب:kitaab نہیں:nahi اسکول:school والی:wali گیم:game وزیر:wazeere",
    "ar": "كيفك:kifak شو:shu هلق:halla2 خبز:5ebez "  # Levantine
    "حبيبي:7abebe قديش:8adeish ضروري:9'arori مبسوط:mabsoo6 كتير:ekteer الاردن:elordon عنده:3endo "  # Jordanian
    "ازيك:ezayak جميل:gamil قلب:2alb عايز:3ayez غالي:3'ali "  # Egyptian
    "شكون:chkoun بزاف:bezzaf قلب:9alb برشا:barcha "  # Maghrebi
    "كتاب:kitāb عربي:ʿarabī الشمس:ashshams",
    "mr": "महाराष्ट्र:maharashtra झाला:zala ज्ञान:dnyan शाळा:shala आहे:aahe बँकेत:banket",
    "pa": "ਪੰਜਾਬ:punjab ਵਿੱਚ:vich ਮੁੰਡਾ:munda ਕੁੜੀ:kudi ਨੂੰ:nu ਸਕੂਲ:school",
    "te": "సైన్స్:science టేబుల్:table తెలుగు:telugu ఉంది:vundi నమస్కారం:namaskaram పుస్తకం:pusthakam కాలేజీలో:collegelo",
    "kn": "ಕನ್ನಡ:kannada ಬೆಂಗಳೂರು:bengaluru ಮತ್ತು:mattu ನೀರು:neeru ಕಂಪ್ಯೂಟರ್:computer",
    "ml": "മലയാളം:malayalam എന്റെ:ente ഞങ്ങൾ:njangal മഴ:mazha ആണ്:aanu കോൺഗ്രസിൽ:congressil കോഴ്സ്:course",
    "si": "ලංකාව:lankawa මම:mama වතුර:wathura සඳහා:sandaha ගැන:gena",
    "as": "অসম:axom ভাল:bhal আছে:ase মানুহ:manuh গুৱাহাটী:guwahati",
    "ne": "नेपाल:nepal छ:chha भयो:bhayo विकास:bikas धन्यवाद:dhanyabad",
    "sd": "سنڌ:sindh ڪتاب:kitab ڳوٺ:goth پاڻي:pani ڀاء:bhau ڇوڪرو:chhokro ۽:aen ۾:mein اسڪول:school ॿारु:baru",
    "mai": "मिथिला:mithila अछि:achhi गामसँ:gamsan हमरा:hamra कहलियनि:kahaliyani स्कूल:school",
    "sa": "रामः:ramah रामः:ramaha संस्कृतम्:samskrutam फलं:phalam ज्ञानम्:jnanam कृष्णः:kṛṣṇaḥ सोऽहम्:soham",
    "kok": "भुरगें:bhurgem उदक:udok शाळा:xalla कोंकणी:konknni गांव:ganv आमचो:aamcho ಘರ್:ghor",
    "ks": "کٔشیٖر:kasheer کِتاب:kitab ژور:tsor گَرٕ:gare پَنُن:panun سکول:school कॉशुर:koshur",
    "brx": "मोनसे:mwnse बिबार:bibar खालाम:kalam खालाम:khalam हादोर:hadwr सुबुंफोर:subungpwr गाव:gao",
    "mni": "ꯃꯅꯤꯄꯨꯔ:manipur ꯂꯣꯛꯇꯥꯛ:loktak ꯃꯩꯇꯩ:meitei ꯏꯁꯤꯡ:eshing ꯆꯥꯎꯕ:chaoba ꯁ꯭ꯀꯨꯜ:school অমসুং:amasung",
}
KEPT = {
    "hi": "था:ta था:thi की:ke के:ki का:ke है:hi हैं:hai लड़का:ladki पल:phal दाल:taal किताब:book लोगों:log एटीएम:ATN "
    "मैं:man लोगों:logo फॉइल:fall कोलाई:cola फिनिश:finisher राइट:riot",
    "bn": "ভাত:hat বাড়ি:gari আমার:amake জল:water করি:kore করে:care অফিসে:officer",
    "ta": "கடல்:udal அவன்:aval மரம்:param வீடு:house வந்தான்:vanthaal",
    "or": "ଘର:ghare ପାଣି:rani ଭଲ:good",
    "gu": "છોકરો:chhokri ઘર:ghare પાણી:water હતો:hati",
    "ur": "والی:wala ہی:hai کی:ke گئی:gaye کتاب:book تھا:thi کر:kare",
    "ar": "قلب:kalb غالي:3ali كتاب:book بيت:bint حبيب:7abibi عمل:7amal",
    "mr": "मुलगा:mulgi गेला:gele पाणी:water घर:ghari",
    "pa": "ਮੁੰਡਾ:munde ਕੁੜੀ:kudiyan ਦਾ:di ਪਾਣੀ:water",
    "te": "వచ్చాడు:vachcharu అది:idi నీరు:water రైట్:riot కేబుల్:cabin",
    "kn": "ಅವನು:avalu ಮನೆ:manege ನೀರು:water",
    "ml": "അവൻ:aval വീട്:veettil മഴ:puzha",
    "si": "මම:mata ගෙදර:gedarin වතුර:water",
    "as": "ভাল:bhat মানুহ:manuhe পানী:water",
    "ne": "गयो:gayi घर:gharma पानी:water",
    "sd": "ڇوڪرو:chhokri ڪتاب:khitab جو:ja ۽:mein پاڻي:water",
    "mai": "गेल:geli हमर:hamra पानि:water",
    "sa": "रामः:rama राम:ramah रामम्:rama बालकौ:balako नदि:nadī जलम्:water",
    "kok": "भुरगो:bhurgem भुरगो:bhurgi उदक:water",
    "ks": "چھُ:chhi کِتاب:kitabi آب:water",
    "brx": "बिनि:binw मानसि:mansia दै:water",
    "mni": "ꯃꯤꯗ:midi ꯆꯥꯛ:chang ꯌꯨꯝꯗ:yumgi ꯏꯁꯤꯡ:water",
}


def pairs(table):
    return [(code, *entry.split(":")) for code, entries in table.items() for entry in entries.split()]


def both_ways(language, one, other):
    return {
        sn_wer.score(references=reference, predictions=prediction, language=language).sn_wer
        for reference, prediction in ((one, other), (other, one))
    }


def test_every_language_has_tests():
    assert FORGIVEN.keys() == KEPT.keys() == LANGUAGES.keys() - {"en"}


@pytest.mark.parametrize(("language", "native", "latin"), pairs(FORGIVEN))
def test_everyday_spelling_is_forgiven(language, native, latin):
    assert both_ways(language, native, latin) == {0}


@pytest.mark.parametrize(("language", "native", "latin"), pairs(KEPT))
def test_real_error_stays(language, native, latin):
    assert both_ways(language, native, latin) == {1}


@pytest.mark.parametrize("scheme", ["itrans", "iast", "iso"])
@pytest.mark.parametrize(
    ("language", "script", "text"),
    [
        ("hi", "devanagari", "लड़का कृपा ज्ञान पढ़ना क्षमा दुःख अंक ज़रा छत ऋषि"),
        ("bn", "bengali", "আমি বাংলা ভাষা শিখি"),
        ("gu", "gujarati", "હું ગુજરાતી શાળા જાઉં છું"),
        ("or", "oriya", "ମୋ ନାମ କୃଷ୍ଣ"),
        ("kn", "kannada", "ಬೆಂಗಳೂರು ಒಳ್ಳೆಯ ಊರು"),
    ],
)
def test_scholarly_schemes_are_forgiven(scheme, language, script, text):
    from indic_transliteration import sanscript

    assert both_ways(language, text, sanscript.transliterate(text, script, scheme)) == {0}


@pytest.mark.parametrize(
    ("language", "native", "other", "errors"),
    [
        ("hi", "हूँ आँख", "hU.N A.Nkha", 0),
        ("ta", "தமிழ் கடல்", "tamiḻ kaṭal", 0),
        ("hi", "कम", "kām", 1),
        ("hi", "तब", "ṭab", 1),
        ("hi", "भारत", "bhārat", 0),
        ("hi", "काला", "kāla", 1),
        ("hi", "टाला", "tālā", 1),
        ("hi", "गाँवों", "gām̐vō", 1),
        ("hi", "मुनार", "مونار", 0),
        ("hi", "सुना", "سونا", 1),
        ("pa", "ਮੇਰਾ ਘਰ ਪੰਜਾਬ", "میرا گھر پنجاب", 0),
        ("ur", "میرا گھر", "ਮੇਰਾ ਘਰ", 0),
        ("hi", "यह किताब अच्छी है", "یہ کتاب اچھی ہے", 0),
        ("hi", "किताब", "كتاب", 0),
        ("hi", "कालाबाग़ान", "کلاباغان", 0),
        ("hi", "कम", "کام", 1),
        ("hi", "दिन", "دین", 1),
        ("hi", "मारना", "مرنا", 1),
        ("hi", "रुकता", "روکتا", 1),
        ("hi", "निकाला", "نکلا", 1),
        ("hi", "की", "کے", 1),
        ("hi", "घर", "گر", 1),
        ("hi", "mera ghar", "میرا گھر", 0),
        ("ta", "கடல் தங்கம்", "कडल तंगम", 0),
        ("kn", "ಕನ್ನಡ ಬೆಂಗಳೂರು", "కన్నడ బెంగళూరు", 0),
        ("pa", "ਵਿੱਚ ਪੰਜਾਬ", "विच पंजाब", 0),
        ("si", "ලංකාව", "लंकाव", 0),
        ("ml", "അവൻ", "அவன்", 0),
        ("bn", "কাল", "कल", 1),
        ("gu", "ઘર", "गर", 1),
        ("te", "కొడి", "ಕೋಡಿ", 1),
        ("mr", "कोर्टात", "courtात", 0),
        ("gu", "courtના", "કોર્ટના", 0),
        ("hi", "फेसबुकपर", "Facebookपार", 1),
        ("hi", "मुझे", "मجھے", 0),
        ("hi", "19वीं", "19vin", 0),
        ("hi", "19वीं", "18vin", 1),
        ("sd", "ڪتاب", "किताब", 0),
        ("sd", "کير", "खीर", 0),
        ("sd", "ڪير", "खीर", 1),
        ("sd", "ٻار", "ॿारु", 0),
        ("sd", "بار", "ॿारु", 1),
        ("sd", "پاڻي", "पाणी", 0),
        ("sd", "آهي", "आहे", 0),
        ("sd", "گهر", "घरु", 0),
        ("sd", "ڇوڪرو", "छोकरो", 0),
        ("sd", "ڇوڪرو", "छोकरी", 1),
        ("sd", "۾", "में", 0),
        ("sd", "۽", "ऐं", 0),
        ("sd", "سنڌي", "सिंधी", 0),
        ("ks", "کِتاب", "किताब", 0),
        ("ks", "کٲشُر", "कॉशुर", 0),
        ("ks", "کٔشیٖر", "कॅशीर", 0),
        ("ks", "گَرٕ", "गरॖ", 0),
        ("ks", "چھُ", "छु", 0),
        ("ks", "چھُ", "छि", 1),
        ("ks", "دۄد", "द्वद", 0),
        ("mni", "ꯃꯅꯤꯄꯨꯔ", "মণিপুর", 0),
        ("mni", "ꯑꯣꯏꯕ", "ওইবা", 0),
        ("mni", "ꯆꯥꯛ", "চাক", 0),
        ("mni", "ꯆꯥꯛ", "চাং", 1),
        ("mni", "ꯃꯅꯤꯄꯨꯔ", "मणिपुर", 0),
        ("sa", "रामः", "ರಾಮಃ", 0),
        ("sa", "रामः", "ರಾಮ", 1),
        ("sa", "रामः", "রাম", 1),
        ("kok", "घर", "ಘರ್", 0),
    ],
)
def test_other_scripts(language, native, other, errors):
    assert both_ways(language, native, other) == {errors}


FITTED = [code for code in LANGUAGES if has_table(f"fitted/{code}")]


@pytest.mark.parametrize("code", FITTED)
@pytest.mark.parametrize("word", ["कल", "कला", "कलाकारी", "कलाकारीवाला"])
def test_fitted_costs_leave_room_for_an_english_word(code, word):
    start = letters_of([word], "Devanagari").situations[0]
    assert latin_route(LANGUAGES[code]).tables[0].costs(ints([start]))[0][MARKS["ENGLISH"]] <= 0.6 * ALLOWANCE


@pytest.mark.parametrize("code", FITTED)
def test_a_common_words_line_joins_no_spelling_of_another_word(code):
    lines = facts(f"common-words/{code}", "word")
    for word, *spellings in lines:
        others = {spelling for line in lines if line[0] != word for spelling in line[1:]}
        assert len(spellings) == 1 or not any(spelling in others or is_english(spelling) for spelling in spellings)


@pytest.mark.parametrize("name", ["hi", "hin", "hi_in", "hi-IN", "Hindi", " HINDI "])
def test_names_of_a_language(name):
    assert find_language(name).code == "hi"


@pytest.mark.parametrize(
    ("reference", "prediction", "code"),
    [
        ("कल office जाना", "kal office jaana", "hi"),
        ("vanakkam", "வணக்கம்", "ta"),
        ("یہ میرا گھر", "yeh mera ghar", "ur"),
        ("نام", "नाम", "ur"),
        ("مرحبا", "mar7aba", "ar"),
        ("মোৰ ঘৰ", "mor ghor", "as"),
        ("hello", "hello", "en"),
    ],
)
def test_language_left_out_follows_the_script(reference, prediction, code):
    result = sn_wer.score(references=reference, predictions=prediction)
    assert result.signature.startswith(f"lang:{code}|")
    assert result.sn_wer == 0
