"""Everything that can move a score, and the signature that names it."""

import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from sn_wer.languages.digest import tables_digest
from sn_wer.languages.registry import Language, language_with
from sn_wer.text.normalize import Normalizer, normalizer_for
from sn_wer.version import __version__

DEFAULT_METHOD = "spelling"


@dataclass(frozen=True, kw_only=True)
class Settings:
    method: str
    library: str
    """The version of the library behind one of the paper's methods."""
    normalize_punctuation: bool
    normalize_digits: bool
    normalize_markup: bool
    accepted_pairs: str
    """A digest of the list, as is `ignore_words`."""
    ignore_words: str

    def normalizer_for(self, language: Language) -> Normalizer:
        return normalizer_for(
            language.conventions(punctuation=self.normalize_punctuation, digits=self.normalize_digits)
        )

    def signature(self, languages: Iterable[str], references_a_row: Collection[int] = (1,)) -> str:
        scored = list(map(language_with, sorted(languages)))
        basic = "+".join(language.code for language in scored if language.is_basic)
        parts = {
            "lang": "+".join(language.code for language in scored),
            **({"basic": basic} if basic else {}),
            "method": f"{self.method}-{self.library}" if self.library else self.method,
            "nrefs": min(references_a_row) if len(references_a_row) == 1 else "var",
            "punct": "norm" if self.normalize_punctuation else "kept",
            "digits": "norm" if self.normalize_digits else "kept",
            "markup": "norm" if self.normalize_markup else "kept",
            "pairs": self.accepted_pairs,
            "ignore": self.ignore_words,
            "tables": tables_digest(frozenset(scored)),
            "unicode": unicodedata.unidata_version,
            "version": __version__,
        }
        return "|".join(f"{name}:{value}" for name, value in parts.items())
