"""Sphinx builds the manual from the pages as they stand in the repository. docs/contributing.md has the command."""

import re

from sphinx.application import Sphinx
from sphinx.ext.napoleon.docstring import GoogleDocstring

from sn_wer import __version__

project, release, html_title = "SN-WER", __version__, "SN-WER"
extensions = ["myst_parser", "sphinx.ext.autodoc"]
root_doc, include_patterns = "README", ["README.md", "CHANGELOG.md", "docs/*.md", "sn_wer/languages/tables/README.md"]
html_theme, html_extra_path, html_show_copyright = "furo", ["index.html"], False
myst_heading_anchors, default_role = 4, "code"
autodoc_member_order, autodoc_typehints = "bysource", "none"

_LISTED_PAGE = re.compile(r"^(?:\||-) \[([^]]+)\]\(([^)#]+)\.md\)", re.MULTILINE)


def _add_contents(_: Sphinx, page: str, source: list[str]) -> None:
    """The side bar follows the README's own lists of pages, so that no page needs markup that only the site reads."""
    if page == root_doc:
        entries = "".join(f"{title} <{path}>\n" for title, path in _LISTED_PAGE.findall(source[0]))
        source[0] += f"\n```{{toctree}}\n:hidden:\n{entries}```\n"


def _read_arguments(_: Sphinx, kind: str, _name: str, _value: object, _options: object, lines: list[str]) -> None:
    """For functions alone, since Napoleon takes the words before a colon in a field's docstring for its type."""
    if kind == "function":
        lines[:] = GoogleDocstring(lines).lines()


def setup(app: Sphinx) -> None:
    app.connect("source-read", _add_contents)
    app.connect("autodoc-process-docstring", _read_arguments)
