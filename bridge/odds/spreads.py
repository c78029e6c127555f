"""Convolutions of groups of holdings, and the way back from a number to the holdings that it stands for."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bridge.batch.tables import Ints
from bridge.odds.keys import TooMuchWork

WORK_LIMIT = 100_000_000  # pairs of keys added; a few seconds
_STEP_LIMIT = 5_000_000  # pairs at one time
_KEPT_LIMIT = 15_000_000  # keys kept
Chain = tuple[int, ...]  # groups, by number, in the order of their convolution


class Spread(NamedTuple):
    """How many ways there are to reach each key, in ascending order of key."""

    keys: Ints
    counts: Ints


class Convolver:
    """The spreads of chains of groups. Equal groups get one number, so chains that begin alike share their work."""

    def __init__(self) -> None:
        self._groups: list[Spread] = []
        self._numbers: dict[bytes, int] = {}
        self._spreads: dict[Chain, Spread] = {(): Spread(np.zeros(1, np.int64), np.ones(1, np.int64))}
        self._work = self._kept = 0

    def group(self, keys: Ints) -> int:
        """The number of the group of holdings with these keys."""
        distinct, counts = np.unique(keys, return_counts=True)
        number = self._numbers.setdefault(np.array([distinct, counts]).tobytes(), len(self._numbers))
        if number == len(self._groups):
            self._groups.append(Spread(distinct, counts.astype(np.int64)))
        return number

    def spread(self, chain: Chain) -> Spread:
        return Spread(*(each.astype(np.int64) for each in self._kept_spread(chain)))

    def _kept_spread(self, chain: Chain) -> Spread:
        """In 32 bits where they suffice, since these are most of a hard question's memory."""
        if chain not in self._spreads:
            size = len(self._kept_spread(chain[:-1]).keys) * len(self._groups[chain[-1]].keys)
            if size > _STEP_LIMIT:
                raise TooMuchWork
            self._spreads[chain] = Spread(*map(_narrowed, _merged(*self._pairs(chain))))
            self.spend(size, kept=len(self._spreads[chain].keys))
        return self._spreads[chain]

    def spend(self, work: int, kept: int = 0) -> None:
        self._work, self._kept = self._work + work, self._kept + kept
        if self._work > WORK_LIMIT or self._kept > _KEPT_LIMIT:
            raise TooMuchWork

    def unrank(self, chain: Chain, cell: Ints, within: Ints) -> Iterator[Ints]:
        """For the `within`th way to reach the `cell`th key: each holding's place in its group, from the last link."""
        for links in range(len(chain), 0, -1):
            part, group = chain[:links], self._groups[chain[links - 1]]
            keys, counts = self._pairs(part)
            order = keys.argsort(kind="stable")
            pair, within = locate(counts[order], _starts(self._spreads[part].counts)[cell] + within)
            key, cell = np.divmod(order[pair], len(self._spreads[part[:-1]].keys))
            within, holding = np.divmod(within, group.counts[key])
            yield _starts(group.counts)[key] + holding

    def _pairs(self, chain: Chain) -> Spread:
        """Every key of the last group with every key of the rest, unmerged."""
        rest, last = self._spreads[chain[:-1]], self._groups[chain[-1]]
        return Spread(np.add.outer(last.keys, rest.keys).ravel(), np.outer(last.counts, rest.counts).ravel())


def _merged(keys: Ints, counts: Ints) -> Spread:
    """Equal keys joined. No count reaches 2**53, so bincount's floats hold them exactly."""
    least = keys.min()
    if keys.max() - least < 2 * len(keys) + 1000:
        totals = np.bincount(keys - least, counts)
        used = np.flatnonzero(totals)
        return Spread(used + least, totals[used].astype(np.int64))
    order = keys.argsort(kind="stable")  # a merge sort, quick on the sorted runs that pairs come in
    keys[:] = keys[order]
    counts[:] = counts[order]
    del order  # the peak of memory comes next
    firsts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1]))
    return Spread(keys[firsts], np.add.reduceat(counts, firsts))


def _narrowed(values: Ints) -> Ints:
    return values.astype(np.int32 if values.max() < 2**31 else np.int64, copy=False)


def _starts(counts: Ints) -> Ints:
    return np.cumsum(counts, dtype=np.int64) - counts


def locate(counts: Ints, numbers: Ints) -> tuple[Ints, Ints]:
    """With runs of these sizes laid end to end: the run that each number falls in, and its place there.

    >>> [each.tolist() for each in locate(np.array([2, 0, 3]), np.array([1, 2, 4]))]
    [[0, 2, 2], [1, 0, 2]]
    """
    starts = _starts(counts)
    places = starts.searchsorted(numbers, side="right") - 1
    return places, numbers - starts[places]
