"""Fill the HTML templates. Everything put into them is escaped."""

import math
import os
import re
from collections.abc import Iterable
from pathlib import Path

import jinja2

from sn_wer.errors import InputError
from sn_wer.files.atomic import replacing
from sn_wer.reports.alignment_view import MARKS, alignment_html
from sn_wer.reports.sentences import ladder
from sn_wer.reports.tables import percent, visible
from sn_wer.version import __version__

_OUR_FOOTER = re.compile(rb"<footer[^>]*>Made by SN-WER")
_PLACEHOLDER = re.compile(rb"[ -~]{0,100}\s*")  # too little to be anyone's transcripts
_LAST_BYTES = 1 << 20
_BAR_STEP = 0.2


def full_bar(rates: Iterable[float]) -> float:
    """The rate that fills a bar: a round one, so that a small rate looks small."""
    return max(math.ceil(max(rates) / _BAR_STEP), 1) * _BAR_STEP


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
templates.filters |= {"percent": percent, "full_bar": full_bar}
templates.globals |= {"marks": MARKS, "version": __version__, "alignment_html": alignment_html, "ladder": ladder}


def check_page_target(path: Path) -> None:
    """Refuse to replace what may be transcripts, as `--report a.jsonl b.jsonl c.jsonl` would."""
    if not path.is_file() or not (size := path.stat().st_size):
        return
    with path.open("rb") as file:
        file.seek(max(size - _LAST_BYTES, 0))
        end = file.read()
    if _OUR_FOOTER.search(end):
        return
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{path} exists and is not a page. Give the report a new name that ends in .html.")
    if not _PLACEHOLDER.fullmatch(end):
        raise InputError(f"{path} exists, and is not an earlier report. Choose another name, or delete it first.")


def write_page(path: str | os.PathLike[str], html: str) -> None:
    check_page_target(Path(path))
    with replacing(Path(path)) as draft:
        draft.write_text(html, encoding="utf-8")
