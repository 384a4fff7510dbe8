"""The tables' format, the filters in front of the search, accepted pairs and explanations."""

import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sn_wer
from sn_wer import InputError
from sn_wer.caching import Memo
from sn_wer.scoring import settings as signature
from sn_wer.languages import table_files
from sn_wer.languages.registry import LANGUAGES
from sn_wer.languages.letters import letters_of
from sn_wer.matching.routes import route_between
from sn_wer.matching.search import cheapest_costs
from sn_wer.matching.costs import ALLOWANCE, CostTable, choices_in


@pytest.mark.parametrize(
    "path", sorted(table_files.TABLES.rglob("*.txt")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_every_rule_is_about_single_letters(path):
    rules = table_files.read_rules(path.relative_to(table_files.TABLES).with_suffix("").as_posix()).rules
    assert {len(letter) for rule in rules for letter in rule.letters} == {1}


def test_later_lines_set_costs_and_adjustments_add(write, tmp_path, monkeypatch):
    monkeypatch.setattr(table_files, "TABLES", tmp_path)
    write("made-up.txt", "ক | | k=10 c=50  # comment\nক | start&before:া end | c=20\nক | before:vowel | k-30 c+5 q+5\n")
    write("broken.txt", "\nক | somewhere | k=0\n")
    table = CostTable(table_files.read_rules("made-up").rules)
    assert table.costs(letters_of("কা", "Bengali")[1]) == {"क": 0, "k": 0, "c": 25}
    with pytest.raises(ValueError, match=r"broken.txt, line 2.*somewhere"):
        table_files.read_rules("broken")


def test_editing_a_table_moves_the_signature(tmp_path, monkeypatch):
    tables = shutil.copytree(table_files.TABLES, tmp_path / "tables")
    monkeypatch.setattr(signature, "TABLES", tables)
    before = signature._tables_digest.__wrapped__()
    with (tables / "languages/ta.txt").open("a", encoding="utf-8") as file:
        file.write("க | | q=0\n")
    assert signature._tables_digest.__wrapped__() != before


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
    letters = letters_of(word, route.script)
    spelling, budget = "", ALLOWANCE
    for letter in letters:
        costs = route.tables[0].costs(letter)
        options = [
            piece
            for piece, cost in costs.items()
            if cost <= budget and piece != letter[1] and piece < "\ue000" and piece != "SILENT"
        ]
        piece = data.draw(st.sampled_from(options or [""]))
        spelling, budget = spelling + piece, budget - costs.get(piece, 0)
    accepted = cheapest_costs([choices_in(route.tables, letter)[0] for letter in letters], (spelling, 0), ALLOWANCE)
    if accepted and spelling:
        assert route.pairs([word], [spelling])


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
    ("line", "message"), [("एक", "two words"), ("हूँ हूं", "one script"), ("कोकाकोला Coca-Cola", "is 2 words")]
)
def test_bad_pairs_name_their_line(write, line, message):
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        sn_wer.Scorer(accepted_pairs=write("pairs.txt", f"घर home\n{line}\n"))


@pytest.mark.parametrize(
    ("one", "other", "matches", "reason"),
    [
        ("घर", "Ghar!", True, "as it is spelled"),
        ("कम", "kaam", False, "up to 100 is accepted"),
        ("फोन", "water", False, "no way to spell"),
        ("टाइम", "time", True, "English word"),
        ("UPI", "यूपीआई", True, "letter by letter"),
        ("में", "mein", True, "whole word"),
        ("घर", "گھر", True, "costs 0"),
        ("हूँ", "हूं", False, "one script"),
        ("घर", "집", False, "No table relates"),
        ("courtात", "कोर्टात", True, "court faces कोर्ट"),
    ],
)
def test_explanations(one, other, matches, reason):
    found = sn_wer.explain(one, other, "hi")
    assert (found.matches, reason in found.reason) == (matches, True)
    if found.letters:
        assert (sum(letter.cost for letter in found.letters) <= ALLOWANCE) == matches
