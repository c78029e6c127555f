"""A pair's own calls, each turned into the question that `worth` answers, with the caller as South."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bridge.auction import DOUBLE, PASS, Auction, Call, standing, turned_to_south
from bridge.bidding.interpretation import FEW
from bridge.bidding.network import every_hand, steering_at
from bridge.conditions.grammar import ConditionError
from bridge.contracts import Contract
from bridge.deal import SEATS, Seat, Vulnerability
from bridge.hand import Hand, hand_of
from bridge.worth.reviews.cases import Case

_TRIAL_DEALS = 50


class OwnCall(NamedTuple):
    place: int  # in the real auction, from 0
    seat: Seat  # the real one
    call: Call
    hand: Hand
    auction: Auction  # the calls before it, turned so that South is next, without alerts or explanations
    vulnerable: Vulnerability  # turned likewise
    share: float  # of experts who would make it
    choice: Call  # the experts'
    for_best: (
        Call | None
    )  # the call that chooses the review's best contract, if this was the player's last chance
    is_flagged: bool  # few experts would make it, even in the pair's system, and it is not alerted
    follows_alert: bool  # partner had alerted a call, so it may answer a convention
    leaves_books: bool  # it is flagged, and no deal fits the calls before it unless both sides are "expert"

    @property
    def is_alerted(self) -> bool:
        return _is_alerted(self.call)


def own_calls(case: Case, best: Contract | None) -> Iterator[OwnCall]:
    if not (auction := case.auction):
        return
    places = [place for place in range(len(auction.calls)) if auction.seat(place) in case.pair]
    befores = [Auction(auction.calls[:place], auction.dealer) for place in places]
    hands = np.array(case.hands, np.uint64)
    shares = np.exp(
        every_hand(steering_at(list(map(case.bidders.state, befores))), hands)
    )  # by turn, seat and call
    choosing = [None if best == case.contract else _choosing(best, before, case) for before in befores]
    for turn, (place, before) in enumerate(zip(places, befores, strict=True)):
        call, seat = auction.calls[place], auction.seat(place)
        experts, hand = shares[turn, seat.value], case.hands[seat.value]
        is_flagged = (
            experts[call.number] < FEW
            and not _is_alerted(call)
            and case.bidders.view(before, hand).allowed.get(call, 0) < FEW
        )
        yield OwnCall(
            place,
            seat,
            call,
            hand_of(hand),
            *turned_to_south(Auction(map(str, before.calls), auction.dealer), case.bidders.vulnerable),
            float(experts[call.number]),
            max(before.legal, key=lambda each: experts[each.number]),
            None if any(choosing[turn + 2 :: 2]) or choosing[turn] == call else choosing[turn],
            bool(is_flagged),
            any(map(_is_alerted, before.calls[(place + 2) % 4 :: 4])),
            bool(is_flagged) and not _is_possible(before, seat, case),
        )


def _choosing(best: Contract | None, auction: Auction, case: Case) -> Call | None:
    """The call that would choose this contract now, if any would: its bid, or a pass or double where it stands."""
    last = standing(auction)
    if not best:
        return None if last else PASS
    if last and (last.bid, last.declarer in case.pair) == (best.bid, best.declarer in case.pair):
        return DOUBLE if best.doubled and DOUBLE in auction.legal else PASS
    return Call(best.bid) if best.declarer in case.pair and best.bid in auction.legal else None


def _is_alerted(call: Call) -> bool:
    return call.alert or bool(call.explanation)


def _is_possible(auction: Auction, seat: Seat, case: Case) -> bool:
    """Whether some deal with this seat's hand fits the others' calls, by their books. Usually the real one does."""
    table = case.table([seat], auction)
    assert table.interpreted
    hands, others = np.array(case.hands, np.uint64), (other for other in SEATS if other is not seat)
    if all(np.all(table.interpreted.evidence(other).fits(hands[[other.value]])) for other in others):
        return True
    try:
        list(table.batches(_TRIAL_DEALS, np.random.default_rng(0)))
    except ConditionError:
        return False
    return True
