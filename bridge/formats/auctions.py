"""Auctions as people type them."""

from typing import NamedTuple

from bridge.auction import Auction
from bridge.deal import SEATS, Seat


class TypedAuction(NamedTuple):
    auction: Auction  # a meaning in square brackets is its call's explanation
    notes: tuple[str, ...] = ()


def read_auction(text: str, dealer: Seat | None) -> TypedAuction:
    calls = Auction(text).calls
    return TypedAuction(Auction(calls, dealer or SEATS[(Seat.SOUTH.value - len(calls)) % 4]))
