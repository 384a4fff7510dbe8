"""Check what a Python caller gives us, so that no row is dropped or misread."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from functools import partial
from itertools import chain, count
from typing import Any, NamedTuple

from sn_wer.errors import InputError
from sn_wer.languages.registry import Language, find_language
from sn_wer.text.braces import ALTERNATIVE_SIGNS

# A ten-hour recording has about 100,000 words and 600,000 characters.
MAX_WORDS = 300_000
MAX_CHARACTERS = 2_000_000

Predictions = str | Iterable[str]
References = str | Iterable[str | Iterable[str | None] | Iterable[Iterable[str]]]
Languages = str | Iterable[str | None] | None


class Pair(NamedTuple):
    prediction: str
    references: tuple[str, ...]
    language: Language | None

    @property
    def written_references(self) -> tuple[str, ...]:
        """A blank among several is a reference that nobody wrote, not a claim of silence."""
        return self.references if len(self.references) == 1 else tuple(filter(str.strip, self.references)) or ("",)


_pair_of: Callable[[Iterable[object]], Pair] = partial(tuple.__new__, Pair)  # `Pair._make`, with no Python call


@dataclass(frozen=True)
class Pairs:
    """Many rows, by column. A `Pair` kept for each would keep Python's collector busy, and so would a tuple."""

    predictions: list[str]
    references: list[str] | list[tuple[str, ...]]
    """Bare texts, if every row has one."""
    languages: list[Language | None]

    @classmethod
    def of(cls, rows: Iterable[Pair]) -> "Pairs":
        """There is at least one."""
        predictions, references, languages = map(list[Any], zip(*rows, strict=True))
        return cls(predictions, _bare_if_single(references), languages)

    def __len__(self) -> int:
        return len(self.predictions)

    def __iter__(self) -> Iterator[Pair]:
        references = zip(self.references) if self.have_one_reference else self.references
        return map(_pair_of, zip(self.predictions, references, self.languages, strict=True))

    def __getitem__(self, rows: slice | list[int]) -> "Pairs":
        columns: tuple[list[Any], ...] = self.predictions, self.references, self.languages
        return Pairs(*(own[rows] if isinstance(rows, slice) else [own[row] for row in rows] for own in columns))

    @property
    def have_one_reference(self) -> bool:
        return all(isinstance(own, str) for own in self.references[:1])


def _bare_if_single(references: list[tuple[str, ...]]) -> list[str] | list[tuple[str, ...]]:
    return list(chain.from_iterable(references)) if {1}.issuperset(map(len, references)) else references


def check_length(text: str, place: str) -> None:
    if len(text) > MAX_CHARACTERS or (len(text) > MAX_WORDS and len(text.split()) > MAX_WORDS):
        raise too_long(place)


def too_long(place: str) -> InputError:
    return InputError(
        f"{place} is past the limit of {MAX_WORDS:,} words or {MAX_CHARACTERS:,} characters for one utterance. "
        "Split it into several."
    )


def checked_pairs(predictions: Predictions, references: References, language: Languages = None) -> Pairs:
    """Line the inputs up as rows. A bare string is one utterance."""
    prediction_rows, reference_rows = _rows(predictions, "predictions"), _rows(references, "references")
    if len(prediction_rows) != len(reference_rows):
        raise InputError(
            f"There are {len(prediction_rows)} predictions but {len(reference_rows)} references. Give one of each a "
            "row; several references for one row go in an inner list."
        )
    languages = checked_languages(language, len(prediction_rows))
    texts = prediction_rows if _are_short_texts(prediction_rows) else list(map(_prediction, prediction_rows, count()))
    if _are_short_texts(reference_rows):
        return Pairs(texts, reference_rows, languages)
    return Pairs(texts, _bare_if_single(list(map(_references, reference_rows, count()))), languages)


def _are_short_texts(values: list[Any]) -> bool:
    try:
        return max(map(str.__len__, values), default=0) <= MAX_WORDS
    except TypeError:
        return False


def checked_languages(language: Languages, rows: int) -> list[Language | None]:
    if language is None:
        return [None] * rows
    if not _is_sequence(language):
        return [find_language(language)] * rows
    names = list(language)
    if len(names) != rows:
        raise InputError(f"There are {len(names)} languages for {rows} rows. Give one language, or one a row.")
    languages: list[Language | None] = []
    for index, name in enumerate(names):
        try:
            languages.append(None if name is None else find_language(name))
        except InputError as error:
            raise InputError(f"{_place('language', index)}: {error}") from None
    return languages


def _is_sequence(value: object) -> bool:
    # Sets have no order, and a dict or a data frame would yield its keys.
    return (
        isinstance(value, Iterable)
        and not isinstance(value, str | bytes | Mapping | Set)
        and not hasattr(type(value), "columns")
    )


def _rows(values: object, name: str) -> list[Any]:
    if isinstance(values, str):
        return [values]
    if not _is_sequence(values):
        raise InputError(f"{name} must be a string or a list of strings, not {type(values).__name__}.")
    return values if isinstance(values, list) else list(values)  # type: ignore[call-overload]


def _place(name: str, index: int) -> str:
    return f"{name}[{index}] (row {index + 1})"


def _text(value: object, name: str, index: int) -> str:
    if not isinstance(value, str):
        raise InputError(f'{_place(name, index)} is {value!r:.80}, not text. Use "" for an empty transcript.')
    if len(value) > MAX_WORDS:
        check_length(value, _place(name, index))
    return value


def _prediction(value: object, index: int) -> str:
    return _text(value, "predictions", index)


def _references(value: object, index: int) -> tuple[str, ...]:
    if isinstance(value, str) or not _is_sequence(value):
        return (_text(value, "references", index),)
    values = _rows(value, "references")
    if not values:
        raise InputError(f'{_place("references", index)} is an empty list. Use "" for an empty transcript.')
    if any(map(_is_sequence, values)):
        return (as_lattice(values, _place("references", index)),)
    # A table's empty cell arrives as None or NaN.
    written = [text for text in values if text is not None and text == text]
    return tuple(_text(text, "references", index) for text in written or values)


def as_lattice(slots: Iterable[object], place: str) -> str:
    """Write a list of slots, each a list of its variants, as one reference with alternatives."""
    texts = []
    for slot in slots:
        variants = _rows(slot, place) if _is_sequence(slot) else None
        if variants is None or not all(isinstance(variant, str) for variant in variants):
            raise InputError(f"{place}: the slot {slot!r:.80} is not a list of texts. Give each slot its variants.")
        plain = list(dict.fromkeys(ALTERNATIVE_SIGNS.sub(_harmless, str(variant)).strip() for variant in variants))
        texts.append(f"{{ {' / '.join(text or '@' for text in plain)} }}" if len(plain) > 1 else "".join(plain))
    check_length(text := " ".join(texts), place)
    return text


def _harmless(sign: re.Match[str]) -> str:
    return {"{": "[", "}": "]", "/": " "}[sign[0]]
