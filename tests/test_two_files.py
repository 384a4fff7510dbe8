import pytest

from sn_wer import InputError
from sn_wer.files import read_two_files


@pytest.fixture
def read(write):
    def read(references, predictions, **options):
        references = [references] if isinstance(references, str) else references
        paths = [write(f"ref{index}.txt", text) for index, text in enumerate(references)]
        rows = read_two_files(references=paths, predictions=write("hyp.txt", predictions, "utf-8-sig"), **options)
        return [(row.id, *row.pair.references, row.pair.prediction) for row in rows]

    return read


def test_parallel_lines_keep_empty_and_one_letter_lines(read):
    assert read("क\nघर चलो\nNA\n", "k\r\n\r\nnan\r\n\r\n") == [
        (None, "क", "k"),
        (None, "घर चलो", ""),
        (None, "NA", "nan"),
    ]


def test_sentences_are_not_taken_for_ids(read):
    assert read("मेरा नाम\nतेरा काम\n", "मेरा नाम\nतेरा काम\n")[0] == (None, "मेरा नाम", "मेरा नाम")
    assert read("حبيبي\nعمري\n", "7abibi\n3omri\n")[0] == (None, "حبيبي", "7abibi")


def test_keyed_files_join_by_id_in_any_order(read):
    expected = [("u_1", "घर (मेरा) चलो", "ghar"), ("u_2", "हाँ", "")]
    assert read("u_1 घर (मेरा) चलो\n\nu_2\tहाँ\n", "u_2\nu_1 ghar\n") == expected
    assert read(";; comment\nघर (मेरा) चलो (u_1)\nहाँ (u_2)\n", "(u_2)\nghar (u_1 -17)\n") == expected


def test_several_reference_files(read):
    assert read(["u1 a\nu2 b\n", "u2\nu1 c\n"], "u1 x\nu2 y\n") == [("u1", "a", "c", "x"), ("u2", "b", "y")]


def test_the_layout_can_be_given(read):
    assert read("1 a\n2 b\n", "2 c\n1 d\n", layout="kaldi") == [("1", "a", "d"), ("2", "b", "c")]
    assert read("1 a\n", "1 b\n", layout="lines") == [(None, "1 a", "1 b")]


@pytest.mark.parametrize(
    ("references", "predictions", "message"),
    [
        ("a\nb\nc\n", "a\nb\n", r"ref0.txt has 3, .*hyp.txt has 2"),
        ("u1 a\nu2 b\n", "u1 a\n", r"hyp.txt: 1 id\(s\) missing.*'u2' .*line 2"),
        ("u1 a\n", "u1 a\nu2 b\n", r"ref0.txt: 1 id\(s\) missing"),
        ("u1 a\nu2 b\n", "u1 a\nu1 b\n", "hyp.txt, line 2: the id 'u1' is repeated"),
        ("1 a\n2 b\n", "1 a\n2 b\n", "may be an id or a word.*--layout"),
        ("a घर\nb नाम\n", "b naam\na ghar\n", "may be an id.*--layout"),
        ("u1 a\nu2 b\n", "a\nb\n", "hyp.txt, line 1: no id here"),
        ("a (u1)\nb (u2)\n", "a (u1)\nb\n", "hyp.txt, line 2: no id here"),
        ("{ a / b } (u1)\n", "a (u1)\n", "alternatives"),
        ("a\n", '{"text": "a"}\n', "looks like a table"),
        ("", "", "no rows"),
    ],
)
def test_mistakes_and_doubts_stop_with_a_message(read, references, predictions, message):
    with pytest.raises(InputError, match=message):
        read(references, predictions)
