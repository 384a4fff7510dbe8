"""Long alignments, broken into lines."""

import pytest

from sn_wer.analysis import Evidence, score_rows
from sn_wer.files import read_two_files
from sn_wer.reports.lines import lines_of
from sn_wer.scoring.scorer import Scorer


def subtitles(**texts):
    return "".join(f"00:00:{at[1:]},000 --> 00:00:{at[1:]},900\n{text}\n\n" for at, text in texts.items())


@pytest.fixture
def lines(write):
    def lines(files, layout=None, **settings):
        references, predictions = (write(*file) for file in files.items())
        rows = read_two_files(references=references, predictions=predictions, language="en", layout=layout)
        evidence = Evidence()
        score_rows(rows, scorer=Scorer(**settings), evidence=evidence)
        ((_, utterance, _),) = evidence.utterances()
        found = lines_of(utterance)
        assert tuple(step for line in found for step in line.steps) == utterance.lexical_alignment
        assert sum(line.real_errors for line in found) == utterance.counts.lexical_errors
        return [(line.place, line.reference_words, line.real_errors) for line in found]

    return lines


def test_lines_follow_the_cues_whatever_normalization_removes(lines):
    references = subtitles(t01="[music] well-known { red / @ } fox", t05="♪", t10="um milk song", t20="tree um red")
    files = {"r.srt": references, "h.txt": "well known fox milk tree red"}
    assert lines(files, ignore_words=["um"]) == [("0:00:01", 3, 0), ("0:00:10", 2, 1), ("0:00:20", 2, 0)]


def test_times_come_from_the_side_that_has_them(lines):
    files = {"r.txt": "red fox milk song tree", "h.srt": subtitles(t03="red fox", t30="milk tree")}
    assert lines(files) == [("0:00:03", 2, 0), ("0:00:30", 3, 1)]


def test_words_heard_in_a_silence_have_their_own_time(lines):
    files = {"r.srt": subtitles(t01="red fox", t50="milk song")}
    files["h.srt"] = subtitles(t01="red fox", t20="thanks for watching", t50="milk song")
    assert lines(files) == [("0:00:01", 2, 0), ("0:00:20", 0, 3), ("0:00:50", 2, 0)]


def test_timed_words_are_gathered(lines):
    ctm = "".join(f"a 1 {second} 0.9 red\n" for second in [*range(14), 40, 41])
    assert lines({"r.txt": "red " * 16, "h.ctm": ctm}) == [("0:00:00", 12, 0), ("0:00:12", 2, 0), ("0:00:40", 2, 0)]


@pytest.mark.parametrize("layout", ["whole", "lines"])
def test_without_times_lines_are_placed_by_word(lines, layout):
    found = lines({"r.txt": "red " * 72, "h.txt": "red " * 71 + "fox"}, layout)
    assert found == [("word 1", 24, 0), ("word 25", 24, 0), ("word 49", 24, 1)]


@pytest.mark.parametrize("texts", [("", "red " * 200), ("red " * 200, ""), ("", "")])
def test_an_empty_side(lines, texts):
    found = lines({"r.txt": texts[0], "h.txt": texts[1]}, "whole")
    assert max(errors for *_, errors in found) <= 60


def test_the_terminal_shows_the_times(command, write):
    references, predictions = write("r.srt", subtitles(t01="red fox", t50="milk song")), write("h.txt", "red fox milk")
    out = command("score", "--references", references, "--predictions", predictions, "--align").out
    assert "0:00:50\nref  milk  song\npred milk  ·\n" in out
