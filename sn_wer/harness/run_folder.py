"""A run's folder: its record, its latest results, and a journal that loses no transcript, even to a kill.

Only the names given here are read or written. Anything else in the folder is the user's.
"""

import json
import re
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import filelock

from sn_wer.errors import InputError
from sn_wer.files.atomic import replacing
from sn_wer.harness.origins import file_digest

FORMAT_VERSION = 2
RECORD, TRANSCRIPTS, REPORT = "run.json", "transcripts.jsonl", "report.html"
_JOURNAL_FILE = re.compile(r"process-\d+\.jsonl")

TranscriptLine = dict[str, Any]
"""A line of transcripts.jsonl."""


class JournalLine(NamedTuple):
    """A line of the journal: what one model, decoding in one way, made of one sound."""

    setup: str
    audio: str
    row: TranscriptLine
    hit_token_cap: bool = False


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.transcripts, self.report, self._record = path / TRANSCRIPTS, path / REPORT, path / RECORD
        self._journal, self._earlier = path / "journal", path / "earlier"
        self.format_1 = self._earlier / "format-1"

    def record(self) -> dict[str, Any]:
        """Refuses a folder that holds something other than a run."""
        if not self._record.exists():
            if self.path.exists() and any(not path.name.startswith(".") for path in self.path.iterdir()):
                raise InputError(f"{self.path} holds files that are not a run's. Choose another --output.")
            return {"format_version": FORMAT_VERSION, "sessions": []}
        try:
            record: dict[str, Any] = json.loads(self._record.read_bytes())
            version = int(record["format_version"])
            if version <= FORMAT_VERSION:
                return record | {"sessions": list(record["sessions"])}
        except (ValueError, KeyError, TypeError):
            raise InputError(f"{self._record} is not the record of a run. Choose another --output.") from None
        raise InputError(f"{self.path} was written by a newer SN-WER (format {version}). Upgrade to open it.")

    def update(self, **entries: object) -> None:
        self._write_record(self.record() | entries)

    def _write_record(self, record: Mapping[str, object]) -> None:
        with replacing(self._record) as draft:
            draft.write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")

    @contextmanager
    def locked(self) -> Iterator[None]:
        self.path.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(self.path / ".lock")
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            raise InputError(f"Another command is writing to {self.path}. Wait for it to end.") from None
        try:
            yield
        finally:
            lock.release()

    def set_aside_format_1(self) -> bool:
        """Format 1 cannot show what audio and weights made its transcripts, so its files are only kept, unchanged.

        A kill at any point leaves a folder that opens.
        """
        record = self.record()
        if record["format_version"] != 1:
            return False
        processes = max((session["processes"] for session in record["sessions"]), default=1)
        results = [REPORT, TRANSCRIPTS, *(f"transcripts.process-{number}.jsonl" for number in range(1, processes))]
        self._copy_into(self.format_1, (RECORD, *results))
        for name in results:
            (self.path / name).unlink(missing_ok=True)
        self._write_record({"format_version": FORMAT_VERSION, "sessions": record["sessions"]})
        return True

    def begin(self, settings: Mapping[str, Any], session: Mapping[str, Any]) -> Path | None:
        """Record a session. Finished results stay until new ones replace them. Returns where edited ones were kept."""
        record, kept = self.record(), None
        if session not in record["sessions"]:
            record["sessions"].append(session)
        if not _is_finished(record):
            record["settings"] = settings
            if self.transcripts.exists():  # it is about to be written again from its first row
                written = {_line(entry.row) for entry in self.entries()}
                whole_lines = self.transcripts.read_bytes().rpartition(b"\n")[0].splitlines()
                kept = self._keep() if any(line + b"\n" not in written for line in whole_lines) else None
        self._write_record(record)
        return kept

    def entries(self) -> Iterator[JournalLine]:
        for path in sorted(self._journal.glob("*")):
            if _JOURNAL_FILE.fullmatch(path.name):
                for found in _read_objects(path):
                    with suppress(TypeError):
                        if not found.pop("from_format_1", False):  # 0.2.0 took those on trust
                            yield JournalLine(**found)

    @contextmanager
    def journal_writer(self, process: int) -> Iterator[Callable[[JournalLine], None]]:
        """Each process appends to a file of its own, so that lines never interleave."""
        self._journal.mkdir(exist_ok=True)
        with (self._journal / f"process-{process}.jsonl").open("a+b") as file:
            if file.tell():
                file.seek(-1, 2)
                file.write(b"" if file.read() == b"\n" else b"\n")  # ends the line that a kill left unfinished
            yield lambda entry: _append(file, entry._asdict())

    @contextmanager
    def preview_writer(self, process: int) -> Iterator[Callable[[TranscriptLine], None]]:
        """Until the folder has results, transcripts.jsonl shows the main process's rows as they come."""
        with ExitStack() as stack:
            file = None if process or _is_finished(self.record()) else stack.enter_context(self.transcripts.open("wb"))
            yield lambda row: _append(file, row) if file else None

    def replace_results(self, rows: Sequence[TranscriptLine], **entries: object) -> Path | None:
        """Write the transcripts, and a record with no scores yet. Returns where the old results were kept."""
        record = self.record()
        if _is_finished(record):
            is_edited = not self.digests().items() <= record["files"].items()
            would_lose = is_edited or not _predictions(_read_objects(self.transcripts)) <= _predictions(rows)
        else:
            would_lose = self.report.exists()
        kept = self._keep() if would_lose else None
        self.report.unlink(missing_ok=True)
        with replacing(self.transcripts) as draft, draft.open("wb") as file:
            file.writelines(map(_line, rows))
        lasting = {name: value for name, value in record.items() if name not in ("signature", "scores")}
        self._write_record(lasting | entries | {"files": self.digests()})
        return kept

    def digests(self) -> dict[str, str]:
        """These tell the results as they were written from ones that somebody has edited since."""
        return _digests(self.path)

    def _keep(self) -> Path | None:
        """Copy the results into earlier/, unless they are there already."""
        if not (digests := self.digests()):
            return None
        if any(_digests(folder) == digests for folder in self._earlier.glob("*/")):
            return None
        folder = next(path for number in count(1) if not (path := self._earlier / str(number)).exists())
        self._copy_into(folder, (RECORD, *digests))
        return folder

    def _copy_into(self, folder: Path, names: Iterable[str]) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name in names:
            if (self.path / name).exists():
                shutil.copy2(self.path / name, folder / name)


def _is_finished(record: Mapping[str, Any]) -> bool:
    return "files" in record


def _digests(folder: Path) -> dict[str, str]:
    return {name: file_digest(folder / name) for name in (TRANSCRIPTS, REPORT) if (folder / name).exists()}


def _predictions(rows: Iterable[TranscriptLine]) -> set[tuple[str, str]]:
    return {(str(row.get("id")), str(row.get("prediction"))) for row in rows}


def _read_objects(path: Path) -> Iterator[dict[str, Any]]:
    """A torn or damaged line is passed over, and its clip is then transcribed again."""
    for line in path.read_bytes().splitlines() if path.exists() else ():
        with suppress(ValueError):
            if isinstance(found := json.loads(line), dict):
                yield found


def _line(content: Mapping[str, Any]) -> bytes:
    return json.dumps(content, ensure_ascii=False).encode("utf-8", "backslashreplace") + b"\n"


def _append(file: BinaryIO, content: Mapping[str, Any]) -> None:
    file.write(_line(content))
    file.flush()
