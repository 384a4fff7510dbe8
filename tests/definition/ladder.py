"""Each rung's errors are those of the cheapest alignment under the links that the rung allows."""

import heapq
import re
from itertools import product, zip_longest

from sn_wer.text.normalize import normalizer_for
from tests.definition import numbers, spacing
from tests.definition.names import word_link
from tests.definition.words import NUMBER, SCRIPT, SPACING, SPELLING, follows_a_scheme

LONGEST_SPAN = 24
SPLITS = [(2, 2), *(sizes for parts in range(2, 9) for sizes in ((1, parts), (parts, 1)))]
SIGNS = {".": "dot", "_": "underscore", "-": "dash", "–": "dash", "/": "slash", "://": "scheme"}
RANGE = r"\W?\d{1,4}([.:]\d\d?)?[A-Za-z]{0,2}[-–]\d{1,4}([.:]\d\d?)?[A-Za-z]{0,2}\W{0,2}"
ADDRESS = rf"[A-Za-z][._/-]|[._/-][A-Za-z]|\D/\D|^{RANGE}$"


def errors_by_rung(reference, prediction, language):
    """The errors of SN-WER, and those that are left once spelling, spacing and the form of numbers are forgiven too."""
    sides = words_in(reference, language), words_in(prediction, language)
    errors = [fewest_errors(*sides, SCRIPT, language)]
    for rung in (SPELLING, SPACING, NUMBER):
        errors.append(errors[-1] and fewest_errors(*sides, rung, language))
    return errors


def words_in(text, language):
    """Each word, with the name of the sign before it if that is the # of #5, or is in an address, a code or a range."""
    words_of, found = normalizer_for(language.conventions()).words, []
    for token in text.split():
        pieces = ["", *re.split(r"(?<=[^\W_]|[\u0900-\u0dff])([._/–-]|://)(?=[^\W_])(?<!\d[./](?=\d))", token)]
        signed = [
            (word, None if place or not sign else "range" if re.fullmatch(RANGE, token) else SIGNS[sign])
            for sign, piece in zip(pieces[::2], pieces[1::2], strict=True)
            for place, word in enumerate(words_of(piece))
        ]
        words = words_of(token)
        has_signs = re.search(ADDRESS, token) and len(signed) == len(words) > 1
        signs = ["hash"] if re.match(r"\(?#\d", token) else [sign for _, sign in signed if has_signs]
        found += zip_longest(words, signs)
    return found


def fewest_errors(reference, prediction, rung, language):
    """Take the cheapest path so far one step further, until one has used up both sides."""
    in_a_scheme = follows_a_scheme(*(tuple(word for word, _ in side) for side in (reference, prediction)), language)
    paths, done = [(0, 0, 0)], set()
    while True:
        errors, *place = heapq.heappop(paths)
        p, q = -place[0], -place[1]  # of paths that tie, the longest comes first
        if (p, q) == (len(reference), len(prediction)):
            return errors
        if (p, q) not in done:
            done.add((p, q))
            for size, other_size, cost in steps(reference[p:], prediction[q:], rung, language, in_a_scheme):
                heapq.heappush(paths, (errors + cost, -p - size, -q - other_size))


def steps(reference, prediction, rung, language, in_a_scheme):
    """Each way to go on: how many words it takes of each side, and its errors."""
    one, other = (tuple(word for word, _ in side[:LONGEST_SPAN]) for side in (reference, prediction))
    if one:
        yield 1, 0, 1
    if other:
        yield 0, 1, 1
    if not (one and other):
        return
    yield 1, 1, int(word_link(one[0], other[0], language, in_a_scheme) > rung)
    for size, other_size in SPLITS if rung >= SPACING else ():
        if size <= len(one) and other_size <= len(other):
            for cost in spacing.errors_between(one[:size], other[:other_size], language):
                yield size, other_size, cost
    for size, other_size in numbers.sizes_to_try(one, other, language) if rung >= NUMBER else ():
        if (cost := numbers.said_otherwise(one[:size], other[:other_size], language)) is not None:
            yield size, other_size, cost
    for size, other_size in product(range(1, 8), repeat=2) if rung >= NUMBER else ():
        if size <= len(one) and other_size <= len(other):
            spans = one[:size], other[:other_size]
            if numbers.is_joined(*spans, language) or numbers.is_joined(*spans[::-1], language):
                yield size, other_size, 0
    if rung >= NUMBER:
        for side, (said, (word, sign)) in enumerate(((one[0], prediction[0]), (other[0], reference[0]))):
            yield from [(1 - side, side, 0)] * bool(numbers.is_name_of(said, sign, language))
            yield from [(1, 1, 0)] * numbers.is_name_of(said, f"{sign}-{word}", language)  # dotcom
