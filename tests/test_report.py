"""The HTML report, in headless Chromium."""

import pytest
from playwright.sync_api import expect

from sn_wer.analysis import Evidence, score_rows, summarize
from sn_wer.files import rows_from_lists
from sn_wer.reports import write_report

MARKUP = "</script><img src=x onerror=\"document.title='run'\"><!--"


@pytest.fixture
def open_report(page, tmp_path):
    def open_report(references, predictions, name="system", evidence=None, **columns):
        rows = rows_from_lists(references=references, predictions=predictions, columns=columns)
        summary = summarize(score_rows(rows, name, evidence=evidence or Evidence(), keep=columns), by=columns)
        write_report(tmp_path / "report.html", summary)
        page.goto((tmp_path / "report.html").as_uri())

    return open_report


def test_the_first_screen_gives_the_verdict_and_what_the_gap_was(command, page, root, tmp_path):
    command("compare", root / "examples/hindi.tsv", root / "examples/hindi-native.tsv", "--report", tmp_path / "r.html")
    page.goto((tmp_path / "r.html").as_uri())
    assert page.inner_text("h1") == "hindi and hindi-native cannot be told apart."
    assert "48.6 points behind hindi-native: 57.1 script, less 8.6 real errors." in page.inner_text("body")
    bars = [bar.bounding_box() for bar in page.locator(".bar").first.locator("div").all()]
    assert bars[0]["y"] < 600
    assert bars[1]["width"] / bars[0]["width"] == pytest.approx(20 / 3, rel=0.02)
    page.select_option("#system", "1")
    assert page.locator(".utterance").count() == 6
    assert (page.outside_requests, page.script_errors) == ([], [])


def test_alignments_can_be_filtered_and_sorted(open_report, page):
    open_report(["घर चलो", "கடல் மீன்", "एक दो तीन"], ["ghar चलो", "கடல் மான்", "चार पाँच छह"], id=["a", "b", "c"])

    def shown():
        return page.locator(".utterance p bdi").all_inner_texts()

    page.select_option("#sort", "real")
    assert shown() == ["c", "b", "a"]
    page.select_option("#show", "script")
    assert shown() == ["a"]
    assert page.locator(".words .script").inner_text().split() == ["घर", "≈", "ghar"]
    page.select_option("#show", "all")
    page.fill("#find", "கடல்")
    assert shown() == ["b"]


def test_right_to_left_words_line_up_at_phone_width(open_report, page):
    page.set_viewport_size({"width": 360, "height": 700})
    open_report(["یہ میرا گھر", "क्षत्रिय " * 12], ["yeh mera ghar", "a" * 500])
    boxes = [[word.bounding_box() for word in box.locator("bdi").all()] for box in page.locator(".words .script").all()]
    centres = [[word["x"] + word["width"] / 2 for word in box] for box in boxes]
    assert all(above == pytest.approx(below, abs=1) for above, below in centres)
    assert centres[0][0] > centres[1][0] > centres[2][0]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_markup_stays_text(open_report, page):
    open_report([MARKUP], ["<b>x"], name=MARKUP, id=[MARKUP])
    assert page.locator("img").count() == 0
    assert MARKUP in page.inner_text(".utterance")
    assert MARKUP in page.title()


def test_a_long_report_draws_a_page_at_a_time_and_says_what_it_left_out(open_report, page):
    open_report(["घर"] * 10_001, ["ghar"] * 10_000 + ["x"], evidence=Evidence(10_000))
    assert page.locator(".utterance").count() == 50
    assert "Of 10,001 utterances" in page.inner_text("body")
    page.click("#next")
    assert page.inner_text("#position") == "51 to 100 of 10000"
    page.select_option("#show", "real")
    assert page.inner_text(".utterance p bdi") == "10001"


def test_search_finds_a_sentence_as_the_file_has_it(open_report, page):
    references = ["\u095bरा, हँसो। [noise]", "يہ كتاب ۱۲ ہے؟", "It's Rs. 1,000 – अच्छा\u200d", "वही था"]
    predictions = ["Zara HANSO!", "yeh kitab", "<b>x</b> & y", "vahi tha"]
    open_report(references, predictions, id=["hi_1", "hi_2", "hi_3", "hi_14"])

    def found(query):
        page.fill("#find", query)
        return page.locator(".utterance p bdi").all_inner_texts()

    for texts in (references, predictions):
        assert list(map(found, texts)) == [["hi_1"], ["hi_2"], ["hi_3"], ["hi_14"]]
    assert (found("hi"), found("HI_2\tyeh kitab"), found("its rs 1000")) == (["hi_14"], ["hi_2"], ["hi_3"])


def test_search_is_linked_and_finds_any_part_of_an_id(open_report, page):
    open_report(["घर"] * 3, ["घर"] * 3, id=["kathbath_kn_1.wav", "svarah_en_1.wav", "kathbath_hi_2.wav"])
    page.get_by_role("link", name="Search").click()
    expect(page.locator("#find")).to_be_in_viewport()
    for query, count in ("kathbath", 2), ("svar", 1), ("kn", 1), ("_1.", 2):
        page.fill("#find", query)
        assert page.locator(".utterance").count() == count


def test_a_long_utterance_is_filtered_sorted_and_counted_whole(open_report, page):
    references = ["घर " * 100, "घर " * 10, "घर " * 100]
    open_report(references, ["घर " * 97 + "x x x", "घर " * 9 + "x", "घर " * 100], id=["long", "short", "clean"])
    assert page.inner_text("#position") == "1 to 3 of 3"
    page.select_option("#sort", "rate")
    assert page.locator(".utterance p bdi").all_inner_texts() == ["short", "long", "clean"]
    page.select_option("#show", "clean")
    assert page.locator(".utterance p bdi").all_inner_texts() == ["clean"]


def test_every_line_of_a_long_recording_is_on_one_page(open_report, page):
    open_report(["घर", "घर " * 3000, "घर"], ["घर", "घर " * 3000, "घर"])
    words = [page.locator(".words > span").count()]
    while page.is_enabled("#next"):
        page.click("#next")
        words.append(page.locator(".words > span").count())
    assert (len(words) > 1, sum(words)) == (True, 3002)


def test_back_returns_to_the_same_page(open_report, page, write):
    open_report(["घर"] * 120, ["x"] * 120)
    page.click("#next")
    page.get_by_role("link", name="Figures").click()
    page.goto(write("other.html", "<p>elsewhere").as_uri())
    page.go_back()
    expect(page.locator("#position")).to_have_text("51 to 100 of 120", timeout=5000)


def test_rival_systems_alignments_show_system_and_id(command, page, write, tmp_path):
    table = write("a.csv", "id,system,ref,hyp\nu1,one,घर,ghar\nu1,two,घर,x\nu2,one,कल,kal\nu2,two,कल,y\n")
    command("score", table, "--by", "system", "--report", tmp_path / "r.html")
    page.goto((tmp_path / "r.html").as_uri())
    page.select_option("#system", label="two")
    assert page.locator(".utterance p bdi").all_inner_texts() == ["two", "u1", "two", "u2"]


def test_a_phone_shows_the_verdicts_and_the_suspects_are_listed(command, page, root, tmp_path):
    command("compare", root / "examples/three-systems.tsv", "--report", tmp_path / "r.html")
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((tmp_path / "r.html").as_uri())
    cell = page.get_by_text("behind alpha").first.bounding_box()
    assert cell["x"] + cell["width"] < 360
    page.get_by_role("link", name="Suspect references").click()
    expect(page.get_by_role("cell", name="3 of 3")).to_be_in_viewport()


def test_a_small_rate_has_a_small_bar(open_report, page):
    open_report(["घर " * 250], ["घर " * 249 + "x"])
    part, whole = (page.locator(name).bounding_box()["width"] for name in (".bar > div", ".bar"))
    assert part / whole == pytest.approx(0.004 / 0.2, abs=0.002)


def test_after_back_the_list_agrees_with_the_filters(open_report, page, write):
    open_report(["घर", "घर", "कल"], ["ghar", "x", "y"])
    page.select_option("#show", "real")
    page.fill("#find", "घर")
    page.goto(write("other.html", "<p>elsewhere").as_uri())
    page.go_back()
    expect(page.locator("#show")).to_have_value("real", timeout=5000)
    expect(page.locator(".utterance p bdi")).to_have_text(["2"], timeout=5000)


def test_a_recording_s_errors_are_found_by_their_times(command, page, write, tmp_path):
    def subtitles(texts):
        return "".join(f"01:{at:02}:05,000 --> 01:{at:02}:09,000\n{text}\n\n" for at, text in enumerate(texts))

    references = write("talk.srt", subtitles(["आज मौसम, अच्छा है।"] * 58 + ["हम बाज़ार", "कल जाएँगे"]))
    predictions = write("a.srt", subtitles(["aaj mausam accha hai"] * 58 + ["hum ghar", "kal jayenge"]))
    command("score", "--references", references, "--predictions", predictions, "--report", tmp_path / "r.html")
    page.goto((tmp_path / "r.html").as_uri())
    assert page.inner_text("#position") == "Lines 1 to 60 of 60, in utterance 1 of 1"
    for time in ("01:58:05,000 --> 01:58:09,000", "1:58:05", "01:58:07.5", "118:08"):
        page.fill("#find", time)
        assert page.locator(".place").all_inner_texts() == ["1:58:05"]
    page.fill("#find", "बाज़ार कल")
    assert page.locator(".place").all_inner_texts() == ["1:58:05", "1:59:05"]
    page.fill("#find", "")
    page.select_option("#show", "real")
    assert page.locator(".place").all_inner_texts() == ["1:58:05"]
    assert page.script_errors == []
