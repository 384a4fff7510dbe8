"""What scoring keeps, and what it leaves as it was."""

import subprocess
import sys

import pytest

import sn_wer
from sn_wer.languages.registry import LANGUAGES
from sn_wer.scoring import shared_counters


def test_a_large_vocabulary_is_forgotten_before_the_next_one_grows(monkeypatch):
    monkeypatch.setattr(shared_counters, "_idle", {})
    monkeypatch.setattr(shared_counters, "_MOST_WORDS_IN_SEVERAL", 10_000)
    scorer = sn_wer.Scorer()

    def kept_while_using(code):
        with scorer.counter_for(LANGUAGES[code]):
            return [language.code for language, _ in shared_counters._idle]

    scorer.score(references="घर", predictions="ghar", language="hi")
    assert kept_while_using("ta") == ["hi"]
    scorer.score(references=[f"घर{number}" for number in range(5000)], predictions=[""] * 5000, language="hi")
    assert kept_while_using("hi") == []
    assert kept_while_using("ta") == []


@pytest.mark.parametrize("before", ["pass", "gc.disable()", "gc.freeze()"])
def test_importing_and_scoring_leave_the_collector_as_it_was(before):
    state = "print(gc.isenabled(), gc.get_freeze_count() > 0, gc.get_threshold())"
    program = f"import gc, sn_wer; {before}; {state}; sn_wer.score(references='घर', predictions='ghar'); {state}"
    first, last = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    assert first == last
