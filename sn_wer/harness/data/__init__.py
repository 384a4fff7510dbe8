"""From what the user calls a data set to its clips."""

from collections.abc import Sequence
from pathlib import Path

from sn_wer.errors import InputError
from sn_wer.harness import NotOfferedError
from sn_wer.harness.data.clips import ClipSource
from sn_wer.harness.data.manifest import common_voice_locales, common_voice_source, manifest_source
from sn_wer.harness.options import DataOptions
from sn_wer.languages.registry import Language

FLEURS, COMMON_VOICE = "fleurs", "common-voice"
_PARQUET = (".parquet", ".pq")


def check_options(datasets: Sequence[str], options: DataOptions) -> None:
    """Refuse an option that no data set would use, since the user then expects other data than they would get."""
    for folder in options.data_dir:
        if not (FLEURS in datasets and _fleurs_folders(folder)) and not (
            COMMON_VOICE in datasets and common_voice_locales(folder)
        ):
            raise InputError(
                f"{folder} holds none of the data sets asked for. --data-dir takes an unpacked Common Voice download "
                "(LOCALE/clips) or FLEURS's Parquet files (CONFIG/test-*.parquet)."
            )
    if options.repository and COMMON_VOICE not in datasets:
        raise InputError("--repository goes with --dataset common-voice. Give any other repository as --dataset.")


def open_source(dataset: str, language: Language, options: DataOptions) -> ClipSource:
    path = Path(dataset)
    if dataset == COMMON_VOICE and not options.repository:
        return _common_voice(language, options)
    if dataset not in (FLEURS, COMMON_VOICE) and path.is_file() and path.suffix.lower() not in _PARQUET:
        return manifest_source(path.stem, path, path.parent, language, options)
    from sn_wer.harness.data import streamed  # it takes a second to import

    if dataset == FLEURS:
        folders = [found for folder in options.data_dir for found in _fleurs_folders(folder)]
        return streamed.fleurs_source(folders, language, options)
    if dataset == COMMON_VOICE and options.repository:
        return streamed.repository_source(COMMON_VOICE, options.repository, language, options)
    if path.is_file():
        if streamed.holds_audio(path):
            return streamed.parquet_source(path, language, options)
        return manifest_source(path.stem, path, path.parent, language, options)
    if not path.is_dir() and (
        dataset.count("/") != 1 or path.suffix in (".csv", ".tsv", ".json", ".jsonl", ".xlsx", *_PARQUET)
    ):
        raise InputError(
            f"There is no data set {dataset!r}. Give {FLEURS}, {COMMON_VOICE}, a manifest's path, "
            "or OWNER/NAME on the Hub."
        )
    return streamed.repository_source(path.resolve().name if path.is_dir() else dataset, dataset, language, options)


def _fleurs_folders(folder: Path) -> list[Path]:
    """The language folders of a local copy, given one of them, parquet-data, or the repository."""
    patterns = ("*.parquet", "*/*.parquet", "parquet-data/*/*.parquet")
    return sorted({file.parent for pattern in patterns for file in folder.resolve().glob(pattern)})


def _common_voice(language: Language, options: DataOptions) -> ClipSource:
    if locales := [found for folder in options.data_dir for found in common_voice_locales(folder)]:
        return common_voice_source(locales, language, options)
    if language.code == "gu":
        raise NotOfferedError("Gujarati is not in this data set: Common Voice has none. FLEURS has.")
    raise InputError(
        "Common Voice is not on the Hub. Download it from Mozilla Data Collective and give the unpacked folder as "
        "--data-dir, or name a copy that you may use with --repository."
    )
