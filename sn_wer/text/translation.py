"""`str.translate` for long texts. It asks a dict about each character, and an array is several times quicker."""

import sys
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

_ENCODING = f"utf-32-{sys.byteorder[0]}e", "surrogatepass"
_NO_CHARACTER = sys.maxunicode + 1
_LONG_TEXT = 3000


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode(*_ENCODING), np.uint32)


def text_of(codes: NDArray[np.uint32]) -> str:
    return codes.tobytes().decode(*_ENCODING)


def translated(text: str, table: Mapping[int, int | str | None]) -> str:
    if len(text) < _LONG_TEXT:
        return text.translate(table)
    codes = code_points(text).astype(np.intp)
    present = np.bincount(codes).nonzero()[0]
    becomes = [list(map(ord, chr(code).translate(table))) for code in present.tolist()]
    width = max(map(len, becomes))
    by_code = np.empty((present[-1] + 1, width), np.uint32)
    by_code[present] = [own + [_NO_CHARACTER] * (width - len(own)) for own in becomes]
    padded = by_code.take(codes, axis=0).ravel()
    return text_of(padded.compress(padded != _NO_CHARACTER))
