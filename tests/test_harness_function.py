"""A Python function as the model, and the verdict on several models."""

import json
import re
import subprocess
import sys
import threading
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile
import speech_fixtures as made

from sn_wer import InputError, harness

TEXTS = ["कमल घर", "राम का नाम", "लाल नल"]
SAYS = "def hear(audio, language):\n    return {}\n"


@pytest.fixture
def clips(tmp_path):
    return made.save_manifest(tmp_path / "audio", TEXTS)


@pytest.fixture
def run(command, clips, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(*models, extra=("--json",)):
        named = [part for model in models for part in ("--model", model)]
        ran = command("run", *named, "--dataset", clips, "-l", "hindi", "--output", "runs", *extra)
        if ran.status < 2 and "--json" in extra:
            ran.json = json.loads(ran.out)
            ran.first = ran.json["runs"][0]
            ran.rows = made.read_rows(tmp_path / ran.first["folder"] / "transcripts.jsonl")
        return ran

    return run


@pytest.mark.parametrize("model", ["own/asr.py:hear", "own.asr_module:hear"])
def test_it_gets_16_khz_mono_and_the_code_and_may_print_and_import_its_neighbours(run, write, tmp_path, model):
    source = "print('loading')\n" + SAYS.format("print('hearing') or f' {audio.shape} {audio.dtype} {language} '")
    write("own/asr_neighbour.py", "")
    write("own/asr.py", f"import asr_neighbour\n{source}")
    write("own/asr_module.py", source)
    soundfile.write(tmp_path / "audio/0.wav", made.noise(0, 2, 44_100, 2), 44_100)
    ran = run(model)
    assert (ran.status, ran.rows[0]["prediction"], ran.err.count("hearing")) == (0, "(32000,) float32 hi", 3)
    assert str(tmp_path) not in (tmp_path / ran.first["folder"] / "run.json").read_text()


def test_transcripts_are_reused_only_while_the_source_is_the_same(run, write):
    for word, reused in (("कल", 0), ("कल", 3), ("नल", 0), ("कल", 3)):
        write("asr.py", SAYS.format(repr(word)))
        ran = run("asr.py:hear")
        assert (ran.first["clips"]["reused"], ran.rows[0]["prediction"]) == (reused, word)


def test_the_file_that_defines_an_imported_function_is_its_source_too(run, write):
    write("asr.py", "from asr_inner import hear")
    for comment, reused in (("", 0), ("", 3), ("# edited", 0)):
        write("asr_inner.py", SAYS.format("'कल'") + comment)
        assert run("asr.py:hear").first["clips"]["reused"] == reused


@pytest.mark.parametrize(
    ("fault", "reason"), [("1 / 0", "ZeroDivisionError: division by zero, at asr.py line 3"), ("None", "NoneType")]
)
def test_a_clip_that_fails_is_left_out_named_and_tried_again(run, write, monkeypatch, fault, reason):
    write("asr.py", "import os\n" + SAYS.format(f"({fault}) if len(audio) > 4000 and os.getenv('BROKEN') else ''"))
    monkeypatch.setenv("BROKEN", "1")
    ran = run("asr.py:hear")
    assert (ran.status, [row["id"] for row in ran.rows]) == (1, ["0.wav", "2.wav"])
    assert reason in ran.first["failed"]["1.wav"]
    assert "1 failed clip(s) left out: 1.wav" in run("asr.py:hear", extra=()).out
    monkeypatch.delenv("BROKEN")
    ran = run("asr.py:hear")
    assert (ran.status, len(ran.rows), ran.first["clips"]["reused"]) == (0, 3, 2)


def test_a_model_that_only_fails_is_given_up_and_the_next_one_runs(run, write, tmp_path):
    made.save_manifest(tmp_path / "audio", made.STORED_SENTENCES)
    write("asr.py", SAYS.format("''") + "def broken(audio, language):\n    return typo")
    ran = run("asr.py:broken", "asr.py:hear")
    reasons = [reason.split()[0] for reason in ran.first["failed"].values()]
    assert (ran.status, reasons.count("NameError:"), reasons.count("not")) == (1, 8, 22)
    assert (ran.rows, ran.json["runs"][1]["clips"]["scored"]) == ([], 30)


@pytest.mark.parametrize(
    ("model", "source", "message"),
    [
        ("absent.py:hear", "", "There is no file absent.py"),
        ("absent_module:hear", "", "No module named 'absent_module'"),
        ("asr.py:listen", "", "has no function 'listen'"),
        ("asr.py:hear", "\nimport absent_sdk", "'absent_sdk', at asr.py line 2"),
        ("asr.py:hear", "def hear(:", "SyntaxError"),
        ("asr.py:hear", "raise SystemExit(0)", "could not be imported"),
        ("asr.py:hear", "hear = 3", "function of (audio, language)"),
        ("asr.py:hear", "def hear(audio): ...", "function of (audio, language)"),
        ("asr.py:hear", "async def hear(audio, language): ...", "function of (audio, language)"),
        ("asr.py", "", "FILE.py:NAME"),
    ],
)
def test_mistakes_get_one_line(run, write, model, source, message):
    write("asr.py", source)
    ran = run(model)
    assert (ran.status, ran.err.count("\n"), message in ran.err) == (2, 1, True)


@pytest.mark.parametrize(
    ("model", "file", "content"),
    [("a.nemo", "a.nemo", ""), ("own", "own/a.nemo", ""), ("own", "own/config.json", '{"model_type": "conformer"}')],
)
def test_a_model_that_we_cannot_load_is_shown_the_other_ways(run, write, model, file, content):
    write(file, content)
    said = run(model).err
    assert ("FILE.py:NAME" in said, "--endpoint" in said, "login" in said) == (True, True, False)


def test_a_function_needs_no_torch_and_a_checkpoint_says_that_it_does(clips, write, tmp_path):
    write("asr.py", SAYS.format("'कमल घर'"))
    write("whisper/config.json", '{"model_type": "whisper"}')
    for model, status, said in (("asr.py:hear", 0, "Runs"), ("whisper", 2, 'pip install ".[asr]"')):
        arguments = ["run", "--model", model, "--dataset", clips, "-l", "hi", "--output", "runs"]
        ran = subprocess.run([*made.WITHOUT_TORCH, *arguments], cwd=tmp_path, capture_output=True, text=True)
        assert (ran.returncode, said in ran.stdout + ran.stderr) == (status, True)


def test_the_manuals_nemo_example(run, write, root, monkeypatch):
    (example,) = re.findall(
        r"```py\n(# my_model.py\n.*?)```", (root / "docs/evaluate-a-model.md").read_text("utf-8"), re.S
    )
    write("my_model.py", example)
    model = SimpleNamespace(transcribe=lambda batch, **_: [SimpleNamespace(text=made.heard(one)) for one in batch])
    stand_in = SimpleNamespace(ASRModel=SimpleNamespace(restore_from=lambda _: model))
    monkeypatch.setitem(sys.modules, "nemo.collections.asr.models", stand_in)
    assert run("my_model.py:transcribe").first["result"]["wer"] == 0


def hear(audio, language, suffix=""):
    return made.heard(audio) + suffix


class Model:
    def __call__(self, audio, language):
        return hear(audio, language)


@pytest.mark.parametrize(
    ("models", "reused"),
    [
        (hear, 3),
        ({"mine": partial(hear, suffix="")}, 3),
        ({"mine": Model()}, 3),
        ({"mine": Model().__call__}, 3),
        # Another of each kind would have the same name and source, and could write something else.
        (partial(hear, suffix=""), 0),
        ([Model()], 0),
        (lambda audio, language: hear(audio, language), 0),
    ],
)
def test_any_callable_from_python(clips, tmp_path, capsys, models, reused):
    for _ in range(2):
        (outcome,) = harness.run(models, clips, "hi", output=tmp_path / "runs").runs
    assert (outcome.result.wer, outcome.clips.reused) == (0, reused)
    assert ("will not be reused" in capsys.readouterr().err) == (not reused)


def test_two_functions_of_one_file_under_one_name_are_two_models(clips, tmp_path):
    for function, wer in ((hear, 0), (lambda audio, language: "", 1)):
        assert harness.run({"mine": function}, clips, "hi", output=tmp_path / "runs").runs[0].result.wer == wer


def test_a_function_is_called_in_the_main_thread_unless_asked_otherwise(clips, tmp_path):
    threads, together = set(), threading.Barrier(3, timeout=30)
    harness.run(lambda *_: threads.add(threading.current_thread()) or "", clips, "hi", output=tmp_path)
    assert threads == {threading.main_thread()}
    results = harness.run(
        lambda *given: (together.wait(), hear(*given))[1], clips, "hi", output=tmp_path, concurrency=3
    )
    assert (results.runs[0].clips.scored, results.runs[0].result.wer) == (3, 0)


@pytest.mark.parametrize("option", [{"limt": 2}, {"limit": 0}, {"engine": "onnx"}])
def test_a_wrong_option_from_python_is_named(clips, tmp_path, option):
    with pytest.raises(InputError, match=next(iter(option))):
        harness.run(hear, clips, "hi", output=tmp_path, **option)


def test_several_models_end_with_the_verdict_of_compare(run, command, write, tmp_path):
    made.save_manifest(tmp_path / "audio", made.STORED_SENTENCES)
    write("asr.py", "from speech_fixtures import heard\ngood = lambda a, _: heard(a)\nbad = lambda a, _: 'कुछ और'")
    ran = run("asr.py:bad", "asr.py:good")
    files = [
        write(one["model"], (tmp_path / one["folder"] / "transcripts.jsonl").read_bytes()) for one in ran.json["runs"]
    ]
    files = [file.rename(f"{file.name}.jsonl") for file in files]
    (verdict,) = ran.json["verdicts"]
    compared = json.loads(command("compare", *files, "--json").out.replace(".jsonl", ""))
    assert verdict == {"dataset": "clips", "language": "hi", "left_out": []} | compared
    printed = run("asr.py:bad", "asr.py:good", extra=()).out
    assert "asr.py:good is better than asr.py:bad" in printed.partition("The verdict on clips, hi")[2]
    assert run("asr.py:good").json["verdicts"] == []


def test_each_language_has_a_verdict_on_the_clips_that_all_models_transcribed(clips, tmp_path):
    models = {
        "whole": hear,
        "gaps": lambda audio, language: None if np.size(audio) > 4000 else "",
        "none": lambda *_: 0,
    }
    verdicts = harness.run(models, clips, ["hi", "mr"], output=tmp_path / "runs").verdicts
    assert [(one.language, one.left_out, one.comparison.units) for one in verdicts] == [
        ("hi", ["1.wav"], 2), ("mr", ["1.wav"], 2),
    ]  # fmt: skip
    assert "leaves out 1 clip(s)" in verdicts[0].tables()[0].notes[0]
