"""Find the wanted columns of a header, by their usual names or by the user's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from sn_wer.errors import InputError
from sn_wer.languages.rough_sounds import rough_sounds

_CHARACTERS_COMPARED = 500
_CELLS_COMPARED = 20
_OF_HEADERS = re.compile(r"(?i)\b(?:ref|pred|hyp|transcri|text|truth|output|model|system|asr|said|heard|column)").search


@lru_cache(1024)
def plain_name(name: str) -> str:
    """Pred_Text, "pred text" and pred-text are one name."""
    name = name.removeprefix("ï»¿")  # a byte-order mark read in the wrong encoding; the rows then say what happened
    return re.sub(r"[\W_]+", "", name.casefold()) if name.isascii() else name.casefold().strip("\ufeff ")


class ColumnRole(NamedTuple):
    """A column that we look for. A `vague` name gives way to a column that has the role's own name."""

    name: str
    clear: str
    vague: str = ""

    def candidates(self, header: Sequence[str], chosen: str | None = None) -> list[int]:
        if chosen is not None:
            exact = [index for index, name in enumerate(header) if name == chosen]
            return exact or [index for index, name in enumerate(header) if plain_name(name) == plain_name(chosen)]
        names = list(map(plain_name, header))
        accepted = {self.name, *self.clear.split(), *(() if self.name in names else self.vague.split())}
        return [index for index, name in enumerate(names) if name in accepted]

    def find(self, header: Sequence[str], chosen: str | None, place: str) -> int | None:
        """The column's index, or None if there is none and the user named none. A name of "" turns it off."""
        if chosen == "":
            return None
        found = self.candidates(header, chosen)
        if len(found) > 1:
            names = " or ".join(repr(header[index]) for index in found)
            mend = "Rename one" if len({header[index] for index in found}) == 1 else f"Choose with {self.option}"
            raise InputError(f"{place}: the {self.name} could be column {names}. {mend}.")
        if not found and chosen is not None:
            raise InputError(f"{place}: there is no column {chosen!r} among {_listed(header)}. Check its name.")
        return found[0] if found else None

    def require(self, header: Sequence[str], chosen: str | None, place: str) -> int:
        if (index := self.find(header, chosen, place)) is None:
            raise InputError(
                f"{place}: there is no {self.name} column or key among {_listed(header)}. "
                f"Name one {self.name!r}, or choose one with {self.option}."
                + " With no header, the columns are column1, column2 and so on."
                * is_utterance(header)
            )
        return index

    @property
    def option(self) -> str:
        return f"--{self.name}-column"


def _listed(header: Sequence[str]) -> str:
    return ", ".join(f"{name!r:.40}" for name in header[:20] if name) or "none"


def numbered(cells: Sequence[str]) -> tuple[str, ...]:
    """What the columns of a table with no header are called."""
    return tuple(f"column{number}" for number in range(1, len(cells) + 1))


def is_utterance(cells: Sequence[str]) -> bool:
    """Whether a first row seems to be no header: a sentence, or one text twice, and no word that headers have."""
    texts = [cell[:_CHARACTERS_COMPARED] for cell in cells[:_CELLS_COMPARED] if cell.strip()]
    if len(texts) < 2 or names_a_column(texts) or any(_OF_HEADERS(text) and len(text.split()) < 5 for text in texts):
        return False
    return any(len(text.split()) > 2 for text in texts) or any(likeness(*two) > 0.6 for two in combinations(texts, 2))


def names_a_column(cells: Sequence[str]) -> bool:
    return any(role.candidates(cells) for role in (REFERENCE, PREDICTION, ID))


def likeness(one: str, other: str) -> float:
    """How alike two texts sound, from 0 to 1."""
    sounds = ("".join(rough_sounds(text[:_CHARACTERS_COMPARED].lower().split())) for text in (one, other))
    return Levenshtein.normalized_similarity(*sounds)


REFERENCE = ColumnRole(
    "reference",
    "references ref refs reftext referencetext groundtruth truth gold target targettext referencelists",
    "text sentence transcription transcript label labels",
)
PREDICTION = ColumnRole(
    "prediction",
    "predictions pred preds predtext predicted predictedtext hyp hyps hyptext hypothesis hypotheses",
    "output asr asroutput asrtext decoded",
)
PLAIN_TEXT = ColumnRole("prediction", "text sentence transcription transcript")
ID = ColumnRole("id", "uttid utteranceid utt", "key uid segmentid")
LANGUAGE = ColumnRole("language", "", "lang locale")
SYSTEM = ColumnRole("system", "systemname")
# Where a table has no system column, these name the system together.
_SYSTEM_PARTS = ("provider", "vendor", "engine", "model", "modelname")
FILE_NAMES = (
    "clipid", "audioid", "fileid", "sampleid", "filename", "audiofilename", "audiofile", "audiopath", "wavfilename",
    "wavfile", "wavpath", "filepath", "clipname", "file", "path", "clip", "wav", "audio",
)  # fmt: skip
"""The first of these that a table has stands in for its id."""

_NUMBERED_REFERENCE = re.compile(r"(ref|reference)\d+")


class TextColumns(NamedTuple):
    references: list[int]
    predictions: list[int]


@dataclass(frozen=True)
class Columns:
    """The names of a table's columns, where they are not the usual ones; a workbook's sheet; and which rows to read."""

    references: Sequence[str] = ()
    prediction: str | None = None
    id: str | None = None
    language: str | None = None
    sheet: str | None = None
    system: str | None = None
    only_system: tuple[str, ...] | None = None
    """In a table of predictions alone, the values in the system's columns of the rows that are wanted."""
    where: Sequence[tuple[str, str]] = ()
    """Pairs of a column and a value, which choose the rows."""
    null_is_empty: bool = False
    """Whether a null prediction is an empty transcript. Otherwise it is refused."""

    def __post_init__(self) -> None:
        if isinstance(self.references, str):
            object.__setattr__(self, "references", (self.references,))

    def score_header(self, cells: Sequence[str]) -> int:
        return self._has_reference(cells) + bool(PREDICTION.candidates(cells, self.prediction))

    def score_header_of_systems(self, cells: Sequence[str]) -> int:
        """Where the systems' columns may have any names."""
        return self.score_header(cells) + (self._has_reference(cells) and len(cells) > 1) + self._has_id(cells)

    def score_references_header(self, cells: Sequence[str]) -> int:
        return self._has_reference(cells) + self._has_id(cells)

    def score_predictions_header(self, cells: Sequence[str]) -> int:
        has_text = any(role.candidates(cells, self.prediction) for role in (PREDICTION, PLAIN_TEXT))
        return has_text + self._has_id(cells)

    def _has_reference(self, cells: Sequence[str]) -> bool:
        return bool(_numbered_references(cells) or REFERENCE.candidates(cells, next(iter(self.references), None)))

    def _has_id(self, cells: Sequence[str]) -> bool:
        return bool(ID.candidates(cells, self.id or None) or self.recording_id(cells) or self.file_name(cells))

    def recording_id(self, header: Sequence[str]) -> list[int]:
        """NeMo's manifests have no ids, and name a clip by its file and its offset."""
        if self.id is not None or "audio_filepath" not in header:
            return []
        return [header.index(name) for name in ("audio_filepath", "offset") if name in header]

    def file_name(self, header: Sequence[str]) -> list[int]:
        names = list(map(plain_name, header)) if self.id is None else []
        return [names.index(name) for name in FILE_NAMES if name in names][:1]

    def names_file(self, header: Sequence[str]) -> bool:
        """Whether a row has only a file's name for an id, which the pieces of one recording share."""
        return self.id is None and not (ID.candidates(header) or self.recording_id(header))

    def system_columns(self, header: Sequence[str], place: str) -> list[int]:
        if (found := SYSTEM.find(header, self.system, place)) is not None:
            return [found]
        chosen = {plain_name(name) for name in (self.prediction, self.id, *self.references) if name}
        names = list(map(plain_name, header)) if self.system is None else []
        return [names.index(name) for name in _SYSTEM_PARTS if name in names and name not in chosen]

    def names_systems(self, column: str) -> bool:
        if self.system is not None:
            return bool(self.system) and plain_name(column) == plain_name(self.system)
        return bool(self.system_columns((column,), column))

    def find_texts(self, header: Sequence[str], place: str) -> TextColumns:
        # A column that the user gave one role is no candidate for the other.
        taken = PREDICTION.candidates(header, self.prediction) if self.prediction else []
        references = self.find_references(header if self.references else _without(header, taken), place).references
        prediction = PREDICTION.require(
            header if self.prediction else _without(header, references), self.prediction, place
        )
        return TextColumns(references, [prediction])

    def find_references(self, header: Sequence[str], place: str) -> TextColumns:
        found = [REFERENCE.require(header, name, place) for name in self.references]
        if not found and (numbered := _numbered_references(header)):
            found = [index for index, name in enumerate(header) if plain_name(name) in ("ref", "reference")] + numbered
        return TextColumns(found or [REFERENCE.require(header, None, place)], [])

    def find_predictions(self, header: Sequence[str], place: str) -> TextColumns:
        """In a table of predictions alone, they may have any name for a text."""
        role = PREDICTION if PREDICTION.candidates(header) else PLAIN_TEXT
        return TextColumns([], [role.require(header, self.prediction, place)])


def _without(header: Sequence[str], taken: list[int]) -> list[str]:
    return ["" if index in taken else name for index, name in enumerate(header)]


def _numbered_references(header: Sequence[str]) -> list[int]:
    return [index for index, name in enumerate(header) if _NUMBERED_REFERENCE.fullmatch(plain_name(name))]
