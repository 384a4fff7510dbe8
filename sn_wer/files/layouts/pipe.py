"""An id, a bar and the words, as in LJSpeech. A later bar is text, since people type one for a danda."""

from collections.abc import Iterable, Iterator

from sn_wer.errors import InputError
from sn_wer.files.input_file import InputFile


def id_in(line: str) -> str:
    key, bar, _ = line.partition("|")
    return key.strip().strip('"') if bar else ""


def read(file: InputFile, lines: Iterable[str]) -> Iterator[tuple[int, str, str]]:
    for number, line in enumerate(lines, start=1):
        if not line.replace("|", "").strip():
            continue
        if not (key := id_in(line)):
            raise InputError(f"{file}, line {number}: no id. Start each line with its id and a bar (|).")
        text = line.partition("|")[2].strip()
        # A writer that quotes the id quotes the text too.
        yield number, key, text[1:-1].replace('""', '"') if line[0] == text[:1] == text[-1:] == '"' else text
