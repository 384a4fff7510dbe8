"""Name everything that can move a score."""

import hashlib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from sn_wer.languages.english import dictionary_path
from sn_wer.languages.table_files import TABLES
from sn_wer.version import __version__


@dataclass(frozen=True)
class Settings:
    method: str
    library: str
    """The version of the library behind one of the paper's methods."""
    normalize_punctuation: bool
    normalize_digits: bool
    accepted_pairs: str

    def signature(self, languages: Iterable[str]) -> str:
        parts = {
            "lang": "+".join(sorted(filter(None, languages))) or "none",
            "method": f"{self.method}-{self.library}" if self.library else self.method,
            "punct": "norm" if self.normalize_punctuation else "kept",
            "digits": "norm" if self.normalize_digits else "kept",
            "pairs": self.accepted_pairs,
            "tables": _tables_digest(),
            "unicode": unicodedata.unidata_version,
            "version": __version__,
        }
        return "|".join(f"{name}:{value}" for name, value in parts.items())


@cache
def _tables_digest() -> str:
    """Changes with any edit to a table or to the pronouncing dictionary, but not with a checkout's line endings."""
    digest = hashlib.sha256()
    for path in [*sorted(TABLES.rglob("*.txt")), dictionary_path()]:
        digest.update(path.name.encode() + path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:8]
