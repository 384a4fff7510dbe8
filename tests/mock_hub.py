"""Just enough of the Hub, on loopback, to serve folders as data sets. Every model on it is gated."""

import json
import os
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

MAIN = "a" * 40
DATASET_URL = re.compile(r"(?:/api)?/datasets/([^/]+/[^/]+)(?:/(revision|tree|paths-info|resolve)/([^/]+)/?(.*))?")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        self.server.asked.append(unquote(url.path))
        if not (match := DATASET_URL.fullmatch(unquote(url.path))):
            return self.reply(401, **{"X-Error-Code": "GatedRepo"})
        name, action, revision, inside = match.groups()
        if name not in self.server.datasets:
            return self.reply(404, **{"X-Error-Code": "RepoNotFound"})
        root, commit = self.server.datasets[name], MAIN if revision in (None, "main") else revision

        def listing(paths):
            kinds = {path: "file" if path.is_file() else "directory" for path in paths if path.exists()}
            return [
                {"type": kind, "path": str(path.relative_to(root)), "size": path.stat().st_size, "oid": MAIN}
                for path, kind in kinds.items()
            ]

        if action in (None, "revision"):
            siblings = [{"rfilename": entry["path"]} for entry in listing(root.rglob("*.*"))]
            return self.reply(200, json.dumps({"id": name, "sha": commit, "siblings": siblings}).encode())
        if action == "paths-info":
            paths = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())["paths"]
            return self.reply(200, json.dumps(listing(root / path for path in paths)).encode())
        if not (path := root / inside).exists():
            return self.reply(404, **{"X-Error-Code": "EntryNotFound", "X-Repo-Commit": commit})
        if action == "tree":
            return self.reply(
                200, json.dumps(listing(path.glob("**/*" if "recursive=true" in url.query.lower() else "*"))).encode()
            )
        content = path.read_bytes()
        if span := re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", "")):
            return self.reply(206, content[int(span[1]) : int(span[2]) + 1])
        return self.reply(200, content, ETag=f'"{MAIN}"', **{"X-Repo-Commit": commit})

    do_HEAD = do_POST = do_GET

    def reply(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(body))}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)


@contextmanager
def mock_hub(home, **datasets):
    """Yield the server. Its `environment` points a process at it, and `asked` lists the paths requested."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.datasets, server.asked = datasets, []
        server.environment = os.environ | {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HOME": str(home),
        }
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()
