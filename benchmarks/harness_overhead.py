"""Time the harness beside a bare pipeline loop over the same Common Voice clips, in one process.

Both load the model and decode the audio. Only the harness records, scores and writes a report.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import soundfile
import soxr
import torch
import transformers

from sn_wer import harness
from sn_wer.harness.data import COMMON_VOICE, open_source
from sn_wer.harness.options import DataOptions
from sn_wer.languages.registry import find_language


def _bare_loop(model: str, paths: list[Path], language: str) -> None:
    pipeline = transformers.pipeline("automatic-speech-recognition", model, device="cpu", dtype=torch.float32)
    options = {"language": language, "task": "transcribe", "num_beams": 1, "max_new_tokens": 444}
    for path in paths:
        samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
        pipeline(soxr.resample(samples.mean(axis=1), rate, 16_000), generate_kwargs=dict(options))


def _harness(model: str, options: DataOptions, language: str, clips: int) -> None:
    with tempfile.TemporaryDirectory() as output:
        harness.run(model, COMMON_VOICE, language, output=output, data_dir=options.data_dir, limit=clips, device="cpu")


def _seconds(work: Callable[[], None]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="an unpacked Common Voice download")
    parser.add_argument("--model", default="openai/whisper-tiny")
    parser.add_argument("--language", default="hi")
    parser.add_argument("--clips", type=int, default=40)
    arguments = parser.parse_args()
    model, language, options = arguments.model, arguments.language, DataOptions(data_dir=(arguments.folder,))
    clips = islice(open_source(COMMON_VOICE, find_language(language), options).clips(), arguments.clips)
    paths = [Path(str(clip.audio)) for clip in clips]
    transformers.logging.set_verbosity_error()
    _bare_loop(model, paths[:1], language)  # so that neither pays for imports and the first call
    # In the order bare, harness, harness, bare, a drift in the machine's speed cancels out.
    bare = _seconds(lambda: _bare_loop(model, paths, language))
    ours = sum(_seconds(lambda: _harness(model, options, language, len(paths))) for _ in range(2))
    bare += _seconds(lambda: _bare_loop(model, paths, language))
    print(f"{len(paths)} clips: bare loop {bare / 2:.1f} s, harness {ours / 2:.1f} s, ratio {ours / bare:.3f}")


if __name__ == "__main__":
    main()
