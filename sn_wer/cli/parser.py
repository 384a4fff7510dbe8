"""Parse the command line, importing only the subcommand that it names."""

import argparse
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from sn_wer.errors import InputError
from sn_wer.version import __version__

COMMANDS = {
    "score": "score one system's transcripts",
    "compare": "compare systems",
    "explain": "say why two words do or do not match",
    "run": "run speech models over data sets, and score them",
    "validate": "run the paper's checks on your own data",
}
"""Each is a module of this package, with `add_arguments` and `run`."""


class _StoreOnce(argparse.Action):
    """argparse would keep the last value in silence."""

    given = False

    def __call__(self, _: object, namespace: argparse.Namespace, value: Any, option: str | None = None) -> None:
        if self.given:
            raise InputError(f"{self.option_strings[0]} takes one value, and is given twice. Keep one.")
        self.given = option is not None
        setattr(namespace, self.dest, value)


def parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="sn-wer", description="Script-normalized WER: tells writing from mishearing.")
    parser.add_argument("--version", action="version", version=f"sn-wer {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    chosen = next((word for word in argv if not word.startswith("-")), None)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, allow_abbrev=False)
        if name == chosen:
            module = import_module(f"sn_wer.cli.{name}")
            command.description = module.__doc__
            command.register("action", None, _StoreOnce)
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(argv)
