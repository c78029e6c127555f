"""Strains, and the choice of a contract."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from bridge.cards import Suit, read_suit

BOOK = 6  # tricks that a contract's level does not count
SLAM = 12


class Strain(StrEnum):
    """Notrump or a trump suit. Each is also its text: "NT", "S", "H", "D" or "C"."""

    NOTRUMP = "NT"
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"

    __repr__ = str.__repr__

    @property
    def suit(self) -> Suit | None:
        return None if self is Strain.NOTRUMP else read_suit(self)

    @property
    def symbol(self) -> str:
        return self.suit.symbol if self.suit else "NT"

    @property
    def game(self) -> int:
        """The tricks that game needs."""
        return {"NT": 9, "S": 10, "H": 10}.get(self, 11)


STRAINS = tuple(Strain)


class Outlook(NamedTuple):
    """The tricks to expect in a strain, and the chances of its game and small slam."""

    strain: Strain
    tricks: float
    game: float
    slam: float


def best(outlooks: Sequence[Outlook]) -> tuple[Outlook, str | None]:
    """The likeliest "slam" if it is at least even money; else the likeliest such "game"; else the most tricks."""
    for aim in "slam", "game":
        likeliest = max(outlooks, key=lambda each: (getattr(each, aim), each.tricks))
        if getattr(likeliest, aim) >= 0.5:
            return likeliest, aim
    return max(outlooks, key=lambda each: each.tricks), None
