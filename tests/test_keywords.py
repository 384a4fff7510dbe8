"""Keywords and confusions: what the errors are."""

import json

import pytest

from sn_wer import InputError, Scorer
from sn_wer.analysis import Keywords, score_rows, summarize
from sn_wer.files import rows_from_lists

FOUND, MISSED, FALSE_ALARM, ABSENT = (1, 0, 0), (0, 1, 0), (0, 0, 1), (0, 0, 0)


def scored(references, predictions, keywords=None, scorer=None, language="hi", **columns):
    rows = rows_from_lists(references=references, predictions=predictions, language=language, columns=columns)
    return score_rows(rows, scorer=scorer, keywords=keywords)


@pytest.mark.parametrize(
    ("keyword", "reference", "prediction", "expected"),
    [
        ("दिल्ली", "मुझे दिल्ली जाना है", "mujhe Dilli jaana hai", FOUND),
        ("Dilli", "मुझे दिल्ली जाना है", "मुझे दिल्ली जाना है", FOUND),
        ("bazaar", "आज बाज़ार में", "آج بازار میں", FOUND),
        ("बाज़ार", "आज बाजार में", "आज बाज़ार में", FOUND),
        ("hospital", "हॉस्पिटल का बिल", "होटल का बिल", MISSED),
        ("hospital", "होटल का बिल", "हॉस्पिटल का बिल", FALSE_ALARM),
        ("काम", "काम करो", "कम करो", MISSED),
        ("काम", "कम करो", "kam karo", ABSENT),
        ("kam", "काम करो", "कम करो", (0, 1, 1)),
        ("रेलगाड़ी", "वह रेल गाड़ी से", "वह बस से", MISSED),
        ("railgadi", "वह रेल गाड़ी से", "वह रेलगाड़ी से", FOUND),
        ("रेल गाड़ी", "वह बस से", "vah railgadi se", FALSE_ALARM),
        ("नई रेल गाड़ी", "नई रेलगाड़ी आई", "नई बस आई", MISSED),
        ("रेल", "रेल गाड़ी", "रेलगाड़ी", FOUND),
        ("रेल", "रेलगाड़ी", "रेल गाड़ी", ABSENT),
        ("SBI", "एस बी आई का खाता", "बैंक का खाता", MISSED),
        ("500 रुपये", "मुझे पाँच सौ रुपये दो", "mujhe 500 rupaye do", FOUND),
        ("पाँच सौ", "मुझे 500 दो", "मुझे 600 दो", MISSED),
        ("नई दिल्ली", "नई दिल्ली चलो", "नई वाली दिल्ली चलो", MISSED),
        ("नई दिल्ली", "नई वाली दिल्ली", "नई दिल्ली", FALSE_ALARM),
        ("दिल्ली", "दिल्ली मुझे कल जाना है", "मुझे कल जाना है dilli", FOUND),
        ("दिल्ली", "दिल्ली से दिल्ली", "दिल्ली से", (1, 1, 0)),
        ("दिल्ली", "दिल्ली", "दिल्ली दिल्ली दिल्ली", (1, 0, 2)),
        ("हाँ हाँ", "हाँ हाँ हाँ", "हाँ हाँ हाँ", FOUND),
        ("दिल्ली", ["पटना चलो", "दिल्ली चलो"], "dilli chalo", FOUND),
        ("दिल्ली", "दिल्ली", "", MISSED),
        ("दिल्ली", "", "", ABSENT),
    ],
)
def test_a_keyword_goes_by_the_links_of_lexical_wer(keyword, reference, prediction, expected):
    system = scored(["घर चलो", reference, ""], ["घर", prediction, "घर"], Keywords([keyword]))
    assert system.keywords.by_keyword == {keyword: expected}


def test_a_phrase_does_not_run_from_one_row_into_the_next():
    system = scored(["वह नई", "दिल्ली रेल", "गाड़ी"], ["", "", ""], Keywords(["नई दिल्ली", "रेलगाड़ी"]))
    assert (system.keywords.total, system.keywords.recall, system.keywords.precision) == (ABSENT, None, None)


def test_accepted_pairs_find_keywords():
    scorer = Scorer(accepted_pairs=[("भारतीय स्टेट बैंक", "SBI")])
    assert scored(["भारतीय स्टेट बैंक में"], ["डाकघर में"], Keywords(["SBI"]), scorer).keywords.total == MISSED


def test_languages_and_batches_add_up():
    references, predictions = ["दिल्ली चलो", "கடல் மீன்"] * 4000, ["dilli chalo", "மலை மீன்"] * 4000
    scores = scored(references, predictions, Keywords(["dilli", "kadal"]), language=["hi", "ta"] * 4000).keywords
    assert scores.by_keyword == {"dilli": (4000, 0, 0), "kadal": (0, 4000, 0)}


@pytest.mark.parametrize(
    "cell",
    ["dilli, पटना", "dilli;पटना;", "dilli | पटना", ["dilli", "पटना", None], "['dilli', 'पटना']", "[dilli, पटना]"],
)
def test_a_column_gives_each_row_its_own_keywords(cell):
    texts = ["दिल्ली से पटना", "दिल्ली चलो", "घर"], ["दिल्ली से पुणे", "घर चलो", "पटना"]
    scores = scored(*texts, Keywords(column="terms"), terms=[cell, "[]", None]).keywords
    assert scores.by_keyword == {"dilli": FOUND, "पटना": MISSED}


def test_keywords_that_cannot_be_had():
    with pytest.raises(InputError, match="no column 'entities' among 'terms'"):
        scored(["घर"], ["घर"], Keywords(column="entities"), terms=["घर"])
    with pytest.raises(InputError, match="no keywords"):
        Keywords([])


def test_keywords_from_the_command(command, write):
    table = write("t.csv", "ref,a,b\nदिल्ली से पटना,dilli se pune,दिल्ली से पटना\nघर से चलो,पटना से चलो,घर से चलो\n")
    words = write("words.txt", "Dilli\nपटना\nमुंबई\n")
    options = table, "--prediction-column", "a", "--keywords", words
    printed = json.loads(command("score", *options, "--json").out)["keywords"]
    assert (printed["recall"], printed["precision"]) == (0.5, 0.5)
    assert printed["by_keyword"]["पटना"] == {"recall": 0, "precision": 0, "found": 0, "missed": 1, "false_alarms": 1}
    out = " ".join(command("score", *options).out.split())
    assert "All keywords 2 1 1 50.0% 50.0%" in out
    assert "On neither side: 1 keyword, such as मुंबई." in out
    assert "पटना 0 of 1 1 of 1" in " ".join(command("compare", *options, "--prediction-column", "b").out.split())
    assert command("score", *options, "--report", words).status == 2


def test_confusions_are_real_errors_only():
    references = ["घर चलो जी", "घर चलो", "वह घर", "हूँ रेल गाड़ी", ["पटना आओ", "दिल्ली चलो"]]
    predictions = ["डर चलो", "डर chalo", "vah ghar तो", "हूं रेलगाड़ी", "दिल्ली चला"]
    found = summarize(scored(references, predictions)).as_dict()["confusions"]
    assert {kind: [tuple(entry.values()) for entry in entries] for kind, entries in found.items()} == {
        "substitutions": [("घर", "डर", 2), ("चलो", "चला", 1)],
        "deletions": [("जी", "", 1)],
        "insertions": [("", "तो", 1)],
    }


def test_the_terminal_lists_confusions_on_request(command, write):
    table = write("t.csv", "ref,hyp\nघर चलो,डर चलो\n")
    assert "Commonest" not in command("score", table).out
    assert "घर डर 1 Commonest missing words None." in " ".join(command("score", table, "--confusions").out.split())
