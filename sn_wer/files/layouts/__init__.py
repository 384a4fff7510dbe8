"""Plain text that holds one side: parallel lines, or lines that carry ids, with a module for each way to write them."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from sn_wer.files.input_file import InputFile
from sn_wer.files.layouts import kaldi, pipe, trn


class KeyedLayout(NamedTuple):
    id_in: Callable[[str], str]
    """What would be a line's id, or "" if nothing could be."""
    read: Callable[[InputFile, Iterable[str]], Iterator[tuple[int, str, str]]]
    """Yields each utterance's line number, id and text."""


KEYED_LAYOUTS = {
    "kaldi": KeyedLayout(kaldi.id_in, kaldi.read),
    "trn": KeyedLayout(trn.id_in, trn.read),
    "pipe": KeyedLayout(pipe.id_in, pipe.read),
}
LINES = "lines"
