"""Serve the manual beside the demo, so that the link to it works wherever the demo runs."""

import re
from pathlib import Path

from markdown_it import MarkdownIt
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Route

from sn_wer.demo.views import templates

FIRST_PAGE = "manual/README.md"

_ROOT = Path(__file__).parents[2]
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)


def _serve(request: Request) -> Response:
    files = {path.relative_to(_ROOT).as_posix(): path for path in (*_ROOT.glob("*.md"), *_ROOT.glob("docs/*.*"))}
    if (path := files.get(request.path_params["name"])) is None:
        return Response("The manual has no such page.", 404, media_type="text/plain")
    if path.suffix != ".md":
        return FileResponse(path)
    page = MarkdownIt().enable("table").render(_FRONT_MATTER.sub("", path.read_text("utf-8")))
    return HTMLResponse(templates.get_template("manual.html").render(page=re.sub(r"<(h\d)>(.*)", _with_anchor, page)))


def _with_anchor(heading: re.Match[str]) -> str:
    anchor = re.sub(r"<[^>]*>|[^\w -]", "", heading[2].lower()).replace(" ", "-")
    return f'<{heading[1]} id="{anchor}">{heading[2]}'


ROUTE = Route("/manual/{name:path}", _serve)
