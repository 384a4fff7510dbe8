"""What a visitor can say of a file that was not understood, and what the files themselves offer."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sn_wer.demo import limits
from sn_wer.errors import InputError
from sn_wer.files import Columns
from sn_wer.files.columns import is_utterance, names_a_column, numbered
from sn_wer.files.formats.tables import WORKBOOK_SUFFIXES, read_records
from sn_wer.files.formats.workbook import sheet_names
from sn_wer.files.input_file import InputFile
from sn_wer.files.reading import Reading

AUTOMATIC = "auto"
NO_COLUMN = "(none)"
EMPTY = "empty"

_MOST_COLUMNS = 200
_MOST_SHEETS = 20


def chosen(value: str | None) -> str | None:
    return None if value in (None, "", AUTOMATIC) else "" if value == NO_COLUMN else value


class Choices(NamedTuple):
    reference_column: str = AUTOMATIC
    prediction_column: str = AUTOMATIC
    id_column: str = AUTOMATIC
    language_column: str = AUTOMATIC
    system_column: str = AUTOMATIC
    sheet: str = AUTOMATIC
    layout: str = AUTOMATIC
    null_predictions: str = AUTOMATIC
    columns_to_compare: Sequence[str] | None = ()

    def reading(self, language: str | None, references: Sequence[Path]) -> Reading:
        columns = Columns(
            references=chosen(self.reference_column) or (),
            id=chosen(self.id_column),
            language=chosen(self.language_column),
            system=chosen(self.system_column),
            sheet=chosen(self.sheet),
            null_is_empty=self.null_predictions == EMPTY,
        )
        predictions = self.columns_to_compare or list(filter(None, [chosen(self.prediction_column)]))
        if not references and (both := next((name for name in columns.references if name in predictions), None)):
            raise InputError(
                f"The column {both!r} is chosen for both sides, so nothing could differ. "
                "Choose another with --reference-column or --prediction-column."
            )
        return Reading(columns, language, chosen(self.layout), references, predictions)


class Offer(NamedTuple):
    columns: list[tuple[str, str]]
    """Each with its label first."""
    sheets: list[tuple[str, str]]


def offered_by(paths: Sequence[Path]) -> Offer:
    """A file that cannot be read offers nothing. Scoring it says why."""
    columns: dict[str, str] = {}
    sheets: list[str] = []
    for path in paths:
        with suppress(InputError, OSError):
            limits.check_size([path])
            own_sheets = sheet_names(path) if InputFile(path).suffix in WORKBOOK_SUFFIXES else []
            sheets += own_sheets
            # The sheet that would be read goes first, unless that must be chosen.
            for sheet in (None, *own_sheets[:_MOST_SHEETS]):
                with suppress(InputError):
                    if first := next(read_records(path, Columns().score_header, sheet), None):
                        columns |= {name: label for name, label in _columns_of(first.header) if name not in columns}
    labelled = [(label, name) for name, label in columns.items() if name]
    return Offer(labelled[:_MOST_COLUMNS], [(name, name) for name in dict.fromkeys(sheets)])


def _columns_of(header: Sequence[str]) -> list[tuple[str, str]]:
    """Names and labels. A first row that may be an utterance can be kept, by choosing its columns by their numbers."""
    if len(header) < 2:
        return []
    if is_utterance(header):
        return [(name, f"{name}: {cell:.40}") for name, cell in zip(numbered(header), header, strict=True)]
    by_number = [] if names_a_column(header) else [(name, f"{name} (no header)") for name in numbered(header)]
    return [*zip(header, header, strict=True), *by_number]
