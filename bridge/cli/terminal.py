"""The standard streams."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar, cast

from bridge.decoding import decode, pieces, split_lines
from bridge.errors import BridgeError, printable

T = TypeVar("T")

END_OF_INPUT = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
_PLAIN = dict(zip("♠♥♦♣−·█", "SHDC--#", strict=True))


def _plain_letters(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_PLAIN.get(sign, "?") for sign in error.object[error.start : error.end]), error.end


def prepare_streams() -> None:
    """Stand in for a closed stream, and write S for ♠ on a console that cannot show it."""
    codecs.register_error("plain-letters", _plain_letters)
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
        elif mode == "w" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain-letters")


def stdin_bytes() -> io.BufferedIOBase:
    return cast(io.BufferedIOBase, sys.stdin.buffer)


def warn(message: object) -> None:
    sys.stderr.write(f"{message}\n")


def write_text(parts: Iterable[str]) -> None:
    """Write a file's text to standard output. A terminal gets the control codes spelled out, so that it obeys none."""
    if sys.stdout.isatty():
        parts = (re.sub(r"(?:(?!\r\n)[^\t\n])+", lambda found: printable(found[0]), part) for part in parts)
    sys.stdout.writelines(parts)


class Faults:
    """Reports bad input on stderr and remembers the exit status that it earns."""

    status = 0
    kept: list[str] | None = None  # a list, if the output is to repeat the messages
    answered: bool | None = None  # whether anything passed through `answers`; None if that is not used

    def __call__(self, error: object) -> None:
        warn(error)
        if self.kept is not None:
            self.kept.append(str(error))
        self.status = 1

    def answers(self, results: Iterable[T], *, chosen: bool = False) -> Iterator[T]:
        """What a command is about to write, noting whether there is any. It is `chosen` if --where was given."""
        self.answered = False
        for result in results:
            self.answered = True
            yield result
        if chosen and not self.answered:
            warn("nothing matched --where")

    def skip(self, results: Iterable[T | BridgeError]) -> list[T]:
        good = []
        for result in results:
            if isinstance(result, BridgeError):
                self(result)
            else:
                good.append(result)
        return good


def stdin_lines(
    prompt: str, limit: int, file: io.BufferedIOBase | None = None, encoding: str | None = None
) -> Iterator[list[str]]:
    """The lines of a file or standard input, in groups as they arrive. Output is flushed before each wait for more."""

    def arriving() -> Iterator[bytes]:
        for piece in pieces((file or stdin_bytes()).read1):
            yield piece
            sys.stdout.flush()

    if not file and sys.stdin.isatty():
        warn(prompt)
    return split_lines(decode(arriving(), encoding), limit)
