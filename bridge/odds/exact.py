"""Counting hands without listing them.

Apart from shape, all that a question asks of a hand adds up over its suits. Those sums are packed into one integer, a
*key*. Holdings of one length are grouped by key, and for each shape the four suits' groups are convolved. Suits that
the question treats alike give equal groups, so shapes share that work. Walking the convolutions backwards turns a
number below the count into a hand, which makes sampling exact.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from bridge.batch.tables import LENGTHS, MASKS, SHAPES, Bits, Ints, Tables
from bridge.cards import SHIFTS, WHOLE_SUIT
from bridge.odds.conditions import Condition, Group, demands, holds, ranges
from bridge.odds.grammar import ConditionError

WORK_LIMIT = 100_000_000  # pairs of keys added; a few seconds
_STEP_LIMIT = 5_000_000  # pairs at one time, and
_KEPT_LIMIT = 15_000_000  # keys kept: together well under 1 GB
_Chain = tuple[int, ...]  # groups, by number, in the order of their convolution


class _Spread(NamedTuple):
    """How many ways there are to reach each key, in ascending order of key."""

    keys: Ints
    counts: Ints


class _Fit(NamedTuple):
    """The hands of one shape that meet the condition."""

    chain: _Chain
    suits: tuple[int, ...]  # the suit of each link in the chain
    shape: int
    chosen: Any  # a flag for each key of the chain's spread, or one for all
    size: int


class Census:
    """The hands that hold `held`, lack `gone` and meet a condition; `by` is a further measure to keep track of."""

    def __init__(self, condition: Condition, held: int, gone: int, by: Tables | None = None) -> None:
        allowed = [(MASKS & (held | gone) >> shift) == held >> shift & WHOLE_SUIT for shift in SHIFTS]
        condition = Group(True, tuple(part for part in demands(condition) if not _narrows(part, allowed)))
        tests = ranges(condition)
        self._fields: dict[
            int, tuple[int, int, int, int]
        ] = {}  # by the id of a table: shift, mask, step, base
        keys = self._lay_out([test.tables for test in tests] + ([by] if by else []))
        self._group_holdings(keys, allowed)
        self._spreads: dict[_Chain, _Spread] = {(): _Spread(np.zeros(1, np.int64), np.ones(1, np.int64))}
        self._work = self._kept = 0

        self._fits = []
        for chain, suits, shape in sorted(self._chains(condition)):
            spread = self._spread(chain)
            self._spend(len(spread.keys) * len(tests) // 6)
            chosen = holds(condition, cache(partial(self._units, spread.keys, shape)))
            if count := int((spread.counts * chosen).sum()):
                self._fits.append(_Fit(chain, suits, shape, chosen, count))
                self._spend(0, kept=np.size(chosen) // 16)
        self.count = sum(fit.size for fit in self._fits)

    def distribution(self, by: Tables) -> dict[int, int]:
        """The number of hands with each value, in units."""
        total = _Spread(np.zeros(0, np.int64), np.zeros(0, np.int64))
        for fit in self._fits:
            keys, counts = self._spreads[fit.chain]
            values = np.broadcast_to(self._units(keys, fit.shape, by), keys.shape)
            total = _merged(
                np.concatenate((total.keys, values)), np.concatenate((total.counts, counts * fit.chosen))
            )
        return dict(zip(total.keys.tolist(), total.counts.tolist(), strict=True))

    def hands(self, numbers: Ints) -> Bits:
        """The hand that each number below `count` stands for."""
        bits = np.zeros(len(numbers), np.int64)
        order = numbers.argsort()
        ordered = numbers[order]
        pairs = lru_cache(maxsize=4)(self._ordered_pairs)
        first = 0
        for fit in self._fits:
            start, end = ordered.searchsorted([first, first + fit.size])
            if start < end:
                bits[order[start:end]] = self._walk_back(fit, ordered[start:end] - first, pairs)
            first += fit.size
        return bits.view(np.uint64)

    def _lay_out(self, measures: list[Tables]) -> Ints:
        """Give each distinct table a field of the key, and return every holding's key."""
        keys, width = np.zeros((4, len(MASKS)), np.int64), 0
        seen: dict[bytes, tuple[int, int, int, int]] = {}
        for table in (
            part for each in measures for part in (each.suits, *(tally for tally, _ in each.adjustments))
        ):
            if id(table) not in self._fields and (content := table.tobytes()) not in seen:
                least = table.min(axis=1, keepdims=True)
                step = int(np.gcd.reduce(table - least, axis=None)) or 1
                field = (table - least) // step
                size = int(field.max(axis=1).sum()).bit_length()
                if width + size > 62:
                    raise _too_much()
                seen[content] = width, (1 << size) - 1, step, int(least.sum())
                keys += field << width
                width += size
            self._fields[id(table)] = self._fields.get(id(table)) or seen[content]
        return keys

    def _group_holdings(self, keys: Ints, allowed: list[Any]) -> None:
        self._groups: list[_Spread] = []
        self._holdings: dict[
            tuple[int, int], tuple[int, Ints]
        ] = {}  # by suit and length: group, masks in its order
        numbers: dict[bytes, int] = {}
        for length in range(14):
            for suit in range(4):
                masks = MASKS[allowed[suit] & (length == LENGTHS)]
                if len(masks):
                    group = _Spread(*np.unique(keys[suit, masks], return_counts=True))
                    number = numbers.setdefault(np.array(group).tobytes(), len(numbers))
                    if number == len(self._groups):
                        self._groups.append(group)
                    self._holdings[suit, length] = number, masks[keys[suit, masks].argsort(kind="stable")]

    def _chains(self, condition: Condition) -> Iterator[tuple[_Chain, tuple[int, ...], int]]:
        """Each shape that the cards allow and that the condition does not rule out by itself."""
        possible = holds(
            condition, lambda each: None if each.suits.any() or each.adjustments else each.shapes
        )
        for shape in np.flatnonzero(np.broadcast_to(possible, len(SHAPES))).tolist():
            places = list(enumerate(SHAPES[shape]))
            if all(place in self._holdings for place in places):
                chain, suits = zip(
                    *sorted((self._holdings[place][0], place[0]) for place in places), strict=True
                )
                yield chain, suits, shape

    def _spread(self, chain: _Chain) -> _Spread:
        if chain not in self._spreads:
            size = len(self._spread(chain[:-1]).keys) * len(self._groups[chain[-1]].keys)
            if size > _STEP_LIMIT:
                raise _too_much()
            self._spreads[chain] = _merged(*self._pairs(chain))
            self._spend(size, kept=len(self._spreads[chain].keys))
        return self._spreads[chain]

    def _pairs(self, chain: _Chain) -> _Spread:
        """Every key of the last group with every key of the rest, unmerged."""
        rest, last = self._spreads[chain[:-1]], self._groups[chain[-1]]
        return _Spread(np.add.outer(last.keys, rest.keys).ravel(), np.outer(last.counts, rest.counts).ravel())

    def _spend(self, work: int, kept: int = 0) -> None:
        self._work += work
        self._kept += kept
        if self._work > WORK_LIMIT or self._kept > _KEPT_LIMIT:
            raise _too_much()

    def _units(self, keys: Ints, shape: int, tables: Tables) -> Any:
        def total(table: Ints) -> Any:
            shift, mask, step, base = self._fields[id(table)]
            return (keys >> shift & mask) * step + base if mask else base

        units = total(tables.suits) + tables.shapes[shape]
        for tally, points in tables.adjustments:
            units = units + points[total(tally)]
        return units

    def _ordered_pairs(self, chain: _Chain) -> tuple[Ints, Ints]:
        keys, counts = self._pairs(chain)
        order = keys.argsort(kind="stable")
        return order, _starts(counts[order])

    def _walk_back(self, fit: _Fit, numbers: Ints, pairs: Callable[[_Chain], tuple[Ints, Ints]]) -> Ints:
        counts = self._spreads[fit.chain].counts
        cell, within = _locate(_starts(counts * fit.chosen), numbers)
        bits = np.zeros(len(numbers), np.int64)
        for depth in range(4, 0, -1):
            chain, suit = fit.chain[:depth], fit.suits[depth - 1]
            order, starts = pairs(chain)
            pair, within = _locate(starts, _starts(self._spreads[chain].counts)[cell] + within)
            key, cell = np.divmod(order[pair], len(self._spreads[chain[:-1]].keys))
            group = self._groups[chain[-1]]
            within, holding = np.divmod(within, group.counts[key])
            masks = self._holdings[suit, SHAPES[fit.shape][suit]][1]
            bits |= masks[_starts(group.counts)[key] + holding] << SHIFTS[suit]
        return bits


def _narrows(demand: Condition, allowed: list[Any]) -> bool:
    """Apply a demand that concerns one suit's cards alone to that suit's holdings, where it costs nothing."""
    measures = [test.tables for test in ranges(demand)]
    suits = {suit for each in measures for suit in np.flatnonzero(each.suits.any(axis=1)).tolist()}
    if len(suits) != 1 or any(each.shapes.any() or each.adjustments for each in measures):
        return False
    suit = suits.pop()
    allowed[suit] &= holds(demand, lambda each: each.suits[suit])
    return True


def _merged(keys: Ints, counts: Ints) -> _Spread:
    """Equal keys joined and empty ones dropped. No count reaches 2**53, so bincount's floats hold them exactly."""
    least = keys.min()
    if keys.max() - least < 4 * len(keys) + 1000:
        totals = np.bincount(keys - least, counts)
        used = np.flatnonzero(totals)
        return _Spread(used + least, totals[used].astype(np.int64))
    order = keys.argsort(kind="stable")  # a merge sort, quick on the sorted runs that pairs come in
    keys = keys[order]
    firsts = np.flatnonzero(np.diff(keys, prepend=least - 1))
    totals = np.add.reduceat(counts[order], firsts)
    return _Spread(keys[firsts][totals > 0], totals[totals > 0])


def _starts(counts: Ints) -> Ints:
    return np.cumsum(counts) - counts


def _locate(starts: Ints, numbers: Ints) -> tuple[Ints, Ints]:
    places = starts.searchsorted(numbers, side="right") - 1
    return places, numbers - starts[places]


def _too_much() -> ConditionError:
    return ConditionError(
        "this question is past the work limit for an exact answer; use fewer different measures"
    )
