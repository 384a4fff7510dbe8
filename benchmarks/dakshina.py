"""Read a folder with the Dakshina release (Roark et al. 2020): LANGUAGE/romanized and LANGUAGE/lexicons."""

from collections import defaultdict
from pathlib import Path


def sentences(folder: Path, language: str, split: str = "dev") -> tuple[list[str], list[str]]:
    """The native sentences, and people's romanizations of them."""
    stem = folder / language / "romanized" / f"{language}.romanized.rejoined.{split}"
    native, roman = (
        Path(f"{stem}.{side}.txt").read_text(encoding="utf-8").removesuffix("\n").split("\n")
        for side in ("native", "roman")
    )
    return native, roman


def romanized_words(folder: Path, language: str, split: str) -> list[tuple[str, str]]:
    """Each word with a Latin spelling, once for each person who wrote it so."""
    path = folder / language / "lexicons" / f"{language}.translit.sampled.{split}.tsv"
    lines = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return [(native, latin) for native, latin, people in lines for _ in range(int(people))]


def lexicon(folder: Path, language: str, split: str) -> dict[str, set[str]]:
    spellings = defaultdict(set)
    for native, latin in romanized_words(folder, language, split):
        spellings[native].add(latin)
    return spellings
