"""A table's result as one pair sees it, and what a contract would score for them."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

import numpy as np

from bridge.auction import Auction
from bridge.batch.layers import Floats
from bridge.batch.tables import Ints
from bridge.bidding.bidders import Bidders
from bridge.bidding.interpretation import InterpretedAuction
from bridge.conditions.grammar import ConditionError
from bridge.conditions.meaning import Language
from bridge.contracts import Contract, is_unlikely
from bridge.deal import SEATS, Seat
from bridge.hand import hand_of
from bridge.odds.table import Table
from bridge.play import for_north_south
from bridge.tricks.table_play import Cardplay
from bridge.worth.doubling import mean_chances
from bridge.worth.scoring import outcomes

T = TypeVar("T")


class Case(NamedTuple):
    hands: Sequence[int]  # the bits of N, E, S and W
    pair: tuple[Seat, Seat]
    auction: Auction | None  # finished, and ending in the contract
    contract: Contract | None  # with its declarer; None if it was passed out
    bidders: Bidders
    tricks: int | None = None  # declarer's
    play: Sequence[int] = ()  # the numbers of the cards that are known to have been played, in order

    @property
    def declares(self) -> bool:
        return bool(self.contract and self.contract.declarer in self.pair)

    def table(self, seen: Iterable[Seat], auction: Auction | None, given: Sequence[str] = ()) -> Table:
        """What is known to someone who sees these seats' hands and hears this auction."""
        hands = {seat: [hand_of(self.hands[seat.value])] for seat in seen}
        table = Table(hands, given, Language(), self.bidders.vulnerable)
        table.interpreted = InterpretedAuction(auction, self.bidders, {}) if auction else None
        return table

    def scores(self, contract: Contract | None) -> Ints:
        """The pair's, for 0 to 13 tricks."""
        return np.asarray(for_north_south(1, self.pair[0]) * outcomes(contract, self.bidders.vulnerable)[-1])

    def with_south(self, seat: Seat) -> "Case":
        """With the table turned so that this player of the pair is South."""
        turn, auction, contract = Seat.SOUTH.value - seat.value, self.auction, self.contract
        books = self.bidders.books[seat.side], self.bidders.books[1 - seat.side]
        return self._replace(
            hands=[self.hands[each.turned(-turn).value] for each in SEATS],
            pair=(Seat.NORTH, Seat.SOUTH),
            auction=auction and Auction(auction.calls, auction.dealer.turned(turn)),
            contract=contract.by(contract.declarer.turned(turn)) if contract and contract.declarer else None,
            bidders=self.bidders._replace(books=books, vulnerable=self.bidders.vulnerable.turned(turn)),
        )

    def among_experts(self) -> "Case":
        """With both sides' agreements put away."""
        return self._replace(bidders=self.bidders.alone(0, 1))

    def by_books_if_possible(self, work: Callable[["Case"], T]) -> T:
        """Some work with the calls read by the two books; or if no deal fits those, as experts' calls."""
        with suppress(ConditionError):
            return work(self)
        return work(self.among_experts())

    def prospect(self, contract: Contract | None, cards: Cardplay) -> "Prospect":
        return Prospect(contract, mean_chances([contract], cards)[0], self.scores(contract))


class Prospect(NamedTuple):
    """A contract, with the chance of each number of tricks and the pair's score for it."""

    contract: Contract | None
    chances: Floats
    scores: Ints

    @property
    def score(self) -> float:
        return float(self.chances @ self.scores)

    @property
    def makes(self) -> float:
        return float(self.chances[self.contract.needs :].sum()) if self.contract else 0

    @property
    def usually_fails(self) -> bool:
        return is_unlikely(self.makes)
