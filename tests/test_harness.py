"""`sn-wer run`, with real models, over each kind of data set."""

import json
import shutil
import signal
import socket
import subprocess
import sys
import time

import numpy as np
import pytest
import soundfile
import speech_fixtures as made
import torch
import transformers
from mock_hub import mock_hub

from sn_wer.harness.data import streamed
from sn_wer.harness.data.clips import Clip, read_samples
from sn_wer.harness.models.checkpoint import Checkpoint
from sn_wer.harness.models.ctc import UNKNOWN_LETTER, CtcRecognizer
from sn_wer.harness.paper_grid import PAPER_DATA, PAPER_MODELS
from sn_wer.harness.run_folder import RunFolder

WHISPER = "openai/whisper-tiny"


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    shelf = tmp_path_factory.mktemp("shelf")
    made.save_ctc(shelf / "ctc")
    made.save_mms(shelf / "mms")
    for locale in ("hi", "ta", "ur", "or", "pa-IN"):
        made.save_common_voice(shelf / "cv", locale)
    made.save_parquet(shelf / "fleurs/parquet-data/hi_in/test-00000-of-00001.parquet")
    return shelf


@pytest.fixture
def run(command, shelf, tmp_path):
    def run(*extra, model=shelf / "ctc", dataset="common-voice", folder=shelf / "cv", language="hi", output="runs"):
        data = ["--dataset", dataset, *(["--data-dir", folder] if folder else []), "--language", language]
        device = [] if "--device" in extra else ["--device", "cpu"]
        return command("run", "--model", model, *data, "--output", tmp_path / output, *device, *extra)

    return run


def transcripts(folder, language="hi"):
    (path,) = folder.glob(f"*/*/{language}/transcripts.jsonl")
    return made.read_rows(path)


def test_common_voice_gives_transcripts_scores_and_a_report(run, command, shelf, tmp_path):
    ran = run("--json", folder=shelf / "cv/hi")
    folder = tmp_path / "runs/ctc/common-voice/hi"
    record = json.loads((folder / "run.json").read_text("utf-8"))
    (outcome,) = json.loads(ran.out)["runs"]
    assert [row["reference"] for row in transcripts(tmp_path / "runs")] == made.SENTENCES
    assert (ran.status, record["format_version"], record["signature"]) == (0, 2, outcome["result"]["signature"])
    assert record["sessions"][0]["versions"]["transformers"] == transformers.__version__
    assert outcome["real_time_factor"] > 0
    assert (folder / "report.html").exists()
    scored = json.loads(command("score", folder / "transcripts.jsonl", "--json", "--by", "speaker").out)
    assert scored["sn_wer"] == outcome["result"]["sn_wer"]


def test_fleurs_is_keyed_by_file_name(run, shelf, tmp_path):
    run(dataset="fleurs", folder=shelf / "fleurs")
    assert [(row["id"], row["reference"]) for row in transcripts(tmp_path / "runs")] == [
        ("000.wav", "घर"), ("100.wav", "घर"), ("200.wav", "कमल"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("classes", "names"), [(None, ["male", "female", "male"]), (["female", "male"], ["female", "male", "female"])]
)
@pytest.mark.parametrize("dataset", ["fleurs", "repository"])
def test_a_gender_is_a_name(run, tmp_path, dataset, classes, names):
    made.save_parquet(tmp_path / "repository/hi_in/test-0.parquet", genders=classes)
    if dataset == "fleurs":
        run(dataset=dataset, folder=tmp_path / "repository")
    else:
        run(dataset=tmp_path / dataset, folder=None)
        names = names if classes else ["0", "1", "0"]  # only FLEURS's numbers are known to us
    assert [row["gender"] for row in transcripts(tmp_path / "runs")] == names


@pytest.mark.parametrize(
    ("span", "heard"),
    [
        ({"duration": 1}, "घर"),
        ({"Duration": "1,0"}, "घर"),
        ({"offset": 1.0}, "कल"),
        ({"offset": 0, "duration": 2.24}, "घर क"),
        *(({"duration": whole}, "घर कल") for whole in (0, None, "", float("nan"), 2, 2.3, 2380)),
    ],
)
def test_a_duration_cuts_a_clip_unless_it_is_only_its_length_rounded(run, write, tmp_path, span, heard):
    made.speak(tmp_path / "a.wav", "घर" + " " * 108 + "कककल")  # 2.38 s, with the last letter at 2.26
    manifest = write("nemo.json", json.dumps({"audio_filepath": "a.wav", "text": "घर", **span}))
    run(model=made.save_echo(tmp_path / "echo"), dataset=manifest, folder=None)
    assert transcripts(tmp_path / "runs")[0]["prediction"] == heard


@pytest.mark.parametrize("duration", [-1, "inf", "0:03"])
def test_a_duration_that_is_no_length_is_refused(run, write, duration):
    ran = run(dataset=write("list.csv", f"audio,text,duration\na.wav,a,{duration}\n"), folder=None)
    assert (ran.status, "is no offset or duration" in ran.err) == (2, True)


def test_fleurs_is_streamed_from_the_hub_at_its_pinned_revision(run, shelf, tmp_path):
    arguments = ["run", "--model", shelf / "ctc", "--dataset", "fleurs", "-l", "hi", "--output", tmp_path / "hub"]
    with mock_hub(tmp_path / "home", **{"google/fleurs": shelf / "fleurs"}) as hub:
        subprocess.run([sys.executable, "-m", "sn_wer", *arguments, "--device", "cpu"], env=hub.environment, check=True)
    run(dataset="fleurs", folder=shelf / "fleurs")
    assert transcripts(tmp_path / "hub") == transcripts(tmp_path / "runs")
    assert {path.split("/")[5] for path in hub.asked if "/resolve/" in path} == {streamed.FLEURS_REVISION}


@pytest.mark.parametrize("as_common_voice", [False, True])
def test_a_repository_with_named_columns(run, tmp_path, as_common_voice):
    made.save_parquet(tmp_path / "repo/data/test-0.parquet", "words")
    options, dataset = (
        (["--repository", tmp_path / "repo"], "common-voice") if as_common_voice else ([], tmp_path / "repo")
    )
    assert "--reference-column" in run(*options, dataset=dataset, folder=None).err
    run(*options, "--reference-column", "words", "--limit", 2, dataset=dataset, folder=None)
    assert len(transcripts(tmp_path / "runs")) == 2


def test_a_manifest_names_and_counts_unreadable_clips(run, write, tmp_path):
    write("own/broken.wav", "not audio")
    soundfile.write(tmp_path / "own/a.flac", made.noise(1, 2, 8000, 2), 8000)
    soundfile.write(tmp_path / "own/short.wav", made.noise(1, 0.001), 16_000)
    entries = [{"audio_filepath": name, "text": "घर"} for name in ("a.flac", "broken.wav", "gone.wav", "short.wav")]
    entries.append({"audio_filepath": "a.flac", "text": "कल", "offset": 0.5, "duration": 1})
    ran = run(dataset=write("own/list.json", "\n".join(map(json.dumps, entries))), folder=None)
    assert ran.status == 1
    assert "2 unreadable clip(s)" in ran.out
    assert "broken.wav (not wav" in ran.out
    assert [(row["id"], row["duration"]) for row in transcripts(tmp_path / "runs")] == [
        ("a.flac", 2), ("short.wav", 0.001), ("a.flac@0.5", 1),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("name", "rate", "channels"), [("a.wav", 44_100, 2), ("a.flac", 8000, 1), ("a.mp3", 48_000, 2)]
)
def test_audio_becomes_mono_at_the_models_rate(tmp_path, name, rate, channels):
    tone = np.sin(2 * np.pi * 440 * np.arange(rate) / rate) / 2
    soundfile.write(tmp_path / name, np.stack([tone] * channels, axis=1), rate)
    samples = read_samples(Clip("", "", tmp_path / name), 16_000)
    assert samples.dtype == np.float32
    assert np.abs(np.fft.rfft(samples, 16_000)).argmax() == 440


def test_mms_switches_adapter_and_alphabet_and_loads_once(run, shelf, tmp_path, monkeypatch):
    loads, load = [], Checkpoint.load_model
    monkeypatch.setattr(Checkpoint, "load_model", lambda *given: loads.append(1) or load(*given))
    ran = run("-l", "ta", "-l", "ur", "-l", "pa", "-l", "gu", model=shelf / "mms")
    assert (ran.status, len(loads)) == (0, 1)
    assert "no adapter for Punjabi" in ran.err
    assert "Gujarati is not in this data set" in ran.err
    for code, adapter in (("hi", "hin"), ("ta", "tam"), ("ur", "urd-script_arabic")):
        written = {
            letter
            for row in transcripts(tmp_path / "runs", code)
            for letter in row["prediction"]
            if letter not in (" ", UNKNOWN_LETTER)
        }
        assert written
        assert written <= set(made.ALPHABETS[adapter])
    run("--batch-size", 3, model=shelf / "mms", language="ur", output="alone")
    assert transcripts(tmp_path / "alone", "ur") == transcripts(tmp_path / "runs", "ur")


def test_whisper_forces_the_language_but_detects_odia(run, tmp_path):
    ran = run("-l", "or", "--limit", 1, model=WHISPER)
    records = [RunFolder(tmp_path / f"runs/openai--whisper-tiny/common-voice/{code}").record() for code in ("hi", "or")]
    assert [record["settings"]["decoding"] for record in records] == [
        {"dtype": "float32", "language": language, "beams": 1, "max_new_tokens": 444}
        | {"temperature_fallback": False, "language_model": False}
        for language in ("hi", None)
    ]
    assert len(records[0]["settings"]["model"]["revision"]) == 40
    assert "Odia, so it runs with language detection" in ran.err


def test_ctrl_c_and_a_torn_line_resume_to_the_same_transcripts(run, tmp_path, monkeypatch):
    run(output="whole")
    transcribe, calls = CtcRecognizer.transcribe, []

    def interrupted(*arguments):
        calls.append(1)
        if len(calls) == 3:
            raise KeyboardInterrupt
        return transcribe(*arguments)

    monkeypatch.setattr(CtcRecognizer, "transcribe", interrupted)
    assert run().status == 130
    assert transcripts(tmp_path / "runs") == transcripts(tmp_path / "whole")[:2]
    for name in ("transcripts.jsonl", "journal/process-0.jsonl"):
        with (tmp_path / "runs/ctc/common-voice/hi" / name).open("ab") as file:
            file.write('{"id": "clip2.mp3", "reference": "रा'.encode()[:-1])
    assert (run().status, run().status, len(calls)) == (0, 0, 5)
    assert not list(tmp_path.rglob("earlier"))
    assert transcripts(tmp_path / "runs") == transcripts(tmp_path / "whole")


def run_arguments(shelf, folder, output):
    data = ["--dataset", "common-voice", "--data-dir", folder, "--language", "hi"]
    return ["run", "--model", shelf / "ctc", *data, "--device", "cpu", "--output", output]


def test_kill_9_resumes(run, shelf, tmp_path):
    corpus = made.save_common_voice(tmp_path / "cv", "hi", made.SENTENCES * 25)
    path = tmp_path / "runs/ctc/common-voice/hi/transcripts.jsonl"
    with subprocess.Popen(
        [sys.executable, "-m", "sn_wer", *run_arguments(shelf, corpus, tmp_path / "runs")]
    ) as process:
        while process.poll() is None and not (path.exists() and path.stat().st_size):
            time.sleep(0.005)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    run(folder=corpus)
    run(folder=corpus, output="whole")
    assert transcripts(tmp_path / "runs") == transcripts(tmp_path / "whole")


# One that is still there when Python exits aborts the process now and then. Only Linux lists them so.
LEAVES_NO_THREAD_OF_THE_GROUP = """
from pathlib import Path
from sn_wer.cli.main import main

assert main() == 0
assert not [name for name in Path("/proc/self/task").glob("*/comm") if "gloo" in name.read_text()]
"""


def test_two_processes_give_the_transcripts_of_one(run, shelf, write, tmp_path):
    corpus = made.save_common_voice(tmp_path / "cv", "hi", [*made.SENTENCES, "घर"])
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    launcher = ["-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1", f"--master-port={port}"]
    script = write("launched.py", LEAVES_NO_THREAD_OF_THE_GROUP)
    out = subprocess.check_output(
        [sys.executable, *launcher, script, *run_arguments(shelf, corpus, tmp_path / "two"), "--json"],
        timeout=300,
    )
    run(folder=corpus)
    folder = tmp_path / "two/ctc/common-voice/hi"
    assert transcripts(tmp_path / "two") == transcripts(tmp_path / "runs")
    assert (len(json.loads(out)["runs"]), RunFolder(folder).record()["sessions"][0]["processes"]) == (1, 2)
    assert "5 of 5 transcript(s) were reused" in run(folder=corpus, output="two").out


def test_the_papers_preset(command, shelf, tmp_path, monkeypatch):
    assert (len(PAPER_MODELS), len(PAPER_DATA)) == (3, 12)
    shutil.copytree(shelf / "mms", tmp_path / "facebook/mms-1b-all")
    monkeypatch.chdir(tmp_path)
    folders = ["--data-dir", shelf / "cv", "--data-dir", shelf / "fleurs"]
    ran = command(
        "run", "--preset", "paper", "--model", "facebook/mms-1b-all", *folders, "--output", "runs", "--device", "cpu"
    )
    assert ran.status == 0
    assert "0.32, 0.30, -5.4%" in ran.out
    assert "0.46, 0.36, -23.0%" in ran.out


@pytest.mark.parametrize(
    ("options", "named", "message"),
    [
        ([], {"language": "gu"}, "Gujarati is not in this data set"),
        ([], {"folder": None}, "Mozilla Data Collective"),
        ([], {"dataset": "fleurs"}, "holds none of the data sets"),
        ([], {"dataset": "flours", "folder": None}, "no data set 'flours'"),
        (["--split", "dev"], {}, "Choose a --split from test"),
        (["--device", "cuda"], {}, "finds no cuda device"),
    ],
)
def test_mistakes_get_one_line(run, options, named, message, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    ran = run(*options, **named)
    assert (ran.status, ran.err.count("\n"), message in ran.err) == (2, 1, True)


def test_a_missing_extra_gets_one_line(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "soxr", None)
    assert 'pip install ".[audio]"' in run().err


@pytest.mark.parametrize(
    ("dataset", "offline", "message"),
    [
        ("google/fleurs", "1", "google/fleurs could not be fetched: the Hub is out of reach"),
        ("owner/absent", "0", "owner/absent is not a local path, and was not found on the Hub"),
        ("clips.csv", "0", "owner/model is gated. Accept its terms"),
    ],
)
def test_trouble_with_the_hub_gets_one_line(write, tmp_path, dataset, offline, message):
    write("clips.csv", "audio,text\na.wav,a\n")
    arguments = ["run", "--model", "owner/model", "--dataset", dataset, "-l", "hi", "--output", "runs"]
    with mock_hub(tmp_path / "home") as hub:
        environment = hub.environment | {"HF_HUB_OFFLINE": offline}
        ran = subprocess.run(
            [sys.executable, "-m", "sn_wer", *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
    assert (ran.returncode, ran.stderr.count("\n")) == (2, 1)
    assert message in ran.stderr
