"""Find the column that names a table's systems, whatever it is called: the clips all repeat under its values."""

import re
from array import array
from collections.abc import Collection
from typing import Any
from unicodedata import normalize

import numpy as np

from sn_wer.files.columns import ID, LANGUAGE, PREDICTION, REFERENCE, Columns, plain_name
from sn_wer.files.record import Record

MAX_SYSTEMS = 100
SHARED_REFERENCES = 1 / 3
"""The least share of rows that repeat another system's reference, where the systems are rivals."""

_ROWS_AT_ONCE = 500
_LEAST_FILL = 0.8  # of every clip under every value; a failed request may have left no row
_LEAST_FILL_IF_LIKELY = 0.5
_MOST_TAKES = 2  # of one clip under one value, on average; more, and these are commands that many people said

# Speakers who read the same sentences repeat the references too.
_DESCRIBES_SPEAKERS = re.compile(r"speaker|spk|talker|reader|participant|client|user|gender|sex|^age|accent|dialect")
_MAY_NAME_SYSTEMS = re.compile(
    r"(?:system|model|backend|engine|vendor|provider|service|checkpoint|asr|stt|api|^run)(?:id|name|version|size)?$"
)


class RepeatedClips:
    """Show it every row, and then ask for the `column`. It keeps a few bytes of each."""

    def __init__(self, first: Record, columns: Columns, texts: Collection[str] = ()) -> None:
        header = self._header = first.header
        roles = (REFERENCE, None), (PREDICTION, columns.prediction), (ID, columns.id), (LANGUAGE, columns.language)
        taken = {index for role, chosen in roles for index in role.candidates(header, chosen)}
        clip = columns.recording_id(header) or columns.file_name(header) or ID.candidates(header, columns.id or None)
        self._clip_columns = clip
        self._references, self._clips = array("q"), array("q")
        self._waiting: list[tuple[Any, ...]] = []
        self._open: dict[int, tuple[dict[str, int], bytearray]] = {
            index: ({}, bytearray())
            for index, name in enumerate(header)
            if name and index not in taken and index not in clip and name not in (*texts, *columns.references)
            if not _DESCRIBES_SPEAKERS.search(plain_name(name))
        }

    def see(self, record: Record, references: tuple[str, ...]) -> bool:
        """False once no column can be the one."""
        if not self._open:
            return False
        _, header, cells = record
        if header != self._header:  # a JSON row with other keys
            named = dict(zip(header, cells, strict=False))
            cells = [named.get(name) for name in self._header]
        self._waiting.append((references, *cells))
        if len(self._waiting) >= _ROWS_AT_ONCE:
            self._note_waiting()
        return True

    def _note_waiting(self) -> None:
        if not self._waiting:
            return
        references, *columns = zip(*self._waiting, strict=False)
        self._waiting.clear()
        said = ["".join(texts).replace(" ", "") for texts in references]
        clips = list(map(hash, zip(said, *(map(str, columns[index]) for index in self._clip_columns), strict=True)))
        self._clips.extend(clips)
        self._references.extend(map(hash, said) if references[0] else clips)
        for index, (values, codes) in list(self._open.items()):
            labels = ["" if cell is None else normalize("NFC", str(cell).strip()) for cell in columns[index]]
            for label in dict.fromkeys(labels):
                values.setdefault(label, len(values))
            if len(values) > MAX_SYSTEMS:
                del self._open[index]
            else:
                codes.extend(map(values.__getitem__, labels))

    def column(self) -> tuple[str, list[str]] | None:
        """Its name and its values. Under a name like a system's, rows of one clip may each have an id of their own."""
        self._note_waiting()
        found = []
        for index, (values, codes) in self._open.items():
            if len(values) < 2 or "" in values:
                continue
            is_likely = _MAY_NAME_SYSTEMS.search(plain_name(self._header[index])) is not None
            keys = self._references if is_likely else self._clips
            clips, numbers = np.unique(keys, return_inverse=True)
            filled = len(np.unique(numbers * len(values) + np.frombuffer(codes, np.uint8)))
            fill = filled / (len(clips) * len(values))
            if is_likely:
                repeats = fill >= _LEAST_FILL_IF_LIKELY and len(clips) <= (1 - SHARED_REFERENCES) * filled
            else:
                repeats = fill >= _LEAST_FILL and len(codes) <= _MOST_TAKES * filled
            if repeats and len(clips) > 1:
                found.append((len(values), is_likely, index))
        best = max(found, key=lambda one: one[:2], default=None)
        return best and (self._header[best[2]], list(self._open[best[2]][0]))
