"""The standard streams."""

import codecs
import io
import os
import sys
from typing import cast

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
