"""Deals from a file of any known format, told by its content."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain
from typing import IO, Any

from bridge.deal import Deal, Seat, read_seat
from bridge.decoding import PIECE_SIZE, WINDOWS_TEXT, decode, split_lines
from bridge.errors import BridgeError, printable, quote
from bridge.formats import bigdeal, dlm, duplimate, lin, link, pbn, rbn, text
from bridge.formats.records import SIZE_LIMIT, Fault, Found, Lines, Note, Record, too_long

_READERS: dict[str, Callable[[Lines], Iterator[Found]]] = {
    "pbn": pbn.read,
    "lin": lin.read,
    "link": link.read,
    "rbn": rbn.read,
    "dlm": dlm.read,
    "csv": bigdeal.read,
}
FORMATS = (*_READERS, *duplimate.READERS, "text")
_SIGNATURES = (  # in this order, because one format's comments may quote another
    ("lin", lin.OPENING),
    ("dlm", dlm.SIGNATURE),
    ("pbn", pbn.SIGNATURE),
    ("rbn", rbn.SIGNATURE),
    ("link", link.SIGNATURE),
    ("lin", lin.SIGNATURE),
    ("csv", bigdeal.SIGNATURE),
)
_UNKNOWN = (
    "no deals found, and the format is unknown; BridgeHand reads PBN, LIN, BBO handviewer links, RBN, "
    "BRI, DGE, DUP, DLM, BigDeal CSV, and text with dotted hands or compass diagrams"
)


class DealError(BridgeError):
    """A bad deal or other damage in a file. `file`, `line` and `board` say where, as far as they are known."""

    def __init__(
        self, cause: str, file: str = "", line: int | None = None, board: int | str | None = None
    ) -> None:
        super().__init__(cause, file, line, board)
        self.file, self.line, self.board = file, line, board

    def __str__(self) -> str:
        board = quote(self.board) if isinstance(self.board, str) else self.board
        places = short_name(self.file), self.line and f"line {self.line}", board and f"board {board}"
        return f"{', '.join(place for place in places if place)}: {self.args[0]}".removeprefix(": ")


def short_name(file: str) -> str:
    return quote(file) if link.is_link(file) else printable(file)


def read_deals(
    source: str | os.PathLike[str] | IO[Any],
    *,
    format: str | None = None,
    first: Seat | str | None = None,
    on_error: Callable[[DealError], object] | None = None,
    on_note: Callable[[str], object] | None = None,
) -> Iterator[Deal]:
    """The deals of a path, an open file or a handviewer link, one at a time.

    A bad deal raises DealError, unless `on_error` takes it; reading then goes on. `on_note` hears of assumptions,
    such as the seat of the first hand where a text names none; `first` sets that seat.
    """
    if format not in (None, *FORMATS):
        raise BridgeError(f"there is no format {quote(format)}; choose from {', '.join(FORMATS)}")
    with ExitStack() as opened:
        name = (
            os.fspath(source) if isinstance(source, str | os.PathLike) else str(getattr(source, "name", ""))
        )
        if isinstance(source, str) and link.is_link(source) and not os.path.exists(source):
            found = link.read_link(source)
        else:
            file = (
                opened.enter_context(open(source, "rb")) if isinstance(source, str | os.PathLike) else source
            )
            found = _found(_pieces(file), format, read_seat(first) if first else None)
        position = 0
        for each in found:
            if isinstance(each, Note):
                if on_note:
                    on_note(each.text)
                continue
            if isinstance(each, Fault):
                error = DealError(each.text, name, each.line)
            else:
                position += 1
                try:
                    hands = each.read()
                except BridgeError as cause:
                    error = DealError(str(cause), name, each.line, each.board)
                else:
                    yield Deal(hands, each.board, each.dealer, each.vulnerable, position)
                    continue
            if on_error is None:
                raise error
            on_error(error)


def _pieces(file: IO[Any]) -> Iterator[bytes]:
    while piece := file.read(PIECE_SIZE):
        yield piece.encode(errors="replace") if isinstance(piece, str) else piece


def _found(data: Iterator[bytes], format: str | None, first: Seat | None) -> Iterator[Found]:
    head = b""
    while len(head) < PIECE_SIZE and (piece := next(data, b"")):
        head += piece
    start = "".join(decode([head], WINDOWS_TEXT))
    format = (
        format
        or duplimate.recognise(head)
        or next((name for name, sign in _SIGNATURES if sign.search(start)), None)
    )
    data = chain([head], data)
    if format in duplimate.READERS:
        found: Iterator[Found] = duplimate.READERS[format](data)
    elif format is None and "\0\0\0" in start.rstrip("\0") + start[:3]:
        found = iter(())  # not text
    else:
        found = _by_line(_READERS.get(format or "text") or partial(text.read, first=first), data)
    kinds = set()
    for each in found:
        kinds.add(type(each))
        yield each
    if Record not in kinds:
        yield Note("no deals found") if format or not start.strip() else Fault(None, _UNKNOWN)


def _by_line(read: Callable[[Lines], Iterator[Found]], data: Iterator[bytes]) -> Iterator[Found]:
    refused: list[Fault] = []

    def lines() -> Lines:
        for number, line in enumerate(
            chain.from_iterable(split_lines(decode(data, WINDOWS_TEXT), SIZE_LIMIT)), 1
        ):
            if len(line) <= SIZE_LIMIT:
                yield number, line
            else:
                refused.append(too_long(number, "this line"))

    for each in read(lines()):
        while refused:
            yield refused.pop(0)
        yield each
    yield from refused
