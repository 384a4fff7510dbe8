"""Tables of several systems, as people keep them, and the options of `score` and `compare` that decide."""

import csv
import io
import json
import re
import subprocess
import sys

import pytest

from sn_wer.files import read_systems, read_table
from sn_wer.reports.tables import Table, draw

CLIPS = [("घर चलो जी", "ghar chalo ji", "घर चलो"), ("वह कल गया", "vah kal gaya", "वह कल आया")]
RATES = {"a": 0, "b": 1 / 3}


def long_table(header="id,system", cells="u{clip},{name}"):
    rows = [
        f"{cells.format(clip=clip, name=name)},{reference},{text}"
        for clip, (reference, *texts) in enumerate(CLIPS)
        for name, text in zip(RATES, texts, strict=True)
    ]
    return "\n".join([f"{header},reference,prediction", *rows, ""])


def wide_table(header="reference,a,b", cells="{}"):
    return "\n".join([header, *(cells.format(",".join(texts)) for texts in CLIPS), ""])


@pytest.fixture
def rates(command):
    def rates(*arguments):
        ran = command("compare", *arguments, "--json")
        assert ran.status == 0, ran.err
        return {entry["name"]: entry["sn_wer"] for entry in json.loads(ran.out)["systems"]}

    return rates


LONG = [
    long_table(),
    long_table("filename,Model", "{clip}.wav,{name}"),
    long_table("provider", "{name}"),
    long_table("id,provider,model", "u{clip},acme,{name}"),
    long_table("id,provider,model", "u{clip},{name},latest"),
    long_table("id,system", "{name}{clip},{name}"),
    long_table("audio,system", "call.wav,{name}"),
    long_table("backend_id,eval_id", "{name},u{clip}"),
    long_table("id,backend", "{name}{clip},{name}"),
    long_table("id,contender", "u{clip},{name}"),
    long_table("file,model,contender", "{clip}.wav,latest,{name}"),
    long_table("contender", "{name}"),
    long_table("contender", "{name}").replace("a,घर चलो जी", "a ,घर  चलो जी"),
]


@pytest.mark.parametrize(
    "table",
    [*LONG, wide_table(), wide_table("reference,a,b,speaker,wer,blank", "{},asha,0.5,"), f"Results\n{wide_table()}"],
)
def test_compare_finds_the_systems_of_one_table(rates, write, table):
    assert rates(write("t.csv", table)) == RATES


@pytest.mark.parametrize("table", LONG)
def test_score_never_pools_rivals(command, write, table):
    ran = command("score", write("t.csv", table))
    assert (ran.status, ran.out, "holds several systems" in ran.err) == (2, "", True)
    pooled = command("score", write("t.csv", table), "--system-column", "", "--id-column", "", "--json")
    assert json.loads(pooled.out)["sn_wer"] == 1 / 6


@pytest.mark.parametrize("ids", [[], ["--id-column", ""]])
def test_score_by_system_gives_each_its_own_line_and_no_headline(command, write, tmp_path, ids):
    table = write("t.csv", "id,system,ref,hyp\nu1,a,घर चलो,घर चलो\nu1,b,घर चलो,घर\n")
    ran = command("score", table, "--by", "system", *ids, "--fail-above", "0.3", "--report", tmp_path / "r.html")
    assert (ran.status, "SN-WER of b is 50.00%" in ran.err, "50.0%" in ran.out) == (1, True, True)
    assert "25.0%" not in ran.out + (tmp_path / "r.html").read_text("utf-8").partition("<body")[2]
    assert json.loads(command("score", table, "--by", "system", *ids, "--json").out)["by"]["system"]["b"]["wer"] == 0.5


def test_a_model_column_that_only_describes_the_rows_is_scored_as_one(command, write):
    table = write("t.csv", "id,model,ref,hyp\nu1,phone,घर चलो,घर\nu2,tablet,कल आओ,कल आओ\n")
    assert json.loads(command("score", table, "--json").out)["sn_wer"] == 0.25


@pytest.mark.parametrize(
    "table",
    [
        long_table("speaker", "{name}"),
        long_table("id,room", "{name}{clip},{name}"),
        long_table("take", "{name}") + "".join(long_table("take", "{name}").splitlines(True)[1:]) * 3,
    ],
)
def test_people_who_say_the_same_sentences_are_no_systems(command, write, table):
    assert json.loads(command("score", write("t.csv", table), "--json").out)["sn_wer"] == 1 / 6


def test_a_column_of_systems_under_any_name(command, rates, write):
    table = write("t.csv", long_table("contender,id", "{name},u{clip}"))
    assert "in the column 'contender', such as 'a' and 'b'" in command("score", table).err
    assert "are not pooled" in command("score", table, "--by", "contender").out
    assert json.loads(command("score", table, "--where", "contender=b", "--json").out)["sn_wer"] == 1 / 3
    assert rates("--references", write("ref.txt", "u0 घर चलो जी\nu1 वह कल गया\n"), table) == RATES


@pytest.mark.parametrize("failed", ["", "ERROR"])
def test_a_system_whose_first_rows_failed_is_still_a_system(rates, write, failed):
    rows = [
        f"घर चलो {number},घर {number},घर {number},{failed if number < 250 else f'घर चलो {number}'}"
        for number in range(1000)
    ]
    assert rates(write("t.csv", "\n".join(["ref,a,b,late", *rows]))) == {"a": 1 / 3, "b": 1 / 3, "late": 0.25}


def test_a_column_of_transcripts_that_is_not_scored_is_named(command, write):
    table = write("t.csv", wide_table("reference,prediction,whisper,speaker", "{},asha"))
    for arguments in (("score", table), ("compare", table, write("u.csv", wide_table("reference,hyp,b")))):
        ran = command(*arguments)
        assert (ran.status, "not scored, under 'whisper'" in ran.err, "speaker" in ran.err) == (0, True, False)
    assert command("compare", table).err == command("score", table, "--prediction-column", "whisper").err == ""


def test_columns_can_be_named(rates, write):
    assert rates(write("l.csv", long_table("id,run")), "--system-column", "run") == RATES
    chosen = "--prediction-column", "b", "--prediction-column", "a"
    assert list(rates(write("w.csv", wide_table()), *chosen).items()) == list(RATES.items())[::-1]


def test_a_table_from_a_pipe(rates, monkeypatch):
    for table in (long_table(), wide_table()):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(table.encode())))
        assert rates("-") == RATES


def test_a_table_beside_another_file(rates, write):
    other = write("c.csv", "id,model,ref,hyp\nu1,x,वह कल गया,\nu0,x,घर चलो जी,\n")
    assert rates(write("t.csv", long_table()), other) == RATES | {"c.csv": 1}


def test_several_systems_against_references_of_their_own(rates, write):
    references = "--references", write("ref.txt", "u0 घर चलो जी\nu1 वह कल गया\n")
    assert rates(*references, write("l.csv", long_table())) == RATES
    wide = write("w.csv", "id,a,b\nu1,vah kal gaya,वह कल आया\nu0,ghar chalo ji,घर चलो\n")
    assert rates(*references, wide, "--prediction-column", "a", "--prediction-column", "b") == RATES


def test_a_long_table_is_split_whole_and_in_order(write):
    lines = [f"{clip},{name},घर,{name}{clip}" for clip in range(6000) for name in "ab"]
    systems = read_systems(write("t.csv", "\n".join(["id,system,ref,hyp", *lines])))
    texts = [(a.pair.prediction, b.pair.prediction) for a, b in zip(systems["a"], systems["b"], strict=True)]
    assert texts == [(f"a{clip}", f"b{clip}") for clip in range(6000)]


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ("ref,hyp\nघर,घर\n", [], "holds one system"),
        ("x,y\nघर,घर\n", [], "no reference column"),
        ("ref,hyp\n", [], "no rows"),
        (long_table() + "u2,a,घर,घर\n", [], "b lacks 1 id"),
        (long_table() + "u1,a,घर,घर\n", [], "line 6: the id 'u1' is repeated"),
        (long_table() + "u2,,घर,घर\n", [], "some rows name no system"),
        (long_table(), ["--system-column", "run"], "no column 'run'"),
        (wide_table(), ["--prediction-column", "a"] * 2, "'a' comes twice"),
        (wide_table(), ["--prediction-column", "a", "--prediction-column", "c"], "no column 'c'"),
        (wide_table("reference,a,b,english", "{},let us be off"), [], "'english' may or may not be"),
        ("ref,a,b,poor\nघर,ghar,घर,बिल्ली\n", [], "'poor' may or may not be"),
        (wide_table("reference,normalized,b"), [], "from: --prediction-column normalized --prediction-column b"),
        ("system,ref,hyp\n" + "".join(f"s{index},a,a\n" for index in range(101)), [], "limit of 100"),
    ],
)
def test_a_doubtful_table_gets_a_message(command, write, table, options, message):
    ran = command("compare", write("t.csv", table), *options)
    assert (ran.status, ran.out, message in ran.err) == (2, "", True), ran.err


def test_a_files_name_is_an_id_where_there_is_no_other(write):
    def ids(table):
        return [row.id for row in read_table(write("t.csv", table))]

    assert ids("File Name,ref,hyp\na.wav,x,x\na.wav,y,y\n,z,z\n") == ["a.wav", "a.wav#2", "#1"]
    assert ids("filename,utt_id,ref,hyp\na.wav,u1,x,x\n") == ["u1"]
    assert ids('{"audio": {"bytes": ""}, "ref": "x", "hyp": "x"}\n') == [None]


def test_crossed_columns_reach_the_breakdown_and_the_utterances(command, write, tmp_path):
    table = write("t.csv", long_table("id,system,speaker,wer", "u{clip},{name},s{clip},x"))
    ran = command(
        "compare", table, "--by", "speaker,language", "--by", "wer", "--json", "--utterances", tmp_path / "u.csv"
    )
    groups = json.loads(ran.out)["systems"][1]["by"]["speaker,language"]
    assert {name: (result["deletions"], result["substitutions"]) for name, result in groups.items()} == {
        "s0 / hi": (1, 0),
        "s1 / hi": (0, 1),
    }
    rows = csv.DictReader((tmp_path / "u.csv").read_text("utf-8-sig").splitlines())
    assert [(row["system"], row["speaker"], row["language"], row["by_wer"], row["wer"][:3]) for row in rows] == [
        ("a", "s0", "hi", "x", "1.0"),
        ("a", "s1", "hi", "x", "1.0"),
        ("b", "s0", "hi", "x", "0.3"),
        ("b", "s1", "hi", "x", "0.3"),
    ]


@pytest.mark.parametrize(("limit", "status"), [("0.24", 1), ("0.25", 0), ("24.9%", 1), ("25%", 0), ("0", 1)])
def test_fail_above_goes_by_sn_wer_and_still_prints(command, write, limit, status):
    ran = command("score", write("t.csv", "ref,hyp\nमैं घर में हूँ,मैं ghar में हूं\n"), "--fail-above", limit, "--json")
    assert (ran.status, json.loads(ran.out)["sn_wer"], "25.00%, which is above" in ran.err) == (status, 0.25, status)


def test_fail_above_covers_every_system_and_refuses_a_limit_that_cannot_fail(command, write):
    ran = command("compare", write("t.csv", long_table()), "--fail-above", "0.1")
    assert (ran.status, ran.err) == (1, "sn-wer: the SN-WER of b is 33.33%, which is above 10.00%.\n")
    for limit in ("15", "nan", "-1", "low"):
        with pytest.raises(SystemExit, match="2"):
            command("compare", write("t.csv", long_table()), f"--fail-above={limit}")


@pytest.mark.parametrize("width", [30, 40, 60, 80])
def test_a_narrow_terminal_folds_no_figure(width):
    figures = ["100.0%", "12.5% to 118.7%", "1,234,567", "-11.9 to +33.3", "<0.001"]
    rows = [("a-system-with-a-very-long-name", *figures, "behind another system")]
    header = "System", "Lexical WER", "95% interval", "Words", "Gap", "p", "Verdict"
    text = draw([Table("A title", header, rows, ["It leads by 12.5 points. " * 9], (0, 6))], width=width)
    assert max(map(len, text.splitlines())) <= width
    assert all(figure in text for figure in figures)
    assert len(re.findall(r"\b12\.5\b(?!%)", text)) == 9


def test_the_command_leaves_scipys_statistics_unloaded(root):
    code = "import sys; from sn_wer.cli.main import main; sys.exit(main(sys.argv[1:]) or 'scipy.stats' in sys.modules)"
    subprocess.run([sys.executable, "-c", code, "score", root / "examples/hindi.tsv"], check=True, capture_output=True)


@pytest.mark.parametrize("column", ["system", "backend"])
def test_a_name_in_two_unicode_forms_is_one_system(column, command, write):
    rows = "u1,caf\u00e9,घर चलो अब,ghar\nu1,b,घर चलो अब,x\nu2,cafe\u0301,कल आना है,kal\nu2,b,कल आना है,y\n"
    path = write("a.csv", f"id,{column},ref,hyp\n{rows}")
    assert json.loads(command("compare", path, "--json").out)["best"] == ["caf\u00e9", "b"]
    assert list(json.loads(command("score", path, "--by", column, "--json").out)["by"][column]) == ["b", "caf\u00e9"]
