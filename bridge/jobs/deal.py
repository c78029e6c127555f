"""Boards and single hands to order. Nothing is read or dealt until the first result is taken."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bridge.batch.tables import Bits
from bridge.board import Board
from bridge.formats.pbn.games import TO_ORDER
from bridge.jobs.asking import Listener
from bridge.jobs.table import TableRequest
from bridge.odds import Hands

_AT_ONCE = 1 << 18  # hands


class DealRequest(NamedTuple):
    table: TableRequest
    size: int = 1  # boards or hands
    seed: int | Sequence[int] | None = None
    first_board: int = 1  # this and the rest are for boards
    rotate: bool = False  # move the wished hands round with the dealer


def deal_boards(request: DealRequest, listener: Listener) -> Iterator[Board]:
    table, rng = request.table.read(listener), np.random.default_rng(request.seed)
    tags = (TO_ORDER,) if request.table.wishes or request.table.given else ()
    deals = table.boards(
        request.size,
        rng,
        request.first_board,
        request.table.dealer,
        request.table.vulnerable,
        rotate=request.rotate,
    )
    with listener.progress("Dealing", request.size) as advance:
        for deal in deals:
            advance(1)
            yield Board(deal, tags)


def deal_hands(request: DealRequest, listener: Listener) -> Iterator[Bits]:
    """Hands that meet all that is given, an array at a time."""
    table, rng = request.table, np.random.default_rng(request.seed)
    condition = table.given[0] if len(table.given) == 1 else " and ".join(f"({each})" for each in table.given)
    hands = Hands(condition, trump=table.trump, system=table.system)
    with listener.progress("Dealing", request.size) as advance:
        for done in range(0, request.size, _AT_ONCE):
            yield (drawn := hands.sample(min(_AT_ONCE, request.size - done), rng))
            advance(len(drawn))
