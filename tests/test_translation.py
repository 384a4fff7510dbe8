"""A long text is translated as `str.translate` does it."""

import random

from sn_wer.caching import Memo
from sn_wer.text.translation import translated

CHARACTERS = "ab\0\nकाि़\ud800\U0010ffff"


def test_any_table_gives_what_the_method_gives():
    generator = random.Random(0)
    for _ in range(100):
        becomes = [None, "", "\0", "\udc00x", "कका", ord("z")]
        table = {ord(one): generator.choice(becomes) for one in generator.sample(CHARACTERS, generator.randrange(10))}
        text = "".join(generator.choices(generator.sample(CHARACTERS, generator.randrange(1, 5)), k=4000))
        assert translated(text, table) == text.translate(table)


def test_a_table_may_work_out_what_it_lacks():
    assert translated("aक" * 4000, Memo(lambda code: chr(code) * 2)) == "aaकक" * 4000
