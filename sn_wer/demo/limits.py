"""What one visitor may ask of a shared server. The command line has far higher limits."""

import zipfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from sn_wer.errors import InputError
from sn_wer.files import Columns, Row
from sn_wer.files.formats.tables import BINARY_SUFFIXES, read_records
from sn_wer.files.formats.workbook import unpacked_size
from sn_wer.files.input_file import InputFile

MAX_TEXT_CHARACTERS = 200_000
MAX_TEXT_LINES = 2_000
MAX_UTTERANCE_CHARACTERS = 20_000
MAX_UPLOAD_MEGABYTES = 10
MAX_FILE_ROWS = 20_000
MAX_UNPACKED_BYTES = 100_000_000
MAX_UNPACKED_TEXT_BYTES = 30_000_000
MAX_FILE_CHARACTERS = 10_000_000
MAX_FILES = 400
MAX_RECORDING_CHARACTERS = 300_000  # about five hours
MAX_CHARACTERS_OF_LONG_RECORDINGS = 1_200_000
MAX_CLIP_SECONDS = 60
UPLOAD_MINUTES = 10


class PastLimitError(InputError):
    pass


def past_limit(what: str, limit: int, unit: str) -> InputError:
    return PastLimitError(f"{what} is past the demo's limit of {limit:,} {unit}. The sn-wer command takes more.")


def check_size(paths: Sequence[Path]) -> None:
    """A small upload can unpack to any size."""
    if len(paths) > MAX_FILES:
        raise past_limit("The upload", MAX_FILES, "files")
    workbooks = text = 0
    for path in paths:
        if (file := InputFile(path)).is_compressed:
            with file.opened() as unpacked:
                text += len(unpacked.read(MAX_UNPACKED_TEXT_BYTES + 1))
        else:
            text += path.stat().st_size
        with suppress(zipfile.BadZipFile, OSError, ValueError, NotImplementedError):  # its reader says what is wrong
            workbooks += unpacked_size(path)
        if text > MAX_UNPACKED_TEXT_BYTES:
            raise past_limit("The upload", MAX_UNPACKED_TEXT_BYTES, "bytes unpacked")
        if workbooks > MAX_UNPACKED_BYTES:
            raise past_limit("The workbook", MAX_UNPACKED_BYTES, "bytes unpacked")


def check_tables(paths: Sequence[Path], *, are_tables: bool) -> None:
    """A table of several systems is read whole before its first row is seen, and Parquet packs any number of rows."""
    rows = characters = 0
    for path in paths:
        if are_tables or InputFile(path).suffix in BINARY_SUFFIXES:
            with suppress(InputError):  # its reader says what is wrong
                for record in islice(read_records(path, Columns().score_header), MAX_FILE_ROWS + 1 - rows):
                    rows += 1
                    if (characters := characters + len(str(record.values))) > MAX_UNPACKED_BYTES:
                        break
        if rows > MAX_FILE_ROWS:
            raise past_limit("The upload", MAX_FILE_ROWS, "rows")
        if characters > MAX_UNPACKED_BYTES:
            raise past_limit("The upload", MAX_UNPACKED_BYTES, "bytes unpacked")


class Allowance:
    """All the systems of an upload share one."""

    def __init__(self) -> None:
        self._rows = self._characters = self._in_long_rows = 0

    def take(self, rows: Iterable[Row]) -> list[Row]:
        return [self._checked(number, row) for number, row in enumerate(rows, start=1)]

    def _checked(self, number: int, row: Row) -> Row:
        lengths = [len(row.pair.prediction), sum(map(len, row.pair.references))]
        self._rows += 1
        self._characters += sum(lengths)
        if max(lengths) > MAX_UTTERANCE_CHARACTERS:
            if row.recording is None:
                raise past_limit(f"Utterance {number}", MAX_UTTERANCE_CHARACTERS, "characters")
            if max(lengths) > MAX_RECORDING_CHARACTERS:
                raise past_limit(f"The recording {row.recording!r}", MAX_RECORDING_CHARACTERS, "characters")
            self._in_long_rows += sum(lengths)
            if self._in_long_rows > MAX_CHARACTERS_OF_LONG_RECORDINGS:
                raise past_limit("The upload", MAX_CHARACTERS_OF_LONG_RECORDINGS, "characters of long recordings")
        if self._rows > MAX_FILE_ROWS:
            raise past_limit("The upload", MAX_FILE_ROWS, "rows")
        if self._characters > MAX_FILE_CHARACTERS:
            raise past_limit("The upload", MAX_FILE_CHARACTERS, "characters")
        return row
