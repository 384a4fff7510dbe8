"""The demo, as `python app.py` serves it, in headless Chromium and through its API."""

import ast
import gzip
import os
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from types import SimpleNamespace
from urllib.parse import urljoin

import openpyxl
import pytest
import soundfile
import speech_fixtures as made
from gradio_client import Client
from gradio_client.exceptions import AppError
from playwright.sync_api import expect

import sn_wer
from sn_wer.demo import actions, app, limits
from sn_wer.demo.examples import EXAMPLES
from sn_wer.demo.views import mistake_html
from sn_wer.matching import transliteration

expect.set_options(timeout=90_000)


@contextmanager
def served(root, uploads, *program):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = {
        "GRADIO_SERVER_PORT": str(port),
        "GRADIO_TEMP_DIR": str(uploads),
        "SN_WER_SPEECH_MODEL": "openai/whisper-tiny",
    }
    with subprocess.Popen(
        [sys.executable, "-u", *program], cwd=root, env=os.environ | settings, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            announced = next(line for line in process.stdout if "Running on" in line)
            yield SimpleNamespace(
                url=announced.split()[-1],
                kept=lambda: [path.name for path in uploads.rglob("*") if path.is_file() and path.stat().st_size],
            )
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def demo(root, tmp_path_factory):
    with served(root, tmp_path_factory.mktemp("uploads"), "app.py") as demo:
        yield demo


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


def upload(page, box, *paths):
    page.get_by_role("tab", name="File").click()
    page.locator(f"#{box} input[type=file]").set_input_files(paths)
    expect(page.locator(f"#{box} .file-preview")).to_contain_text(paths[-1].stem)


def clear(page, box):
    page.locator(f"#{box}").get_by_label("Clear").click()
    expect(page.locator(f"#{box} .file-preview")).to_have_count(0)


def choose(page, label, option):
    page.get_by_label(label, exact=True).locator("visible=true").click()
    page.get_by_role("option", name=option).click()
    expect(page.get_by_role("option")).to_have_count(0)  # the list fades out, and the next may offer the same names


def score_files(page):
    page.get_by_role("button", name="Score the file").click()
    return page.locator("#file-result")


def wait_until(page, condition):
    """Playwright holds a routed page's requests while Python sleeps, so the page does the waiting."""
    for _ in range(600):
        if condition():
            return
        page.wait_for_timeout(100)
    pytest.fail("it never happened")


def test_it_opens_on_a_scored_example_on_loopback(demo, visit):
    assert demo.url.startswith("http://127.0.0.1:")
    expect(visit.locator(".card b")).to_have_text(["100.0%", "100.0%", "12.5%", "12.5%"])
    assert [visit.locator(f".words .{kind}").count() for kind in ("script", "substitution")] == [7, 1]
    visit.get_by_role("button", name="Arabizi").click()
    expect(visit.locator("#text-result")).to_contain_text("7abibi")
    visit.set_viewport_size({"width": 375, "height": 700})
    visit.wait_for_timeout(500)
    assert visit.evaluate("document.documentElement.scrollWidth") <= 375


def test_the_examples_show_what_they_claim():
    results = [sn_wer.score(references=one.split("\n"), predictions=other.split("\n")) for _, one, other in EXAMPLES]
    assert [result.lexical_errors for result in results] == [1, 0, 0, 0, 1, 0, 0, 0, 1, 2]
    assert (results[6].spelling_errors, results[7].spacing_errors, results[8].number_errors) == (3, 2, 2)


def test_pasted_text_has_its_language_detected(visit):
    result = score_typed(visit, "صباح الخير يا حبيبي", "saba7 el5eir ya 7abibi")
    expect(result).to_contain_text("Arabic")
    expect(result.locator(".card.main b")).to_have_text("0.0%")


def test_figures_belong_to_the_last_settings_and_text(visit):
    lines = [f"हम बाज़ार जाएँगे {number}" for number in range(1200)]
    result = score_typed(visit, "\n".join(lines), "\n".join(f"hum bazaar jayenge {number}" for number in range(1200)))
    for method in ("iast", "spelling", "itrans"):  # each while the one before may be running
        choose(visit, "Method", method)
    expect(result).to_contain_text("1,200 utterances, 4,800 reference words, Hindi. Method: itrans")
    expect(result.locator(".card.main b")).to_have_text("75.0%")
    expect(result.get_by_text("Score it again")).to_be_hidden()
    visit.get_by_label("Predictions, one a line").press("x")
    expect(result.get_by_text("Score it again")).to_be_visible()
    expect(result).to_contain_text("Method: itrans")
    visit.get_by_role("button", name="Spacing").click()
    expect(result).to_contain_text("7 reference words, Hindi. Method: spelling")
    expect(result.get_by_text("Score it again")).to_be_hidden()


def test_results_and_messages_come_into_view_on_a_phone(visit, root):
    visit.set_viewport_size({"width": 375, "height": 600})
    expect(score_typed(visit, "a\nb", "a").get_by_role("alert")).to_be_in_viewport(ratio=0.9)
    visit.get_by_role("button", name="A real error stays one").click()
    expect(visit.locator("#text-result .cards")).to_be_in_viewport(ratio=0.9)
    visit.get_by_role("tab", name="File").click()
    expect(score_files(visit).get_by_role("alert")).to_be_in_viewport(ratio=0.9)
    upload(visit, "transcripts", root / "examples/hindi-native.tsv")
    expect(score_files(visit).locator(".cards")).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("edit", ["paste", "delete", "input method"])
def test_any_edit_marks_the_figures_as_old_until_it_is_undone(visit, edit):
    box, notice = visit.get_by_label("Predictions, one a line"), visit.get_by_text("Score it again")
    expect(score_typed(visit, "घर चलो", "ghar jao")).to_contain_text("1 of 2 word errors")
    expect(notice).to_be_hidden()
    box.focus()
    if edit == "input method":
        composing = {"text": "क", "selectionStart": 1, "selectionEnd": 1}
        visit.context.new_cdp_session(visit).send("Input.imeSetComposition", composing)
    else:
        for key in ("Control+a", "Control+c", "End", "Control+v") if edit == "paste" else ("End", "Backspace"):
            box.press(key)
    expect(notice).to_be_visible()
    box.blur()
    box.fill("ghar jao")
    expect(notice).to_be_hidden()


def test_the_example_of_systems_gives_the_verdict_the_bars_and_the_report(visit, root):
    result = visit.locator("#file-result")
    for name in ("Compare systems", "Example: compare systems"):  # the second time, its copy has been deleted
        visit.get_by_role("button", name=name, exact=True).click()
        expect(visit.locator("#transcripts .file-preview")).to_be_visible()
        expect(result).to_contain_text("alpha is the best of the 3 systems.")
        expect(result.get_by_text("Score it again")).to_be_hidden()
        expect(result.locator(".bar")).to_have_count(3)
        with visit.expect_download() as download:
            result.get_by_text("Download the report").click()
        assert "Suspect references" in download.value.path().read_text("utf-8")
        clear(visit, "transcripts")
        expect(result.get_by_text("Score it again")).to_be_visible()
    assert (root / "examples/three-systems.tsv").exists()
    assert visit.locator("#references").bounding_box()["x"] < visit.locator("#transcripts").bounding_box()["x"]


def test_neither_a_choice_nor_a_message_outlives_its_file(visit, write):
    table = "system,ref,hyp\none,घर,ghar\ntwo,घर,x\none,कल,kal\ntwo,कल,y\n"
    upload(visit, "transcripts", write("odd.csv", "said,heard\nघर,ghar\n"))
    result = score_files(visit)
    expect(result.get_by_role("alert")).to_be_visible()
    clear(visit, "transcripts")
    expect(result.get_by_role("alert")).to_have_count(0)
    upload(visit, "transcripts", write("first.csv", table))
    expect(score_files(visit)).to_contain_text("cannot be told apart")
    choose(visit, "System column", "None")
    expect(result).to_contain_text("4 utterances")
    clear(visit, "transcripts")
    upload(visit, "transcripts", write("second.csv", table.replace("two", "three")))
    expect(visit.get_by_label("System column")).to_have_value("Detect")
    expect(score_files(visit)).to_contain_text("one and three cannot be told apart")


def test_a_table_with_no_header_keeps_its_first_row(visit, write):
    upload(visit, "transcripts", write("bare.csv", "घर चलो अब,ghar jao ab\nकल आना,kal aana\n"))
    result = score_files(visit)
    expect(result).to_contain_text("With no header")
    choose(visit, "Reference column", "घर चलो अब")
    choose(visit, "Prediction column", "घर चलो अब")
    expect(result.get_by_role("alert")).to_contain_text("chosen for both sides")
    choose(visit, "Prediction column", "ghar jao ab")
    expect(result).to_contain_text("2 utterances, 5 reference words")


def test_columns_that_may_be_systems_can_be_chosen(visit, write):
    upload(visit, "transcripts", write("wide.csv", "ref,raw,clean\nघर चलो,ghar jao,ghar chalo\n"))
    expect(score_files(visit)).to_contain_text("several under “Columns to compare”")
    visit.get_by_label("Columns to compare").click()
    for name in ("raw", "clean"):
        visit.get_by_role("option", name=name).click()
    expect(visit.locator("#file-result")).to_contain_text("clean and raw cannot be told apart")


def test_several_files_are_systems_unless_they_pair_by_name(root, write):
    def scored(predictions, references=()):
        return actions.score_upload(list(map(str, predictions)), list(map(str, references)), "auto", "spelling")

    assert "hindi and hindi-native cannot" in scored(
        root / f"examples/{name}.tsv" for name in ("hindi", "hindi-native")
    )
    one, other = write("a.txt", "ghar chalo\n"), write("b.txt", "कल आना\n")
    assert "a and b cannot be told apart" in scored([one, other], [write("ref.txt", "घर चलो\n")])
    assert "2 recordings" in scored([one, other], [write("ref.csv", "id,text\na,घर चलो\nb,कल आना\n")])
    assert "are named a.txt" in scored([one, write("more/a.txt", "घर\n")], [write("ref.txt", "घर चलो\n")])
    assert "As several systems: " in scored([one, other], [write("long.txt", "घर चलो\nकल आना\n")])


def test_a_long_recording_shows_its_lines_with_errors(write):
    def subtitles(name, last):
        texts = ["आज मौसम अच्छा है"] * 50 + [last]
        cues = (f"00:{at:02}:05,000 --> 00:{at:02}:09,000\n{text}\n\n" for at, text in enumerate(texts))
        return [str(write(name, "".join(cues)))]

    html = actions.score_upload(subtitles("a.srt", "हम घर"), subtitles("ref.srt", "हम बाज़ार"), "hi", "spelling")
    assert re.findall('class="place"[^>]*>([^<]*)', html) == ["0:50:05"]


def test_the_manual_is_linked(visit):
    visit.goto(visit.get_by_role("link", name="the manual").evaluate("link => link.href"))
    assert "Apache License" in visit.request.get(visit.get_by_text("Apache-2.0").first.evaluate("a => a.href")).text()
    for page in ("README.md", "docs/contributing.md"):
        address = urljoin(visit.url, page)
        links = re.findall('<a href="(?!http)([^"]*)', visit.request.get(address).text())
        assert {visit.request.get(urljoin(address, link)).status for link in links} == {200}
    visit.locator("a[href='docs/command.md']").first.click()
    expect(visit.locator("h1")).to_have_text("Files and output")
    assert visit.request.get(visit.url.replace("docs/command.md", "app.py")).status == 404


def test_typed_text_mistakes_and_markup(visit):
    expect(score_typed(visit, "घर चलो\nहाँ", "ghar chalo\n\n")).to_contain_text("2 of 3 word errors")
    expect(score_typed(visit, "a\nb\nc\n", "a\nc\n").get_by_role("alert")).to_contain_text("3 line(s) and the pred")
    expect(score_typed(visit, "a\nb", "a").get_by_role("alert")).to_contain_text("2 line(s) and the predictions 1")
    expect(score_typed(visit, "{ <img src=x onerror=f()> / a", "{{7*7}}")).to_contain_text("<img src=x")
    assert visit.locator("#text-result img").count() == 0


def test_an_upload_stays_until_its_last_visitor_clears_it(demo, visit, root, browser):
    other = browser.new_page()
    other.goto(demo.url)
    for page in (visit, other):  # two visitors with the same file
        upload(page, "transcripts", root / "examples/hindi.tsv")
        expect(score_files(page)).to_contain_text("20 of 23 word errors")
    clear(other, "transcripts")
    expect(other.locator("#file-result").get_by_text("Score it again")).to_be_visible()
    with visit.expect_download() as download:
        visit.get_by_text("Download the report").click()
    assert "Word by word" in download.value.path().read_text("utf-8")
    choose(visit, "Method", "itrans")
    expect(visit.locator("#file-result")).to_contain_text("Method: itrans")
    clear(visit, "transcripts")
    wait_until(visit, lambda: "hindi.tsv" not in demo.kept())
    other.close()


def test_an_upload_expires_even_if_it_was_cleared_and_brought_again(root, tmp_path, page):
    program = "from sn_wer.demo import app; app.limits.UPLOAD_MINUTES = 0.1; app.launch(app.build())"
    with served(root, tmp_path, "-c", program) as demo:
        page.goto(demo.url)
        upload(page, "transcripts", root / "examples/hindi.tsv")
        clear(page, "transcripts")
        upload(page, "transcripts", root / "examples/hindi.tsv")
        assert demo.kept() == ["hindi.tsv"]
        wait_until(page, lambda: not demo.kept())
        expect(score_files(page).get_by_role("alert")).to_contain_text("hindi.tsv has expired")


def test_a_table_s_own_columns_are_offered(visit, tmp_path):
    book = openpyxl.Workbook()
    for row in (["said", "heard"], ["घर चलो", "ghar jao"]):
        book.active.append(row)
    book.save(tmp_path / "odd.xlsx")
    visit.set_viewport_size({"width": 375, "height": 700})
    upload(visit, "transcripts", tmp_path / "odd.xlsx")
    expect(score_files(visit)).to_contain_text("choose one under “Reference column”")
    for shown in (visit.get_by_label("Reference column"), visit.get_by_role("alert")):
        expect(shown).to_be_in_viewport()
    choose(visit, "Reference column", "said")
    expect(visit.locator("#file-result")).to_contain_text("“Prediction column”")
    choose(visit, "Prediction column", "heard")
    expect(visit.locator("#file-result")).to_contain_text("1 of 2 word errors")


def test_recordings_and_a_damaged_one(visit, root, write):
    upload(visit, "references", root / "tests/data/recordings/ref.vtt")
    upload(visit, "transcripts", write("cut.srt", "1\n00:00:01,000 --> 00:0"))
    expect(score_files(visit).get_by_role("alert")).to_contain_text(re.compile("^cut.srt, line 2: "))
    clear(visit, "transcripts")
    upload(visit, "transcripts", root / "tests/data/recordings/hyp-whisper.json")
    expect(score_files(visit).locator(".card.main b")).to_have_text("14.3%")
    expect(visit.locator("#file-result .place")).to_have_text(["0:00:00", "0:00:02"])


def test_several_files_pair_by_name(root, write):
    references, predictions = (
        [str(path) for path in (root / "tests/data/recordings" / side).iterdir()] for side in ("dir-ref", "dir-hyp")
    )
    assert "6 of 7 word errors" in actions.score_upload(predictions, references, "auto", "spelling")
    mistake = actions.score_upload([*predictions, str(write("c.srt", ""))], references, "auto", "spelling")
    assert ">The box of references has no partner for c.srt. " in mistake


def test_no_message_names_an_option(root):
    sources = [path.read_text("utf-8") for path in (root / "sn_wer/files").rglob("*.py")]
    strings = [node for text in sources for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Raise)]
    messages = [re.sub(r"\{[^}]*\}", "x", ast.unparse(node)).replace("\\'", "'") for node in strings]
    naming = [message for message in messages if re.search("--[a-z]", message)]
    assert len(naming) > 15
    assert [message for message in naming if re.search("--[a-z]", mistake_html(message))] == []


def test_a_method_that_is_not_installed_is_not_offered(monkeypatch):
    monkeypatch.setattr(transliteration, "find_spec", lambda name: None)
    methods = [block.choices for block in app.build().blocks.values() if getattr(block, "label", "") == "Method"]
    assert [value for _, value in methods[0]] == ["spelling", "itrans", "iast"]
    assert "Methods that can: spelling." in actions.score_text("گھر", "ghar", "ur", "itrans")


def test_an_upload_past_the_limit_is_refused(visit, write):
    visit.get_by_role("tab", name="File").click()
    visit.locator("#transcripts input[type=file]").set_input_files(
        write("big.tsv", b"a" * (limits.MAX_UPLOAD_MEGABYTES + 1 << 20))
    )
    expect(visit.get_by_text("maximum allowed size").first).to_be_visible()


def test_a_clip_is_transcribed_and_scored(demo, visit, tmp_path):
    soundfile.write(tmp_path / "clip.wav", made.noise(0, 1), 16_000)
    visit.get_by_role("tab", name="Speech").click()
    expect(visit.get_by_text("WAV, FLAC, MP3 or Ogg")).to_be_visible()
    visit.locator("#clip input[type=file]").set_input_files(tmp_path / "clip.wav")
    expect(visit.locator("#clip").get_by_label("Play", exact=True)).to_be_visible()
    visit.get_by_label("What is said in it").fill("घर चलो")
    visit.get_by_role("button", name="Transcribe and score").click()
    expect(visit.locator("#speech-result")).to_contain_text("Whisper wrote:")
    expect(visit.locator("#speech-result .cards")).to_be_in_viewport()
    choose(visit, "Method", "iast")
    expect(visit.locator("#speech-result")).to_contain_text("Method: iast")
    assert "clip.wav" in demo.kept()
    clear(visit, "clip")
    wait_until(visit, lambda: "clip.wav" not in demo.kept())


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
        [str(predictions)], references, "hi", "spelling", "auto", "auto", "clip"
    )
    huge = write("ref.txt.gz", gzip.compress(b"\n" * (limits.MAX_UNPACKED_TEXT_BYTES + 1), 1))
    assert "bytes unpacked" in actions.score_upload([str(predictions)], [str(huge)], "hi", "spelling")


def test_a_file_with_too_many_rows_is_refused(write):
    wide = write("wide.tsv", "ref\tone\ttwo\n" + "घर\tghar\tghar\n" * (limits.MAX_FILE_ROWS // 2 + 1))
    assert "limit of 20,000 rows" in actions.score_upload([str(wide)], None, "auto", "spelling")
    path = write("a.tsv", "ref\thyp\n" + "a\tb\n" * (limits.MAX_FILE_ROWS + 1))
    assert "limit of 20,000 rows" in actions.score_upload([str(path)], None, "auto", "spelling")


def test_a_recording_may_be_longer_than_an_utterance(write):
    def scored(words):
        path = [str(write("a.srt", "00:00:01,000 --> 00:00:02,000\n" + "word " * words))]
        return actions.score_upload(path, path, "en", "spelling")

    assert "5,000 reference words" in scored(5000)
    assert "limit of 300,000 characters" in scored(61_000)
