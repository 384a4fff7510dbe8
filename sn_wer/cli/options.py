"""The options that several subcommands share, and the objects that they stand for."""

import argparse
from pathlib import Path

from sn_wer.files import Columns
from sn_wer.files.formats import icefall
from sn_wer.files.reading import Reading
from sn_wer.files.two_files import LAYOUTS
from sn_wer.scoring.scorer import METHODS, Scorer
from sn_wer.scoring.settings import DEFAULT_METHOD


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _condition(text: str) -> tuple[str, str]:
    column, sign, value = text.partition("=")
    if not sign or not column.strip() or column.endswith("!"):
        raise argparse.ArgumentTypeError(f"{text!r} is not COLUMN=VALUE, such as status=success")
    return column.strip(), value.strip()


def add_language_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--language", "-l", metavar="L", help="a code or name, such as hi (default: detected)")


def add_pairs_argument(group: argparse._ActionsContainer) -> None:
    group.add_argument(
        "--accepted-pairs", type=Path, metavar="FILE", help="more words or phrases that match, two a line"
    )


def add_scoring_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("scoring")
    group.add_argument(
        "--method", "-m", choices=METHODS, default=DEFAULT_METHOD, help="default: spelling; the others are the paper's"
    )
    group.add_argument("--keep-punctuation", action="store_true", help="count punctuation")
    group.add_argument("--keep-digits", action="store_true", help="tell native digits from 0-9, and 1,000 from 1000")
    group.add_argument("--keep-markup", action="store_true", help="count tags such as [music] and <|hi|> as words")
    add_pairs_argument(group)
    group.add_argument("--ignore-words", type=Path, metavar="FILE", help="words to drop from both sides, one a line")


def scorer_from(arguments: argparse.Namespace) -> Scorer:
    return Scorer(
        arguments.method,
        normalize_punctuation=not arguments.keep_punctuation,
        normalize_digits=not arguments.keep_digits,
        normalize_markup=not arguments.keep_markup,
        accepted_pairs=arguments.accepted_pairs,
        ignore_words=arguments.ignore_words,
    )


def add_reading_arguments(parser: argparse.ArgumentParser, *, several_systems: bool = False) -> argparse._ArgumentGroup:
    add_language_argument(parser)
    table = parser.add_argument_group("reading a table (CSV, TSV, JSON, Parquet, xlsx; - is standard input)")
    table.add_argument("--reference-column", action="append", default=[], metavar="NAME", help="repeat for several")
    if several_systems:
        parser.set_defaults(prediction_column=None)
        table.add_argument(
            "--prediction-column",
            dest="prediction_columns",
            action="append",
            default=[],
            metavar="NAME",
            help="repeat for a column for each system",
        )
    else:
        parser.set_defaults(prediction_columns=[])
        table.add_argument("--prediction-column", metavar="NAME")
    table.add_argument("--system-column", metavar="NAME", help="names each row's system; '' for none")
    table.add_argument("--id-column", metavar="NAME", help="'' for none")
    table.add_argument("--language-column", metavar="NAME", help="'' for none")
    table.add_argument("--null-is-empty", action="store_true", help="score a null prediction as an empty transcript")
    table.add_argument("--sheet", metavar="NAME", help="of a workbook")
    table.add_argument(
        "--where",
        type=_condition,
        action="append",
        default=[],
        metavar="COLUMN=VALUE",
        help="score only these rows; repeat for other values or columns",
    )
    plain = parser.add_argument_group("reading references from a file or folder of their own")
    plain.add_argument(
        "--references", type=Path, action="append", default=[], metavar="FILE", help="repeat for several"
    )
    plain.add_argument(
        "--layout",
        choices=(*LAYOUTS, icefall.LAYOUT),
        help="for files whose suffix does not say; whole is plain text as one recording (default: detected)",
    )
    return plain


def reading_from(arguments: argparse.Namespace) -> Reading:
    columns = Columns(
        tuple(arguments.reference_column),
        arguments.prediction_column,
        arguments.id_column,
        arguments.language_column,
        arguments.sheet,
        arguments.system_column,
        where=tuple(arguments.where),
        null_is_empty=arguments.null_is_empty,
    )
    return Reading(columns, arguments.language, arguments.layout, arguments.references, arguments.prediction_columns)
