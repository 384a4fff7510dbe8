"""The borrowed words and names of tables/borrowed.txt, which are common enough to be known by few sounds."""

from functools import cache
from itertools import chain

from sn_wer.languages.table_files import facts


@cache
def listed_names() -> frozenset[str]:
    return frozenset(chain.from_iterable(facts("borrowed", "names")))


@cache
def listed_loans() -> frozenset[str]:
    """The names too."""
    return listed_names().union(*facts("borrowed", "word"))
