"""Measure both sides of accuracy on Dakshina, for the default method and the paper's three.

False errors: SN-WER of correct sentences, romanized by people.
Missed errors: the share of near misses that score as right. A near miss is a word against a romanization of a word one
edit away, with which it shares no attested spelling.
Missed one-letter errors: the same, but with words that do share a spelling (कम and काम) as well. This is the benefit
of the doubt that a romanizing system gets, and a native one does not.

Unseen pairs: both sides again, on the lexicon's words that are in no dev sentence, training word list or --same file.

--same and --different take TSV files of references and predictions, each named with its language's code first. They
are measured on the part that tools/fit_costs.py leaves alone.
"""

import argparse
import random
from collections.abc import Callable
from pathlib import Path

import sn_wer
from benchmarks import dakshina
from benchmarks.parts import part_of, rows_of
from sn_wer.languages.registry import LANGUAGES
from sn_wer.matching.letter_costs.likeliest import likeliest_spelling
from sn_wer.reports.tables import TABLE_STYLES, Table, draw, percent
from sn_wer.scoring.scorer import METHODS
from sn_wer.text.normalize import normalizer_for
from sn_wer.validation.near_misses import Lexicon, near_misses, neighbours_in

Pairs = list[tuple[str, str]]


def _score(pairs: Pairs, language: str, method: str = "spelling", *, details: bool = False) -> sn_wer.Result | None:
    references, predictions = zip(*pairs, strict=True)
    try:
        return sn_wer.score(
            references=references, predictions=predictions, language=language, method=method, details=details
        )
    except sn_wer.InputError:  # the method cannot write this language, or is not installed
        return None


def _false(result: sn_wer.Result | None, measure: str = "sn_wer") -> str:
    return percent(None if result is None else getattr(result, measure))


def _missed(result: sn_wer.Result | None, measure: str = "sn_wer") -> str:
    """The share of pairs with no error. Where each pair is one word, the rate tells that without the details."""
    if rows := result and result.utterances:
        return percent(sum(not getattr(row, measure) for row in rows) / len(rows))
    return percent(None if result is None else max(1 - getattr(result, measure), 0))


def _any_neighbour(lexicon: Lexicon, words: Lexicon) -> Pairs:
    """Like near misses, but with no regard for whether the two words share a spelling."""
    generator = random.Random(0)
    neighbours = neighbours_in({word: {word} for word in lexicon})
    return [
        (word, generator.choice(sorted(lexicon[generator.choice(neighbours[word])])))
        for word in words
        if word in neighbours
    ]


def _dakshina_rows(folder: Path, language: str, split: str, count: int) -> tuple[list[str], list[str]]:
    """A language's false errors, and its missed errors."""
    sentences = list(zip(*dakshina.sentences(folder, language, split), strict=True))[:count]
    words = dakshina.lexicon(folder, language, split)
    lexicon = {**dakshina.lexicon(folder, language, "train"), **words}
    misses = [pair for pair in near_misses(lexicon, random.Random(0)) if pair[0] in words]
    rows = []
    for pairs, shown in ((sentences, _false), (misses, _missed)):
        default, *others = (_score(pairs, language, method) for method in METHODS)
        rows.append([LANGUAGES[language].name, shown(default), shown(default, "lexical_wer"), *map(shown, others)])
    return rows[0], [*rows[1], _missed(_score(_any_neighbour(lexicon, words), language))]


def unseen_pairs(folder: Path, language: str, split: str, seen_files: list[Path]) -> tuple[Pairs, Pairs]:
    """People's spellings of words outside the tuned text: against those words, and a training word near each."""
    train, words = (dakshina.lexicon(folder, language, part) for part in ("train", split))
    texts = [*train, *dakshina.sentences(folder, language)[0]]
    texts += [row[0] for path in seen_files if path.name.startswith(f"{language}.") for row in rows_of(path)]
    normalized = normalizer_for(LANGUAGES[language].conventions()).words
    seen = {word for text in texts for word in normalized(text)}
    right = [pair for pair in dakshina.romanized_words(folder, language, split) if seen.isdisjoint(normalized(pair[0]))]
    neighbours = neighbours_in({**train, **words})
    return right, [(other, latin) for word, latin in right for other in neighbours.get(word, ()) if other in train]


def _unseen_row(language: str, right: Pairs, wrong: Pairs) -> list[str]:
    default, *others = (_score(right, language, method) for method in METHODS)
    best = min((result for result in others if result), key=lambda result: result.sn_wer, default=None)
    missed = _score(wrong, language)
    false_errors = [f"{len(right):,}", _false(default), _false(default, "lexical_wer"), _false(best)]
    return [LANGUAGES[language].name, *false_errors, f"{len(wrong):,}", _missed(missed), _missed(missed, "lexical_wer")]


def _urdu_script_note(folder: Path, split: str) -> str:
    """Hindi near misses, written in Urdu script by the table's own cheapest spellings."""
    urdu = LANGUAGES["ur"]
    # Words that differ in a nukta alone are mostly one word.
    words = [word for part in ("train", split) for word in dakshina.lexicon(folder, "hi", part) if "़" not in word]
    misses = list(near_misses({word: {likeliest_spelling(word, urdu)} for word in words}, random.Random(0)))
    return f"Hindi near misses in Urdu script: {_missed(_score(misses, 'hi'))} of {len(misses):,} are missed."


def _files_table(title: str, paths: list[Path], shown: Callable[[sn_wer.Result | None, str], str]) -> Table:
    rows = []
    for path in paths:
        pairs = [(row[0], row[1]) for row in rows_of(path) if part_of(row[0]) == "report"]
        result = _score(pairs, path.name.partition(".")[0], details=True)
        words = f"{result.reference_words:,}" if result else "n/a"
        rows.append([path.stem, words, shown(result, "sn_wer"), shown(result, "lexical_wer")])
    return Table(title, ["File", "Words", "SN-WER", "Lexical WER"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="the unpacked Dakshina release")
    parser.add_argument("languages", nargs="*", help="default: all in the folder")
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    parser.add_argument(
        "--sentences", type=int, default=2000, help="dev sentences after the first 2,000 were fitted on"
    )
    parser.add_argument("--same", type=Path, nargs="+", default=[], metavar="FILE", help="pairs that are right")
    parser.add_argument("--different", type=Path, nargs="+", default=[], metavar="FILE", help="pairs that are wrong")
    parser.add_argument("--format", choices=TABLE_STYLES, default="text")
    arguments = parser.parse_args()
    folder, split = arguments.folder, arguments.split
    languages = arguments.languages or [code for code in LANGUAGES if (folder / code).is_dir()]
    if not languages:
        parser.error(f"{folder} holds no language folder of Dakshina's")
    false, missed = zip(*(_dakshina_rows(folder, code, split, arguments.sentences) for code in languages), strict=True)
    header = ["Language", "SN-WER", "Lexical WER", *list(METHODS)[1:]]
    notes = [_urdu_script_note(folder, split)] if "hi" in languages else []
    unseen = [_unseen_row(code, *unseen_pairs(folder, code, split, arguments.same)) for code in languages]
    tables = [
        Table(
            "False and missed errors on unseen pairs",
            ["Language", "Right", *header[1:3], "Paper's best", "Wrong", *header[1:3]],
            unseen,
        ),
        Table(f"False errors on Dakshina, {split}", header, false),
        Table(f"Missed errors on Dakshina, {split}", [*header, "Missed one-letter errors"], missed, notes),
        _files_table("False errors in other sets", arguments.same, _false),
        _files_table("Missed errors in other sets", arguments.different, _missed),
    ]
    print(draw([table for table in tables if table.rows], arguments.format))


if __name__ == "__main__":
    main()
