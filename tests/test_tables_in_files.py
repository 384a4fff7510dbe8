"""A table as people really save it gives the clean file's rows, or a message that names the cause."""

import datetime
import json

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

from sn_wer import InputError
from sn_wer.files import Columns, read_table

ROWS = [("मेरा नाम, राम", "mera naam"), ("NA", "nan"), ("007", ""), ("क", 'he said "hi"')]
TSV = "reference\tprediction\n" + "".join(f"{reference}\t{prediction}\n" for reference, prediction in ROWS)
CSV = 'reference,prediction\n"मेरा नाम, राम",mera naam\nNA,nan\n007,\nक,"he said ""hi"""\n'
EXCEL_TEXT = 'reference\tprediction\r\n"मेरा नाम, राम"\tmera naam\r\nNA\tnan\r\n007\t\r\nक\t"he said ""hi"""\r\n'


def texts(path, **options):
    return [(*row.pair.references, row.pair.prediction) for row in read_table(path, **options)]


def json_lines(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("a.tsv", TSV, "utf-8"),
        ("a.tsv", TSV.replace("\n", "\r\n"), "utf-8-sig"),
        ("a.tsv", TSV.replace("\n", "\r").rstrip("\r"), "utf-8"),
        ("a.tsv", "Results, March\n\n" + TSV.replace("NA\t", "\n\t\nNA\t") + "\n\n", "utf-8"),
        ("a.tsv", TSV.replace("reference\tprediction", " Sentence \tHYP"), "utf-8"),
        ("a.tsv", TSV.replace("007", "reference\tprediction\n007"), "utf-8"),
        ("a.csv", TSV, "utf-8"),
        ("a.txt", EXCEL_TEXT, "utf-16"),
        ("a.txt", EXCEL_TEXT, "utf-16-le"),
        ("a.txt", EXCEL_TEXT, "utf-8"),
        ("a.csv", CSV, "utf-8"),
        ("a.csv", CSV.replace("\n", ",\n"), "utf-8"),
        ("a.csv", "sep=;\n" + TSV.replace("\t", ";"), "utf-8-sig"),
        (
            "a.json",
            json_lines(*({"text": reference, "pred_text": prediction} for reference, prediction in ROWS)),
            "utf-8",
        ),
        (
            "a.json",
            json.dumps([{"ref": reference, "hyp": prediction} for reference, prediction in ROWS], indent=1),
            "utf-8",
        ),
        (
            "a",
            "\n" + json_lines(*({"Reference": reference, "Prediction": prediction} for reference, prediction in ROWS)),
            "utf-16",
        ),
    ],
)
def test_ways_to_save_one_table(write, name, content, encoding):
    assert texts(write(name, content, encoding)) == ROWS


def test_parquet_and_xlsx(tmp_path):
    references, predictions = zip(*ROWS, strict=True)
    audio = [{"bytes": b"x"}] * len(ROWS)
    pyarrow.parquet.write_table(
        pyarrow.table({"audio": audio, "ref": references, "hyp": predictions}), tmp_path / "a.parquet"
    )
    assert texts(tmp_path / "a.parquet") == ROWS
    rows = [["Results"], [], ["Reference", "Prediction"], *ROWS, [], [25, 2.5]]
    assert texts(workbook(tmp_path / "a.xlsx", notes=[["see next"]], data=rows)) == [*ROWS, ("25", "2.5")]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["a", datetime.date(2026, 3, 1)]], "row 2.*format the column as Text"),
        ([["a", "=oops"]], "formula with no saved result"),
        ([["a", "#NAME?"]], "Excel error"),
    ],
)
def test_cells_that_excel_changed(tmp_path, rows, message):
    with pytest.raises(InputError, match=message):
        texts(workbook(tmp_path / "a.xlsx", data=[["ref", "hyp"], *rows]))


def test_two_sheets_need_a_choice(tmp_path):
    path = workbook(tmp_path / "a.xlsx", one=[["ref", "hyp"], ["a", "b"]], two=[["ref", "hyp"], ["c", "d"]])
    with pytest.raises(InputError, match="--sheet"):
        texts(path)
    assert texts(path, columns=Columns(sheet="two")) == [("c", "d")]


def test_quotes_in_a_tsv(write):
    lone = write("a.tsv", 'ref\thyp\n"a\tb\nc\td"\n"e, f"\t"g\n')
    assert texts(lone) == [('"a', "b"), ("c", 'd"'), ('"e, f"', '"g')]
    assert texts(write("b.tsv", 'ref\thyp\n"a\nb"\tc\nd\t"e\tf"\n')) == [("a\nb", "c"), ("d", "e\tf")]


def test_only_a_newline_ends_a_line(write):
    assert texts(write("a.tsv", "ref\thyp\na\u2028b\tc\x85d\x0ce\n")) == [("a\u2028b", "c\x85d\x0ce")]


def test_named_columns_ids_and_languages(write):
    path = write("a.csv", "ID,Language,text,transcription\n007,Hindi,a,b\n8,,c,d\n")
    rows = list(read_table(path, columns=Columns(prediction="transcription")))
    assert [(row.id, row.pair.references, row.pair.language and row.pair.language.code) for row in rows] == [
        ("007", ("a",), "hi"),
        ("8", ("c",), None),
    ]
    with pytest.raises(InputError, match="line 2: the language is 'Hindi'"):
        texts(path, language="ta", columns=Columns(prediction="transcription"))


def test_several_references(write):
    assert texts(write("a.csv", "ref_1,ref_2,hyp\na,b,c\nd,,e\n")) == [("a", "b", "c"), ("d", "e")]
    assert texts(write("a.jsonl", json_lines({"references": ["a", "b"], "prediction": "c"}))) == [("a", "b", "c")]
    assert texts(write("b.csv", "x,y,hyp\na,b,c\n"), columns=Columns(["x", "y"])) == [("a", "b", "c")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tsv", "", "no rows"),
        ("a.tsv", "ref\thyp\n", "no rows"),
        ("a.tsv", "ref\tguess\na\tb\n", "line 1: there is no prediction column .*'guess'.*--prediction-column"),
        ("a.tsv", "text\tsentence\thyp\na\tb\tc\n", "could be column 'text' or 'sentence'.*--reference-column"),
        ("a.tsv", "ref\thyp\thyp\na\tb\tc\n", "Rename one"),
        ("a.tsv", "ref\thyp\na\tb\nc\n", "line 3: 1 column"),
        ("a.csv", "ref,hyp\na,b,c\n", "line 2: 3 column.*quotes around"),
        ("a.csv", 'ref,hyp\na,"b\nc,d\n', "line 2: a quote is not closed"),
        ("a.csv", 'ref,hyp\na,"b\nc,d"\n', "line 2: a quote is not closed"),
        ("a.csv", "id,ref,hyp\n1,a,b\n1,c,d\n", "line 3: the id '1' is repeated"),
        ("a.csv", "id,ref,hyp\n1,a,b\n,c,d\n", "line 3: some rows have an id"),
        ("a.csv", "language,ref,hyp\nxx,a,b\n", "line 2: Unknown language"),
        ("a.csv", b"ref,hyp\na,b\ncaf\xe9,c\n", "line 3: these bytes are not UTF-8"),
        ("a.jsonl", '{"ref": "a", "hyp": "b"}\n{"ref": "a"}\n', "line 2: there is no prediction"),
        ("a.jsonl", '{"ref": "a", "hyp": null}\n', "line 1: 'hyp' is null"),
        ("a.jsonl", '{"ref": 7, "hyp": "a"}\n', "'ref' is 7"),
        ("a.jsonl", '{"ref": "a", "hyp": NaN}\n', "'hyp' is nan"),
        ("a.jsonl", '{"ref": "a", "hyp": "b"}\n{"ref": "a\n', "line 2: not valid JSON"),
        ("a.jsonl", '{"reference": "a", "hyp": "b"}\n{"text": "a", "hyp": "b"}', "line 2: the key 'reference'"),
        ("a.jsonl", "7\n", "not a JSON object"),
        ("a.parquet", "junk", "cannot be read as Parquet"),
        ("a.xlsx", "junk", "cannot be read as xlsx"),
        ("a.xls", "junk", "Save it as xlsx"),
    ],
)
def test_bad_tables_name_the_file_the_place_and_the_mend(write, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        texts(write(name, content))
