"""Read a file as lines of text."""

import io
from collections.abc import Iterator
from pathlib import Path

import webencodings

from sn_wer.errors import InputError

# Room for two utterances at the scorer's limit, written as JSON escapes.
MAX_LINE_CHARACTERS = 32_000_000
_READ_BYTES = 1 << 16


class TextLines:
    """The lines of a UTF-8 file, or a UTF-16 one with a byte-order mark, each ending as it does in the file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.encoding = ""
        """Known once the first line has been read."""

    def __iter__(self) -> Iterator[str]:
        complete = 0
        unfinished = ""
        try:
            with self.path.open("rb") as file:
                # Decoding a line at a time tells us which line a bad byte is on.
                chunks = iter(lambda: file.readline(_READ_BYTES), b"")
                pieces, encoding = webencodings.iter_decode(chunks, "utf-8", "strict")
                self.encoding = encoding.name
                for piece in pieces:
                    if "\0" in piece:
                        raise self._not_text(complete + 1)
                    if "\n" in piece or "\r" in piece:
                        lines = io.StringIO(unfinished + piece, newline="").readlines()
                        unfinished = "" if lines[-1].endswith("\n") else lines.pop()
                        complete += len(lines)
                        yield from lines
                    elif len(unfinished := unfinished + piece) > MAX_LINE_CHARACTERS:
                        raise InputError(
                            f"{self.path}, line {complete + 1}: longer than the limit of {MAX_LINE_CHARACTERS:,} "
                            "characters. Write one utterance a line."
                        )
        except UnicodeDecodeError:
            raise self._not_text(complete + 1) from None
        except OSError as error:
            raise InputError(f"{self.path}: {error.strerror}. Check the path.") from None
        yield from io.StringIO(unfinished, newline="")

    def _not_text(self, line: int) -> InputError:
        return InputError(
            f'{self.path}, line {line}: these bytes are not UTF-8 text. Save the file as UTF-8 ("CSV UTF-8" in Excel).'
        )
