"""Which clips a data set yields: their language, their part of a recording, and their other columns."""

import json
import re
import shlex
import subprocess
import sys

import datasets
import pyarrow
import pyarrow.parquet
import pytest
import speech_fixtures as made
from mock_hub import mock_hub

from sn_wer import InputError, harness


def hear(audio, language):
    return made.heard(audio)


@pytest.fixture
def run(tmp_path):
    def run(dataset, language="hi", **options):
        (run.outcome,) = harness.run(hear, dataset, language, output=tmp_path / "runs", **options).runs
        return made.read_rows(run.outcome.folder / "transcripts.jsonl")

    return run


@pytest.fixture
def table(tmp_path):
    def table(name, texts=("घर", "कल", "नल"), audio="audio", raw=False, features=None, **columns):
        sounds = [made.speak(tmp_path / "a.wav", text).read_bytes() for text in texts]
        cells = sounds if raw else [{"bytes": sound, "path": f"{place}.wav"} for place, sound in enumerate(sounds)]
        found = pyarrow.table({audio: cells, "text": list(texts), **columns})
        found = found.cast(
            datasets.Features(datasets.Features.from_arrow_schema(found.schema) | (features or {})).arrow_schema
        )
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        pyarrow.parquet.write_table(found, tmp_path / name)
        return tmp_path / name

    return table


def predictions(rows):
    return [row["prediction"] for row in rows]


@pytest.mark.parametrize(
    "columns",
    [
        {"language": ["ta", "Hindi", "hi-IN"]},
        {"lang": ["Klingon speech", "hin", None]},
        {"language": [0, 1, 1], "features": {"language": datasets.ClassLabel(names=["tamil", "hindi"])}},
    ],
)
@pytest.mark.parametrize("dataset", ["set", "set/data/test-0.parquet"])
def test_rows_in_other_languages_are_passed_over_before_the_limit(run, table, tmp_path, dataset, columns):
    table("set/data/test-0.parquet", **columns)
    assert predictions(run(tmp_path / dataset, limit=2)) == ["कल", "नल"]
    assert len(run(tmp_path / dataset, language_column="")) == 3


def test_a_language_that_no_row_has_is_left_out(run, table, capsys):
    path = table("set.parquet", language=["ta", "hi", "ta"])
    assert predictions(run(path, ["bn", "hi"])) == ["कल"]
    assert "Bengali is not in this data set: set holds hi, ta" in capsys.readouterr().err


@pytest.mark.parametrize("raw", [False, True])
def test_one_parquet_file_with_its_audio(run, table, raw):
    assert predictions(run(table("clips [1].parquet", raw=raw))) == ["घर", "कल", "नल"]


def test_a_parquet_file_of_paths_is_a_manifest(run, tmp_path):
    made.speak(tmp_path / "a.wav", "घर")
    pyarrow.parquet.write_table(pyarrow.table({"audio": ["a.wav"], "text": ["घर"]}), tmp_path / "list.parquet")
    assert predictions(run(tmp_path / "list.parquet")) == ["घर"]


@pytest.mark.parametrize("as_manifest", [False, True])
def test_other_columns_serve_by_and_none_passes_for_the_systems_own(run, table, write, command, tmp_path, as_manifest):
    columns = {
        "district": ["Agra", "Pune", "Agra"], "speaker_id": [1, 2, None], "words": [["a"], [], []],
        "prediction": ["x"] * 3, "pred_text": ["x"] * 3, "ref2": ["x"] * 3, "model": ["a", "b", "c"],
    }  # fmt: skip
    dataset = table("set.parquet", **columns)
    if as_manifest:
        rows = [
            {"audio": made.speak(tmp_path / f"{place}.wav", "घर").name, "text": "घर"}
            | {name: values[place] for name, values in columns.items() if values[place] is not None}
            for place in range(3)
        ]
        dataset = write("set.jsonl", "\n".join(map(json.dumps, rows)))
    rows = run(dataset)
    assert list(rows[2].items())[5:] == [
        ("district", "Agra"), ("speaker", ""), ("speaker_id", ""), ("data_prediction", "x"), ("data_pred_text", "x"),
        ("data_ref2", "x"), ("data_model", "c"),
    ]  # fmt: skip
    ran = command("score", run.outcome.folder / "transcripts.jsonl", "--by", "district", "--by", "speaker")
    assert (ran.status, "Pune" in ran.out, run.outcome.result.wer) == (0, True, 0)


@pytest.fixture
def segment(run, write, tmp_path):
    made.speak(tmp_path / "a.wav", "".join(word.ljust(50) for word in ("घर", "कल", "नल")))  # a word each second

    def segment(*spans):
        lines = [json.dumps({"audio": "a.wav", "text": "घर", **span}) for span in spans]
        return run(write("list.jsonl", "\n".join(lines)))

    return segment


@pytest.mark.parametrize(
    ("span", "heard"),
    [
        ({"start": 1, "end": 2}, "कल"),
        ({"Start Time": "1,0", "End Time": "2,0"}, "कल"),
        ({"begin": "00:00:01.000", "stop": "0:02"}, "कल"),
        ({"start_ms": 1000, "end_ms": 2000}, "कल"),
        ({"start": 1, "duration": 1}, "कल"),
        ({"start": 1, "end": 2, "duration": 3.1}, "कल"),
        ({"start": 1, "end": ""}, "कल नल"),
        ({"start": 1, "end": 3.5}, "कल नल"),
        ({"end": 1}, "घर"),
        ({"offset": 2, "duration": 1, "start": 60, "end": 61}, "नल"),
        ({"start": 60, "end": 63.1}, "घर कल नल"),
    ],
)
def test_start_and_end_cut_a_segment(segment, span, heard):
    assert predictions(segment(span)) == [heard]


def test_segments_of_one_recording_are_apart_and_those_past_its_end_are_named(segment, run):
    rows = segment(*({"start": start, "end": end} for start, end in ((0, 1), (1, 2), (2, 3000), (9, 10))))
    assert [(row["id"], row["prediction"]) for row in rows] == [("a.wav@0", "घर"), ("a.wav@1", "कल")]
    assert list(run.outcome.unreadable) == ["a.wav@2", "a.wav@9"]
    assert "past the recording's end" in run.outcome.unreadable["a.wav@2"]


@pytest.mark.parametrize(
    ("span", "message"),
    [
        ({"start": 2, "end": 1}, "not after its start"),
        ({"start": "Monday"}, "in 'start' is no offset"),
        ({"start": 1, "begin": 2}, "two starts"),
    ],
)
def test_times_that_mean_nothing_are_refused(segment, span, message):
    with pytest.raises(InputError, match=message):
        segment(span)


def test_the_manuals_recipe_for_indicvoices(table, write, command, root, tmp_path, monkeypatch):
    configs = "".join(
        f"- config_name: {name}\n  data_files:\n  - split: valid\n    path: {name}/valid-*\n"
        for name in ("hindi", "tamil")
    )
    write("hub/README.md", f"---\nconfigs:\n{configs}---\n")
    for name, code in (("hindi", "hi"), ("tamil", "ta")):
        columns = {"lang": [code] * 3, "duration": [0.1] * 3, "verbatim": ["x"] * 3, "normalized": ["घर", "कल", code]}
        speakers = {"speaker_id": ["S1", "S2", "S3"], "district": ["Agra", "Pune", "Agra"]}
        table(f"hub/{name}/valid-00000-of-00001.parquet", audio="audio_filepath", **columns, **speakers)
    write("my_model.py", "def transcribe(audio, language):\n    return 'घर'")
    page = (root / "docs/harness.md").read_text("utf-8").replace("\\\n", "")
    recipe = re.search(r"^\$ sn-wer (run .*IndicVoices.*)\n\$ sn-wer (.*)", page, re.M)
    monkeypatch.chdir(tmp_path)
    with mock_hub(tmp_path / "home", **{"ai4bharat/IndicVoices": tmp_path / "hub"}) as hub:
        subprocess.run([sys.executable, "-m", "sn_wer", *shlex.split(recipe[1])], env=hub.environment, check=True)
    assert "Pune" in command(*shlex.split(recipe[2])).out
    rows = made.read_rows(tmp_path / shlex.split(recipe[2])[1])
    assert [row["reference"] for row in rows] == ["घर", "कल", "hi"]
    with pytest.raises(InputError, match="Choose a --split from valid"):
        harness.run(hear, tmp_path / "hub", "hi", output="runs")


def test_the_guide_to_evaluating_a_model(write, command, root, tmp_path, monkeypatch):
    page = (root / "docs/evaluate-a-model.md").read_text("utf-8")
    on_fleurs, on_own_clips, by_condition = map(shlex.split, re.findall(r"^\$ sn-wer (.*)", page, re.M))
    monkeypatch.chdir(tmp_path)
    write("my_model.py", "def transcribe(audio, language):\n    return 'ghar'")
    made.save_parquet(tmp_path / "fleurs/parquet-data/hi_in/test-00000-of-00001.parquet")
    assert "33.3%" in command(*on_fleurs, "--data-dir", "fleurs").out
    write("my-clips.csv", re.search(r"^audio,text.*?(?=```)", page, re.M | re.S)[0])
    (tmp_path / "calls").mkdir()
    for number in (1, 2):
        made.speak(tmp_path / f"calls/{number}.wav", "घर" * number)
    command(*on_own_clips)
    assert "noisy" in command(*by_condition).out
