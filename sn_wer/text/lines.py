"""Read a file as lines of text."""

import io
import json
import os
from collections.abc import Iterator
from pathlib import Path

import filetype

from sn_wer.errors import InputError

# Room for two utterances at the scorer's limit, written as JSON escapes.
MAX_LINE_CHARACTERS = 32_000_000


def read_lines(path: str | os.PathLike[str]) -> Iterator[str]:
    """The lines of a UTF-8 or UTF-16 file, each ending as it does in the file."""
    try:
        with Path(path).open("rb") as file:
            yield from decoded_lines(file, str(path))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path.") from None


def decoded_lines(file: io.BufferedReader, name: str, longest: int = MAX_LINE_CHARACTERS) -> Iterator[str]:
    head, number = file.peek(), 1
    with io.TextIOWrapper(file, json.detect_encoding(head), newline="") as text:
        try:
            while line := text.readline(longest + 1):
                if "\0" in line:
                    raise _not_text(name, head, f"line {number}: a NUL character is not text. Remove it.")
                if len(line) > longest:
                    raise InputError(f"{name}, line {number}: over {longest:,} characters. Write one utterance a line.")
                yield line.removeprefix("\ufeff")  # each of several joined files may bring a byte-order mark
                number += 1
        except UnicodeDecodeError as error:
            number += error.object.count(b"\n", 0, error.start)
            mend = "Check the file and its suffix" if b"\0" in head else 'Save the file as UTF-8 ("CSV UTF-8" in Excel)'
            raise _not_text(name, head, f"line {number}: these bytes are not UTF-8 text. {mend}.") from None


def _not_text(name: str, head: bytes, problem: str) -> InputError:
    if kind := filetype.guess_extension(head):
        return InputError(f"{name}: this is {kind.upper()} data, not text. Check the file and its suffix.")
    return InputError(f"{name}, {problem}")
