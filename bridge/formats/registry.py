"""Every file format, with how it is recognised, read and written."""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

from bridge.board import Board
from bridge.deal import Seat
from bridge.decoding import decode, split_lines
from bridge.formats import rbn
from bridge.formats.acbl import club, live
from bridge.formats.audit import Audit
from bridge.formats.bbo import lin, lin_export, link
from bridge.formats.losses import Losses
from bridge.formats.machines import dlm, duplimate, encoding
from bridge.formats.pbn import export, games
from bridge.formats.prose import text
from bridge.formats.records import DOCUMENT_LIMIT, SIZE_LIMIT, Found, Lines, OnNote, too_long
from bridge.formats.tabular import bigdeal, objects, sheets, usebio

_MOST_BLANK_LINES = 4  # in a row; more tell a reader nothing
Reader = Callable[[Lines, Seat | None], Iterator[Found]]
Writer = Callable[[Iterable[Board], Losses], Iterator[str]]


class Source(NamedTuple):
    data: Iterator[bytes]
    head: bytes  # the first of the data
    start: str  # the head as text
    first: Seat | None  # whose hand is first, where the file does not say
    audit: Audit
    encoding: str | None


class Format(NamedTuple):
    recognises: Callable[[Source], object]
    read: Callable[[Source], Iterator[Found]]
    write: Writer | None = None
    holds: Container[str] | None = ()  # the tags that it can write beside the deal; None for any


def _by_line(read: Reader, limit: int, source: Source) -> Iterator[Found]:
    refused: list[Found] = []

    def lines() -> Lines:
        last_filled = 0
        for number, line in enumerate(
            chain.from_iterable(split_lines(decode(source.data, source.encoding), limit)), 1
        ):
            if len(line) > limit:
                refused.append(too_long(number, "this line", limit))
            elif line and not line.isspace():
                last_filled = number
                yield number, line
            elif number - last_filled <= _MOST_BLANK_LINES:
                yield number, ""

    for each in read(source.audit.watch(lines()), source.first):
        yield from refused
        refused.clear()
        yield each
    yield from refused


def _binary(name: str, read: Callable[[Iterable[bytes]], Iterator[Found]]) -> Format:
    return Format(lambda source: duplimate.recognise(source.head) == name, lambda source: read(source.data))


def _textual(recognises: Callable[[str], object], read: Reader, limit: int = SIZE_LIMIT) -> Format:
    """A format read by lines. A file that opens as LIN does is LIN, whatever its chat may quote."""
    return Format(
        lambda source: read is lin.read if lin.OPENING.match(source.start) else recognises(source.start),
        partial(_by_line, read, limit),
    )


def _noting(write: Callable[[Iterable[Board], OnNote], Iterator[str]]) -> Writer:
    return lambda boards, losses: write(boards, losses.on_note)


FORMATS = {  # tried in this order, because one format's comments may quote another
    "bri": _binary("bri", duplimate.read_bri)._replace(write=_noting(encoding.write_bri)),
    "dge": _binary("dge", duplimate.read_dge),
    "dup": _binary("dup", duplimate.read_dup)._replace(write=_noting(encoding.write_dup)),
    "dlm": _textual(dlm.SIGNATURE.search, dlm.read)._replace(write=_noting(encoding.write_dlm)),
    "pbn": _textual(games.SIGNATURE.search, games.read)._replace(write=_noting(export.write), holds=None),
    "rbn": _textual(rbn.SIGNATURE.search, rbn.read),
    "usebio": _textual(usebio.SIGNATURE.search, usebio.read, DOCUMENT_LIMIT),
    "acbl": _textual(club.SIGNATURE.search, club.read, DOCUMENT_LIMIT),
    "acbl-live": _textual(live.SIGNATURE.search, live.read, DOCUMENT_LIMIT),
    "json": _textual(objects.recognises, objects.read, DOCUMENT_LIMIT),
    "table": _textual(
        lambda start: (
            not link.is_link(start.lstrip()[:12]) and sheets.recognises(text.without_headings(start))
        ),
        sheets.read,
    ),
    "link": _textual(link.IN_TEXT.search, lambda lines, first: text.read(link.whole_lines(lines), first)),
    "lin": _textual(lin.SIGNATURE.search, lin.read)._replace(write=lin_export.write, holds=lin_export.HOLDS),
    "csv": _textual(bigdeal.SIGNATURE.search, bigdeal.read),
    "text": _textual(lambda start: "\0\0\0" not in start.rstrip("\0") + start[:3], text.read),
}
