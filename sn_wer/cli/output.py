"""What the subcommands print: results on standard output, and everything else on standard error."""

import argparse
import json
import shutil
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from sn_wer.errors import InputError
from sn_wer.files.input_file import STANDARD_INPUT, InputFile
from sn_wer.reports.page import check_page_target
from sn_wer.reports.tables import TABLE_STYLES, WIDE, Table, draw, visible


def add_format_arguments(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    group = parser.add_argument_group("output")
    formats = group.add_mutually_exclusive_group()
    formats.add_argument("--format", choices=(*TABLE_STYLES, "json"), default="text", help="default: text")
    formats.add_argument("--json", dest="format", action="store_const", const="json", help="short for --format json")
    return group


def add_report_argument(group: argparse._ArgumentGroup) -> None:
    group.add_argument("--report", type=Path, metavar="FILE.html", help="write a self-contained page")


def print_results(style: str, data: object, tables: Sequence[Table]) -> None:
    if style == "json":
        print(json.dumps(data, indent=2))
    else:
        print(draw(tables, style, shutil.get_terminal_size().columns if sys.stdout.isatty() else WIDE))


def say(message: str) -> None:
    print(visible(message), file=sys.stderr)


def deliver(
    arguments: argparse.Namespace, data: object, tables: Sequence[Table], write: Callable[[Path], None]
) -> None:
    """The report comes first, since a pager may hold standard output for as long as it likes."""
    try:
        if arguments.report:
            write(arguments.report)
    finally:
        print_results(arguments.format, data, tables)
    if arguments.report:
        say(f"Report: {arguments.report}")


def check_files(arguments: argparse.Namespace, transcripts: Sequence[Path], *more_outputs: Path | None) -> None:
    """Refuse, before any work, to read a pipe twice, or to write over an input or another output."""
    # Each system is read with all the references.
    for path, times in Counter([*transcripts, *arguments.references * len(transcripts)]).items():
        if times > 1 and not InputFile(path).can_be_read_again:
            raise InputError(f"{InputFile(path)} can be read only once, but is needed again. Save it in a file.")
    word_lists = arguments.accepted_pairs, arguments.ignore_words, vars(arguments).get("keywords")
    inputs = (*transcripts, *arguments.references, *word_lists)
    taken = {path.resolve() for path in inputs if path}
    for path in filter(None, (arguments.report, *more_outputs)):
        if path == STANDARD_INPUT:
            raise InputError("- is standard input. Give the output a file's name.")
        if path.resolve() in taken or path.is_dir():
            raise InputError(f"{path} is a folder, or a file that this command already uses. Choose another name.")
        taken.add(path.resolve())
    if arguments.report:
        check_page_target(arguments.report)
