"""Which device a model runs on."""

import os
from collections.abc import Mapping

from sn_wer.errors import InputError


def choose_device(asked: str, counts: Mapping[str, int], library: str) -> tuple[str, int]:
    """The kind of device, and this process's one among those of that kind. `counts` has the best kind first."""
    counts = {**counts, "cpu": 1}
    kind = next(name for name, count in counts.items() if count) if asked == "auto" else asked
    if not counts.get(kind):
        raise InputError(f"{library} finds no {kind} device here. Use --device cpu, or install a build for your GPU.")
    return kind, int(os.environ.get("LOCAL_RANK", "0")) % counts[kind]
