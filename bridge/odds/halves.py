"""The ways that two hands can hold one suit, and then two suits, by their lengths and their key."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bridge.batch.tables import LENGTHS, Ints
from bridge.cards import numbers_of
from bridge.odds.keys import TooMuchWork

Floats = NDArray[np.float64]
SPLITS = 14 * 14  # a split is 14 times the first hand's length, plus the second's
CELL_LIMIT = 9_000_000  # in any one array of counts


def pick(weights: Floats, rng: np.random.Generator) -> Any:
    """A column from each row, by its weight."""
    upto = weights.cumsum(axis=1)
    return (upto <= rng.random((len(upto), 1)) * upto[:, -1:]).sum(axis=1)


def sums(one: Ints, other: Ints) -> tuple[Ints, Any]:
    """The distinct sums of two lists of keys, and the place among them of each pair's."""
    if len(one) * len(other) > CELL_LIMIT // 3:
        raise TooMuchWork
    keys, places = np.unique(np.add.outer(one, other), return_inverse=True)
    return keys, places.reshape(len(one), len(other))


class OneSuit:
    """`ways` counts the pairs of holdings from the `free` cards, by split and by place in `keys`."""

    def __init__(self, first_keys: Ints, second_keys: Ints, free: int) -> None:
        self._free = free
        # Holdings of one length and key are of one kind.
        (first, first_kinds), (second, second_kinds) = (
            np.unique(np.column_stack([keys, LENGTHS]), axis=0, return_inverse=True)
            for keys in (first_keys, second_keys)
        )
        self.keys, places = sums(first[:, 0], second[:, 0])
        if SPLITS * len(self.keys) > CELL_LIMIT:
            raise TooMuchWork
        self._kinds = (
            (first_kinds.ravel() * len(second)).astype(np.int32),
            second_kinds.ravel().astype(np.int32),
        )
        self._cell_of_kinds = (np.add.outer(14 * first[:, 1], second[:, 1]) * len(self.keys) + places).ravel()
        by_kinds = np.bincount(self._every_pair()[2], minlength=len(self._cell_of_kinds))
        self.ways = np.bincount(self._cell_of_kinds, by_kinds, SPLITS * len(self.keys)).reshape(SPLITS, -1)

    def draw(self, splits: Ints, keys: Ints, rng: np.random.Generator) -> Ints:
        """The two hands' holdings, in two columns."""
        ways, cells = self.ways.ravel().astype(np.int64), splits * len(self.keys) + keys
        holdings: Ints = self._by_cell[ways.cumsum()[cells] - 1 - rng.integers(ways[cells])].astype(np.int64)
        return holdings

    @cached_property
    def _by_cell(self) -> Any:
        first, second, kinds = self._every_pair()
        cells = self._cell_of_kinds.astype(np.min_scalar_type(self.ways.size))[
            kinds
        ]  # a short type sorts by radix
        return np.column_stack([first, second])[cells.argsort(kind="stable")]

    def _every_pair(self) -> tuple[Any, Any, Any]:
        first = second = np.zeros(1, np.int16)
        for rank in numbers_of(self._free):
            first = np.concatenate([first, first | 1 << rank, first])
            second = np.concatenate([second, second, second | 1 << rank])
        return first, second, self._kinds[0].take(first) + self._kinds[1].take(second)


class Half:
    """Two suits. `ways` has a row for each pair of splits in use, and `rows` gives that of each pair of shapes."""

    def __init__(self, suits: list[OneSuit], splits: Ints) -> None:
        self._suits = one, other = suits
        used, self.rows = np.unique(splits @ [SPLITS, 1], return_inverse=True)
        self._splits = np.divmod(used, SPLITS)
        self.keys, self._places = sums(one.keys, other.keys)
        if max(len(used), len(other.keys)) * len(self.keys) > CELL_LIMIT:
            raise TooMuchWork
        self.ways = np.empty((len(used), len(self.keys)))
        for split in np.unique(self._splits[0]):
            shifted = np.zeros((len(other.keys), len(self.keys)))  # a product with it is a convolution
            shifted[np.arange(len(other.keys)), self._places] = one.ways[split, :, None]
            rows = self._splits[0] == split
            self.ways[rows] = other.ways[self._splits[1][rows]] @ shifted

    def draw(self, rows: Ints, keys: Ints, rng: np.random.Generator) -> Ints:
        """Both suits' bits, in a column for each hand."""
        (one, other), (one_splits, other_splits) = self._suits, (each[rows] for each in self._splits)
        wanted = self.keys[keys, None] - one.keys
        partners = other.keys.searchsorted(wanted).clip(max=len(other.keys) - 1)
        weights = (
            one.ways[one_splits]
            * other.ways[other_splits[:, None], partners]
            * (other.keys[partners] == wanted)
        )
        chosen = pick(weights, rng)
        partner = partners[np.arange(len(rows)), chosen]
        return one.draw(one_splits, chosen, rng) << 13 | other.draw(other_splits, partner, rng)
