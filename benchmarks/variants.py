"""Measure lexical WER on near words in one script, which may be two spellings of one word or two words.

DATA holds dakshina/ (the release) and systems/*.jsonl, whose rows have a language, a reference and a prediction.
The pairs are words that people romanized alike, or that one transcript has in place of another's, so the different
words among them are the hardest. Seven tenths are for tuning. A sample of the rest is model-labelled, and is scored.
"""

import argparse
import json
import zlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

from rapidfuzz.distance import Levenshtein

import sn_wer
from benchmarks import dakshina
from benchmarks.parts import part_of
from sn_wer.languages.registry import LANGUAGES
from sn_wer.reports.tables import TABLE_STYLES, Table, draw, percent
from sn_wer.text.normalize import normalizer_for
from sn_wer.text.writing_systems import script_of

Pair = tuple[str, str]

_MOST_EDITS = 3
_LABELS = Path(__file__).with_name("variant-labels.txt")


def name_of(pair: Pair) -> str:
    """Labels are kept under this, so that the project holds none of the data's words."""
    return f"{zlib.crc32(' '.join(pair).encode()):08x}"


def _romanized_alike(folder: Path, code: str) -> Iterator[Pair]:
    """Words for which people wrote the same Latin letters."""
    words_of = normalizer_for(LANGUAGES[code].conventions()).words
    rows = [row for split in ("train", "dev") for row in set(dakshina.romanized_words(folder, code, split))]
    natives = defaultdict(set)
    for native, latin in [*rows, *zip(*dakshina.sentences(folder, code), strict=True)]:
        if len(own := words_of(native)) == len(spellings := words_of(latin)):
            for word, spelling in zip(own, spellings, strict=True):
                natives[spelling].add(word)
    return (pair for words in natives.values() for pair in combinations(words, 2))


def _substituted(folder: Path, code: str) -> Iterator[Pair]:
    """Words that a recognizer or a second transcriber wrote in each other's place."""
    words_of = normalizer_for(LANGUAGES[code].conventions()).words
    lines = (line for path in folder.glob("*.jsonl") for line in path.read_text(encoding="utf-8").splitlines())
    for row in (row for row in map(json.loads, lines) if row["language"] == code):
        one, other = words_of(row["reference"]), words_of(row["prediction"])
        edits = Levenshtein.editops(one, other)
        yield from ((one[edit.src_pos], other[edit.dest_pos]) for edit in edits if edit.tag == "replace")


def candidates(data: Path, code: str) -> list[Pair]:
    """In the order of their names, so that the first few are a random sample."""
    pairs = [*_substituted(data / "systems", code)]
    if (data / "dakshina" / code).is_dir():
        pairs += _romanized_alike(data / "dakshina", code)
    near = {
        (min(one, other), max(one, other))
        for one, other in pairs
        if script_of[one] == script_of[other] == LANGUAGES[code].script
        and Levenshtein.distance(one, other) <= min(_MOST_EDITS, max(len(one), len(other)) // 2)
    }
    return sorted(near, key=name_of)


def _labels() -> dict[str, dict[str, str]]:
    """For each language, the label of each pair's name."""
    labels: dict[str, dict[str, str]] = defaultdict(dict)
    for code, label, *names in map(str.split, _LABELS.read_text(encoding="utf-8").splitlines()[1:]):
        labels[code] |= dict.fromkeys(names, label)
    return labels


def _counted(pairs: list[Pair], code: str) -> int:
    references, predictions = zip(*pairs, strict=True)
    return sn_wer.score(references=references, predictions=predictions, language=code).lexical_errors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--format", choices=TABLE_STYLES, default="text")
    parser.add_argument("--tuning", metavar="LANGUAGE", help="print this language's tuning pairs instead, as a TSV")
    arguments = parser.parse_args()
    if code := arguments.tuning:
        pairs = (pair for pair in candidates(arguments.data, code) if part_of(pair[0]) != "report")
        print("reference\tprediction", *map("\t".join, pairs), sep="\n")
        return
    counts = {}
    for code, labels in _labels().items():
        kept = [pair for pair in candidates(arguments.data, code) if part_of(pair[0]) == "report"]
        same, other = ([pair for pair in kept if labels.get(name_of(pair)) == own] for own in ("same", "different"))
        if same and other:
            hidden = len(other) - _counted(other, code)
            counts[LANGUAGES[code].name] = [len(same), _counted(same, code), len(other), hidden]
    if not counts:
        parser.error(f"{arguments.data} holds none of the labelled pairs")
    counts["All"] = list(map(sum, zip(*counts.values(), strict=True)))
    rows = [
        [name, f"{same:,}", percent(false / same), f"{other:,}", percent(hidden / other)]
        for name, (same, false, other, hidden) in counts.items()
    ]
    header = ["Language", "One word", "False errors", "Two words", "Missed errors"]
    print(draw([Table("Lexical WER within one script", header, rows)], arguments.format))


if __name__ == "__main__":
    main()
