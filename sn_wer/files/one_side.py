"""A file that holds references alone or predictions alone, as a table, as plain text or as recordings."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from sn_wer.errors import InputError
from sn_wer.files.columns import Columns, TextColumns
from sn_wer.files.cues import Cue, Track
from sn_wer.files.formats import (
    KEYED_LAYOUTS,
    LINES,
    READERS,
    SUFFIXES,
    TRN_SUFFIX,
    WHOLE,
    responses,
    timed_table,
    unread,
)
from sn_wer.files.formats.delimited import possible_headers
from sn_wer.files.formats.json_text import json_values, records_of_values
from sn_wer.files.formats.nist import check_no_alternatives
from sn_wer.files.formats.tables import (
    BINARY_SUFFIXES,
    WORKBOOK_SUFFIXES,
    is_json,
    lines_of,
    read_records,
    records_of_text,
)
from sn_wer.files.input_file import InputFile
from sn_wer.files.record import FULL_HEADER, ROWS_SEARCHED_FOR_HEADER, Entry, Header, Record
from sn_wer.files.selection import Selection
from sn_wer.files.structure import check_no_other_format, check_no_structure, check_two_columns, check_whole
from sn_wer.files.table import table_entries
from sn_wer.scoring.inputs import check_length

_LINES_SAMPLED = 1000


class OneSide:
    """Reads the file once, so that it may be a pipe."""

    def __init__(
        self,
        file: InputFile,
        columns: Columns,
        layout: str | None,
        *,
        holds_predictions: bool,
        selection: Selection | None = None,
    ) -> None:
        if layout not in SUFFIXES.values():
            unread.check_suffix(file)
        self.file = file
        self._holds_predictions = holds_predictions
        self._allows = partial(selection.allows, holds_predictions=holds_predictions) if selection else None
        # A language beside the predictions is the model's opinion, and must not steer its own score.
        self._columns = replace(columns, language="") if holds_predictions else columns
        self._score = columns.score_predictions_header if holds_predictions else columns.score_references_header
        self._is_binary = file.suffix in BINARY_SUFFIXES
        lines = iter(()) if self._is_binary else lines_of(file)
        self.sample: list[str] = list(islice(lines, _LINES_SAMPLED))
        self._lines = chain(self.sample, lines)
        self._values: Iterator[tuple[int, object]] | None = None
        self._read_recording: Callable[[], list[Track]] | None = None
        """Where the content shows one recording, as no suffix could."""
        self.layout = SUFFIXES.get(file.suffix) or layout or ("trn" if file.suffix == TRN_SUFFIX else None)
        """What the suffix or the user says of the file, if it is no table."""
        self.is_table = self._is_binary or (file.suffix not in SUFFIXES and self._is_table())
        if self.layout is None and not self.is_table and not self._read_recording:
            check_no_structure(file, self.sample)
        elif self.layout == WHOLE and not self.is_table and not self._read_recording:
            check_no_other_format(file, self.sample)

    @property
    def holds_recordings(self) -> bool:
        return not self.is_table and (self.layout in READERS or self._read_recording is not None)

    def _is_table(self) -> bool:
        top = self.sample[:ROWS_SEARCHED_FOR_HEADER]
        names_columns = self._columns.id or (
            self._columns.prediction if self._holds_predictions else self._columns.references
        )
        if self.layout == LINES and is_json(self.file, top):
            return False
        if is_json(self.file, top):
            values = json_values(self.file, self._lines)
            first = list(islice(values, 2))
            self._values = every = chain(first, values)
            if names_columns or not responses.is_response([value for _, value in first]):
                return True
            self._read_recording = lambda: responses.read_response(self.file, [value for _, value in every])
            return False
        headers = possible_headers(top)
        if names_columns or not any(map(timed_table.score_timed_header, headers)):
            return any(self._score(cells) >= FULL_HEADER for cells in headers) or self._has_half_a_header(top)
        self._read_recording = lambda: timed_table.read_timed_table(self.file, self._lines)
        return False

    def _has_half_a_header(self, top: list[str]) -> bool:
        """That is enough to be asked for the other half."""
        if self.layout is not None:
            return False
        names = top[0].strip().split("\t" if "\t" in top[0] else "|") if top else []
        return self.file.suffix == ".csv" or (
            len(names) > 1 and all(map(str.isascii, names)) and self._score(names) > 0
        )

    def entries(self, layout: str) -> Iterator[Entry]:
        return self._table_entries() if self.is_table else self._plain_entries(layout)

    def tracks(self) -> list[Track]:
        """The file as recordings. Each row of a table, or line with an id, is the recording of that name."""
        if self._read_recording:
            return self._read_recording()
        if self.is_table or self.layout in KEYED_LAYOUTS:
            return list(map(_as_track, self.entries(self.layout or LINES)))
        if self.layout is None:
            check_whole(self.file, self.sample)
        return READERS.get(self.layout or WHOLE, READERS[WHOLE])(self.file, self._lines)

    def _table_entries(self) -> Iterator[Entry]:
        if self._is_binary:
            sheet = self._columns.sheet if self.file.suffix in WORKBOOK_SUFFIXES else None
            records = read_records(self.file.path, self._score, sheet)
        elif self._values is not None:
            records = records_of_values(self.file, self._values, self._score)
        else:
            records = records_of_text(self.file, self._lines, self._score)
        return table_entries(records, self._columns, self._find_texts, self._allows)

    def _find_texts(self, header: Header, place: str) -> TextColumns:
        find = self._columns.find_predictions if self._holds_predictions else self._columns.find_references
        try:
            return find(header, place)
        except InputError as error:
            if self._is_binary or self._score(header):
                raise
            raise InputError(f"{error} If the file is plain text, pass --layout.") from None

    def _plain_entries(self, layout: str) -> Iterator[Entry]:
        check_two_columns(self.file, self.sample, layout)
        found: Iterator[tuple[int, str | None, str]]
        if layout == LINES:
            found = ((number, None, line.rstrip("\r\n")) for number, line in enumerate(self._lines, start=1))
        else:
            found = KEYED_LAYOUTS[layout].read(self.file, self._lines)
        name = str(self.file)
        for number, key, text in found:
            record = Record(f"{name}, line {number}", (), ())
            check_length(text, record.place)
            if layout == "trn" and self._holds_predictions:
                check_no_alternatives(text, record.place)
            texts = (text,)
            yield Entry(key, (), texts, "", record) if self._holds_predictions else Entry(key, texts, (), "", record)


def _as_track(entry: Entry) -> Track:
    cues = list(map(Cue, (*entry.references, *entry.predictions)[:1]))
    return Track(entry.record.place, cues, entry.id, entry=entry)
