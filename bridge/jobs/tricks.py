"""What two hands should take together."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bridge.contracts import Outlook
from bridge.hand import Hand
from bridge.reports.contracts import outlooks
from bridge.tricks.estimates import pair_bits


class Pair(NamedTuple):
    declarer: Hand
    dummy: Hand
    bits: tuple[int, int]  # with a card of its own for each x


def pair(declarer: Hand, dummy: Hand) -> Pair:
    """A request for `tricks`. Hands that share a card are refused here, so that they spoil no other pair."""
    return Pair(declarer, dummy, pair_bits(declarer, dummy))


def tricks(pairs: Sequence[Pair]) -> Iterator[tuple[Pair, list[Outlook]]]:
    """Each pair, with its outlook in each strain."""
    return zip(pairs, outlooks([each.bits for each in pairs]), strict=True)
