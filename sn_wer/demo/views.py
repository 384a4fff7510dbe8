"""A result or a mistake, as HTML in which visitors' text is escaped."""

import base64
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

import jinja2

from sn_wer.analysis import Comparison, Evidence, Summary, compare, score_rows, summarize
from sn_wer.demo import limits
from sn_wer.files import Row
from sn_wer.files.wide_table import UnscoredColumns
from sn_wer.reports import page
from sn_wer.reports.alignment_view import alignment_html
from sn_wer.reports.headline import headline, names_in, suspect_sentences
from sn_wer.reports.language_notes import language_sentences
from sn_wer.reports.lines import are_placed, lines_of
from sn_wer.reports.report import report_html
from sn_wer.reports.score_tables import page_tables
from sn_wer.reports.sentences import extent, odd_row_sentences, removal_sentences, unscored_sentences, writing_sentence
from sn_wer.reports.word_tables import suspects_table
from sn_wer.scoring.scorer import Scorer

templates = page.templates.overlay(
    loader=jinja2.ChoiceLoader([jinja2.PackageLoader("sn_wer.demo"), jinja2.PackageLoader("sn_wer.reports")])
)

_LINES_SHOWN = 30

# The readers' messages name the command's options, for which the page has controls.
_IN_THE_PAGE_S_WORDS = (
    (r"(?<=choose one with --prediction-column)", lambda _: ", or several under “Columns to compare”"),
    (r"Name each system's column, from: --.*", lambda _: "Choose each system's under “Columns to compare”."),
    (r"pass --null-is-empty", lambda _: "choose “Empty” under “Null predictions”"),
    (r"--layout goes with --references", lambda _: "A layout goes with references of their own"),
    (r"Leave out --references", lambda _: "Clear the box “References”"),
    (
        r"`sn-wer compare` scores each.*",
        lambda _: "Upload it alone to compare them, or choose “None” under “System column”.",
    ),
    (r"([Pp]ass )?--layout (?!if\b)([a-z]+)", lambda found: f"{_choose(found[1])}the layout “{found[2]}”"),
    (r"([Pp]ass )(another )?--layout", lambda found: f"{_choose(found[1])}{found[2] or 'a '}layout"),
    (r"(pass )?--(\w+)-column ''", lambda found: f"{_choose(found[1])}“None” under “{found[2].title()} column”"),
    (r"\('' for none\)", lambda _: "(or choose “None”)"),
    (r"Leave out --(\w+)", lambda found: f"Set “{found[1].title()}” to “Detect”"),
    (r"leave the option out", lambda _: "set it to “Detect”"),
    (r"(with )?--references", lambda found: f"{'in ' if found[1] else ''}the box “References”"),
    (r"(with )?--(\w+-column|sheet)", lambda found: f"{'under ' if found[1] else ''}“{_label(found[2])}”"),
    (r"[Gg]ive a folder with", lambda _: "Upload"),
)


def _choose(verb: str | None) -> str:
    return {"Pass ": "Choose ", "pass ": "choose "}.get(verb or "", "")


def _label(option: str) -> str:
    return option.replace("-", " ").capitalize()


def mistake_html(message: str) -> str:
    for pattern, wording in _IN_THE_PAGE_S_WORDS:
        message = re.sub(pattern, wording, message)
    return templates.get_template("mistake.html").render(message=message)


def asks_for_a_choice(html: str) -> bool:
    return 'role="alert"' in html and re.search("column”|compare”|Sheet”|[Ll]ayout|Null pre", html) is not None


def result_html(rows: Iterable[Row], method: str, *, file_name: str | None = None, heard: str | None = None) -> str:
    evidence = Evidence(limits.MAX_FILE_ROWS)
    unscored = UnscoredColumns()
    summary = summarize(score_rows(unscored.watched(rows), file_name or "text", Scorer(method), evidence=evidence))
    notes = [*odd_row_sentences(summary), *unscored_sentences(unscored.names())] if file_name else []
    notes += language_sentences(summary.system)
    lines, choice = _lines(evidence)
    return templates.get_template("result.html").render(
        result=summary.result,
        extent=extent(summary.system),
        sentence=" ".join([writing_sentence(summary.result), *removal_sentences(summary.result), *notes]),
        heard=heard,
        lines=lines,
        choice=choice,
        tables=page_tables(summary) if file_name else [],
        report=file_name and _packed_report(summary),
    )


def comparison_html(systems: Mapping[str, Iterable[Row]], method: str) -> str:
    scorer, unscored = Scorer(method), UnscoredColumns()
    comparison = compare(
        [score_rows(unscored.watched(rows), name, scorer, evidence=Evidence()) for name, rows in systems.items()]
    )
    names, notes = names_in(comparison), unscored_sentences(unscored.names())
    table, *tables = page_tables(comparison)
    return templates.get_template("comparison.html").render(
        headline=headline(comparison),
        notes=notes,
        bars=[(names[place], comparison.summaries[place].result) for place in comparison.places],
        table=table,
        doubts=suspect_sentences(comparison),
        suspects=suspects_table(comparison, _LINES_SHOWN),
        tables=tables,
        report=_packed_report(comparison, notes),
    )


def _packed_report(analysis: Summary | Comparison, notes: Sequence[str] = ()) -> str:
    """The report travels inside the page, so that no copy of it stays on the server."""
    return base64.b64encode(report_html(analysis, notes).encode()).decode()


def _lines(evidence: Evidence) -> tuple[list[tuple[str, str]], str]:
    """Each line's label and HTML, and which lines these are. Of too many, those with real errors are shown."""
    kept, is_single = evidence.utterances(), evidence.seen == 1

    def lines(*, only_wrong: bool) -> Iterator[tuple[str, str]]:
        for key, utterance, _ in kept:
            own = lines_of(utterance) if utterance.counts.lexical_errors or not only_wrong else []
            for line in own:
                if line.real_errors or not only_wrong:
                    label = [key] * (only_wrong and not is_single) + [line.place] * are_placed(own)
                    yield " ".join(label), alignment_html(line.steps, utterance.language)

    if len(first := list(islice(lines(only_wrong=False), _LINES_SHOWN + 1))) <= _LINES_SHOWN:
        return first, ""
    if not (wrong := list(islice(lines(only_wrong=True), _LINES_SHOWN + 1))):
        return first[:_LINES_SHOWN], f"the first {_LINES_SHOWN} lines"
    return wrong[:_LINES_SHOWN], f"the {f'first {_LINES_SHOWN} ' * (len(wrong) > _LINES_SHOWN)}lines with real errors"
