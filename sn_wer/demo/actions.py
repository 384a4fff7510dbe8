"""What the demo's buttons do. Each takes the page's values, and returns HTML in which visitors' text is escaped."""

import base64
import io
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import ParamSpec

from sn_wer.analysis import Evidence, score_rows, summarize
from sn_wer.demo import limits
from sn_wer.demo.uploads import used_once
from sn_wer.errors import InputError
from sn_wer.files import Columns, Row, read_table, read_two_files, rows_from_lists
from sn_wer.reports.page import templates
from sn_wer.reports.report import report_html
from sn_wer.reports.score_tables import tables_of
from sn_wer.reports.sentences import removal_sentences, writing_sentence
from sn_wer.scoring.scorer import Scorer

AUTOMATIC = "auto"
_UTTERANCES_SHOWN = 30

Inputs = ParamSpec("Inputs")


def shows_mistakes(action: Callable[Inputs, str]) -> Callable[Inputs, str]:
    @wraps(action)
    def guarded(*values: Inputs.args, **named: Inputs.kwargs) -> str:
        try:
            return action(*values, **named)
        except InputError as error:
            return templates.get_template("demo_mistake.html").render(message=str(error))

    return guarded


def chosen(value: str | None) -> str | None:
    return None if value in (None, "", AUTOMATIC) else value


def typed_rows(references: str, predictions: str, language: str | None) -> list[Row]:
    sides = []
    for name, text in (("references", references), ("predictions", predictions)):
        if not isinstance(text, str):
            raise InputError(f"The {name} must be text, one utterance a line.")
        if len(text) > limits.MAX_TEXT_CHARACTERS:
            raise limits.past_limit(f"The text of the {name}", limits.MAX_TEXT_CHARACTERS, "characters")
        # As in a file, a final newline ends the last line, and starts no other.
        sides.append(io.StringIO(text, newline=None).read().removesuffix("\n").split("\n"))
    # Blank lines at the end count only as far as they face text on the other side.
    filled = [max((number for number, line in enumerate(side, start=1) if line.strip()), default=0) for side in sides]
    count = max(filled)
    if not count:
        raise InputError("Type or paste at least one reference and its prediction.")
    if count > limits.MAX_TEXT_LINES:
        raise limits.past_limit("The text", limits.MAX_TEXT_LINES, "lines")
    counts = [min(len(side), count) for side in sides]
    if min(counts) < count:
        raise InputError(
            f"The references have {counts[0]} line(s) and the predictions {counts[1]}. "
            "Give each utterance a line on both sides, and an empty transcript an empty one."
        )
    rows = rows_from_lists(references=sides[0][:count], predictions=sides[1][:count], language=chosen(language))
    return list(limits.within_limits(rows))


@shows_mistakes
def score_text(references: str, predictions: str, language: str, method: str) -> str:
    return result_html(typed_rows(references, predictions, language), method)


@shows_mistakes
def score_upload(
    transcripts: str | None,
    references: list[str] | None,
    language: str,
    method: str,
    layout: str = AUTOMATIC,
    reference_column: str = "",
    prediction_column: str = "",
    sheet: str = "",
    id_column: str = "",
) -> str:
    with used_once([transcripts, *(references or ())]):
        if not transcripts:
            raise InputError("Upload a table of references and predictions, or a file of each.")
        path = Path(transcripts)
        limits.check_unpacked_size([path, *map(Path, references or ())])
        columns = Columns(
            chosen(reference_column) or (), chosen(prediction_column), chosen(id_column), sheet=chosen(sheet)
        )
        if references:
            rows = read_two_files(
                references=references,
                predictions=path,
                language=chosen(language),
                layout=chosen(layout),
                columns=columns,
            )
        else:
            rows = read_table(path, chosen(language), columns)
        return result_html(list(limits.within_limits(rows)), method, file_name=path.name)


def result_html(rows: Iterable[Row], method: str, *, file_name: str | None = None, heard: str | None = None) -> str:
    evidence = Evidence(limits.MAX_FILE_ROWS)
    summary = summarize(score_rows(rows, file_name or "text", Scorer(method), evidence=evidence))
    return templates.get_template("demo_result.html").render(
        result=summary.result,
        sentence=" ".join([writing_sentence(summary.result), *removal_sentences(summary.result)]),
        heard=heard,
        utterances=[utterance for _, utterance in evidence.utterances()[:_UTTERANCES_SHOWN]],
        tables=tables_of(summary) if file_name else [],
        # The report travels inside the page, so that no copy of the transcripts stays on the server.
        report=file_name and base64.b64encode(report_html(summary).encode()).decode(),
    )
