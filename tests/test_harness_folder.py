"""A run's folder: what is reused, what is made again, and that nothing is lost."""

import json
import os
import shutil
import signal
from pathlib import Path

import filelock
import pytest
import safetensors.torch
import speech_fixtures as made

from sn_wer.harness.models.ctc import CtcRecognizer
from sn_wer.harness.origins import sampled_digest

DATA = Path(__file__).parent / "data"
TEXTS = ["कमल घर", "राम का नाम", "लाल नल"]
LARGE = {"num_hidden_layers": 3, "intermediate_size": 30_000}


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "runs/echo/clips/hi"


@pytest.fixture
def run(command, tmp_path, folder, monkeypatch):
    """Run the echo model in tmp_path, and count the clips that it is given."""
    transcribe, given = CtcRecognizer.transcribe, []
    monkeypatch.setattr(
        CtcRecognizer, "transcribe", lambda self, clips, how: given.extend(clips) or transcribe(self, clips, how)
    )

    def run(*extra):
        given.clear()
        inputs = ["--model", tmp_path / "echo", "--dataset", tmp_path / "audio/clips.csv", "-l", "hi"]
        ran = command("run", *inputs, "--output", tmp_path / "runs", "--device", "cpu", *extra)
        ran.transcribed = len(given)
        if ran.status < 2:
            ran.record = json.loads((folder / "run.json").read_bytes())
            ran.wer = ran.record["scores"]["wer"]
        return ran

    return run


@pytest.fixture
def inputs(tmp_path):
    return made.save_echo(tmp_path / "echo"), made.save_manifest(tmp_path / "audio", TEXTS)


def predictions(folder):
    return [row["prediction"] for row in made.read_rows(folder / "transcripts.jsonl")]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("[!.]*") if path.is_file()}


def test_the_users_files_are_neither_read_nor_touched(run, inputs, folder, write):
    run()
    line = json.dumps({"id": "0.wav", "reference": "कमल घर", "prediction": "mine"}) + "\n"
    names = ["transcripts_corrected.jsonl", "transcripts.process-1.jsonl", "journal/mine.jsonl", "earlier/notes.txt"]
    mine = [write(folder / name, line) for name in names]
    assert (run().wer, predictions(folder)) == (0, TEXTS)
    assert run("--limit", 1).status == 0
    assert [path.read_text("utf-8") for path in mine] == [line] * 4


@pytest.mark.parametrize("name", ["transcripts.jsonl", "report.html"])
def test_results_that_the_user_edited_are_kept_but_not_scored(run, inputs, folder, name):
    run()
    edited = (folder / name).read_text("utf-8").replace("लाल नल", "लाल").replace("SN-WER", "Mine")
    (folder / name).write_text(edited, "utf-8")
    ran = run()
    assert (ran.wer, ran.transcribed, predictions(folder)) == (0, 0, TEXTS)
    assert (folder / "earlier/1" / name).read_text("utf-8") == edited
    assert f"kept in {folder / 'earlier/1'}" in ran.out


def test_an_interruption_keeps_finished_results_and_edits_to_unfinished_ones(run, inputs, folder, monkeypatch):
    def interrupted():
        with monkeypatch.context() as patch:
            patch.setattr("sn_wer.harness.grid.finish_run", lambda *_: signal.raise_signal(signal.SIGINT))
            assert run().status == 130

    interrupted()
    edited = (folder / "transcripts.jsonl").read_bytes().replace("नल".encode(), b"mine")
    (folder / "transcripts.jsonl").write_bytes(edited)
    assert (run().transcribed, (folder / "earlier/1/transcripts.jsonl").read_bytes()) == (0, edited)
    results = {path: path.read_bytes() for path in folder.glob("*.*")}
    made.save_echo(inputs[0], swapped="कघ")
    interrupted()
    assert {path: path.read_bytes() for path in folder.glob("*.*")} == results


def test_other_audio_under_the_same_name_is_transcribed_again(run, inputs, folder, tmp_path):
    run()
    path = tmp_path / "audio/0.wav"
    before = path.stat()
    os.utime(made.speak(path, "कमल नल"), ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path.stat().st_size == before.st_size
    ran = run()
    assert (ran.transcribed, ran.wer, predictions(folder)) == (1, pytest.approx(1 / 7), ["कमल नल", *TEXTS[1:]])
    assert predictions(folder / "earlier/1") == TEXTS


def test_audio_that_is_gone_is_not_scored_from_memory(run, inputs, folder, tmp_path):
    run()
    (tmp_path / "audio/0.wav").unlink()
    assert (run().status, predictions(folder), predictions(folder / "earlier/1")) == (1, TEXTS[1:], TEXTS)


def test_another_part_of_the_same_recording_is_another_clip(run, inputs, folder):
    for seconds, heard in ((0.06, "राम"), (0.12, "राम का")):
        inputs[1].write_text(f"id,audio,text,offset,duration\na,1.wav,राम,0,{seconds}\n", "utf-8")
        assert (run().transcribed, predictions(folder)) == (1, [heard])


def change_one_weight_unseen(model):
    """As merging a LoRA does, change the weights where a sample of the file's start, middle and end does not show."""
    before = sampled_digest(model.iterdir())
    weights = safetensors.torch.load_file(model / "model.safetensors")
    weights["wav2vec2.encoder.layers.0.feed_forward.output_dense.bias"][made.ECHO_TOKENS["क"]] = 99
    safetensors.torch.save_file(weights, model / "model.safetensors", {"format": "pt"})
    assert sampled_digest(model.iterdir()) == before


def test_changed_weights_are_another_model_and_the_old_ones_transcripts_stay(run, inputs, folder, tmp_path):
    model = made.save_echo(inputs[0], **LARGE)
    run()
    shutil.copytree(model, tmp_path / "original")
    change_one_weight_unseen(model)
    assert (run().transcribed, predictions(folder), predictions(folder / "earlier/1")) == (3, ["क"] * 3, TEXTS)
    shutil.copytree(tmp_path / "original", model, dirs_exist_ok=True)
    assert (run().transcribed, predictions(folder)) == (0, TEXTS)


def test_a_training_folders_other_files_change_nothing(run, inputs, write):
    run()
    for name in ("README.md", "optimizer.pt", "trainer_state.json", "training_args.bin"):
        write(f"echo/{name}", "more")
    assert run().transcribed == 0


def test_another_method_or_reference_is_scored_again_without_the_model(run, inputs, folder):
    assert "method:spelling" in run().record["signature"]
    ran = run("--method", "iast")
    assert (ran.transcribed, ran.record["settings"]["scoring"]["method"]) == (0, "iast")
    assert "method:iast" in ran.record["signature"]
    inputs[1].write_text(inputs[1].read_text("utf-8").replace("लाल नल", "लाल कमल"), "utf-8")
    ran = run()
    assert (ran.transcribed, ran.wer) == (0, pytest.approx(1 / 7))
    assert "3 of 3 transcript(s) were reused" in ran.out
    assert not (folder / "earlier").exists()


def test_each_limit_scores_its_own_clips_and_loses_none(run, inputs, folder):
    for limit, transcribed in ((2, 2), (3, 1), (1, 0), (3, 0), (1, 0)):
        ran = run("--limit", limit)
        assert (ran.transcribed, predictions(folder)) == (transcribed, TEXTS[:limit])
        assert ran.record["scores"]["reference_words"] == len(" ".join(TEXTS[:limit]).split())
    assert list(map(predictions, (folder / "earlier").iterdir())) == [TEXTS]


def test_a_folder_that_is_not_free_is_left_alone(run, inputs, folder, write):
    notes = write(folder / "transcripts.jsonl", "mine")
    assert ("not a run's" in run().err, notes.read_text()) == (True, "mine")
    notes.unlink()
    run()
    before = contents(folder)
    with filelock.FileLock(folder / ".lock"):
        assert "Another command" in run("--limit", 1).err
    assert contents(folder) == before
    for record, message in (('{"format_version": 3}', "newer SN-WER"), ("[]", "not the record of a run")):
        write(folder / "run.json", record)
        assert message in run().err


@pytest.mark.parametrize("name", ["finished", "killed", "two-processes-killed"])
def test_format_1_is_kept_whole_and_transcribed_anew(run, tmp_path, folder, write, name):
    made.save_stored_inputs(tmp_path)
    shutil.copytree(DATA / f"run-format-1-{name}", folder)
    files = {path.name: path.read_bytes() for path in folder.iterdir()}
    mine = write(folder / "transcripts.process-7.jsonl", '{"id": "29.wav", "prediction": "mine", "duration": 0.22}\n')
    ran = run()
    assert (ran.transcribed, predictions(folder), "transcribed anew" in ran.err) == (30, made.STORED_SENTENCES, True)
    assert (ran.record["format_version"], ran.record["sessions"][0]["versions"]["sn-wer"]) == (2, "0.1.0")
    assert (run().transcribed, sorted(folder.glob("*.jsonl"))) == (0, [folder / "transcripts.jsonl", mine])
    assert [path.name for path in (folder / "earlier").iterdir()] == ["format-1"]
    assert {path.name: path.read_bytes() for path in (folder / "earlier/format-1").iterdir()} == files


@pytest.mark.parametrize("on_trust", [0, 1])
def test_format_2_resumes_but_for_what_it_took_on_trust_from_format_1(run, tmp_path, folder, monkeypatch, on_trust):
    made.save_stored_inputs(tmp_path)
    shutil.copytree(DATA / "run-format-2-killed", folder)
    journal = folder / "journal/process-0.jsonl"
    journal.write_bytes(journal.read_bytes().replace(b'"from_format_1": false', b'"from_format_1": true', on_trust))
    revision = json.loads((folder / "run.json").read_bytes())["settings"]["model"]["revision"]
    monkeypatch.setattr(CtcRecognizer, "revision", lambda *_: revision)  # it moves with the version of transformers
    assert (run().transcribed, predictions(folder)) == (26 + on_trust, made.STORED_SENTENCES)
