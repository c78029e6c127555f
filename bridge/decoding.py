"""Bytes to text, piece by piece, however the file was saved."""

import codecs
import io
from collections.abc import Iterable, Iterator
from itertools import chain

PIECE_SIZE = 1 << 18
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


WINDOWS_TEXT = "bridgehand.cp1252"  # an `errors` for text that may be 8-bit, with its dashes and hard spaces
codecs.register_error(WINDOWS_TEXT, _as_windows_text)


def pieces(file: io.BufferedIOBase) -> Iterator[bytes]:
    """A file's bytes as they arrive, never waiting for more than is there."""
    while piece := file.read1(PIECE_SIZE):
        yield piece


def decode(data: Iterable[bytes], errors: str = "replace") -> Iterator[str]:
    """The text of UTF-8, or of what a byte-order mark names, with every line end as a line feed.

    A mark becomes nothing wherever it stands, since joined files hold several.
    """
    data, head = iter(data), b""
    while any(mark.startswith(head) and mark != head for mark in _MARKS) and (piece := next(data, b"")):
        head += piece
    encoding = next((name for mark, name in _MARKS.items() if head.startswith(mark)), "utf-8")
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    after_return = False
    for text in codecs.iterdecode(chain([head], data), encoding, errors):
        if text := text.replace("\ufeff", ""):
            # A carriage return ends its line at once: to wait for a line feed would hold back an answer.
            yield line_ends.decode(text.removeprefix("\n") if after_return else text, final=True)
            after_return = text.endswith("\r")


def split_lines(texts: Iterable[str], limit: int) -> Iterator[list[str]]:
    """The lines that each piece of text completes. One past the limit comes at once, cut to limit + 1 characters."""
    rest, skipping = "", False
    for text in texts:
        if skipping:
            _, ended, text = text.partition("\n")
            skipping = not ended
        *lines, rest = (rest + text).split("\n")
        if len(rest) > limit:
            lines.append(rest)
            rest, skipping = "", True
        yield [line[: limit + 1] for line in lines]
    if rest:
        yield [rest]
