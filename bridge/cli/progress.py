"""A progress bar on stderr, when that is a terminal and the work takes a while."""

import io
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, Any, cast

_PATIENCE = 0.5  # seconds before a bar appears


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with each amount of work done."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    # Results for the same terminal must pass above the bar, and those for a file must not be diverted.
    console = Console(file=sys.stderr, soft_wrap=True)
    bar = Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty())
    task, start = bar.add_task(escape(label), total=total), time.monotonic()
    with ExitStack() as running:

        def advance(amount: int) -> None:
            bar.advance(task, amount)
            if not bar.live.is_started and time.monotonic() - start > _PATIENCE:
                running.enter_context(bar)

        yield advance


class _Watched:
    def __init__(self, file: io.BufferedIOBase, name: str, advance: Callable[[int], None]) -> None:
        self.name, self._file, self._advance = name, file, advance

    def read(self, size: int) -> bytes:
        piece = self._file.read(size)
        self._advance(len(piece))
        return piece


@contextmanager
def reading(file: io.BufferedIOBase, name: str) -> Iterator[IO[Any]]:
    """The file under this name, with a bar that follows the reading of it."""
    if file.isatty():  # someone is typing: one Ctrl-D ends it, and a bar would be in the way
        file = io.BytesIO(file.read())
    size = os.path.getsize(name) if name != "-" and os.path.isfile(name) else None
    with progress(name, size) as advance:
        yield cast(IO[Any], _Watched(file, name, advance))
