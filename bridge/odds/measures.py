"""What a condition can measure: every method, and a few plain facts declared as methods."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from math import lcm

import numpy as np

from bridge.batch.tables import MASKS, SHAPES, Tables, tables_of
from bridge.cards import SHIFTS, SUITS, WHOLE_SUIT, Holding, Shape, Suit
from bridge.errors import MethodError, quote, suggestion
from bridge.methods import ALIASES, method, method_names
from bridge.methods.common import Published
from bridge.rules import ByShape, Method, PerSuit, Rule

_RANKS = {"aces": "A", "kings": "K", "queens": "Q", "jacks": "J", "tens": "T"}
_RULES: list[Rule] = [
    *(ByShape(suit.plural, partial(Shape.length, suit=suit)) for suit in SUITS),
    ByShape("longest", max),
    ByShape("shortest", min),
    *(PerSuit(name, partial(Holding.held, ranks=rank)) for name, rank in _RANKS.items()),
]
FACTS = {rule.label: Published(rule.label, [rule], title=rule.label.capitalize()) for rule in _RULES}


def measure(name: str | Method, trump: Suit | str | None = None, others: Iterable[str] = ()) -> Method:
    """A method or a plain fact. `others` are further words to suggest for a mistyped name."""
    if isinstance(name, str) and name.lower() in FACTS:
        return FACTS[name.lower()]
    try:
        return method(name, trump)
    except MethodError:
        known = [*method_names(), *ALIASES]
        if not isinstance(name, str) or name.lower() in known:
            raise
        hint = (
            suggestion(name, [*known, *FACTS, *others])
            or '; try hcp, spades or another from "bridgehand methods"'
        )
        raise MethodError(f"there is no measure {quote(name)}{hint}") from None


@lru_cache(maxsize=64)
def in_suit(whole: Method, suit: Suit) -> Tables:
    if not all(isinstance(rule, PerSuit) for rule in whole.rules):
        raise MethodError(f"{whole.name} looks at the whole hand, so it has no value for one suit")
    tables = tables_of(whole)
    return Tables(
        tables.scale, tables.suits * np.array([[each is suit] for each in SUITS]), tables.shapes, ()
    )


def of_shape(test: Callable[[Shape], bool]) -> Tables:
    return Tables(1, np.zeros((4, len(MASKS)), np.int64), np.array(list(map(test, SHAPES)), np.int64), ())


def of_cards(bits: int) -> Tables:
    """How many of these cards a hand holds."""
    held = [np.bitwise_count(MASKS & (bits >> shift & WHOLE_SUIT)) for shift in SHIFTS]
    return Tables(1, np.array(held, np.int64), np.zeros(len(SHAPES), np.int64), ())


def summed(terms: list[tuple[int, Tables]]) -> Tables:
    """The sum of measures, each times its sign, in a unit that suits them all."""
    if len(terms) == 1 and terms[0][0] == 1:
        return terms[0][1]
    scale = lcm(*(tables.scale for _, tables in terms))
    scaled = [(sign * scale // tables.scale, tables) for sign, tables in terms]
    return Tables(
        scale,
        np.sum([factor * tables.suits for factor, tables in scaled], axis=0),
        np.sum([factor * tables.shapes for factor, tables in scaled], axis=0),
        tuple((tally, factor * units) for factor, tables in scaled for tally, units in tables.adjustments),
    )
