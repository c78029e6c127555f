"""Deals that fit an auction, by tempered sequential Monte Carlo.

A deal's weight is the product of the chances of its hidden hands' calls. After a long auction hardly one random deal in
a million has any, so the weights are brought in by degrees, raised to a power that climbs from 0. At each step the
heavier deals are copied over the lighter, and then every deal is *stirred*: two hidden hands swap a few cards, and
keep the swap by Metropolis's rule.

Copies of one deal stay somewhat alike. They also stay side by side in the array, so distant parts of it are nearly
independent, and `margins.py` measures the error of sampling between such parts.
"""

from collections.abc import Iterator, Mapping
from itertools import cycle

import numpy as np

from bridge.batch.layers import Floats
from bridge.batch.packing import card_flags
from bridge.batch.tables import Bits, Ints
from bridge.bidding.evidence import Evidence
from bridge.conditions.grammar import ConditionError
from bridge.conditions.tree import Condition, meeting
from bridge.deal import Seat
from bridge.errors import listing
from bridge.odds.dealing import Dealer
from bridge.odds.stopping import stop_if_unwanted

_DRAWN = 4  # random deals to start from, for each that is wanted
_SMALLEST, _LARGEST = 200, 1000  # populations
_SURVIVING = 0.4  # each step leaves an effective sample of this share of the deals wanted
# The swaps to keep, shared among the hands that called: after each step, and at the end.
_STIRS, _LAST_STIRS = (8, 12)
_PATIENCE = 4  # tries for each of those, at the most
_SEPARATING_STIRS = 130  # which leave two copies of a deal no more alike than any two that fit
_SWAPPED = [1, 1, 1, 2, 2, 3]  # cards; one of these is chosen for each swap
# The power for boards to be played: it leaves out the hands on which few would have made the calls.
_TYPICAL = 2


class Sampler:
    """Deals that a Dealer could give, and whose hidden hands also fit their calls."""

    def __init__(self, dealer: Dealer, condition: Condition, evidence: Mapping[Seat, Evidence]) -> None:
        self._dealer, self._condition, self._evidence = dealer, condition, evidence

    def batches(self, count: int, rng: np.random.Generator, power: float = 1) -> Iterator[Bits]:
        """`count` deals in all, by their weights raised to a power. Each array comes from a run of its own."""
        for start in range(0, count, _LARGEST):
            yield self._population(min(_LARGEST, count - start), rng, power).deals

    def unrelated(self, count: int, rng: np.random.Generator) -> Bits:
        """Deals that are typical of the auction, and owe nothing to one another."""
        strict = Sampler(
            self._dealer, self._condition, {seat: own.strictly() for seat, own in self._evidence.items()}
        )
        population = strict._population(count, rng, _TYPICAL, spare=4)
        population.stir(_SEPARATING_STIRS)
        return rng.permutation(population.deals)

    def is_off_their_book(self) -> bool:
        """Whether East-West cannot hold what their book says of their calls, beside all else that is known."""
        theirs = {seat: own for seat, own in self._evidence.items() if seat.side and own.defined}
        if not theirs:
            return False
        rng = np.random.default_rng(0)
        rules = {seat: own.without_model() for seat, own in self._evidence.items()}
        population = Population(self._random(_SMALLEST, rng), rules, self._condition, rng)
        if not population.has_perfect_fit():
            population.temper(_SMALLEST)
            return not any(
                np.all(
                    [own.nearly_agrees(population.deals[:, seat.value]) for seat, own in theirs.items()],
                    axis=0,
                )
            )
        return False

    def _random(self, size: int, rng: np.random.Generator) -> Bits:
        return np.concatenate(list(self._dealer.batches(_DRAWN * size, rng)))

    def _population(
        self, count: int, rng: np.random.Generator, power: float = 1, spare: int = 1
    ) -> "Population":
        """`count` deals, evenly spaced among at least `spare` times as many."""
        size = max(spare * count, _SMALLEST)
        population = Population(self._random(size, rng), self._evidence, self._condition, rng)
        population.temper(size, power)
        fitting = {seat: own.fits(population.deals[:, seat.value]) for seat, own in self._evidence.items()}
        if not (kept := np.all([np.ones(size, bool), *fitting.values()], axis=0)).any():
            raise self._no_deal([seat for seat, fits in fitting.items() if not fits.all()])
        population.keep(resampled(kept.astype(float), count, rng))
        return population

    def _no_deal(self, seats: list[Seat]) -> ConditionError:
        calls = (
            f"{seat}'s {listing(turn.call.symbol for turn in self._evidence[seat].defined)}" for seat in seats
        )
        return ConditionError(
            f"no deal fits the auction: no hands were found for {listing(calls)}, beside all else that is known; "
            "check the seats, or say what a call means, as in 2D[5+ hearts], or choose the system expert"
        )


class Population:
    """Deals on their way from random ones to those that fit. They all keep to the table's `condition`."""

    def __init__(
        self, deals: Bits, evidence: Mapping[Seat, Evidence], condition: Condition, rng: np.random.Generator
    ) -> None:
        self.deals, self._evidence, self._condition, self._rng = deals.copy(), evidence, condition, rng
        self._power = 0.0
        self._logs = np.zeros(deals.shape)  # by deal and seat: the log weight of that hand
        for seat, own in evidence.items():
            self._logs[:, seat.value] = own.log_weights(deals[:, seat.value])
        numbers = np.flatnonzero(card_flags(deals.ravel()).view(bool)) % 52
        self._cards = rng.permuted(numbers.astype(np.uint8).reshape(-1, 4, 13), axis=2)  # by deal and seat
        self._partners = {  # for each hidden hand that has called, the others in turn
            seat: cycle([other for other in evidence if other is not seat])
            for seat, own in evidence.items()
            if not own.is_silent and len(evidence) > 1
        }

    def temper(self, size: int, power: float = 1) -> None:
        """Become `size` deals, drawn by their weights raised to a power."""
        while self._power < power:
            logs = self._logs.sum(axis=1)
            rise = _rise(logs - logs.max(), power - self._power, _SURVIVING * size)
            self._power = power if rise >= power - self._power else self._power + rise
            self.keep(resampled(np.exp(rise * (logs - logs.max())), size, self._rng))
            self.stir(_STIRS if self._power < power else _LAST_STIRS)

    def has_perfect_fit(self) -> bool:
        return bool((self._logs == 0).all(axis=1).any())

    def keep(self, rows: Ints) -> None:
        self.deals, self._logs, self._cards = self.deals[rows], self._logs[rows], self._cards[rows]

    def stir(self, swaps: float) -> None:
        """Go on until each hidden hand that has called has kept its share of these swaps, or is seen to be stuck."""
        kept = dict.fromkeys(self._evidence, 0.0)
        for _ in range(round(_PATIENCE * swaps) if self._partners else 0):
            stop_if_unwanted()
            slowest = min(self._partners, key=kept.__getitem__)
            if kept[slowest] >= swaps / len(self._partners):
                return
            other = next(self._partners[slowest])
            share = self._swap(slowest, other)
            kept[slowest], kept[other] = kept[slowest] + share, kept[other] + share

    def _swap(self, one: Seat, other: Seat) -> float:
        """Try a swap on every deal, and give the share of them that keep it."""
        count, rng, seats = len(self.deals), self._rng, [one.value, other.value]
        size = rng.choice(_SWAPPED, count)
        # By deal, seat and card: a run of places in each hand's shuffled cards, of which the first `size` are swapped.
        places = (rng.integers(13, size=(count, 2, 1)) + np.arange(max(_SWAPPED))) % 13
        where = np.arange(count)[:, None, None], np.array(seats)[:, None], places
        cards, is_swapped = self._cards[where], (np.arange(max(_SWAPPED)) < size[:, None])[:, None]
        proposed = self.deals.copy()
        proposed[:, seats] ^= (is_swapped.astype(np.uint64) << cards).sum(axis=(1, 2))[:, None]

        # No log weight is above 0, so a swap is dropped as soon as the hands so far fall below what both must reach.
        needed = self._logs[:, seats].sum(axis=1) - rng.exponential(size=count) / self._power
        rows, logs = np.flatnonzero(meeting(self._condition, proposed)), self._logs.copy()
        for seat in sorted((one, other), key=lambda seat: self._logs[:, seat.value].mean()):
            logs[rows, seat.value] = self._evidence[seat].log_weights(
                proposed[rows, seat.value], needed[rows]
            )
            needed -= logs[:, seat.value]
            rows = rows[needed[rows] < 0]
        self.deals[rows], self._logs[rows] = proposed[rows], logs[rows]
        swapped = np.where(is_swapped, cards[:, ::-1], cards)
        self._cards[where[0][rows], where[1], places[rows]] = swapped[rows]
        return len(rows) / count


def _rise(logs: Floats, most: float, surviving: float) -> float:
    """The largest rise in the power, up to `most`, that leaves this effective sample size."""
    rise = most
    while (weights := np.exp(rise * logs)).sum() ** 2 < surviving * (weights**2).sum():
        rise *= 0.85
    return rise


def resampled(weights: Floats, size: int, rng: np.random.Generator) -> Ints:
    """Rows in order, each about as often as its weight asks: evenly spaced points are laid along the weights.

    >>> resampled(np.array([2.0, 0, 1, 1]), 4, np.random.default_rng(0)).tolist()
    [0, 0, 2, 3]
    """
    ends = weights.cumsum()
    return np.asarray(np.searchsorted(ends, (np.arange(size) + rng.random()) / size * ends[-1], side="right"))
