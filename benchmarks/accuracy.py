"""Measure both sides of accuracy on Dakshina, for the default method and the paper's three.

Left: SN-WER of correct sentences, romanized by people.
Hidden: the share of near misses that score as right. A near miss is a word against a romanization of a word one
edit away, with which it shares no attested spelling.
Any neighbour: the same for the default method, but with words that do share a spelling (कम and काम) as well.
This is the benefit of the doubt that a romanizing system gets on one-letter errors, and a native one does not.
"""

import argparse
import random
from pathlib import Path

import sn_wer
from benchmarks import dakshina
from sn_wer.languages.registry import LANGUAGES
from sn_wer.matching.likeliest import likeliest_spelling
from sn_wer.reports.tables import TABLE_STYLES, Table, draw, percent
from sn_wer.scoring.scorer import METHODS
from sn_wer.validation.near_misses import Lexicon, near_misses, neighbours_in

Pairs = list[tuple[str, str]]


def _sn_wer(pairs: Pairs, language: str, method: str = "spelling") -> float | None:
    references, predictions = zip(*pairs, strict=True)
    try:
        return sn_wer.score(references=references, predictions=predictions, language=language, method=method).sn_wer
    except sn_wer.InputError:  # the method cannot write this language, or is not installed
        return None


def _hidden(pairs: Pairs, language: str, method: str = "spelling") -> str:
    rate = _sn_wer(pairs, language, method)
    return percent(None if rate is None else max(1 - rate, 0))


def _any_neighbour(lexicon: Lexicon, words: Lexicon) -> Pairs:
    """Like near misses, but with no regard for whether the two words share a spelling."""
    generator = random.Random(0)
    neighbours = neighbours_in({word: {word} for word in lexicon})
    return [
        (word, generator.choice(sorted(lexicon[generator.choice(neighbours[word])])))
        for word in words
        if word in neighbours
    ]


def _row(folder: Path, language: str, split: str, count: int) -> list[str]:
    sentences = list(zip(*dakshina.sentences(folder, language, split), strict=True))[:count]
    words = dakshina.lexicon(folder, language, split)
    lexicon = {**dakshina.lexicon(folder, language, "train"), **words}
    misses = [pair for pair in near_misses(lexicon, random.Random(0)) if pair[0] in words]
    return [
        LANGUAGES[language].name,
        *(percent(_sn_wer(sentences, language, method)) for method in METHODS),
        *(_hidden(misses, language, method) for method in METHODS),
        _hidden(_any_neighbour(lexicon, words), language),
    ]


def _urdu_script_note(folder: Path, split: str) -> str:
    """Hindi near misses, written in Urdu script by the table's own cheapest spellings."""
    urdu = LANGUAGES["ur"]
    # Words that differ in a nukta alone are mostly one word.
    words = [word for part in ("train", split) for word in dakshina.lexicon(folder, "hi", part) if "़" not in word]
    misses = list(near_misses({word: {likeliest_spelling(word, urdu)} for word in words}, random.Random(0)))
    return f"Hindi near misses in Urdu script: {_hidden(misses, 'hi')} of {len(misses):,} hidden."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="the unpacked Dakshina release")
    parser.add_argument("languages", nargs="*", help="default: all in the folder")
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    parser.add_argument(
        "--sentences", type=int, default=2000, help="dev sentences after the first 2,000 were fitted on"
    )
    parser.add_argument("--format", choices=TABLE_STYLES, default="text")
    arguments = parser.parse_args()
    languages = arguments.languages or [code for code in LANGUAGES if (arguments.folder / code).is_dir()]
    if not languages:
        parser.error(f"{arguments.folder} holds no language folder of Dakshina's")
    rows = [_row(arguments.folder, language, arguments.split, arguments.sentences) for language in languages]
    header = ["Language", *(f"{side}: {method}" for side in ("Left", "Hidden") for method in METHODS), "Any neighbour"]
    notes = [_urdu_script_note(arguments.folder, arguments.split)] if "hi" in languages else []
    print(draw([Table(f"Dakshina, {arguments.split}", header, rows, notes)], arguments.format))


if __name__ == "__main__":
    main()
