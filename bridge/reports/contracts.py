"""A partnership's estimates, as rows and in words."""

from collections.abc import Sequence

import numpy as np

from bridge.contracts import BOOK, GRAND, SLAM, STRAINS, Outlook, best
from bridge.deal import Deal
from bridge.hand import Hand
from bridge.tricks.estimates import prospects


def outlooks(pairs: Sequence[tuple[int, int]]) -> list[list[Outlook]]:
    """Five rows for each declarer's and dummy's bits, rounded to what the model can tell."""
    tricks, *chances = prospects(*np.array(pairs, np.uint64).reshape(-1, 2).T)
    rounded = tricks.round(2).tolist(), *(each.round(4).tolist() for each in chances)
    return [list(map(Outlook, STRAINS, *pair)) for pair in zip(*rounded, strict=True)]


def by_seat(deals: Sequence[Deal]) -> list[list[list[Outlook] | None]]:
    """For each deal and declarer, if both hands of that side are known."""
    pairs = [
        [
            (one.bits, other.bits) if isinstance(one, Hand) and isinstance(other, Hand) else None
            for one, other in zip(deal.hands, deal.hands[2:] + deal.hands[:2], strict=True)
        ]
        for deal in deals
    ]
    found = iter(outlooks([pair for seats in pairs for pair in seats if pair]))
    return [[next(found) if pair else None for pair in seats] for seats in pairs]


def odds_text(chance: float) -> str:
    """A model is never certain."""
    return "<1%" if chance < 0.005 else ">99%" if chance >= 0.995 else f"{chance:.0%}"


def advice(rows: Sequence[Outlook]) -> str:
    """The best contract in words."""
    row, aim = best(rows)
    if aim:
        level = {"grand": GRAND, "slam": SLAM, "game": row.strain.game}[aim] - BOOK
        return f"{aim.replace('grand', 'grand slam')}, {level}{row.strain.symbol} ({odds_text(getattr(row, aim))})"
    kind = "part score" if round(row.tricks) > BOOK else "no contract; most tricks"
    return f"{kind} in {row.strain.symbol} ({row.tricks:.1f} tricks)"
