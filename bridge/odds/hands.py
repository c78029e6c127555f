"""The set of hands that meet a condition."""

from collections.abc import Iterable
from functools import lru_cache
from math import comb
from numbers import Real
from typing import cast

import numpy as np

from bridge.batch.tables import Bits, tables_of
from bridge.cards import DECK, CardSet, Suit
from bridge.errors import BridgeError, CardCountError, DuplicateCardError, plural, quote
from bridge.formats.typed import read_cards
from bridge.odds.conditions import read_condition
from bridge.odds.exact import Census
from bridge.odds.grammar import ConditionError
from bridge.odds.measures import measure
from bridge.rules import Method
from bridge.small import apart, shared
from bridge.units import as_points


class Hands:
    """All the hands that meet `condition`, hold the cards `held` and hold none of those `gone`.

    `count` is their exact number, and `total` that of the hands which `held` and `gone` alone allow.
    The condition may name your own `methods`.
    """

    def __init__(
        self,
        condition: str | None = None,
        *,
        held: CardSet | str | None = None,
        gone: CardSet | str | None = None,
        trump: Suit | str | None = None,
        methods: Iterable[Method] = (),
    ) -> None:
        self._condition, self._trump = read_condition(condition, trump, methods), trump
        self._held, self._gone = _known_cards(held, gone)
        left, wanted = 52 - (self._held | self._gone).bit_count(), 13 - self._held.bit_count()
        if wanted < 0:
            raise CardCountError(f"{13 - wanted} cards are held; a hand has 13")
        if left < wanted:
            raise CardCountError(
                f"{plural(self._gone.bit_count(), 'card')} are gone, which leaves too few for a hand"
            )
        self._census = Census(self._condition, self._held, self._gone)
        self.count = self._census.count
        self.total = comb(left, wanted)

    @property
    def probability(self) -> float:
        return self.count / self.total

    def distribution(self, method: str | Method) -> dict[int | float, int]:
        """How many of these hands have each value of a method or other measure, in ascending order of value."""
        tables = tables_of(measure(method, self._trump))
        found = Census(self._condition, self._held, self._gone, [tables]).distribution(tables)
        return {as_points(units, tables.scale): count for units, count in found.items()}

    def sample(self, n: int, seed: int | np.random.Generator | None = None) -> Bits:
        """The bits of `n` hands, each drawn uniformly and independently."""
        if not self.count:
            raise ConditionError("no hand meets this condition")
        return self._census.hands(generator(seed).integers(self.count, size=whole(n, "n"), dtype=np.int64))

    def __setstate__(self, state: dict[str, object]) -> None:
        """A pickle's census may be that of another release, so it is made again."""
        self.__dict__ = state
        self._census = Census(self._condition, self._held, self._gone)


def whole(number: object, name: str) -> int:
    if isinstance(number, Real) and 0 <= cast(float, number) < 1 << 128 and not number % 1:
        return int(cast(float, number))
    raise BridgeError(f"{name} must be a whole number from 0 up, not {quote(number)}")


def generator(seed: int | np.random.Generator | None) -> np.random.Generator:
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise BridgeError(f"seed must be a whole number from 0 up, not {quote(seed)}") from None


def _known_cards(held: CardSet | str | None, gone: CardSet | str | None) -> list[int]:
    sets = []
    for name, cards in ("held", held), ("gone", gone):
        try:
            sets.append(cards if isinstance(cards, CardSet) else read_cards(cards or ""))
        except BridgeError as error:
            raise type(error)(f"the cards {name}: {error}") from None
    if both := shared(sets):
        raise DuplicateCardError(f"{DECK[both.bit_length() - 1]} cannot be both held and gone")
    return [cards.bits for cards in apart(sets)]


@lru_cache(maxsize=64)
def overall(method: Method) -> dict[int | float, int]:
    """A method's distribution over all hands."""
    return Hands().distribution(method)


@lru_cache(maxsize=4096)
def standing(method: Method, value: float) -> float:
    """The share of all hands that are worse than one of this value."""
    sign, counts = -1 if method.lower_is_better else 1, overall(method)
    return sum(count for other, count in counts.items() if sign * other < sign * value) / sum(counts.values())
