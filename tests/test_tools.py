"""The maintainers' tools: the table of English sounds, the fitting of costs, and the measuring of accuracy."""

import itertools

import pytest

from benchmarks.accuracy import unseen_pairs
from benchmarks.parts import part_of
from sn_wer.languages import table_files
from sn_wer.languages.cost_rules import read_cost_rules
from sn_wer.languages.english import RIVALS_TABLE, SOUNDS_TABLE, SPINES_TABLE, sounds_named
from sn_wer.languages.registry import LANGUAGES
from sn_wer.matching.arrays.vocabulary import Vocabulary
from sn_wer.matching.letter_costs.costs import ALLOWANCE, CostTable
from sn_wer.matching.letter_costs.matcher import Matcher
from sn_wer.matching.letter_costs.routes import latin_route
from tools.derive_english import rivals_text, spines_text, table_text, ways_to_say
from tools.fit_costs import Examples, examples_from, fit, table_lines

HINDI = LANGUAGES["hi"]
ENDINGS = [
    (one + sign + other + "ी", f"{first}{vowel}{second}ee")
    for (one, first), (other, second) in itertools.product(zip("मलपनर", "mlpnr", strict=True), repeat=2)
    for sign, vowel in (("ा", "aa"), ("ू", "oo"))
]


@pytest.mark.parametrize(
    ("entry", "way"),
    [
        ("lemon L EH1 M AH0 N", "L EH M AHo N"),
        ("bird B ER1 D", "B ER R D"),
        ("share SH EH1 R", "SH EY AHa R"),
        ("mobile M OW1 B AH0 L", "M OW B A I L"),
        ("tube T UW1 B", "T Y UW B"),
    ],
)
def test_a_way_to_say_a_word(entry, way):
    word, *sounds = entry.split()
    assert sounds_named(way) in ways_to_say(word, sounds)


def test_the_table_joins_a_words_entries_and_carries_the_notice():
    header, entries = table_text("bead B IY1 D\nbead(2) B EH1 D # a remark\nb. B IY1\n", "One\n\nTwo\n").split("\n\n")
    assert entries == f"bead {sounds_named('B IY D')},{sounds_named('B EH D')}\n"
    assert header.endswith("# One\n#\n# Two")
    assert "Carnegie Mellon University. All rights reserved." in SOUNDS_TABLE.read_text("utf-8")[:1000]


@pytest.mark.parametrize(("table", "derive"), [(RIVALS_TABLE, rivals_text), (SPINES_TABLE, spines_text)])
def test_a_derived_table_is_up_to_date(table, derive):
    is_current = table.read_text("utf-8") == derive()  # pytest would take minutes to show how they differ
    assert is_current, "Run python -m tools.derive_english"


def test_fitting_learns_from_both_sides_and_writes_a_table_that_the_scorer_reads(tmp_path, monkeypatch):
    def spelled(letter, latin, endings):
        return {(f"{letter}ो{native}", f"{latin}o{ending}"): 20.0 for native, ending in endings}

    def accepted(rules, pairs):
        matcher = Matcher(route._replace(tables=(CostTable(rules, ["with:Devanagari"]),)), Vocabulary(), 300)
        return {sum(letter.cost for letter in matcher.cheapest_way(*pair)) <= ALLOWANCE for pair in pairs}

    # These writers spell ग as gh, which the written table refuses, and never ज as z, which it accepts.
    seen, unseen = ENDINGS[::2], ENDINGS[1::2]
    examples = Examples(spelled("ग", "gh", seen), spelled("ज", "z", seen), {}, *[spelled("ज", "z", unseen)] * 2)
    route, written = latin_route(HINDI), read_cost_rules("languages/hi")
    lines = table_lines(HINDI, fit(HINDI, examples, missed=0.02, log=lambda _: None))
    (tmp_path / "learned.txt").write_text("\n".join(lines), encoding="utf-8")
    monkeypatch.setattr(table_files, "TABLES", tmp_path)
    fitted = written + read_cost_rules("learned")
    assert [accepted(rules, spelled("ग", "gh", unseen)) for rules in (written, fitted)] == [{False}, {True}]
    assert [accepted(rules, spelled("ज", "z", unseen)) for rules in (written, fitted)] == [{True}, {False}]


def test_the_tuning_part_is_not_fitted_to():
    rows = [[f"कि{native}", f"ki{latin}"] for native, latin in ENDINGS]
    examples = examples_from(HINDI, rows, rows, [])
    fitted = {part_of(native) for group in examples[:3] for native, _ in group}
    assert fitted == {"fit", "report"}
    assert {part_of(native) for group in examples[3:] for native, _ in group} == {"tune"}


def test_unseen_pairs_leave_out_the_words_of_the_sentences_and_the_same_files(tmp_path):
    files = {
        "hi/lexicons/hi.translit.sampled.train.tsv": "नाम\tnaam\t1\n",
        "hi/lexicons/hi.translit.sampled.dev.tsv": "काम\tkaam\t2\nदाम\tdaam\t1\nबस\tbus\t1\n",
        "hi/romanized/hi.romanized.rejoined.dev.native.txt": "यह दाम।\n",
        "hi/romanized/hi.romanized.rejoined.dev.roman.txt": "yah daam.\n",
        "hi.english.tsv": "reference\tprediction\nबस\tbus\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    right, wrong = unseen_pairs(tmp_path, "hi", "dev", [tmp_path / "hi.english.tsv"])
    assert (right, wrong) == ([("काम", "kaam")] * 2, [("नाम", "kaam")] * 2)
