"""Whole deals to order, without bias.

The rarest seat is drawn exactly. Each other seat is then dealt from what is left and tested or, if that would succeed
less often, drawn exactly and kept only if it shares no card. One failure discards the whole attempt, because fitting a
later hand to an earlier one would favour the earlier hands that leave it little room.
"""

import time
from collections.abc import Iterator, Mapping
from math import comb

import numpy as np

from bridge.batch.packing import card_flags
from bridge.batch.tables import Bits
from bridge.cards import WHOLE_DECK, CardSet, Suit
from bridge.deal import SEATS, Deal, Seat, cycle
from bridge.errors import listing
from bridge.formats.records import NO_CARDS, seated
from bridge.hand import Hand, hand_of
from bridge.odds.conditions import meeting
from bridge.odds.grammar import ConditionError
from bridge.odds.hands import Hands

PATIENCE = 12  # seconds without a deal, before giving up
_GRACE = 3  # seconds more, to find which seats are at odds
_FIRST_BATCH, _LARGEST_BATCH = 256, 1 << 18


def deal_from(free: Bits, rng: np.random.Generator) -> Bits:
    """Thirteen cards at random from each of these sets, which are all of one size."""
    if not len(free):
        return free
    cards = (np.flatnonzero(card_flags(free).view(bool)) % 52).astype(np.uint8).reshape(len(free), -1)
    rows, bits = np.arange(len(free)), np.zeros(len(free), np.uint64)
    for left in range(cards.shape[1], cards.shape[1] - 13, -1):  # thirteen steps of a Fisher-Yates shuffle
        picked = rng.integers(left, size=len(free))
        bits |= np.uint64(1) << cards[rows, picked]
        cards[rows, picked] = cards[:, left - 1]
    return bits


def deals(
    wishes: Mapping[Seat, str | Hand], trump: Suit | None = None, seed: int | None = None
) -> Iterator[Deal]:
    """Endless boards from 1, with a condition or a fixed hand for each seat in `wishes`."""
    dealer = _Dealer(wishes, trump, np.random.default_rng(seed))
    for board, row in enumerate(dealer.rows(), 1):
        yield Deal(tuple(map(hand_of, row)), board, *cycle(board), position=board)


class _Dealer:
    def __init__(
        self, wishes: Mapping[Seat, str | Hand], trump: Suit | None, rng: np.random.Generator
    ) -> None:
        self._rng, self._since = rng, time.monotonic()
        given = seated([hand if isinstance(hand := wishes.get(seat), Hand) else NO_CARDS for seat in SEATS])
        self._fixed = {seat: hand.bits for seat, hand in zip(SEATS, given, strict=True) if hand}
        self._gone = sum(self._fixed.values())
        sets = {}
        for seat in SEATS:
            if isinstance(wish := wishes.get(seat), str):
                try:
                    sets[seat] = Hands(wish, gone=CardSet(self._gone), trump=trump)
                except ConditionError as error:
                    raise ConditionError(f"{seat}: {error}") from None
                if not sets[seat].count:
                    beside = f", given the cards of {listing(map(str, self._fixed))}" if self._fixed else ""
                    raise ConditionError(f"{seat}: no hand meets this condition{beside}")
        self._sets = dict(sorted(sets.items(), key=lambda item: item[1].count))

    def rows(self) -> Iterator[list[int]]:
        size, tries, reached = _FIRST_BATCH, 0, 0
        while True:
            rows, met = self._attempt(list(self._sets), size)
            tries, reached, size = tries + size, max(reached, met), min(2 * size, _LARGEST_BATCH)
            if rows:
                yield from rows
                self._since, tries, reached = time.monotonic(), 0, 0
            elif time.monotonic() - self._since > PATIENCE:
                seats = sorted(self._at_odds(list(self._sets)[: reached + 1]), key=SEATS.index)
                raise ConditionError(
                    f"the conditions for {listing(map(str, seats))} cannot be met together, or only too rarely: "
                    f"no deal in {tries:,} tries"
                )

    def _at_odds(self, seats: list[Seat]) -> list[Seat]:
        """These seats, less any without which a quick trial still fails."""
        for seat in seats[:-1]:
            others = [other for other in seats if other is not seat]
            in_time = time.monotonic() - self._since < PATIENCE + _GRACE
            if len(others) > 1 and in_time and not self._attempt(others, _LARGEST_BATCH)[0]:
                seats = others
        return seats

    def _attempt(self, wanted: list[Seat], size: int) -> tuple[list[list[int]], int]:
        """The deals that succeed of `size` tries, and how many of the `wanted` seats the best try met."""
        hands = np.zeros((size, 4), np.uint64)
        hands[:, [seat.value for seat in self._fixed]] = list(self._fixed.values())
        left = 52 - self._gone.bit_count()
        for met, seat in enumerate(wanted + [seat for seat in SEATS if seat not in (*wanted, *self._fixed)]):
            taken = np.bitwise_or.reduce(hands, axis=1)
            fitting = self._sets[seat] if seat in wanted else None
            if fitting and fitting.count < comb(left, 13):
                hands[:, seat.value] = fitting.sample(len(hands), self._rng)
                hands = hands[hands[:, seat.value] & taken == 0]
            else:
                hands[:, seat.value] = deal_from(taken ^ WHOLE_DECK, self._rng)
                hands = hands[meeting(fitting._condition, hands[:, seat.value])] if fitting else hands
            if not len(hands):
                return [], met
            left -= 13
        return hands.tolist(), len(wanted)
