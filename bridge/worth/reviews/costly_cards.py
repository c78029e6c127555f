"""The cards, and any claim, that changed the double-dummy result of a board."""

from itertools import pairwise
from typing import NamedTuple

from bridge.cards import DECK, Card
from bridge.deal import Seat
from bridge.tricks.solved_cards import PlayedDeal, solve_play
from bridge.worth.reviews.cases import Case


class CostlyCard(NamedTuple):
    place: int  # in the play, from 0
    seat: Seat  # that held the card; for a claim, declarer or else a defender, whichever side it cost
    card: Card | None  # None for a claim
    before: int  # declarer's double-dummy tricks in all
    after: int

    @property
    def trick(self) -> int:
        return self.place // 4 + 1

    @property
    def lost(self) -> int:
        return abs(self.after - self.before)


class SolvedPlay(NamedTuple):
    tricks: int  # declarer's, double-dummy, before the lead
    costly: list[CostlyCard]
    is_whole: bool  # the cards and any claim account for the result


def played_deal(case: Case) -> PlayedDeal:
    assert case.contract
    return PlayedDeal(case.hands, case.contract, case.play)


def solved_play(case: Case) -> SolvedPlay:
    """Where more than the lead is known, whatever the result owes to no card is put down to a claim."""
    deal, count = played_deal(case), len(case.play)
    seats, tricks = deal.seats(), solve_play(deal)
    costly = [
        CostlyCard(place, seats[place], DECK[case.play[place]], before, after)
        for place, (before, after) in enumerate(pairwise(tricks))
        if before != after
    ]
    is_whole = count > 1 and case.tricks is not None
    if is_whole and case.tricks is not None and case.tricks != tricks[-1]:
        defender = seats[count] if seats[count].side != deal.declarer.side else seats[count].turned(1)
        loser = deal.declarer if case.tricks < tricks[-1] else defender
        costly.append(CostlyCard(count, loser, None, tricks[-1], case.tricks))
    return SolvedPlay(tricks[0], costly, is_whole)
