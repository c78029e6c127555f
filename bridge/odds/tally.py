"""The answer to a question: how often it holds, and how the cases in which it does are sorted."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from bridge.conditions.tree import ALWAYS, Condition, Split, Units, Value, holds

_Z = 1.96  # standard errors in a 95% margin


class Chance(NamedTuple):
    """A `probability` from 0 to 1. Unless it is `exact`, it was sampled, and `margin` is half its 95% interval."""

    probability: float
    exact: bool
    margin: float


class Tally(NamedTuple):
    """Weights are numbers of hands, or of sampled deals, or in proportion to numbers of deals."""

    splits: Sequence[Split]
    weights: dict[tuple[Value, ...], Any]  # where the question holds, by each split's value, in order
    total: Any
    exact: bool

    @property
    def met(self) -> Any:
        return sum(self.weights.values())

    @property
    def chance(self) -> Chance:
        return self.share(self.met, self.total)

    def share(self, part: float, whole: float) -> Chance:
        """The margin is Agresti and Coull's, which is never 0."""
        size = whole + _Z**2
        middle = (part + _Z**2 / 2) / size
        return Chance(
            part / whole, self.exact, 0.0 if self.exact else _Z * (middle * (1 - middle) / size) ** 0.5
        )

    def by(self, place: int) -> dict[Any, Any]:
        """The weights by one split alone."""
        found: dict[Any, Any] = defaultdict(int)
        for values, weight in self.weights.items():
            found[values[place]] += weight
        labels = self.splits[place].labels
        return {value: found[value] for value in sorted(found, key=labels.index if labels else None)}

    def mean(self, place: int) -> float | None:
        if self.splits[place].labels or not self.met:
            return None
        return float(sum(value * weight for value, weight in self.by(place).items()) / self.met)


def tally(
    batches: Iterable[tuple[Any, Units]],
    splits: Sequence[Split],
    question: Condition = ALWAYS,
    *,
    exact: bool = True,
) -> Tally:
    """From weights with their measures' values. Whole weights stay whole, as no count of hands reaches 2**53."""
    by_codes: dict[tuple[int, ...], Any] = defaultdict(int)
    missed = 0
    for weights, units in batches:
        met = (weights > 0) & holds(question, units)
        missed += weights[~met].sum().item()
        codes = [np.broadcast_to(split.codes(units), met.shape)[met] for split in splits]
        cells = np.zeros(np.count_nonzero(met), np.int64)
        for each in codes if len(cells) else ():
            cells = cells * (np.ptp(each) + 1) + each - each.min()
        _, firsts, places = np.unique(cells, return_index=True, return_inverse=True)
        totals = np.bincount(places, weights[met]).astype(weights.dtype).tolist()
        for total, *key in zip(totals, *(each[firsts].tolist() for each in codes), strict=True):
            by_codes[tuple(key)] += total
    by_values: dict[tuple[Value, ...], Any] = defaultdict(int)
    for cell in sorted(by_codes):
        by_values[tuple(map(Split.value, splits, cell))] += by_codes[cell]
    return Tally(splits, dict(by_values), sum(by_values.values()) + missed, exact)
