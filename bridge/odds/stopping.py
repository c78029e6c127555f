"""A way to stop sampling whose answer is no longer wanted."""

from collections.abc import Callable
from contextvars import ContextVar

# Long loops call this between their steps. Whoever runs them may set one that raises.
CHECK: ContextVar[Callable[[], None]] = ContextVar("check", default=lambda: None)


def stop_if_unwanted() -> None:
    CHECK.get()()
