"""The faster-whisper engine, held to the default one."""

import dataclasses
import json
import shutil
import subprocess

import huggingface_hub
import pytest
import speech_fixtures as made
from ctranslate2.converters import TransformersConverter

from sn_wer.harness.models import conversion, open_recognizer
from sn_wer.harness.options import DecodingOptions, EngineOptions
from sn_wer.languages.registry import LANGUAGES

WHISPER = "openai/whisper-tiny"
FAST = ("--engine", "faster-whisper")


@pytest.fixture(scope="module", autouse=True)
def cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("assets")
        patch.setattr(
            huggingface_hub,
            "cached_assets_path",
            lambda *parts: folder.joinpath(*parts).mkdir(parents=True, exist_ok=True) or folder.joinpath(*parts),
        )
        yield folder


@pytest.fixture(scope="module")
def stuck(tmp_path_factory):
    return made.save_stuck_whisper(tmp_path_factory.mktemp("models") / "stuck", positions=448)


@pytest.fixture(scope="module")
def engines():
    options = EngineOptions(device="cpu"), EngineOptions(device="cpu", engine="faster-whisper", precision="float32")
    return [open_recognizer(WHISPER, chosen) for chosen in options]


@pytest.fixture
def run(command, tmp_path):
    def run(model, *extra):
        data = ["--dataset", made.save_manifest(tmp_path / "audio", ["घर", "नल"]), "-l", "hi", "--device", "cpu"]
        ran = command("run", "--model", model, *data, "--output", tmp_path / "runs", "--json", *extra)
        if not ran.status:
            (outcome,) = json.loads(ran.out)["runs"]
            ran.folder, ran.clips = tmp_path / outcome["folder"], outcome["clips"]
            ran.heard = [row["prediction"] for row in made.read_rows(ran.folder / "transcripts.jsonl")]
        return ran

    return run


@pytest.mark.parametrize(("code", "seconds"), [("hi", 1), ("ta", 3), ("or", 2), ("en", 33)])
def test_in_float32_it_writes_what_the_default_engine_does(engines, code, seconds):
    def heard(engine):
        decoding = dataclasses.replace(engine.decoding(LANGUAGES[code], DecodingOptions()), max_new_tokens=10)
        return engine.notices(LANGUAGES[code], DecodingOptions()) != [], engine.transcribe([sound], decoding)

    sound = made.vowels(seconds)
    default, fast = map(heard, engines)
    assert fast == default
    assert default[1][0].text


def test_it_takes_all_444_tokens_and_counts_loops(run, stuck):
    ran = run(stuck, *FAST)
    assert (ran.heard, ran.clips["looped"], ran.clips["hit_token_cap"]) == ([" ".join(["the"] * 444)] * 2, 2, 2)


def test_the_fallback_ends_a_loop_in_the_same_way_for_each_clip(run, stuck):
    ran = run(stuck, *FAST, "--temperature-fallback")
    assert (ran.clips["looped"], ran.clips["hit_token_cap"]) == (0, 0)
    assert ran.heard[0] == ran.heard[1] != ""


def test_engine_and_precision_name_a_run_and_each_revision_is_converted_once(run, tmp_path, monkeypatch):
    converted, convert = [], conversion.convert
    monkeypatch.setattr(conversion, "convert", lambda *given: converted.append(given[2]) or convert(*given))
    model = made.save_stuck_whisper(tmp_path / "stuck")
    runs = [run(model, *extra) for extra in ((), FAST, FAST, (*FAST, "--precision", "float32"))]
    assert [(ran.folder.parts[-3], ran.clips["reused"]) for ran in runs] == [
        ("stuck", 0), ("stuck--faster-whisper-int8", 0), ("stuck--faster-whisper-int8", 2),
        ("stuck--faster-whisper-float32", 0),
    ]  # fmt: skip
    assert len({json.loads((ran.folder / "run.json").read_bytes())["settings"]["setup"] for ran in runs}) == 3
    (model / "generation_config.json").unlink()
    assert (run(model, *FAST).heard, converted) == (runs[0].heard, ["int8", "float32", "int8"])


def test_a_ctranslate2_folder_needs_no_option_and_no_torch(run, stuck, tmp_path):
    folder = tmp_path / "own"
    TransformersConverter(str(stuck)).convert(str(folder))
    assert "has no tokenizer.json" in run(folder).err
    shutil.copy(stuck / "tokenizer.json", folder)
    arguments = ["run", "--model", folder, "--dataset", "audio/clips.csv", "-l", "hi", "--output", "runs"]
    subprocess.run([*made.WITHOUT_TORCH, *arguments, "--device", "cpu"], cwd=tmp_path, check=True)
    ran = run(folder)
    assert (ran.folder.parts[-3], ran.clips["reused"], ran.heard[0][:7]) == ("own--faster-whisper-int8", 2, "the the")
    TransformersConverter(str(stuck)).convert(str(tmp_path / "other"), quantization="int8")
    shutil.copy(tmp_path / "other/model.bin", folder)
    assert run(folder).clips["reused"] == 0
    assert "only --engine faster-whisper" in run(folder, "--engine", "transformers").err


def test_mistakes_get_one_line(run, stuck, tmp_path):
    for ran, message in (
        (run(made.save_echo(tmp_path / "echo"), *FAST), "is no Whisper checkpoint"),
        (run(stuck, "--precision", "int8"), "--precision goes with"),
        (run(stuck, *FAST, "--precision", "float16"), "cannot compute in float16"),
    ):
        assert (ran.status, ran.err.count("\n"), message in ran.err) == (2, 1, True)
