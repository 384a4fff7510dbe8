"""Parse tables/number-forms.txt: the ways to say a date, a time or an amount that is written with digits."""

import re
from functools import cache, partial
from itertools import product
from typing import NamedTuple

from sn_wer.languages.table_files import facts, parse_rows

_TABLE = "number-forms"
_HOURS = 12
_HOURS_ON = {"HOUR": 0, "NEXT": 1}


class Form(NamedTuple):
    written: list[str]
    patterns: list[re.Pattern[str]]
    """One for each of `written`, with a group for each class in it."""
    readings: list[list[str]]


@cache
def _classes() -> dict[str, str]:
    return dict(facts(_TABLE, "class"))


@cache
def _class_name() -> re.Pattern[str]:
    return re.compile("|".join(sorted([*_classes(), *_HOURS_ON], key=len, reverse=True)))


def _form(written: str, readings: str) -> Form:
    as_groups = partial(_class_name().sub, lambda name: f"(?P<{name[0]}>{_classes()[name[0]]})")
    choices = (
        product(*([item[:-1], ""] if item.endswith("?") else [item] for item in reading.split()))
        for reading in readings.split(";")
    )
    patterns = [re.compile(as_groups(re.escape(item))) for item in written.split()]
    return Form(written.split(), patterns, [list(filter(None, items)) for own in choices for items in own])


@cache
def number_forms() -> list[Form]:
    return parse_rows(_TABLE, _form)


def filled_in(item: str, values: dict[str, str]) -> str:
    """An item of a reading, with the texts that its classes stood for."""
    return _class_name().sub(
        lambda name: values.get(name[0]) or str((int(values["H"]) + _HOURS_ON[name[0]] - 1) % _HOURS + 1), item
    )
