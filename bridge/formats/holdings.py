"""Written ranks to bits: the last step of every reader."""

from collections.abc import Sequence
from functools import lru_cache

from bridge.cards import RANKS, SHIFTS, SUITS, WHOLE_DECK, WHOLE_SUIT, CardSet, bits_of
from bridge.errors import CardCountError, CardFormatError, quote
from bridge.hand import hand_of

DASHES = "-‐‑‒–—―−"
_RANK_NUMBERS = {rank: number for number, rank in enumerate(RANKS)}


def tidy(ranks: str) -> str:
    """A holding in capitals, with T for 10, no spaces, and nothing for a void."""
    ranks = "".join(ranks.split()).upper().replace("10", "T")
    return "" if ranks.strip(DASHES) in ("", "VOID", "NONE") else ranks


def check_ranks(ranks: str, suit_name: str) -> None:
    for rank in ranks:
        if rank not in _RANK_NUMBERS and rank != "X":
            raise CardFormatError(
                f"{quote(rank)} in {suit_name} is not a rank; write A K Q J T (or 10), 9 to 2, or x"
            )


@lru_cache(maxsize=1 << 15)
def _short_holding(ranks: str, place: int) -> int:
    """The bits of a holding in the suit at this place, with its number of x's as a field above the deck."""
    ranks = tidy(ranks)
    check_ranks(ranks, SUITS[place].plural)
    if len(ranks) > 13 and ranks.count("X"):
        raise CardCountError(f"{len(ranks)} {SUITS[place].plural}; a suit has 13")
    known = bits_of(SHIFTS[place] + _RANK_NUMBERS[rank] for rank in ranks if rank != "X")
    return known | ranks.count("X") << 52 + 4 * place


def read_holdings(holdings: Sequence[str]) -> int:
    """Four holdings, spades first, as a draft for `settle`: the cards named, and above them the x's of each suit."""
    spades, hearts, diamonds, clubs = holdings
    read = _short_holding if len(spades + hearts + diamonds + clubs) < 60 else _short_holding.__wrapped__
    return read(spades, 0) | read(hearts, 1) | read(diamonds, 2) | read(clubs, 3)


def settle(draft: int, taken: int = 0) -> CardSet:
    """The cards of a draft. Each x becomes the lowest card not named or `taken`."""
    small = 0
    if draft >> 52:
        for place, shift in enumerate(SHIFTS):
            free = WHOLE_SUIT << shift & ~draft & ~taken
            for _ in range(draft >> 52 + 4 * place & 15):
                if not free:
                    raise CardCountError(f"more than 13 {SUITS[place].plural}")
                small |= free & -free
                free &= free - 1
        draft = draft & WHOLE_DECK | small
    return cards_of(draft, small)


def cards_of(bits: int, small: int) -> CardSet:
    return hand_of(bits, small) if bits.bit_count() == 13 else CardSet(bits, small)


def draft_of(cards: CardSet) -> int:
    """Cards with their x's unsettled again, to be placed beside other hands."""
    smalls = CardSet(cards._small).shape
    return cards.bits ^ cards._small | sum(count << 52 + 4 * place for place, count in enumerate(smalls))
