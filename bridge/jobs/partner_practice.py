"""Bid it with me: a learner bids a whole deal as South, with the models in the other seats, and is then debriefed."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from bridge.auction import PASS, Auction, Call
from bridge.batch import unpack
from bridge.bidding.bid_out import bid_out
from bridge.bidding.bidders import Bidders
from bridge.bidding.interpretation import read_bidders
from bridge.conditions.meaning import Language
from bridge.deal import SEATS, Deal, Seat
from bridge.errors import BridgeError
from bridge.hand import Hand
from bridge.jobs.bidding_practice import (
    MarkedCall,
    Problem,
    active_seats,
    dealt,
    dealt_round,
    mark,
    souths_turns,
)
from bridge.jobs.deal import DealRequest, deal_boards
from bridge.jobs.listener import Listener
from bridge.jobs.worth import WorthRequest, worth
from bridge.worth.valuing import Worth

_DEALS, _LESSON_DEALS = 24, 8  # that are bid, to find one that suits
_MOST_MARKED = 12  # of South's calls, which no sensible auction exceeds


class Game(NamedTuple):
    hands: Sequence[Hand]
    auction: Auction
    bidders: Bidders
    is_quiet: bool  # East and West only pass

    @property
    def problem(self) -> Problem:
        return Problem(self.hands[Seat.SOUTH.value], self.auction, self.bidders)

    @property
    def deal(self) -> Deal:
        return Deal(tuple(self.hands), None, self.auction.dealer, self.bidders.vulnerable)

    def after(self, call: Call | None = None) -> "Game":
        """With any call of South's, and then the others' until it is South's turn again."""
        auction = self.auction.then(call) if call else self.auction
        while auction.turn and auction.turn is not Seat.SOUTH:
            is_silent = self.is_quiet and auction.turn.side != Seat.SOUTH.side
            bits = self.hands[auction.turn.value].bits
            auction = auction.then(
                PASS if is_silent else next(iter(self.bidders.view(auction, bits).allowed))
            )
        return self._replace(auction=auction)


class Debrief(NamedTuple):
    calls: list[tuple[Problem, MarkedCall]]  # South's
    over_layouts: Worth  # the contract reached and its rivals, with North's and South's hands known
    on_this_deal: Worth | None  # the contract reached, with all four known


def new_game(request: DealRequest, *, interference: bool) -> Game:
    """On a lesson's topic, or else at random. South has something to bid, and the opponents bid only if they may."""
    rng = np.random.default_rng(request.seed).spawn(1)[0]
    if request.lesson:
        return _of_lesson(request, rng, interference=interference).after()
    deals, auctions, bidders = dealt(request, _DEALS, rng)
    row = max(
        range(_DEALS),
        key=lambda row: (
            Seat.SOUTH in active_seats(auctions[row]),
            _is_contested(auctions[row]) == interference,
        ),
    )
    start = Auction(dealer=auctions[row].dealer)
    return Game(unpack(deals[row]), start, bidders, not interference).after()


def _of_lesson(request: DealRequest, rng: np.random.Generator, *, interference: bool) -> Game:
    """A lesson in which the opponents bid keeps their bids. In another, interference deals their cards afresh."""
    boards = list(deal_boards(request._replace(size=_LESSON_DEALS), Listener()))
    lessons = [auction for board in boards if (auction := board.results[0].auction)]
    turn, vulnerable = 2 * int(rng.integers(2)), boards[0].deal.numbered()[2]  # so that South gets both roles
    if any(Seat.SOUTH.turned(turn) not in active_seats(each) for each in lessons):
        turn = 2 - turn
    rows = [[hand.bits for hand in board.deal.hands if hand] for board in boards]
    deals = np.roll(np.array(rows, np.uint64), turn, axis=1)
    is_contested = any(map(_is_contested, lessons))
    if interference and not is_contested:
        ours = [{seat: row[seat.value] for seat in (Seat.NORTH, Seat.SOUTH)} for row in deals.tolist()]
        deals = np.array([dealt_round(each, rng) for each in ours * 4], np.uint64)
    bidders = read_bidders(request.table.system, request.table.their_system, vulnerable, Language())
    start = Auction(dealer=lessons[0].dealer.turned(turn))
    [auctions] = bid_out([start], deals, bidders)

    def suitability(row: int) -> tuple[bool, bool]:
        """Whether the models bid it as the lesson does, so far as the opponents let them; then their part."""
        pairs = zip(auctions[row].calls, lessons[row % len(lessons)].calls, strict=False)
        shared = [call for call, _ in takewhile(lambda pair: pair[0] == pair[1], pairs) if call != PASS]
        wanted = min(3, sum(call != PASS for call in lessons[row % len(lessons)].calls))
        is_disturbed = interference and not is_contested
        return len(shared) >= (1 if is_disturbed else wanted), _is_contested(auctions[row]) == interference

    row = max(range(len(deals)), key=suitability)
    return Game(unpack(deals[row]), start, bidders, not (interference or is_contested))


def _is_contested(auction: Auction) -> bool:
    return any(seat.side != Seat.SOUTH.side for seat in active_seats(auction))


def debrief(game: Game, listener: Listener) -> Debrief:
    turns, contract = souths_turns(game.problem), game.auction.contract
    if len(turns) > _MOST_MARKED:
        raise BridgeError(f"South made {len(turns)} calls, and at most {_MOST_MARKED} are marked")
    calls, quiet = [], Listener()
    with listener.progress("Weighing your calls", len(turns) + 1) as advance:
        for problem, call in turns:
            calls.append((problem, mark(problem, call, quiet)))
            advance(1)

    def valued(seats: Sequence[Seat], contracts: Sequence[str] = (), deals: int | None = None) -> Worth:
        table = game.problem.table._replace(wishes={seat: [game.hands[seat.value].dotted] for seat in seats})
        found = worth(WorthRequest(table, contracts, deals=deals, seed=0, ranges=False), quiet).worth
        assert isinstance(found, Worth)
        return found

    return Debrief(
        calls, valued([Seat.NORTH, Seat.SOUTH]), valued(SEATS, [contract], 1) if contract else None
    )
