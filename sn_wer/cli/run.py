"""Run speech models over data sets, and get transcripts, scores and a report."""

import argparse
import sys
from contextlib import redirect_stdout
from itertools import product
from pathlib import Path

from sn_wer.cli.options import add_scoring_arguments, positive, scorer_from
from sn_wer.cli.output import add_format_arguments, print_results, say
from sn_wer.errors import InputError
from sn_wer.harness import require_extra
from sn_wer.harness.options import CHOICES, OPTION_NAMES, DataOptions, EngineOptions, GridOptions
from sn_wer.harness.paper_grid import PAPER_DATA, PAPER_MODELS
from sn_wer.languages.registry import find_language

CLIPS_LEFT_OUT = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    grid = parser.add_argument_group("what to run (the first three repeat, to give a grid)")
    grid.add_argument(
        "--model",
        action="append",
        metavar="NAME",
        help="a Whisper, MMS, CTC or CTranslate2 checkpoint, pinned by NAME@REVISION; a function, as FILE.py:NAME; "
        "or a model at --endpoint",
    )
    grid.add_argument(
        "--dataset", action="append", metavar="NAME", help="fleurs, common-voice, a manifest, or OWNER/NAME"
    )
    grid.add_argument("--language", "-l", action="append", metavar="L", help="a code or name, such as hi")
    grid.add_argument("--preset", choices=["paper"], help="the paper's grid; the three options above narrow it")
    grid.add_argument("--output", type=Path, required=True, metavar="DIR", help="transcripts already there are reused")
    data = parser.add_argument_group("data")
    data.add_argument(
        "--data-dir", type=Path, action="append", default=[], metavar="DIR", help="a local Common Voice or FLEURS"
    )
    data.add_argument("--repository", metavar="OWNER/NAME", help="a copy of Common Voice on the Hub")
    data.add_argument("--config", metavar="NAME", help="of a Hub data set (default: the language's)")
    data.add_argument("--split", default=DataOptions.split, help="default: %(default)s")
    data.add_argument("--audio-column", metavar="NAME")
    data.add_argument("--reference-column", metavar="NAME")
    data.add_argument("--language-column", metavar="NAME", help="rows in other languages are passed over; '' keeps all")
    data.add_argument("--limit", type=positive, metavar="N", help="only the first N clips of each")
    model = parser.add_argument_group("decoding")
    model.add_argument("--detect-language", action="store_true", help="let Whisper detect the language")
    model.add_argument("--beams", type=positive, default=1, metavar="N", help="Whisper's beams (default: 1, greedy)")
    model.add_argument(
        "--temperature-fallback", action="store_true", help="where Whisper loops, decode again by seeded sampling"
    )
    model.add_argument(
        "--no-language-model", dest="language_model", action="store_false", help="decode a CTC model without its own"
    )
    engine = parser.add_argument_group("where it runs")
    engine.add_argument("--engine", choices=CHOICES["engine"], help="faster-whisper runs Whisper faster on a CPU")
    engine.add_argument(
        "--precision", choices=CHOICES["precision"], help="for faster-whisper (default: int8 on a CPU, else float16)"
    )
    engine.add_argument("--device", choices=CHOICES["device"], default="auto", help="default: auto")
    engine.add_argument(
        "--batch-size", type=positive, metavar="N", help="for Whisper in transformers (default: 1 on a CPU, else 16)"
    )
    engine.add_argument("--endpoint", metavar="URL", help="an OpenAI-compatible server; set its key in SN_WER_API_KEY")
    engine.add_argument(
        "--concurrency", type=positive, metavar="N", help="clips at once (default: 4 for a server, 1 for a function)"
    )
    engine.add_argument(
        "--timeout",
        type=positive,
        default=EngineOptions.timeout,
        metavar="SECONDS",
        help="for a server's answer (default: %(default)s)",
    )
    add_scoring_arguments(parser)
    add_format_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    models, data = _cells(arguments)
    require_extra("sn-wer run", "audio", " For a Whisper or CTC checkpoint, install the asr extra instead.")
    from sn_wer.harness.grid import run_grid
    from sn_wer.harness.outcome import outcome_tables

    grid = GridOptions.of(models, data, arguments.output, **{name: vars(arguments)[name] for name in OPTION_NAMES})
    try:
        with redirect_stdout(sys.stderr):  # a user's function may print
            outcomes, verdicts = run_grid(grid, scorer_from(arguments), say)
    except KeyboardInterrupt:
        say("The transcripts so far are kept. The same command resumes.")
        raise
    if outcomes:
        tables = outcome_tables(outcomes, beside_paper=bool(arguments.preset))
        tables += [table for verdict in verdicts for table in verdict.tables()]
        found = {"runs": [one.as_dict() for one in outcomes], "verdicts": [one.as_dict() for one in verdicts]}
        print_results(arguments.format, found, tables)
    return CLIPS_LEFT_OUT if any(outcome.unreadable or outcome.failed for outcome in outcomes) else 0


def _cells(arguments: argparse.Namespace) -> tuple[list[str], list[tuple[str, str]]]:
    if not arguments.preset:
        if not (arguments.model and arguments.dataset and arguments.language):
            raise InputError("Give --model, --dataset and --language, or --preset paper.")
        return arguments.model, list(product(arguments.dataset, arguments.language))
    codes = [find_language(name).code for name in arguments.language or ()]
    data = [
        (dataset, code)
        for dataset, code in PAPER_DATA
        if dataset in (arguments.dataset or [dataset]) and code in (codes or [code])
    ]
    if not data:
        raise InputError("The paper's grid has none of these data sets and languages. Leave out --preset.")
    return arguments.model or list(PAPER_MODELS), data
