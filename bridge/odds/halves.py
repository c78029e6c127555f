"""The ways that two hands can hold one suit, and then two suits, by their lengths and their key.

A *division* is the two hands' lengths in a suit, as one number. A *key* is what keys.py makes it, summed over both
hands. Say that only the ace and king are free, and that the key is the first hand's number of aces:

>>> aces = np.arange(1 << 13) >> 12
>>> suit = OneSuit(aces, 0 * aces, free=0b11 << 11)
>>> suit.keys.tolist(), suit.ways[division(1, 1)].tolist()  # the king opposite the ace, or the ace opposite the king
([0, 1], [1.0, 1.0])
>>> half = Half([suit, suit], np.array([[division(1, 1), division(1, 0)]]))
>>> half.keys.tolist(), half.ways.tolist()  # with one card in each of two such suits: no ace, either, or both
([0, 1, 2], [[1.0, 2.0, 1.0]])
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from bridge.batch.tables import LENGTHS, Ints
from bridge.cards import numbers_of
from bridge.odds.keys import TooMuchWork

Floats = NDArray[np.float64]
Masks = NDArray[np.int16]  # holdings, as thirteen bits each
DIVISIONS = 14 * 14
CELL_LIMIT = 9_000_000  # in any one array of counts


def division(first_length: Ints, second_length: Ints) -> Ints:
    return 14 * first_length + second_length


def pick(weights: Floats, rng: np.random.Generator) -> Ints:
    """A column from each row, by its weight."""
    upto = weights.cumsum(axis=1)
    return np.asarray((upto <= rng.random((len(upto), 1)) * upto[:, -1:]).sum(axis=1))


def sums(one: Ints, other: Ints) -> tuple[Ints, Ints]:
    """The distinct sums of two lists of keys, and the place among them of each pair's.

    >>> [each.tolist() for each in sums(np.array([0, 10]), np.array([0, 10, 30]))]
    [[0, 10, 20, 30, 40], [[0, 1, 3], [1, 2, 4]]]
    """
    if len(one) * len(other) > CELL_LIMIT // 3:
        raise TooMuchWork
    keys, places = np.unique(np.add.outer(one, other), return_inverse=True)
    return keys, places.reshape(len(one), len(other))


class OneSuit:
    """The pairs of holdings from the `free` cards. `ways` counts them in *cells*: by division and place in `keys`."""

    def __init__(self, first_keys: Ints, second_keys: Ints, free: int) -> None:
        self._free = free
        (first, first_kinds), (second, second_kinds) = (  # a *kind* of holding is a row: its key, its length
            np.unique(np.column_stack([keys, LENGTHS]), axis=0, return_inverse=True)
            for keys in (first_keys, second_keys)
        )
        self.keys, places = sums(first[:, 0], second[:, 0])
        if (cells := DIVISIONS * len(self.keys)) > CELL_LIMIT:
            raise TooMuchWork
        # A pair of kinds is numbered by its place in `_cell_of_kinds`: the start of a row, plus a column.
        self._row_starts = (first_kinds.ravel() * len(second)).astype(np.int32)
        self._columns = second_kinds.ravel().astype(np.int32)
        self._cell_of_kinds = (division(first[:, 1, None], second[:, 1]) * len(self.keys) + places).ravel()
        by_kinds = np.bincount(self._every_pair()[2], minlength=len(self._cell_of_kinds))
        self.ways = np.bincount(self._cell_of_kinds, by_kinds, cells).reshape(DIVISIONS, -1)

    def draw(self, divisions: Ints, places: Ints, rng: np.random.Generator) -> Ints:
        """For each division and place in `keys`, one of that cell's pairs of holdings, in two columns."""
        ways, cells = self.ways.ravel().astype(np.int64), divisions * len(self.keys) + places
        last_in_cell = ways.cumsum()[cells] - 1
        return np.asarray(self._by_cell[last_in_cell - rng.integers(ways[cells])], np.int64)

    @cached_property
    def _by_cell(self) -> Masks:
        """Every pair of holdings, in order of cell."""
        first, second, kinds = self._every_pair()
        cells = self._cell_of_kinds.astype(np.min_scalar_type(self.ways.size))  # a short type sorts by radix
        return np.column_stack([first, second])[cells[kinds].argsort(kind="stable")]

    def _every_pair(self) -> tuple[Masks, Masks, NDArray[np.int32]]:
        """The first hand's holding, the second's, and the number of their pair of kinds."""
        first = second = np.zeros(1, np.int16)
        for rank in numbers_of(self._free):  # each card goes to neither hand, the first or the second
            first = np.concatenate([first, first | 1 << rank, first])
            second = np.concatenate([second, second, second | 1 << rank])
        return first, second, self._row_starts.take(first) + self._columns.take(second)


class Half:
    """Two suits. `ways` has a column a key, and a row for each distinct row of `divisions`; `rows` says which."""

    def __init__(self, suits: list[OneSuit], divisions: Ints) -> None:
        self._suits = one, other = suits
        used, self.rows = np.unique(divisions @ [DIVISIONS, 1], return_inverse=True)  # two digits, one number
        self._divisions = of_one, of_other = np.divmod(used, DIVISIONS)
        self.keys, places = sums(one.keys, other.keys)
        if max(len(used), len(other.keys)) * len(self.keys) > CELL_LIMIT:
            raise TooMuchWork
        self.ways = np.empty((len(used), len(self.keys)))
        for each in np.unique(of_one):
            shifted = np.zeros((len(other.keys), len(self.keys)))  # one's ways, moved along by each other key
            shifted[np.arange(len(other.keys)), places] = one.ways[each, :, None]
            self.ways[of_one == each] = other.ways[of_other[of_one == each]] @ shifted  # a convolution

    def draw(self, rows: Ints, places: Ints, rng: np.random.Generator) -> Ints:
        """For each row and place in `keys`, both suits' bits, in a column for each hand."""
        (one, other), (of_one, of_other) = self._suits, (each[rows] for each in self._divisions)
        wanted = self.keys[places, None] - one.keys  # what each key of one suit leaves to the other
        partners = other.keys.searchsorted(wanted).clip(max=len(other.keys) - 1)
        is_found = other.keys[partners] == wanted
        chosen = pick(one.ways[of_one] * other.ways[of_other[:, None], partners] * is_found, rng)
        partner = partners[np.arange(len(rows)), chosen]
        return one.draw(of_one, chosen, rng) << 13 | other.draw(of_other, partner, rng)
