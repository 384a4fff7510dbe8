"""Say why two words do or do not match under the default method."""

import argparse
import json
from dataclasses import asdict

from sn_wer.cli.options import add_language_argument, add_pairs_argument
from sn_wer.reports.tables import Table, draw, visible
from sn_wer.scoring.explain import explain
from sn_wer.languages.registry import LANGUAGES

_KEY = "_ is the vowel that is not written, ∅ is nothing, and ^ is the cost of this way of reading the word."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs=2, metavar="WORD")
    add_language_argument(parser)
    add_pairs_argument(parser)
    parser.add_argument("--json", action="store_true", help="print the explanation as JSON")


def run(arguments: argparse.Namespace) -> int:
    one, other = arguments.words
    found = explain(one, other, arguments.language, arguments.accepted_pairs or ())
    if arguments.json:
        print(json.dumps(asdict(found), indent=2))
        return 0
    language = f" in {LANGUAGES[found.language].name}" if found.language else ""
    print(visible(f"{' and '.join(found.words)} {'match' if found.matches else 'do not match'}{language}."))
    rows = [(letter.letter, letter.spelling, str(letter.cost)) for letter in found.letters]
    table = Table(found.reason, ("Letter", "Spelled", "Cost"), rows, [_KEY], (0, 1))
    print(draw([table]) if rows else visible(found.reason))
    return 0
