"""A model's files, in a folder or on the Hub: which revision they are, and whether all that it needs is there."""

import hashlib
import json
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any

from huggingface_hub import snapshot_download

from sn_wer.errors import InputError
from sn_wer.harness.models.recognizer import OTHER_WAYS
from sn_wer.harness.origins import fetching, file_digest, folder_name, split_revision

# A training folder also holds notes, logs and the optimizer, which cannot change a transcript.
_MODEL_FILES = (
    *("*.safetensors", "*pytorch_model*.bin", "*.index.json", "*config.json", "*.model"),
    *("token*.json", "*_tokens*.json", "vocab*", "merges.txt"),
)
_ADAPTER_PREFIX = "adapter."  # MMS has a thousand of these, and a run uses one
_VOCABULARY_FILES = ("tokenizer.json", "vocab.json", "vocab.txt", "tokenizer.model", "spiece.model")
_ONLY_FOR_TRAINING = "masked_spec_embed"


class Checkpoint:
    """A local one can be opened without transformers, which a CTranslate2 folder does not need."""

    def __init__(self, model: str) -> None:
        self.name, asked = split_revision(model)
        self.folder = Path(self.name) if Path(self.name).is_dir() else None
        self.commit = asked
        # transformers would load such a folder in three different ways, depending on what else is installed.
        if self.file("adapter_config.json"):
            raise InputError(
                f"{self.name} holds a PEFT adapter, such as a LoRA. Merge it first: save "
                "PeftModel.from_pretrained(base, adapter).merge_and_unload() and its processor to a new folder."
            )
        if not (config_file := self.file("config.json")):
            if not self.folder:
                self._from_hub("config.json")  # says why, if the Hub is out of reach
            raise InputError(
                f"{self.name} has no config.json. Give the folder that save_pretrained wrote. {OTHER_WAYS}"
            )
        self.commit = None if self.folder else config_file.parent.name
        self.stored_name = folder_name(self.name) if self.folder else self.name
        self.config = self.read_json("config.json")
        self.is_converted = "suppress_ids" in self.config
        """Whether it is a Whisper in CTranslate2's format."""
        self._digest_of = cache(file_digest)
        self._versions: dict[Path, tuple[int, int]] = {}

    def file(self, *names: str) -> Path | None:
        """The first of these files that the checkpoint has."""
        for name in names:
            if self.folder:
                path = self.folder / name if (self.folder / name).exists() else None
            else:
                path = self._from_hub(name, _raise_exceptions_for_missing_entries=False)
            if path:
                return path
        return None

    def _from_hub(self, name: str, **options: Any) -> Path | None:
        from transformers.utils.hub import cached_file

        with fetching(self.name, if_unknown=OTHER_WAYS):
            found = cached_file(self.name, name, revision=self.commit, **options)
        return Path(found) if found else None

    def fetch(self, patterns: Collection[str]) -> Path:
        """A folder that has these of its files."""
        with fetching(self.name):
            return self.folder or Path(snapshot_download(self.name, revision=self.commit, allow_patterns=[*patterns]))

    def read_json(self, name: str) -> dict[str, Any]:
        path = self.file(name)
        with fetching(self.name):
            return dict(json.loads(path.read_bytes())) if path else {}

    def revision(self, more_files: Collection[str] = ()) -> str:
        """The Hub's commit, or a digest of every byte of the local files that can change a transcript."""
        if not self.folder:
            return str(self.commit)
        paths = {
            path
            for pattern in (*_MODEL_FILES, *more_files)
            for path in self.folder.glob(pattern)
            if path.is_file() and (pattern in more_files or not path.name.startswith((_ADAPTER_PREFIX, ".")))
        }
        self._versions = {path: _version(path) for path in paths} | self._versions
        listing = json.dumps(sorted((path.name, self._digest_of(path)) for path in paths))
        return f"sha256:{hashlib.sha256(listing.encode()).hexdigest()[:32]}"

    def check_unchanged(self) -> None:
        """A training job may save over the folder while a grid is still busy with other models."""
        if any(not path.exists() or _version(path) != version for path, version in self._versions.items()):
            raise InputError(f"{self.name} changed while this command ran. Run it again.")

    def load(self, kind: Any, **options: Any) -> Any:
        with fetching(self.name, if_unknown=OTHER_WAYS):
            return kind.from_pretrained(self.name, revision=self.commit, **options)

    def load_tokenizer(self, **options: Any) -> Any:
        from transformers import AutoTokenizer

        # Whisper's tokenizer loads without its files, and then decodes everything to nothing.
        if not self.file(*_VOCABULARY_FILES):
            raise self.lacks("tokenizer files")
        return self.load(AutoTokenizer, **options)

    def lacks(self, what: str) -> InputError:
        return InputError(
            f"{self.name} has no {what}. Save the processor that the model was trained with beside it: "
            f"processor.save_pretrained({self.name!r})."
        )

    def load_model(self, kind: Any, dtype: str, supplied_later: tuple[str, ...] = ()) -> Any:
        """Refuse weights with gaps, which transformers would fill with random numbers."""
        model, report = self.load(kind, dtype=dtype, output_loading_info=True)
        excused = (_ONLY_FOR_TRAINING, *supplied_later)
        if missing := sorted(key for key in report["missing_keys"] if not any(part in key for part in excused)):
            raise InputError(
                f"{self.name} lacks {len(missing)} of its weights, such as {missing[0]}. Give a checkpoint that was "
                "fine-tuned to transcribe, and merge a LoRA with merge_and_unload() before saving it."
            )
        return model


def _version(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns
