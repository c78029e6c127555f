"""Exact odds for two unknown hands.

The majors make one half and the minors another. Pairs of shapes that the question treats alike form a class, and a
class's count for each pair of keys is a product of the halves' matrices. Counts pass 2**63, so they are floats; only
positive terms are added, which keeps some fifteen digits.
"""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from bridge.batch.tables import SHAPES, Bits, Ints
from bridge.cards import SHIFTS, WHOLE_SUIT, CardSet
from bridge.conditions.measures import is_shape_only
from bridge.conditions.tree import Condition, Range, Split, Units, holds, measures
from bridge.odds.halves import CELL_LIMIT, Floats, Half, OneSuit, pick, sums
from bridge.odds.keys import Layout, TooMuchWork
from bridge.odds.narrowing import LENGTHS_BY_SHAPE

_GRID = len(SHAPES), len(SHAPES)
_NEVER, _ALWAYS, _UNSETTLED = (
    0,
    1,
    2,
)  # what shape alone says of a condition; each unsettled form has its own number
_PRODUCT_LIMIT = 60_000_000_000  # multiplications in matrix products, and
_PASS_LIMIT = 400_000_000  # values gone through one by one: a few seconds together
_AT_ONCE = 1 << 20  # values


class Pairs:
    """The pairs of hands from the `free` cards that meet a narrowed condition."""

    def __init__(self, condition: Condition, free: int, splits: Sequence[Split] = ()) -> None:
        self._condition = condition
        tested = [*measures(condition), *(each for split in splits for each in split.measures)]
        self._layout = Layout(tested, suits=8)

        forms = [_form(condition), *(_form(choice) for split in splits for choice in split.choices)]
        forms += [split.measure.shapes - split.measure.shapes.min() for split in splits if split.measure]
        in_pack = (LENGTHS_BY_SHAPE[:, None] + LENGTHS_BY_SHAPE <= CardSet(free).shape).all(axis=-1)
        shapes = np.argwhere(in_pack & (forms[0] != _NEVER))
        classes = np.broadcast_to(_combined(forms), _GRID)[*shapes.T]
        # Pairs of shapes are kept in order of class, then of their majors.
        splits_of = 14 * LENGTHS_BY_SHAPE[shapes[:, 0]].astype(np.int64) + LENGTHS_BY_SHAPE[shapes[:, 1]]
        order = np.lexsort((splits_of[:, 1], splits_of[:, 0], classes))
        self._shapes, splits_of = shapes[order], splits_of[order]
        self._bounds = [*np.flatnonzero(np.diff(classes[order], prepend=-1)).tolist(), len(order)]

        keys, alike, suits = self._layout.keys, {}, []
        for suit, shift in enumerate(SHIFTS):
            cards = free >> shift & WHOLE_SUIT
            if (content := (keys[suit::4].tobytes(), cards)) not in alike:
                alike[content] = OneSuit(keys[suit], keys[4 + suit], cards)
            suits.append(alike[content])
        self._majors, self._minors = Half(suits[:2], splits_of[:, :2]), Half(suits[2:], splits_of[:, 2:])
        self._keys, self._places = sums(self._majors.keys, self._minors.keys)

        rows = np.count_nonzero(np.diff(self._majors.rows)) + len(self._bounds)
        passes = len(self._bounds) * (self._places.size + len(self._keys) * len(tested))
        if (
            rows * self._places.size > _PRODUCT_LIMIT
            or passes + len(order) * len(self._minors.keys) > _PASS_LIMIT
        ):
            raise TooMuchWork

    def batches(self) -> Iterator[tuple[Floats, Units]]:
        """As `Census.batches`."""
        for start, end in pairwise(self._bounds):
            law = np.zeros(self._places.shape)
            for part in self._parts(start, end):
                rows, firsts = np.unique(self._majors.rows[part], return_index=True)
                minors = np.add.reduceat(self._minors.ways[self._minors.rows[part]], firsts)
                law += self._majors.ways[rows].T @ minors
            units = self._units(start)
            yield np.bincount(self._places.ravel(), law.ravel()) * holds(self._condition, units), units

    @cached_property
    def ways(self) -> Floats:
        """For each pair of shapes, the pairs of hands that meet the condition."""
        ways = np.zeros(len(self._shapes))
        for start, end in pairwise(self._bounds):
            met = self._met(start)
            for part in self._parts(start, end):
                rows, places = np.unique(self._majors.rows[part], return_inverse=True)
                wanted = (self._majors.ways[rows] @ met)[places]
                ways[part] = np.einsum("ij,ij->i", wanted, self._minors.ways[self._minors.rows[part]])
        return ways

    def sample(self, size: int, rng: np.random.Generator) -> Bits:
        """A row of two hands for each: first their shapes, then the halves' keys, then the holdings."""
        drawn = np.sort(rng.choice(len(self.ways), size, p=self.ways / self.ways.sum()))
        hands = np.empty((size, 2), np.int64)
        for start, end in pairwise(drawn.searchsorted(self._bounds).tolist()):
            met = self._met(drawn[start]) if start < end else np.empty(0)
            for part in self._parts(start, end):
                majors, minors = self._majors.rows[drawn[part]], self._minors.rows[drawn[part]]
                minor_ways = self._minors.ways[minors]
                major_keys = pick(self._majors.ways[majors] * (minor_ways @ met.T), rng)
                minor_keys = pick(minor_ways * met[major_keys], rng)
                hands[part] = self._majors.draw(majors, major_keys, rng) << 26
                hands[part] |= self._minors.draw(minors, minor_keys, rng)
        return rng.permutation(hands).view(np.uint64)

    def _parts(self, start: int, end: int) -> list[slice]:
        step = _AT_ONCE // max(self._places.shape) + 1
        return [slice(first, min(first + step, end)) for first in range(start, end, step)]

    def _units(self, member: int) -> Units:
        """For each total key, in the class of this pair of shapes."""
        shapes = tuple(self._shapes[member])
        return cache(
            lambda each: self._layout.units(self._keys, each) + np.broadcast_to(each.shapes, _GRID)[shapes]
        )

    def _met(self, member: int) -> Floats:
        """1 for each key of the majors and key of the minors with which the condition holds."""
        met: Floats = (np.ones(len(self._keys)) * holds(self._condition, self._units(member)))[self._places]
        return met


def _form(condition: Condition) -> Any:
    """For each pair of shapes, a number for what is left of the condition."""
    if isinstance(condition, Range):
        if is_shape_only(condition.measure):
            return holds(condition, lambda each: each.shapes).astype(np.int64)
        return _UNSETTLED + condition.measure.shapes - condition.measure.shapes.min()
    forms = sorted(map(_form, condition.parts), key=np.size)
    neutral, decisive = (_ALWAYS, _NEVER) if condition.every else (_NEVER, _ALWAYS)
    is_decided, is_open = np.False_, np.False_
    for form in forms:
        is_decided, is_open = is_decided | (form == decisive), is_open | (form != neutral)
    return np.where(is_decided, decisive, np.where(is_open, _UNSETTLED + _combined(forms), neutral))


def _combined(forms: list[Ints]) -> Ints:
    """Small numbers that are equal only where every one of the forms is."""
    combined = np.zeros((1, 1), np.int64)
    for form in forms:
        combined = combined * (form.max() + 1) + form
        if combined.max() > CELL_LIMIT:
            raise TooMuchWork
        combined = (np.bincount(combined.ravel()) > 0).cumsum()[combined] - 1
    return combined
