"""Pin down where a model or a data set comes from, and say in one line why it could not be fetched."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sn_wer.errors import InputError

_SAMPLE_BYTES = 1 << 20
_NETWORK_ERRORS = ("Connect", "Timeout", "Offline", "Proxy", "LocalEntryNotFound", "RemoteProtocol", "ReadError")


def split_revision(name: str) -> tuple[str, str | None]:
    """Read "owner/name@revision"."""
    if Path(name).exists():
        return name, None
    repository, _, revision = name.partition("@")
    return repository, revision or None


def folder_name(name: str) -> str:
    path = Path(name)
    if path.is_dir():  # checkpoints of different trainings share their last name
        name = "/".join(path.resolve().parts[-2 if path.resolve().name.startswith("checkpoint") else -1 :])
    return re.sub(r"[^\w.-]+", "--", name).strip(".-")


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def sampled_digest(paths: Iterable[Path]) -> str:
    """Labels huge local files by each one's size, start, middle and end. It can miss a change, so it proves nothing."""
    digest = hashlib.sha256()
    for path in sorted(paths):
        size = path.stat().st_size
        digest.update(f"{path.name}:{size}".encode())
        with path.open("rb") as file:
            for offset in (0, size // 2, max(size - _SAMPLE_BYTES, 0)):
                file.seek(offset)
                digest.update(file.read(_SAMPLE_BYTES))
    return f"local:{digest.hexdigest()[:16]}"


@contextmanager
def fetching(name: str, if_unknown: str = "") -> Iterator[None]:
    """The Hub's libraries wrap one another's errors, so the cause is looked for down the whole chain."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        causes = list(_chain(error))
        kinds = " ".join(kind.__name__ for cause in causes for kind in type(cause).__mro__)
        if "Gated" in kinds or any("gated dataset" in str(cause) for cause in causes):
            advice = "is gated. Accept its terms on huggingface.co, then run `hf auth login`."
        elif any(
            kind in kinds for kind in ("RepositoryNotFound", "DatasetNotFound", "RevisionNotFound", "HFValidation")
        ):
            advice = "is not a local path, and was not found on the Hub. Check the name, or run `hf auth login`."
            advice += f" {if_unknown}"
        elif any(kind in kinds for kind in _NETWORK_ERRORS):
            advice = "could not be fetched: the Hub is out of reach. Check the network, or give a local copy's path."
        else:
            advice = f"could not be loaded: {' '.join(str(error).split()):.300} {if_unknown}"
        raise InputError(f"{name} {advice}".strip()) from error


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__
