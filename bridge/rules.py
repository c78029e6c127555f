"""A counting method is a list of named rules. Counts, explanations, tables and odds all come from it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from bridge.cards import SHIFTS, SUITS, WHOLE_SUIT, CardSet, Holding, Shape, Suit, holding_of, holdings_of
from bridge.errors import MethodError, NoTrumpError
from bridge.notebooks import as_html
from bridge.units import Units, as_points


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
    """One line of a Count: its `label`, its `suit` or None, and its `points`."""

    label: str
    suit: Suit | None
    points: int | float


class Count(NamedTuple):
    """A hand's value and the items that make it up."""

    total: int | float
    items: tuple[Item, ...]

    def _repr_html_(self) -> str:
        return as_html(self)


class Method:
    """A way to count a hand.

    `rules` is a list of rules or, for a method that needs a trump suit, a function from that suit to the list.
    Every rule scores a multiple of `unit`; sums are made in whole units, so they are exact.
    `thresholds` pairs a value with what reaching it means, from the minimum opening up.
    `adds_to` names the method by which partner's hand is counted for a sum; it is empty if no sum means anything.
    """

    adds_to = ""  # for a pickle that has none

    # Not a dataclass, because loading that module would slow the scorer's start-up.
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
        adds_to: str = "",
        trump: Suit | None = None,
    ) -> None:
        if not 0 < unit <= 1 or abs(round(1 / unit) * unit - 1) > 1e-9:
            raise MethodError(f"{name}: the unit must divide 1, as 0.5 and 0.05 do, not {unit}")
        self.name, self.title, self.unit, self.trump = name, title or name, unit, trump
        self.source, self.reading, self.adds_to = source, reading, adds_to
        self.thresholds, self.lower_is_better = tuple(thresholds), lower_is_better
        self._declared = declared = rules if callable(rules) else tuple(rules)
        self._rules = (tuple(declared(trump)) if trump else None) if callable(declared) else declared
        if not all(isinstance(rule, Rule) for rule in self._rules or ()):
            raise MethodError(f"{name}: each rule must be a PerSuit, a ByShape or an Adjustment")

    @property
    def needs_trump(self) -> bool:
        return callable(self._declared)

    @property
    def rules(self) -> tuple[Rule, ...]:
        if self._rules is None:
            raise NoTrumpError(f"{self.name} needs a trump suit")
        return self._rules

    def value(self, hand: CardSet) -> int | float:
        """The hand's count: an int if it is whole."""
        return self._counter.value(hand)

    def explain(self, hand: CardSet) -> Count:
        """The count with every item that scores: suit by suit from spades, then the hand as a whole."""
        return Count(self.value(hand), self._counter.items(hand))

    @cached_property
    def _counter(self) -> _Counter:
        return _Counter(self.rules, units_of(self))

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_counter"}

    def __setattr__(self, name: str, value: object) -> None:
        if "_rules" in vars(self):  # the last that __init__ sets
            raise AttributeError("a Method cannot be changed")
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return f"<Method {self.name}>"


def units_of(method: Method) -> Units:
    return Units(method.name, round(1 / method.unit))


def with_trump(method: Method, trump: Suit) -> Method:
    if not method.needs_trump or trump is method.trump:
        return method
    described = "title", "unit", "source", "reading", "thresholds", "lower_is_better", "adds_to"
    kept = {name: getattr(method, name) for name in described}
    return type(method)(method.name, method._declared, trump=trump, **kept)


class _Counter:
    """Applies rules to single hands, and keeps each suit's share of the count for the holdings that it has met."""

    def __init__(self, rules: tuple[Rule, ...], units: Units) -> None:
        self._units = units
        self._suit_rules = [rule for rule in rules if isinstance(rule, PerSuit)]
        self._hand_rules = [rule for rule in rules if not isinstance(rule, PerSuit)]
        self._shares: list[tuple[Suit, int, dict[int, int]]]
        self._shares = [(suit, shift, {}) for suit, shift in zip(SUITS, SHIFTS, strict=True)]

    def value(self, hand: CardSet) -> int | float:
        if not isinstance(hand, CardSet):
            raise TypeError(
                f"expected a Hand, not {type(hand).__name__}; bridge.formats.read_hand reads text"
            )
        bits, total = hand.bits, 0
        for suit, shift, shares in self._shares:
            mask = bits >> shift & WHOLE_SUIT
            if (share := shares.get(mask)) is None:
                share = shares[mask] = sum(units for _, units in self._in_suit(suit, holding_of(mask)))
            total += share
        for rule in self._hand_rules:
            total += self._in_hand(rule, hand)
        return as_points(total, self._units.per_point)

    def items(self, hand: CardSet) -> tuple[Item, ...]:
        hand_wide: dict[Suit | None, list[tuple[str, int]]] = {suit: [] for suit in (*SUITS, None)}
        for rule in self._hand_rules:
            hand_wide[getattr(rule, "suit", None)].append((rule.label, self._in_hand(rule, hand)))
        scored: list[tuple[str, Suit | None, int]] = [
            (f"{_in_words(written)}: {label}", suit, units)
            for suit, holding, written in zip(SUITS, holdings_of(hand.bits), hand.holdings, strict=True)
            for label, units in self._in_suit(suit, holding) + hand_wide[suit]
        ]
        scored += [(label, None, units) for label, units in hand_wide[None]]
        per_point = self._units.per_point
        return tuple(Item(label, suit, as_points(units, per_point)) for label, suit, units in scored if units)

    def _in_suit(self, suit: Suit, holding: Holding) -> list[tuple[str, int]]:
        rules = (rule for rule in self._suit_rules if suit in rule.suits)
        return [(rule.label, self._units.of(rule.label, rule.points(holding))) for rule in rules]

    def _in_hand(self, rule: ByShape | Adjustment, hand: CardSet) -> int:
        if isinstance(rule, ByShape):
            return self._units.of(rule.label, rule.points(hand.shape))
        return self._units.of(rule.label, rule.points(sum(map(rule.tally, holdings_of(hand.bits)))))


def _in_words(holding: str) -> str:
    ranks = holding.replace("T", "10")
    return {0: "void", 1: f"{ranks} alone", 2: f"{ranks} doubleton"}.get(len(holding), ranks)
