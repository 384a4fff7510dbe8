"""Tell parallel lines, Kaldi `text` and sclite `trn` apart, and refuse to guess where it could go two ways."""

import re
from collections.abc import Mapping
from pathlib import Path

from sn_wer.errors import InputError

LAYOUTS = ("lines", "kaldi", "trn")

TRN_ID = re.compile(r"\(\s*([^\s()]+)(?:\s+-?\d+)?\s*\)\s*$")
_LOOKS_LIKE_ID = re.compile(r"(?=[!-~]+$)(?:.*[_\d]|.*_.*|(?:\D*\d){3}.*)")
_PLAIN_NUMBER = re.compile(r"[1-9]\d*|0")


def detect_layout(samples: Mapping[Path, list[str]]) -> str:
    """Decide from the first lines of every file."""
    lines = {
        path: {number: line for number, line in enumerate(sample, start=1) if line.strip() and line[:2] != ";;"}
        for path, sample in samples.items()
    }
    ends = {path: {number: _trn_id(line) for number, line in found.items()} for path, found in lines.items()}
    starts = {path: {number: line.split()[0] for number, line in found.items()} for path, found in lines.items()}
    kaldi_ids = {
        path: {
            number: word if len(word) < 300 and _LOOKS_LIKE_ID.fullmatch(word) else "" for number, word in words.items()
        }
        for path, words in starts.items()
    }
    for layout, ids in (("trn", ends), ("kaldi", kaldi_ids)):
        every_id = [found for file_ids in ids.values() for found in file_ids.values()]
        if every_id and all(every_id):
            if layout == "kaldi" and all(map(_PLAIN_NUMBER.fullmatch, every_id)):
                raise _ambiguous(
                    next(iter(ids)), 1, "every line starts with a number, which may be an id or a word", layout
                )
            return layout
    for layout, ids in (("trn", ends), ("kaldi", kaldi_ids)):
        mostly_keyed = [
            path for path, found in ids.items() if 2 * _distinct_ids(found) > max(len(found), 1) + 1 or _all(found)
        ]
        if mostly_keyed:
            path, number = next((path, number) for path, found in ids.items() for number in found if not found[number])
            raise _ambiguous(path, number, f"no id here, though lines of {mostly_keyed[0]} seem to have one", layout)
    if _first_words_may_be_ids(lines, starts):
        raise _ambiguous(next(iter(lines)), 1, "the first word of each line may be an id", "kaldi")
    return "lines"


def _trn_id(line: str) -> str:
    match = TRN_ID.search(line[-300:])
    return match[1] if match else ""


def _distinct_ids(ids: Mapping[int, str]) -> int:
    return len(set(ids.values()) - {""})


def _all(ids: Mapping[int, str]) -> bool:
    return len(ids) > 1 and _distinct_ids(ids) == len(ids)


def _first_words_may_be_ids(lines: Mapping[Path, Mapping[int, str]], starts: Mapping[Path, Mapping[int, str]]) -> bool:
    """Ids such as "a" and "b": the same distinct words in every file, but reordered or in front of native text."""
    first, *others = [list(words.values()) for words in starts.values()]
    if len(first) < 2 or len(set(first)) < len(first) or not all(word.isascii() for word in first):
        return False
    if any(sorted(words) != sorted(first) for words in others):
        return False
    has_native_text = any(not line.isascii() for found in lines.values() for line in found.values())
    return has_native_text or any(words != first for words in others)


def _ambiguous(path: Path, line: int, problem: str, layout: str) -> InputError:
    return InputError(
        f"{path}, line {line}: {problem}. Pass --layout {layout} if the lines have ids, or --layout lines if not."
    )
