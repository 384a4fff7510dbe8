import csv
import io
import json
import os
import subprocess
import sys

import pytest

import sn_wer
from sn_wer.scoring.result import FIELDS

HOSTILE = "=1+1 <b>[red]x|y_$&\\input\x1b[2J"


@pytest.fixture
def examples(root):
    return root / "examples/hindi.tsv", root / "examples/hindi-native.tsv"


@pytest.fixture
def hostile(write):
    row = {"id": HOSTILE, "group": HOSTILE, "reference": HOSTILE, "prediction": "@x\ud800"}
    return write("[bold]a_b.jsonl", json.dumps(row))


def test_the_table_a_newcomer_sees(command, examples):
    out = command("score", examples[0], "--language", "hi").out
    assert "6 utterances, 35 reference words, Hindi" in out
    assert "20 of 23 word errors (87%) were only script." in out


def test_json_is_alone_on_standard_output_and_matches_python(command, examples, tmp_path):
    ran = command("score", examples[0], "--json", "--align", "--report", tmp_path / "r.html", "--by", "speaker")
    rows = [line.split("\t") for line in examples[0].read_text("utf-8").splitlines()[1:]]
    expected = sn_wer.score(references=[row[2] for row in rows], predictions=[row[3] for row in rows]).as_dict()
    printed = json.loads(ran.out)
    assert {name: printed[name] for name in FIELDS} == expected
    assert printed["by"]["speaker"]["asha"]["sn_wer"] == 0
    assert "≈" in ran.err


def test_scoring_options_reach_the_signature(command, examples, root):
    options = ["--keep-digits", "--keep-punctuation", "--accepted-pairs", root / "examples/brands.txt"]
    signature = json.loads(command("score", examples[0], "--json", *options).out)["signature"]
    assert "punct:kept|digits:kept" in signature
    assert "pairs:none" not in signature


def test_compare_tables_and_plain_files(command, examples, write):
    printed = json.loads(command("compare", *examples, examples[0], "--json", "--resample-by", "speaker").out)
    assert [entry["p_value"] == 1 for entry in printed["comparisons"]] == [False, True]
    assert printed["ranking"]["wer"][0] == "hindi-native.tsv"
    files = write("ref", "u1 घर\nu2 नाम\n"), write("a/text", "u2 naam\nu1 ghar\n"), write("b/text", "u1 घर\nu2 काम\n")
    assert (
        "By plain WER, a is 50.0 points behind b: 100.0 script, less 50.0"
        in command("compare", "--references", *files).out
    )
    assert (
        json.loads(command("score", "--references", files[0], "--predictions", files[1], "--json").out)["sn_wer"] == 0
    )


def test_alignment_in_the_terminal(command, write):
    lines = command("score", write("a.tsv", "ref\thyp\nघर कल अब\tghar pal अब\n"), "--align").out.splitlines()
    assert "\n".join(["ref  घर    कल   अब", "pred ghar  pal  अब", "     ≈     ×"]) in "\n".join(lines)


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        ("text", "=1+1 <b>[red]x|y_$&\\input\\x1b[2J"),
        ("markdown", r"=1+1 \<b\>\[red\]x\|y\_\$\&\\input\\x1b\[2J"),
        ("latex", r"\textless{}b\textgreater{}{[}red{]}x\textbar{}y\_\$\&\textbackslash{}input"),
    ],
)
def test_users_text_stays_text(command, hostile, style, expected):
    ran = command("score", hostile, "--by", "group", "--format", style, "--align", "--keep-punctuation")
    assert expected in ran.out
    assert "\x1b" not in ran.out + ran.err


def test_utterance_files(command, hostile, examples, tmp_path):
    command("score", hostile, "--utterances", tmp_path / "rows.csv")
    (row,) = csv.DictReader((tmp_path / "rows.csv").read_text("utf-8-sig").splitlines())
    assert (row["id"][:5], row["reference"][:2], row["prediction"][:2]) == ("'=1+1", "'=", "'@")
    command("score", examples[0], "--utterances", tmp_path / "rows.jsonl")
    first = json.loads((tmp_path / "rows.jsonl").read_text("utf-8").splitlines()[0])
    assert first["rewritten_prediction"] == first["rewritten_reference"] == "मुझे कल सुबह दिल्ली जाना है"


def test_no_output_costs_an_input_or_an_earlier_output(command, write):
    good, bad = write("a.tsv", "ref\thyp\na\tb\n"), write("b.tsv", "ref\thyp\na\tb\nc\n")
    earlier = good.with_name("rows.jsonl")
    command("score", good, "--utterances", earlier)
    before = [path.read_text() for path in (good, bad, earlier)]
    for arguments in ([good, "--utterances", good], [good, "--report", bad], [bad, "--utterances", earlier]):
        assert command("score", *arguments).status == 2
    assert [path.read_text() for path in (good, bad, earlier)] == before
    assert len(list(good.parent.iterdir())) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.tsv"], "missing.tsv: No such file"),
        ([], "Give one table"),
        (["{}", "--language", "xx"], "Choose from"),
        (["{}", "--by", "accent"], "no column 'accent'"),
        (["{}", "--layout", "trn"], "--layout goes with --references"),
        (["{}", "--utterances", "rows.pdf"], ".jsonl, .csv or .tsv"),
        (["{}", "--prediction-column", "a", "--prediction-column", "b"], "--prediction-column takes one value"),
        (["{}", "-l", "hi", "--language=ta"], "--language takes one value"),
        (["{}", "--seed", "0", "--seed", "0"], "--seed takes one value"),
        (["--references", "-", "--predictions", "-"], "standard input can be read only once"),
        (["{}", "--report", "-"], "Give the output a file's name"),
    ],
)
def test_a_mistake_is_one_line_and_a_failing_status(command, examples, arguments, message):
    ran = command("score", *(argument.format(examples[0]) for argument in arguments))
    assert (ran.status, ran.out, ran.err.count("\n"), message in ran.err) == (2, "", 1, True)


@pytest.mark.parametrize("name", ["compare", "explain", "run", "validate"])
def test_no_command_keeps_only_the_last_value(command, name):
    ran = command(name, "--accepted-pairs", "a", "--accepted-pairs", "b")
    assert (ran.status, "--accepted-pairs takes one value" in ran.err) == (2, True)


def test_each_column_of_a_wide_table_can_be_scored(command, write):
    path = write("wide.csv", "id,reference,whisper,mms\nu1,घर चलो,ghar jao,घर चलो\n")
    rates = [command("score", path, "--prediction-column", name, "--json").out for name in ("whisper", "mms")]
    assert [json.loads(out)["sn_wer"] for out in rates] == [0.5, 0]


def test_a_dash_is_standard_input(command, write, monkeypatch):
    def piped(text, *arguments):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return command(*arguments, "--json")

    table, references = "ref\thyp\nघर चलो\tghar jao\n", write("ref.txt", "u1 घर चलो\n")
    assert json.loads(piped(table, "score", "-").out)["sn_wer"] == 0.5
    ran = piped("id,text\nu1,ghar jao\n", "compare", "--references", references, references, "-")
    assert json.loads(ran.out)["ranking"]["wer"] == ["ref.txt", "stdin"]
    assert "standard input, line 3" in piped(table + "a\n", "score", "-").err
    assert "only once" in piped(table, "compare", "--references", "-", references, references).err


def test_explain(command):
    assert command("explain", "घर", "ghar", "--language", "hi").out.startswith(
        "घर and ghar match in Hindi: only the script differs"
    )
    assert json.loads(command("explain", "कम", "kaam", "--json").out)["matches"] is False


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_progress_shows_on_a_terminal_and_a_pipe_can_be_read(examples):
    reader, terminal = os.openpty()
    out = subprocess.check_output(
        [sys.executable, "-m", "sn_wer", "score", "/dev/stdin", "--json"],
        input=examples[0].read_bytes(),
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
    )
    os.close(terminal)
    assert json.loads(out)["reference_words"] == 35
    assert b"stdin" in os.read(reader, 10_000)
    os.close(reader)
