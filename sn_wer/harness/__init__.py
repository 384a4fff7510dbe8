"""Run speech models over data sets, and score them in training."""

import sys
from collections.abc import Iterable, Mapping
from functools import partial
from importlib.util import find_spec
from itertools import product
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sn_wer.errors import InputError, MissingExtraError
from sn_wer.harness.options import FASTER_WHISPER, Function, GridOptions, Model, NamedFunction

if TYPE_CHECKING:
    from sn_wer.harness.grid import Results
    from sn_wer.scoring.scorer import Scorer

_MODULES_OF_EXTRA = {
    "audio": ("soundfile", "soxr"),
    "asr": ("soundfile", "soxr", "torch", "transformers"),
    FASTER_WHISPER: ("faster_whisper",),
}

Name = str | PathLike[str]


class NotOfferedError(InputError):
    """A data set or a model lacks a language. A grid goes on without that cell."""


def has_asr_extra() -> bool:
    return all(map(find_spec, _MODULES_OF_EXTRA["asr"]))


def require_extra(feature: str, extra: str, advice: str = "", only: Iterable[str] = ()) -> None:
    if not all(map(find_spec, only or _MODULES_OF_EXTRA[extra])):
        raise MissingExtraError(feature, extra, advice)


def run(
    models: Name | Function | Iterable[Name | Function] | Mapping[str, Function],
    datasets: Name | Iterable[Name],
    languages: str | Iterable[str],
    *,
    output: Name,
    scorer: "Scorer | None" = None,
    **options: Any,
) -> "Results":
    """Do what `sn-wer run` does. A model is what `--model` takes, or any callable; a mapping names callables.

    `options` are the command's, such as `limit=20` or `engine="faster-whisper"`.
    """
    require_extra("The harness", "audio")
    from sn_wer.harness.grid import run_grid
    from sn_wer.scoring.scorer import Scorer

    chosen: list[Model]
    if isinstance(models, Mapping):
        chosen = [NamedFunction(*item) for item in models.items()]
    else:
        chosen = [NamedFunction(None, model) if callable(model) else str(model) for model in _several(models)]
    data = list(product(map(str, _several(datasets)), _several(languages)))
    if not (chosen and data):
        raise InputError("Give at least one model, one data set and one language.")
    options["data_dir"] = list(map(Path, _several(options.get("data_dir", ()))))
    grid = GridOptions.of(chosen, data, Path(output), **options)
    return run_grid(grid, scorer or Scorer(), partial(print, file=sys.stderr))


def _several(given: Any) -> list[Any]:
    return [given] if isinstance(given, str | PathLike) or callable(given) else list(given)
