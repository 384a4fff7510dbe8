"""Fill the HTML templates. Everything put into them is escaped."""

import os
from pathlib import Path

import jinja2

from sn_wer.reports.alignment_view import MARKS, alignment_html
from sn_wer.files.atomic import replacing
from sn_wer.reports.tables import percent, visible
from sn_wer.version import __version__


def _shown(value: object) -> object:
    return visible(value) if type(value) is str else value


templates = jinja2.Environment(
    loader=jinja2.PackageLoader("sn_wer.reports"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    finalize=_shown,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters["percent"] = percent
templates.globals |= {"marks": MARKS, "version": __version__, "alignment_html": alignment_html}


def write_page(path: str | os.PathLike[str], html: str) -> None:
    with replacing(Path(path)) as draft:
        draft.write_text(html, encoding="utf-8")
