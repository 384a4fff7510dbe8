"""Make Ctrl-C arrive as KeyboardInterrupt, whatever a library does with it on the way."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_SECONDS_BEFORE_RETRY = 0.05


@contextmanager
def reliable_interrupts() -> Iterator[None]:
    """NumPy turns one during its import into an ImportError, and a callback, such as Numba's, prints and drops it."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    if not in_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    pressed = False
    report_unraisable = sys.unraisablehook
    retries: list[threading.Timer] = []

    def interrupt(*_: object) -> None:
        nonlocal pressed
        pressed = True
        raise KeyboardInterrupt

    def raise_again(unraisable: "sys.UnraisableHookArgs") -> None:
        if not pressed:
            report_unraisable(unraisable)
        elif unraisable.exc_type is KeyboardInterrupt:
            retries.append(threading.Timer(_SECONDS_BEFORE_RETRY, signal.raise_signal, [signal.SIGINT]))
            retries[-1].start()

    signal.signal(signal.SIGINT, interrupt)
    sys.unraisablehook = raise_again
    try:
        yield
    except Exception:
        if not pressed:
            raise
    finally:
        for retry in retries:
            retry.cancel()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.unraisablehook = report_unraisable
    if pressed:
        raise KeyboardInterrupt
