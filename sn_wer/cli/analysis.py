"""What `score` and `compare` share: from files to scored systems, and from their analysis to the outputs."""

import argparse
import math
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from rich.console import Console

from sn_wer.analysis import Comparison, Evidence, Keywords, Resampling, Summary, System, score_rows
from sn_wer.analysis.system import Observer
from sn_wer.cli.options import add_scoring_arguments, positive, scorer_from
from sn_wer.cli.output import add_format_arguments, add_report_argument, check_files, deliver, say
from sn_wer.cli.streams import failure_of
from sn_wer.files import Row
from sn_wer.files.formats.tables import BINARY_SUFFIXES
from sn_wer.files.input_file import InputFile
from sn_wer.files.reading import SystemRows
from sn_wer.files.wide_table import UnscoredColumns
from sn_wer.reports import utterance_file, write_report
from sn_wer.reports.alignment_view import MARKS
from sn_wer.reports.score_tables import tables_of
from sn_wer.reports.sentences import unscored_sentences
from sn_wer.reports.terminal import print_alignment, progress_bar
from sn_wer.scoring.result import Result, Utterance

ABOVE_LIMIT = 1

_ROWS_PER_TICK = 500


def _rate(text: str) -> float:
    """A bare 15 would be 1500%, and a check that never fails."""
    try:
        value = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        value = math.nan
    if not 0 <= value <= (1000 if text.endswith("%") else 1):
        raise argparse.ArgumentTypeError(f"{text!r} is not a rate. Write a fraction or a percentage: 0.15 or 15%")
    return value


def add_analysis_arguments(parser: argparse.ArgumentParser, *, several_systems: bool = False) -> None:
    add_scoring_arguments(parser)
    deciding = parser.add_argument_group("deciding")
    deciding.add_argument(
        "--by", action="append", default=[], metavar="COLUMN", help="break the result down; a,b crosses two columns"
    )
    deciding.add_argument("--resample-by", metavar="COLUMN", help="draw whole groups, such as speakers")
    deciding.add_argument(
        "--resamples", type=positive, default=Resampling.resamples, metavar="N", help="default: %(default)s"
    )
    deciding.add_argument("--seed", type=int, default=Resampling.seed, metavar="N", help="default: %(default)s")
    deciding.add_argument(
        "--fail-above", type=_rate, metavar="RATE", help="exit with 1 if SN-WER is over it, as 0.15 or 15%%"
    )
    words = parser.add_argument_group("what the errors are")
    words.add_argument("--keywords", type=Path, metavar="FILE", help="give recall and precision for these, one a line")
    words.add_argument("--keyword-column", metavar="NAME", help="the same for each row's own keywords")
    words.add_argument("--confusions", action="store_true", help="list the commonest wrong, missing and extra words")
    if several_systems:
        words.add_argument(
            "--suspects", action="store_true", help="list where most systems agree against the reference"
        )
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
    find_sources: Callable[[], list[SystemRows]],
    conclude: Callable[[list[System], Resampling], Summary | Comparison],
) -> int:
    check_files(arguments, paths, arguments.utterances)
    scorer = scorer_from(arguments)
    resampling = Resampling(arguments.resample_by, arguments.resamples, arguments.seed)
    has_keywords = arguments.keywords or arguments.keyword_column is not None
    keywords = Keywords(arguments.keywords, column=arguments.keyword_column) if has_keywords else None
    unscored = UnscoredColumns()
    named_columns = [arguments.prediction_column] if arguments.prediction_column else arguments.prediction_columns
    with ExitStack() as stack:
        observers = [stack.enter_context(utterance_file(arguments.utterances))] if arguments.utterances else []
        with progress_bar("Reading", None):
            sources = find_sources()
        is_comparison = len(sources) > 1
        if arguments.align:
            observers.append(_alignment_printer(arguments, named=is_comparison))
        shown, systems = sys.stderr.isatty() and not arguments.align, []
        for name, rows, path in sources:
            with progress_bar(name, _estimate_rows(path) if shown and path else None, shown=shown) as advance:
                system = score_rows(
                    _ticking(rows if named_columns else unscored.watched(rows), advance),
                    name,
                    scorer,
                    keep=[*arguments.by, *filter(None, [arguments.resample_by])],
                    keep_ids=is_comparison,
                    keep_mistakes=is_comparison,
                    keep_confusions=any((arguments.confusions, arguments.report, arguments.format == "json")),
                    keywords=keywords,
                    evidence=Evidence() if arguments.report else None,
                    observers=observers,
                )
            systems.append(system)
        analysis = conclude(systems, resampling)
    tables = tables_of(analysis, confusions=arguments.confusions, suspects=vars(arguments).get("suspects", False))
    notes = unscored_sentences(unscored.names())
    chosen = [f"Only the rows of --where {' --where '.join(map('='.join, arguments.where))}."] * bool(arguments.where)
    data = analysis.as_dict() if arguments.format == "json" else None
    deliver(arguments, data, tables, lambda path: write_report(path, analysis, [*chosen, *notes]))
    if not arguments.references and any(name in arguments.reference_column for name in named_columns):
        say("sn-wer: one column is both the reference and a prediction, so nothing in it could differ.")
    for note in notes:
        say(f"sn-wer: {note} Choose with --prediction-column.")
    rivals = analysis.rival_results if isinstance(analysis, Summary) else []
    return _status(rivals or [(system.name, system.result) for system in systems], arguments.fail_above)


def _status(results: Sequence[tuple[str, Result]], limit: float | None) -> int:
    over = [
        (name, found.sn_wer)
        for name, found in results
        if limit is not None and round(found.sn_wer, 12) > round(limit, 12)
    ]
    for name, sn_wer in over:
        say(f"sn-wer: the SN-WER of {name} is {sn_wer:.2%}, which is above {limit:.2%}.")
    return ABOVE_LIMIT if over else 0


def _alignment_printer(arguments: argparse.Namespace, *, named: bool) -> Observer:
    # Any other format is for a program, and must have standard output to itself.
    console = Console(stderr=arguments.format != "text", highlight=False)
    console.print("   ".join(f"{mark.sign} {mark.meaning}" for mark in MARKS.values() if mark.sign), end="\n\n")
    is_only_output = not (console.stderr or arguments.report or arguments.utterances)

    def show(system: str, key: str, utterance: Utterance, _groups: Mapping[str, str]) -> None:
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
