"""Parse the command line, and turn every mistake that a user can mend into one message."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from sn_wer.cli import compare, explain, run, score, validate
from sn_wer.cli.output import say
from sn_wer.errors import InputError
from sn_wer.version import __version__

BAD_INPUT, INTERRUPTED, BROKEN_PIPE = 2, 130, 141


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="sn-wer", description="Script-normalized WER: tells a wrong script from a wrong word."
    )
    parser.add_argument("--version", action="version", version=f"sn-wer {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (score, compare, explain, run, validate):
        command = commands.add_parser(
            module.__name__.rpartition(".")[2], help=module.__doc__, description=module.__doc__, allow_abbrev=False
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would otherwise encode a pipe in its code page
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = build_parser().parse_args(argv)
    try:
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
    except (InputError, OSError) as error:
        say(f"sn-wer: {error}")
        return BAD_INPUT
    except KeyboardInterrupt:
        say("sn-wer: interrupted.")
        return INTERRUPTED
    return status
