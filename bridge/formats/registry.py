"""Every file format, with how it is recognised, read and written."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from bridge.deal import Board, Seat
from bridge.decoding import decode, split_lines
from bridge.formats import bigdeal, dlm, duplimate, lin, link, pbn, rbn, text
from bridge.formats.records import SIZE_LIMIT, Found, Lines, too_long


class Source(NamedTuple):
    data: Iterator[bytes]
    head: bytes  # the first of the data
    start: str  # the head as text
    first: Seat | None  # whose hand is first, where the file does not say


class Format(NamedTuple):
    recognises: Callable[[Source], object]
    read: Callable[[Source], Iterator[Found]]
    write: Callable[[Iterable[Board]], Iterator[str]] | None = None


def _by_line(source: Source, read: Callable[[Lines], Iterator[Found]]) -> Iterator[Found]:
    refused: list[Found] = []

    def lines() -> Lines:
        for number, line in enumerate(chain.from_iterable(split_lines(decode(source.data), SIZE_LIMIT)), 1):
            if len(line) <= SIZE_LIMIT:
                yield number, line
            else:
                refused.append(too_long(number, "this line"))

    for each in read(lines()):
        yield from refused
        refused.clear()
        yield each
    yield from refused


def _binary(name: str, read: Callable[[Iterable[bytes]], Iterator[Found]]) -> Format:
    return Format(lambda source: duplimate.recognise(source.head) == name, lambda source: read(source.data))


def _textual(signature: re.Pattern[str], read: Callable[[Lines], Iterator[Found]]) -> Format:
    """A file that opens as LIN does is LIN, whatever its chat may quote."""
    return Format(
        lambda source: (
            read is lin.read if lin.OPENING.match(source.start) else signature.search(source.start)
        ),
        lambda source: _by_line(source, read),
    )


FORMATS = {  # tried in this order, because one format's comments may quote another
    "bri": _binary("bri", duplimate.read_bri),
    "dge": _binary("dge", duplimate.read_dge),
    "dup": _binary("dup", duplimate.read_dup),
    "dlm": _textual(dlm.SIGNATURE, dlm.read),
    "pbn": _textual(pbn.SIGNATURE, pbn.read)._replace(write=pbn.write),
    "rbn": _textual(rbn.SIGNATURE, rbn.read),
    "link": _textual(link.SIGNATURE, link.read),
    "lin": _textual(lin.SIGNATURE, lin.read)._replace(write=lin.write),
    "csv": _textual(bigdeal.SIGNATURE, bigdeal.read),
    "text": Format(
        lambda source: "\0\0\0" not in source.start.rstrip("\0") + source.start[:3],
        lambda source: _by_line(source, lambda lines: text.read(lines, source.first)),
    ),
}
