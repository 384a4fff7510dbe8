"""The metric as `evaluate` loads and drives it."""

import json
import os
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import evaluate
import pytest

import sn_wer
from sn_wer import InputError

REFERENCES = ["मेरा नाम राम है", "घर चलो", "वह गया"]
PREDICTIONS = ["mera naam shyam hai", "ghar chalo", ""]
ROWS = {"references": REFERENCES, "predictions": PREDICTIONS}
EXPECTED = sn_wer.score(**ROWS, language="mr").as_dict()


@pytest.fixture
def load(tmp_path):
    return partial(evaluate.load, sn_wer.METRIC_PATH, cache_dir=str(tmp_path))


def start(program, cwd, **environment):
    command = [sys.executable, "-c", f"import evaluate, json, sn_wer\n{program}"]
    return subprocess.Popen(command, cwd=cwd, env=os.environ | environment, stdout=subprocess.PIPE, text=True)


def printed(process):
    return json.loads(process.communicate(timeout=200)[0])


@pytest.mark.parametrize("name", ["sn_wer", "sn_wer.py"])
def test_loads_as_typed_at_the_root_of_a_clone(name, root, monkeypatch):
    monkeypatch.chdir(root)
    metric = evaluate.load(name)
    assert metric.name == "sn_wer"
    assert metric.compute(**ROWS, language="mr") == EXPECTED


def test_loads_from_a_mock_of_the_hub(root, write, tmp_path):
    write("hub/spaces/owner/sn_wer/resolve/main/sn_wer.py", (root / "sn_wer.py").read_bytes())
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "hub")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        process = start(
            f"print(json.dumps(evaluate.load('owner/sn_wer').compute(**{ROWS!a}, language='mr')))",
            tmp_path,
            HF_ENDPOINT=f"http://127.0.0.1:{server.server_port}",
            HF_EVALUATE_OFFLINE="0",
            HF_HOME=str(tmp_path / "home"),
        )
        assert printed(process) == EXPECTED
        server.shutdown()


def test_every_place_to_give_the_language(load):
    assert load(language="mr").compute(**ROWS) == load("mr").compute(**ROWS) == EXPECTED
    assert load(language="ta").compute(**ROWS, language=["mr"] * 3) == EXPECTED
    assert load().compute(**ROWS) == sn_wer.score(**ROWS).as_dict()
    metric = load()
    metric.add(prediction=PREDICTIONS[0], reference=REFERENCES[0], language="mr")
    metric.add_batch(predictions=PREDICTIONS[1:], references=REFERENCES[1:])
    assert metric.compute(language="mr") == EXPECTED
    metric.add_batch(**ROWS)
    assert metric.compute(language=["mr"] * 3) == EXPECTED


def test_settings_reach_the_scorer(load):
    assert load(method="itrans").compute(**ROWS) == sn_wer.score(**ROWS, method="itrans").as_dict()
    assert load().compute(**ROWS, details=True)["utterances"][1]["rewritten_prediction"] == "घर चलो"


def test_bare_strings_and_mixed_references(load):
    assert load().compute(predictions="ab", references="ac")["reference_words"] == 1
    assert load().compute(predictions=["ghar", "naam\ud800"], references=["घर", ["काम", "naam\ud800"]])["sn_wer"] == 0


def test_combine(load):
    combined = evaluate.combine({"ours": load(language="mr"), "paper": load(language="mr", method="itrans")})
    combined.add(PREDICTIONS[0], REFERENCES[0])
    combined.add_batch(PREDICTIONS[1:], REFERENCES[1:])
    scores = combined.compute()
    assert scores["ours_sn_wer"] == EXPECTED["sn_wer"] < scores["paper_sn_wer"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"predictions": ["a", float("nan")], "references": ["a", "b"]}, "row 2"),
        ({"predictions": [], "references": ["a"]}, "0 predictions but 1"),
        ({"method": "magic"}, "Choose from"),
        ({"language": "xx"}, "Choose from"),
        ({"language": "ur", "method": "iast"}, "cannot write"),
        ({"lang": "hi"}, "Unknown setting 'lang'"),
    ],
)
def test_a_mistake_loses_no_added_row(load, arguments, message):
    metric = load()
    metric.add_batch(**ROWS)
    with pytest.raises(InputError, match=message):
        metric.compute(**arguments)
    assert metric.compute(language="mr") == EXPECTED


def test_no_rows_and_unknown_options_are_errors(load):
    metric = load()
    metric.compute(**ROWS)
    with pytest.raises(InputError, match="no rows"):
        metric.compute()
    with pytest.raises(InputError, match="Unknown setting 'lang'"):
        load(lang="hi")


def test_jobs_that_share_a_cache_get_their_own_scores(load):
    one, other = load(), load()
    one.add(prediction="ghar", reference="घर")
    other.add(prediction="water", reference="घर")
    assert (one.compute()["sn_wer"], other.compute()["sn_wer"]) == (0, 1)


def test_two_processes_give_the_single_process_result(tmp_path):
    processes = [
        start(
            f"metric = evaluate.load(sn_wer.METRIC_PATH, num_process=2, process_id={rank}, cache_dir='.')\n"
            f"rows = dict(predictions={PREDICTIONS[rank::2]!a}, references={REFERENCES[rank::2]!a})\n"
            "print(json.dumps(metric.compute(**rows, language=['mr'] * len(rows['references']))))",
            tmp_path,
        )
        for rank in range(2)
    ]
    assert list(map(printed, processes)) == [EXPECTED, None]
