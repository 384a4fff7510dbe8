"""What `score` and `compare` share: from files to scored systems, and from their analysis to the outputs."""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from rich.console import Console

from sn_wer.analysis import Comparison, Evidence, Resampling, Summary, System, score_rows
from sn_wer.analysis.system import Observer
from sn_wer.cli.options import add_scoring_arguments, positive, rows_from, scorer_from, system_names
from sn_wer.cli.output import add_format_arguments, add_report_argument, check_files, deliver
from sn_wer.cli.streams import failure_of
from sn_wer.files import Row
from sn_wer.files.formats import BINARY_SUFFIXES
from sn_wer.files.input_file import InputFile
from sn_wer.reports import utterance_file, write_report
from sn_wer.reports.alignment_view import MARKS
from sn_wer.reports.score_tables import tables_of
from sn_wer.reports.terminal import print_alignment, progress_bar
from sn_wer.scoring.result import Utterance

_ROWS_PER_TICK = 500


def add_analysis_arguments(parser: argparse.ArgumentParser) -> None:
    add_scoring_arguments(parser)
    deciding = parser.add_argument_group("deciding")
    deciding.add_argument("--by", action="append", default=[], metavar="COLUMN", help="break the result down")
    deciding.add_argument("--resample-by", metavar="COLUMN", help="draw whole groups, such as speakers")
    deciding.add_argument(
        "--resamples", type=positive, default=Resampling.resamples, metavar="N", help="default: %(default)s"
    )
    deciding.add_argument("--seed", type=int, default=Resampling.seed, metavar="N", help="default: %(default)s")
    output = add_format_arguments(parser)
    add_report_argument(output)
    output.add_argument("--align", action="store_true", help="show each utterance word by word")
    output.add_argument(
        "--utterances",
        type=Path,
        metavar="FILE",
        help="write each row's counts and rewritten texts (.jsonl, .csv, .tsv)",
    )


def analyse(
    arguments: argparse.Namespace,
    paths: Sequence[Path],
    conclude: Callable[[list[System], Resampling], Summary | Comparison],
) -> int:
    check_files(arguments, paths, arguments.utterances)
    scorer = scorer_from(arguments)
    resampling = Resampling(arguments.resample_by, arguments.resamples, arguments.seed)
    keep = [*arguments.by, *filter(None, [arguments.resample_by])]
    with ExitStack() as stack:
        observers = [stack.enter_context(utterance_file(arguments.utterances))] if arguments.utterances else []
        if arguments.align:
            observers.append(_alignment_printer(arguments, named=len(paths) > 1))
        systems = []
        for path, name in zip(paths, system_names(paths), strict=True):
            shown = sys.stderr.isatty() and not arguments.align
            with progress_bar(name, _estimate_rows(path) if shown else None, shown=shown) as advance:
                rows = _ticking(rows_from(arguments, path), advance)
                evidence = Evidence() if arguments.report else None
                systems.append(
                    score_rows(
                        rows, name, scorer, keep=keep, keep_ids=len(paths) > 1, evidence=evidence, observers=observers
                    )
                )
        analysis = conclude(systems, resampling)
    deliver(arguments, analysis.as_dict(), tables_of(analysis), lambda path: write_report(path, analysis))
    return 0


def _alignment_printer(arguments: argparse.Namespace, *, named: bool) -> Observer:
    # Any other format is for a program, and must have standard output to itself.
    console = Console(stderr=arguments.format != "text", highlight=False)
    console.print("   ".join(f"{mark.sign} {mark.meaning}" for mark in MARKS.values() if mark.sign), end="\n\n")
    is_only_output = not (console.stderr or arguments.report or arguments.utterances)

    def show(system: str, key: str, utterance: Utterance) -> None:
        if not (failure := failure_of(console.file)):
            print_alignment(console, f"{system}: {key}" if named else key, utterance)
        elif is_only_output:
            raise failure

    return show


def _estimate_rows(path: Path) -> int | None:
    """Count a text file's lines, for the bar alone. A pipe can be read only once."""
    source = InputFile(path)
    if not (path.is_file() and source.can_be_read_again) or source.is_compressed or source.suffix in BINARY_SUFFIXES:
        return None
    with path.open("rb") as file:
        return sum(block.count(b"\n") for block in iter(lambda: file.read(1 << 20), b""))


def _ticking(rows: Iterator[Row], advance: Callable[[int], None]) -> Iterator[Row]:
    for number, row in enumerate(rows):
        if number % _ROWS_PER_TICK == 0:
            advance(number)
        yield row
