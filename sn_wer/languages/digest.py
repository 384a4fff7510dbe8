"""A digest of the tables behind a score, for its signature."""

import hashlib
from collections.abc import Iterator
from functools import lru_cache

from sn_wer.languages import table_files
from sn_wer.languages.registry import ENGLISH, Language, tables_language
from sn_wer.text.writing_systems import NATIVE_SCRIPTS


def tables_of(language: Language) -> set[str]:
    """Every table that a score in the language can use, whatever scripts the model wrote in.

    They are the tables outside the folders, the files named for each language that lends its own, and all that those
    include. No file of any other language is among them.
    """
    owners = {language, *(tables_language(script, language) for script in NATIVE_SCRIPTS)}
    codes = {owner.code for owner in owners if owner} | (set() if language.is_basic else {ENGLISH.code})
    own = filter(table_files.has_table, (f"{folder}/{code}" for folder in _folders() for code in codes))
    shared = {path.stem for path in table_files.TABLES.glob("*.txt")} | {"numbers/en"}  # it reads 4G in any language
    return shared.union(*map(table_files.with_included, own))


def _folders() -> Iterator[str]:
    yield "spelling/romanized"
    yield from (path.name for path in table_files.TABLES.iterdir() if path.is_dir())


@lru_cache(200)
def tables_digest(languages: frozenset[Language]) -> str:
    """Changes with any edit to one of their tables, but not with a checkout's line endings."""
    digest = hashlib.sha256(" ".join(sorted(language.script for language in languages)).encode())
    for name in sorted(set[str]().union(*map(tables_of, languages))):
        digest.update(name.encode() + (table_files.TABLES / f"{name}.txt").read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:8]
