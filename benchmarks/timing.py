"""CPU time beside a peer's on the same input, and peak memory, each in a process that has met no word before."""

import compileall
import multiprocessing
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from benchmarks.workloads import Texts

HEADER = "| Work | SN-WER | Peer | Its time | Ratio | Peak memory |\n|---|--:|---|--:|--:|--:|"
CHECKOUT = Path(__file__).parents[1]

Scoring = Callable[[list[str], list[str]], object]
_Returned = TypeVar("_Returned")


class Usage(NamedTuple):
    seconds: float
    peak: int


def by_sn_wer(references: list[str], predictions: list[str], language: str = "hi", **settings: Any) -> None:
    import sn_wer  # importing is part of the time, so no module that a timed process loads may do it

    sn_wer.score(references=references, predictions=predictions, language=language, **settings).as_dict()


def by_jiwer(references: list[str], predictions: list[str]) -> None:
    import jiwer

    jiwer.wer(references, predictions)


def compile_bytecode(checkout: Path = CHECKOUT) -> None:
    """As pip does when it installs a package, and has done for the peers."""
    compileall.compile_dir(checkout / "sn_wer", quiet=1)


def in_new_process(function: Callable[..., _Returned], *arguments: object) -> _Returned:
    """A child's peak memory starts from its parent's, so the parent should hold little."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(function, arguments)


def usage_of(score: Scoring, texts: Texts) -> Usage:
    started = time.process_time()
    score(*texts)
    return Usage(time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)


def usage_of_command(arguments: Sequence[object], checkout: Path = CHECKOUT) -> Usage:
    program = [sys.executable, "-m", "sn_wer", *map(str, arguments)]
    _, status, usage = os.wait4(subprocess.Popen(program, cwd=checkout, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        raise SystemExit(f"The command failed in {checkout}.")
    return Usage(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)


def show(name: str, ours: Usage, peer: str, theirs: Usage) -> None:
    megabytes, ratio = ours.peak / (1e6 if sys.platform == "darwin" else 1e3), ours.seconds / theirs.seconds
    cells = name, f"{ours.seconds:.1f} s", peer, f"{theirs.seconds:.2f} s", f"{ratio:.2f}", f"{megabytes:.0f} MB"
    print(f"| {' | '.join(cells)} |", flush=True)
