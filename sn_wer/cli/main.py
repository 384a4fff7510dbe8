"""The entry point. It imports all else from inside `main`, where Ctrl-C gets one line and no traceback."""

import sys

INTERRUPTED = 130


def main(argv: list[str] | None = None) -> int:
    try:
        from sn_wer.cli.interrupts import reliable_interrupts

        with reliable_interrupts():
            from sn_wer.cli.dispatch import dispatch

            return dispatch(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        print("sn-wer: interrupted.", file=sys.stderr)
        return INTERRUPTED
