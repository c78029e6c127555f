"""Seats and deals."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from bridge.cards import CardSet
from bridge.errors import BridgeError, quote


class Seat(Enum):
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
Hands = tuple[CardSet | None, ...]


def read_seat(text: Seat | str) -> Seat:
    if seat := SEAT_NAMES.get(str(text).strip().upper()):
        return seat
    raise BridgeError(f"{quote(text)} is not a seat; write N, E, S or W")


def clockwise(first: Seat) -> tuple[Seat, ...]:
    return SEATS[first.value :] + SEATS[: first.value]


def cycle(board: int) -> tuple[Seat, str]:
    """The dealer and vulnerability printed on a duplicate board."""
    turn = board - 1
    return SEATS[turn % 4], ("None", "NS", "EW", "All")[(turn + turn // 4) % 4]


class Deal(NamedTuple):
    """`hands` runs N, E, S, W. Each is a Hand, a shorter CardSet in an ending, or None if unknown."""

    hands: Hands
    board: int | str | None = None
    dealer: Seat | None = None
    vulnerable: str | None = None  # "None", "NS", "EW" or "All"
    position: int = 1  # in its file, counting bad deals too

    def hand(self, seat: Seat) -> CardSet | None:
        return self.hands[seat.value]
