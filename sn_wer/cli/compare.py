"""Say which system makes the fewest real errors, and whether its lead is more than chance or script could give."""

import argparse
from pathlib import Path

from sn_wer.analysis import compare
from sn_wer.cli.analysis import add_analysis_arguments, analyse
from sn_wer.cli.options import add_reading_arguments
from sn_wer.cli.systems import sources_in


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="one table of all the systems, or a file for each: a table, or predictions alone with --references",
    )
    add_reading_arguments(parser, several_systems=True)
    add_analysis_arguments(parser, several_systems=True)


def run(arguments: argparse.Namespace) -> int:
    return analyse(
        arguments,
        arguments.files,
        lambda: sources_in(arguments, arguments.files),
        lambda systems, resampling: compare(systems, arguments.by, resampling),
    )
