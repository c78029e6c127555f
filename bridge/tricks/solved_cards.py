"""The double-dummy worth of each card that may be played in a position, from DDS."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bridge.cards import DECK, SHIFTS, WHOLE_SUIT, bits_of, numbers_of
from bridge.contracts import GRAND, STRAINS, Contract
from bridge.deal import Seat
from bridge.play import opening_leader, turns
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


class PlayedDeal(NamedTuple):
    """A deal with its contract, and some lawful play."""

    hands: Sequence[int]  # as they were dealt
    contract: Contract  # with its declarer
    play: Sequence[int]  # the cards' numbers

    @property
    def declarer(self) -> Seat:
        assert self.contract.declarer
        return self.contract.declarer

    def up_to(self, place: int) -> "PlayedDeal":
        return self._replace(play=self.play[:place])

    def seats(self) -> list[Seat]:
        """Who played each card, and then who is next to play."""
        return turns([DECK[card] for card in self.play], opening_leader(self.declarer), self.contract.strain)

    def won(self) -> int:
        """Declarer's tricks so far."""
        return sum(seat.side == self.declarer.side for seat in self.seats()[4::4])

    def shown_out(self) -> list[int]:
        """By seat: all the cards of the suits that it has failed to follow."""
        found = [0] * 4
        for place, (card, seat) in enumerate(zip(self.play, self.seats(), strict=False)):
            suit = WHOLE_SUIT << self.play[place // 4 * 4] // 13 * 13
            found[seat.value] |= 0 if suit >> card & 1 else suit
        return found

    def position(self) -> Position:
        start, gone = len(self.play) // 4 * 4, bits_of(self.play)
        hands = [hand & ~gone for hand in self.hands]
        return Position(
            hands, STRAINS.index(self.contract.strain), self.seats()[start].value, self.play[start:]
        )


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
        for place, position in enumerate(some):
            _fill(asked.deals[place], position)
            asked.target[place], asked.solutions[place], asked.mode[place] = -1, _EVERY_CARD, 1
        interruptibly(partial(_dds.SolveAllBoardsBin, asked, answers))
        for row, answer in zip(found[start:], answers.solvedBoard[: len(some)], strict=False):
            for each in range(answer.cards):  # touching cards share an entry
                ranks = (1 << answer.rank[each] | answer.equals[each]) >> _TWO
                row[numbers_of(ranks << SHIFTS[answer.suit[each]])] = answer.score[each]
        advance(len(some))
    return found


def declarers_tricks(deals: Sequence[PlayedDeal]) -> NDArray[np.int64]:
    """By deal and card: declarer's tricks in all if that card is played next, or UNPLAYABLE."""
    found = solve_cards([each.position() for each in deals]).astype(np.int64)
    for row, deal in zip(found, deals, strict=True):
        own, left = row != UNPLAYABLE, GRAND - len(deal.play) // 4
        row[own] = deal.won() + (row[own] if deal.seats()[-1].side == deal.declarer.side else left - row[own])
    return found


def solve_play(deal: PlayedDeal) -> list[int]:
    """Declarer's tricks in all: before the lead, and after each card up to the last trick, which leaves no choice."""
    need_solver()
    from endplay import _dds

    start, trace, answer = _dds.deal(), _dds.playTraceBin(), _dds.solvedPlay()
    _fill(start, deal.up_to(0).position())
    trace.number = len(deal.play)
    for place, card in enumerate(deal.play):
        trace.suit[place], trace.rank[place] = _suit_and_rank(card)
    interruptibly(partial(_dds.AnalysePlayBin, start, trace, answer, 0))
    return list(answer.tricks[: answer.number])


def _fill(deal: Any, position: Position) -> None:
    """Write a position into DDS's structure for one."""
    deal.trump, deal.first = (position.strain - 1) % 5, position.leader  # DDS has notrump last
    for seat, bits in enumerate(position.hands):
        deal.remainCards[seat][:] = [(bits >> shift & WHOLE_SUIT) << _TWO for shift in SHIFTS]
    for turn, card in enumerate(position.trick):
        deal.currentTrickSuit[turn], deal.currentTrickRank[turn] = _suit_and_rank(card)


def _suit_and_rank(card: int) -> tuple[int, int]:
    return 3 - card // 13, card % 13 + _TWO
