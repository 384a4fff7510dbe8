"""The loops that take short cuts, each against a plain way to the same answer."""

import random
import subprocess
import sys
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

import sn_wer
from sn_wer.languages.number_names import Part, Role
from sn_wer.languages.registry import LANGUAGES
from sn_wer.matching.arrays import integer_memo
from sn_wer.matching.arrays.grid import Grid
from sn_wer.matching.arrays.integers import ints
from sn_wer.matching.arrays.rows import Rows
from sn_wer.matching.arrays.vocabulary import END, Vocabulary
from sn_wer.matching.letter_costs.costs import ALLOWANCE
from sn_wer.matching.letter_costs.likeliest import likeliest_spelling
from sn_wer.matching.letter_costs.matcher import Matcher
from sn_wer.matching.letter_costs.routes import latin_route
from sn_wer.matching.link import Link
from sn_wer.matching.number_reading import dictation
from sn_wer.matching.number_reading.pieces import Cutter
from sn_wer.matching.sources import spacing
from sn_wer.scoring import aligner, ladder
from sn_wer.scoring.distances import word_distances


def rows_of(texts):
    return Rows.of(ints([code for text in texts for code in (*map(ord, text), END)]))


@given(st.lists(st.tuples(st.text("abc", max_size=300), st.text("abcd", max_size=300)), min_size=1, max_size=5))
def test_distances_of_short_rows_are_rapidfuzzs(pairs):
    sides = [rows_of(side) for side in zip(*pairs, strict=True)]
    assert word_distances(*sides).tolist() == [Levenshtein.distance(*pair) for pair in pairs]


@pytest.mark.parametrize("seed", range(24))
def test_distances_of_long_rows_are_rapidfuzzs(seed):
    """With a stretch lost or added, so that the best path leaves the diagonal, and in another alphabet or the same."""
    generator = random.Random(seed)
    words = ["".join(generator.choices("abcdefgh", k=generator.randint(1, 7))) for _ in range(1500)]
    share = generator.choice([0.001, 0.05, 0.3, 1])
    heard = [generator.choice(words) if generator.random() < share else word for word in words]
    heard = [word.upper() if seed % 3 == 0 and generator.random() < 0.95 else word for word in heard]
    cut, lost = generator.choice([0, 700, 1100]), generator.choice([0, 10, 400])
    heard[cut : cut + lost] = generator.choices(words, k=generator.choice([0, 10, 900]))
    pair = " ".join(words), " ".join(heard)
    assert word_distances(rows_of(pair), rows_of(pair[::-1])).tolist() == [Levenshtein.distance(*pair)] * 2


@pytest.mark.parametrize("seed", range(3))
def test_leaving_cells_out_changes_no_count(seed, monkeypatch):
    generator = random.Random(seed)
    ways = ["घर", "ghar", "काम", "घरकाम", "gharkaam", "उस ने", "usne", "उसने", "500", "पाँच सौ", "हूँ", "हूं", "ने", "x"]
    references = [generator.choices(ways, k=generator.randint(0, 14)) for _ in range(300)]
    predictions = [
        [heard for word in words for heard in generator.choice([[word]] * 3 + [[], generator.choices(ways, k=2)])]
        for words in references
    ]
    texts = {"references": list(map(" ".join, references)), "predictions": list(map(" ".join, predictions))}
    pruned = sn_wer.score(**texts, language="hi", details=True)
    assert pruned.spacing_errors and pruned.number_errors

    ties = {"lexical_deletions": 0, "lexical_insertions": 0}  # paths with as few errors may differ in these

    def every_split(shapes, facing, find=spacing.proposed_spans):
        facing.errors = facing.errors + 1000 * (facing.errors > 0)
        return find(shapes, facing)

    def in_every_cell(grid, reference, looks, _):
        return aligner.Aligner(grid, reference, looks, np.full((len(grid.reference), 2), aligner.NO_JUMP))

    monkeypatch.setattr(spacing, "proposed_spans", every_split)
    monkeypatch.setattr(ladder, "Aligner", in_every_cell)
    whole = sn_wer.score(**texts, language="hi", details=True)
    assert [row.counts._replace(**ties) for row in whole.utterances] == [
        row.counts._replace(**ties) for row in pruned.utterances
    ]


@given(st.data())
def test_a_smaller_grid_has_just_the_wanted_cells(data):
    size = 12
    bounds = st.lists(st.integers(0, size), min_size=size, max_size=size).map(sorted)
    flags = st.lists(st.booleans(), min_size=size, max_size=size).map(np.array)
    low, high = np.sort([data.draw(bounds), data.draw(bounds)], axis=0)
    grid = Grid.within(np.arange(size) + 2, np.arange(size) + 20, low, high)
    references, predictions = data.draw(flags), data.draw(flags)

    def cells(own):
        places = ((p, q) for p in range(len(own.reference)) for q in range(own.low[p], own.high[p]))
        return {(own.reference[p], own.prediction[q], own.offsets[p] + q) for p, q in places if own.prediction[q]}

    wanted = {cell for cell in cells(grid) if references[cell[0] - 2] and predictions[cell[1] - 20]}
    assert cells(grid.facing_each_other(references, predictions)) == wanted
    assert (grid.links == Link.NONE).all()


@pytest.mark.parametrize("code", ["hi", "ta", "ur"])
def test_outlines_refuse_no_pair_that_the_search_accepts(code):
    language, vocabulary = LANGUAGES[code], Vocabulary()
    text = (
        "school skool station steshan chair cher theatre thing judge jaj vision ghar kaam kam kām xerox bjp tv upi "
        "shop shaap officil phone fon hour aur queen kween bankon email mobile rājā hai he yah ye knife naif"
    )
    latin = text.split()
    natives = vocabulary.numbers(likeliest_spelling(word, language) for word in latin)
    spelled, matcher = vocabulary.numbers(latin), Matcher(latin_route(language), vocabulary)
    pairs = ints(list(product(natives, spelled)))
    accepted = matcher.cheapest_ways(matcher.prepared(natives, spelled), pairs).totals <= ALLOWANCE
    assert accepted.sum() > len(latin)
    for reference_is_native, sides in ((True, (natives, spelled)), (False, (spelled, natives))):
        low = np.zeros(len(latin), np.int64)
        grid, matcher = Grid.within(*sides, low, low + len(latin)), Matcher(latin_route(language), vocabulary)
        matcher.mark(grid, Link.SCRIPT, reference_is_native=reference_is_native)
        marked = (grid.links == Link.SCRIPT).reshape(len(latin), -1)
        assert (marked if reference_is_native else marked.T).ravel().tolist() == accepted.tolist()


def test_words_are_cut_into_listed_pieces_only():
    words = ["dosau", "dosaux", "dovsau", "dassau", "dasau", "sa", "𝐝o"]
    found = Cutter(["do", "das", "sau"]).cut(words)
    assert set(found) == {"dosau", "dovsau", "dassau", "dasau"}
    assert [piece.text for piece in found["dovsau"]] == ["do", "sau"]


def test_a_later_process_scores_without_numbas_compiler():
    program = (
        "import sys, sn_wer; result = sn_wer.score(references='दो सौ रेल गाड़ी हूँ', predictions='200 railgadi हूं');"
        "print(result.lexical_errors, 'numba.np.linalg' in sys.modules)"
    )
    outputs = [subprocess.check_output([sys.executable, "-c", program], text=True) for _ in range(2)]
    assert outputs[1] == "0 False\n"


@given(st.text("0123", min_size=1, max_size=15), st.lists(st.text("0123", min_size=1, max_size=2), min_size=1))
def test_the_distance_of_dictated_digits_is_rapidfuzzs(written, said):
    def packed(digits):
        return dictation.packed_digits([(Part(Role.NUMERAL, name=digits),)])

    dictation.start_comparing(costs := np.empty(dictation.MOST_DIGITS + 1, np.int64))
    least = [dictation.add_said(packed(written), packed(word), costs) for word in said]
    assert costs[len(written)] == Levenshtein.distance(written, "".join(said)) >= max(least)


@given(st.lists(st.lists(st.integers(-3, 60), max_size=40)))
def test_a_memo_of_integers_computes_each_key_once_and_may_be_asked_meanwhile(batches):
    asked = []

    def squares(keys):
        def compute(new):
            asked.extend(keys[new].tolist())
            if (keys[new] > 50).any():
                assert squares(np.arange(-9, -5)).tolist() == [81, 64, 49, 36]
            return keys[new] ** 2

        return memo.values(keys, compute)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(integer_memo, "_FIRST_SLOTS", 4)
        memo = integer_memo.IntegerMemo()
    for keys in batches:
        assert squares(np.array(keys, np.int64)).tolist() == [key**2 for key in keys]
    assert len(asked) == len(set(asked))
