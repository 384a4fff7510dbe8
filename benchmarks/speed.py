"""CPU time beside `jiwer.wer` on the same input, and peak memory, on Dakshina's Hindi with a fifth of the words wrong.

Each workload runs in a new process, so caches are cold. We go first, so that the peak is ours and not jiwer's.
"""

import argparse
import multiprocessing
import random
import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path

import jiwer

import sn_wer
from benchmarks import dakshina

_WRONG_SHARE = 0.2
_Texts = tuple[list[str], list[str]]


def _utterances(folder: Path, count: int, *, romanized: bool) -> _Texts:
    """Distinct utterances, each the start of one sentence and the end of another."""
    rows = [(native.split(), roman.split()) for native, roman in zip(*dakshina.sentences(folder, "hi"), strict=True)]
    sentences = [list(zip(native, roman, strict=True)) for native, roman in rows if len(native) == len(roman)]
    tokens = [pair for sentence in sentences for pair in sentence]
    generator = random.Random(0)
    made: dict[str, str] = {}
    while len(made) < count:
        one, other = generator.sample(sentences, 2)
        pairs = one[: len(one) // 2] + other[len(other) // 2 :]
        heard = (generator.choice(tokens) if generator.random() < _WRONG_SHARE else pair for pair in pairs)
        made[" ".join(native for native, _ in pairs)] = " ".join(pair[romanized] for pair in heard)
    return list(made), list(made.values())


def _long_pair(folder: Path, words: int) -> _Texts:
    references, predictions = _utterances(folder, words // 8, romanized=True)
    return [" ".join(" ".join(references).split()[:words])], [" ".join(" ".join(predictions).split()[:words])]


def _loops(folder: Path, count: int) -> _Texts:
    references, predictions = _utterances(folder, count, romanized=True)
    firsts = [prediction.split()[0] for prediction in predictions]
    return references, [f"{word} " * 400 if index % 2 else (word * 5000)[:5000] for index, word in enumerate(firsts)]


WORKLOADS: dict[str, Callable[[Path], _Texts]] = {
    "100,000 utterances in one script": lambda folder: _utterances(folder, 100_000, romanized=False),
    "10,000 romanized": lambda folder: _utterances(folder, 10_000, romanized=True),
    "100,000 romanized": lambda folder: _utterances(folder, 100_000, romanized=True),
    "one romanized pair of 50,000 words": lambda folder: _long_pair(folder, 50_000),
    "10,000 model loops": lambda folder: _loops(folder, 10_000),
}


def _measure(name: str, folder: Path) -> str:
    references, predictions = WORKLOADS[name](folder)
    started = time.process_time()
    sn_wer.score(references=references, predictions=predictions, language="hi").as_dict()
    ours = time.process_time() - started
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    started = time.process_time()
    jiwer.wer(references, predictions)
    theirs = time.process_time() - started
    return f"| {name} | {ours:.2f} s | {theirs:.2f} s | {ours / theirs:.2f} | {megabytes:.0f} MB |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the unpacked Dakshina release")
    folder = parser.parse_args().folder
    print("| Work | SN-WER | jiwer | Ratio | Peak memory |\n|---|--:|--:|--:|--:|")
    for name in WORKLOADS:
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            print(pool.apply(_measure, (name, folder)), flush=True)


if __name__ == "__main__":
    main()
