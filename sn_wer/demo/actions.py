"""What the demo's buttons do. Each takes the page's values, and returns HTML."""

import io
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec

from sn_wer.demo import limits
from sn_wer.demo.choices import Choices, chosen
from sn_wer.demo.systems import systems_in
from sn_wer.demo.uploads import in_use
from sn_wer.demo.views import comparison_html, mistake_html, result_html
from sn_wer.errors import InputError
from sn_wer.files import Row, rows_from_lists

Inputs = ParamSpec("Inputs")


def shows_mistakes(action: Callable[Inputs, str]) -> Callable[Inputs, str]:
    @wraps(action)
    def guarded(*values: Inputs.args, **named: Inputs.kwargs) -> str:
        try:
            return action(*values, **named)
        except InputError as error:
            return mistake_html(str(error))

    return guarded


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
    return limits.Allowance().take(rows)


@shows_mistakes
def score_text(references: str, predictions: str, language: str, method: str) -> str:
    return result_html(typed_rows(references, predictions, language), method)


@shows_mistakes
def score_upload(
    transcripts: Sequence[str] | None, references: Sequence[str] | None, language: str, method: str, *choices: Any
) -> str:
    if not transcripts:
        raise InputError("Upload a table of references and predictions, or a file of each.")
    predicted, written = list(map(Path, transcripts)), list(map(Path, references or ()))
    with in_use([*predicted, *written]):
        limits.check_size([*predicted, *written])
        systems = systems_in(predicted, Choices(*choices).reading(chosen(language), written))
        if len(systems) > 1:
            return comparison_html(systems, method)
        ((name, rows),) = systems.items()
        return result_html(rows, method, file_name=name)
