"""Clips that `datasets` streams: FLEURS, any repository on the Hub, and a Parquet file that holds its audio."""

import glob
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

import datasets
import fsspec
import huggingface_hub
import pyarrow.parquet

from sn_wer.errors import InputError
from sn_wer.files.columns import LANGUAGE, REFERENCE
from sn_wer.files.record import Record
from sn_wer.files.rows import as_label, as_text
from sn_wer.harness import NotOfferedError
from sn_wer.harness.data.clips import AUDIO, Clip, ClipSource, language_named, names_language
from sn_wer.harness.data.labels import labels_of
from sn_wer.harness.options import DataOptions
from sn_wer.harness.origins import fetching, sampled_digest, split_revision
from sn_wer.languages.registry import Language

FLEURS_REVISION = "70bb2e84b976b7e960aa89f1c648e09c59f894dd"
_FLEURS_ON_HUB = f"hf://datasets/google/fleurs@{FLEURS_REVISION}/parquet-data"
_FLEURS_GENDERS = ["male", "female", "other"]


def fleurs_source(local_folders: list[Path], language: Language, options: DataOptions) -> ClipSource:
    with fetching("FLEURS"):
        folders = local_folders or huggingface_hub.HfFileSystem().ls(_FLEURS_ON_HUB, detail=False)
    configs = [Path(str(folder)).name for folder in folders]
    config = next((name for name in configs if names_language(name, language)), None)
    if config is None:
        raise NotOfferedError(f"{language.name} is not in this data set: FLEURS here holds {', '.join(configs):.300}.")
    pattern = f"{options.split}-*.parquet"
    with fetching("FLEURS"):
        if local_folders:
            paths = sorted(local_folders[configs.index(config)].glob(pattern))
            files, revision = list(map(str, paths)), sampled_digest(paths)
        else:
            found = huggingface_hub.HfFileSystem().glob(f"{_FLEURS_ON_HUB}/{config}/{pattern}")
            files, revision = sorted(f"hf://{path}" for path in found), FLEURS_REVISION
        if not files:
            raise InputError(f"FLEURS has no {config}/{pattern}. Choose a --split from train, validation and test.")
        size = sum(map(_rows_in, files))
        rows = datasets.load_dataset("parquet", data_files=files, split="train", streaming=True)
        # A copy that another tool wrote has lost the names of the classes.
        gender = (rows.features or {}).get("gender")
        if isinstance(gender, datasets.Value) and gender.dtype.startswith("int"):
            rows = rows.cast_column("gender", datasets.ClassLabel(names=_FLEURS_GENDERS))
    identity = {"config": config, "split": options.split, "revision": revision}
    columns = replace(options, reference_column=options.reference_column or "transcription", language_column="")
    return _source("fleurs", identity, size, rows, columns, language)


def holds_audio(path: Path) -> bool:
    """Whether a Parquet file has the sounds themselves, and not their files' names."""
    with fetching(str(path)):
        types = pyarrow.parquet.read_schema(path).types
    return any(
        kind in (pyarrow.binary(), pyarrow.large_binary()) or "bytes" in getattr(kind, "names", ()) for kind in types
    )


def parquet_source(path: Path, language: Language, options: DataOptions) -> ClipSource:
    with fetching(str(path)):
        rows = datasets.load_dataset("parquet", data_files=glob.escape(str(path)), split="train", streaming=True)
    identity = {"file": path.name, "revision": sampled_digest([path])}
    return _source(path.stem, identity, _rows_in(str(path)), rows, options, language, folder=path.parent)


def _rows_in(file: str) -> int:
    with fsspec.open(file) as opened:
        return int(pyarrow.parquet.ParquetFile(opened).metadata.num_rows)


def repository_source(name: str, repository: str, language: Language, options: DataOptions) -> ClipSource:
    """A data set on the Hub, or a folder laid out like one."""
    repository, asked = split_revision(repository)
    with fetching(repository):
        if Path(repository).is_dir():
            commit, revision = None, sampled_digest(path for path in Path(repository).rglob("*") if path.is_file())
        else:
            commit = revision = str(huggingface_hub.HfApi().dataset_info(repository, revision=asked).sha)
        config = options.config or _config_for(repository, commit, language)
        splits = datasets.load_dataset(repository, config, revision=commit, streaming=True)
    if options.split not in splits:
        raise InputError(f"{repository} has no split {options.split!r}. Choose a --split from {', '.join(splits)}.")
    rows = splits[options.split]
    split = (rows.info.splits or {}).get(options.split)
    identity = {"repository": repository, "config": config, "split": options.split, "revision": revision}
    size = (split and split.num_examples) or None
    return _source(name, identity, size, rows, options, language)


def _config_for(repository: str, commit: str | None, language: Language) -> str:
    configs: list[str] = datasets.get_dataset_config_names(repository, revision=commit)
    matching = configs if configs == ["default"] else [name for name in configs if names_language(name, language)]
    if len(matching) > 1:
        raise InputError(f"{repository} has {' and '.join(matching)} for {language.name}. Choose with --config.")
    if not matching:
        raise NotOfferedError(
            f"{language.name} is not in this data set: {repository} holds {', '.join(configs):.300}. "
            "If one of those is it, name it with --config."
        )
    return matching[0]


def _source(
    name: str,
    identity: dict[str, Any],
    size: int | None,
    rows: Any,
    options: DataOptions,
    language: Language,
    folder: Path = Path(),
) -> ClipSource:
    """`folder` is where a relative path starts."""
    with fetching(name):
        header = tuple(rows.column_names or next(iter(rows)))
    audio_index = AUDIO.require(header, options.audio_column, name)
    reference_index = REFERENCE.require(header, options.reference_column, name)
    language_index = LANGUAGE.find(header, options.language_column, name)
    # Decoding in datasets needs torchcodec and FFmpeg, so it hands over the bytes instead.
    rows = rows.cast_column(header[audio_index], datasets.Audio(decode=False))
    class_names = {
        column: dict(enumerate(feature.names))
        for column, feature in (rows.features or {}).items()
        if isinstance(feature, datasets.ClassLabel)
    }
    is_own_config = names_language(identity.get("config", ""), language)

    def is_wanted(own: str) -> bool:
        """A config that is named for the language vouches for a row whose own we cannot make out."""
        return not own or names_language(own, language) or (is_own_config and not language_named(own))

    def clips() -> Iterator[Clip]:
        names: set[str] = set()
        others: set[str] = set()
        with fetching(name):
            for number, row in enumerate(rows, start=1):
                row |= {column: classes.get(row[column]) for column, classes in class_names.items()}
                record = Record(f"{name}, row {number}", header, [row[column] for column in header])
                if language_index is not None and not is_wanted(own := as_label(record, language_index)):
                    others.add(own)
                    continue
                audio = row[header[audio_index]] or {}
                # FLEURS's id names the sentence, which several people read, so the file name is the key.
                key = PurePosixPath(audio.get("path") or row.get("path") or "").name
                key = key if key and key not in names else f"{key}#{number}"
                names.add(key)
                labels = labels_of(record, (audio_index, reference_index, language_index))
                yield Clip(key, as_text(record, reference_index), _content(audio, folder), labels)
        if not names:
            held = (
                f"holds {', '.join(sorted(others)):.300}. --language-column '' takes every row"
                if others
                else "is empty"
            )
            raise NotOfferedError(f"{language.name} is not in this data set: {name} {held}.")

    if language_index is not None and not is_own_config:
        next(clips())  # so that a language which it lacks is left out before any model runs
        size = None
    columns = {"audio": header[audio_index], "reference": header[reference_index]}
    return ClipSource(name, identity | columns, size, clips)


def _content(audio: dict[str, Any], folder: Path) -> Path | bytes:
    path = audio.get("path") or ""
    if audio.get("bytes") or not path:
        return audio.get("bytes") or b""
    if "://" not in path:
        return folder / path
    with fsspec.open(path) as file:
        return bytes(file.read())
