"""Refuse text that was destroyed before it reached us. It is still valid UTF-8, and would get a score."""

import re
from collections.abc import Sequence

from sn_wer.errors import InputError

_NATIVE_LETTER = re.compile("[\u0370-\u1dff\ufb50-\ufdff\ufe70-\ufefc]")
_LOST_WORD = re.compile(r"(?<![\w?])[?\ufffd]{2,}(?![\w?])")
_ROWS_BEFORE_FIRST_CHECK = 1000

# What Excel on Windows and on a Mac, and Windows consoles, take UTF-8 for.
_CODE_PAGES = ("cp1252", "latin-1", "cp1256", "mac-roman", "cp437", "cp850")


def _misread_utf8(code_page: str) -> tuple[str, str]:
    """Patterns for a few Brahmic letters in a row, and for a few Arabic ones."""

    def one_of(first: int, last: int) -> str:
        return f"[{re.escape(bytes(range(first, last + 1)).decode(code_page, 'replace'))}]"

    rest = f"(?:{one_of(0x80, 0xBF)}|[\x80-\x9f?])"
    brahmic, arabic = one_of(0xE0, 0xE0) + one_of(0xA4, 0xB7), one_of(0xD8, 0xDB) + rest
    return f"{brahmic}(?:{rest}| )?{brahmic}", f"(?:{arabic}){{3}}"


_MOJIBAKE = re.compile("|".join(pattern for page in _CODE_PAGES for pattern in _misread_utf8(page)))
# Every pattern holds one of these, and clean text seldom does. Looking for them first is many times quicker.
_SUSPECT = re.compile("[\x80-\xff\u0152-\u0192\u2010-\u2122\u2200-\u25ff]")


def check_not_mojibake(text: str, place: str) -> None:
    if not text.isascii() and _SUSPECT.search(text) and (found := _MOJIBAKE.search(text)):
        raise InputError(
            f"{place}: {text[found.start() :][:24]!r} is garbled: the file was opened in the wrong encoding and "
            "saved again. Go back to the original; in Excel, import it as UTF-8 with Data > From Text/CSV."
        )


class _Tally:
    """How many of some texts' words are question marks, where none has a native letter."""

    def __init__(self) -> None:
        self.has_native_letters = False
        self.words = self.lost = 0
        self.lengths: set[int] = set()
        self.example = ""

    def add(self, text: str) -> None:
        self.words += text.count(" ") + bool(text)
        if not text.isascii() and _NATIVE_LETTER.search(text):
            self.has_native_letters = True
        elif ("??" in text or "\ufffd" in text) and (lost := _LOST_WORD.findall(text)):
            self.lost += len(lost)
            self.lengths.update(map(len, lost))
            self.example = self.example or text

    def share(self) -> float:
        return 0 if self.has_native_letters else self.lost / max(self.words, 1)

    def varies_like_words(self) -> bool:
        """A transcriber's ??? for an unclear word is always the same."""
        return self.lost >= 3 and len(self.lengths) > 1


class LostLetters:
    """Watches rows for letters that became question marks when a file was saved in a Western code page."""

    def __init__(self, references_source: object, predictions_source: object) -> None:
        self._references, self._predictions = _Tally(), _Tally()
        self._sources = references_source, predictions_source
        self._rows = 0

    def see(self, references: Sequence[str], prediction: str, place: str) -> None:
        for text in references:
            if not self._references.has_native_letters:
                self._references.add(text)
            elif "??" in text:  # a destroyed file may have been joined to a sound one
                row = _Tally()
                row.add(text)
                if row.varies_like_words() and row.share() >= 0.5:
                    raise _destroyed(place, text)
        if not self._predictions.has_native_letters:
            self._predictions.add(prediction)
        self._rows += 1
        if self._rows == _ROWS_BEFORE_FIRST_CHECK:
            self.check()

    def check(self) -> None:
        sides = self._references, self._predictions
        all_latin = not any(side.has_native_letters for side in sides)
        for source, side in zip(self._sources, sides, strict=True):
            if (side.varies_like_words() and side.share() >= 0.05) or (all_latin and side.share() >= 0.5):
                raise _destroyed(source, side.example)


def _destroyed(place: object, example: str) -> InputError:
    return InputError(
        f"{place}: the letters have become question marks, as in {example[:30]!r}. Saving as plain CSV or ANSI text "
        'destroys native scripts. Go back to the original, and save it as "CSV UTF-8" or xlsx.'
    )
