"""Read a file as lines of text."""

import io
from collections.abc import Iterator
from pathlib import Path

import webencodings

from sn_wer.errors import InputError

# Room for two utterances at the scorer's limit, written as JSON escapes.
MAX_LINE_CHARACTERS = 32_000_000
_READ_BYTES = 1 << 20


def read_lines(path: Path) -> Iterator[str]:
    """Yield the lines of a UTF-8 file, or a UTF-16 one with a byte-order mark, each ending as it does in the file."""
    complete = 0
    unfinished = ""
    try:
        with path.open("rb") as file:
            # Decoding a line at a time tells us which line a bad byte is on.
            pieces, _ = webencodings.iter_decode(iter(lambda: file.readline(_READ_BYTES), b""), "utf-8", "strict")
            for piece in pieces:
                if "\0" in piece:
                    raise _not_text(path, complete + 1)
                lines = io.StringIO(unfinished + piece, newline="").readlines()
                unfinished = "" if lines[-1].endswith("\n") else lines.pop()
                complete += len(lines)
                yield from lines
                if len(unfinished) > MAX_LINE_CHARACTERS:
                    raise InputError(
                        f"{path}, line {complete + 1}: longer than the limit of {MAX_LINE_CHARACTERS:,} characters. "
                        "Write one utterance a line."
                    )
    except UnicodeDecodeError:
        raise _not_text(path, complete + 1) from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path.") from None
    if unfinished:
        yield unfinished


def _not_text(path: Path, line: int) -> InputError:
    return InputError(
        f'{path}, line {line}: these bytes are not UTF-8 text. Save the file as UTF-8 ("CSV UTF-8" in Excel).'
    )
