"""What the subcommands print: results on standard output, and everything else on standard error."""

import argparse
import json
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from sn_wer.errors import InputError
from sn_wer.reports.tables import TABLE_STYLES, Table, draw, visible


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
        print(draw(tables, style, shutil.get_terminal_size().columns if sys.stdout.isatty() else 200))


def say(message: str) -> None:
    print(visible(message), file=sys.stderr)


def check_outputs(arguments: argparse.Namespace, transcripts: Sequence[Path], *more_outputs: Path | None) -> None:
    """Refuse, before any work, to write over an input or over another output."""
    taken = {path.resolve() for path in (*transcripts, *arguments.references, arguments.accepted_pairs) if path}
    report = arguments.report
    for path in filter(None, (report, *more_outputs)):
        if path.resolve() in taken or path.is_dir():
            raise InputError(f"{path} is a folder, or a file that this command already uses. Choose another name.")
        taken.add(path.resolve())
    # `--report a.jsonl b.jsonl c.jsonl`, with the report's name forgotten, must not cost a.jsonl.
    if report and report.is_file() and report.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{report} exists and is not a page. Give --report a name that ends in .html.")
