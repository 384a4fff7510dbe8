"""Keep compiled loops on disk, so that only the first process waits for them.

Numba's own cache watches one file's date, trusts what it reads, and passes over a folder that it cannot write. Here a
file's checksum covers the machine code and all the source behind it, so a stale or damaged file is only a miss.
"""

import hashlib
import os
import pickle
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import compiler, config, serialize
from numba.misc.appdirs import AppDirs

from sn_wer.version import __version__

_PACKAGE = Path(__file__).parents[2]
_IMPORTED = re.compile(rb"\b(?:from|import) sn_wer((?:\.\w+)*)")
_CHECKSUM_BYTES = hashlib.sha256().digest_size


class LoopCache:
    """Stands in for Numba's cache in one compiled function, and so has its methods' names."""

    def __init__(self, module: str, name: str) -> None:
        self._module, self._name = module, name
        self._source = _digest_of_source(module)  # now, since the files may be upgraded under a running program

    def load_overload(self, signature: Any, context: Any) -> Any:
        name = self._file_name(signature, context.codegen())
        for folder in _folders():
            with suppress(OSError):
                kept = (folder / name).read_bytes()
                if kept[:_CHECKSUM_BYTES] == self._checksum(name, code := kept[_CHECKSUM_BYTES:]):
                    return compiler.CompileResult._rebuild(context, *pickle.loads(code))  # type: ignore[no-untyped-call]
        _say_that_compiling_has_begun()
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        name, code = self._file_name(signature, result.codegen), serialize.dumps(result._reduce())  # type: ignore[no-untyped-call]
        for folder in _folders():
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(self._checksum(name, code) + code)
                return

    def _file_name(self, signature: Any, machine: Any) -> str:
        """New source takes the old one's file, so that upgrades leave nothing behind."""
        variant = self._module, signature, machine.magic_tuple(), sys.implementation.cache_tag, config.BOUNDSCHECK  # type: ignore[attr-defined]
        return f"{self._name}-{hashlib.sha256(ascii(variant).encode()).hexdigest()[:16]}.loop"

    def _checksum(self, name: str, code: bytes) -> bytes:
        return hashlib.sha256(f"{name} {self._source} {__version__} {numba.__version__}".encode() + code).digest()


def _folders() -> list[Path]:
    """Each is read, and the first that can be is written. Outside the package, each install has a folder of its own."""
    own = f"sn_wer-{hashlib.sha256(os.fsencode(_PACKAGE)).hexdigest()[:16]}"
    chosen = [Path(folder, own)] if (folder := os.environ.get("NUMBA_CACHE_DIR")) else []
    return [*chosen, _PACKAGE / "__pycache__", Path(AppDirs("numba", False).user_cache_dir, own)]  # type: ignore[no-untyped-call]


@cache
def _digest_of_source(module: str) -> str:
    """Of a module and all that it imports from the package, since a loop holds their constants and inlined code."""
    digests: dict[Path, bytes] = {}
    waiting = list(_files_of(module.removeprefix("sn_wer")))
    while waiting:
        if (file := waiting.pop()) not in digests:
            digests[file], imported = _read(file)
            waiting += imported
    return hashlib.sha256(b"".join(sorted(digests.values()))).hexdigest()


@cache
def _files_of(dotted: str) -> list[Path]:
    path = _PACKAGE.joinpath(*dotted.split("."))
    return list(path.rglob("*.py")) if path.is_dir() else [path.with_suffix(".py")]


@cache
def _read(file: Path) -> tuple[bytes, list[Path]]:
    source = file.read_bytes()
    imported = [other for dotted in _IMPORTED.findall(source) for other in _files_of(dotted.decode())]
    return hashlib.sha256(source).digest(), imported


@cache
def _say_that_compiling_has_begun() -> None:
    if sys.stderr and sys.stderr.isatty():
        print("sn-wer is compiling its loops for this machine. That is needed once.", file=sys.stderr)
