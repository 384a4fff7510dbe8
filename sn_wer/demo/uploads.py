"""Delete each upload as soon as it has been used."""

import json
import threading
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sn_wer.errors import InputError

# Gradio stores a file under a hash of its content, so visitors who bring the same file share one copy.
_owners: Counter[Path] = Counter()
_lock = threading.Lock()


class CountUploads:
    """Middleware that notes each stored upload, so that the last of its owners deletes it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def noting(message: Message) -> None:
            if message.get("body", b"").startswith(b'["'):
                with _lock:
                    _owners.update(map(Path, json.loads(message["body"])))
            await send(message)

        await self._app(scope, receive, noting if scope.get("path", "").endswith("/upload") else send)


@contextmanager
def used_once(names: Iterable[str | None]) -> Iterator[None]:
    """Also keeps the server's folders out of any message."""
    paths = [Path(name) for name in names if name]
    try:
        yield
    except InputError as error:
        message = str(error)
        for path in paths:
            message = message.replace(str(path), path.name)
        raise InputError(message) from None
    finally:
        with _lock:
            for path in paths:
                if _owners[path] > 1:
                    _owners[path] -= 1
                elif _owners.pop(path, 0):
                    path.unlink(missing_ok=True)
