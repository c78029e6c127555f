"""The double-dummy worth of each card that may be played in a position, from DDS."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bridge.cards import SHIFTS, WHOLE_SUIT, numbers_of
from bridge.tricks.solver import interruptibly, need_solver

UNPLAYABLE = -1
_AT_ONCE = 20  # positions, so that an abandoned call soon ends
_TWO = 2  # DDS's number for the lowest rank, and the place of its bit
_EVERY_CARD = 3  # as the kind of solution wanted


class Position(NamedTuple):
    hands: Sequence[int]  # the bits that N, E, S and W still hold
    strain: int  # its place in STRAINS
    leader: int  # the seat that leads to this trick
    trick: Sequence[int] = ()  # the cards already played to it, by number


def solve_cards(
    positions: Sequence[Position], advance: Callable[[int], object] = lambda _: None
) -> NDArray[np.int8]:
    """By position and card: the tricks that its player's side takes from this one on, or UNPLAYABLE."""
    need_solver()
    from endplay import _dds

    found = np.full((len(positions), 52), UNPLAYABLE, np.int8)
    for start in range(0, len(positions), _AT_ONCE):
        some, asked, answers = positions[start : start + _AT_ONCE], _dds.boards(), _dds.solvedBoards()
        asked.noOfBoards = len(some)
        for place, (hands, strain, leader, trick) in enumerate(some):
            deal = asked.deals[place]
            deal.trump, deal.first = (strain - 1) % 5, leader  # DDS has notrump last
            for seat, bits in enumerate(hands):
                deal.remainCards[seat][:] = [(bits >> shift & WHOLE_SUIT) << _TWO for shift in SHIFTS]
            for turn, card in enumerate(trick):
                deal.currentTrickSuit[turn], deal.currentTrickRank[turn] = 3 - card // 13, card % 13 + _TWO
            asked.target[place], asked.solutions[place], asked.mode[place] = -1, _EVERY_CARD, 1
        interruptibly(partial(_dds.SolveAllBoardsBin, asked, answers))
        for row, answer in zip(found[start:], answers.solvedBoard[: len(some)], strict=False):
            for each in range(answer.cards):  # touching cards share an entry
                ranks = (1 << answer.rank[each] | answer.equals[each]) >> _TWO
                row[numbers_of(ranks << SHIFTS[answer.suit[each]])] = answer.score[each]
        advance(len(some))
    return found
