"""A measure of one hand is `Tables`, and one of a whole deal is `Across`. Both give whole units of 1 / scale."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import lcm

import numpy as np
from numpy.typing import NDArray

from bridge.batch.tables import MASKS, SHAPES, Bits, Ints, Tables
from bridge.cards import SHIFTS, WHOLE_SUIT, Shape
from bridge.deal import Seat

Side = tuple[Seat, ...]
Flags = NDArray[np.bool_]
_SHARED = 64  # measures of each kind that are kept, so that equal tests share one and it is worked out once


@dataclass(frozen=True, eq=False)
class Across:
    """The sum of some seats' own measures, and of a multiple of each side's longest combined suit."""

    scale: int
    hands: Mapping[Seat, Tables]
    fits: Mapping[Side, int]

    @property
    def seats(self) -> set[Seat]:
        return set(self.hands).union(*self.fits)

    def units(self, bits: Bits) -> Ints:
        """The values of one chunk of deals, each a row of four hands."""
        total = sum(tables.units(bits[:, seat.value]) for seat, tables in self.hands.items())
        for (one, other), factor in self.fits.items():
            both = bits[:, one.value] | bits[:, other.value]
            longest = np.max([np.bitwise_count(both & WHOLE_SUIT << shift) for shift in SHIFTS], axis=0)
            total = total + factor * longest.astype(np.int64)
        return np.asarray(total)


Measure = Tables | Across


@lru_cache(maxsize=256)
def held_by(tables: Tables, seats: Side) -> Across:
    return Across(tables.scale, dict.fromkeys(seats, tables), {})


def is_shape_only(tables: Tables) -> bool:
    return not (tables.adjustments or tables.suits.any())


def only_suit(tables: Tables) -> int | None:
    """The place of the one suit whose cards are all that a measure looks at, if there is one."""
    suits = np.flatnonzero(tables.suits.any(axis=1)).tolist()
    return suits[0] if len(suits) == 1 and not (tables.adjustments or tables.shapes.any()) else None


def of_shape(test: Callable[[Shape], int]) -> Tables:
    return _by_shape(tuple(map(test, SHAPES)))


@lru_cache(maxsize=_SHARED)
def _by_shape(values: tuple[int, ...]) -> Tables:
    return Tables(1, np.zeros((4, len(MASKS)), np.int64), np.array(values, np.int64), ())


@lru_cache(maxsize=_SHARED)
def of_cards(bits: int) -> Tables:
    """How many of these cards a hand holds."""
    held = [np.bitwise_count(MASKS & (bits >> shift & WHOLE_SUIT)) for shift in SHIFTS]
    return Tables(1, np.array(held, np.int64), np.zeros(len(SHAPES), np.int64), ())


@lru_cache(maxsize=_SHARED)
def summed(*terms: tuple[int, Measure]) -> Measure:
    """The sum of measures of one kind, each times its sign, in a unit that suits them all."""
    if len(terms) == 1 and terms[0][0] == 1:
        return terms[0][1]
    scale = lcm(*(each.scale for _, each in terms))
    scaled = [(sign * scale // each.scale, each) for sign, each in terms]
    if not (across := [(factor, each) for factor, each in scaled if isinstance(each, Across)]):
        return _weighted(scale, [(factor, each) for factor, each in scaled if isinstance(each, Tables)])
    hands = {
        seat: _weighted(scale, own)
        for seat in Seat
        if (own := [(factor, each.hands[seat]) for factor, each in across if seat in each.hands])
    }
    sides = {side for _, each in across for side in each.fits}
    fits = {side: sum(factor * each.fits.get(side, 0) for factor, each in across) for side in sides}
    return Across(scale, hands, fits)


def _weighted(scale: int, scaled: list[tuple[int, Tables]]) -> Tables:
    return Tables(
        scale,
        np.sum([factor * tables.suits for factor, tables in scaled], axis=0),
        np.sum([factor * tables.shapes for factor, tables in scaled], axis=0),
        tuple((tally, factor * units) for factor, tables in scaled for tally, units in tables.adjustments),
    )
