"""The processes that share a run's clips: one, or those that `accelerate launch` or torchrun started."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple, TypeVar

from sn_wer.harness import require_extra

# Processes wait for one another after each run, and one may draw all the slow clips.
_PATIENCE = timedelta(hours=24)

Item = TypeVar("Item")


class Processes(NamedTuple):
    own: int = 0
    total: int = 1

    @property
    def is_main(self) -> bool:
        return self.own == 0

    def gather(self, item: Item) -> list[Item]:
        """Each one's item, once all have come this far."""
        items = [item] * self.total
        if self.total > 1:
            import torch.distributed

            torch.distributed.all_gather_object(items, item)
        return items


@contextmanager
def joined_processes() -> Iterator[Processes]:
    if int(os.environ.get("WORLD_SIZE", "1")) == 1:
        yield Processes()
        return
    require_extra("A run in several processes", "asr", only=["torch"])
    # transformers imports `nn` sooner or later. If the group exists by then, that module keeps it alive for good, and
    # one of its threads can abort the process by freeing a tensor while Python exits.
    import torch.distributed.nn

    torch.distributed.init_process_group("gloo", timeout=_PATIENCE)
    yield Processes(torch.distributed.get_rank(), torch.distributed.get_world_size())
    torch.distributed.destroy_process_group()
