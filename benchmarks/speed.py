"""Time scoring beside jiwer, kaldialign and an earlier release, on Dakshina's sentences with a fifth wrong."""

import argparse
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks import workloads
from benchmarks.timing import (
    CHECKOUT,
    HEADER,
    Scoring,
    Usage,
    by_jiwer,
    by_sn_wer,
    compile_bytecode,
    in_new_process,
    show,
    usage_of,
    usage_of_command,
)
from benchmarks.workloads import Texts

_COMMAND_ROWS = (100, 2000)
_RUNS = 5


def _kaldialign(references: list[str], predictions: list[str]) -> None:
    from kaldialign import edit_distance

    for reference, prediction in zip(references, predictions, strict=True):
        edit_distance(reference.split(), prediction.split(), merge_compounds=True)


def _row_by_row(score: Scoring, references: list[str], predictions: list[str]) -> None:
    for reference, prediction in zip(references, predictions, strict=True):
        score([reference], [prediction])


class Workload(NamedTuple):
    make: Callable[[Path], Texts]
    ours: Scoring = by_sn_wer
    peer: Scoring = by_jiwer
    peer_name: str = "jiwer"


_ONE_SCRIPT = partial(workloads.utterances, count=100_000, romanized=False)
WORKLOADS = {
    "100,000 utterances in one script": Workload(_ONE_SCRIPT),
    "The same": Workload(_ONE_SCRIPT, peer=_kaldialign, peer_name="kaldialign, with `merge_compounds`"),
    "100,000 romanized": Workload(partial(workloads.utterances, count=100_000, romanized=True)),
    "100,000 romanized, in Tamil": Workload(
        partial(workloads.utterances, count=100_000, language="ta", romanized=True), partial(by_sn_wer, language="ta")
    ),
    "One romanized pair of 50,000 words": Workload(partial(workloads.long_pair, words=50_000)),
    "10,000 model loops": Workload(partial(workloads.loops, count=10_000)),
    "Half an hour in one row, with one `{ a / b }`": Workload(workloads.with_alternatives),
    "10,000 telephone numbers, as words and as digits": Workload(partial(workloads.telephone_numbers, count=10_000)),
    "5,000 rows, and as many accepted phrases for one word": Workload(
        workloads.accepted_phrases, partial(by_sn_wer, accepted_pairs=workloads.ACCEPTED_PHRASES)
    ),
    "2,000 romanized, one call for each": Workload(
        partial(workloads.utterances, count=2000, romanized=True),
        partial(_row_by_row, by_sn_wer),
        partial(_row_by_row, by_jiwer),
    ),
}


def _median(runs: list[tuple[Usage, Usage]]) -> tuple[Usage, Usage]:
    return sorted(runs, key=lambda run: run[0].seconds / run[1].seconds)[len(runs) // 2]


def _measure(name: str, folder: Path, is_ours: bool) -> Usage:
    """The peer has a process of its own, since what we leave in memory would slow it."""
    workload = WORKLOADS[name]
    return usage_of(workload.ours if is_ours else workload.peer, workload.make(folder))


def _measure_command(folder: Path, rows: int, release: Path) -> tuple[Usage, Usage]:
    lines = map("{}\t{}\n".format, *in_new_process(partial(workloads.utterances, romanized=True), folder, rows))
    with tempfile.TemporaryDirectory() as scratch:
        table = Path(scratch, "rows.tsv")
        table.write_text("".join(["reference\tprediction\n", *lines]), encoding="utf-8")
        run = partial(usage_of_command, ["score", table, "--language", "hi"])
        return _median([(run(CHECKOUT), run(release)) for _ in range(_RUNS)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the unpacked Dakshina release")
    parser.add_argument("--release", type=Path, help="a checkout of an earlier release, to time the command beside")
    arguments = parser.parse_args()
    print(HEADER)
    for checkout in filter(None, (CHECKOUT, arguments.release)):
        compile_bytecode(checkout)
    in_new_process(by_sn_wer, *in_new_process(workloads.long_pair, arguments.folder, 1000))  # compiling is not timed
    for rows in _COMMAND_ROWS if arguments.release else ():
        ours, theirs = _measure_command(arguments.folder, rows, arguments.release)
        show(f"The whole command on {rows:,} romanized rows", ours, "the release", theirs)
    for name, workload in WORKLOADS.items():
        run = partial(in_new_process, _measure, name, arguments.folder)
        ours, theirs = _median([(run(True), run(False)) for _ in range(_RUNS)])
        show(name, ours, workload.peer_name, theirs)


if __name__ == "__main__":
    main()
