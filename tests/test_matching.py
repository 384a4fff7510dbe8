"""The tables' format, the filters in front of the search, accepted pairs and explanations."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sn_wer
from sn_wer import InputError
from sn_wer.caching import Memo
from sn_wer.languages import registry, table_files
from sn_wer.languages.cost_rules import read_cost_rules
from sn_wer.languages.letters import CODE, letters_of
from sn_wer.languages.registry import LANGUAGES
from sn_wer.languages.rewrite_rules import read_rewrites
from sn_wer.matching.arrays.integers import ints
from sn_wer.matching.letter_costs.costs import ALLOWANCE, CostTable
from sn_wer.matching.letter_costs.routes import route_between


@pytest.fixture
def table(write, tmp_path, monkeypatch):
    """Write a table under a name of its own, since tables are read once."""
    monkeypatch.setattr(table_files, "TABLES", tmp_path)

    def table(text, folder=""):
        name = f"{folder}{tmp_path.name}"
        write(f"{name}.txt", text)
        return name

    return table


def situations(word, script="Bengali"):
    return letters_of([word], script).situations.tolist()


def test_later_lines_set_costs_and_adjustments_add(table):
    name = table("ক | | k=10 c=50  # comment\nক | start&before:া end | c=20\nক | before:vowel | k-30 c+5 q+5\n")
    assert CostTable(read_cost_rules(name)).costs(ints(situations("কা")[1:2])) == [{"क": 0, "k": 0, "c": 25}]


def test_no_adjustment_touches_a_usual_spelling(table):
    name = table("ক | | k=0 c=5\nক | | k+500 c+50\n")
    assert CostTable(read_cost_rules(name)).costs(ints(situations("কা")[1:2])) == [{"क": 0, "k": 0, "c": 55}]


@pytest.mark.parametrize(
    ("word", "script", "where", "letters"),
    [
        ("कच्छा", "Devanagari", "after:same", "छ"),
        ("कच्छा", "Devanagari", "before:छ", "च्"),
        ("कमला", "Devanagari", "first-syllable", "^क_"),
        ("कमल", "Devanagari", "last-syllable", "_ल_"),
        ("कम", "Devanagari", "one-syllable", "^_"),
        ("कम्", "Devanagari", "end", "्"),
        ("بالقلم", "Arabic", "article&before:consonant", "ال_"),
        ("قل", "Arabic", "perso-arabic-word&end", "ل_"),
        ("کل", "Arabic", "perso-arabic-word", ""),
    ],
)
def test_where_a_condition_holds(table, word, script, where, letters):
    (rule,) = read_cost_rules(table(f"_ | {where} | a=0\n"))
    ((mask, value, _),) = rule.where
    # A word's neighbours in the batch make no difference.
    found, counts = letters_of([word[0], word, word * 3], script)
    own = found[counts[0] : counts[0] + counts[1]].tolist()
    assert "".join(chr(situation & CODE) for situation in own if situation & mask == value) == letters


@pytest.mark.parametrize("line", ["ক | somewhere | k=0", "ক | with:Tamill | k=0", "কা | | k=0", "ক | k=0", "@wrod a b"])
def test_a_mistake_in_a_cost_table_names_its_line(table, line):
    with pytest.raises(ValueError, match="line 2: cannot read"):
        read_cost_rules(table(f"\n{line}\n"))


@pytest.mark.parametrize("line", ["ी | ि | _ CONSONNANT", "ी | ि | END", "ी ू े | ि ु |"])
def test_a_mistake_in_a_spelling_table_names_its_line(table, line):
    with pytest.raises(ValueError, match="line 2: cannot read"):
        read_rewrites(table(f"\n{line}\n"), "Devanagari")


def test_a_misspelled_trait_is_an_error(table):
    name = table("@names Made\n@script Devanagari\n@traits usual-for-scrip\n", "languages/")
    with pytest.raises(ValueError, match="usual-for-scrip is not a trait"):
        registry._read_language(name.removeprefix("languages/"))


def test_a_spelling_line_applies_where_it_says_and_in_any_brahmic_script(table):
    (rewrite,) = read_rewrites(table("@class DENTAL त द\nन् | ं | LETTER _ DENTAL/ट ; not START स _\n"), "Gujarati")
    assert rewrite("હિન્દી\nઘન્ટ\nસન્ત\nન્દ\nઅન્ય") == "હિંદી\nઘંટ\nસન્ત\nન્દ\nઅન્ય"


@pytest.mark.parametrize(
    ("language", "script", "words"),
    [
        ("hi", "Latin", ["लड़कियाँ", "संविधान", "है", "अंग्रेज़", "आओ"]),
        ("ur", "Latin", ["محبت", "عشق", "ہوں"]),
        ("ta", "Latin", ["நன்றி", "இந்தப்"]),
        ("hi", "Arabic", ["कालाबाग़ान", "अच्छा", "गाँव"]),
    ],
)
@given(data=st.data())
def test_the_filters_refuse_nothing_that_the_search_accepts(language, script, words, data):
    route = route_between(LANGUAGES[language], LANGUAGES[language].script, script)
    word = data.draw(st.sampled_from(words))
    letters = letters_of([word], route.script, route.common_words).situations.tolist()
    spelling, budget, complete = "", ALLOWANCE, True
    for letter in letters:
        (costs,) = route.tables[0].costs(ints([letter]))
        options = [
            piece
            for piece, cost in costs.items()
            if cost <= budget
            and piece != chr(letter & CODE)
            and piece < "\ue000"
            and piece == piece.lower()
            and "ʹ" not in piece
            and "'" not in piece
        ]
        complete &= bool(options)
        piece = data.draw(st.sampled_from(options or [""]))
        spelling, budget = spelling + piece, budget - costs.get(piece, 0)
    # A word that is known to be something else is read at a further cost.
    if spelling and budget >= 0 and complete and route.readings(spelling)[0] == spelling:
        assert sn_wer.score(references=word, predictions=spelling, language=language).sn_wer == 0


def test_memo_stays_bounded():
    memo = Memo(str.upper, capacity=3)
    assert [memo[word] for word in ["a", "b", "c", "d", "e" * 1000]][3] == "D"
    assert list(memo) == ["d"]


@pytest.mark.parametrize("text", ["शाओमी Xiaomi\n", "# brands\r\n\r\nXiaomi\tशाओमी\r\n", '"शाओमी","Xiaomi"'])
def test_accepted_pairs_from_a_file(write, text):
    arguments = {"references": "नया शाओमी", "predictions": "naya xiaomi", "language": "hi"}
    from_file = sn_wer.score(**arguments, accepted_pairs=write("pairs.txt", text, "utf-8-sig"))
    assert (sn_wer.score(**arguments).sn_wer, from_file.sn_wer) == (0.5, 0)
    assert from_file == sn_wer.score(**arguments, accepted_pairs=[("शाओमी", "Xiaomi")])


@pytest.mark.parametrize(
    ("line", "message"), [("एक", "two words"), ("नई दिल्ली New Delhi", "a tab or a comma"), ("घर !", "is 0 words")]
)
def test_bad_pairs_name_their_line(write, line, message):
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        sn_wer.Scorer(accepted_pairs=write("pairs.txt", f"घर home\n{line}\n"))


@pytest.mark.parametrize(
    ("one", "other", "matches", "reason"),
    [
        ("नमक", "Namak!", True, "as it is spelled"),
        ("कम", "kaam", False, "up to 100 is accepted"),
        ("फोन", "water", False, "no way to spell"),
        ("टाइम", "time", True, "English word"),
        ("UPI", "यूपीआई", True, "letter by letter"),
        ("में", "mein", True, "whole word"),
        ("घर", "گھر", True, "costs 0"),
        ("हूँ", "हूं", False, "whole word"),
        ("ज़रा", "जरा", False, "reduces both to जरा"),
        ("दिन", "दान", False, "which differ"),
        ("दिन", "दीन", False, "costs 110; up to 100"),
        ("विपरित", "विपरीत", False, "costs 70; up to 100"),
        ("अकाउंट", "एकाउंट", False, "borrowed word or name account"),
        ("स्लिप", "स्लीप", False, "two English words: slip and sleep"),
        ("feet", "fit", False, "known to be different"),
        ("घर", "집", False, "No table relates"),
        ("courtात", "कोर्टात", True, "court faces कोर्ट"),
    ],
)
def test_explanations(one, other, matches, reason):
    found = sn_wer.explain(one, other, "hi")
    assert (found.matches, reason in found.reason) == (matches, True)
    if found.letters:
        assert (sum(letter.cost for letter in found.letters) <= ALLOWANCE) == matches


@pytest.mark.parametrize(
    ("one", "other", "reason"),
    [("लोन", "lawn", "another English word"), ("यूपी", "UPI", "another English word"), ("बन", "bana", "a verb's stem")],
)
def test_an_explanation_says_why_a_cheap_spelling_is_refused(one, other, reason):
    found = sn_wer.explain(one, other, "hi")
    assert (found.rung, reason in found.reason) == (None, True)
