"""Trying again, for a limited time."""

from __future__ import annotations

import ssl
import time
from collections.abc import Callable
from typing import TypeVar

from .connection import LONGEST_SILENCE, Refused

Result = TypeVar("Result")

LONGEST_PAUSE = 2.0
# So that the last attempt has a chance.
LEAST_PATIENCE = 2.0


def is_final(failure: Exception) -> bool:
    """Whether waiting will not help."""
    if isinstance(failure, Refused):
        return failure.retry_after_ms is None
    return isinstance(failure, ssl.SSLCertVerificationError)


class Outage:
    """It begins when it is made, and is given up after `seconds`."""

    def __init__(self, seconds: float) -> None:
        self._end = time.monotonic() + seconds
        self._pause = 0.1

    def wait(self, seconds: float) -> bool:
        """Sleeps, though not past the end. False if that has come already."""
        left = self._end - time.monotonic()
        time.sleep(max(min(seconds, left), 0))
        return left > 0

    def retry(self, connect: Callable[[float], Result], failure: Exception) -> Result:
        """Calls `connect`, with the seconds that it may wait for an answer, until it succeeds."""
        while self.wait(self._pause):
            self._pause = min(2 * self._pause, LONGEST_PAUSE)
            left = self._end - time.monotonic()
            try:
                return connect(min(max(left, LEAST_PATIENCE), LONGEST_SILENCE))
            except (OSError, Refused) as later:
                if is_final(later):
                    raise
                failure = later
        raise ConnectionError(f"the server has gone: {failure}") from failure
