"""Set the package beside the definition."""

from itertools import accumulate
from operator import sub

import sn_wer
from sn_wer.languages.registry import find_language
from tests.definition import ladder, names, numbers, spacing, words

ROWS_REMEMBERED = 300


def by_the_package(rows):
    references, predictions, codes = zip(*rows, strict=True)
    result = sn_wer.score(references=references, predictions=predictions, language=codes, details=True)
    return [
        list(accumulate((own.spelling_errors, own.spacing_errors, own.number_errors), sub, initial=own.sn_errors))
        for own in (utterance.counts for utterance in result.utterances)
    ]


def differences(rows):
    """Each row is a reference, a prediction and a language's code."""
    found = []
    for place, ((reference, prediction, code), counted) in enumerate(
        zip(rows, rows and by_the_package(rows), strict=True)
    ):
        if (defined := ladder.errors_by_rung(reference, prediction, find_language(code))) != counted:
            found.append(f"{code}: {reference!r} against {prediction!r} has {counted}, and should have {defined}")
        if place % ROWS_REMEMBERED == ROWS_REMEMBERED - 1:
            for function in (
                spacing.errors_between,
                numbers.said_otherwise,
                names.word_link,
                words.word_link,
                words.is_spelled_as,
                spacing.joined,
                numbers.slots,
            ):
                function.cache_clear()
    return found
