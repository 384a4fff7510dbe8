"""A table as people really save it gives the clean file's rows, or a message that names the cause."""

import bz2
import datetime
import gzip
import json
import lzma
import random
import zipfile

import openpyxl
import pandas
import pyarrow
import pyarrow.parquet
import pytest
from openpyxl.chart import BarChart, Reference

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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_tsvs_quoting_follows_its_writer_and_not_its_encoding(write, encoding):
    assert texts(write("a.tsv", 'ref\thyp\n"a, b"\t"c"\n', encoding)) == [("a, b", '"c"')]
    assert texts(write("b.tsv", 'ref\thyp\n"a, b"\tc, d\n', encoding)) == [('"a, b"', "c, d")]


@pytest.mark.parametrize(("suffix", "library"), [("gz", gzip), ("bz2", bz2), ("XZ", lzma)])
def test_compressed_text(write, suffix, library):
    assert texts(write(f"a.csv.{suffix}", library.compress(CSV.encode("utf-16")))) == ROWS
    rows = json_lines(*({"ref": reference, "hyp": prediction} for reference, prediction in ROWS))
    assert texts(write(f"a.jsonl.{suffix}", library.compress(rows.encode()))) == ROWS


@pytest.mark.parametrize("name", ["a.json", "a.txt"])
@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("orient", [None, "records", "index", "split", "table"])
def test_json_as_pandas_writes_it(write, name, indent, orient):
    frame = pandas.DataFrame(ROWS, columns=["reference", "prediction"])
    path = write(name, frame.to_json(orient=orient, indent=indent))
    assert texts(path) == ROWS
    assert {row.id for row in read_table(path)} == {None}
    if orient != "records":
        path = write(name, frame.set_axis(pandas.Index(list("wxyz"), name="id")).to_json(orient=orient, indent=indent))
        assert [row.id for row in read_table(path)] == list("wxyz")


@pytest.mark.parametrize(
    "content",
    [
        '{"model": "m", "flags": [1], "references": [["a", "b"], "c"], "predictions": ["x", "y"]}',
        '{"references": [["a", "b"], "c"]\n, "predictions": ["x", "y"]}',
        '{"wer": 1, "results": [{"ref": ["a", "b"], "hyp": "x"}, {"ref": "c", "hyp": "y"}]}',
        '[["ref", "hyp"], [["a", "b"], "x"], ["c", "y"]]',
        '{\n "ref": ["a", "b"],\n "hyp": "x"\n}\n{\n "ref": "c",\n "hyp": ["y"]\n}\n',
        '{"ref": ["a", "b"], "hyp": "x"}{"ref": "c", "hyp": "y"}',
    ],
)
def test_other_shapes_of_json(write, content):
    assert texts(write("a.json", content)) == [("a", "b", "x"), ("c", "y")]


@pytest.mark.parametrize(
    ("cell", "references"),
    [
        ("['घर चलो', 'घर']", ("घर चलो", "घर")),
        ("['घर चलो'\n 'घर']", ("घर चलो", "घर")),
        ('["\\u0918\\u0930", "a\\/b", null]', ("घर", "a/b", "")),
        ("[\"it's\", 'क्\\u200dष', nan]", ("it's", "क्\u200dष", "")),
        ("('a', 'b')", ("a", "b")),
        ("[noise] घर [music]", ("[noise] घर [music]",)),
        ("[nan]", ("[nan]",)),
        ("('घर')", ("('घर')",)),
    ],
)
def test_a_list_printed_into_a_cell(write, cell, references):
    content = pandas.DataFrame({"ref": [cell], "hyp": ["['ghar']"]}).to_csv()
    assert texts(write("a.csv", content)) == [(*references, "ghar")]


@pytest.mark.parametrize("code_page", ["cp1252", "latin-1", "cp1256", "mac-roman", "cp437", "cp850"])
@pytest.mark.parametrize("text", ["मुझे", "வீடு", "ঘর", "ගෙදර", "گھر", "بيت"])
def test_text_that_was_opened_in_the_wrong_encoding(write, code_page, text):
    garbled = text.encode().decode(code_page, "replace")
    with pytest.raises(InputError, match=r"a.tsv: .* wrong encoding"):
        texts(write("a.tsv", f"ref\thyp\na\tb\n{garbled}\tghar\n"))


@pytest.mark.parametrize(
    "rows",
    [
        "?? ???\t?? ???\n",
        "???? ?? ????\tmujhe kal subah\n",
        "please send the ???? by ??\ta\nok ??? thanks\tb\n",
        "मुझे कल सुबह\t???? ?? ????\n",
        "घर\tghar\n???? ?? ????\tmujhe kal subah\n",
    ],
)
def test_text_that_was_saved_in_a_western_code_page(write, rows):
    with pytest.raises(InputError, match=r"question marks.*plain CSV"):
        texts(write("a.tsv", "ref\thyp\n" + rows))


def test_a_stray_garbled_row_does_not_stop_a_corpus(write):
    rows = "ref\thyp\n" + "घर\tghar\n" * 200 + "à¤˜à¤°\tghar\n"
    assert texts(write("a.tsv", rows))[-1] == ("à¤˜à¤°", "ghar")
    with pytest.raises(InputError, match="'à¤˜à¤°' is garbled"):
        texts(write("a.tsv", rows + "à¤˜à¤°\tghar\n" * 2))


def test_sound_text_is_not_called_damaged(write):
    rows = [
        ("मुझे ??? चाहिए ?? ????", "???"),
        ("??? ??? ???", "kya?? sach???"),
        ("عہد طہ ظہور غپ، «عطا»", "voilà, déjà: mujhē ṭhīk hūṁ “hā̃”"),
    ]
    assert texts(write("a.tsv", "ref\thyp\n" + "".join(f"{one}\t{other}\n" for one, other in rows))) == rows
    assert len(texts(write("b.tsv", "ref\thyp\ni want ??? now\ti want it now\n"))) == 1


def test_a_workbooks_line_breaks_dates_and_charts(tmp_path):
    rows = [["ref", "hyp", "date"], ["एक\nदो", "ek_x000D_\ndo", datetime.date(2026, 3, 1)]]
    book = openpyxl.load_workbook(path := workbook(tmp_path / "a.xlsx", data=rows))
    chart = BarChart()
    chart.add_data(Reference(book["data"], 3, 1, 3, 2))
    book.create_chartsheet("Chart").add_chart(chart)
    book.save(path)
    (row,) = read_table(path)
    assert (row.pair.prediction, row.label("date")) == ("ek\r\ndo", "2026-03-01")
    assert (row.has("Date"), row.has("language")) == (True, False)
    with pytest.raises(InputError, match="'Chart' is a chart"):
        texts(path, columns=Columns(sheet="Chart"))


def test_a_damaged_workbook_gets_a_message(tmp_path, write):
    path = workbook(tmp_path / "a.xlsx", data=[["ref", "hyp"], *ROWS])
    with zipfile.ZipFile(path) as archive:
        sheet = archive.getinfo("xl/worksheets/sheet2.xml")
    for place in random.Random(0).sample(range(60, sheet.compress_size), 20):
        damaged = bytearray(path.read_bytes())
        damaged[sheet.header_offset + place] ^= 0x5A
        with pytest.raises(InputError, match="cannot be read as xlsx"):
            texts(write("b.xlsx", bytes(damaged)))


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
    assert texts(write("a.csv", "ref_1,ref_2,hyp\na,b,c\nd,,e\n")) == [("a", "b", "c"), ("d", "", "e")]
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
        ("a.xlsx.gz", "junk", "Unpack it first"),
        ("a.tsv.gz", "junk", "cannot be unpacked"),
        ("a.tsv.gz", gzip.compress(TSV.encode(), mtime=0)[:-12], "cannot be unpacked"),
        ("a.tsv", gzip.compress(TSV.encode(), mtime=0), "this is GZ data"),
        ("a.pdf", b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n", "this is PDF data"),
        ("a.csv", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "this is PNG data"),
        ("a.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF", "this is JPG data"),
        ("a.csv", b"PAR1\x15\x04\0\x90", "not UTF-8 text. Check the file and its suffix"),
        ("a.csv", "ref,hyp\na\0,b\n", "line 2: a NUL character"),
        ("a.csv", b"ref,hyp\n" + b"a,b\n" * 9000 + b"\xe9,c\n", "line 9002: these bytes are not UTF-8"),
        ("a.csv", "ref,hyp\na,\"['b', 'c']\"\n", "line 2: 'hyp' is a list of 2"),
        ("a.jsonl", '{"ref": [null, null], "hyp": "a"}', "'ref' is null"),
        ("a.jsonl", '{"ref": "a", "hyp": "b", "hyp": "c"}', "line 1: an object has the key 'hyp' twice"),
        ("a.jsonl", '{"ref": "a", "hyp": "b"}\n{"ref": "a",\n{"ref": "a", "hyp": "b"}', "line 2: not valid JSON"),
        ("a.json", '[\n{"ref": "a", "hyp": "b"}\n{"ref": "a", "hyp": "b"}]', "line 3: not valid JSON"),
        ("a.json", '{"ref": ["a", "b"], "hyp": ["c"]}', "unequal length: 'ref' has 2, 'hyp' has 1"),
        ("a.json", '{"ref": {"0": "a", "1": "b"}, "hyp": {"0": "c"}}', "entry 2: 'hyp' is null"),
        ("a.json", '{"x": [{"ref": "a", "hyp": "b"}], "y": [{"ref": "a", "hyp": "c"}]}', "each hold rows"),
        ("a.json", '{\n"wer": 0.1\n}', "no reference column or key among 'wer'"),
        ("a.json", '[["ref", "hyp"], ["a"]]', "entry 1: not a list of 2"),
        ("a.json", "[" * 100_000, "nesting too deep"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_bad_tables_name_the_file_the_place_and_the_mend(write, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        texts(write(name, content))


def test_an_id_repeated_far_from_the_first_is_found(write):
    lines = [f"u{number},a,b\n" for number in (*range(9000), 17, 9001)]
    with pytest.raises(InputError, match="line 9002: the id 'u17' is repeated"):
        list(read_table(write("far.csv", "".join(["id,ref,hyp\n", *lines]))))


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.xlsx"])
def test_a_table_with_no_header_is_read_by_its_columns_numbers(name, write):
    rows = [["घर चलो अब", "ghar chalo ab"], ["कल", "kal"]]
    path = write(name, "\n".join(map((",", "\t")[name == "a.tsv"].join, rows)))
    if name == "a.xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    with pytest.raises(InputError, match="With no header, the columns are column1"):
        list(read_table(path))
    found = read_table(path, columns=Columns("column1", "column2"))
    assert [[*row.pair.references, row.pair.prediction] for row in found] == rows


def test_numbers_never_make_a_row_of_a_header(write):
    by_number = Columns("column1", "column2")
    assert len(list(read_table(write("a.csv", "Column1,Column2\nघर,ghar\n"), columns=by_number))) == 1
    with pytest.raises(InputError, match="no column 'column1'"):
        list(read_table(write("b.csv", "ref,hyp\nघर,ghar\n"), columns=by_number))


def test_a_first_sheet_of_notes_is_passed_over(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Calls of March, checked twice"])
    book.save(tmp_path / "notes.xlsx")
    sheet = book.create_sheet("calls")
    for row in (["said", "heard"], ["घर", "ghar"]):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    for name, columns in ("a.xlsx", "'said', 'heard'"), ("notes.xlsx", "'Calls of March"):
        with pytest.raises(InputError, match=f"no reference column or key among {columns}"):
            list(read_table(tmp_path / name))


def test_a_null_prediction_is_empty_only_if_the_user_says_so(command, write):
    path = write("a.jsonl", '{"ref": "घर", "hyp": null}\n{"ref": "कल", "hyp": NaN}\n{"ref": "अब", "hyp": "ab"}\n')
    assert "pass --null-is-empty" in command("score", path).err
    assert "2 rows had an empty prediction" in command("score", path, "--null-is-empty").out


def test_one_column_for_both_sides_is_pointed_out(command, write):
    path = write("a.csv", "said,heard\nघर,x\n")
    assert "both the ref" in command("score", path, "--reference-column", "said", "--prediction-column", "said").err
