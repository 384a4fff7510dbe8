"""Kaldi's `text`: an id, a space or a tab, and the words."""

from collections.abc import Iterable, Iterator

from sn_wer.files.input_file import InputFile


def id_in(line: str) -> str:
    return line.split(maxsplit=1)[0]


def read(file: InputFile, lines: Iterable[str]) -> Iterator[tuple[int, str, str]]:
    for number, line in enumerate(lines, start=1):
        if line.strip():
            key, *text = line.strip().split(maxsplit=1)
            yield number, key, "".join(text)
