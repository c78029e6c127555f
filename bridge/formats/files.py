"""Deals from a file of any known format, told by its content."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import chain
from typing import IO, Any

from bridge.deal import Board, Deal, Seat, read_seat
from bridge.decoding import PIECE_SIZE, decode, pieces
from bridge.errors import BridgeError, printable, quote
from bridge.formats import link
from bridge.formats.records import Fault, Found, Note, Record
from bridge.formats.registry import FORMATS, Source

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


def read_boards(
    source: str | os.PathLike[str] | IO[Any],
    *,
    format: str | None = None,
    first: Seat | str | None = None,
    on_error: Callable[[DealError], object] | None = None,
    on_note: Callable[[str], object] | None = None,
) -> Iterator[Board]:
    """The boards of a path, an open file or a handviewer link, one at a time.

    A bad deal raises DealError, unless `on_error` takes it; reading then goes on. `on_note` hears of assumptions,
    such as the seat of the first hand where a text names none; `first` sets that seat.
    """
    if format not in (None, *FORMATS):
        raise BridgeError(f"there is no format {quote(format)}; choose from {', '.join(FORMATS)}")
    with ExitStack() as opened:
        is_path = isinstance(source, str | os.PathLike)
        name = os.fspath(source) if is_path else str(getattr(source, "name", ""))  # type: ignore[arg-type]
        if isinstance(source, str) and link.is_link(source) and not os.path.exists(source):
            found = link.read_link(source)
        else:
            file: Any = opened.enter_context(open(name, "rb")) if is_path else source
            found = _found(file, format, read_seat(first) if first else None)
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
                    yield Board(Deal(hands, each.board, each.dealer, each.vulnerable, position), each.tags)
                    continue
            if on_error is None:
                raise error
            on_error(error)


def read_deals(
    source: str | os.PathLike[str] | IO[Any],
    *,
    format: str | None = None,
    first: Seat | str | None = None,
    on_error: Callable[[DealError], object] | None = None,
    on_note: Callable[[str], object] | None = None,
) -> Iterator[Deal]:
    """The Deal of each board that `read_boards` finds."""
    for board in read_boards(source, format=format, first=first, on_error=on_error, on_note=on_note):
        yield board.deal


def _found(file: IO[Any], format: str | None, first: Seat | None) -> Iterator[Found]:
    data = pieces(
        lambda size: each.encode(errors="replace") if isinstance(each := file.read(size), str) else each
    )
    head = b""
    while len(head) < PIECE_SIZE and (piece := next(data, b"")):
        head += piece
    source = Source(chain([head], data), head, "".join(decode([head])), first)
    chosen = format or next((name for name, each in FORMATS.items() if each.recognises(source)), None)
    any_deal = False
    for each in FORMATS[chosen].read(source) if chosen else ():
        any_deal = any_deal or isinstance(each, Record)
        yield each
    if not any_deal:
        known = format or chosen not in (None, "text") or not source.start.strip()
        yield Note("no deals found") if known else Fault(None, _UNKNOWN)
