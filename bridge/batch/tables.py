"""A method's rules, called on everything they can meet and kept as tables."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from bridge.cards import SHIFTS, SUITS, WHOLE_SUIT, Shape, holding_of
from bridge.errors import MethodError, quote
from bridge.methods.common import lowest_rank
from bridge.rules import Adjustment, ByShape, Method, PerSuit, units_of

Bits = NDArray[np.uint64]
Ints = NDArray[np.int64]

CHUNK = 1 << 14  # hands at a time, so that the temporaries stay in the processor's cache
MASKS = np.arange(WHOLE_SUIT + 1, dtype=np.int64)
LENGTHS = np.bitwise_count(MASKS).astype(np.int64)
SHAPES = [
    Shape._make((*three, 13 - sum(three))) for three in product(range(14), repeat=3) if sum(three) <= 13
]
SHAPE_STEPS = np.array([14 * 14, 14, 1, 0], np.int64)  # three lengths name a shape
_WIDEST_TALLY = 100_000


def chunks(size: int) -> Iterator[slice]:
    return (slice(start, start + CHUNK) for start in range(0, size, CHUNK))


@dataclass(frozen=True, eq=False)
class Tables:
    """A hand's value in units of 1 / scale: its four `suits` entries, its `shapes` entry, and each adjustment's."""

    scale: int
    suits: Ints  # by suit from spades, then by holding
    shapes: Ints  # in the order of SHAPES
    adjustments: tuple[tuple[Ints, Ints], ...]  # a tally laid out as `suits`, and the units for each sum

    def units(self, bits: Bits) -> Ints:
        """The values of one chunk of valid hands."""
        tables, fields, width = self._packed
        signed = bits.view(np.int64)
        word = tables[0].take(signed >> SHIFTS[0], mode="wrap")
        for table, shift in zip(tables[1:], SHIFTS[1:], strict=True):
            index = signed >> shift if shift else signed
            word += table.take(index & WHOLE_SUIT, mode="wrap")
        total: Ints = word >> width if fields else word
        for shift, mask, units in fields:
            total += units.take((word >> shift if shift else word) & mask, mode="wrap")
        return total

    @cached_property
    def _packed(self) -> tuple[Ints, list[tuple[int, int, Ints]], int]:
        """Everything that adds up over suits, as bit fields of one table, so that a hand takes four look-ups."""
        parts = list(self.adjustments)
        if self.shapes.any():
            by_steps = np.zeros(14**3, np.int64)
            by_steps[np.array(SHAPES) @ SHAPE_STEPS] = self.shapes
            parts.append((np.outer(SHAPE_STEPS, LENGTHS), by_steps))
        tables, fields, width = np.zeros_like(self.suits), [], 0
        for tally, units in parts:
            size = (len(units) - 1).bit_length()
            tables += tally << width
            fields.append((width, (1 << size) - 1, units))
            width += size
        if width + int(np.abs(self.suits).max()).bit_length() > 60:
            raise MethodError("these rules have too many adjustments, or too large a range, to run on arrays")
        return tables + (self.suits << width), fields, width


@lru_cache(maxsize=128)
def tables_of(method: Method) -> Tables:
    suits = np.zeros((4, len(MASKS)), np.int64)
    shapes = np.zeros(len(SHAPES), np.int64)
    units = units_of(method)
    tallied: dict[object, list[Adjustment]] = {}
    for rule in method.rules:
        if isinstance(rule, PerSuit):
            suits[[suit in rule.suits for suit in SUITS]] += _by_holding(method, rule)
        elif isinstance(rule, ByShape):
            shapes += [units.of(rule.label, rule.points(shape)) for shape in SHAPES]
        else:
            tallied.setdefault(rule.tally, []).append(rule)
    return Tables(
        units.per_point, suits, shapes, tuple(_adjustment(method, rules) for rules in tallied.values())
    )


def _by_holding(method: Method, rule: PerSuit | Adjustment) -> Ints:
    """A rule's units, or its tally, for each holding. Cards that the method cannot tell apart share one call."""
    low = MASKS & (1 << lowest_rank(method)) - 1
    masks, places = np.unique(MASKS - low + (1 << LENGTHS[low]) - 1, return_inverse=True)
    holdings = map(holding_of, masks.tolist())
    if isinstance(rule, PerSuit):
        units = units_of(method)
        return np.array([units.of(rule.label, rule.points(each)) for each in holdings], np.int64)[places]
    tallies = np.array([rule.tally(holding) for holding in holdings], float)
    if (tallies % 1).any() or 4 * np.ptp(tallies) > _WIDEST_TALLY:
        raise MethodError(
            f"{method.name}: the tally of {quote(rule.label)} must be whole numbers within {_WIDEST_TALLY:,}"
        )
    return tallies.astype(np.int64)[places]


def _adjustment(method: Method, rules: list[Adjustment]) -> tuple[Ints, Ints]:
    """Rules that share a tally, which is shifted to start at 0. They meet only sums within a real hand's reach."""
    tally = _by_holding(method, rules[0])
    by_length = [tally[length == LENGTHS] for length in range(14)]
    least = int(np.array([each.min() for each in by_length])[SHAPES].sum(axis=1).min())
    most = int(np.array([each.max() for each in by_length])[SHAPES].sum(axis=1).max())
    floor = int(tally.min())
    units = np.zeros(most - 4 * floor + 1, np.int64)
    units[least - 4 * floor :] = [
        sum(units_of(method).of(rule.label, rule.points(total)) for rule in rules)
        for total in range(least, most + 1)
    ]
    return np.tile(tally - floor, (4, 1)), units
