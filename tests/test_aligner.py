"""Each rung's count is the true minimum, in a short row, in a corridor and among alternatives."""

import random
from itertools import product

import jiwer
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sn_wer
from sn_wer.languages.registry import LANGUAGES
from sn_wer.scoring import corridor
from tests.definition.ladder import errors_by_rung

# Each line is the same speech, written in several ways.
PHRASES = [
    ["कम", "kam", "کم"],
    ["काम", "kaam", "kam", "کام"],
    ["की", "ki"],
    ["घर", "ghar", "ghaर", "گھر"],
    ["हूँ", "हूं", "hoon"],
    ["ज़रा", "जरा", "zara"],
    ["उसने", "उस ने", "us ne", "usne"],
    ["घर काम", "घरकाम", "gharkaam"],
    ["पाँच सौ", "500", "paanch sau"],
    ["पाँच", "5", "पांच"],
    ["₹ 5", "5 रुपये", "पाँच रुपये"],
    ["ने", "ne"],
]
EDITS = ("substitution", "deletion", "insertion")


def score(reference, prediction, **settings):
    return sn_wer.score(references=[reference], predictions=[prediction], language="hi", **settings)


def on_each_rung(result):
    errors = [result.counts.sn_errors]
    for cause in (result.spelling_errors, result.spacing_errors, result.number_errors):
        errors.append(errors[-1] - cause)
    assert errors[-1] == result.lexical_errors
    return errors


def two_transcripts(generator, phrases):
    """Mostly the same speech on both sides, so that links are many and compete."""
    spoken = generator.choices(PHRASES, k=phrases)

    def heard(ways):
        return generator.choice([[ways]] * 4 + [[], [generator.choice(PHRASES)], [ways, generator.choice(PHRASES)]])

    return [" ".join(generator.choice(one) for ways in spoken for one in heard(ways)) for _ in range(2)]


@pytest.mark.parametrize("seed", range(4))
def test_every_rung_has_the_fewest_errors_that_its_links_allow(seed):
    generator = random.Random(seed)
    pairs = [two_transcripts(generator, generator.randint(1, 5)) for _ in range(40)]
    references, predictions = zip(*pairs, strict=True)
    rows = sn_wer.score(references=references, predictions=predictions, language="hi", details=True).utterances
    found = [on_each_rung(sn_wer.scoring.result.Rates(row.counts)) for row in rows]
    assert found == [errors_by_rung(*pair, LANGUAGES["hi"]) for pair in pairs]
    assert all(any(errors[rung] > errors[rung + 1] for errors in found) for rung in range(3))
    for row in rows:
        assert sum(step.kind in EDITS for step in row.lexical_alignment) == row.counts.lexical_errors
        if not row.counts.lexical_errors:
            assert " ".join(step.prediction for step in row.lexical_alignment).split() == row.prediction.split()


def test_a_word_cannot_borrow_the_link_of_one_that_it_resembles():
    assert score("kaam kam कम घर", "की घर کام").counts.sn_errors == 4


@pytest.mark.parametrize("seed", range(3))
def test_a_corridor_gives_what_the_whole_grid_gives(seed, monkeypatch):
    generator = random.Random(seed)
    reference, prediction = two_transcripts(generator, 700)
    skipped, invented = two_transcripts(generator, 150)[0], two_transcripts(generator, 90)[0]
    words = prediction.split()
    pair = f"{skipped} {reference}", " ".join([*words[:400], invented, *words[400:]])
    monkeypatch.setattr(corridor, "_STRETCH", 128)
    in_a_corridor = score(*pair, details=True)
    (row,) = in_a_corridor.utterances
    assert in_a_corridor.sn_wer == pytest.approx(jiwer.wer(row.rewritten_reference, row.rewritten_prediction))
    monkeypatch.setattr(corridor, "LONGEST_SHORT_ROW", 10_000)
    assert on_each_rung(in_a_corridor) == on_each_rung(score(*pair))


@given(st.text("abc", min_size=1, max_size=150), st.text("abc", min_size=1, max_size=150))
def test_the_narrowest_corridor_holds_a_cheapest_path(one, other):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(corridor, "LONGEST_SHORT_ROW", 0)
        patch.setattr(corridor, "MARGIN", 1)
        patch.setattr(corridor, "MOST_CELLS", 0)
        patch.setattr(corridor, "_STRETCH", 64)
        assert score(" ".join(one), " ".join(other)).sn_wer == pytest.approx(jiwer.wer(" ".join(one), " ".join(other)))


@pytest.mark.parametrize("seed", range(12))
def test_the_narrowest_corridor_holds_a_cheapest_path_past_a_lost_stretch(seed, monkeypatch):
    generator = random.Random(seed)
    words = generator.choices(["a", "b", "c", *map("w{}x".format, range(generator.choice([0, 200])))], k=900)
    heard = [generator.choice(words) if generator.random() < seed / 12 else word for word in words]
    heard[200 : generator.choice([200, 330, 800])] = ["noise"] * generator.choice([0, 140, 500])
    monkeypatch.setattr(corridor, "MARGIN", 1)
    monkeypatch.setattr(corridor, "MOST_CELLS", 0)
    monkeypatch.setattr(corridor, "_STRETCH", 64)
    pair = " ".join(words), " ".join(heard)
    assert score(*pair).sn_wer == pytest.approx(jiwer.wer(*pair))


@pytest.mark.parametrize(
    ("reference", "prediction", "paired"),
    [
        ("कल बाज़ार जाना", "कल बाजा", ("बाज़ार", "बाजा")),
        ("कल जाना बाज़ार", "कल बाजा", ("बाज़ार", "बाजा")),
        ("किताब", "vah kitaap hai", ("किताब", "kitaap")),
    ],
)
def test_wrong_words_that_look_alike_face_each_other(reference, prediction, paired):
    (row,) = score(reference, prediction, details=True).utterances
    assert ("substitution", *paired) in row.lexical_alignment


SLOTS = st.lists(
    st.lists(st.sampled_from(["", "कम", "काम", "घर", "घर काम", "kam", "हूँ"]), min_size=1, max_size=3),
    min_size=1,
    max_size=4,
)


@given(SLOTS, st.lists(st.sampled_from(["कम", "kam", "kaam", "ghar", "हूं", "की"]), max_size=5).map(" ".join))
def test_a_lattice_scores_as_the_best_of_all_its_paths(slots, prediction):
    paths = [score(" ".join(path), prediction).counts for path in product(*slots)]
    found = score(slots, prediction).counts
    for errors in ("errors", "sn_errors", "lexical_errors", "raw_errors"):
        assert getattr(found, errors) == min(getattr(path, errors) for path in paths)


@pytest.mark.parametrize(
    ("reference", "prediction", "errors", "words"),
    [
        ("{ यह / ये } घर { है / @ }", "ye ghar", 0, 2),
        ("{ यह / { वह / वो } वाला } घर", "वो वाला घर", 0, 3),
        ("{यह/ये} टेबल {table} 1/2", "ये टेबल 1/2", 0, 3),
        ("{ यह / ये } घर", "यह ये घर", 1, 2),
        (" ".join(["{ कम / घर }"] * 200), "ghar " * 200, 0, 200),
    ],
)
def test_alternatives_in_a_reference(reference, prediction, errors, words):
    result = score(reference, prediction)
    assert (result.counts.sn_errors, result.reference_words) == (errors, words)


@pytest.mark.parametrize("seed", range(4))
def test_a_long_row_with_rare_words_and_alternatives_gives_what_the_whole_grid_gives(seed, monkeypatch):
    generator, sides = random.Random(seed), ([], [])
    for stretch in range(50):
        reference, prediction = two_transcripts(generator, generator.choice([2, 2, 2, 12]))
        reference = f"{{ {reference} / {prediction} / @ }}" if seed % 2 and stretch % 9 == 0 else reference
        for side, text in zip(sides, (reference, prediction), strict=True):
            side += [f"w{stretch}a", text, f"w{stretch}b"] * (generator.random() > 0.1)
    in_a_corridor = score(*map(" ".join, sides)).counts
    monkeypatch.setattr(corridor, "LONGEST_SHORT_ROW", 10_000)
    whole = score(*map(" ".join, sides)).counts
    for name in ("errors", "sn_errors", "lexical_errors"):
        assert getattr(in_a_corridor, name) == getattr(whole, name)


@pytest.mark.parametrize("reference", ["{ a / b", "x {a/b c", "{ a b c d e f / g"])
def test_alternatives_that_are_never_closed_are_refused(reference):
    with pytest.raises(sn_wer.InputError, match="never closes"):
        score(reference, "a")


@pytest.mark.parametrize("reference", ["{the train ran at ninety km/h", "the train{/ran at ninety km h"])
def test_a_stray_brace_is_punctuation(reference):
    assert score(reference, "the train ran at ninety km h").wer == 0


@pytest.mark.parametrize("strays", ["", "alpha beta gamma"])
def test_dictated_numbers_find_their_digits_past_a_lost_stretch(strays):
    """A few rare words that match by chance must not pull the corridor away from the numbers."""
    generator, names = random.Random(0), "zero one two three four five six seven eight nine".split()  # noqa: SIM905
    numbers = [generator.choices(range(10), k=10) for _ in range(40)]
    said = [" ".join(names[digit] for digit in number) for number in numbers]
    written = [" ".join(map(str, number)) for number in numbers[10:]]
    said.insert(15, strays)
    written.insert(12, strays)
    result = sn_wer.score(references=" ".join(said), predictions=" ".join(written), language="en")
    assert result.lexical_errors == 100 + 2 * len(strays.split())


@pytest.mark.parametrize("digits_are_said", [True, False])
@pytest.mark.parametrize("frame", ["", "please note the next number "])
def test_a_long_dictation_with_wrong_digits_scores_as_its_numbers_do_one_by_one(digits_are_said, frame):
    generator, names = random.Random(2), "zero one two three four five six seven eight nine".split()  # noqa: SIM905
    numbers = [generator.choices(range(10), k=10) for _ in range(80)]
    heard = [[generator.randrange(10) if generator.random() < 0.08 else digit for digit in own] for own in numbers]
    forms = [lambda own: " ".join(names[digit] for digit in own), lambda own: "".join(map(str, own))]
    reference_form, prediction_form = forms if digits_are_said else forms[::-1]
    references = [frame + reference_form(own) for own in numbers]
    predictions = [""] * 20 + [frame + prediction_form(own) for own in heard[20:]]
    by_row = sn_wer.score(references=references, predictions=predictions, language="en")
    whole = sn_wer.score(references=" ".join(references), predictions=" ".join(predictions), language="en")
    assert whole.lexical_errors == by_row.lexical_errors
