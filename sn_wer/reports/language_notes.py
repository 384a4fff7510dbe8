"""What a summary has to say about its languages: which were guessed, which have basic support, and how to read them."""

from collections.abc import Iterable

from sn_wer.analysis.system import System
from sn_wer.languages.registry import OTHER, Language, language_with, tables_language
from sn_wer.reports.sentences import listed
from sn_wer.text.writing_systems import WITHOUT_SPACES


def _languages_of(system: System) -> set[Language]:
    """A result has only their codes, and OTHER does not say which script it stands for."""
    return {language_with(code) for code in system.result.languages - {OTHER}} | system.guessed


def _names(languages: Iterable[Language]) -> str:
    return listed(sorted({language.name for language in languages}))


def leads_with_cer(system: System) -> bool:
    return all(language.script in WITHOUT_SPACES for language in _languages_of(system))


def language_sentences(system: System) -> list[str]:
    languages = _languages_of(system)
    basic = {language for language in languages if language.is_basic}
    across_scripts = {language for language in basic if tables_language(language.script, language)}
    sentences = {
        "The language was not given, so it was guessed: {}.": system.guessed,
        "Support for {} is basic: only formatting, script and spacing are forgiven.": across_scripts,
        "Support for {} is basic: only formatting and spacing are forgiven.": basic - across_scripts,
        "For {}, go by CER: without spaces between words, a whole phrase counts as one word.": {
            language for language in languages if language.script in WITHOUT_SPACES
        },
    }
    return [sentence.format(_names(own)) for sentence, own in sentences.items() if own]
