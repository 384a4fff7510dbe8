"""Parse and apply the tables of the form `written | becomes | where`: spelling variants, and sandhi at a join."""

import unicodedata
from collections.abc import Callable
from functools import cache, partial

import regex

from sn_wer.languages.brahmic import CONSONANTS, NUKTA, VIRAMA, VOWEL_LETTERS, VOWEL_SIGNS, alphabet_of
from sn_wer.languages.table_files import NOTHING, facts, parse_rows
from sn_wer.text.writing_systems import BRAHMIC_BLOCKS, script_of

JOIN = "\0"
"""Stands where two words meet. A table writes it as +."""

Rewrite = Callable[[str], str]

_IN_WORD = r"[\p{L}\p{M}]"
_NEVER = "(?!)"


@cache
def read_rewrites(name: str, script: str) -> list[Rewrite]:
    """A table's lines, for words in a script. Devanagari letters in a table stand for that script's own."""
    return [rewrite for rewrite in parse_rows(name, _Parser(name, script).rewrite) if rewrite]


class _Parser:
    def __init__(self, name: str, script: str) -> None:
        self._alphabet = alphabet_of(script) if script in BRAHMIC_BLOCKS and script != "Devanagari" else None
        consonant, sign, vowel = (
            self._any_of([letter for letter in letters if unicodedata.is_normalized("NFC", letter)])
            for letters in (CONSONANTS, VOWEL_SIGNS, VOWEL_LETTERS)
        )
        virama, nukta = (self._any_of([mark]) for mark in (VIRAMA, NUKTA))
        consonant = f"(?:{consonant}{nukta}?)"
        # Names are in capitals, so that a misspelled one cannot pass for Latin letters.
        self._items = {
            "START": f"(?<!{_IN_WORD})",
            "END": f"(?!{_IN_WORD})",
            "LETTER": _IN_WORD,
            "…": f"{_IN_WORD}*",
            "CONSONANT": consonant,
            "SAME": rf"(?<=(?P<last>\p{{L}}){virama}?)(?P=last)",
            "SIGN": sign,
            "VOWEL": vowel,
            "SYLLABLE": rf"(?:(?:\p{{L}}\p{{M}}?{virama})*\p{{L}}\p{{M}}*(?<!{virama})(?!\p{{M}}))",
        }
        for class_name, *members in facts(name, "class"):
            self._items[class_name] = self._any_of(members)

    def rewrite(self, written: str, becomes: str, where: str) -> Rewrite | None:
        """None if the script lacks the line's letters."""
        sources, targets = written.split(), becomes.split()
        pairs = zip(sources, targets * len(sources) if len(targets) == 1 else targets, strict=True)
        in_script = ((self._text(source), self._text(target)) for source, target in pairs)
        changes = {source: target for source, target in in_script if source is not None and target is not None}
        if not changes:
            return None
        pattern = source = f"(?:{'|'.join(map(regex.escape, sorted(changes, key=len, reverse=True)))})"
        contexts = [context.split() for context in where.split(";") if context.strip()]
        if wanted := [self._context(source, items) for items in contexts if items[0] != "not"]:
            pattern += f"(?:{'|'.join(wanted)})"
        pattern += "".join(f"(?!{self._context(source, items[1:])})" for items in contexts if items[0] == "not")
        return partial(regex.compile(pattern).sub, lambda match: changes[match[0]])

    def _context(self, source: str, items: list[str]) -> str:
        here = items.index("_")
        before, after = ("".join(map(self._item, side)) for side in (items[:here], items[here + 1 :]))
        return (f"(?<={before}{source})" if before else "") + (f"(?={after})" if after else "")

    def _item(self, item: str) -> str:
        choices = item.split("/")
        if unknown := [name for name in choices if name.isupper() and name not in self._items]:
            raise ValueError(f"there is no class {unknown[0]}")
        named = [self._items[choice] for choice in choices if choice in self._items]
        letters = [choice for choice in choices if choice not in self._items]
        return f"(?:{'|'.join([*named, *([self._any_of(letters)] if letters else [])])})"

    def _any_of(self, choices: list[str]) -> str:
        texts = sorted({regex.escape(text) for text in map(self._text, choices) if text is not None})
        if texts and all(len(text) == 1 for text in texts):
            return f"[{''.join(texts)}]"
        return f"(?:{'|'.join(texts) or _NEVER})"

    def _text(self, text: str) -> str | None:
        text = text.replace(NOTHING, "").replace("+", JOIN)
        if self._alphabet is None:
            return text
        letters = [self._alphabet.get(letter) if script_of[letter] == "Devanagari" else letter for letter in text]
        return None if None in letters else "".join(filter(None, letters))
