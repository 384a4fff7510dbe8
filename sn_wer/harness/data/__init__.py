"""From what the user calls a data set to its clips."""

from collections.abc import Sequence
from pathlib import Path

from sn_wer.errors import InputError
from sn_wer.harness import NotOfferedError
from sn_wer.harness.data.clips import ClipSource
from sn_wer.harness.data.manifest import common_voice_locales, common_voice_source, manifest_source
from sn_wer.harness.data.streamed import fleurs_folders, fleurs_source, holds_audio, parquet_source, repository_source
from sn_wer.harness.options import DataOptions
from sn_wer.languages.registry import Language

FLEURS, COMMON_VOICE = "fleurs", "common-voice"


def check_options(datasets: Sequence[str], options: DataOptions) -> None:
    """Refuse an option that no data set would use, since the user then expects other data than they would get."""
    for folder in options.data_dir:
        if not (FLEURS in datasets and fleurs_folders(folder)) and not (
            COMMON_VOICE in datasets and common_voice_locales(folder)
        ):
            raise InputError(
                f"{folder} holds none of the data sets asked for. --data-dir takes an unpacked Common Voice download "
                "(LOCALE/clips) or FLEURS's Parquet files (CONFIG/test-*.parquet)."
            )
    if options.repository and COMMON_VOICE not in datasets:
        raise InputError("--repository goes with --dataset common-voice. Give any other repository as --dataset.")


def open_source(dataset: str, language: Language, options: DataOptions) -> ClipSource:
    if dataset == FLEURS:
        return fleurs_source(
            [found for folder in options.data_dir for found in fleurs_folders(folder)], language, options
        )
    if dataset == COMMON_VOICE:
        return _common_voice(language, options)
    path = Path(dataset)
    if path.is_file() and path.suffix.lower() in (".parquet", ".pq") and holds_audio(path):
        return parquet_source(path, language, options)
    if path.is_file():
        return manifest_source(path.stem, path, path.parent, language, options)
    if not path.is_dir() and (
        dataset.count("/") != 1 or path.suffix in (".csv", ".tsv", ".json", ".jsonl", ".xlsx", ".parquet")
    ):
        raise InputError(
            f"There is no data set {dataset!r}. Give {FLEURS}, {COMMON_VOICE}, a manifest's path, "
            "or OWNER/NAME on the Hub."
        )
    return repository_source(path.resolve().name if path.is_dir() else dataset, dataset, language, options)


def _common_voice(language: Language, options: DataOptions) -> ClipSource:
    if options.repository:
        return repository_source(COMMON_VOICE, options.repository, language, options)
    if locales := [found for folder in options.data_dir for found in common_voice_locales(folder)]:
        return common_voice_source(locales, language, options)
    if language.code == "gu":
        raise NotOfferedError("Gujarati is not in this data set: Common Voice has none. FLEURS has.")
    raise InputError(
        "Common Voice is not on the Hub. Download it from Mozilla Data Collective and give the unpacked folder as "
        "--data-dir, or name a copy that you may use with --repository."
    )
