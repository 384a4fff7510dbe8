"""Links between one word and the same word split in several.

Joining words is slow, so a rough comparison of their consonants proposes spans, and only those that an alignment wants
are confirmed.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from sn_wer.languages.brahmic import VIRAMA, alphabet_of
from sn_wer.languages.registry import Language, tables_language
from sn_wer.languages.rewrite_rules import JOIN, Rewrite, read_rewrites
from sn_wer.languages.table_files import has_table
from sn_wer.matching.compiled import Ints, compiled
from sn_wer.matching.grid import LINK, Grid, Link
from sn_wer.matching.shapes import CONSONANT_KINDS, CONSONANTS, LETTER_NAMES, OPENING, SIZE, Shapes
from sn_wer.matching.vocabulary import FORK
from sn_wer.text.words import LONGEST_WORD
from sn_wer.text.writing_systems import BRAHMIC_BLOCKS, LATIN, script_of, script_runs

MOST_PARTS = 8

_MOST_FORMS = 24
_SPACING, _SPELLING = Link.SPACING.value, Link.SPELLING.value
_TWO_NUMBERS = re.compile(rf"\d[.,:/-]?{JOIN}[.,:/-]?\d")
_SIGN_OF_VOWEL = dict(zip("अआइईउऊऋऎएऐऒओऔ", ["", *"ािीुूृॆेैॊोौ"], strict=True))

Split = tuple[str, tuple[str, ...]]
"""A whole word, and the parts that it may be."""


def proposed_spans(grid: Grid, shapes: Shapes) -> Ints:
    """In the order of their cells."""
    table = shapes.table(np.concatenate((grid.reference, grid.prediction)))
    room = 2 * len(grid.reference)
    while (count := _propose(grid, table, spans := np.empty((room, LINK + 1), np.int64))) > room:
        room = count
    return spans[:count]


@compiled
def _difference(one: int, other: int) -> tuple[int, int]:
    """How many consonants each of two packed tallies has that the other lacks."""
    more = fewer = 0
    for kind in range(CONSONANT_KINDS):
        surplus = (one >> 8 * kind & 0xFF) - (other >> 8 * kind & 0xFF)
        more, fewer = more + max(surplus, 0), fewer + max(-surplus, 0)
    return more, fewer


@compiled
def _propose(grid: Grid, shapes: Ints, spans: Ints) -> int:
    reference, prediction, low, high, offsets, links = grid
    count = 0
    for p in range(len(reference)):
        opening = shapes[reference[p], OPENING]
        for q in range(low[p], high[p]):
            if not opening & shapes[prediction[q], OPENING]:
                continue
            for side in range(2):
                whole, first = (reference[p], prediction[q]) if side else (prediction[q], reference[p])
                if shapes[whole, SIZE] < 2 or whole == first:
                    continue
                consonants, letter_names = shapes[first, CONSONANTS], shapes[first, LETTER_NAMES]
                for parts in range(2, MOST_PARTS + 1):
                    part = prediction[q + parts - 1] if side else reference[p + parts - 1]
                    # A word that is the whole by itself leaves room for one more letter at most.
                    is_surplus = links[offsets[p] + q] <= _SPELLING and (parts > 2 or shapes[part, SIZE] > 1)
                    if part <= FORK or part == whole or is_surplus or parts > 2 * shapes[whole, SIZE]:
                        break
                    consonants += shapes[part, CONSONANTS]
                    letter_names += shapes[part, LETTER_NAMES]
                    more, fewer = _difference(consonants, shapes[whole, CONSONANTS])
                    leeway = 1 + shapes[whole, SIZE] // 6 + (parts > 3)
                    if max(more, fewer) <= leeway or letter_names == shapes[whole, LETTER_NAMES]:
                        if count < len(spans):
                            spans[count, 0], spans[count, 1] = p, 1 if side else parts
                            spans[count, 2], spans[count, 3] = q, parts if side else 1
                            spans[count, LINK] = _SPACING
                        count += 1
                    elif more > leeway + 2:
                        break
    return count


@cache
def _sandhi(script: str, language: Language) -> list[Rewrite]:
    owner = language if script == LATIN else tables_language(script, language)
    name = owner and f"joins/{owner.code}"
    return read_rewrites(name, owner.script) if owner and name and has_table(name) else []


@cache
def _attacher(script: str) -> Callable[[str], str]:
    """Turns a bare consonant and a vowel letter into the syllable that they make."""
    if script not in BRAHMIC_BLOCKS:
        return str
    own = alphabet_of(script)
    signs = {own[VIRAMA] + own[vowel]: own.get(sign, "") for vowel, sign in _SIGN_OF_VOWEL.items() if vowel in own}
    pattern = re.compile("|".join(signs))
    return lambda text: pattern.sub(lambda match: signs[match[0]], text)


def joined_forms(parts: Sequence[str], language: Language) -> list[str]:
    """The ways to write the parts as one word: end to end, and then with the language's sandhi."""
    if _TWO_NUMBERS.search(JOIN.join(parts)) or sum(map(len, parts)) > LONGEST_WORD:
        return []
    forms = [parts[0]]
    for part in parts[1:]:
        script = script_of[script_runs(part)[0]]
        meetings = [form + JOIN + part for form in forms]
        changed = [rewrite(meeting) for rewrite in _sandhi(script, language) for meeting in meetings]
        plain = [meeting.replace(JOIN, "") for meeting in meetings]
        attached = [_attacher(script)(text.replace(JOIN, "")) for text in (*meetings, *changed)]
        forms = list(dict.fromkeys(unicodedata.normalize("NFC", form) for form in plain + attached))[:_MOST_FORMS]
    return forms


def confirmed_forms(
    splits: Sequence[Split], language: Language, are_one_word: Callable[[list[str], list[str]], list[bool]]
) -> list[str | None]:
    """For each split, the joined form that is the whole word, if one is."""
    forms = [joined_forms(parts, language) for _, parts in splits]
    # A table forgives a letter here and there, which must not swallow a word that was added or lost.
    shortened = [["".join(parts[1:]), "".join(parts[:-1])] for _, parts in splits]
    unsure = [index for index, (whole, _) in enumerate(splits) if whole not in forms[index]]
    pairs = [(splits[index][0], form) for index in unsure for form in forms[index] + shortened[index]]
    verdicts = are_one_word([whole for whole, _ in pairs], [form for _, form in pairs]) if pairs else []
    linked = {pair for pair, verdict in zip(pairs, verdicts, strict=True) if verdict}

    def confirmed(whole: str, own_forms: list[str], own_shortened: list[str]) -> str | None:
        if whole in own_forms:
            return whole
        if any((whole, form) in linked and form not in own_forms for form in own_shortened):
            return None
        return next((form for form in own_forms if (whole, form) in linked), None)

    return [confirmed(whole, *rest) for (whole, _), *rest in zip(splits, forms, shortened, strict=True)]
