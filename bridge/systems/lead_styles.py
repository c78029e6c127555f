"""Which card of a holding a partnership leads. The choice of suit is judgment; the choice of card is an agreement."""

import re
from itertools import groupby
from typing import NamedTuple

from bridge.cards import DECK, RANKS, SHIFTS, SUITS, WHOLE_SUIT, Card, Suit, numbers_of
from bridge.errors import BridgeError, quote

_ACE, _KING, _TEN, _NINE = map(RANKS.index, "AKT9")
_SPOTS = {  # each style, with the ways in which people name it
    "third and fifth": r"(?:third|3rd|3)(?: (?:and )?(?:fifth|5th|5))?(?: best)?",
    "second from bad suits": r"(?:second|2nd|2)(?: (?:and )?(?:fourth|4th|4))?(?: from bad(?: suits)?)?|acol",
    "fourth best": r"(?:fourth|4th|4)(?: best| highest)?|standard",
}
_TOP_CARD = r"(ace|king|a|k)(?: from (?:ace king|a ?k))?"


class LeadStyle(NamedTuple):
    spots: str = "fourth best"  # one of _SPOTS
    top: str = "ace"  # or "king": the card led from both

    def __str__(self) -> str:
        return f"{self.spots}, and {self.top} from ace-king"


class Lead(NamedTuple):
    """A run of touching honours, or all the small cards of a suit, with the one card that is led from them."""

    card: Card
    cards: tuple[Card, ...]
    name: str  # such as "fourth best"; empty if players have none for it


def read_lead_style(text: str | None) -> LeadStyle:
    """From words such as "third-fifth, king"."""
    rest, found = " ".join(re.findall(r"\w+", str(text or "").lower())), set[tuple[str, str]]()
    patterns = [*(("spots", *each) for each in _SPOTS.items()), ("top", "", _TOP_CARD)]
    for field, value, pattern in patterns:
        for match in re.finditer(rf"\b(?:{pattern})\b", rest):
            found.add((field, value or {"a": "ace", "k": "king"}[match[1][0]]))
        rest = re.sub(rf"\b(?:{pattern})\b", "", rest)
    if set(rest.split()) - {"and", "leads"} or len(dict(found)) < len(found):
        raise BridgeError(
            f"{quote(text)} is not a style of lead; write fourth, third-fifth or second, and perhaps ace or king, "
            'as in "third-fifth, king"'
        )
    return LeadStyle(**dict(found))


def leads_from(hand: int, trumps: Suit | None, style: LeadStyle) -> list[Lead]:
    """Every card of the hand is in one of them."""
    found = []
    for suit, shift in zip(SUITS, SHIFTS, strict=True):
        ranks = numbers_of(hand >> shift & WHOLE_SUIT)
        runs = [[rank for _, rank in run] for _, run in groupby(enumerate(ranks), sum)]
        honours = [run for run in runs if run[0] >= _TEN]
        choices = [(run, *_from_honours(run, ranks, style)) for run in honours]
        if small := ranks[sum(map(len, honours)) :]:
            rank, name = (ranks[-1], "") if suit is trumps else _from_small_cards(ranks, trumps, style)
            choices.append((small, rank, name) if rank in small else (small, ranks[-1], "a low card"))
        for group, rank, name in choices:
            name = "a trump" if suit is trumps else "a singleton" if len(ranks) == 1 else name
            found.append(Lead(DECK[shift + rank], tuple(DECK[shift + each] for each in group), name))
    return found


def _from_honours(run: list[int], ranks: list[int], style: LeadStyle) -> tuple[int, str]:
    if run[:2] == [_ACE, _KING]:
        if len(ranks) == 2:
            return (
                _KING if style.top == "ace" else _ACE,
                "the reverse of your usual card from a bare ace-king",
            )
        return _ACE if style.top == "ace" else _KING, f"{style.top} from ace-king"
    if run[0] != ranks[0]:
        return run[0], "top of an interior sequence" if run[1:] else ""
    return run[0], "top of a doubleton" if len(ranks) == 2 else "top of a sequence" if run[1:] else ""


def _from_small_cards(ranks: list[int], trumps: Suit | None, style: LeadStyle) -> tuple[int, str]:
    is_bad = ranks[0] < _TEN
    if len(ranks) <= 2:
        return ranks[0], "top of a doubleton"
    if ranks[:3] == [_NINE, _NINE - 1, _NINE - 2]:
        return _NINE, "top of a sequence"
    if style.spots == "third and fifth":
        return (ranks[2], "third best") if len(ranks) < 5 else (ranks[4], "fifth best")
    if style.spots == "second from bad suits" and is_bad:
        return ranks[1], "second best"
    if len(ranks) > 3:
        return ranks[3], "fourth best"
    if is_bad:
        return (ranks[2], "low from three small") if trumps else (ranks[0], "top of nothing")
    return ranks[2], "low from three"
