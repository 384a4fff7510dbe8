"""The user's own accepted spellings, such as brand names."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from sn_wer.errors import InputError
from sn_wer.text.lines import read_lines
from sn_wer.text.normalize import Conventions, Normalizer, normalizer_for
from sn_wer.text.writing_systems import MIXED, script_of

PairSource = str | os.PathLike[str] | Iterable[tuple[str, str]]


class AcceptedPairs:
    """Pairs of words that match whatever the tables say: from a file of two words a line, or from tuples."""

    def __init__(self, source: PairSource = ()) -> None:
        is_file = isinstance(source, str | os.PathLike)
        entries = _file_entries(Path(source)) if is_file else _numbered(source)  # type: ignore[arg-type]
        self.pairs = [_checked(place, entry) for place, entry in entries]
        if is_file and not self.pairs:
            raise InputError(f"{source}: there are no pairs in it. Write two words a line.")

    def __bool__(self) -> bool:
        return bool(self.pairs)

    def digest(self) -> str:
        """Names the pairs in the signature, whatever their order."""
        lines = sorted({"\t".join(sorted(pair)) for pair in self.pairs})
        return hashlib.sha256(ascii(lines).encode()).hexdigest()[:8] if lines else "none"

    def lookup(self, normalizer: Normalizer) -> dict[str, set[str]]:
        """Each word's partners, in both directions, normalized as the transcripts are."""
        partners: dict[str, set[str]] = {}
        for pair in self.pairs:
            one, other = (" ".join(normalizer.words(word)) for word in pair)
            partners.setdefault(one, set()).add(other)
            partners.setdefault(other, set()).add(one)
        return partners


def _numbered(pairs: Iterable[object]) -> Iterator[tuple[str, object]]:
    return ((f"Accepted pair {number}", pair) for number, pair in enumerate(pairs, start=1))


def _file_entries(path: Path) -> Iterator[tuple[str, object]]:
    for number, line in enumerate(read_lines(path), start=1):
        words = re.findall(r'[^\s,;"]+', line)
        if words and not words[0].startswith("#"):
            yield f"{path}, line {number}", words


def _checked(place: str, entry: object) -> tuple[str, str]:
    if not isinstance(entry, list | tuple) or len(entry) != 2 or not all(isinstance(word, str) for word in entry):
        raise InputError(f"{place}: expected two words, such as 'व्हाट्सएप WhatsApp', but found {entry!r}.")
    sides = [normalizer_for(Conventions()).words(word) for word in entry]
    for given, words in zip(entry, sides, strict=True):
        if len(words) != 1:
            raise InputError(f"{place}: {given!r} is {len(words)} words once normalized. Pair one word with one word.")
    if script_of[sides[0][0]] == script_of[sides[1][0]] != MIXED:
        raise InputError(
            f"{place}: {entry[0]!r} and {entry[1]!r} are in one script, where only equal words match. "
            "Remove the pair (or the header, if it is one)."
        )
    return entry[0].strip(), entry[1].strip()
