"""The paper's three ways to turn a Latin word into the canonical script, each through its own library."""

from collections.abc import Callable
from functools import lru_cache
from importlib.util import find_spec

from sn_wer.caching import Memo
from sn_wer.errors import InputError, MissingExtraError
from sn_wer.languages.registry import USUAL_LANGUAGE, Language
from sn_wer.text.normalize import Normalizer
from sn_wer.text.words import LONGEST_WORD
from sn_wer.text.writing_systems import ARABIC, BRAHMIC_BLOCKS, LATIN, MEETEI_MAYEK, script_of, script_runs

PAPER_METHODS = {
    "itrans": BRAHMIC_BLOCKS.keys() - {MEETEI_MAYEK},
    "iast": BRAHMIC_BLOCKS.keys() - {MEETEI_MAYEK},
    "icu": BRAHMIC_BLOCKS.keys() - {MEETEI_MAYEK, "Sinhala"} | {ARABIC},
}
"""The scripts that each method can write."""


def installed_methods() -> list[str]:
    return [name for name in PAPER_METHODS if name != "icu" or find_spec("icu")]


def library_version(method: str) -> str:
    if method != "icu":
        from importlib.metadata import version

        return version("indic-transliteration")
    if find_spec("icu") is None:
        raise MissingExtraError("The icu method", "icu", " The spelling, itrans and iast methods work without it.")
    import icu

    return str(icu.ICU_VERSION)


def token_rewriter(method: str, language: Language, normalizer: Normalizer) -> Callable[[str], list[str]]:
    """The paper's T: every Latin word goes through a fixed scheme, whatever the other side holds."""
    # English, or a row in none of our scripts, has no script to be converted to.
    transliterate = _transliterations(method, language).__getitem__ if language.script in USUAL_LANGUAGE else str

    def rewritten(word: str) -> str:
        if len(word) > LONGEST_WORD:
            return ""
        runs = (transliterate(run) if script_of[run] == LATIN else run for run in script_runs(word))
        return "".join(normalizer.words("".join(runs)))

    def rewrite(token: str) -> list[str]:
        words, cased_words = normalizer.words(token), normalizer.cased_words(token)
        sources = cased_words if len(cased_words) == len(words) else words
        return [rewritten(source) or word for source, word in zip(sources, words, strict=True)]

    return rewrite


@lru_cache(len(PAPER_METHODS))
def _transliterations(method: str, language: Language) -> Memo[str, str]:
    """The libraries are slow, and scorers that differ in another setting need the same words."""
    return Memo(_transliterator(method, language))


def _transliterator(method: str, language: Language) -> Callable[[str], str]:
    if language.script not in PAPER_METHODS[method]:
        able = ["spelling", *(name for name in installed_methods() if language.script in PAPER_METHODS[name])]
        raise InputError(f"The {method} method cannot write {language.name}. Methods that can: {', '.join(able)}.")
    if method == "icu":
        import icu

        converter = icu.Transliterator.createInstance(f"Latin-{language.script}")
        return lambda word: str(converter.transliterate(word))

    from indic_transliteration import sanscript

    scheme_map = sanscript.SchemeMap(sanscript.SCHEMES[method], sanscript.SCHEMES[language.script.lower()])
    case_sensitive = method == "itrans"
    return lambda word: str(sanscript.transliterate(word if case_sensitive else word.lower(), scheme_map=scheme_map))
