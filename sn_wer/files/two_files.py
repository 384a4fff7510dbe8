"""References and predictions in files of their own: parallel lines, Kaldi `text` or sclite `trn`."""

import os
import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import chain, islice, zip_longest
from pathlib import Path

from sn_wer.errors import InputError
from sn_wer.files.formats import TABLE_SUFFIXES, looks_like_json
from sn_wer.files.input_file import InputFile
from sn_wer.files.record import Record
from sn_wer.files.rows import Row, checked_rows, without_blank_alternatives
from sn_wer.files.transcript_layout import LAYOUTS, TRN_ID, detect_layout
from sn_wer.languages.registry import find_language
from sn_wer.scoring.inputs import Pair, check_length

_LINES_SAMPLED = 1000
_TRN_ALTERNATIVES = re.compile(r"\{[^{}/]*/[^{}]*\}")

PathName = str | os.PathLike[str]
_File = tuple[Path, Iterator[str]]
_Joined = Iterator[tuple[str | None, int, list[str]]]
"""The id, the line in the first file, and every file's text."""


def read_two_files(
    *,
    references: PathName | Sequence[PathName],
    predictions: PathName,
    language: str | None = None,
    layout: str | None = None,
) -> Iterator[Row]:
    """Stream the rows of one or more reference files and a prediction file. Left out, `layout` is detected."""
    if layout not in (None, *LAYOUTS):
        raise InputError(f"Unknown layout {layout!r}. Choose from {', '.join(LAYOUTS)}.")
    names = [references] if isinstance(references, str | os.PathLike) else references
    paths = [*map(Path, names), Path(predictions)]
    return checked_rows(_rows(paths, language, layout), paths[0])


def _rows(paths: list[Path], language: str | None, layout: str | None) -> Iterator[Row]:
    given = None if language is None else find_language(language)
    files: list[_File] = []
    samples = {}
    for path in paths:
        lines = InputFile(path).lines()
        is_table = layout is None and path.suffix.lower() in TABLE_SUFFIXES
        samples[path] = [] if is_table else list(islice(lines, _LINES_SAMPLED))
        if is_table or (layout is None and any(map(looks_like_json, samples[path][:1]))):
            raise InputError(
                f"{path}: this looks like a table, not one transcript a line. "
                "Put both columns in one table and give that alone, or pass --layout if it is plain text."
            )
        files.append((path, chain(samples[path], lines)))
    layout = layout or detect_layout(samples)
    for key, number, texts in _side_by_side(files) if layout == "lines" else _joined_by_id(files, layout):
        place = f"{paths[0]}, line {number}"
        for path, text in zip(paths, texts, strict=True):
            check_length(text, f"{path}, {f'line {number}' if key is None else f'id {key!r}'}")
        references = without_blank_alternatives(texts[:-1])
        yield Row(key, Pair(texts[-1], references, given), Record(place, (), ()))


def _side_by_side(files: list[_File]) -> _Joined:
    counts = [0] * len(files)
    uneven = False
    for number, lines in enumerate(zip_longest(*(lines for _, lines in files)), start=1):
        counts = [count + (line is not None) for count, line in zip(counts, lines, strict=True)]
        if None not in lines:
            yield None, number, [line.rstrip("\r\n") for line in lines]
        elif any(line and line.strip() for line in lines):  # blank lines after the last row are harmless
            uneven = True
    if uneven:
        sizes = ", ".join(f"{path} has {count}" for (path, _), count in zip(files, counts, strict=True))
        raise InputError(
            f"Unequal line counts: {sizes}. Give each utterance a line, and an empty transcript an empty one."
        )


def _keyed_lines(path: Path, lines: Iterator[str], layout: str) -> Iterator[tuple[str, int, str]]:
    for number, line in enumerate(lines, start=1):
        if not line.strip() or (layout == "trn" and line.startswith(";;")):
            continue
        if layout == "kaldi":
            key, *text = line.strip().split(maxsplit=1)
            yield key, number, "".join(text)
        elif not (match := TRN_ID.search(line, max(line.rfind("("), 0))):
            raise InputError(f"{path}, line {number}: no id. End each trn line with its id in parentheses.")
        elif _TRN_ALTERNATIVES.search(line):
            raise InputError(
                f"{path}, line {number}: sclite's {{ a / b }} alternatives are not read. "
                "Write each version in a reference file of its own, and repeat --references."
            )
        else:
            yield match[1], number, line[: match.start()].strip()


def _joined_by_id(files: list[_File], layout: str) -> _Joined:
    """Join through a temporary database, so that files in any order need little memory."""
    with closing(sqlite3.connect("", check_same_thread=False)) as database:
        for index, (path, lines) in enumerate(files):
            database.execute(f"CREATE TABLE file{index} (id TEXT UNIQUE, line INTEGER PRIMARY KEY, text TEXT)")
            for key, number, text in _keyed_lines(path, lines, layout):
                try:
                    database.execute(f"INSERT INTO file{index} VALUES (?, ?, ?)", (key, number, text))
                except sqlite3.IntegrityError:
                    raise InputError(
                        f"{path}, line {number}: the id {key!r} is repeated. Keep one line for it."
                    ) from None
        others = range(1, len(files))
        for having, lacking in [pair for index in others for pair in ((0, index), (index, 0))]:
            query = f"SELECT id, min(line), count(*) FROM file{having} WHERE id NOT IN (SELECT id FROM file{lacking})"
            key, number, count = database.execute(query).fetchone()
            if count:
                raise InputError(
                    f"{files[lacking][0]}: {count} id(s) missing, the first being {key!r} ({files[having][0]}, line "
                    f"{number}). Add a line for each; an id alone is an empty transcript."
                )
        texts = ", ".join(f"file{index}.text" for index in range(len(files)))
        joins = " ".join(f"CROSS JOIN file{index} USING (id)" for index in others)
        for key, number, *found in database.execute(
            f"SELECT id, file0.line, {texts} FROM file0 {joins} ORDER BY file0.line"
        ):
            yield key, number, found
