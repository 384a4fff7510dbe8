"""Serve the manual beside the demo, so that the link to it works wherever the demo runs."""

import os
import re
from pathlib import Path

from markdown_it import MarkdownIt
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Route

from sn_wer.demo.views import templates

FIRST_PAGE = "manual/README.md"

_ROOT = Path(__file__).parents[2]
_SERVED = ("*.md", "LICENSE", "docs/*.*")
_LOCAL_LINK = re.compile(r'<a href="(?!http)([^"#]+)[^>]*>(.*?)</a>', re.DOTALL)
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)


def _serve(request: Request) -> Response:
    files = {path for pattern in _SERVED for path in _ROOT.glob(pattern)}
    if (path := _ROOT / request.path_params["name"]) not in files:
        return Response("The manual has no such page.", 404, media_type="text/plain")
    if path.suffix != ".md":
        return FileResponse(path, media_type=None if path.suffix else "text/plain")

    def link_if_served(link: re.Match[str]) -> str:
        return link[0] if Path(os.path.normpath(path.parent / link[1])) in files else link[2]

    page = MarkdownIt().enable("table").render(_FRONT_MATTER.sub("", path.read_text("utf-8")))
    page = re.sub(r"<(h\d)>(.*)", _with_anchor, _LOCAL_LINK.sub(link_if_served, page))
    return HTMLResponse(templates.get_template("manual.html").render(page=page))


def _with_anchor(heading: re.Match[str]) -> str:
    anchor = re.sub(r"<[^>]*>|[^\w -]", "", heading[2].lower()).replace(" ", "-")
    return f'<{heading[1]} id="{anchor}">{heading[2]}'


ROUTE = Route("/manual/{name:path}", _serve)
