"""An acronym or a code with one wrong letter has one error, however alike the letters' names are."""

from string import ascii_lowercase

import pytest

import sn_wer
from sn_wer.languages.letter_names import letters_named
from sn_wer.languages.registry import LANGUAGES
from sn_wer.languages.table_files import facts
from sn_wer.text.normalize import normalizer_for

CODES = [code for code in LANGUAGES if facts(f"languages/{code}", "letter-names")]


def names_in(code):
    items = [item.split("/") for line in facts(f"languages/{code}", "letter-names") for item in line]
    return dict(zip(ascii_lowercase, items, strict=True))


@pytest.mark.parametrize("code", CODES)
def test_the_names_are_listed_as_normalization_leaves_them(code):
    names = [name for own in names_in(code).values() for name in own]
    assert normalizer_for(LANGUAGES[code].conventions()).words(" ".join(names)) == names


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize(
    ("said", "written"), [("{k} {name} {l}", "k{}l"), ("{k}{name}{l}", "k{}l"), ("{k} {name} {l} 45", "k{}l45")]
)
def test_every_name_against_every_letter(code, said, written):
    names = names_in(code)
    pairs = [(name, letter) for own in names.values() for name in own for letter in ascii_lowercase]
    result = sn_wer.score(
        references=[said.format(k=names["k"][0], name=name, l=names["l"][0]) for name, _ in pairs],
        predictions=[written.format(letter) for _, letter in pairs],
        language=code,
        details=True,
    )
    errors = {pair: row.counts.lexical_errors for pair, row in zip(pairs, result.utterances, strict=True)}
    assert {pair: own for pair, own in errors.items() if own != (pair[0] not in names[pair[1]])} == {}


def test_a_word_with_very_many_readings_has_none():
    assert [len(letters_named("اي" * times, LANGUAGES["ar"])) for times in (1, 3, 8)] == [3, 27, 0]


def test_explain_says_which_letters_a_word_names():
    assert sn_wer.explain("ಬಿಎಸ್ಎಂಎಲ್", "BSNL", "kn").reason.endswith("names other letters: bsml.")


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize("space", ["", " "])
def test_a_letter_that_is_added_or_lost_is_an_error(code, space):
    def said(letters):
        return space.join(names[letter][0] for letter in letters)

    names = names_in(code)
    longer = ["sb"[:place] + letter + "sb"[place:] for place in range(3) for letter in ascii_lowercase]
    references, predictions = [*map(said, longer), *[said("sb")] * len(longer)], ["sb"] * len(longer) + longer
    result = sn_wer.score(references=references, predictions=predictions, language=code, details=True)
    assert [(row.reference, row.prediction) for row in result.utterances if not row.counts.lexical_errors] == []
