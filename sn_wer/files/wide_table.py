"""Find the systems of a table that has a column for each, under names that only its owner knows."""

import re
import shlex
from collections.abc import Sequence
from statistics import fmean

from rapidfuzz.distance import Levenshtein

from sn_wer.errors import InputError
from sn_wer.files.columns import FILE_NAMES, ID, LANGUAGE, PREDICTION, REFERENCE, Columns, plain_name
from sn_wer.files.record import Record
from sn_wer.files.rows import as_references
from sn_wer.languages.rough_sounds import rough_sounds

ROWS_SAMPLED = 200

_CHARACTERS_COMPARED = 500
_LEAST_LIKENESS = 0.4  # unrelated sentences of one language reach about 0.3
_SHORTEST_TRANSCRIPTS = 1 / 3
_MAY_BE_A_REFERENCE = re.compile("ref|truth|gold|norm|raw|clean|verbatim|roman|translit|human|correct").search


def transcript_columns(sample: Sequence[Record], columns: Columns) -> list[str]:
    """A system's column sounds like the references. If another might be a system too, the user must choose."""
    header, place = sample[0].header, sample[0].place
    references = columns.find_references(header, place).references
    taken = {*references, *columns.system_columns(header, place)}
    taken.update(ID.candidates(header, columns.id), LANGUAGE.candidates(header, columns.language))
    rows = [record for record in sample if record.header == header and record.values is not header]
    said = [max(as_references(record, references), key=len) for record in rows]
    systems, doubtful = list[str](), list[str]()
    for index, name in enumerate(header):
        if index in taken or not name or plain_name(name) in FILE_NAMES:
            continue
        cells = [record.values[index] for record in rows]
        pairs = [(text, cell) for text, cell in zip(said, cells, strict=True) if isinstance(cell, str) and cell.strip()]
        if PREDICTION.candidates([name]):
            systems.append(name)
        elif pairs and fmean(_likeness(*pair) for pair in pairs) >= _LEAST_LIKENESS:
            may_be_reference = REFERENCE.candidates([name]) or _MAY_BE_A_REFERENCE(plain_name(name))
            (doubtful if may_be_reference else systems).append(name)
        elif _are_sentences(pairs):
            doubtful.append(name)
    if doubtful:
        options = " ".join(f"--prediction-column {shlex.quote(name)}" for name in header if name in systems + doubtful)
        raise InputError(
            f"{place}: the column {doubtful[0]!r} may or may not be a system's transcripts. "
            f"Name each system's column, from: {options}"
        )
    return systems


def _likeness(one: str, other: str) -> float:
    sounds = ("".join(rough_sounds(text[:_CHARACTERS_COMPARED].lower().split())) for text in (one, other))
    return Levenshtein.normalized_similarity(*sounds)


def _are_sentences(pairs: list[tuple[str, str]]) -> bool:
    """A translation or a remark, or else a very poor system."""
    cells = [cell for _, cell in pairs]
    words = sum(len(cell.split()) for cell in cells)
    said = sum(len(text.split()) for text, _ in pairs)
    # A label is one word, but so is a transcript where the references are.
    is_long = words >= _SHORTEST_TRANSCRIPTS * said and (words >= 1.5 * len(cells) or said < 2 * len(cells))
    return bool(cells) and is_long and any(map(str.isalpha, "".join(cells)))
