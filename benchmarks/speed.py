"""CPU time beside a peer's on the same input, and peak memory. Dakshina's sentences are the input, with a fifth wrong.

Each workload runs in a new process, so no word has been met before. We go first, so that the peak is ours.
"""

import argparse
import multiprocessing
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from benchmarks import workloads
from benchmarks.workloads import Texts

_COMMAND_ROWS = (100, 2000)
_COMMAND_RUNS = 3

_Returned = TypeVar("_Returned")


def _score(references: list[str], predictions: list[str], language: str = "hi") -> None:
    import sn_wer  # importing is part of the time

    sn_wer.score(references=references, predictions=predictions, language=language).as_dict()


def _jiwer(references: list[str], predictions: list[str]) -> None:
    import jiwer

    jiwer.wer(references, predictions)


def _kaldialign(references: list[str], predictions: list[str]) -> None:
    from kaldialign import edit_distance

    for reference, prediction in zip(references, predictions, strict=True):
        edit_distance(reference.split(), prediction.split(), merge_compounds=True)


_Scoring = Callable[[list[str], list[str]], None]


def _row_by_row(score: _Scoring, references: list[str], predictions: list[str]) -> None:
    for reference, prediction in zip(references, predictions, strict=True):
        score([reference], [prediction])


class Workload(NamedTuple):
    make: Callable[[Path], Texts]
    ours: _Scoring = _score
    peer: _Scoring = _jiwer
    peer_name: str = "jiwer"


_ONE_SCRIPT = partial(workloads.utterances, count=100_000, romanized=False)
WORKLOADS = {
    "100,000 utterances in one script": Workload(_ONE_SCRIPT),
    "The same": Workload(_ONE_SCRIPT, peer=_kaldialign, peer_name="kaldialign, with `merge_compounds`"),
    "100,000 romanized": Workload(partial(workloads.utterances, count=100_000, romanized=True)),
    "100,000 romanized, in Tamil": Workload(
        partial(workloads.utterances, count=100_000, language="ta", romanized=True), partial(_score, language="ta")
    ),
    "One romanized pair of 50,000 words": Workload(partial(workloads.long_pair, words=50_000)),
    "10,000 model loops": Workload(partial(workloads.loops, count=10_000)),
    "2,000 romanized, one call for each": Workload(
        partial(workloads.utterances, count=2000, romanized=True),
        partial(_row_by_row, _score),
        partial(_row_by_row, _jiwer),
    ),
}


def _seconds(score: _Scoring, texts: Texts) -> float:
    started = time.process_time()
    score(*texts)
    return time.process_time() - started


def _line(name: str, ours: float, peer_name: str, theirs: float, kilobytes: int) -> str:
    megabytes = kilobytes / (1e6 if sys.platform == "darwin" else 1e3)
    return f"| {name} | {ours:.1f} s | {peer_name} | {theirs:.2f} s | {ours / theirs:.2f} | {megabytes:.0f} MB |"


def _measure(name: str, texts: Texts) -> str:
    workload = WORKLOADS[name]
    ours = _seconds(workload.ours, texts)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return _line(name, ours, workload.peer_name, _seconds(workload.peer, texts), peak)


def _command(checkout: Path, table: Path) -> tuple[float, int]:
    """The least CPU time of a few runs, and the peak memory."""
    arguments = [sys.executable, "-m", "sn_wer", "score", str(table), "--language", "hi"]
    usages = [
        os.wait4(subprocess.Popen(arguments, cwd=checkout, stdout=subprocess.DEVNULL).pid, 0)
        for _ in range(_COMMAND_RUNS)
    ]
    if any(status for _, status, _ in usages):
        raise SystemExit(f"The command failed in {checkout}.")
    return min((usage.ru_utime + usage.ru_stime, usage.ru_maxrss) for *_, usage in usages)


def _measure_command(folder: Path, rows: int, release: Path) -> str:
    lines = map("{}\t{}\n".format, *_in_new_process(partial(workloads.utterances, romanized=True), folder, rows))
    with tempfile.TemporaryDirectory() as scratch:
        table = Path(scratch, "rows.tsv")
        table.write_text("".join(["reference\tprediction\n", *lines]), encoding="utf-8")
        (ours, peak), (theirs, _) = (_command(checkout, table) for checkout in (Path(__file__).parents[1], release))
    return _line(f"The whole command on {rows:,} romanized rows", ours, "the release", theirs, peak)


def _in_new_process(function: Callable[..., _Returned], *arguments: object) -> _Returned:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(function, arguments)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the unpacked Dakshina release")
    parser.add_argument("--release", type=Path, help="a checkout of an earlier release, to time the command beside")
    arguments = parser.parse_args()
    print("| Work | SN-WER | Peer | Its time | Ratio | Peak memory |\n|---|--:|---|--:|--:|--:|")
    # A child's peak memory starts from its parent's, so this process does no work and the small jobs go first.
    _in_new_process(_score, *_in_new_process(workloads.long_pair, arguments.folder, 1000))  # compiling is not timed
    for rows in _COMMAND_ROWS if arguments.release else ():
        print(_measure_command(arguments.folder, rows, arguments.release), flush=True)
    for name, workload in WORKLOADS.items():
        print(_in_new_process(_measure, name, _in_new_process(workload.make, arguments.folder)), flush=True)


if __name__ == "__main__":
    main()
