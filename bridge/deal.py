"""Seats, deals and boards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sized
from enum import Enum, StrEnum
from typing import NamedTuple

from bridge.cards import CardSet
from bridge.errors import BridgeError, quote
from bridge.notebooks import as_html


class Seat(Enum):
    """NORTH, EAST, SOUTH or WEST; each has its `letter`."""

    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3

    @property
    def letter(self) -> str:
        return self.name[0]

    def __str__(self) -> str:
        return self.name.title()


SEATS = tuple(Seat)
SEAT_NAMES = {name: seat for seat in SEATS for name in (seat.letter, seat.name)}
SIDES = {"N-S": SEATS[::2], "E-W": SEATS[1::2]}
FourHands = tuple[CardSet | None, ...]


class Vulnerability(StrEnum):
    """Who is vulnerable. Each is also its text: "None", "NS", "EW" or "All"."""

    NONE = "None"
    NS = "NS"
    EW = "EW"
    ALL = "All"

    __repr__ = str.__repr__

    @property
    def words(self) -> str:
        return {"NS": "N-S", "EW": "E-W", "All": "Both"}.get(self, "None")

    def includes(self, seat: Seat) -> bool:
        """Whether this seat is vulnerable."""
        return self is Vulnerability.ALL or (self is not Vulnerability.NONE and seat.letter in self)


def read_seat(text: Seat | str) -> Seat:
    if seat := SEAT_NAMES.get(str(text).strip().upper()):
        return seat
    raise BridgeError(f"{quote(text)} is not a seat; write N, E, S or W")


def clockwise(first: Seat) -> tuple[Seat, ...]:
    return SEATS[first.value :] + SEATS[: first.value]


def cycle(board: int) -> tuple[Seat, Vulnerability]:
    """The dealer and vulnerability printed on a duplicate board."""
    turn = board - 1
    return SEATS[turn % 4], tuple(Vulnerability)[(turn + turn // 4) % 4]


class _DealFields(NamedTuple):
    """A Deal's fields. They stand apart because a NamedTuple cannot check its own arguments."""

    hands: FourHands
    board: int | str | None = None
    dealer: Seat | None = None
    vulnerable: Vulnerability | None = None
    position: int = 1  # in its file, counting bad deals too


class Deal(_DealFields):
    """Four hands, with the facts of their board. For a deal in text, use `bridge.formats.read_deals`.

    `hands` runs N, E, S, W. Each is a Hand, a shorter CardSet in an ending, or None if unknown.
    """

    __slots__ = ()

    def __new__(
        cls,
        hands: FourHands,
        board: int | str | None = None,
        dealer: Seat | None = None,
        vulnerable: Vulnerability | None = None,
        position: int = 1,
    ) -> Deal:
        if not isinstance(hands, Sized) or len(hands) != len(SEATS):
            raise _not_four_hands(hands)
        for hand in hands:
            if hand is not None and not isinstance(hand, CardSet):
                raise _not_four_hands(hands)
        return tuple.__new__(cls, (hands, board, dealer, vulnerable, position))

    def hand(self, seat: Seat | str) -> CardSet | None:
        """The cards of a Seat, or of one named by its letter or name."""
        return self.hands[(seat if isinstance(seat, Seat) else read_seat(seat)).value]

    def _repr_html_(self) -> str:
        return as_html(self)


def _not_four_hands(given: object) -> BridgeError:
    return BridgeError(
        f"a Deal is made from four Hands, with None for an unknown one, not {quote(given)}; read a deal's text with "
        "bridge.formats.read_deals(io.StringIO(text)), and a row of bits with bridge.batch.unpack"
    )


class Par(NamedTuple):
    """A board's result if both sides bid and play perfectly."""

    score: int  # North-South's
    contracts: tuple[str, ...] = ()  # as PBN writes them, such as "NS 4S=" or "W 5CX-2"


class Board(NamedTuple):
    """A deal with its file's other data.

    `tags` holds PBN's names with their values, such as ("Event", "Pairs"). `tricks` is the double-dummy table, by
    declarer (N, E, S, W) and strain, with None for a result that is not known; `par` has `.score` and `.contracts`.
    `pbn` is the game's whole text, with its auction, play and comments.
    """

    deal: Deal
    tags: tuple[tuple[str, str], ...] = ()
    tricks: tuple[tuple[int | None, ...], ...] | None = None
    par: Par | None = None
    pbn: str = ""

    def _repr_html_(self) -> str:
        return as_html(self)


def as_boards(given: Iterable[Board | Deal] | Board | Deal) -> Iterator[Board]:
    """Each as a Board. Their positions count up, even where the deals were made without any."""
    many: Iterable[object] = (
        given if isinstance(given, Iterable) and not isinstance(given, Board | Deal) else [given]
    )
    for position, each in enumerate(many, 1):
        if not isinstance(each, Board | Deal):
            raise BridgeError(f"expected Boards or Deals, not {type(each).__name__}")
        board = each if isinstance(each, Board) else Board(each)
        yield board._replace(deal=board.deal._replace(position=max(position, board.deal.position)))
