"""Counting hands without listing them: for each shape, the four suits' holdings are convolved by key."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from bridge.batch.tables import LENGTHS, MASKS, SHAPES, Bits, Ints, chunks
from bridge.cards import SHIFTS, WHOLE_SUIT
from bridge.conditions.measures import Flags, is_shape_only, only_suit
from bridge.conditions.tree import Condition, Group, Split, Units, demands, holds, measures
from bridge.odds.keys import Layout
from bridge.odds.spreads import Chain, Convolver, Spread, locate

_Spread = Spread  # pickles of Hands may name it


class _Fit(NamedTuple):
    """The hands of one shape that meet the condition."""

    chain: Chain
    suits: tuple[int, ...]  # the suit of each link in the chain
    shape: int
    chosen: Flags  # for each key of the chain's spread
    size: int


class _Holdings(NamedTuple):
    """The holdings of one suit and length."""

    group: int
    masks: Ints  # in order of key


def hands_allowed(held: int, gone: int) -> int:
    return comb(52 - (held | gone).bit_count(), 13 - held.bit_count())


class Census:
    """The hands that hold `held`, lack `gone` and meet a condition, ready to be sorted by the splits `by`."""

    def __init__(self, condition: Condition, held: int, gone: int, by: Iterable[Split] = ()) -> None:
        allowed = [(MASKS & (held | gone) >> shift) == held >> shift & WHOLE_SUIT for shift in SHIFTS]
        condition = Group(True, tuple(part for part in demands(condition) if not _narrows(part, allowed)))
        tests = measures(condition)
        self._layout, self._convolver = Layout([*tests, *measures(*by)]), Convolver()
        self._holdings: dict[tuple[int, int], _Holdings] = {}  # by suit and length
        for length, suit in np.ndindex(14, 4):
            if len(masks := MASKS[allowed[suit] & (length == LENGTHS)]):
                keys = self._layout.keys[suit, masks]
                ordered = masks[keys.argsort(kind="stable")]
                self._holdings[suit, length] = _Holdings(self._convolver.group(keys), ordered)

        self._fits = []
        for chain, suits, shape in sorted(self._chains(condition)):
            keys, counts = self._convolver.spread(chain)
            self._convolver.spend(len(keys) * len(tests) // 6)  # a test costs about a sixth of an addition
            chosen = np.empty(len(keys), bool)
            for part in chunks(len(keys)):
                chosen[part] = holds(condition, self._units(keys[part], shape))
            if count := int(counts[chosen].sum()):
                self._fits.append(_Fit(chain, suits, shape, chosen, count))
                self._convolver.spend(0, kept=len(chosen) // 16)  # a flag is 1 byte, a key and count up to 16
        self.count = sum(fit.size for fit in self._fits)

    def batches(self) -> Iterator[tuple[Ints, Units]]:
        """All the hands, in classes that the measures cannot tell apart: how many are in each, and their values."""
        for fit in self._fits:
            keys, counts = (each[fit.chosen] for each in self._convolver.spread(fit.chain))
            for part in chunks(len(keys)):
                yield counts[part], self._units(keys[part], fit.shape)

    def sample(self, size: int, rng: np.random.Generator) -> Bits:
        return self.hands(rng.integers(self.count, size=size, dtype=np.int64))

    def hands(self, numbers: Ints) -> Bits:
        """The hand that each number below `count` stands for."""
        bits, order = np.zeros(len(numbers), np.int64), numbers.argsort()
        ordered, first = numbers[order], 0
        for fit in self._fits:
            start, end = ordered.searchsorted(np.array([first, first + fit.size], np.int64))
            if start < end:
                counts = self._convolver.spread(fit.chain).counts * fit.chosen
                places = self._convolver.unrank(fit.chain, *locate(counts, ordered[start:end] - first))
                bits[order[start:end]] = sum(
                    self._holdings[suit, SHAPES[fit.shape][suit]].masks[place] << SHIFTS[suit]
                    for suit, place in zip(reversed(fit.suits), places, strict=True)
                )
            first += fit.size
        return bits.view(np.uint64)

    def _chains(self, condition: Condition) -> Iterator[tuple[Chain, tuple[int, ...], int]]:
        """Each shape that the cards allow and that the condition does not rule out by itself."""
        possible = holds(condition, lambda each: each.shapes if is_shape_only(each) else None)
        for shape in np.flatnonzero(np.broadcast_to(possible, len(SHAPES))).tolist():
            places = list(enumerate(SHAPES[shape]))
            if all(place in self._holdings for place in places):
                links = sorted((self._holdings[suit, length].group, suit) for suit, length in places)
                chain, suits = zip(*links, strict=True)
                yield chain, suits, shape

    def _units(self, keys: Ints, shape: int) -> Units:
        return cache(lambda measure: self._layout.units(keys, measure) + measure.shapes[shape])


def _narrows(demand: Condition, allowed: list[Flags]) -> bool:
    """Apply a demand that concerns one suit's cards alone to that suit's holdings, where it costs nothing."""
    suit, *others = set(map(only_suit, measures(demand))) or [None]
    if suit is None or others:
        return False
    allowed[suit] &= holds(demand, lambda each: each.suits[suit])
    return True
