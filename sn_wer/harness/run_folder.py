"""A run's folder: its record, and transcripts that survive being killed at any moment."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import filelock

from sn_wer.errors import InputError
from sn_wer.files.atomic import replacing

FORMAT_VERSION = 1

Transcript = dict[str, Any]


def folder_name(name: str) -> str:
    path = Path(name)
    if path.is_dir():  # checkpoints of different trainings share their last name
        name = "/".join(path.resolve().parts[-2 if path.resolve().name.startswith("checkpoint") else -1 :])
    return re.sub(r"[^\w.-]+", "--", name).strip(".-")


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.transcripts = path / "transcripts.jsonl"
        self._record = path / "run.json"

    def record(self) -> dict[str, Any]:
        try:
            record: dict[str, Any] = json.loads(self._record.read_text(encoding="utf-8"))
            version = int(record["format_version"])
        except (ValueError, KeyError, TypeError):
            raise InputError(f"{self._record} is not the record of a run. Choose another --output.") from None
        if version > FORMAT_VERSION:
            raise InputError(f"{self.path} was written by a newer SN-WER (format {version}). Upgrade to open it.")
        return record

    def check(self, settings: Mapping[str, Any]) -> None:
        """Refuse a folder that holds anything but a run with these settings."""
        if not self._record.exists():
            if self.path.exists() and any(not path.name.startswith(".") for path in self.path.iterdir()):
                raise InputError(f"{self.path} holds files that are not a run's. Choose another --output.")
            return
        stored, wanted = _flat(self.record().get("settings", {})), _flat(settings)
        for name in sorted(stored.keys() | wanted.keys()):
            if stored.get(name) != wanted.get(name):
                raise InputError(
                    f"{self.path} was made with other settings: {name} was {stored.get(name)!r}, and is now "
                    f"{wanted.get(name)!r}. Choose another --output, or go back to the old settings."
                )

    @contextmanager
    def claimed(self, settings: Mapping[str, Any], session: Mapping[str, Any]) -> Iterator[None]:
        """Keep other commands out, record this session, and drop the line that a killed one left unfinished."""
        self.path.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(self.path / ".lock")
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            raise InputError(f"Another command is writing to {self.path}. Wait for it to end.") from None
        try:
            self.check(settings)
            sessions = self.record()["sessions"] if self._record.exists() else []
            self.update(settings=settings, sessions=sessions if session in sessions else [*sessions, session])
            for path in self._files():
                with path.open("r+b") as file:
                    _end_at_whole_line(file)
            yield
        finally:
            lock.release()

    def update(self, **entries: object) -> None:
        record = self.record() if self._record.exists() else {"format_version": FORMAT_VERSION}
        with replacing(self._record) as draft:
            draft.write_text(json.dumps(record | entries, indent=2) + "\n", encoding="utf-8")

    def _files(self) -> list[Path]:
        return sorted(self.path.glob("transcripts*.jsonl"))

    def done(self) -> dict[str, Transcript]:
        found = {}
        for path in self._files():
            for number, line in enumerate(path.read_bytes().splitlines(), start=1):
                try:
                    if line.strip():
                        transcript = json.loads(line)
                        found[transcript["id"]] = transcript
                except (ValueError, KeyError, TypeError):
                    raise InputError(
                        f"{path}, line {number}: damaged. Delete the line to transcribe it again."
                    ) from None
        return found

    def open_for(self, process: int) -> BinaryIO:
        """Each process appends to a file of its own, so that lines never interleave."""
        return (self.path / f"transcripts.process-{process}.jsonl" if process else self.transcripts).open("ab")

    def merge(self, order: Sequence[str]) -> None:
        """Put every process's transcripts into one file, in the data set's order."""
        done = self.done()
        with replacing(self.transcripts) as draft, draft.open("wb") as file:
            for transcript in [*(done.pop(key) for key in order if key in done), *done.values()]:
                append(file, transcript)
        for path in self._files():
            if path != self.transcripts:
                path.unlink()


def append(file: BinaryIO, transcript: Transcript) -> None:
    file.write(json.dumps(transcript, ensure_ascii=False).encode("utf-8", "backslashreplace") + b"\n")
    file.flush()


def _end_at_whole_line(file: BinaryIO) -> None:
    file.truncate(file.read().rfind(b"\n") + 1)


def _flat(settings: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in settings.items():
        flat |= _flat(value, f"{prefix}{name}.") if isinstance(value, Mapping) else {prefix + name: value}
    return flat
