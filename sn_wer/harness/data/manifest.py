"""Clips that a table lists: the user's own manifest, or a Common Voice download."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sn_wer.errors import InputError
from sn_wer.files.columns import ID, LANGUAGE, REFERENCE
from sn_wer.files.formats.tables import read_records
from sn_wer.files.record import Record
from sn_wer.files.rows import as_label, as_text
from sn_wer.harness import NotOfferedError
from sn_wer.harness.data.clips import AUDIO, Clip, ClipSource, names_language
from sn_wer.harness.data.labels import labels_of
from sn_wer.harness.data.spans import span_of
from sn_wer.harness.options import DataOptions
from sn_wer.languages.registry import Language


def manifest_source(name: str, path: Path, audio_folder: Path, language: Language, options: DataOptions) -> ClipSource:
    """Read with our own reader: the stock ones merge rows at a lone quote, and turn the sentence NA into a null."""

    def score_header(cells: Sequence[str]) -> int:
        wanted = ((AUDIO, options.audio_column), (REFERENCE, options.reference_column))
        return sum(bool(role.candidates(cells, chosen)) for role, chosen in wanted)

    found = (_clip(record, audio_folder, language, options) for record in read_records(path, score_header))
    clips = [clip for clip in found if clip]
    if not clips:
        raise NotOfferedError(f"{language.name} is not in this data set: {path} lists no clips for it.")
    # A JSON row may lack a key that others have, and `--by` needs it in all.
    blanks = dict.fromkeys((name for clip in clips for name in clip.labels), "")
    clips = [replace(clip, labels={**blanks, **clip.labels}) for clip in clips]
    listing = ascii(
        [
            (clip.id, clip.reference, Path(str(clip.audio)).name, clip.span.start or 0.0, clip.span.seconds)
            for clip in clips
        ]
    )
    identity = {"file": path.name, "revision": f"local:{hashlib.sha256(listing.encode()).hexdigest()[:16]}"}
    return ClipSource(name, identity, len(clips), lambda: iter(clips))


def _clip(record: Record, audio_folder: Path, language: Language, options: DataOptions) -> Clip | None:
    header, place = record.header, record.place
    audio_index = AUDIO.require(header, options.audio_column, place)
    reference_index = REFERENCE.require(header, options.reference_column, place)
    language_index, id_index = LANGUAGE.find(header, options.language_column, place), ID.find(header, None, place)
    own_language = "" if language_index is None else as_label(record, language_index)
    if own_language and not names_language(own_language, language):
        return None
    audio, span = as_text(record, audio_index).strip(), span_of(record)
    name = audio if span.start is None else f"{audio}@{span.start:g}"
    return Clip(
        id=name if id_index is None else as_label(record, id_index),
        reference=as_text(record, reference_index),
        audio=audio_folder / audio,
        labels=labels_of(record, (audio_index, reference_index, language_index, id_index)),
        span=span,
    )


def common_voice_locales(folder: Path) -> list[Path]:
    """The locale folders of an unpacked download, given one of them, the corpus folder, or the folder above that."""
    return [
        clips.parent
        for pattern in ("clips", "*/clips", "*/*/clips")
        for clips in sorted(folder.resolve().glob(pattern))
    ]


def common_voice_source(locales: list[Path], language: Language, options: DataOptions) -> ClipSource:
    # A lone folder may have been renamed; its rows then say which language it holds.
    matching = [locale for locale in locales if names_language(locale.name, language)]
    if not matching and len(locales) == 1 and _has_locale_column(locales[0] / f"{options.split}.tsv"):
        matching = locales
    if not matching:
        names = ", ".join(locale.name for locale in locales)
        raise NotOfferedError(f"{language.name} is not in this data set: the Common Voice folder holds {names}.")
    if len(matching) > 1:
        raise InputError(f"Both {matching[0]} and {matching[1]} hold {language.name}. Give one as --data-dir.")
    table = matching[0] / f"{options.split}.tsv"
    if not table.exists():
        splits = ", ".join(sorted(path.stem for path in matching[0].glob("*.tsv")))
        raise InputError(f"{table} does not exist. Choose a --split from {splits}.")
    return manifest_source("common-voice", table, matching[0] / "clips", language, options)


def _has_locale_column(table: Path) -> bool:
    first = next(read_records(table, lambda cells: 2 * ("path" in cells)), None) if table.exists() else None
    return first is not None and "locale" in first.header
