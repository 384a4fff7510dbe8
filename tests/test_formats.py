"""Each file is read by a reader that knows its format, or refused by name. None has its structure scored as words."""

import json
from pathlib import Path

import pytest

from sn_wer import InputError
from sn_wer.analysis import score_rows
from sn_wer.files import read_two_files

WRITERS = Path(__file__).parent / "data/writers"
FACES = {"hf-word-chunks.json": "num-ref.txt", "ow-highlight-numbers.srt": "num-ref.txt", "wx-all": "said"}
WRITTEN = sorted({path.name for path in WRITERS.iterdir()} - {"said", "num-ref.txt", "whisperx.aud"})


def result_of(references, predictions, **options):
    return score_rows(read_two_files(references=references, predictions=predictions, **options)).result


@pytest.mark.parametrize("name", WRITTEN)
def test_what_the_usual_programs_write(name):
    result = result_of(WRITERS / FACES.get(name, "ref.srt"), WRITERS / name)
    assert result.reference_words == (7 if FACES.get(name) == "num-ref.txt" else 13)
    assert (result.lexical_wer if "maxlen" in name else result.wer) == 0


@pytest.mark.parametrize("name", ["stable-ts.ass", "youtube.ttml", "youtube.sbv", "ow.tsv", "whispercpp.csv"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_they_are_read_in_a_folder_too_with_their_times(write, name, newline):
    path = write(f"heard/talk.wav{Path(name).suffix}", (WRITERS / name).read_text("utf-8").replace("\n", newline))
    (row,) = read_two_files(references=WRITERS / "said", predictions=path.parent)
    assert row.pair.prediction == row.pair.references[0]
    assert [cue.start for cue in row.timeline.prediction] in ([0, 3, 6.5], [0, 1, 2])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.TextGrid", 'File type = "ooTextFile"\n', "TextGrid.*Export"),
        ("a.txt", 'File type = "ooTextFile"\n', "looks like Praat's"),
        ("a.eaf", "<ANNOTATION_DOCUMENT/>", "ELAN"),
        ("a.txt", '\n<?xml version="1.0"?>\n<a>घर</a>', "XML"),
        ("a.rtf", r"{\rtf1 ghar}", "formatted document"),
        ("a.txt", r"{\rtf1 ghar}", "formatted document"),
        ("a.txt", "{'text': 'घर', 'language': 'hi'}", "Python"),
        ("a.nlp", "token|speaker|ts\nघर|0|\n", "Rev's"),
        ("a.seglst.json", '[{"session_id": "a", "words": "घर"}]', "SegLST"),
        ("a.aud", "0\t1.9\tघर\n", "Audacity"),
        ("a.xyz", "घर चलो\n", r"\.xyz files are not read.*--layout"),
        ("a.txt", "Line\tSpkr\tStTime\tContent\n1\tspk0\t0.0\tघर\n", "more than two columns"),
        ("a.txt", "who,when,said\nasha,0.5,घर चलो\nravi,2,हाँ\n", "more than two columns"),
        ("a.txt", "word|who|case\nघर|0|LC\nचलो|0|LC\n", "more than two columns"),
        ("a.txt", "speaker,text\nasha,घर चलो\nravi,हाँ\n", "two columns"),
        ("a.txt", "0:00\nघर चलो\n0:04\nहाँ\n", "have times"),
        ("a.txt", "asha, 0.0, 3.5, घर चलो\nravi, 4.0, 7.5, हाँ\n", "have times"),
        ("a.lab", "0 2500000 ghar\n2500000 5000000 chalo\n", "have times"),
        ("a.txt", (WRITERS / "stable-ts.ass").read_text("utf-8"), "--layout ass"),
        ("a.txt", (WRITERS / "youtube.ttml").read_text("utf-8"), "--layout ttml"),
        ("a.txt", (WRITERS / "youtube.sbv").read_text("utf-8"), "--layout sbv"),
        ("a.ass", "घर चलो\n", "cannot be read as ASS"),
        ("a.ass", (WRITERS / "stable-ts.ass").read_text("utf-8").replace("Dialogue: 1", "dialogue: 1"), "lost"),
        ("a.ttml", (WRITERS / "youtube.ttml").read_text("utf-8").replace("div>", "x>"), "lost"),
        ("a.ttml", "<tt>", "cannot be read as TTML"),
        ("a.json", '{"results": [{"alternatives": [{"content": "घर"}]}]}', "no prediction column"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_structure_is_refused_by_name(write, name, content, message):
    references, predictions = write("said/a.txt", "घर चलो\n"), write(f"heard/{name}", content)
    pairs = [(references, predictions), (WRITERS / "ref.srt", predictions), (WRITERS / "ref.srt", predictions.parent)]
    for one, other in pairs:
        with pytest.raises(InputError, match=f"{name}.*{message}"):
            result_of(one, other)


def test_two_columns_with_no_ids_are_refused(write):
    for references in (WRITERS / "ref.srt", WRITERS / "said/talk.txt"):
        with pytest.raises(InputError, match="two columns"):
            result_of(references, write("a.txt", "asha\tघर चलो\nravi\tहाँ\nasha\tठीक\n"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("हाँ, घर, चलो\nकल, सुबह, आना\n", 6),
        ("1,00,000 रुपये\nकुल 2,50,000\n", 4),
        ("हाँ| घर| चलो|\nकल| सुबह| आना|\n", 6),
        ("Speaker 1\t00:00:01\tघर चलो\nSpeaker 2\t00:00:04\tहाँ\n", 3),
        ("SPEAKER_00: घर चलो\nSPEAKER_01: हाँ\n", 3),
        ("00:01 Speaker 1: घर चलो 10:30\n12:04 Speaker 2: हाँ\n", 4),
        ("[00:00.000 --> 00:02.000] घर\n[00:02.000 --> 00:04.000] चलो\n", 2),
    ],
)
def test_prose_is_not_taken_for_structure(write, text, words):
    assert result_of(write("a.txt", text), WRITERS / "ref.srt").reference_words == words


def test_the_user_may_say_what_a_file_is(write):
    assert result_of(write("ref.hi", "घर चलो\n"), write("hyp.hi", "ghar\n"), layout="lines").sn_wer == 0.5
    assert (
        result_of(WRITERS / "ref.srt", write("a.xml", (WRITERS / "youtube.ttml").read_bytes()), layout="ttml").wer == 0
    )


def test_a_table_of_segments_may_be_empty_but_one_with_ids_is_a_table(write):
    assert result_of(WRITERS / "ref.srt", write("a.tsv", "start\tend\tconfidence\ttext\n")).deletions == 13
    table = write("b.json", json.dumps([{"id": f"u{at}", "start": at, "end": 9, "text": "घर"} for at in range(3)]))
    assert result_of(table, write("b.csv", "id,start,end,text\nu0,0,1,घर\nu1,1,2,घर\nu2,2,3,\n")).counts.utterances == 3


@pytest.mark.parametrize(
    ("text", "name"), [("1\n00:00:01,000 --> 00:00:02,000\nघर\n", "SRT"), ('File type = "ooTextFile"\n', "TextGrid")]
)
def test_the_layout_whole_makes_no_words_of_another_format(text, name, command, write):
    files = "--references", write("ref.txt", "घर\n"), "--predictions", write("hyp.txt", text)
    done = command("score", *files, "--layout", "whole")
    assert (done.status, name in done.err) == (2, True)
