"""sclite's `trn`: the words, and then the id in parentheses."""

import re
from collections.abc import Iterable, Iterator

from sn_wer.errors import InputError
from sn_wer.files import nist
from sn_wer.files.input_file import InputFile

SUFFIX = ".trn"

_SPHINX_SCORE = re.compile(r" -\d+$")


def _parts(line: str) -> tuple[str, str]:
    text, bracket, rest = line.rstrip().rpartition("(")
    if not bracket or not rest.endswith(")") or ")" in rest[:-1]:
        return line, ""
    return text.strip(), _SPHINX_SCORE.sub("", " ".join(rest[:-1].split()))


def id_in(line: str) -> str:
    return _parts(line)[1]


def read(file: InputFile, lines: Iterable[str]) -> Iterator[tuple[int, str, str]]:
    for number, line in nist.numbered_lines(lines):
        text, key = _parts(line)
        place = f"{file}, line {number}"
        if not key:
            raise InputError(f"{place}: no id. End each trn line with its id in parentheses, or pass another --layout.")
        yield number, key, nist.words_in(text, place)
