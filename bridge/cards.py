"""Suits, cards and sets of cards.

A set of cards is an int: bit 13 * suit + rank, with clubs 0 to spades 3 and the two 0 to the ace 12.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import Enum
from functools import cache, total_ordering
from typing import NamedTuple

from bridge.errors import CardCountError, CardFormatError, DuplicateCardError, plural, quote
from bridge.notebooks import as_html

RANKS = "23456789TJQKA"
VALUES = tuple(rank.replace("T", "10") for rank in RANKS)
WHOLE_SUIT = (1 << 13) - 1
WHOLE_DECK = (1 << 52) - 1
SMALL_CARDS = (1 << RANKS.index("T")) - 1  # what an x may stand for


class Suit(Enum):
    """CLUB, DIAMOND, HEART or SPADE; each has its `letter`, `symbol` and `plural`."""

    CLUB = 0
    DIAMOND = 1
    HEART = 2
    SPADE = 3

    @property
    def letter(self) -> str:
        return self.name[0]

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"[self.value]

    @property
    def plural(self) -> str:
        return f"{self.name.lower()}s"


SUITS = tuple(reversed(Suit))  # in the order that hands are written
SHIFTS = tuple(13 * suit.value for suit in SUITS)
SYMBOLS = {sign: suit for suit, hollow in zip(SUITS, "♤♡♢♧", strict=True) for sign in (suit.symbol, hollow)}
AS_LETTERS = str.maketrans({"\ufe0f": "", " ": ""} | {sign: suit.letter for sign, suit in SYMBOLS.items()})


def read_suit(text: Suit | str) -> Suit:
    """A suit from its letter, name or symbol."""
    word = str(text).strip().lower().rstrip("\ufe0f")
    for suit in SUITS:
        if suit in (text, SYMBOLS.get(word)) or word in (suit.plural[0], suit.plural[:-1], suit.plural):
            return suit
    raise CardFormatError(f"{quote(text)} is not a suit; write S, H, D or C")


@total_ordering
class Card:
    """One card: `Card("10", Suit.SPADE)`. Cards sort by suit from clubs, then by rank from the two."""

    __slots__ = ("_number", "_suit", "_value")

    def __init__(self, value: str, suit: Suit) -> None:
        if value not in VALUES:
            shown = (
                quote(value) if isinstance(value, str) else f"the {type(value).__name__} {quote(value)[1:-1]}"
            )
            raise CardFormatError(f'{shown} is not a card value; use text: "2" to "10", "J", "Q", "K" or "A"')
        if not isinstance(suit, Suit):
            raise CardFormatError(f"{quote(suit)} is not a Suit; use one such as Suit.SPADE")
        self._value, self._suit = value, suit
        self._number = 13 * suit.value + VALUES.index(value)  # its bit

    @property
    def value(self) -> str:
        return self._value

    @property
    def suit(self) -> Suit:
        return self._suit

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return self._number == other._number

    def __lt__(self, other: Card) -> bool:
        return self._number < other._number if isinstance(other, Card) else NotImplemented

    def __hash__(self) -> int:
        return self._number

    def __str__(self) -> str:
        return self._value + self._suit.letter

    def __repr__(self) -> str:
        return f"Card({self._value!r}, {self._suit})"

    def __reduce__(self) -> tuple[object, ...]:
        return Card, (self._value, self._suit)


DECK = tuple(Card(value, suit) for suit in Suit for value in VALUES)  # by bit number
CARD_NUMBERS = {str(card): number for number, card in enumerate(DECK)}


def card_numbers(cards: Iterable[Card]) -> list[int]:
    return [card._number for card in cards]


def not_a_card(word: str) -> CardFormatError:
    """The error for a word that is not in `CARD_NUMBERS`, with how to mend it."""
    if word.upper() in CARD_NUMBERS:
        hint = f"write it in capitals, {word.upper()}"
    elif word.upper().replace("T", "10") in CARD_NUMBERS:
        hint = "write the ten as 10"
    elif word[1:] + word[:1] in CARD_NUMBERS:
        hint = f"write the suit last, {word[1:]}{word[0]}"
    elif word.strip(".") in ("", *CARD_NUMBERS):
        hint = "the dot that ends a hand needs a line of its own"
    elif any(word[:end] in CARD_NUMBERS and word[end : end + 1] in "1,;" + RANKS for end in (2, 3)):
        hint = "put a space between cards"
    elif "\ufffd" in word:
        hint = "it holds bytes that are not text"
    else:
        hint = "write a face (2-10, J, Q, K, A), then a suit (C, D, H, S)"
    return CardFormatError(f"{quote(word)} is not a card; {hint}")


def wrong_count(count: int, detail: str = "") -> CardCountError:
    return CardCountError(f"{plural(count, 'card')}{detail}; a hand has 13")


def repeated(number: int) -> DuplicateCardError:
    return DuplicateCardError(f"{DECK[number]} appears more than once")


def bits_of(numbers: Iterable[int]) -> int:
    """The set of these cards, which must all differ."""
    bits = 0
    for number in numbers:
        if bits >> number & 1:
            raise repeated(number)
        bits |= 1 << number
    return bits


def numbers_of(bits: int) -> list[int]:
    """The cards of a set, from the ace of spades down."""
    return [number for number in range(bits.bit_length() - 1, -1, -1) if bits >> number & 1]


class Holding(str):
    """The cards of one suit, as their ranks from the top, such as "AKT4"."""

    __slots__ = ()

    def held(self, ranks: str) -> int:
        """How many of these ranks are here: `Holding("AQ4").held("AKQ")` is 2."""
        return sum(map(self.count, ranks.replace("10", "T")))

    def __contains__(self, ranks: object) -> bool:
        """Whether all of these ranks are here: `"AQ" in Holding("AKQ4")`."""
        return all(map(self.count, str(ranks).replace("10", "T")))


@cache
def holding_of(mask: int) -> Holding:
    return Holding("".join(RANKS[rank] for rank in numbers_of(mask)))


def holdings_of(bits: int) -> tuple[Holding, ...]:
    return tuple([holding_of(bits >> shift & WHOLE_SUIT) for shift in SHIFTS])


class Shape(NamedTuple):
    """The four suit lengths, from spades to clubs."""

    spades: int
    hearts: int
    diamonds: int
    clubs: int

    @property
    def pattern(self) -> tuple[int, ...]:
        """The lengths, longest first."""
        return tuple(sorted(self, reverse=True))

    @property
    def kind(self) -> str:
        """The kind of shape: one of "balanced", "semi-balanced" and "unbalanced"."""
        if self.pattern in ((4, 3, 3, 3), (4, 4, 3, 2), (5, 3, 3, 2)):
            return "balanced"
        return "semi-balanced" if self.pattern in ((5, 4, 2, 2), (6, 3, 2, 2)) else "unbalanced"

    def length(self, suit: Suit) -> int:
        return self[SUITS.index(suit)]

    def __str__(self) -> str:
        return "=".join(map(str, self))


class CardSet:
    """Any number of distinct cards, as in an ending, from their `bits`. `small` marks those written as x."""

    __slots__ = ("_bits", "_small")

    def __init__(self, bits: int = 0, small: int = 0) -> None:
        if not 0 <= bits <= WHOLE_DECK or small & ~bits:
            raise CardFormatError(f"{bits:#x} is not a set of cards; those use bits 0 to 51")
        self._bits, self._small = bits, small

    @property
    def bits(self) -> int:
        return self._bits

    @property
    def small(self) -> int:
        return self._small

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(DECK[number] for number in numbers_of(self._bits))

    @property
    def shape(self) -> Shape:
        return Shape(*[(self._bits >> shift & WHOLE_SUIT).bit_count() for shift in SHIFTS])

    @property
    def holdings(self) -> tuple[Holding, ...]:
        """The ranks of spades, hearts, diamonds and clubs, with x where an x was written."""
        named = holdings_of(self._bits ^ self._small)
        if not self._small:
            return named
        counts = CardSet(self._small).shape
        return tuple(Holding(ranks + "x" * count) for ranks, count in zip(named, counts, strict=True))

    @property
    def dotted(self) -> str:
        """The holdings between dots."""
        return ".".join(self.holdings)

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __eq__(self, other: object) -> bool:
        return self._bits == other._bits if isinstance(other, CardSet) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._bits)

    def __str__(self) -> str:
        return " ".join(
            "x" + card.suit.letter if self._small >> CARD_NUMBERS[str(card)] & 1 else str(card)
            for card in self
        )

    def __repr__(self) -> str:
        return f"CardSet({self._bits:#x}, {self._small:#x})"

    def __reduce__(self) -> tuple[object, ...]:
        return CardSet, (self._bits, self._small)

    def _repr_html_(self) -> str:
        return as_html(self)
