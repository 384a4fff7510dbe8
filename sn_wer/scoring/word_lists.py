"""The user's own lists: pairs to accept, and words to ignore."""

import csv
import hashlib
import os
import re
from collections.abc import Iterable, Iterator

from sn_wer.errors import InputError
from sn_wer.text.lines import read_lines
from sn_wer.text.normalize import Conventions, normalizer_for

PairSource = str | os.PathLike[str] | Iterable[tuple[str, str]]
WordSource = str | os.PathLike[str] | Iterable[str]

LONGEST_PHRASE = 20


def digest(entries: Iterable[object]) -> str:
    """Names a list in the signature, whatever its order."""
    lines = sorted(set(map(ascii, entries)))
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:8] if lines else "none"


def read_pairs(source: PairSource | None) -> list[tuple[str, str]]:
    """From a file of one pair a line, or from tuples."""
    pairs = []
    for place, entry in _entries(source, "Accepted pair"):
        sides = _two_sides(entry) if isinstance(source, str | os.PathLike) and isinstance(entry, str) else entry
        if not isinstance(sides, list | tuple) or len(sides) != 2:
            raise InputError(
                f"{place}: expected two words, such as 'व्हाट्सएप WhatsApp', or two phrases with a tab or a comma "
                f"between them, but found {entry!r:.80}."
            )
        one, other = sorted(_phrase(place, side) for side in sides)
        pairs.append((one, other))
    return pairs


def read_phrases(source: WordSource | None, name: str) -> list[str]:
    """From a file of words or phrases, one a line or with commas between them, or from strings."""
    is_file = isinstance(source, str | os.PathLike)
    return [
        _phrase(place, phrase)
        for place, entry in _entries(source, name)
        for phrase in (_cells(str(entry)) if is_file else [entry])
    ]


def _entries(source: PairSource | WordSource | None, name: str) -> Iterator[tuple[str, object]]:
    if not isinstance(source, str | os.PathLike):
        entries = () if source is None else source.items() if isinstance(source, dict) else source
        yield from ((f"{name} {number}", entry) for number, entry in enumerate(entries, start=1))
        return
    lines = [(number, line.strip()) for number, line in enumerate(read_lines(source), start=1)]
    filled = [(f"{source}, line {number}", line) for number, line in lines if _cells(line) and line[0] != "#"]
    if not filled:
        raise InputError(f"{source}: there is nothing in it. Write one {name.lower()} a line.")
    yield from filled


def _cells(line: str) -> list[str]:
    # A comma between digits groups them.
    separator = next((sign for sign in "\t;" if sign in line), "," if re.search(r"(?<!\d),|,(?!\d)", line) else "\t")
    cells = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells if cell.strip()]


def _two_sides(line: str) -> list[str]:
    cells = _cells(line)
    return cells if len(cells) > 1 else next(csv.reader([" ".join(line[:10_000].split())], delimiter=" "))


def _phrase(place: str, text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"{place}: {text!r:.80} is not text.")
    if not 0 < (count := len(normalizer_for(Conventions()).words(text))) <= LONGEST_PHRASE:
        raise InputError(f"{place}: {text!r:.80} is {count} words once normalized. Give from 1 to {LONGEST_PHRASE}.")
    return text.strip()
