"""Keep an upload while its box holds it. Gradio deletes the rest as they expire."""

import shutil
import tempfile
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from sn_wer.errors import InputError

# Gradio stores a file under a hash of its content, so visitors who bring the same file share one copy.
_held: dict[tuple[str, str], set[Path]] = {}
_lock = threading.Lock()


def hold(visitor: str, box: str, names: Iterable[str]) -> None:
    """Note what a box now holds, and delete what it held before, unless another box holds that too."""
    with _lock:
        before = _held.get((visitor, box), set())
        _held[visitor, box] = set(map(Path, names))
        for path in before.difference(*_held.values()):
            path.unlink(missing_ok=True)
        for key in [key for key, paths in _held.items() if not any(map(Path.exists, paths))]:
            del _held[key]


@contextmanager
def in_use(paths: Sequence[Path]) -> Iterator[None]:
    """Keeps the server's folders out of any message."""
    if gone := next((path for path in paths if not path.exists()), None):
        raise InputError(f"{gone.name} has expired, and was deleted. Clear its box, and upload it again.")
    try:
        yield
    except InputError as error:
        message = str(error)
        for path in paths:
            message = message.replace(str(path), path.name)
        raise InputError(message) from None


def check_names_differ(paths: Sequence[Path], what: str) -> None:
    for name, times in Counter(path.name for path in paths).items():
        if times > 1:
            raise InputError(f"Two of the {what} are named {name}. Rename or remove one.")


@contextmanager
def as_one_path(paths: Sequence[Path], folder_name: str) -> Iterator[Path]:
    """The file itself, or a folder of them if there are several."""
    if len(paths) == 1:
        yield paths[0]
        return
    check_names_differ(paths, folder_name)
    with tempfile.TemporaryDirectory() as parent:
        (folder := Path(parent, folder_name)).mkdir()
        for path in paths:
            shutil.copy(path, folder)
        try:
            yield folder
        except InputError as error:
            message = str(error).replace(str(folder / "_")[:-1], "").replace(str(folder), f"The box of {folder_name}")
            raise type(error)(message) from None
