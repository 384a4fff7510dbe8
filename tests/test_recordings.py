"""Subtitles, Whisper's JSON, STM, CTM, recogs files and folders."""

import gzip
import json
from pathlib import Path

import pytest

from sn_wer import InputError
from sn_wer.files import Columns, read_recogs, read_table, read_two_files

SAMPLES = Path(__file__).parent / "data/recordings"
REFERENCES = ["ref.vtt", "ref.srt", "ref-one-line.txt", "ref-lines.txt", "ref.stm"]
PREDICTIONS = ["hyp.vtt", "hyp.srt", "hyp-recut.srt", "hyp-whisper.json", "hyp.ctm", "hyp.stm", "hyp-three-lines.txt"]
ONE, TWO, THREE = (f"00:00:0{second},000 --> 00:00:0{second + 1},000" for second in (1, 2, 3))


@pytest.fixture
def scored(command, monkeypatch):
    monkeypatch.chdir(SAMPLES)

    def scored(*arguments):
        ran = command(*arguments, "--json")
        assert ran.status == 0, ran.err
        return json.loads(ran.out)

    return scored


@pytest.fixture
def words(write):
    """What is read of one file."""

    def words(name, content, **options):
        content = content if isinstance(content, str | bytes) else json.dumps(content)
        (row,) = read_two_files(references=SAMPLES / "ref.srt", predictions=write(name, content), **options)
        return row.pair.prediction

    return words


@pytest.fixture
def read(write, tmp_path):
    def read(files, references=None, predictions=None, **options):
        paths = [write(name, content) for name, content in files.items()]
        rows = read_two_files(
            references=tmp_path / references if references else paths[:-1],
            predictions=tmp_path / predictions if predictions else paths[-1],
            **options,
        )
        return [(row.id, *row.pair.references, row.pair.prediction) for row in rows]

    return read


def assert_one_error_in_seven(result):
    assert (result["reference_words"], result["sn_wer"], result["lexical_errors"]) == (7, 1 / 7, 1)
    assert (result["raw_wer"], result["removed"]["markup"]) == (1, 0)


@pytest.mark.parametrize("references", REFERENCES)
@pytest.mark.parametrize("predictions", PREDICTIONS)
def test_every_format_against_every_other(scored, references, predictions):
    layout = ["--layout", "whole"] if references.endswith(".txt") and predictions.endswith(".txt") else []
    result = scored("score", "--references", references, "--predictions", predictions, *layout)
    assert_one_error_in_seven(result)
    assert (result["intervals"]["sn_wer"], result["resampling"]["by"]) == (None, "recording")


def test_folders_and_recogs(scored, write):
    assert_one_error_in_seven(result := scored("score", "--references", "dir-ref", "--predictions", "dir-hyp"))
    assert result["intervals"]["sn_wer"] is None
    assert_one_error_in_seven(scored("score", "recogs-test.txt"))
    assert_one_error_in_seven(scored("score", write("a.txt", Path("recogs-test.txt").read_bytes()), "--layout=icefall"))
    systems = scored("compare", "--references", "dir-ref", "dir-ref", "dir-hyp")["systems"]
    assert [(system["name"], system["sn_wer"]) for system in systems] == [("dir-ref", 0), ("dir-hyp", 1 / 7)]


def test_timed_words_and_subtitles_are_compared_as_wholes(command, scored):
    arguments = "compare", "--references", "ref.stm", "hyp.ctm", "hyp.srt"
    assert "--layout whole" in command(*arguments).err
    assert [system["sn_wer"] for system in scored(*arguments, "--layout", "whole")["systems"]] == [1 / 7] * 2


def test_the_output_says_what_is_resampled(command, scored):
    arguments = "score", "--references", "ref.stm", "--predictions", "hyp.ctm"
    out = command(*arguments).out
    assert "1 recording in 2 utterances, 7 ref" in out and "no interval: from under 5 recordings" in out
    assert scored(*arguments, "--resample-by", "segment")["resampling"]["by"] == "segment"
    assert scored(*arguments, "--by", "speaker")["by"]["speaker"]["spk1"]["reference_words"] == 7


@pytest.mark.parametrize("count", [2, 4, 5])
def test_an_interval_needs_five_recordings(command, scored, write, tmp_path, count):
    for number in range(count):
        write(f"r/{number}.txt", "red fox"), write(f"h/{number}.txt", "red milk")
    arguments = "score", "--references", tmp_path / "r", "--predictions", tmp_path / "h"
    assert scored(*arguments)["intervals"]["sn_wer"] == ([0.5, 0.5] if count == 5 else None)
    assert ("resample by recording" if count == 5 else "would often miss the truth") in command(*arguments).out


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"1\n{ONE}\na\nb\n\n2\n{TWO}\nc", "a b c"),
        (f"1\n{ONE}\na\n2\n{TWO}\nb\n", "a b"),
        (f"{ONE}\n1947\n\n{TWO}\na\n2020\n", "1947 a 2020"),
        (f"1\n{ONE}\n2\n\n2\n{TWO}\n\n3\n{THREE}\n10:30\n", "2 10:30"),
        (f"1\n\n{ONE}\n\n7\n\n\n2\n\n{TWO}\n\nb\n\n", "7 b"),
        (f"1\n{ONE}\na\n\nb\n\n2\n{TWO}\nc\n", "a b c"),
        (f"\n 1 \r{ONE.replace(',', '.')}  X1:40 X2:600\ra\r \r", "a"),
        ("1\n0:00:01-->0:00:02\na\n", "a"),
        (f"1\n{ONE}\n{{\\an8}}<i>a</i> <FONT color=red>b</FONT><br>c\\Nd\n- e\n>> f -5\n", "a b c d e f -5"),
        (f"1\n{ONE}\na < b and c > d <unk> [music] x --> y\n", "a < b and c > d <unk> [music] x --> y"),
        (f"2\n{TWO}\nb\n\n1\n{ONE}\na\n", "a b"),
        (f"1\n{ONE}\na\n\n2\n{TWO}\nb\n\n1\n{ONE}\nc\n", "a b c"),
        ("", ""),
    ],
)
@pytest.mark.parametrize("suffix", ["srt", "SRT.gz"])
def test_subrip_as_people_save_it(words, text, expected, suffix):
    assert words(f"a.{suffix}", gzip.compress(text.encode("utf-16")) if "gz" in suffix else text) == expected


@pytest.mark.parametrize("digits", ["०१२३४५६७८९", "٠١٢٣٤٥٦٧٨٩"])
def test_times_in_native_digits_put_the_cues_in_order(words, digits):
    text = "1\n00:00:12,000 --> 00:00:13,500\nlater\n\n2\n00:00:01,000 --> 00:00:02,000\nsooner\n"
    assert words("a.srt", text.translate(str.maketrans("0123456789", digits))) == "sooner later"


def test_only_the_cues_of_webvtt_are_words(words):
    text = (
        "WEBVTT - a talk\nKind: captions\nTitle: x\n\nSTYLE\n::cue { color: red }\n\nREGION\nid:top\n\n"
        "NOTE check 00:01.000 --> 00:02.000\nagain\n\n"
        "opening words\n00:01.000 --> 00:02.000 align:start line:0%\n<v.loud Asha Rao>a &amp; <c.red>b</c></v>\n\n"
        "NOTE\nnot said\n\n"
        "00:02.000 --> 01:00:03.000\nNOTE this<00:02.500> <ruby>c<rt>see</rt></ruby>&nbsp;<lang en>d</lang>\n"
    )
    assert words("a.vtt", text) == words("a.txt", text, layout="vtt") == "a & b NOTE this c d"


def cues(*screens):
    """Each screen is its length in seconds and its text."""
    text, time = "WEBVTT\n", 0
    for seconds, lines in screens:
        text += f"\n00:{time:06.3f} --> 00:{time + seconds:06.3f}\n{lines}\n"
        time += seconds
    return text


@pytest.mark.parametrize(
    ("screens", "expected"),
    [
        (
            [(2, " \na<00:00.500><c> b</c>"), (0.01, "a b\n "), (2, "a b\nc<00:03.000><c> d</c>"), (0.01, "c d\n "),
             (2, "c d\nc<00:05.000><c> d</c>"), (0.01, " \n "), (2, " \ne")],
            "a b c d c d e",
        ),
        ([(2, "a"), (0.01, "a"), (2, "a\nb"), (0.01, "b")], "a b"),
        ([(2, "a"), (2, "a\nb"), (2, "a\nb\nc"), (2, "b\nc\nd")], "a b c d"),
        ([(1, "<u>a</u> b b"), (1, "a b b"), (1, "a <u>b</u> b"), (1, "a b <u>b</u>"), (1, "c")], "a b b c"),
        ([(2, "a"), (2, "a"), (0.01, "a"), (0.01, "a")], "a a a a"),
        ([(2, "a\nb"), (2, "a\nb"), (2, "b\nb"), (2, "b\nb")], "a b a b b b b b"),
        ([(2, "a\nb"), (2, "b\nc"), (2, "d\ne")], "a b b c d e"),
        ([(2, "<u>a</u> b"), (2, "<u>c</u> d")], "a b c d"),
        ([(1, "<mark>a</mark> 7 b"), (1, "a 7 b"), (1, "a 7 <mark>b</mark>")], "a 7 b"),
        ([(1, "<i><b>a</b> b</i>"), (1, "<i>a b</i>"), (1, "<i>a <b>b</b></i>")], "a b"),
        ([(1, "<c.on>a</c> b c"), (1, "<c.on>a b</c> c"), (1, "<c.on>a b c</c>")], "a b c"),
        ([(1, "<u>1</u>,000 b"), (1, "1<u>,000</u> b"), (1, "1,000 <u>b</u>")], "1,000 b"),
        ([(1, "<u>a</u> b"), (1, "a <u>b</u>")] * 2 + [(1, "<u>c</u>"), (1, "c"), (1, "<u>c</u>")], "a b a b c c"),
        ([(2, "<i>a b</i>"), (2, "<i>a b</i>")], "a b a b"),
    ],
    ids=["YouTube", "YouTube as SRT", "roll-up", "highlighted", "loop", "loop of lines", "echo", "underlined",
         "untimed word", "nested", "karaoke", "part of a word", "highlighted loop", "loop in italics"],
)  # fmt: skip
def test_rolling_captions_count_once_and_loops_in_full(words, screens, expected):
    assert words("a.vtt", cues(*screens)) == expected


@pytest.mark.parametrize("suffix", ["srt", "vtt"])
@pytest.mark.parametrize(
    ("damaged", "line"),
    [
        ("2\n00:00:02,000 -> 00:00:03,000\nb\n", 5),
        ("00:00:02,000 – 00:00:03,000\nb\n", 5),
        ("2\n00:00:02,000 --> 00:00:0x,000\nb\n", 6),
        ("2\n00:61:02,000 --> 00:61:03,000\nb\n", 6),
        ("2\n00:00:02,000 --> 00:00:03,000 b\n", 6),
        (f"2\nb\n\n3\n{THREE}\nc\n", 5),
        ("2\n00:00:02,000 --> 00:0", 6),
        ("2\n00:0", 5),
        ("2", 5),
    ],
)
def test_a_damaged_cue_is_named_by_its_line(words, suffix, damaged, line):
    with pytest.raises(InputError, match=f"a.{suffix}, line ({line}|{line + damaged.startswith('2')}):"):
        words(f"a.{suffix}", f"1\n{ONE}\na\n\n{damaged}")


@pytest.mark.parametrize("name", ["hyp.srt", "hyp.vtt"])
def test_no_lost_line_loses_other_words_in_silence(words, name):
    lines = (SAMPLES / name).read_text("utf-8").splitlines(keepends=True)
    outcomes = []
    for lost in range(len(lines)):
        expected = [word for line in lines[:lost] + lines[lost + 1 :] if line.islower() for word in line.split()]
        try:
            outcomes.append(words(name, "".join(lines[:lost] + lines[lost + 1 :])).split() == expected)
        except InputError as error:
            assert ", line " in str(error)
    assert len(outcomes) > 4 and all(outcomes)


SEGMENTS = [{"id": 1, "start": 0.0, "end": 2.0, "text": " a b"}, {"id": 2, "start": 2.0, "end": 3.0, "text": "c"}]


def whisper_cpp(*texts):
    segments = [{"offsets": {"from": 2000 * at, "to": 2000 * at + 2000}, "text": text} for at, text in enumerate(texts)]
    return {"model": {"type": "base"}, "result": {"language": "ur"}, "transcription": segments}


@pytest.mark.parametrize(
    ("document", "starts"),
    [
        ({"text": " a b c", "segments": SEGMENTS, "language": "ur"}, [0, 2]),
        (SEGMENTS, [0, 2]),
        ("\n".join(map(json.dumps, SEGMENTS)), [0, 2]),
        (json.dumps({"segments": SEGMENTS, "word_segments": []}, indent=2), [0, 2]),
        (
            {"segments": [{"start": 0, "text": "a b c", "words": [{"word": w, "start": ord(w)} for w in "abc"]}]},
            [97, 98, 99],
        ),
        (whisper_cpp(" a b", "c"), [0, 2]),
        (
            {"text": "a b c", "chunks": [{"timestamp": [0, 2], "text": "a b"}, {"timestamp": [2, None], "text": " c"}]},
            [0, 2],
        ),
        ({"text": "a b c"}, [None]),
        ({"segments": [{name: str(value) for name, value in one.items()} for one in SEGMENTS]}, [0, 2]),
    ],
)
def test_the_json_of_whisper_and_its_kin(write, document, starts):
    path = write("a.json", document if isinstance(document, str) else json.dumps(document))
    (row,) = read_two_files(references=path, predictions=path)
    assert (row.pair, [cue.start for cue in row.timeline.prediction]) == (("a b c", ("a b c",), None), starts)


def test_whisper_edge_cases(words, read):
    assert words("a.json", whisper_cpp("", " gh", "ar", " cha", "lo")) == "ghar chalo"
    assert words("a.json", whisper_cpp(" घर चल", "ो अब")) == "घर चलो अब"
    assert words("a.json", {"text": "", "segments": []}) == ""
    for pieces in ([" 1", ",000", " रुपये"], list("1,000 रुपये"), ["1,000", "रुपये"]):
        chunks = [{"text": text, "timestamp": [at, at + 1]} for at, text in enumerate(pieces)]
        assert words("a.json", {"text": " 1,000 रुपये", "chunks": chunks}) == "1,000 रुपये"
    assert words("a.json", {"chunks": [{"text": one, "timestamp": [0, 1]} for one in "घर चलो"]}) == "घर चलो"
    table = json.dumps(SEGMENTS)
    assert read({"r.json": table, "h.json": table}, columns=Columns(id="id"))[1] == ("2", "c", "c")


STM = """\
;; a comment
rec 1 asha 1.0 2.0 <o,f0,female> a { b / @ } @
rec 1 gap 2.5 4.0 IGNORE_TIME_SEGMENT_IN_SCORING
rec 1 ravi 5.0 6.0 c d
"""


def test_a_ctm_is_shared_out_among_the_segments(read):
    ctm = "REC A 5.5 .2 d\nREC A 1.1 .2 a 0.9\nREC A 3 .2 noise\n"
    ctm += "REC A 4.5 .2 early\nREC A 5 .1 @\nREC A 9 1 late NA lex\n"
    assert read({"r.stm": STM + "quiet 1 x 0 1 e\n", "h.ctm": ctm}) == [
        ("rec 1 asha 1.00", "a { b / }", "a"),
        ("rec 1 ravi 5.00", "c d", "early d late"),
        ("quiet 1 x 0.00", "e", ""),
    ]


def test_an_stm_prediction_pairs_by_segment_or_else_as_a_whole(read):
    assert [row[2] for row in read({"r.stm": STM, "h.stm": "rec 1 x 5 6 c\nrec 1 x 2.5 4 noise\n"})] == ["", "c"]
    assert read({"r.stm": STM, "h.stm": "rec 1 x 1 7 a b y c d e\n"}) == [("rec", "a { b / } c d", "a c d e")]


def test_channels_are_scored_apart_unless_one_side_has_none(read):
    stm = "call A x 0 1 a\ncall A x 2 3 c\ncall B y 1 2 b\n"
    assert read({"r.ctm": "call A 0 1 a\ncall B 1 1 b\n", "h.ctm": "call b 0 1 x\n"}) == [
        ("call A", "a", ""),
        ("call B", "b", "x"),
    ]
    assert read({"r.stm": stm, "h.txt": "a b\nc\n"}) == [("call", "a b c", "a b c")]


def test_folders_pair_by_name(read):
    files = {
        "r/day 1/é.srt": f"1\n{ONE}\na\n",
        "h/day 1/e\u0301.wav.json": json.dumps(SEGMENTS),
        "r/b.v2.txt": "a\nb\n",
        "h/b.v2.txt": "",
        "r/c.trn": "a (u1)\n",
        "h/c.trn": "b (U1)\n",
        "r/b.v2.wav": b"\0",
        "h/.DS_Store": b"\0",
    }
    assert read(files, "r", "h") == [("b.v2", "a b", ""), ("c/u1", "a", "b"), ("day 1/é", "a", "a b c")]


def test_a_folder_of_all_that_whisper_writes(read):
    files = {"r/a.txt": "x", "h/a.json": json.dumps(SEGMENTS), "h/a.txt": "a b\nc\n", "h/a.srt": f"1\n{ONE}\na b c\n"}
    assert read(files | {"h/a.tsv": "start\tend\ttext\n0\t2\ta b c\n"}, "r", "h") == [("a", "x", "a b c")]
    with pytest.raises(InputError, match=r"a\.json and .*a\.txt have one name"):
        read({"h/a.txt": "a b d\n"}, "r", "h")


@pytest.mark.parametrize(
    ("name", "content", "layout"),
    [
        ("r.csv", "id,text\nclips/one.wav,a\nclips/two.wav,b\n", None),
        ("r.txt", "one a\ntwo b\n", "kaldi"),
        ("r.stm", "one 1 x 0 1 a\ntwo 1 x 0 1 b\n", None),
    ],
)
def test_a_folder_against_a_file_that_names_its_recordings(read, name, content, layout):
    rows = read({name: content, "h/two.txt": "y", "h/one.srt": f"1\n{ONE}\nx\n"}, name, "h", layout=layout)
    assert [row[1:] for row in rows] == [("a", "x"), ("b", "y")]


def test_files_with_no_partner_are_all_named(read):
    with pytest.raises(InputError, match=r"r has no partner for \S*d.srt\. \S*h has no partner for \S*b.txt, \S*c.txt"):
        read({"r/a.txt": "a", "r/b.txt": "a", "r/c.txt": "a", "h/a.txt": "a", "h/d.srt": ""}, "r", "h")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"r.stm": STM, "h.ctm": "other 1 0 1 a\n"}, r"r.stm: 1 recording\(s\) missing.*'other'.*line 1"),
        ({"r.stm": STM + "b 1 x 0 1 a\n", "h.stm": "b 1 x 0 1 a\n"}, r"h.stm: 1 recording\(s\) missing.*'rec'"),
        ({"r.stm": STM, "h.ctm": "rec 1 0 1 a\nrec 2 0 1 a\n"}, "r.stm: 'rec' has no channel '2'.*line 2"),
        ({"r.stm": STM + "b 1 x 0 1 a\n", "h.srt": ""}, "r.stm has 2 recordings.*h.srt is read as one"),
        ({"r.stm": STM, "h.txt": "a"}, "r.stm, line 3: .*ignored.*no times"),
        ({"r.stm": STM + "rec 1 7 8 a b\n", "h.ctm": ""}, "r.stm, line 5: not an STM line"),
        ({"r.stm": "rec 1 x 7 2 a\n", "h.ctm": ""}, "line 1: the segment ends before"),
        ({"r.stm": "rec 1 x 1 2 { a / b\n", "h.ctm": ""}, "line 1: a { is never closed"),
        ({"r.stm": STM, "h.stm": STM}, "h.stm, line 2: only a reference may hold alternatives"),
        ({"r.trn": "a (u)\n", "h.trn": "{a/b} (u)\n"}, "h.trn, line 1: only a reference"),
        ({"r.trn": "a / b } (u)\n", "h.trn": "a (u)\n"}, "r.trn, line 1: a } closes nothing"),
        ({"r.stm": STM, "h.ctm": "rec 1 0 1 a\nrec 1 1 1 b c\n"}, "h.ctm, line 2: not a CTM line"),
        ({"r.stm": STM, "h.ctm": "rec 1 nan 1 a\n"}, "h.ctm, line 1: not a CTM line"),
        ({"r.stm": STM, "h.ctm": "rec 1 * * <ALT_BEGIN>\n"}, "line 1: CTM's alternatives"),
        ({"r.srt": "a talk\n", "h.srt": ""}, "r.srt, line 1: 'a talk' belongs to no cue"),
        ({"r.txt": f"1\n{ONE}\na\n", "h.txt": f"1\n{ONE}\na\n"}, "r.txt looks like SRT.*--layout srt"),
        ({"r.txt": "rec 1 x 0.0 1.0 a\n", "h.txt": "a\n"}, "r.txt looks like STM"),
        ({"r.stm": STM, "h.txt": "rec 1 0.1 0.2 a\n"}, "h.txt looks like CTM"),
        ({"r.txt": "utt_1 a\n", "h.srt": ""}, "r.txt: the lines seem to have ids.*--layout kaldi"),
        ({"r.txt": "a", "h.json": '{"segments": [\n{"start": 0, "text": "a"},\n{"sta'}, "h.json, line 3: not valid"),
        ({"r.txt": "a", "h.json": '{"segments": [{"start": 0, "text": "a"}, {}]}'}, 'segment 2: there is no "text"'),
        ({"r.srt": "", "h.json": ""}, "h.json: this file holds no transcript"),
        ({"r.txt": "a", "h.json": json.dumps({"text": "a", "segments": SEGMENTS})}, "have different words"),
        ({"r.srt": f"1\n{ONE}\n???? ?? ???\n", "h.txt": "a"}, "question marks for letters"),
    ],
)
def test_mistakes_stop_with_a_message(read, files, message):
    with pytest.raises(InputError, match=message):
        read(files)


def test_one_side_alone_asks_for_the_other():
    for name in ("hyp.srt", "dir-hyp"):
        with pytest.raises(InputError, match="--references"):
            list(read_table(SAMPLES / name))


def test_recogs_files(write):
    text = "a 1:\tref=['x', \"it's\"]\na 1:\thyp=[]\na 1:\ttimestamp_hyp=[0.1]\n\nb: hyp=y z\nb: ref=['[noise]']\n"
    rows = [(row.id, *row.pair.references, row.pair.prediction) for row in read_table(write("recogs-a.txt", text))]
    assert rows == [("a 1", "x it's", ""), ("b", "[noise]", "y z")]
    with pytest.raises(InputError, match="--layout icefall"):
        list(read_table(write("a.txt", text)))
    for added, message in (("c:\tref=[]", "only its ref="), ("c:\tref=['a', 'b", "cut short"), ("c", "not a line")):
        with pytest.raises(InputError, match=f"line 7: .*{message}"):
            list(read_recogs(write("a.txt", text + added)))
