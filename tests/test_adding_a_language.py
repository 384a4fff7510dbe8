"""A language is its tables. Each test edits a copy of them, which a new process reads."""

import shutil
import subprocess
import sys

import pytest

from sn_wer.languages import table_files
from sn_wer.languages.digest import tables_digest
from sn_wer.languages.registry import find_language


@pytest.fixture
def tables(tmp_path):
    return shutil.copytree(table_files.TABLES, tmp_path / "tables")


def run_with(tables, program):
    """The module that names the tables' folder is loaded first, and by itself, so that the folder can be changed."""
    start = f"""
import importlib.util, pathlib, sys
spec = importlib.util.spec_from_file_location("sn_wer.languages.table_files", {table_files.__file__!r})
files = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(files)
files.TABLES = pathlib.Path({str(tables)!r})
import sn_wer
"""
    command = [sys.executable, "-X", "utf8", "-c", start + program]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout.splitlines()


def test_a_new_language_needs_no_python_and_moves_no_other_signature(tables):
    for name, text in {
        "languages/doi": "@names Dogri dgo\n@script Devanagari\n@traits uncommon\n@common ऐ कन्नै\n@include brahmic\n",
        "numbers/doi": "5 | पंज\n",
        "spelling/doi": "़ | ∅ |\n",
    }.items():
        (tables / f"{name}.txt").write_text(text, encoding="utf-8")
    program = """
print(sn_wer.score(references="घर", predictions="ghar", language="hi").signature)
print("lazily", files._own_lines.cache_info().currsize)
result = sn_wer.score(references="पंज ज़रा कन्नै ऐ घर", predictions="5 जरा कन्नै ऐ ghar")
print(result.lexical_errors, result.signature)
"""
    hindi, read, dogri = run_with(tables, program)
    assert [hindi, read] == run_with(table_files.TABLES, program)[:2]
    assert dogri.startswith("0 lang:doi|method")


def test_a_table_that_names_a_script_we_lack_gets_a_message_and_stops_no_other_language(tables):
    (tables / "languages/sat.txt").write_text("@names Santali\n@script OlChiki\n", encoding="utf-8")
    program = """
print(sn_wer.score(references="घर", predictions="ghar", language="hi").sn_wer)
try:
    sn_wer.score(references="a", predictions="a", language="sat")
except sn_wer.InputError as error:
    print(error)
"""
    hindi, message = run_with(tables, program)
    assert hindi == "0.0"
    assert message.startswith("tables/languages/sat.txt: SN-WER lacks the script 'OlChiki'. Choose from Arabic, ")


@pytest.mark.parametrize(
    ("table", "moved"),
    [
        ("languages/ta", "en ta"),
        ("joins/southern", "en ta"),
        ("fitted/sd", "sd"),
        ("arabic-script/sd", "sd"),
        ("languages/sd/Devanagari", "sd"),
        ("spelling/romanized/sa", "sa"),
        ("numbers/en", "bho de en hi sa sd ta"),
        ("languages/general/Devanagari", "bho"),
        ("spelling/hi", "en hi ta"),  # a model may write either in Devanagari
        ("brahmic", "bho de en hi sa sd ta"),
    ],
)
def test_an_edit_moves_the_signatures_of_the_languages_that_use_the_table(tables, monkeypatch, table, moved):
    def digests():
        return {code: tables_digest.__wrapped__(frozenset({find_language(code)})) for code in codes}

    codes = ["bho", "de", "en", "hi", "sa", "sd", "ta"]
    before = digests()
    monkeypatch.setattr(table_files, "TABLES", tables)
    with (tables / f"{table}.txt").open("a", encoding="utf-8") as file:
        file.write("# an edit\n")
    assert [code for code, digest in digests().items() if digest != before[code]] == moved.split()
