"""A data set's other columns, such as the speaker or the district, which go into the transcripts for `--by`."""

from collections.abc import Collection
from functools import lru_cache

from sn_wer.files.columns import ID, LANGUAGE, PREDICTION, REFERENCE, Columns, plain_name
from sn_wer.files.record import Header, Record

_USUAL_NAMES = {"speaker": "speaker speakerid clientid", "gender": "gender", "age": "age"}
_OWN_COLUMNS = ("id", "reference", "prediction", "language", "duration")


def labels_of(record: Record, used: Collection[int | None]) -> dict[str, str]:
    """Of the columns that are not `used` for the clip itself. Lists, sounds and the like are no labels."""
    labels: dict[str, str] = {}
    for index, (names, value) in enumerate(zip(_names_for(record.header), record.values, strict=False)):
        if index not in used and not isinstance(value, list | dict | bytes):
            is_blank = value is None or value != value  # pandas writes an empty cell as NaN
            labels |= dict.fromkeys(names, "" if is_blank else str(value))
    return labels


@lru_cache
def _names_for(header: Header) -> list[list[str]]:
    plain = set(map(plain_name, header))
    return [_names_of(column, plain) if column else [] for column in header]


def _names_of(column: str, others: set[str]) -> list[str]:
    """A speaker_id is also the `speaker`. A name that `score` would take for the system's own gets a prefix."""
    plain = plain_name(column)
    if plain in _USUAL_NAMES:
        return [plain]
    if plain == "duration":
        return []
    header = (*_OWN_COLUMNS, column)
    if (
        any(len(role.candidates(header)) > 1 for role in (ID, LANGUAGE, PREDICTION, REFERENCE))
        or len(Columns().find_references(header, column).references) > 1
        or Columns().names_systems(column)
    ):
        return [f"data_{column}"]
    return [*(name for name, usual in _USUAL_NAMES.items() if plain in usual.split() and name not in others), column]
