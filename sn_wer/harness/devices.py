"""Choose the device, and join the other processes that a launcher started."""

import os
from datetime import timedelta

import torch
from accelerate import PartialState

from sn_wer.errors import InputError

# Processes wait for one another after each run, and one may draw all the slow clips.
_PATIENCE = timedelta(hours=24)


def choose_device(asked: str) -> str:
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if asked == "auto":
        return next(name for name, found in present.items() if found)
    if asked not in present:
        raise InputError(f"Unknown device {asked!r}. Choose from auto, {', '.join(present)}.")
    if not present[asked]:
        # The pipeline itself would fall back to the CPU without a word.
        raise InputError(f"PyTorch finds no {asked} device here. Use --device cpu, or install a build for your GPU.")
    return asked


def join_processes(device: str) -> PartialState:
    """Under `accelerate launch` or torchrun this is one of several processes, each with its own GPU."""
    if int(os.environ.get("WORLD_SIZE", "1")) == 1:
        return PartialState(cpu=device == "cpu")
    return PartialState(cpu=device == "cpu", timeout=_PATIENCE)
