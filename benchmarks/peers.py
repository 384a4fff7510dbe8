"""Set lexical WER beside other scorers, on pairs that are right and pairs that are wrong. It needs scribe-eval.

A right pair is a false error if a scorer finds any error in it, and a wrong pair is missed if it finds none.
"""

import argparse
import random
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path

import jiwer
import kaldialign
import scribe
from transformers.models.whisper.english_normalizer import BasicTextNormalizer

import sn_wer
from benchmarks import dakshina
from benchmarks.parts import part_of, rows_of
from sn_wer.reports.tables import TABLE_STYLES, Table, draw, percent
from sn_wer.validation.near_misses import neighbours_in

Row = tuple[str, str, str]
"""A reference, a prediction and their language."""

_LANGUAGES = ("hi", "bn", "ta", "kn", "ml", "ur")
_ROWS_A_LANGUAGE = 500
_whisper_normalizer = BasicTextNormalizer()


def _by_sn_wer(rows: list[Row]) -> list[bool]:
    references, predictions, languages = zip(*rows, strict=True)
    result = sn_wer.score(references=references, predictions=predictions, language=languages, details=True)
    return [row.counts.lexical_errors > 0 for row in result.utterances or ()]


def _row_by_row(errors: Callable[[str, str], float]) -> Callable[[list[Row]], list[bool]]:
    return lambda rows: [errors(reference, prediction) > 0 for reference, prediction, _ in rows]


SCORERS = {
    "Lexical WER": _by_sn_wer,
    "jiwer, with Whisper's normalizer": _row_by_row(lambda *pair: jiwer.wer(*map(_whisper_normalizer, pair))),
    "kaldialign": _row_by_row(
        lambda one, other: kaldialign.edit_distance(one.split(), other.split(), merge_compounds=True)["total"]
    ),
    "scribe-eval": _row_by_row(lambda *pair: scribe.compute_wer_scribe(scribe.text_error_rates(*pair))),
}


def _from_dakshina(folder: Path, language: str) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    words, generator = dakshina.lexicon(folder, language, "dev"), random.Random(0)
    lexicon = {**dakshina.lexicon(folder, language, "train"), **words}
    near = [(word, generator.choice(others)) for word, others in neighbours_in(lexicon).items() if word in words]
    sentences = (text.split() for text in dakshina.sentences(folder, language)[0])
    neighbours = [pair for own in sentences for pair in pairwise(own) if all(word in lexicon for word in pair)]
    yield "Right: a word in Latin letters", dakshina.romanized_words(folder, language, "dev")
    yield "Right: two words written as one", [(" ".join(pair), "".join(pair)) for pair in neighbours]
    yield "Wrong: a word one letter away", near
    yield (
        "Wrong: that word in Latin letters",
        [(word, generator.choice(sorted(lexicon[other]))) for word, other in near],
    )


def _sets(data: Path) -> dict[str, list[Row]]:
    sets: dict[str, list[Row]] = {}
    for language in _LANGUAGES:
        for name, pairs in _from_dakshina(data / "dakshina", language):
            sample = random.Random(0).sample(pairs, min(len(pairs), _ROWS_A_LANGUAGE))
            sets.setdefault(name, []).extend((*pair, language) for pair in sample)
    for name, files in {
        "Right: another spelling in one script": "same/*.variants.tsv",
        "Right: digits for number words": "same/*.numbers.tsv",
        "Wrong: the digits of a near number": "different/*.numbers.tsv",
    }.items():
        rows = ((row[0], row[1], path.name.partition(".")[0]) for path in data.glob(files) for row in rows_of(path))
        if kept := [row for row in rows if part_of(row[0]) == "report"]:
            sets[name] = kept
    return sets


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with dakshina/, and with same/ and different/")
    parser.add_argument("--format", choices=TABLE_STYLES, default="text")
    arguments = parser.parse_args()
    lines = []
    for name, rows in sorted(_sets(arguments.data).items(), key=lambda item: item[0].partition(":")[0]):
        mistaken = (scorer(rows).count(name.startswith("Right")) for scorer in SCORERS.values())
        lines.append([name, f"{len(rows):,}", *(percent(count / len(rows)) for count in mistaken)])
    print(draw([Table("Pairs that each scorer judges wrongly", ["Pairs", "Count", *SCORERS], lines)], arguments.format))


if __name__ == "__main__":
    main()
