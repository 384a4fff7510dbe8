"""Run a subcommand, and turn every mistake that a user can mend into one message."""

from collections.abc import Sequence

from sn_wer.cli.parser import parse
from sn_wer.cli.streams import forgiving_streams
from sn_wer.errors import InputError

BAD_INPUT, BROKEN_PIPE = 2, 141


def dispatch(argv: Sequence[str]) -> int:
    with forgiving_streams() as output:
        try:
            arguments = parse(argv)
            status: int = arguments.run(arguments)
            output.flush()
            if output.failure:
                raise output.failure
        except BrokenPipeError:
            return BROKEN_PIPE
        except (InputError, OSError) as error:
            from sn_wer.cli.output import say  # too slow an import for --help

            failed = error is output.failure
            say(f"sn-wer: standard output cannot be written: {error}" if failed else f"sn-wer: {error}")
            return BAD_INPUT
        return status
