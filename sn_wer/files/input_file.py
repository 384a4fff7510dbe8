"""A file to read, which may be compressed, or be standard input."""

import bz2
import gzip
import io
import lzma
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sn_wer.errors import InputError
from sn_wer.text.lines import MAX_LINE_CHARACTERS, decoded_lines

STANDARD_INPUT = Path("-")

_UNPACKERS: dict[str, Callable[[Path, str], Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


@dataclass(frozen=True)
class InputFile:
    path: Path

    def __str__(self) -> str:
        return "standard input" if self.path == STANDARD_INPUT else str(self.path)

    @property
    def is_compressed(self) -> bool:
        return self.path.suffix.lower() in _UNPACKERS

    @property
    def suffix(self) -> str:
        """The format's suffix, which is .jsonl for rows.JSONL.gz."""
        return self._unpacked.suffix.lower()

    @property
    def stem(self) -> str:
        return "stdin" if self.path == STANDARD_INPUT else self._unpacked.stem

    @property
    def _unpacked(self) -> Path:
        return Path(self.path.stem) if self.is_compressed else self.path

    @property
    def can_be_read_again(self) -> bool:
        return self.path != STANDARD_INPUT and not self.path.is_fifo() and not self.path.is_char_device()

    def lines(self, longest: int = MAX_LINE_CHARACTERS) -> Iterator[str]:
        with self.opened() as file:
            yield from decoded_lines(file, str(self), longest)

    @contextmanager
    def opened(self) -> Iterator[io.BufferedReader]:
        if self.path == STANDARD_INPUT and sys.stdin is None:
            raise InputError("Standard input is closed. Pipe a file into the command, or name one.")
        opener: Callable[[Path, str], Any] = _UNPACKERS.get(self.path.suffix.lower(), open)
        try:
            source: Any = sys.stdin.buffer if self.path == STANDARD_INPUT else opener(self.path, "rb")
            with io.BufferedReader(source) as file:
                yield file
        except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
            if reason := getattr(error, "strerror", None):
                raise InputError(f"{self}: {reason}. Check the path.") from None
            raise InputError(f"{self}: cannot be unpacked ({error}). Check its suffix, or copy it again.") from None
