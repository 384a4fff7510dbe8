"""Which data to read, and the column names that the data sets share."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from sn_wer.errors import InputError
from sn_wer.files.columns import Role
from sn_wer.languages.registry import Language, find_language

AUDIO = Role("audio", "", "path audiopath audiofilepath audiofile file filename filepath wav")

LABEL_COLUMNS = {
    "speaker": "speaker",
    "speaker_id": "speaker",
    "client_id": "speaker",
    "gender": "gender",
    "age": "age",
}
"""The columns that are copied into the transcripts, and their names there."""


@dataclass(frozen=True)
class DataOptions:
    folders: tuple[Path, ...] = ()
    split: str = "test"
    repository: str | None = None
    config: str | None = None
    audio_column: str | None = None
    reference_column: str | None = None


def names_language(name: str, language: Language) -> bool:
    """Whether a folder, a config or a cell such as pa-IN or hi_in names this language."""
    try:
        return find_language(name) is language
    except InputError:
        return False


def labels_of(columns: Iterable[tuple[str, object]]) -> dict[str, str]:
    return {
        LABEL_COLUMNS[name]: "" if value is None else str(value) for name, value in columns if name in LABEL_COLUMNS
    }
