"""The errors that a user can mend. The command line and the demo show them as one message."""


class InputError(ValueError):
    """The input or a setting is wrong, and the message says where and how."""


class MissingExtraError(InputError, ImportError):
    """A feature needs an optional dependency."""

    def __init__(self, feature: str, extra: str, advice: str = "") -> None:
        super().__init__(
            f'{feature} needs the {extra} extra: run pip install ".[{extra}]" in a clone of SN-WER.{advice}'
        )
