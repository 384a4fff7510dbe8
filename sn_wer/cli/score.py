"""Score one system's transcripts: WER, SN-WER and how much of the error was only script."""

import argparse
from pathlib import Path

from sn_wer.analysis import summarize
from sn_wer.cli.analysis import add_analysis_arguments, analyse
from sn_wer.cli.options import add_reading_arguments, rows_from, system_names
from sn_wer.cli.systems import Source
from sn_wer.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a table of references and predictions")
    add_reading_arguments(parser).add_argument("--predictions", type=Path, metavar="FILE", help="in place of a table")
    add_analysis_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    if bool(arguments.file) == bool(arguments.predictions) or (arguments.predictions and not arguments.references):
        raise InputError("Give one table as FILE, or two files with --references and --predictions.")
    path = arguments.file or arguments.predictions
    return analyse(
        arguments,
        [path],
        lambda: [Source(system_names([path])[0], rows_from(arguments, path), path)],
        lambda systems, resampling: summarize(systems[0], arguments.by, resampling),
    )
