"""What do you bid? A problem for South from a random deal, and a learner's call marked by the advice."""

from typing import NamedTuple

import numpy as np

from bridge.auction import PASS, Auction, Call
from bridge.batch import unpack
from bridge.batch.tables import Bits
from bridge.bidding.bid_out import bid_out
from bridge.bidding.bidders import Bidders, View
from bridge.bidding.interpretation import InterpretedAuction, read_bidders
from bridge.cards import WHOLE_DECK, bits_of, numbers_of
from bridge.conditions.meaning import Language
from bridge.deal import Seat, cycle
from bridge.errors import BridgeError
from bridge.hand import Hand
from bridge.jobs.deal import DealRequest, deal_hands
from bridge.jobs.listener import Listener
from bridge.jobs.table import TableRequest
from bridge.jobs.worth import WorthRequest, worth
from bridge.odds.shown import Shown, shown_by
from bridge.reports.marks import Mark, call_mark
from bridge.worth.advising import Advice

_BACKED_FROM = 0.4  # the share below which the favourite is too weak to be the answer to a problem
_OBVIOUS = 0.85  # the share from which a pass is not worth asking about
_DEALS = 6  # that are bid, to find one problem
_BOARDS = 16  # in which every dealer meets every vulnerability


class Problem(NamedTuple):
    hand: Hand  # South's
    auction: Auction  # up to South's turn, or to the lead
    bidders: Bidders

    def view(self) -> View:
        return self.bidders.view(self.auction, self.hand.bits)

    @property
    def interpreted(self) -> InterpretedAuction:
        return InterpretedAuction(self.auction, self.bidders, {})

    @property
    def table(self) -> TableRequest:
        ours, theirs = (book.name for book in self.bidders.books)
        return TableRequest(
            {Seat.SOUTH: [self.hand.dotted]},
            system=ours,
            their_system=theirs,
            auction=" ".join(self.auction.calls),
            dealer=self.auction.dealer,
            vulnerable=self.bidders.vulnerable,
        )


class MarkedCall(NamedTuple):
    call: Call  # the learner's
    mark: Mark
    advice: Advice
    partner: Shown | None  # what North has shown, if North has done more than pass


class Dealt(NamedTuple):
    """Some deals of one board, each with the auction that the four models have on it."""

    deals: Bits
    auctions: list[Auction]
    bidders: Bidders


def dealt(request: DealRequest, count: int, rng: np.random.Generator) -> Dealt:
    """South's hands meet what is given."""
    dealer, vulnerable = cycle(1 + int(rng.integers(_BOARDS)))
    bidders = read_bidders(request.table.system, request.table.their_system, vulnerable, Language())
    souths = np.concatenate(list(deal_hands(request._replace(size=count), Listener())))
    deals = np.array([dealt_round({Seat.SOUTH: south}, rng) for south in souths.tolist()], np.uint64)
    return Dealt(deals, bid_out([Auction(dealer=dealer)], deals, bidders)[0], bidders)


def dealt_round(known: dict[Seat, int], rng: np.random.Generator) -> list[int]:
    """The four hands, with the cards that the known ones lack dealt at random."""
    rest = rng.permutation(numbers_of(WHOLE_DECK ^ sum(known.values())))
    others = map(bits_of, rest.reshape(-1, 13).tolist())
    return [known.get(seat) or next(others) for seat in Seat]


def pose(request: DealRequest) -> Problem:
    """A turn of South's. It is a dull one only if no deal tried had better."""
    rng = np.random.default_rng(request.seed).spawn(1)[0]
    deals, auctions, bidders = dealt(request, _DEALS, rng)
    turns = [
        each
        for hand, auction in zip(unpack(deals[:, Seat.SOUTH.value]), auctions, strict=True)
        for each, _ in souths_turns(Problem(hand, auction, bidders))
    ]
    shuffled: list[Problem] = [turns[place] for place in rng.permutation(len(turns))]
    return next(filter(_is_worth_asking, shuffled), shuffled[0])


def active_seats(auction: Auction) -> set[Seat]:
    """Those that have done more than pass."""
    return {auction.seat(place) for place, call in enumerate(auction.calls) if call != PASS}


def souths_turns(whole: Problem) -> list[tuple[Problem, Call]]:
    """Each of South's turns so far, with the call that was made."""
    auction = whole.auction
    return [
        (whole._replace(auction=Auction(auction.calls[:place], auction.dealer)), call)
        for place, call in enumerate(auction.calls)
        if auction.seat(place) is Seat.SOUTH
    ]


def mark(problem: Problem, call: Call, listener: Listener) -> MarkedCall:
    """The advice is just what Worth gives, since it rests on the same deals."""
    if problem.auction.turn is not Seat.SOUTH:
        raise BridgeError("it is not South's turn in that auction")
    problem.auction.then(call)  # refuses one that is not legal
    report = worth(WorthRequest(problem.table, seed=0, ranges=False, also=call), listener)
    assert isinstance(report.worth, Advice)
    share = problem.view().allowed.get(call, 0)
    found = call_mark(report.worth, call, share)
    has_called = Seat.NORTH in active_seats(problem.auction)
    partner = shown_by(report.worth.samples[:, Seat.NORTH.value], problem.hand.bits) if has_called else None
    return MarkedCall(call, found, report.worth, partner)


def _is_worth_asking(problem: Problem) -> bool:
    """Not an opening, which has its own drill; nor an obvious pass; nor a turn with no well-backed answer."""
    if all(call == PASS for call in problem.auction.calls):
        return False
    view = problem.view()
    best, share = next(iter(view.allowed.items()))
    return share >= _BACKED_FROM and not view.is_nearest and (best != PASS or view.experts[PASS] < _OBVIOUS)
