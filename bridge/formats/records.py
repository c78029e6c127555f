"""What a format's reader finds, and the checks that every deal passes."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from bridge.cards import DECK, SHIFTS, SMALL_CARDS, WHOLE_DECK, WHOLE_SUIT, CardSet
from bridge.deal import SEATS, Deal, Hands, Seat, clockwise, cycle
from bridge.errors import BridgeError, CardCountError, DuplicateCardError, listing
from bridge.formats.holdings import cards_of, read_holdings, settle

SIZE_LIMIT = 1_000_000  # characters in a line, a tag or a comment
Lines = Iterable[tuple[int, str]]


class Record(NamedTuple):
    """A deal as found. Its cards are read later, so that one place turns their faults into messages."""

    line: int | None
    read: Callable[[], Hands]
    board: int | str | None = None
    dealer: Seat | None = None
    vulnerable: str | None = None


class Fault(NamedTuple):
    """Damage that belongs to no deal."""

    line: int | None
    text: str


class Note(NamedTuple):
    """Something assumed, which the user should know."""

    text: str


Found = Record | Fault | Note

_VULNERABLE = {
    word: name
    for name, words in {
        "None": "NONE LOVE NIL NEITHER - O 0 Z",
        "NS": "NS N",
        "EW": "EW E",
        "All": "ALL BOTH B",
    }.items()
    for word in words.split()
}


def read_vulnerable(text: str) -> str | None:
    word = text.strip().upper()
    return _VULNERABLE.get(word) or _VULNERABLE.get(re.sub("[-/ ]", "", word))


def read_board(text: str) -> int | str | None:
    text = text.strip()
    if text.isdecimal() and len(text) < 10:
        return int(text)
    return None if text in ("", "?", "-") else text


def too_long(line: int, what: str) -> Fault:
    return Fault(line, f"{what} is over the limit of 1 MB")


def as_numbered(deal: Deal) -> tuple[int, Seat, str]:
    """Board, dealer and vulnerability for export: what the deal lacks comes from its position and the cycle."""
    board = deal.board if isinstance(deal.board, int) and deal.board else deal.position
    dealer, vulnerable = cycle(board)
    return board, deal.dealer or dealer, deal.vulnerable or vulnerable


def four_hands(
    holdings: Sequence[Sequence[str] | None], first: Seat = Seat.NORTH, *, fill: bool = False
) -> Hands:
    """Hands written clockwise from `first`. `fill` gives the rest of the deck to a lone missing hand."""
    if len(holdings) != 4:
        raise CardCountError(f"a deal has 4 hands, not {len(holdings)}")
    drafts = [0] * 4
    for seat, hand in zip(clockwise(first), holdings, strict=True):
        try:
            drafts[SEATS.index(seat)] = read_holdings(hand) if hand else 0
        except BridgeError as error:
            raise type(error)(f"{seat}: {error}") from None
    return checked(drafts, fill=fill)


def checked(drafts: Sequence[int], *, fill: bool = False) -> Hands:
    """The hands of N, E, S and W, if no card is in two and all that are known have as many cards, 13 at most."""
    taken = 0
    for draft in drafts:
        if shared := taken & draft:
            number = shared.bit_length() - 1
            holders = (str(seat) for seat, other in zip(SEATS, drafts, strict=True) if other >> number & 1)
            raise DuplicateCardError(f"{DECK[number]} is held by {listing(holders)}")
        taken |= draft & WHOLE_DECK
    hands: list[CardSet | None] = []
    small = 0
    for draft in drafts:
        hand = settle(draft, taken | small)
        small |= hand._small
        hands.append(hand if draft else None)
    sizes = {len(hand) for hand in hands if hand}
    if len(sizes) > 1 or max(sizes, default=0) > 13:
        held = (f"{seat} {len(hand)}" for seat, hand in zip(SEATS, hands, strict=True) if hand)
        raise CardCountError(f"wrong number of cards: {', '.join(held)}")
    if fill and sizes == {13} and drafts.count(0) == 1:
        rest = WHOLE_DECK ^ taken ^ small
        # Where the other hands hold x's, this one's small cards are no better known.
        vague = sum(SMALL_CARDS << shift for shift in SHIFTS if small >> shift & WHOLE_SUIT)
        hands[drafts.index(0)] = cards_of(rest, rest & vague)
    return tuple(hands)
