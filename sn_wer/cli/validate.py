"""Run the paper's checks on your own data: does the metric forgive script, and does it hide errors?"""

import argparse
from pathlib import Path

from sn_wer.cli.options import (
    add_reading_arguments,
    add_scoring_arguments,
    positive,
    reading_from,
    scorer_from,
)
from sn_wer.cli.output import (
    add_format_arguments,
    add_report_argument,
    check_files,
    deliver,
)
from sn_wer.files.reading import system_names
from sn_wer.reports.terminal import progress_bar
from sn_wer.validation import validate
from sn_wer.validation.validation import DEFAULT_SAMPLE
from sn_wer.validation.view import validation_tables, write_validation_report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="one for each system")
    parser.add_argument(
        "--romanized", action="store_true", help="the predictions are people's romanizations of the references"
    )
    parser.add_argument(
        "--sample",
        type=positive,
        default=DEFAULT_SAMPLE,
        metavar="N",
        help="most rows used of a file (default: %(default)s)",
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    add_reading_arguments(parser)
    add_scoring_arguments(parser)
    add_report_argument(add_format_arguments(parser))


def run(arguments: argparse.Namespace) -> int:
    check_files(arguments, arguments.files)
    names = system_names(arguments.files)
    systems = {name: reading_from(arguments).rows(path) for name, path in zip(names, arguments.files, strict=True)}
    with progress_bar("Checking", None):
        validation = validate(
            systems, scorer_from(arguments), romanized=arguments.romanized, sample=arguments.sample, seed=arguments.seed
        )
    tables = validation_tables(validation)
    deliver(arguments, validation.as_dict(), tables, lambda path: write_validation_report(path, validation))
    return 0
