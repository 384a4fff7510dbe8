"""The entry point. It imports all else from inside `main`, where Ctrl-C gets one line and no traceback."""

import atexit
import gc
import os
import sys

INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def main(argv: list[str] | None = None) -> int:
    if argv is None:  # the process is ours, and looking for cycles as often as Python does is a fifth of a short run
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
        # Or NumPy's idle threads each spin for a tenth of a second when it is imported.
        os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")
    try:
        from sn_wer.cli.interrupts import reliable_interrupts

        with reliable_interrupts():
            from sn_wer.cli.dispatch import dispatch

            return dispatch(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        print("sn-wer: interrupted.", file=sys.stderr)
        return INTERRUPTED
