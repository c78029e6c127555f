"""What a hand has shown: the ranges that it lies in on nearly all the deals that fit."""

from typing import NamedTuple

import numpy as np

from bridge.auction import Auction
from bridge.batch import evaluate, suit_lengths
from bridge.batch.tables import Bits, Ints
from bridge.cards import SUITS, WHOLE_DECK, CardSet, Shape, Suit
from bridge.deal import Seat, Vulnerability

Span = tuple[int, int]  # from the 5% point to the 95% point, ends included
_TELLING = 0.5  # cards by which the calls must have lowered a short suit's mean length
_NEARLY_ALWAYS = 0.9


class Shown(NamedTuple):
    points: Span  # high-card points
    lengths: dict[Suit, Span]  # of the suits that the calls have told something of
    balanced: bool
    every_length: tuple[Span, ...]  # from spades to clubs


class Bidding(NamedTuple):
    """An auction as it was understood, and what each hidden hand that has called has shown."""

    auction: Auction
    vulnerable: Vulnerability
    systems: tuple[str, ...]  # the names of North-South's and East-West's
    shown: dict[Seat, Shown]
    deals: int  # in the sample that the ranges come from
    explained: Auction  # with each call's agreed meaning as its explanation


def span(values: Ints) -> Span:
    low, high = np.quantile(values, [0.05, 0.95], method="inverted_cdf")
    return int(low), int(high)


def shown_by(hands: Bits, seen: int = 0) -> Shown:
    """From a sample of a seat's hands. `seen` holds the cards that are known to be elsewhere."""
    lengths, free = suit_lengths(hands), CardSet(WHOLE_DECK ^ seen)
    moved = lengths.mean(axis=0) - 13 * np.array(free.shape) / len(free)
    spans = [span(each) for each in lengths.T]
    told = [place for place, each in enumerate(spans) if _is_telling(each, moved[place])]
    balanced = np.mean([Shape(*shape).kind == "balanced" for shape in lengths.tolist()]) >= _NEARLY_ALWAYS
    told.sort(key=lambda place: -sum(spans[place]))
    return Shown(
        span(evaluate("hcp", hands).astype(np.int64)),
        {SUITS[place]: spans[place] for place in told},
        bool(balanced),
        tuple(spans),
    )


def _is_telling(lengths: Span, moved: float) -> bool:
    """Whether a suit is worth naming: its length is nearly known, or it is surely long, or the calls made it short."""
    low, high = lengths
    return high - low <= 1 or low >= 3 or (moved <= -_TELLING and high <= 3)
