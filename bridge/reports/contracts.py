"""A partnership's estimates, as rows and in words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bridge.cards import SUITS
from bridge.deal import Deal
from bridge.hand import Hand
from bridge.tricks.estimates import GAME, SLAM, estimate

SIGNS = "NT", *(suit.symbol for suit in SUITS)
_BOOK = 6


class Strain(NamedTuple):
    sign: str
    tricks: float
    game: float
    slam: float


def strains(pairs: Sequence[tuple[int, int]]) -> list[list[Strain]]:
    """Five rows for each declarer's and dummy's bits, rounded to what the model can tell."""
    tricks, game, slam = estimate(*np.array(pairs, np.uint64).reshape(-1, 2).T)
    rounded = tricks.round(2).tolist(), game.round(4).tolist(), slam.round(4).tolist()
    return [list(map(Strain, SIGNS, *pair)) for pair in zip(*rounded, strict=True)]


def by_seat(deals: Sequence[Deal]) -> list[list[list[Strain] | None]]:
    """For each deal and declarer, if both hands of that side are known."""
    pairs = [
        [
            (one.bits, other.bits) if isinstance(one, Hand) and isinstance(other, Hand) else None
            for one, other in zip(deal.hands, deal.hands[2:] + deal.hands[:2], strict=True)
        ]
        for deal in deals
    ]
    found = iter(strains([pair for seats in pairs for pair in seats if pair]))
    return [[next(found) if pair else None for pair in seats] for seats in pairs]


def odds_text(chance: float) -> str:
    """A model is never certain."""
    return "<1%" if chance < 0.005 else ">99%" if chance >= 0.995 else f"{chance:.0%}"


def best(rows: Sequence[Strain]) -> tuple[Strain, str]:
    """The likeliest slam if it is at least even money; else the likeliest such game; else the most tricks."""
    slam, game = (
        max(rows, key=lambda row: (row.slam, row.tricks)),
        max(rows, key=lambda row: (row.game, row.tricks)),
    )
    if slam.slam >= 0.5:
        return slam, f"slam, {SLAM - _BOOK}{slam.sign} ({odds_text(slam.slam)})"
    if game.game >= 0.5:
        return game, f"game, {GAME[SIGNS.index(game.sign)] - _BOOK}{game.sign} ({odds_text(game.game)})"
    most = max(rows, key=lambda row: row.tricks)
    kind = "part score" if round(most.tricks) > _BOOK else "no contract; most tricks"
    return most, f"{kind} in {most.sign} ({most.tricks:.1f} tricks)"
