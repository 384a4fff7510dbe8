"""What a check is, and what it found."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from sn_wer.errors import InputError, MissingExtraError


class NotMeasurableError(InputError):
    """The data cannot answer this check. The message says why."""


class Finding(NamedTuple):
    value: float | None
    why_not: str = ""

    @classmethod
    def of(cls, measure: Callable[[], float]) -> "Finding":
        try:
            return cls(measure())
        except MissingExtraError:
            return cls(None, "needs the icu extra")
        except InputError as error:
            return cls(None, str(error))


@dataclass(frozen=True)
class Check:
    key: str
    title: str
    style: str
    """A format for the values."""
    reported: str
    """The paper's figure, as reported."""
    findings: dict[str, Finding]
    """By method, the chosen one first."""
    passing: tuple[float, float] | None = None

    @property
    def passed(self) -> bool | None:
        """Whether the chosen method is within the passing range. None if there is no range, or no figure."""
        value = next(iter(self.findings.values())).value
        return None if self.passing is None or value is None else self.passing[0] <= value <= self.passing[1]
