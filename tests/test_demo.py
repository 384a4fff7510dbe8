"""The demo, as `python app.py` serves it, in headless Chromium and through its API."""

import gzip
import os
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import soundfile
import speech_fixtures as made
from gradio_client import Client
from gradio_client.exceptions import AppError
from playwright.sync_api import expect

import sn_wer
from sn_wer.demo import actions, app, limits
from sn_wer.demo.examples import EXAMPLES

expect.set_options(timeout=90_000)


@pytest.fixture(scope="module")
def demo(root, tmp_path_factory):
    uploads = tmp_path_factory.mktemp("uploads")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = {
        "GRADIO_SERVER_PORT": str(port),
        "GRADIO_TEMP_DIR": str(uploads),
        "SN_WER_SPEECH_MODEL": "openai/whisper-tiny",
    }
    with subprocess.Popen(
        [sys.executable, "-u", "app.py"], cwd=root, env=os.environ | settings, stdout=subprocess.PIPE, text=True
    ) as process:
        announced = next(line for line in process.stdout if "Running on" in line)
        yield SimpleNamespace(
            url=announced.split()[-1],
            kept=lambda: [path for path in uploads.rglob("*") if path.is_file() and path.stat().st_size],
        )
        process.terminate()


@pytest.fixture
def visit(demo, page):
    page.goto(demo.url)
    expect(page.locator("#text-result")).to_contain_text("SN-WER")
    return page


def score_typed(page, references, predictions):
    page.get_by_label("References, one a line").fill(references)
    page.get_by_label("Predictions, one a line").fill(predictions)
    page.get_by_role("button", name="Score", exact=True).click()
    return page.locator("#text-result")


def upload(page, box, path):
    page.get_by_role("tab", name="File").click()
    page.locator(f"#{box} input[type=file]").set_input_files(path)
    expect(page.locator(f"#{box} .file-preview")).to_contain_text(path.stem)


def test_it_opens_on_a_scored_example_on_loopback(demo, visit):
    assert demo.url.startswith("http://127.0.0.1:")
    expect(visit.locator(".card b")).to_have_text(["100.0%", "12.5%", "12.5%"])
    assert [visit.locator(f".words .{kind}").count() for kind in ("script", "substitution")] == [7, 1]
    visit.get_by_role("button", name="Arabizi").click()
    expect(visit.locator("#text-result")).to_contain_text("7abibi")
    visit.set_viewport_size({"width": 375, "height": 700})
    time.sleep(0.5)
    assert visit.evaluate("document.documentElement.scrollWidth") <= 375


def test_the_examples_show_what_they_claim():
    errors = [
        sn_wer.score(
            references=references.split("\n"), predictions=predictions.split("\n"), language=language
        ).counts.sn_errors
        for _, language, references, predictions in EXAMPLES
    ]
    assert errors == [1, 0, 0, 0, 1, 0, 2]


def test_typed_text_mistakes_and_markup(visit):
    expect(score_typed(visit, "घर चलो\nहाँ", "ghar chalo\n\n")).to_contain_text("2 of 3 word errors")
    expect(score_typed(visit, "a\nb\nc\n", "a\nc\n").get_by_role("alert")).to_contain_text("3 line(s) and the pred")
    expect(score_typed(visit, "a\nb", "a").get_by_role("alert")).to_contain_text("2 line(s) and the predictions 1")
    expect(score_typed(visit, "{ <img src=x onerror=f()> / a", "{{7*7}}")).to_contain_text("<img src=x")
    assert visit.locator("#text-result img").count() == 0


def test_an_upload_gives_a_summary_and_a_report_and_is_not_kept(demo, visit, root, browser):
    other = browser.new_page()
    other.goto(demo.url)
    for page in (visit, other):  # two visitors with the same file
        upload(page, "transcripts", root / "examples/hindi.tsv")
    for page in (other, visit):
        page.get_by_role("button", name="Score the file").click()
        expect(page.locator("#file-result")).to_contain_text("20 of 23 word errors")
    with visit.expect_download() as download:
        visit.get_by_text("Download the report").click()
    assert "Word by word" in download.value.path().read_text("utf-8")
    assert demo.kept() == []
    other.close()


def test_two_files_and_a_bad_one(demo, visit, write):
    for predictions, expected in (("u1 ghar\n", "1 of 1 word error"), ("<b>u2 ghar\n", "hyp.txt: 1 id(s) missing")):
        upload(visit, "transcripts", write("hyp.txt", predictions))
        upload(visit, "references", write("ref.txt", "u1 घर\n"))
        visit.get_by_role("button", name="Score the file").click()
        expect(visit.locator("#file-result")).to_contain_text(expected)
    assert "/" not in visit.inner_text("#file-result")
    assert demo.kept() == []


def test_an_upload_past_the_limit_is_refused(visit, write):
    visit.get_by_role("tab", name="File").click()
    visit.locator("#transcripts input[type=file]").set_input_files(
        write("big.tsv", b"a" * (limits.MAX_UPLOAD_MEGABYTES + 1 << 20))
    )
    expect(visit.get_by_text("maximum allowed size").first).to_be_visible()


def test_a_clip_is_transcribed_and_scored(demo, visit, tmp_path):
    soundfile.write(tmp_path / "clip.wav", made.noise(0, 1), 16_000)
    visit.get_by_role("tab", name="Speech").click()
    visit.locator("#clip input[type=file]").set_input_files(tmp_path / "clip.wav")
    expect(visit.locator("#clip").get_by_label("Play", exact=True)).to_be_visible()
    visit.get_by_label("What is said in it").fill("घर चलो")
    visit.get_by_role("button", name="Transcribe and score").click()
    expect(visit.locator("#speech-result")).to_contain_text("Whisper wrote:")
    assert demo.kept() == []


def test_without_the_asr_extra_there_is_no_speech_tab(monkeypatch):
    monkeypatch.setattr(app, "has_asr_extra", lambda: False)
    assert [block.label for block in app.build().blocks.values() if block.get_block_name() == "tabitem"] == [
        "Text",
        "File",
    ]


def test_twenty_visitors_each_get_their_own_result(demo):
    def ask(count):
        texts = {"references": "घर\n" * 20, "predictions": "ghar\n" * count + "x\n" * (20 - count)}
        return Client(demo.url, verbose=False).predict(**texts, language="hi", api_name="/score")

    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(ask, range(20)))
    assert [answer["hits"] for answer in answers] == list(range(20))
    assert answers[0] == sn_wer.score(references=["घर"] * 20, predictions=["x"] * 20, language="hi").as_dict()


@pytest.mark.parametrize(
    ("references", "language", "message"),
    [("a" * (limits.MAX_TEXT_CHARACTERS + 1), "hi", "limit of 200,000"), ("a", "<b>", "Unknown language '&lt;b&gt;'")],
    ids=["too long", "unknown language"],
)
def test_the_api_names_mistakes(demo, references, language, message):
    with pytest.raises(AppError, match=message):
        Client(demo.url, verbose=False).predict(references, "a", language, api_name="/score")


def test_the_api_counts_pasted_lines_as_a_file_does(demo):
    client = Client(demo.url, verbose=False)
    with pytest.raises(AppError, match=r"3 line\(s\) and the predictions 2"):
        client.predict("घर\nकल\nअब\n", "ghar\nab\n", "hi", api_name="/score")
    assert client.predict("घर\r\nकल\r\nअब\r\n", "ghar\n\nab", "hi", api_name="/score")["deletions"] == 1


def test_two_tables_and_compressed_text(write):
    references = [str(write("ref.csv", "clip,text\na,घर चलो\n"))]
    predictions = write("hyp.csv.gz", gzip.compress(b"clip,text\na,ghar jao\n"))
    assert "1 of 2 word errors" in actions.score_upload(
        str(predictions), references, "hi", "spelling", id_column="clip"
    )
    huge = write("ref.txt.gz", gzip.compress(b"\n" * (limits.MAX_UNPACKED_TEXT_BYTES + 1), 1))
    assert "bytes unpacked" in actions.score_upload(str(predictions), [str(huge)], "hi", "spelling")


def test_a_file_with_too_many_rows_is_refused(write):
    path = write("a.tsv", "ref\thyp\n" + "a\tb\n" * (limits.MAX_FILE_ROWS + 1))
    assert "limit of 20,000 rows" in actions.score_upload(str(path), None, "auto", "spelling")
