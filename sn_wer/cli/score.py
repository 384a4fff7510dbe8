"""Score one system's transcripts: WER, SN-WER, lexical WER, and how much of the error was only writing."""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from sn_wer.analysis import Resampling, Summary, System, summarize
from sn_wer.cli.analysis import add_analysis_arguments, analyse
from sn_wer.cli.options import add_reading_arguments, reading_from
from sn_wer.errors import InputError
from sn_wer.files.columns import plain_name
from sn_wer.files.input_file import InputFile
from sn_wer.files.reading import Reading, SystemRows, system_names
from sn_wer.files.repeated_clips import SHARED_REFERENCES
from sn_wer.files.rivals import SeveralSystemsError
from sn_wer.files.table import with_ids


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a table of references and predictions")
    add_reading_arguments(parser).add_argument("--predictions", type=Path, metavar="FILE", help="in place of a table")
    add_analysis_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    if bool(arguments.file) == bool(arguments.predictions) or (arguments.predictions and not arguments.references):
        raise InputError("Give one table as FILE, or two files with --references and --predictions.")
    path, reading = arguments.file or arguments.predictions, reading_from(arguments)
    try:
        return _score(arguments, path, reading)
    except SeveralSystemsError as error:
        column = next((name for name in arguments.by if plain_name(name) == plain_name(error.column or "")), None)
        if not column or not InputFile(path).can_be_read_again:
            raise
    return _score(arguments, path, replace(reading, columns=replace(reading.columns, system=column)))


def _score(arguments: argparse.Namespace, path: Path, reading: Reading) -> int:
    columns = reading.columns
    named = next((column for column in arguments.by if columns.names_systems(column)), None)

    def sources() -> list[SystemRows]:
        if named and not reading.references:  # the breakdown keeps the systems apart, and their ids may repeat
            rows = with_ids(replace(reading, columns=replace(columns, system="", id="")).rows(path), columns)
        else:
            rows = reading.rows(path)
        return [SystemRows(system_names([path])[0], rows, path)]

    def conclude(systems: list[System], resampling: Resampling) -> Summary:
        summary, hashes = summarize(systems[0], arguments.by, resampling), systems[0].reference_hashes
        are_rivals = named and len(np.unique(hashes)) <= (1 - SHARED_REFERENCES) * len(hashes)
        return replace(summary, rivals=named) if are_rivals else summary

    return analyse(arguments, [path], sources, conclude)
