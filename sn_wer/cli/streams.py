"""Standard output and error that outlive their readers, so that `| head` costs no file."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO


class ForgivingStream:
    """Notes the first failure to write, and drops what comes after."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream or io.StringIO()  # None where the shell closed it
        self.failure: OSError | None = None
        if isinstance(stream, io.TextIOWrapper):  # Windows would otherwise encode a pipe in its code page
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._noting_failure():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._noting_failure():
            self._stream.flush()

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.failure = self.failure or error
            # Python flushes once more as it exits, and would complain.
            with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), self._stream.fileno())


@contextmanager
def forgiving_streams() -> Iterator[ForgivingStream]:
    """Yields standard output."""
    output: Any = ForgivingStream(sys.stdout)
    errors: Any = ForgivingStream(sys.stderr)
    with redirect_stdout(output), redirect_stderr(errors):
        try:
            yield output
        finally:
            output.flush()


def failure_of(stream: object) -> OSError | None:
    return stream.failure if isinstance(stream, ForgivingStream) else None
