"""What a format's reader finds, and the checks that every deal passes."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from bridge.cards import DECK, CardSet
from bridge.deal import SEATS, Deal, FourHands, Seat, Vulnerability, clockwise, cycle
from bridge.errors import BridgeError, CardCountError, DuplicateCardError, listing, quote
from bridge.formats.holdings import read_holdings
from bridge.hand import Hand, hand_of
from bridge.small import apart, named, rest_of_deck, shared

NO_CARDS = CardSet()
SIZE_LIMIT = 1_000_000  # characters in a line, a tag or a comment
Lines = Iterable[tuple[int, str]]


class Record(NamedTuple):
    """A deal as found. Its cards are read later, so that one place turns their faults into messages."""

    line: int | None
    read: Callable[[], FourHands]
    board: int | str | None = None
    dealer: Seat | None = None
    vulnerable: Vulnerability | None = None
    tags: tuple[tuple[str, str], ...] = ()


class Fault(NamedTuple):
    """Damage that belongs to no deal."""

    line: int | None
    text: str


class Note(NamedTuple):
    """Something assumed, which the user should know."""

    text: str


Found = Record | Fault | Note

_SPELLINGS = "NONE LOVE NIL NEITHER - O 0 Z", "NS N", "EW E", "ALL BOTH B"
_VULNERABLE = {
    word: each for each, words in zip(Vulnerability, _SPELLINGS, strict=True) for word in words.split()
}


def read_vulnerable(text: str) -> Vulnerability | None:
    word = text.strip().upper()
    return _VULNERABLE.get(word) or _VULNERABLE.get(re.sub("[-/ ]", "", word))


def vulnerability(text: str) -> Vulnerability:
    if found := read_vulnerable(str(text)):
        return found
    raise BridgeError(f"{quote(text)} is not a vulnerability; write None, NS, EW or All")


def read_board(text: str) -> int | str | None:
    text = text.strip()
    if text.isdecimal() and len(text) < 10:
        return int(text)
    return None if text in ("", "?", "-") else text


def too_long(line: int, what: str) -> Fault:
    return Fault(line, f"{what} is over the limit of 1 MB")


def as_numbered(deal: Deal) -> tuple[int, Seat, Vulnerability]:
    """Board, dealer and vulnerability for export: what the deal lacks comes from its position and the cycle."""
    board = deal.board if isinstance(deal.board, int) and deal.board else deal.position
    dealer, vulnerable = cycle(board)
    return board, deal.dealer or dealer, deal.vulnerable or vulnerable


def four_hands(
    holdings: Sequence[Sequence[str] | None], first: Seat = Seat.NORTH, *, fill: bool = False
) -> FourHands:
    """Hands written clockwise from `first`. `fill` gives the rest of the deck to a lone missing hand."""
    if len(holdings) != 4:
        raise CardCountError(f"a deal has 4 hands, not {len(holdings)}")
    hands = [NO_CARDS] * 4
    for seat, hand in zip(clockwise(first), holdings, strict=True):
        try:
            hands[SEATS.index(seat)] = read_holdings(hand) if hand else NO_CARDS
        except BridgeError as error:
            raise type(error)(f"{seat}: {error}") from None
    return seated(hands, fill=fill)


def seated(hands: Sequence[CardSet], *, fill: bool = False) -> FourHands:
    """The hands of N, E, S and W, if no card is in two and all that are known have as many cards, 13 at most."""
    sizes = [hand.bits.bit_count() for hand in hands]
    if sum([hand.bits for hand in hands]).bit_count() != sum(sizes):  # the sum carries only where cards meet
        if twice := shared(hands).bit_length():
            holders = (str(seat) for seat in SEATS if named(hands[seat.value]) >> twice - 1 & 1)
            raise DuplicateCardError(f"{DECK[twice - 1]} is held by {listing(holders)}")
        hands = apart(hands)
    if len(set(sizes) - {0}) > 1 or max(sizes) > 13:
        held = (f"{seat} {size}" for seat, size in zip(SEATS, sizes, strict=True) if size)
        raise CardCountError(f"wrong number of cards: {', '.join(held)}")
    if fill and sizes.count(13) == 3:
        hands = [hand or rest_of_deck(hands) for hand in hands]
    return tuple([hand if type(hand) is Hand else as_held(hand) for hand in hands])


def as_held(cards: CardSet) -> CardSet | None:
    return hand_of(cards.bits, cards.small) if len(cards) == 13 else cards or None
