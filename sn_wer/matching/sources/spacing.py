"""Links between the same words with their spaces in other places: रेल गाड़ी and railgadi. One part may be wrong.

Joining words is slow, so a comparison of sounds proposes spans, and only those that an alignment wants are judged.
"""

from collections.abc import Sequence
from itertools import product

from sn_wer.languages.english_joins import sound_different
from sn_wer.languages.joins import cut_at, joined_forms, may_be_joined
from sn_wer.languages.letter_names import are_other_letters, may_be_cut
from sn_wer.languages.rough_sounds import skeletons
from sn_wer.matching import wrong_parts
from sn_wer.matching.arrays.integers import Ints
from sn_wer.matching.arrays.rows import Rows
from sn_wer.matching.link import Asks, Link, Phrase, Portion
from sn_wer.matching.sound_filter.cells import MOST_PARTS_WITH_ONE_WRONG
from sn_wer.matching.sound_filter.distance import sound_alike
from sn_wer.matching.sound_filter.proposals import proposed_spans
from sn_wer.matching.source import Facing, Source
from sn_wer.text.words import LONGEST_WORD
from sn_wer.text.writing_systems import ARABIC, MIXED, NO_SCRIPT, script_of

CUT_LEEWAY = 2


class Spacing(Source):
    rung = Link.SPACING
    links_spans = True

    def find(self, facing: Facing) -> Ints:
        return proposed_spans(self._linker.shapes, facing)

    def confirm(self, pairs: Sequence[tuple[Phrase, Phrase]]) -> list[list[Portion] | None]:
        wrong_parts.prepare(word for one, other in pairs for word in one + other)
        by_length = zip(*(sorted(pair, key=len) for pair in pairs), strict=True)
        alike = sound_alike(self._linker.shapes, *(Rows.of_phrases(side, self._vocabulary) for side in by_length))
        return self._linker.answered(list(map(self._judged, pairs, alike.tolist())))

    def _judged(self, pair: tuple[Phrase, Phrase], is_alike: bool) -> Asks[list[Portion] | None]:
        (whole, *more), parts = sorted(pair, key=len)
        if more:
            return _as_right(pair) if (yield from self._part_elsewhere(*pair)) else None
        if len(whole) > LONGEST_WORD or not may_be_joined(parts):
            return None
        if sound_different(whole, parts, self._language):
            return [Portion(False, whole, " ".join(parts))] if len(pair[0]) == 1 else None
        if is_alike and (yield from self._ways_to_be_split(whole, parts)):
            return _as_right(pair)
        if len(parts) > MOST_PARTS_WITH_ONE_WRONG or parts[0] == parts[1]:  # a model's loop is all errors
            return None
        portions = yield from wrong_parts.piece_by_piece(whole, parts, self._language)
        if len(pair[0]) == 1:  # as the reference writes it, a split word is one word
            return portions or (yield from wrong_parts.as_near_miss(whole, parts))
        return portions and [Portion(is_right, own, piece) for is_right, piece, own in portions]

    def _ways_to_be_split(self, whole: str, parts: Phrase) -> Asks[list[Phrase]]:
        """The parts joined as the whole word has them, or else the whole cut as they are."""
        if not (forms := joined_forms(parts, self._language)):
            return []
        if whole in forms or _differ_in_digits(whole, forms[0]) or are_other_letters(forms[0], whole, self._language):
            return [(whole,)] * (whole in forms)
        # The last part is short, so it rules out most cuts at little cost.
        cuts = _cuts_like(whole, parts) if may_be_cut(whole, forms[0], self._language) else []
        linked = yield {(whole, form) for form in forms} | {(cut[-1], parts[-1]) for cut in cuts}
        ways: list[Phrase] = [(form,) for form in forms if (whole, form) in linked]
        if not (cuts := [cut for cut in cuts if (cut[-1], parts[-1]) in linked]) and not ways:
            return []
        # In office-এ and "office e", the whole word shows that very letter, although office alone may link to it too.
        ends_in_a_letter = len(parts) == 2 and len(parts[1]) == 1
        if ends_in_a_letter and any(script_of[form] == MIXED for (form,) in ways):
            return ways
        shortened = {(whole, form) for form in wrong_parts.shortened(whole, parts).difference(forms)}
        linked = yield shortened | {pair for cut in cuts for pair in zip(cut, parts, strict=True)}
        cuts = [cut for cut in cuts if linked.issuperset(zip(cut, parts, strict=True))]
        shows_it = ends_in_a_letter and parts[1].isascii() and not forms[0].endswith("aa")
        return ways + cuts if linked.isdisjoint(shortened) else cuts * shows_it

    def _part_elsewhere(self, one: Phrase, other: Phrase) -> Asks[bool]:
        """Two words and two others. Unless a consonant changes sides, joining them would only blur two errors."""
        forms, other_forms = joined_forms(one, self._language), joined_forms(other, self._language)
        joined = set(product(forms, other_forms))
        first, second, other_first, other_second = map(len, skeletons(one + other))
        if (first - other_first) * (second - other_second) >= 0:
            joined = {pair for pair in joined if pair[0] == pair[1]}
        in_step = set(zip(one, other, strict=True))
        linked = (yield joined | in_step) if joined else set()
        if linked.isdisjoint(joined) or linked & in_step:
            return False
        shortened = {*product(one, other_forms), *product(forms, other)}
        return not {*forms}.isdisjoint(other_forms) or shortened.isdisjoint((yield shortened))

    def why(self, one: Phrase, other: Phrase) -> str | None:
        if min(len(one), len(other)) > 1:
            return "Written as one word, the two sides are the same." if len(one + other) == 4 else None
        return None

    def joined_as(self, whole: str, parts: Phrase) -> Phrase:
        """How the parts are the whole word, for `explain`."""
        (ways,) = self._linker.answered([self._ways_to_be_split(whole, parts)])
        return next(iter(ways), ())


def _as_right(pair: tuple[Phrase, Phrase]) -> list[Portion]:
    return [Portion(True, *map(" ".join, pair))]


def _differ_in_digits(*words: str) -> bool:
    """5G for फ़ाइव जी is the form of a number, and not spacing. But Arabizi's digits are letters."""
    return len({any(map(str.isdigit, word)) for word in words}) > 1 and ARABIC not in map(script_of.__getitem__, words)


def _cuts_like(whole: str, parts: Phrase) -> list[Phrase]:
    """Ways to cut a word in another script so that each part is read by itself, as English or as a letter's name."""
    script = script_of[whole]
    if len(parts) > 2 or script in (NO_SCRIPT, MIXED) or any(script_of[part] == script for part in parts):
        return []
    share = round(len(whole) * len(parts[0]) / sum(map(len, parts)))
    places = range(max(share - CUT_LEEWAY, 1), min(share + CUT_LEEWAY + 1, len(whole)))
    return [cut for place in places if (cut := cut_at(whole, place))]
