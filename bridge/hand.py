"""A hand of thirteen cards."""

from __future__ import annotations

from collections.abc import Iterable

from bridge.cards import CARD_NUMBERS, DECK, Card, CardSet, bits_of, not_a_card, wrong_count
from bridge.errors import CardFormatError
from bridge.methods import method


class Hand(CardSet):
    """Thirteen distinct cards, from Cards or strict text such as "3H 5S KD ...". Equality ignores their order."""

    __slots__ = ("_order",)

    def __init__(self, text: str | Iterable[Card]) -> None:
        if isinstance(text, bytes) or not isinstance(text, Iterable):
            raise CardFormatError(
                f'a Hand is made from Cards or text like "3H 5S", not {type(text).__name__}'
            )
        words = text.split() if isinstance(text, str) else map(str, text)
        try:
            order = tuple([CARD_NUMBERS[word] for word in words])
        except KeyError as unknown:
            error = not_a_card(unknown.args[0])
            if isinstance(text, str) and CARD_NUMBERS.keys().isdisjoint(text.split()):  # another notation
                error = CardFormatError(
                    f"{error}; bridge.formats.read_hand reads a hand typed in any usual way"
                )
            raise error from None
        if len(order) != 13:
            raise wrong_count(len(order))
        self._bits, self._order = bits_of(order), order
        self._small = text.small if isinstance(text, CardSet) else 0

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards in the order given; from the ace of spades down if none was."""
        return tuple(DECK[number] for number in self._order) if self._order else super().cards

    @property
    def high_card_points(self) -> int:
        return int(method("hcp").value(self))

    @property
    def distribution_points(self) -> int:
        return int(method("short-points").value(self))

    @property
    def hand_count(self) -> int:
        return int(method("hand-count").value(self))

    @property
    def total_points(self) -> int:
        return int(method("total-points").value(self))

    def getCards(self) -> tuple[Card, ...]:
        return self.cards

    def getHighCardPoints(self) -> int:
        return self.high_card_points

    def getDistributionPoints(self) -> int:
        return self.distribution_points

    def getHandCount(self) -> int:
        return self.hand_count

    def __repr__(self) -> str:
        return f"Hand({super().__repr__()})" if self._small else f"Hand({str(self)!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return hand_of, (self._bits, self._small, self._order)


def hand_of(bits: int, small: int = 0, order: tuple[int, ...] = ()) -> Hand:
    """The hand of bits known to be thirteen cards. Pickles call this, so its name and arguments must stay."""
    hand = object.__new__(Hand)
    hand._bits, hand._small, hand._order = bits, small, order
    return hand
