"""Find the cheapest way to spell a native word's letters as a given word."""

from collections.abc import Sequence

from sn_wer.languages.english import Reading
from sn_wer.matching.skeleton import FIRST_SYMBOLS, INNER_SYMBOLS, LAST_SYMBOLS, SKELETON_LENGTH
from sn_wer.matching.costs import ALLOWANCE, IMPOSSIBLE, Choices


def cheapest_costs(letters: Sequence[Choices], reading: Reading, limit: int) -> list[dict[int, int]] | None:
    """After each letter, the least cost of reaching each position in the reading. None if its end is out of reach."""
    symbols, english_until = reading
    reached = {0: 0}
    trail = [reached]
    for silent, silent_in_english, by_first_symbol, _, _ in letters:
        following: dict[int, int] = {}
        for position, cost in reached.items():
            total = cost + (silent_in_english if position < english_until else silent)
            if total <= limit and total < following.get(position, IMPOSSIBLE):
                following[position] = total
            for price, spelling in by_first_symbol.get(symbols[position : position + 1], ()):
                total = cost + price
                if total > limit:
                    break
                if symbols.startswith(spelling, position):
                    end = position + len(spelling)
                    if total < following.get(end, IMPOSSIBLE):
                        following[end] = total
        if not following:
            return None
        trail.append(reached := following)
    return trail if len(symbols) in reached else None


def cheapest_spellings(letters: Sequence[Choices], reading: Reading, limit: int) -> list[tuple[str, int]] | None:
    """Each letter's spelling and its cost on the cheapest way through the reading."""
    trail = cheapest_costs(letters, reading, limit)
    if trail is None:
        return None
    symbols, english_until = reading
    end = len(symbols)
    spellings = []
    for choices, earlier, later in zip(reversed(letters), trail[-2::-1], trail[:0:-1], strict=True):
        options = [(choices.silent_in_english if end < english_until else choices.silent, "")]
        options += [option for group in choices.by_first_symbol.values() for option in group]
        price, spelling = next(
            (price, spelling)
            for price, spelling in options
            if symbols.endswith(spelling, 0, end) and earlier.get(end - len(spelling)) == later[end] - price
        )
        spellings.append((spelling, price))
        end -= len(spelling)
    return spellings[::-1]


def reachable_skeletons(letters: Sequence[Choices]) -> set[str]:
    """The skeleton of every spelling that could be accepted."""
    finished = set()
    growing = {"": 0}
    for choices in letters:
        if choices.skeletons == [(0, "")]:
            continue
        following: dict[str, int] = {}
        for start, cost in growing.items():
            for price, part in choices.skeletons:
                total = cost + price
                if total > ALLOWANCE:
                    break
                key = start + (part[1:] if start[-1:] == part[:1] else part)
                if len(key) >= SKELETON_LENGTH:
                    finished.add(key[:SKELETON_LENGTH])
                elif total < following.get(key, IMPOSSIBLE):
                    following[key] = total
        growing = following
    return finished | growing.keys()


def impossible_outline(letters: Sequence[Choices]) -> int:
    """The bits that the outline of no accepted spelling has."""
    possible = 0
    for choices in letters:
        possible |= choices.outlines
    possible &= INNER_SYMBOLS
    for edge, from_that_edge in ((FIRST_SYMBOLS, letters[1:]), (LAST_SYMBOLS, letters[::-1])):
        cost = 0
        for choices in from_that_edge:  # a letter is at the edge if all beyond it can be silent
            possible |= choices.outlines & edge
            if (cost := cost + min(choices.silent, choices.silent_in_english)) > ALLOWANCE:
                break
    return (FIRST_SYMBOLS | LAST_SYMBOLS | INNER_SYMBOLS) ^ possible
