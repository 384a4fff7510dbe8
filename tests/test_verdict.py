"""Who wins: never a system over its own transcripts in another writing, and always one that is clearly better."""

import itertools
import json
import random
from types import SimpleNamespace

import numpy as np
import pytest

from sn_wer.analysis import Resampling, compare, score_rows
from sn_wer.analysis.levelling import Writing, levelled
from sn_wer.analysis.resampling import PairedTest, holm
from sn_wer.files import rows_from_lists
from sn_wer.reports import render
from sn_wer.reports.headline import headline, shown_names

SCRIPTS = ("native", "latin", "iso", "urdu", "bengali", "shorthand")
# Each word beside one that sounds like it. Latin letters, or Urdu script, write some of the pairs alike.
WORDS = [
    [dict(zip(SCRIPTS, word.split(), strict=True)) for word in line.split("|")]
    for line in """\
कम kam kama کم কম km | काम kam kāma کام কাম km
दिन din dina دن দিন dnn | दीन din dīna دین দীন dnn
बात baat bāta بات বাত btt | बाट baat bāṭa باٹ বাট btt
मिल mil mila مل মিল mll | मल mal mala مل মল mll
सुर sur sura سر সুর srr | सिर sir sira سر সির srr
लड़का ladka laṛakā لڑکا লড়কা ldk | लड़की ladki laṛakī لڑکی লড়কী ldk
पानी paani pānī پانی পানী pn | पानि paani pāni پانی পানি pn
किताब kitaab kitāba کتاب কিতাব ktb | खिताब khitaab khitāba خطاب খিতাব ktb""".splitlines()
]
UNLIKE = dict(zip(SCRIPTS, ("चश्मदीद", "chashmdeed", "caśmadīda", "چشمدید", "চশ্মদীদ", "chshmdd"), strict=True))
_draw = random.Random(0)
SENTENCES = [_draw.sample(range(len(WORDS)), 6) for _ in range(200)]


def heard(near=0.0, unlike=0.0, seed=1):
    draw = random.Random(seed)
    shares = 1 - near - unlike, near, unlike
    return [[draw.choices([*WORDS[word], UNLIKE], shares)[0] for word in sentence] for sentence in SENTENCES]


def written(rows, script):
    if script == "half":
        return [" ".join(word[SCRIPTS[place % 2]] for place, word in enumerate(row)) for row in rows]
    return [" ".join(word[script] for word in row) for row in rows]


def system(name, rows, script="native", references="native", times=1):
    texts = {"predictions": written(rows, script) * times, "references": written(heard(), references) * times}
    return score_rows(rows_from_lists(**texts, language="hi"), name)


def with_errors(name, errors, words=10, **columns):
    """A system with so many errors in each row; more than `words` are extra words."""
    predictions = [" ".join(["घर"] * (words - count) + ["चश्मदीद"] * count) for count in errors]
    rows = rows_from_lists(predictions=predictions, references=["घर " * words] * len(errors), columns=columns)
    return score_rows(rows, name, keep=columns)


@pytest.mark.parametrize("references", ["native", "latin"])
@pytest.mark.parametrize(("near", "unlike"), [(0, 0), (0.05, 0.02), (0.4, 0.3)])
def test_no_system_beats_its_own_transcripts_in_another_script(near, unlike, references):
    rows = heard(near, unlike)
    scripts = ("native", "latin", "iso", "urdu", "bengali", "half")
    comparison = compare([system(script, rows, script, references, times=15) for script in scripts])
    assert {contest.winner for contest in comparison.contests.values()} == {None}
    assert sorted(comparison.best) == sorted(scripts)


@pytest.mark.parametrize(("script", "sign"), [("latin", -1), ("urdu", -1), ("shorthand", 1)])
def test_a_lead_that_is_only_script_is_said_to_be(script, sign):
    rows = heard(0.3, 0.1)
    comparison = compare([system("native", rows), system("twin", rows, script)])
    (difference,) = comparison.differences
    assert sign * difference.lexical_wer_gap > 0.03
    assert difference.lexical_p_value < 0.001
    assert (difference.winner, difference.could_be) == (None, "script")
    assert difference.script_allowance > abs(difference.lexical_wer_gap)
    assert "could come from script, spacing" in render(comparison)


def test_only_a_foreign_script_gets_a_margin_for_refused_spellings():
    def writing(script, near_misses):
        words = np.array([1000])
        return SimpleNamespace(
            words=words, foreign_words=words * script, shares={script: np.ones(1)}, near_misses=np.array([near_misses])
        )

    level = levelled(writing(0, 100), writing(1, 40))
    assert level.shift.tolist() == [-60]
    # Both get 5% of 70 near misses. The foreign one also gets 1% of its words, and 10% of the shift.
    assert level.margins == pytest.approx((3.5, 3.5 + 10 + 6))


def test_the_margin_is_that_of_the_system_that_is_behind():
    def allowance(ahead, behind):
        systems = [system("better", heard(0, 0.1), ahead), system("worse", heard(0, 0.18), behind)]
        return compare(systems).differences[0].script_allowance

    assert allowance("native", "iso") > allowance("iso", "native") + 0.005


@pytest.mark.parametrize("scripts", [("native", "latin"), ("latin", "shorthand"), ("iso", "latin")])
def test_equally_good_systems_in_two_scripts_tie(scripts):
    one, other = (system(script, heard(0.3, 0.1, seed), script) for seed, script in enumerate(scripts))
    (difference,) = compare([one, other]).differences
    assert (difference.lexical_p_value < 0.01, difference.winner) == (True, None)


@pytest.mark.parametrize("script", ["latin", "iso", "urdu", "bengali", "half"])
def test_a_true_lead_is_named_across_scripts_either_way(script):
    better, worse = heard(0.1, 0.1), heard(0.1, 0.18)
    for systems in (
        [system("worse", worse), system("better", better, script)],
        [system("better", better), system("worse", worse, script)],
    ):
        assert compare(systems).differences[0].winner == "better"


@pytest.mark.parametrize("script", ["native", "iso", "bengali"])
def test_within_one_script_a_small_lead_in_near_misses_wins_with_no_levelling(script, monkeypatch):
    monkeypatch.delattr(Writing, "near_misses")
    (difference,) = compare([system("a", heard(0.02), script), system("b", heard(0.04), script)]).differences
    assert (difference.winner, difference.script_allowance) == ("a", 0)


def test_script_can_cause_no_more_errors_than_it_has_words():
    texts = [f"{row[0]['latin']} {written([row[1:]], 'native')[0]}" for row in heard()]
    stray = score_rows(rows_from_lists(predictions=texts, references=written(heard(), "native")), "stray")
    (difference,) = compare([stray, system("b", heard(near=1))]).differences
    assert difference.winner == "stray"
    assert 1 / 6 < difference.script_allowance < 1 / 6 + 0.03  # one word in six, and the margin


def from_texts(name, predictions, references):
    return score_rows(rows_from_lists(predictions=predictions, references=references, language="hi"), name)


def respaced(texts, how):
    draw = random.Random(2)
    if how == "joined":
        return ["".join(word + " " * (draw.random() > 1 / 8) for word in text.split()) for text in texts]
    return [
        " ".join(f"{w[:2]} {w[2:]}" if len(w) > 2 and draw.random() < 1 / 8 else w for w in t.split()) for t in texts
    ]


@pytest.mark.parametrize("how", ["joined", "split"])
@pytest.mark.parametrize(("near", "unlike"), [(0.02, 0.02), (0.1, 0.2), (0.2, 0.4)])
def test_no_system_beats_its_own_transcripts_with_other_spaces(near, unlike, how):
    references, texts = (written(rows, "native") * 15 for rows in (heard(), heard(near, unlike)))
    twins = [from_texts("own", texts, references), from_texts("twin", respaced(texts, how), references)]
    (difference,) = compare(twins).differences
    assert (difference.winner, difference.script_allowance > 0) == (None, True)
    if how == "split" and unlike > 0.1:
        assert (difference.lexical_p_value < 0.001, difference.could_be) == (True, "script")


@pytest.mark.parametrize("how", ["joined", "split"])
def test_a_true_lead_is_named_whichever_system_has_other_spaces(how):
    references, better, worse = (written(rows, "native") for rows in (heard(), heard(0.05, 0.05), heard(0.05, 0.13)))
    for texts in ((respaced(better, how), worse), (better, respaced(worse, how))):
        systems = [from_texts(name, own, references) for name, own in zip(("better", "worse"), texts, strict=True)]
        assert compare(systems).best == ["better"]


@pytest.mark.parametrize("worse", ["", "चश्मदीद चश्मदीद चश्मदीद"])
def test_the_leaders_split_words_excuse_none_of_its_rivals_errors(worse):
    texts = {"better": "रेल गाड़ी आ गई", "worse": worse}
    comparison = compare([from_texts(name, [text] * 8, ["रेलगाड़ी आ गई"] * 8) for name, text in texts.items()])
    assert comparison.best == ["better"]
    assert comparison.lead.script_allowance < 0.05


@pytest.mark.parametrize("references_in_words", [False, True])
def test_hearing_decides_between_digits_and_words(references_in_words):
    draw, names = random.Random(3), ["शून्य", "एक", "दो", "तीन", "चार", "पाँच", "छह", "सात", "आठ", "नौ"]
    phones = [[9, *draw.choices(range(10), k=9)] for _ in range(30)]
    misheard = [[*phone[:4], (phone[4] + 1) % 10, *phone[5:]] for phone in phones]

    def texts(rows, in_words):
        return [f"नंबर {' '.join(names[d] for d in row) if in_words else ''.join(map(str, row))} है" for row in rows]

    def scored(name, rows, in_words):
        return from_texts(name, texts(rows, in_words), texts(phones, references_in_words))

    assert compare([scored("digits", misheard, False), scored("words", misheard, True)]).best == ["digits", "words"]
    for in_words in (False, True):
        comparison = compare([scored("worse", misheard, in_words), scored("better", phones, not in_words)])
        assert (comparison.best, comparison.lead.numbers.winner) == (["better"], "better")


@pytest.mark.parametrize("seed", range(5))
def test_the_p_value_is_the_share_of_all_swaps(seed):
    errors = np.random.default_rng(seed).integers(6, size=(2, 10))
    swaps = np.array(list(itertools.product((1, -1), repeat=10))) @ (errors[1] - errors[0])
    test = PairedTest(*(np.column_stack((side, np.full(10, 7))) for side in errors), Resampling())
    assert test.p_value() == pytest.approx((abs(swaps) >= abs(swaps[0])).mean())


def test_the_p_value_is_drawn_where_the_systems_took_references_of_other_lengths():
    draw = np.random.default_rng(1)
    one, other = (np.column_stack((draw.integers(6, size=10), draw.integers(6, 9, size=10))) for _ in "ab")
    moved = np.array(list(itertools.product((0, 1), repeat=10))) @ (other - one)
    gaps = abs(np.divide(*(one.sum(axis=0) + moved).T) - np.divide(*(other.sum(axis=0) - moved).T))
    first, again, second = (PairedTest(one, other, Resampling(seed=seed)).p_value() for seed in (1, 1, 2))
    assert first == again != second
    assert first == pytest.approx((gaps >= gaps[0] - 1e-12).mean(), abs=0.03)


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.5]) == pytest.approx([0.09, 0.04, 0.09, 0.5])


def test_more_systems_need_stronger_evidence():
    a, b, c = with_errors("a", [0] * 6), with_errors("b", [1] * 6), with_errors("c", [1] * 6)
    assert compare([a, b]).differences[0].winner == "a"
    difference = compare([a, b, c]).differences[0]
    assert (difference.winner, difference.could_be) == (None, "chance")
    assert difference.lexical_p_value == pytest.approx(1 / 32, abs=0.01)
    assert difference.corrected_p_value == pytest.approx(3 * difference.lexical_p_value)


def test_few_resamples_do_not_hide_a_clear_winner_among_many():
    systems = [with_errors(f"s{errors}", [errors] * 40) for errors in range(8, 0, -1)]
    assert compare(systems, resampling=Resampling(resamples=100)).best == ["s1"]


def test_the_headline_is_about_all_the_systems_and_not_the_first():
    bad, good = with_errors("bad.jsonl", [5] * 30), with_errors("good.jsonl", [1, 2] * 15)
    comparison = compare([bad, good, with_errors("best.tsv.gz", [0] * 30)])
    assert headline(comparison).verdict == "best is the best of the 3 systems."
    assert [difference.winner for difference in comparison.differences] == ["good.jsonl", "best.tsv.gz"]
    assert (
        headline(comparison).reasons[0] == "best makes the fewest real errors: 0.0% of words, against 15.0% for good."
    )
    assert ".jsonl" not in render(comparison)
    tied = compare([bad, good, with_errors("alike", [2, 1] * 14 + [2, 2])])
    assert headline(tied).verdict == "good and alike cannot be told apart. bad is worse."
    assert headline(compare([bad, good])).verdict == "good is better than bad."


def test_the_headline_explains_the_tie_that_it_names():
    systems = [system("a", heard()), system("b", heard(unlike=0.02)), system("c", heard(), "shorthand")]
    verdict, (figures, sureness, *_) = headline(compare(systems))
    assert verdict == "a and c cannot be told apart. b is worse."
    assert (figures.endswith("for c."), "could come from script, spacing" in sureness) == (True, True)


def test_names_keep_a_suffix_that_tells_them_apart():
    assert shown_names(["a.csv", "a.tsv", "gpt-4.1", "b.JSONL"]) == ["a.csv", "a.tsv", "gpt-4.1", "b"]


def test_the_wer_gap_is_given_in_parts():
    references = ["घर चलो अब", "रेल गाड़ी कल"]
    one, other = (
        score_rows(rows_from_lists(predictions=texts, references=references), name)
        for name, texts in (("a", ["ghar chalo ab", "रेलगाड़ी कल"]), ("b", ["घर चलो", "रेल गाड़ी कल"]))
    )
    _, chance, _, by_utterance, gap = headline(compare([one, other])).reasons
    assert chance == "That lead of 16.7 points could be chance, as any lead could on 2 utterances."
    assert by_utterance == "a is ahead on 1 utterance and b on 0; they tie on 1."
    assert gap == "By plain WER, a is 66.7 points behind b: 50.0 script and 33.3 spacing, less 16.7 real errors."


def test_runaway_rows_are_counted_beside_wins_and_losses():
    comparison = compare([with_errors("steady", [2] * 50 + [0, 1]), with_errors("loops", [1] * 50 + [50, 1])])
    printed = json.loads(json.dumps(comparison.as_dict()))
    assert [printed["comparisons"][0][key] for key in ("winner", "wins", "losses", "ties")] == [None, 50, 1, 1]
    assert [entry["runaways"] for entry in printed["systems"]] == [
        {"rows": 0, "errors": 0, "share_of_errors": 0, "lexical_wer_without": 101 / 520},
        {"rows": 1, "errors": 50, "share_of_errors": 50 / 101, "lexical_wer_without": 0.1},
    ]
    assert "loops: 1 row ran away, to twice the reference's length or more, and holds 50%" in render(comparison)


def test_the_verdict_draws_whole_speakers():
    systems = [with_errors(name, [errors] * 30, speaker=[0, 1, 2] * 10) for name, errors in (("a", 0), ("b", 1))]
    assert [compare(systems, resampling=Resampling(by)).best for by in (None, "speaker")] == [["a"], ["a", "b"]]


def test_rows_in_another_order_give_the_same_verdict():
    ids, references = list(range(200)), written(heard(), "native")

    def shuffled(rows, script, step):
        texts = {"predictions": written(rows, script)[::step], "references": references[::step]}
        return score_rows(rows_from_lists(**texts, columns={"id": ids[::step]}), script)

    one, other = (
        compare([shuffled(heard(0.2), "native", 1), shuffled(heard(0.1, 0.1), "half", step)]) for step in (1, -1)
    )
    assert one.differences == other.differences
