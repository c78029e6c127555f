"""Seats, deals and the cycle of boards."""

from __future__ import annotations

from collections.abc import Sized
from enum import Enum, StrEnum
from typing import NamedTuple

from bridge.aliases import keep_released_names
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

    def turned(self, seats: int) -> Vulnerability:
        """As it would be if every player moved so many seats round."""
        other = {Vulnerability.NS: Vulnerability.EW, Vulnerability.EW: Vulnerability.NS}
        return other.get(self, self) if seats % 2 else self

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


__getattr__ = keep_released_names(__name__)
