"""The answer to a question: how often it holds, and how the cases in which it does are sorted."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from bridge.conditions.tree import ALWAYS, Condition, Split, Units, Value, holds
from bridge.odds.margins import Z

Weight = float  # a whole number of hands or of sampled deals, or else in proportion to a number of deals
Batch = tuple[NDArray[np.int64] | NDArray[np.float64], Units]  # some cases' weights, and their values


class Chance(NamedTuple):
    """A `probability` from 0 to 1. Unless it is `exact`, it was sampled, and `margin` is half its 95% interval."""

    probability: float
    exact: bool
    margin: float


class Tally(NamedTuple):
    """The weight of the cases in which a question holds, sorted by the `splits`, and the `total` of all cases."""

    splits: Sequence[Split]
    weights: dict[tuple[Value, ...], Weight]  # where the question holds, by each split's value, in order
    total: Weight
    exact: bool
    efficiency: float = 1  # what a sampled deal is worth in independent ones: less than 1 if they are related

    @property
    def met(self) -> Weight:
        return sum(self.weights.values())

    @property
    def chance(self) -> Chance:
        return self.share(self.met, self.total)

    def share(self, part: float, whole: float) -> Chance:
        """A part's chance. A sample's margin is Agresti and Coull's, which is never 0."""
        size = whole * self.efficiency + Z**2
        middle = (part * self.efficiency + Z**2 / 2) / size
        return Chance(
            part / whole, self.exact, 0.0 if self.exact else Z * (middle * (1 - middle) / size) ** 0.5
        )

    def by(self, place: int) -> dict[Value, Weight]:
        """The weights by one split alone."""
        found: dict[Value, Weight] = defaultdict(int)
        for values, weight in self.weights.items():
            found[values[place]] += weight
        labels = self.splits[place].labels
        return {value: found[value] for value in sorted(found, key=labels.index if labels else None)}

    def mean(self, place: int) -> float | None:
        if self.splits[place].labels or not self.met:
            return None
        return sum(cast(float, value) * weight for value, weight in self.by(place).items()) / self.met


def tally(batches: Iterable[Batch], splits: Sequence[Split], question: Condition = ALWAYS) -> Tally:
    """The exact tally of some batches. Whole weights stay whole, as no count of hands reaches 2**53."""
    by_codes: dict[tuple[int, ...], Weight] = defaultdict(int)
    missed = 0
    for weights, units in batches:
        met = (weights > 0) & holds(question, units)
        missed += weights[~met].sum().item()
        codes = [np.broadcast_to(split.codes(units), met.shape)[met] for split in splits]
        cells = np.zeros(np.count_nonzero(met), np.int64)
        for each in codes if len(cells) else ():
            cells = cells * (np.ptp(each) + 1) + each - each.min()  # a digit for each split
        _, firsts, places = np.unique(cells, return_index=True, return_inverse=True)
        totals = np.bincount(places, weights[met]).astype(weights.dtype).tolist()
        for total, *key in zip(totals, *(each[firsts].tolist() for each in codes), strict=True):
            by_codes[tuple(key)] += total
    by_values: dict[tuple[Value, ...], Weight] = defaultdict(int)
    for cell in sorted(by_codes):
        by_values[tuple(map(Split.value, splits, cell))] += by_codes[cell]
    return Tally(splits, dict(by_values), sum(by_values.values()) + missed, exact=True)
