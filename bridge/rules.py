"""A counting method is a list of named rules. Counts, explanations, tables and odds all come from it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from bridge.cards import (
    SHIFTS,
    SMALL_CARDS,
    SUITS,
    WHOLE_SUIT,
    CardSet,
    Holding,
    Shape,
    Suit,
    holding_of,
    numbers_of,
)
from bridge.errors import MethodError, quote


class PerSuit(NamedTuple):
    """Points for the holding in each of `suits`."""

    label: str
    points: Callable[[Holding], float]
    suits: tuple[Suit, ...] = SUITS


class ByShape(NamedTuple):
    """Points for the four suit lengths. An explanation lists them under `suit`, if they belong to one."""

    label: str
    points: Callable[[Shape], float]
    suit: Suit | None = None


class Adjustment(NamedTuple):
    """Points for a whole number that adds up over the four holdings, such as the number of aces."""

    label: str
    tally: Callable[[Holding], int]
    points: Callable[[int], float]


Rule = PerSuit | ByShape | Adjustment


class Item(NamedTuple):
    label: str
    suit: Suit | None
    points: int | float


class Count(NamedTuple):
    """A hand's value and the items that make it up."""

    total: int | float
    items: tuple[Item, ...]


class Method:
    """A way to count a hand.

    `rules` is a list of rules or, for a method that needs a trump suit, a function from that suit to the list.
    Every rule scores a multiple of `unit`; sums are made in whole units, so they are exact.
    `thresholds` pairs a value with what reaching it means, from the minimum opening up.
    """

    name: str
    title: str
    unit: float
    source: str
    reading: str
    thresholds: tuple[tuple[float, str], ...]
    lower_is_better: bool
    trump: Suit | None
    _declared: tuple[Rule, ...] | Callable[[Suit], Iterable[Rule]]
    _rules: tuple[Rule, ...] | None
    _scale: int  # units in a point
    _lowest = 0  # the lowest rank that the rules tell apart from those below it

    def __init__(
        self,
        name: str,
        rules: Iterable[Rule] | Callable[[Suit], Iterable[Rule]],
        *,
        title: str = "",
        unit: float = 1,
        source: str = "",
        reading: str = "",
        thresholds: Iterable[tuple[float, str]] = (),
        lower_is_better: bool = False,
    ) -> None:
        if not 0 < unit <= 1 or abs(round(1 / unit) * unit - 1) > 1e-9:
            raise MethodError(f"{name}: the unit must divide 1, as 0.5 and 0.05 do, not {unit}")
        declared = rules if callable(rules) else tuple(rules)
        if not callable(declared) and not all(isinstance(rule, Rule) for rule in declared):
            raise MethodError(f"{name}: each rule must be a PerSuit, a ByShape or an Adjustment")
        vars(self).update(
            name=name,
            title=title or name,
            unit=unit,
            source=source,
            reading=reading,
            thresholds=tuple(thresholds),
            lower_is_better=lower_is_better,
            trump=None,
            _declared=declared,
            _rules=None if callable(declared) else declared,
            _scale=round(1 / unit),
        )

    @property
    def needs_trump(self) -> bool:
        return callable(self._declared)

    @property
    def rules(self) -> tuple[Rule, ...]:
        if self._rules is None:
            raise MethodError(f"{self.name} needs a trump suit")
        return self._rules

    def value(self, hand: CardSet) -> int | float:
        """The hand's count: an int if it is whole."""
        bits, units = _bits(hand), 0
        for suit, shift, shares in self._shares:
            mask = bits >> shift & WHOLE_SUIT
            if (share := shares[mask]) is None:
                share = shares[mask] = self._share(suit, holding_of(mask))
            units += share
        for rule in self._hand_rules:
            units += self._hand_units(rule, hand)
        return self._points(units)

    def explain(self, hand: CardSet) -> Count:
        """The count with every item that scores: suit by suit from spades, then the hand as a whole."""
        total, items = self.value(hand), []
        hand_wide = [
            (rule.suit if isinstance(rule, ByShape) else None, rule.label, self._hand_units(rule, hand))
            for rule in self._hand_rules
        ]
        for suit, holding, written in zip(SUITS, _holdings(hand), hand.dotted.split("."), strict=True):
            scored: list[tuple[Suit | None, str, int]] = [
                (suit, rule.label, self._units(rule, rule.points(holding))) for rule in self._suit_rules(suit)
            ]
            scored += [entry for entry in hand_wide if entry[0] is suit]
            items += [
                Item(f"{_in_words(written)}: {label}", suit, self._points(units))
                for _, label, units in scored
            ]
        items += [Item(label, None, self._points(units)) for suit, label, units in hand_wide if suit is None]
        return Count(total, tuple(item for item in items if item.points))

    @cached_property
    def _shares(self) -> list[tuple[Suit, int, list[int | None]]]:
        """Each suit's `_share` of the holdings met so far."""
        return [(suit, shift, [None] * (WHOLE_SUIT + 1)) for suit, shift in zip(SUITS, SHIFTS, strict=True)]

    @cached_property
    def _hand_rules(self) -> list[ByShape | Adjustment]:
        return [rule for rule in self.rules if not isinstance(rule, PerSuit)]

    def _suit_rules(self, suit: Suit) -> list[PerSuit]:
        return [rule for rule in self.rules if isinstance(rule, PerSuit) and suit in rule.suits]

    def _share(self, suit: Suit, holding: Holding) -> int:
        return sum(self._units(rule, rule.points(holding)) for rule in self._suit_rules(suit))

    def _hand_units(self, rule: ByShape | Adjustment, hand: CardSet) -> int:
        if isinstance(rule, ByShape):
            return self._units(rule, rule.points(hand.shape))
        return self._units(rule, rule.points(sum(map(rule.tally, _holdings(hand)))))

    def _units(self, rule: Rule, points: float) -> int:
        try:
            units = round(points * self._scale)
            if abs(points * self._scale - units) < 1e-6:
                return units
        except (TypeError, ValueError, OverflowError):
            pass
        raise MethodError(
            f"{self.name}: the rule {quote(rule.label)} gave {points!r}, not a multiple of unit={self.unit}"
        )

    def _points(self, units: int) -> int | float:
        return units / self._scale if units % self._scale else units // self._scale

    def _for_trump(self, trump: Suit) -> Method:
        if not callable(self._declared) or trump is self.trump:
            return self
        built = object.__new__(type(self))
        vars(built).update(self.__getstate__(), trump=trump, _rules=tuple(self._declared(trump)))
        return built

    def _meaning(self, value: float) -> str:
        """What the published thresholds say of a value; empty if there are none."""
        sign, more = (-1, "or fewer") if self.lower_is_better else (1, "or more")
        for limit, meaning in reversed(self.thresholds):
            if sign * value >= sign * limit:
                return f"{meaning} ({limit} {more})"
        return f"not an opening (needs {self.thresholds[0][0]} {more})" if self.thresholds else ""

    def _depends_on_x(self, hand: CardSet) -> bool:
        """Whether the count would change if the x's of some suit were other small cards."""
        for shift in SHIFTS:
            small = hand._small & WHOLE_SUIT << shift
            free = [1 << number for number in numbers_of(SMALL_CARDS << shift & ~hand.bits | small)]
            every = map(sum, combinations(free, small.bit_count()))
            choices = {
                cards >> shift + self._lowest: cards for cards in every
            }  # one of each that the rules tell apart
            if (
                len(choices) > 1
                and len({self.value(CardSet(hand.bits ^ small | cards)) for cards in choices.values()}) > 1
            ):
                return True
        return False

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name not in ("_shares", "_hand_rules")}

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Method cannot be changed")

    def __repr__(self) -> str:
        return f"<Method {self.name}>"


def _bits(hand: CardSet) -> int:
    if not isinstance(hand, CardSet):
        raise TypeError(f"expected a Hand, not {type(hand).__name__}; bridge.formats.read_hand reads text")
    return hand.bits


def _holdings(hand: CardSet) -> list[Holding]:
    return [holding_of(hand.bits >> shift & WHOLE_SUIT) for shift in SHIFTS]


def _in_words(holding: str) -> str:
    ranks = holding.replace("T", "10")
    return {0: "void", 1: f"{ranks} alone", 2: f"{ranks} doubleton"}.get(len(holding), ranks)
