"""Compare systems with the first: is each gap real, and how much of it is only script?"""

import argparse
from pathlib import Path

from sn_wer.analysis import compare
from sn_wer.cli.analysis import add_analysis_arguments, analyse
from sn_wer.cli.options import add_reading_arguments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("baseline", type=Path, metavar="A", help="a table, or predictions alone with --references")
    parser.add_argument("others", nargs="+", type=Path, metavar="B", help="the same for each other system")
    add_reading_arguments(parser)
    add_analysis_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    return analyse(
        arguments,
        [arguments.baseline, *arguments.others],
        lambda systems, resampling: compare(systems, arguments.by, resampling),
    )
