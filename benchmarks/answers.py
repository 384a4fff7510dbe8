"""Check what `compare` says beside its verdict: suspect references, the utterances needed, and each group's best.

    python -m benchmarks.answers TABLE [TABLE ...]

Each table holds three real systems or more, on the same clips.
"""

import argparse
import random
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from statistics import median
from typing import NamedTuple

from sn_wer.analysis import Comparison, Resampling, compare, score_rows
from sn_wer.files import Row, read_systems, rows_from_lists
from sn_wer.reports.tables import Table, draw, percent

PLANTED, PLANTINGS = 10, 20
TRIALS = 200
MOST_DRAWN = 1500
GROUPS = 5
_RESAMPLING = Resampling(resamples=1000)


class Clips(NamedTuple):
    references: list[str]
    languages: list[str | None]
    predictions: dict[str, list[str]]

    def of(self, *names: str) -> "Clips":
        return self._replace(predictions={name: self.predictions[name] for name in names})

    def among(self, rows: list[int]) -> "Clips":
        predictions = {name: [texts[row] for row in rows] for name, texts in self.predictions.items()}
        return Clips([self.references[row] for row in rows], [self.languages[row] for row in rows], predictions)

    def compared(self, **columns: list[int]) -> Comparison:
        def rows(texts: list[str]) -> Iterator[Row]:
            return rows_from_lists(
                predictions=texts, references=self.references, language=self.languages, columns=columns
            )

        systems = [score_rows(rows(texts), name, keep=columns) for name, texts in self.predictions.items()]
        return compare(systems, columns, _RESAMPLING)


def clips_in(path: Path) -> Clips:
    systems = {name: {row.id: row.pair for row in rows} for name, rows in read_systems(path).items()}
    first = next(iter(systems.values()))
    return Clips(
        [pair.references[0] for pair in first.values()],
        [pair.language.code if pair.language else None for pair in first.values()],
        {name: [pairs[key].prediction for key in first] for name, pairs in systems.items()},
    )


def planted_and_found(clips: Clips, kind: str, seed: int) -> int:
    """Spoil one random word in some references. It is found if its row gains a suspect that holds the word."""
    generator, references = random.Random(seed), clips.references.copy()
    words, planted = sorted({word.lower() for text in references for word in text.split() if word.isalpha()}), {}
    places = {
        row: [at for at, word in enumerate(text.split()) if word.isalpha()] for row, text in enumerate(references)
    }
    for row in generator.sample([row for row, own in places.items() if len(own) > 1], PLANTED):
        own, place = references[row].split(), generator.choice(places[row])
        true, false = own[place].lower(), generator.choice([word for word in words if word != own[place].lower()])
        own[place] = {"wrong": false, "missing": "", "extra": f"{false} {true}"}[kind]
        references[row], planted[str(row + 1)] = " ".join(own), true if kind == "missing" else false
    suspects = clips._replace(references=references).compared().suspect_references
    side = "suggestion" if kind == "missing" else "reference"
    return len({one.id for one in suspects if planted.get(one.id) in getattr(one, side).split()})


def power(clips: Clips) -> tuple[int, float] | None:
    """The estimate for the two best systems, and how often that many of these clips, drawn again, show their lead."""
    lead = clips.compared().lead
    if not lead.utterances_needed or lead.utterances_needed > MOST_DRAWN:
        return None
    generator, shown = random.Random(0), 0
    for _ in range(TRIALS):
        again = clips.among(generator.choices(range(len(clips.references)), k=lead.utterances_needed)).compared()
        pair = (list(clips.predictions).index(name) for name in (lead.baseline, lead.system))
        shown += again.contests[next(pair), next(pair)].winner == lead.baseline
    return lead.utterances_needed, shown / TRIALS


def false_verdicts(clips: Clips) -> float:
    """How often some group has a loser, once two systems' transcripts are swapped at random to make them equals."""
    generator, found = random.Random(0), 0
    groups = [row % GROUPS for row in range(len(clips.references))]
    for _ in range(TRIALS):
        two = clips.of(*generator.sample(list(clips.predictions), 2)).predictions
        swapped = zip(*(generator.sample(texts, 2) for texts in zip(*two.values(), strict=True)), strict=True)
        equals = clips._replace(predictions=dict(zip(two, map(list, swapped), strict=True)))
        found += any(len(best) == 1 for best in equals.compared(group=groups).best_by["group"].values())
    return found / TRIALS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tables", nargs="+", type=Path)
    for path in parser.parse_args().tables:
        clips, rows = clips_in(path), []
        for kind in ("wrong", "missing", "extra"):
            found = [planted_and_found(clips, kind, seed) for seed in range(PLANTINGS)]
            rows.append(
                (f"Planted {kind} words found", f"{sum(found)} of {PLANTED * PLANTINGS}, at least {min(found)}")
            )
        pairs = filter(None, (power(clips.of(*names)) for names in combinations(clips.predictions, 2)))
        for name, powers in (("pairs", list(pairs)), ("all the systems", list(filter(None, [power(clips)])))):
            if powers:
                needed, shares = zip(*powers, strict=True)
                title = f"Leads shown among {name}: {len(powers)}, needing {min(needed)} to {max(needed)}"
                rows.append((title, " / ".join(map(percent, (min(shares), median(shares), max(shares))))))
        rows.append((f"A false verdict in any of {GROUPS} groups", percent(false_verdicts(clips))))
        print(draw([Table(path.name, ("Check", "Result"), rows, ["Three shares are the least, median and most."])]))


if __name__ == "__main__":
    main()
