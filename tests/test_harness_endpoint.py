"""A server as the model: a real one on loopback, and a mock for the faults."""

import email
import email.utils
import io
import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
import requests
import soundfile
import speech_fixtures as made

from sn_wer.harness.models import endpoint

TEXTS = made.STORED_SENTENCES[:6]
KEY = "sk-very-secret"


class Handler(BaseHTTPRequestHandler):
    """It transcribes rightly, unless the server's `fault(request)` gives a status, a body and headers."""

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        form = email.message_from_bytes(f"Content-Type: {self.headers['Content-Type']}\n\n".encode() + body)
        fields = {
            part.get_param("name", header="Content-Disposition"): part.get_payload(decode=True)
            for part in form.get_payload()
        }
        text = made.heard(soundfile.read(io.BytesIO(fields.pop("file")))[0])
        self.server.tries[text] += 1
        request = SimpleNamespace(
            path=self.path, key=self.headers["Authorization"], fields=fields, text=text,
            number=self.server.tries[text], time=time.time(),
        )  # fmt: skip
        self.server.requests.append(request)
        status, content, headers = self.server.fault(request) or (200, {"text": f" {text}"}, {})
        with suppress(OSError):
            if status:
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write((content if isinstance(content, str) else json.dumps(content)).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def serve():
    servers = []

    def serve():
        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.requests, server.tries, server.fault = [], Counter(), lambda _: None
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        servers.append(server)
        return server

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def arguments(tmp_path, monkeypatch):
    monkeypatch.setenv("SN_WER_API_KEY", KEY)
    return [
        "run",
        "--dataset",
        made.save_manifest(tmp_path / "audio", TEXTS),
        "-l",
        "hi",
        "--output",
        tmp_path / "runs",
    ]


@pytest.fixture
def run(command, server, arguments, tmp_path, monkeypatch):
    monkeypatch.setattr(endpoint, "_FIRST_WAIT_SECONDS", 0.01)

    def run(*extra, url=f"{server.url}/v1", model="whisper:1"):
        ran = command(*arguments, "--model", model, "--endpoint", url, "--json", *extra)
        if ran.status < 2:
            (ran.outcome,) = json.loads(ran.out)["runs"]
            ran.heard = [
                row["prediction"] for row in made.read_rows(tmp_path / ran.outcome["folder"] / "transcripts.jsonl")
            ]
        written = [path.read_text("utf-8") for path in tmp_path.glob("runs/**/*") if path.is_file()]
        assert "secret" not in "".join([ran.out, ran.err, *written])
        return ran

    return run


@pytest.mark.parametrize("path", ["", "/v1/", "/v1/audio/transcriptions"])
def test_what_is_sent(run, server, path):
    ran = run(url=server.url + path)
    assert (ran.status, ran.heard) == (0, TEXTS)
    assert {(request.path, request.key) for request in server.requests} == {
        ("/v1/audio/transcriptions", f"Bearer {KEY}")
    }
    assert server.requests[0].fields == {"model": b"whisper:1", "language": b"hi", "response_format": b"json"}


def test_transcripts_are_reused_for_the_same_url_model_and_language_alone(run, server, monkeypatch):
    run()
    monkeypatch.setenv("SN_WER_API_KEY", "another")
    assert run(url=server.url).outcome["clips"]["reused"] == 6
    for ran in (run(url=f"{server.url}/v2?token=secret"), run(model="other"), run("--detect-language")):
        assert ran.outcome["clips"]["reused"] == 0
    assert "language" not in server.requests[-1].fields


def test_four_requests_are_in_flight_and_a_slow_one_holds_up_no_other(run, server):
    together, last = threading.Barrier(4, timeout=30), threading.Event()

    def fault(request):
        if request.text in TEXTS[:4]:
            together.wait()
        if request.text == TEXTS[0]:
            assert last.wait(30)
        if request.text == TEXTS[-1]:
            last.set()

    server.fault = fault
    assert (run().heard, len(server.requests)) == (TEXTS, 6)


@pytest.mark.parametrize("status", [408, 429, 500, 503, None])
def test_a_passing_fault_is_tried_again_after_ever_longer_waits(run, server, status):
    server.fault = lambda request: (status, "", {"Retry-After": "soon"}) if request.number < 5 else None
    assert run("--limit", 1).heard == TEXTS[:1]
    times = [request.time for request in server.requests]
    assert all(times[place + 1] - times[place] >= 0.01 * 2**place for place in range(4))


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured(run, server, as_date):
    def fault(request):
        wait = email.utils.formatdate(request.time + 2, usegmt=True) if as_date else "1"
        return (429, "", {"Retry-After": wait}) if len(server.requests) == 1 else None

    server.fault = fault
    assert run("--concurrency", 1).heard == TEXTS
    assert server.requests[1].time - server.requests[0].time >= 0.99


def test_a_rate_limit_costs_no_clip_while_others_get_through(run, server, tmp_path):
    made.save_manifest(tmp_path / "audio", made.STORED_SENTENCES)
    server.fault = lambda request: (
        (429, "", {})
        if request.text == TEXTS[0] and request.number < 8
        else time.sleep(0.02 * (request.text != TEXTS[0]))
    )
    assert run("--concurrency", 2).heard == made.STORED_SENTENCES


@pytest.mark.parametrize(
    ("answer", "tries", "reason"),
    [
        ((500, f"no luck with {KEY}", {}), 5, "HTTP 500 no luck with [key], after 5 tries"),
        ((400, {"error": {"message": "Too long for this model."}}, {}), 1, "HTTP 400 Too long for this model"),
        ((None, "", {}), 5, "the connection broke, after 5 tries"),
        *(
            ((200, content, {}), 1, "the answer holds no transcript")
            for content in ("", "<html>", [], {"text": None}, {"text": "", "error": "busy"})
        ),
    ],
)
def test_a_request_that_fails_for_good_is_left_out_named_and_tried_again(run, server, answer, tries, reason):
    server.fault = lambda request: answer if request.text == TEXTS[0] else None
    ran = run()
    assert (ran.status, ran.heard, ran.outcome["failed"]) == (1, TEXTS[1:], {"0.wav": reason})
    assert server.tries[TEXTS[0]] == tries
    server.fault = lambda _: (200, {"text": ""}, {})
    assert run().heard == ["", *TEXTS[1:]]


def test_a_request_times_out(run, server):
    server.fault = lambda request: time.sleep(3) or (200, {"text": "late"}, {}) if request.number == 1 else None
    assert run("--timeout", 1, "--limit", 1).heard == TEXTS[:1]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((401, {"error": {"message": "Incorrect key: sk-****secret"}}, {}), "Check the key in SN_WER_API_KEY"),
        ((403, f"{KEY} may not", {}), "[key] may not"),
        ((404, {"error": {"message": "No such thing"}}, {}), "HTTP 404 No such thing. Check --model"),
        ((400, {"error": {"message": "The model `whisper:1` does not exist"}}, {}), "Check --model"),
        ((422, {"detail": "Invalid model name"}, {}), "Check --model"),
        ((429, "", {"Retry-After": "86400"}), "Run this again later"),
    ],
)
def test_a_wrong_key_or_model_stops_at_once(run, server, answer, message):
    server.fault = lambda _: answer
    ran = run()
    assert (ran.status, ran.err.count("\n"), message in ran.err) == (2, 1, True)
    assert len(server.requests) <= 4


def test_the_key_goes_to_no_redirect_or_proxy_and_comes_from_nowhere_else(run, server, serve, write, monkeypatch):
    other = serve()
    monkeypatch.setenv("http_proxy", other.url)
    monkeypatch.setenv("no_proxy", "")
    server.fault = lambda _: (307, "", {"Location": f"{other.url}/v1/audio/transcriptions"})
    assert ("Redirects are not followed" in run("--limit", 1).err, other.requests) == (True, [])
    monkeypatch.delenv("SN_WER_API_KEY")
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("NETRC", str(write("netrc", "default login me password secret")))
    run("--limit", 1)
    assert [request.key for request in server.requests] == [f"Bearer {KEY}", None]


def test_a_bad_url_or_key_is_refused_unquoted(run, server, monkeypatch):
    for url in (server.url.replace("//", "//me:secret@"), server.url.removeprefix("http://"), f"{server.url}x", ""):
        assert "--endpoint takes a URL" in run(url=url).err
    assert "its own engine" in run("--engine", "faster-whisper").err
    monkeypatch.setenv("SN_WER_API_KEY", f"{KEY}\n{KEY}")
    assert ("the key alone" in run().err, server.requests) == (True, [])


def test_a_server_that_is_down_stops_the_run(run):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        ran = run(url=f"http://127.0.0.1:{closed.getsockname()[1]}")
    assert (ran.status, "cannot be reached" in ran.err) == (2, True)


def test_ctrl_c_ends_hanging_requests_and_all_this_needs_no_torch(run, server, arguments):
    released = threading.Event()
    server.fault = lambda request: None if request.text in TEXTS[:2] else released.wait(120) and None
    with subprocess.Popen(
        [*made.WITHOUT_TORCH, *arguments, "--model", "whisper:1", "--endpoint", server.url]
    ) as process:
        while len(server.requests) < 6 and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    released.set()
    ran = run()
    assert (ran.heard, ran.outcome["clips"]["reused"]) == (TEXTS, 2)


def test_a_real_server(run, tmp_path):
    model = made.save_stuck_whisper(tmp_path / "stuck")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    serve = [sys.executable, "-m", "transformers.cli.transformers", "serve", "--host=127.0.0.1", f"--port={port}"]
    with subprocess.Popen([*serve, "--device=cpu", model], env=os.environ | {"HF_HUB_OFFLINE": "1"}) as process:
        try:
            while process.poll() is None:
                with suppress(requests.ConnectionError):
                    requests.get(f"http://127.0.0.1:{port}/health", timeout=60)
                    break
                time.sleep(0.2)
            ran = run(url=f"http://127.0.0.1:{port}", model=model)
            wrong = run(url=f"http://127.0.0.1:{port}", model=tmp_path / "absent")
        finally:
            process.terminate()
    assert (ran.status, len(ran.heard), set(" ".join(ran.heard).split())) == (0, 6, {"the"})
    assert (wrong.status, "Check --model" in wrong.err) == (2, True)
