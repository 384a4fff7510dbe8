"""A word that may spell two numbers is only the one that it spells better, and a letter's name is no other letter."""

import re
from functools import cache

from sn_wer.languages.number_names import names_in
from sn_wer.text.words import split_edges
from sn_wer.text.writing_systems import script_of
from tests.definition import words
from tests.definition.words import EQUAL, NO_LINK, letters_named, listed_with

COUNTING = {"number", "tens", "scale", "teen", "after", "before"}
ENDINGS = ("ke", "yu")  # as in rbike for আরবিআইকে


def are_one_word(one, other, language):
    return word_link(one, other, language) < NO_LINK


@cache
def word_link(one, other, language, in_a_scheme=False):
    link = words.word_link(one, other, language, in_a_scheme)
    if link in (EQUAL, NO_LINK) or distance(one, other, language) < 0:
        return link
    for name, word in ((one, other), (other, one)):
        own = {amount for known, amount in amounts(language) if known == name}
        options = [pair for pair in amounts(language) if own and words.word_link(word, pair[0], language) < NO_LINK]
        if (own and own.isdisjoint(nearest(word, options, language))) or are_other_letters(name, word, language):
            return NO_LINK
    return link


def are_other_letters(run, word, language):
    """Other letters than the run names, and too few to spell their names. But vowels may spell a run of vowels."""
    own, others = letters_named(run, language), {word} if word.isascii() else letters_named(word, language)
    may_spell_it = len(run) <= len(word) + 1 and set(word) <= set("eiou")
    with_two_consonants = {one for one in own if len(re.findall("[b-df-hj-np-tv-z]", one)) > 1}
    adds_one = any(other[:at] + other[at + 1 :] in with_two_consonants for other in others for at in range(len(other)))
    is_short = (adds_one and not word.endswith(ENDINGS)) or any(
        len(other) <= len(one) for one in own for other in others
    )
    return is_short and not (own & others or may_spell_it)


def may_be_cut(word, run, language):
    """UTI is not the u and ti of यू टी."""
    is_longer = word[:-1] in letters_named(run, language) and not word.endswith(ENDINGS)
    return not (is_longer or are_other_letters(run, word, language))


def is_letter(word, letter, language):
    return are_one_word(word, letter, language) and letter in (letters_named(word, language) or {letter})


def nearest(word, options, language):
    """Each option is a name and its amount."""
    distances = [distance(word, name, language) for name, _ in options]
    return {amount for (_, amount), own in zip(options, distances, strict=True) if own == min(distances)}


def distance(word, name, language):
    """A listed spelling is the nearest of all, and one in the name's own script is free."""
    if word == name or name in listed_with(word, language) or word in listed_with(name, language):
        return -1
    route = script_of[word] != script_of[name] and words.route_between(script_of[word], script_of[name], language)
    if not route:
        return 0
    script, common, read, own_tables, partners = route
    native, spelled = (split_edges(one)[0] for one in ((word, name) if script_of[word] == script else (name, word)))
    letters = words.situations(native, script, native in common)
    return min(words.cost(letters, reading, table, partners) for reading in read(spelled) for table in own_tables)


def amount_of(meaning):
    return tuple(part.value for part in meaning if part.role in COUNTING)


@cache
def amounts(language):
    return [(name, amount_of(own)) for name, own in names_in(language) if amount_of(own) and own[0].name != "short"]
