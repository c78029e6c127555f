"""Bytes to text, piece by piece. A library names the encoding, and the standard library decodes."""

import codecs
import io
import json
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from bridge.errors import BridgeError, quote

PIECE_SIZE = 1 << 18
_LONGEST_RUN = 100
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def pieces(read: Callable[[int], bytes]) -> Iterator[bytes]:
    """A file's bytes as they arrive. A piece runs on to an ASCII byte, so as not to end inside a character."""
    while piece := read(PIECE_SIZE):
        for _ in range(_LONGEST_RUN):
            if piece[-1:].isascii():
                break
            piece += read(4)  # which keeps UTF-16 and UTF-32 whole too
        yield piece


def decode_unicode(data: Iterable[bytes]) -> Iterator[str]:
    """The text of UTF-8, UTF-16 or UTF-32 bytes. It needs nothing installed."""
    data, head = iter(data), b""
    while len(head) < 4 and not head.endswith((b"\n", b"\r")) and (piece := next(data, b"")):
        head += piece
    return _with_line_feeds(codecs.iterdecode(chain([head], data), json.detect_encoding(head), "replace"))


def read_encoding(name: str | None) -> str | None:
    """The same name, if it is that of an encoding of text."""
    try:
        b" ".decode("utf_8" if name is None else name, "replace")
    except (LookupError, ValueError, TypeError):
        raise BridgeError(
            f"{quote(name)} is not an encoding; write one such as cp1250, cp1251 or utf-8"
        ) from None
    return name


def decode(data: Iterable[bytes], encoding: str | None = None) -> Iterator[str]:
    """Unless it is named, the encoding is Unicode or Windows-1252, by the first piece that is more than ASCII."""
    if encoding:
        return _with_line_feeds(codecs.iterdecode(data, encoding, "replace"))

    def texts(data: Iterator[bytes]) -> Iterator[str]:
        for piece in data:
            if not piece.isascii():
                yield from codecs.iterdecode(chain([piece], data), _encoding(piece), "replace")
                return
            yield piece.decode()

    return _with_line_feeds(texts(iter(data)))


def _encoding(piece: bytes) -> str:
    from charset_normalizer import from_bytes

    # The threshold is high because hands look like noise beside prose.
    found = from_bytes(piece, cp_isolation=_ENCODINGS, threshold=10).best()
    return found.encoding if found else "utf_8"


def _with_line_feeds(texts: Iterable[str]) -> Iterator[str]:
    """The text with every line end as a line feed, and no byte-order mark: joined files hold several."""
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    after_return = False
    for text in texts:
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
