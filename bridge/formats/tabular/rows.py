"""Rows under headings, from a spreadsheet, JSON or XML, to hands and deals."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from bridge.cards import SUITS, CardSet
from bridge.deal import SEAT_NAMES, SEATS, FourHands, Seat
from bridge.errors import BridgeError, CardFormatError, quote
from bridge.formats.bbo import lin
from bridge.formats.found import (
    NO_CARDS,
    UNKNOWN,
    Fault,
    Found,
    Note,
    Record,
    assumed,
    no_deal,
    read_board,
    seated,
)
from bridge.formats.hands.holdings import tidy
from bridge.formats.hands.sightings import all_hands
from bridge.formats.hands.typed import read_any
from bridge.formats.prose import text
from bridge.formats.tabular.headings import Column, Kind, as_typed

_DOTTED = re.compile(r"(?:[AKQJTXx0-9-]*+\.){3}[AKQJTXx0-9-]*+")
_SHORTEST_DEAL = 45  # characters; a hand with every suit named in full is told from one by its sightings


class Row(NamedTuple):
    lines: Sequence[int]
    columns: Sequence[Column]
    cells: Sequence[str]

    def filled(self, *kinds: Kind) -> list[tuple[Column, str]]:
        wanted = (pair for pair in zip(self.columns, self.cells, strict=False) if pair[0].kind in kinds)
        return [(column, typed) for column, cell in wanted if (typed := as_typed(cell))]

    def cell(self, kind: Kind) -> str:
        return next((cell for _, cell in self.filled(kind)), "")


def looks_like_cards(cell: str) -> bool:
    """Whether a cell holds cards, however many, and so is not a name, a number or a date."""
    if _DOTTED.fullmatch(cell):
        return True
    return len(cell) >= 13 and (
        any(all_hands(cell))
        or (len(re.findall("[2-9xX♠♥♦♣]", cell)) >= 6 and not re.search(r"\d[-/:]\d", cell))
    )


def hands_of(row: Row) -> dict[Seat | None, str]:
    """The text of each hand in a row, by the seat that its heading names. It may be a whole deal's."""
    named = row.filled(Kind.CARDS)
    hands = {column.seat: cell for column, cell in reversed(named) if looks_like_cards(cell)}
    holdings = {(column.seat, column.suit): cell for column, cell in row.filled(Kind.HOLDING)}
    for seat in dict.fromkeys(seat for seat, _ in holdings) if None not in hands else ():
        if seat not in hands and (seat or not hands):
            hands[seat] = ".".join(
                tidy(holdings.get((seat, suit), "").lstrip(suit.symbol + ":")) for suit in SUITS
            )
    if not hands:  # the heading may be any word at all
        others = (cell for _, cell in row.filled(Kind.OTHER) if len(cell) >= 13 and any(all_hands(cell)))
        return {None: found} if (found := next(others, "")) else {}
    if None not in hands:  # a slip must not pass for an unknown hand
        hands = {column.seat: cell for column, cell in named if column.seat and cell not in UNKNOWN} | hands
    return {seat: hands[seat] for seat in (*SEATS, None) if seat in hands}


def has_cards(row: Row) -> bool:
    """Whether a row has cards beyond doubt. An ending counts only where it is dotted in one cell."""
    in_cells = row.filled(Kind.CARDS)
    return any(_DOTTED.fullmatch(cell) and re.search("[AKQJ]", cell) for _, cell in in_cells) or any(
        is_deal(cell) or any(all_hands(cell)) for cell in hands_of(row).values()
    )


def is_deal(cell: str) -> bool:
    if re.fullmatch(r"[NESW]:\S*(?:\s+\S+){3}", cell) and "." in cell:
        return True
    return len(cell) >= _SHORTEST_DEAL and bool(
        cell.count(".") >= 9
        or re.search(r"(?i)md(\||%7c)|handviewer|\[hv=", cell)
        or len(list(all_hands(cell))) > 2
    )


def records(rows: Iterable[Row | Found], first: Seat | None) -> Iterator[Found]:
    """The deals of rows. Each is a board, unless a column names its seat: then a board ends when a seat recurs."""
    group: dict[Seat, Row] = {}
    for row in rows:
        if not isinstance(row, Row):
            yield row
            continue
        hands, seat_text = hands_of(row), row.cell(Kind.SEAT)
        seat = SEAT_NAMES.get(seat_text.upper())
        is_part = seat and list(hands) == [None] and not is_deal(hands[None])
        opener = next(iter(group.values()), None)
        if opener and (not is_part or seat in group or _identity(row) not in (_identity(opener), [])):
            yield from _grouped(group)
            group = {}
        if seat and is_part:
            group[seat] = row
        elif None in hands and is_deal(hands[None]):
            yield from _from_deal(row, hands[None], first)
        elif seats := {seat: cell for seat, cell in hands.items() if seat}:
            yield from _record([row], seats)
        elif hands:
            if seat_text:
                yield Note(f"the seat {quote(seat_text)} is not understood", row.lines[0])
            yield from [] if first else [assumed(Seat.NORTH)]
            yield from _record([row], {first or Seat.NORTH: hands[None]})
        else:
            yield from _without_cards(row)
    yield from _grouped(group) if group else ()


def _grouped(group: dict[Seat, Row]) -> Iterator[Found]:
    return _record(list(group.values()), {seat: hands_of(row)[None] for seat, row in group.items()})


def _identity(row: Row) -> list[str]:
    """What tells one board's rows from the next one's, such as our own CSV's file, deal and board."""
    files = [cell for column, cell in row.filled(Kind.OTHER) if column.name.lower() == "file"]
    return files + [cell for _, cell in row.filled(Kind.BOARD, Kind.CARDS) if not looks_like_cards(cell)]


def _board(row: Row) -> str:
    if any(column.kind is Kind.BOARD for column in row.columns):
        return row.cell(Kind.BOARD)
    unseated = (cell for column, cell in row.filled(Kind.CARDS) if not column.seat)
    return next((cell for cell in unseated if isinstance(read_board(cell), int)), "")


def _facts(rows: list[Row], read: Callable[[], FourHands]) -> Record:
    def first(find: Callable[[Row], str]) -> str:
        return next(filter(None, map(find, rows)), "")

    dealer, _, vulnerable = first(lambda row: row.cell(Kind.CONDITIONS)).replace("/", " ", 1).partition(" ")
    line, *more = (line for row in rows for line in row.lines)
    return Record(
        line,
        read,
        first(_board),
        first(lambda row: row.cell(Kind.DEALER)) or dealer,
        first(lambda row: row.cell(Kind.VULNERABLE)) or vulnerable,
        tuple((column.name.strip().title(), cell) for column, cell in rows[0].filled(Kind.TAG)),
        more,
    )


def _record(rows: list[Row], texts: dict[Seat, str]) -> Iterator[Found]:
    hands: dict[Seat, CardSet] = {}
    for seat, cell in texts.items():
        try:
            hands[seat], note = read_any(cell)
        except BridgeError as error:
            yield _facts(rows, partial(_refuse, type(error)(f"{seat}: {error}")))
            return
        yield from [Note(f"{seat}: {note}", rows[0].lines[0])] if note else []
    yield _facts(rows, partial(seated, [hands.get(seat, NO_CARDS) for seat in SEATS]))


def _from_deal(row: Row, cell: str, first: Seat | None) -> Iterator[Found]:
    """The deals in one cell. The row's own facts come before any in the cell."""
    read = lin.read if lin.OPENING.match(cell) else text.read
    found = list(read([(row.lines[0], line) for line in cell.split("\n")], first))
    if not any(isinstance(each, Record | Fault) for each in found):
        error = CardFormatError(f"{quote(cell)} is not a deal of four hands")
        found = [Record(None, partial(_refuse, error))]
    for each in found:
        if isinstance(each, Record):
            own = _facts([row], each.read)
            own = own._replace(tags=tuple((dict(each.tags) | dict(own.tags)).items()), pbn=each.pbn)
            each = text.completed(own, each.board, each.dealer, each.vulnerable)
        yield each


def _without_cards(row: Row) -> Iterator[Found]:
    scraps = [cell for _, cell in row.filled(Kind.CARDS) if re.search(r"[AKQJT2-9]\.[AKQJT2-9]", cell)]
    if scraps:
        yield Fault(row.lines[0], f"{quote(scraps[0])} is not a hand or a deal")
    elif isinstance(board := read_board(_board(row)), int):
        yield no_deal(row.lines[0], board)


def _refuse(error: BridgeError) -> FourHands:
    raise error
