"""The alignments of a report, as the data that its script draws."""

import json
from collections.abc import Sequence
from html import escape

from markupsafe import Markup

from sn_wer.analysis import Evidence
from sn_wer.reports.alignment_view import alignment_html
from sn_wer.reports.lines import Line, are_placed, lines_of
from sn_wer.reports.tables import visible
from sn_wer.scoring.result import Utterance


def utterances_json(systems: Sequence[Evidence], rivals: str | None, names: Sequence[str]) -> Markup:
    """The page draws one screenful at a time, which is what keeps a long report quick.

    `rivals` is the column that gives each row's system among `names`, where one set of rows holds several.
    """
    positions: dict[str, int] = {}
    places = {name: place for place, name in enumerate(names)}
    rows = [
        {
            "system": places[groups[rivals]] if rivals else system,
            "id": escape(visible(key)),
            "groups": [escape(visible(value)) for column, value in groups.items() if value and column != rivals],
            "order": positions.setdefault(key, len(positions)),
            "words": utterance.counts.reference_words,
            "errors": utterance.counts.errors,
            "sn": utterance.counts.sn_errors,
            "real": utterance.counts.lexical_errors,
            "lines": _lines(utterance),
        }
        for system, evidence in enumerate(systems)
        for key, utterance, groups in evidence.utterances()
    ]
    # Users' text is already escaped, so no "</script" or "<!--" can be in here.
    return Markup(json.dumps(rows, ensure_ascii=False, separators=(",", ":")))


def _lines(utterance: Utterance) -> list[dict[str, object]]:
    lines = lines_of(utterance)
    return [
        {"html": alignment_html(line.steps, utterance.language), "written": _unshown(line)}
        | (_own_figures(line) if are_placed(lines) else {})
        for line in lines
    ]


def _own_figures(line: Line) -> dict[str, object]:
    times = {} if line.start is None else {"start": line.start, "end": line.end}
    return {"place": line.place, "real": line.real_errors, "forgiven": line.forgiven, **times}


def _unshown(line: Line) -> str:
    """The words that normalization changed, so that a search finds a sentence copied from the user's file."""
    shown = {word for step in line.steps for word in (step.reference, step.prediction)}
    changed = " ".join(word for word in dict.fromkeys(line.written.split()) if word not in shown)
    return escape(changed.encode(errors="replace").decode())
