"""How a hand calls: its side's agreements say which calls it may make, and a model chooses among them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bridge.auction import PASS, Auction, Call
from bridge.batch.layers import Floats, Weights
from bridge.batch.tables import Bits, Ints
from bridge.bidding.allowed import Allowed, likely_and_allowed, within_agreements
from bridge.bidding.features import AuctionState, describe
from bridge.bidding.network import each_hand, experts, player, read_auctions
from bridge.bidding.promises import promised
from bridge.deal import Vulnerability
from bridge.errors import printable
from bridge.systems.agreements import NO_AGREEMENTS, Agreements, HandSets
from bridge.systems.book import Book
from bridge.systems.explanations import Meaning, branch_met, meaning, objection
from bridge.systems.rules import Rule


class View(NamedTuple):
    """What the experts, and the agreements, make of one hand at one turn."""

    hand: int
    agreements: Agreements
    experts: dict[Call, float]  # the share who would make each legal call, from the largest
    allowed: dict[Call, float]  # the same for the calls that the agreements allow, by the model that chooses
    rules: dict[Call, Rule]  # for each allowed call that has one, the first that the hand fits
    duty: Rule | None  # the rule that obliges the hand to make its call
    is_nearest: bool  # no call was left for the hand, so the one allowed is the nearest

    def meaning(self, call: Call) -> Meaning:
        """As partner will take it, but under the name of the rule that this hand fits."""
        found, rule = meaning(self.agreements, call), self.rules.get(call)
        return found._replace(name=printable(rule.purpose)) if rule and rule.purpose else found

    def quality(self, call: Call) -> str:
        """The branch of a call's rule that this hand meets, in words; or nothing."""
        return branch_met(self.rules[call], self.hand) if call in self.rules else ""

    @property
    def usual(self) -> dict[Call, float]:
        """Each allowed call's share of them all: the mean of the experts' and that of the model that chooses."""
        total = sum(self.experts[call] for call in self.allowed)
        return {call: (share + self.experts[call] / total) / 2 for call, share in self.allowed.items()}

    @property
    def force(self) -> str:
        """Why this hand must call, if it must. A bid that some hands are meant to pass is not called forcing."""
        may_be_passed = any(rule.call == PASS for rule in self.agreements.listed)
        return "" if may_be_passed or PASS in self.allowed else self.agreements.position.force

    def objection(self, call: Call) -> str:
        """The agreement that a call would break, if any."""
        return "" if call in self.allowed else objection(self.agreements, call, self.duty, self.hand)


class Bidders(NamedTuple):
    """The four players: each side's book, and the vulnerability."""

    books: tuple[Book, Book]  # North-South's, then East-West's
    vulnerable: Vulnerability
    model: Weights | None = (
        None  # for both sides; by default the player, but the experts for a side with no rules
    )

    def state(self, auction: Auction) -> AuctionState:
        return AuctionState(auction, self.vulnerable, (self.books[0].style, self.books[1].style))

    def agreements(self, auction: Auction) -> Agreements:
        """Those of the side whose turn it is."""
        return self.books[auction.seat(len(auction.calls)).side].agreements(auction, self.vulnerable)

    def alone(self, *sides: int) -> "Bidders":
        """With these sides' rules put away, so that the experts alone answer for them, in their styles."""
        ours, theirs = (
            book.without_rules() if side in sides else book for side, book in enumerate(self.books)
        )
        return self._replace(books=(ours, theirs))

    def view(self, auction: Auction, hand: int) -> View:
        def ranked(chances: Floats) -> dict[Call, float]:
            shares = (chances[0] / chances.sum(dtype=float)).astype(float)
            calls = sorted(auction.legal, key=lambda call: -shares[call.number])
            return {call: shares[call.number].item() for call in calls if shares[call.number]}

        hands, places = np.array([hand], np.uint64), np.zeros(1, np.int64)
        agreements = self.agreements(auction)
        by_experts = self._by_model(experts(), [auction], [agreements], places, hands)
        chances = self._by_own_model([auction], [agreements], places, hands)
        allowed = within_agreements([agreements], places, hands, chances)
        choices = agreements.choices(HandSets(hands), 1)
        met = [rule for rule, fits in choices.by_rule if fits and rule.call]
        return View(
            hand,
            agreements,
            ranked(by_experts),
            ranked(allowed.shares(chances.astype(float))),
            {rule.call: rule for rule in reversed(met) if rule.call},
            None if choices.free else met[-1],
            bool(allowed.is_stranded[0]),
        )

    def chances(self, auctions: Sequence[Auction], places: Ints, hands: Bits) -> Floats:
        """By hand, the chance of each of CALLS. Each hand is to call in the auction at its place.

        A call that the model hardly considers gets no chance, unless the hand has no other.
        """
        found, allowed = self.options(auctions, places, hands)
        return allowed.shares(found)

    def options(self, auctions: Sequence[Auction], places: Ints, hands: Bits) -> tuple[Floats, Allowed]:
        """The model's chances before the agreements have their say, and what those allow."""
        agreements = list(map(self.agreements, auctions))
        found = self._by_own_model(auctions, agreements, places, hands)
        return found, likely_and_allowed(agreements, places, hands, found)

    def _by_own_model(
        self, auctions: Sequence[Auction], agreements: Sequence[Agreements], places: Ints, hands: Bits
    ) -> Floats:
        imitates = np.array([each is NO_AGREEMENTS and not self.model for each in agreements])
        if not imitates.any():
            return self._by_model(self.model or player(), auctions, agreements, places, hands)
        found = self._by_model(experts(), auctions, agreements, places, hands)
        if imitates.all():
            return found
        return np.where(
            imitates[places, None], found, self._by_model(player(), auctions, agreements, places, hands)
        )

    def _by_model(
        self,
        weights: Weights,
        auctions: Sequence[Auction],
        agreements: Sequence[Agreements],
        places: Ints,
        hands: Bits,
    ) -> Floats:
        """Every legal call has some chance."""
        seen = describe(list(map(self.state, auctions)))
        told = promised([each.position for each in agreements]) if "promises" in weights else None
        logs = each_hand(weights, read_auctions(weights, seen, told)[0], places, hands)
        return np.asarray(np.exp(np.maximum(logs, -50)) * seen.legal[places])
