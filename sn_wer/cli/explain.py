"""Say which rung forgives two words or phrases and why, or why none does."""

import argparse
import json
from dataclasses import asdict

from sn_wer.cli.options import add_language_argument, add_pairs_argument
from sn_wer.languages.registry import name_of
from sn_wer.reports.tables import Table, draw, visible
from sn_wer.scoring.explain import Explanation, explain

_KEY = "_ is the vowel that is not written, ∅ is nothing, and ^ is the cost of this way of reading the word."
_VERDICTS = {
    "formatting": "match in {}: no rate but raw WER counts this.",
    "script": "match in {}: only the script differs, so SN-WER and lexical WER forgive it.",
    "spelling": "differ only in spelling in {}: lexical WER forgives it, and SN-WER counts it.",
    "spacing": "differ only in spacing in {}: lexical WER forgives it, and SN-WER counts it.",
    "number": "differ only in the form of a number or sign in {}: lexical WER forgives it, and SN-WER counts it.",
    None: "do not match in {}: every rate counts this as a real error.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs=2, metavar="TEXT", help="a word, or a phrase in quotes")
    add_language_argument(parser)
    add_pairs_argument(parser)
    parser.add_argument("--json", action="store_true", help="print the explanation as JSON")


def run(arguments: argparse.Namespace) -> int:
    one, other = arguments.words
    found = explain(one, other, arguments.language, arguments.accepted_pairs or ())
    if arguments.json:
        print(json.dumps(asdict(found), indent=2))
        return 0
    print(visible(f"{' and '.join(found.words)} {_VERDICTS[found.rung].format(name_of(found.language))}"))
    print(draw([_table(found)]) if found.letters or found.parts else visible(found.reason))
    return 0


def _table(found: Explanation) -> Table:
    if found.parts:
        rows = [(*part.words, part.rung or "real error", part.reason) for part in found.parts]
        return Table(found.reason, ("One", "Other", "Rung", "Why"), rows, text_columns=(0, 1, 2, 3))
    letters = [(letter.letter, letter.spelling, str(letter.cost)) for letter in found.letters]
    return Table(found.reason, ("Letter", "Spelled", "Cost"), letters, [_KEY], (0, 1))
