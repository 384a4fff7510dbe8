"""Write a file whole or not at all."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sn_wer.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft's path, which takes the file's place, with its mode and owners, only if all goes well."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Choose another name.")
    if path.exists() and not path.is_file():
        yield path  # a pipe or a device, which must not be replaced
        return
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.draft")
    earlier = target.stat() if target.exists() else None
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(0o600 if earlier else 0o666)  # a private file's draft is never open to others
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}. Choose another place.") from None
    try:
        yield draft
        if earlier:
            _copy_permissions(earlier, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _copy_permissions(earlier: os.stat_result, draft: Path) -> None:
    # Only root may give a file away, and some file systems have no owners or modes.
    if hasattr(os, "chown"):
        for owner, group in ((-1, earlier.st_gid), (earlier.st_uid, -1)):
            with suppress(OSError):
                os.chown(draft, owner, group)
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(earlier.st_mode))
