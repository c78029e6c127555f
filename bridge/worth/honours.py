"""Which of South's honours are working."""

from collections.abc import Callable

import numpy as np

from bridge.batch.tables import Bits
from bridge.cards import DECK, RANKS, WHOLE_SUIT, Card, numbers_of
from bridge.contracts import Contract
from bridge.deal import Seat
from bridge.errors import BridgeError
from bridge.odds.table import Table
from bridge.play import for_north_south
from bridge.tricks.table_play import Cardplay, reached
from bridge.worth.scoring import TRICKS

EXPLAINED = 1000  # deals
_THEIRS = [Seat.EAST.value, Seat.WEST.value]


def honours_of(table: Table) -> list[int]:
    if Seat.SOUTH not in table.known:
        raise BridgeError("to say which cards are working, South's hand must be known")
    return [card for card in numbers_of(table.known[Seat.SOUTH]) if card % 13 >= RANKS.index("T")]


def working(
    table: Table, contract: Contract, deals: Bits, cards: Callable[[Bits], Cardplay]
) -> dict[Card, float]:
    """The tricks that North-South would lose in a contract without each of South's honours."""
    deals = deals[:EXPLAINED]

    def tricks(dealt: Bits) -> float:
        assert contract.declarer
        (chances,) = cards(dealt).chances([reached([contract] * len(dealt))])
        return for_north_south(1, contract.declarer) * float(chances.mean(axis=0) @ TRICKS)

    with_all = tricks(deals)
    return {DECK[card]: with_all - tricks(_exchanged(deals, card)) for card in honours_of(table)}


def _exchanged(deals: Bits, card: int) -> Bits:
    """The deals with South's card swapped for the opponents' lowest in its suit, wherever they have a lower one.

    >>> north, east, south, west = 0b0000000001, 0b0000010100, 0b1000000010, 0b0100001000
    >>> [f"{hand:010b}" for hand in _exchanged(np.array([[north, east, south, west]], np.uint64), 9)[0]]
    ['0000000001', '1000010000', '0000000110', '0100001000']
    """
    below = np.uint64(((1 << card) - 1) & WHOLE_SUIT << card - card % 13)
    lower = np.bitwise_or.reduce(deals[:, _THEIRS], axis=1) & below
    lowest = (lower & (~lower + np.uint64(1)))[:, None]  # its last bit
    both = np.where(lowest > 0, lowest | np.uint64(1 << card), np.uint64(0))
    return np.where(deals & both, deals ^ both, deals)
