"""A measure of the whole deal, put as one of one or two unknown hands.

Known hands give constants. The other unknown hands hold what is left, so together they add nothing new to a measure
that only sums cards, such as HCP or a suit's length; and if there is just one, its shape is fixed as well.
"""

from collections.abc import Mapping
from functools import cache

import numpy as np
from numpy.typing import NDArray

from bridge.batch.tables import MASKS, SHAPE_STEPS, SHAPES, Ints, Tables
from bridge.cards import SHIFTS, WHOLE_DECK, WHOLE_SUIT, CardSet
from bridge.conditions.measures import Across, Side
from bridge.conditions.tree import Condition, remeasured
from bridge.deal import SEATS, Seat

LENGTHS_BY_SHAPE = np.array(SHAPES, np.int8)
_RANKS = 1 << np.arange(13)


class Beyond(Exception):
    """The measure depends on more than these hands."""


class Narrowing:
    """A deal's measures as `tables` of these seats. Two seats have eight suits, and an axis of `shapes` each."""

    def __init__(self, seats: Side, known: Mapping[Seat, int]) -> None:
        self.seats, self._known = seats, known
        self.free = WHOLE_DECK ^ sum(known.values())
        self._others = [seat for seat in SEATS if seat not in (*seats, *known)]
        self._axes = dict(zip(seats, [(-1,)] if len(seats) == 1 else [(-1, 1), (1, -1)], strict=True))
        self.tables = cache(self._tables)

    def condition(self, condition: Condition) -> Condition | None:
        try:
            return remeasured(condition, self.tables)
        except Beyond:
            return None

    def _tables(self, measure: Across) -> Tables:
        suits = np.zeros((len(self.seats), 4, len(MASKS)), np.int64)
        shapes: Ints = np.zeros(len(SHAPES) if len(self.seats) == 1 else (1, 1), np.int64)
        adjustments = []
        for seat, tables in measure.hands.items():
            if seat in self._known:
                shapes = shapes + tables.units(np.array([self._known[seat]], np.uint64))
            elif seat in self.seats:
                is_own = np.array([each is seat for each in self.seats])[:, None, None]
                suits += is_own * tables.suits
                adjustments += [
                    (np.concatenate(is_own * tally), units) for tally, units in tables.adjustments
                ]
                if tables.shapes.any():
                    shapes = shapes + tables.shapes.reshape(self._axes[seat])
        if any(seat in measure.hands for seat in self._others):
            common = self._common(measure)
            suits -= common.suits
            whole: int = sum(
                common.suits[suit, self.free >> shift & WHOLE_SUIT] for suit, shift in enumerate(SHIFTS)
            )
            shapes = shapes + whole + self._shapes_left(common.shapes)
        for side, factor in measure.fits.items():
            shapes = shapes + factor * self._lengths(side).max(axis=-1).astype(np.int64)
        return Tables(measure.scale, np.concatenate(suits), shapes, tuple(adjustments))

    def _common(self, measure: Across) -> Tables:
        """The tables that all the other hands have, if those give each card a value of its own."""
        first, *rest = (measure.hands.get(seat) for seat in self._others)
        if not first or first.adjustments:
            raise Beyond
        card_by_card = first.suits[:, _RANKS] @ (_RANKS[:, None] & MASKS > 0)
        if (first.suits != card_by_card).any() or not all(_is_same(each, first) for each in rest):
            raise Beyond
        return first

    def _shapes_left(self, shapes: Ints) -> Ints | int:
        """The other hands' units for shape, from the lengths that are left to them."""
        if not shapes.any():
            return 0
        left = self._lengths(tuple(self._others))
        if len(self._others) == 1:  # where the lengths are not a shape, no deal has them
            places = np.searchsorted(LENGTHS_BY_SHAPE @ SHAPE_STEPS, left @ SHAPE_STEPS)
            return shapes.take(places, mode="clip")
        per_card: Ints = shapes[LENGTHS_BY_SHAPE.argmax(axis=0)] // 13  # from each thirteen-card suit
        if (LENGTHS_BY_SHAPE @ per_card != shapes).any():
            raise Beyond
        return left @ per_card

    def _lengths(self, seats: Side) -> NDArray[np.int8]:
        """The lengths of these hands together, by suit."""
        if set(seats) & set(self._others):
            if not set(seats) >= set(self._others):
                raise Beyond
            return 13 - self._lengths(tuple(seat for seat in SEATS if seat not in seats))
        lengths = [LENGTHS_BY_SHAPE.reshape(*self._axes[seat], 4) for seat in seats if seat in self.seats]
        known = sum(self._known.get(seat, 0) for seat in seats)
        return sum(lengths, np.array(CardSet(known).shape, np.int8))


def _is_same(tables: Tables | None, plain: Tables) -> bool:
    if not tables or tables.adjustments:
        return False
    return np.array_equal(tables.suits, plain.suits) and np.array_equal(tables.shapes, plain.shapes)
