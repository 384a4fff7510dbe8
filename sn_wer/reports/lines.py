"""Break a long alignment into lines, with the time of each where a file has times."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from sn_wer.analysis.evidence import TimedUtterance
from sn_wer.analysis.shown_steps import shown_steps
from sn_wer.caching import Memo
from sn_wer.files.cues import Cue, Timeline, cut, text_of
from sn_wer.scoring.result import FORGIVEN_KINDS, Step, Utterance
from sn_wer.text.markup import without_markup
from sn_wer.text.normalize import Conventions, normalizer_for

_MOST_STEPS = 60
_MOST_WORDS_A_CUE = 24
_TIMED_WORDS_A_LINE = 12
_PAUSE_SECONDS = 1.0

_words_of = Memo(normalizer_for(Conventions()).words)


class Line(NamedTuple):
    steps: Sequence[Step]
    reference_words: int
    words_before: int
    """Of the reference."""
    start: float | None
    end: float | None
    """When the next line starts, or for the last, when its cues end."""
    written: str
    """The text of both sides at this place, as the files have it."""

    @property
    def place(self) -> str:
        if self.start is None:
            return f"word {self.words_before + 1:,}"
        minutes, seconds = divmod(int(max(self.start, 0)), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"

    @property
    def forgiven(self) -> int:
        return sum(step.kind in FORGIVEN_KINDS for step in self.steps)

    @property
    def real_errors(self) -> int:
        return sum(step.kind != "correct" for step in self.steps) - self.forgiven


def are_placed(lines: Sequence[Line]) -> bool:
    """An ordinary utterance is one line with no time, and needs no label."""
    return len(lines) > 1 or lines[0].start is not None


def lines_of(utterance: Utterance) -> list[Line]:
    """The lines follow the cues of the reference, or those of the prediction if it alone has times."""
    steps, laid_open = utterance.lexical_alignment, shown_steps(utterance)
    shown, words = [one.step for one in laid_open], [one.reference_words for one in laid_open]
    if isinstance(utterance, TimedUtterance) and steps:
        timeline = utterance.timeline
    elif len(steps) > _MOST_STEPS:
        timeline = Timeline([Cue(utterance.reference)], [Cue(utterance.prediction)])
    else:
        return [Line(shown, sum(words), 0, None, None, f"{utterance.reference} {utterance.prediction}")]
    sides = [
        _cue_of_each([step.reference for step in steps], _line_sized(timeline.reference)),
        _cue_of_each([step.prediction for step in steps], _line_sized(timeline.prediction)),
    ]
    if _has_times(timeline.prediction) and not _has_times(timeline.reference):
        sides.reverse()
    starts = _line_starts(*sides)
    lines, words_before = [], 0
    for (first, time), (stop, end) in pairwise([*starts, (len(steps), None)]):
        cues = dict.fromkeys(cue for side in sides for cue in side[first:stop] if cue)
        end = end or max((cue.end for cue in cues if cue.end is not None), default=time)
        lines.append(Line(shown[first:stop], sum(words[first:stop]), words_before, time, end, text_of(cues)))
        words_before += lines[-1].reference_words
    return lines


def _has_times(cues: Sequence[Cue]) -> bool:
    return any(cue.start is not None for cue in cues)


def _line_sized(cues: Sequence[Cue]) -> list[Cue]:
    """Cut long cues, and gather single words."""
    pieces = [piece for cue in cues for piece in cut(cue, _MOST_WORDS_A_CUE)]
    if 2 * sum(" " in piece.text for piece in pieces) > len(pieces):
        return pieces
    groups: list[list[Cue]] = []
    words = 0
    for piece in pieces:
        if (
            not groups
            or words >= _TIMED_WORDS_A_LINE
            or (piece.start or 0) - (groups[-1][-1].end or 0) > _PAUSE_SECONDS
        ):
            groups.append([])
            words = 0
        groups[-1].append(piece)
        words += len(piece.text.split())
    return [Cue(text_of(group), group[0].start, group[-1].end) for group in groups]


def _cue_of_each(spans: list[str], cues: list[Cue]) -> list[Cue | None]:
    """The cue that each step's words come from, or None for a step with no word on this side.

    The scorer's words differ from the cues' where it chose among alternatives or had other settings, so the two are
    aligned, not counted off.
    """
    known = [(word, cue) for cue in cues for token in without_markup(cue.text)[0].split() for word in _words_of[token]]
    sources = [cue for _, cue in known] or cues or [Cue("")]
    scored = [word for span in spans for word in span.split()]
    found: list[Cue] = []
    for _, start, stop, first, last in Levenshtein.opcodes(scored, [word for word, _ in known]).as_list():
        found += [sources[min(first + offset * (last > first), len(sources) - 1)] for offset in range(stop - start)]
    result: list[Cue | None] = []
    position = 0
    for span in spans:
        result.append(found[position] if span else None)
        position += len(span.split())
    return result


def _line_starts(leading: list[Cue | None], other: list[Cue | None]) -> list[tuple[int, float | None]]:
    """The first step and the time of each line. Words that the other side has between two cues get their own."""
    starts: list[tuple[int, float | None]] = []
    current = last_leading = None
    for index, (cue, other_cue) in enumerate(zip(leading, other, strict=True)):
        is_full = not starts or index - starts[-1][0] >= _MOST_STEPS
        if cue is not None and cue is not last_leading:
            current = last_leading = cue
        elif cue is None and other_cue and (is_full or (current and _follows(other_cue, current))):
            current = other_cue
        elif not is_full:
            continue
        starts.append((index, current.start if current else None))
    return starts


def _follows(cue: Cue, earlier: Cue) -> bool:
    return cue is not earlier and cue.start is not None and earlier.end is not None and cue.start >= earlier.end
