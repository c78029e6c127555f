"""Marty Bergen's starting points, and what dummy and declarer add once there is a fit."""

from bridge.cards import Holding, Suit
from bridge.methods.common import (
    HIGH_CARDS,
    LENGTH,
    Published,
    by_length,
    is_flawed,
    side_shortness,
    side_suits,
)
from bridge.rules import Adjustment, ByShape, PerSuit, Rule


def _underrated_less_overrated(suit: Holding) -> int:
    return suit.held("AT") - suit.held("QJ")


def _adjust_3(difference: int) -> int:
    points = min(abs(difference) // 3, 2)
    return points if difference > 0 else -points


_STARTING = (
    HIGH_CARDS,
    LENGTH,
    PerSuit("quality suit", lambda suit: 1 if len(suit) >= 4 and suit.held("AKQJT") >= 3 else 0),
    PerSuit("unguarded honour", lambda suit: -1 if is_flawed(suit) else 0),
    Adjustment("aces and tens against queens and jacks", _underrated_less_overrated, _adjust_3),
)


def _dummy_shortness(trumps: int) -> tuple[int, ...]:
    return (trumps, 3 if trumps >= 4 else 2, 1) if trumps >= 3 else ()


def _declarer(trump: Suit) -> list[Rule]:
    sides = side_suits(trump)
    return [
        *_STARTING,
        PerSuit("shortness in a side suit", by_length(4, 2), sides),
        PerSuit("side suit of four or more", lambda suit: 1 if len(suit) >= 4 else 0, sides),
        PerSuit("trumps past the fifth", lambda suit: max(0, len(suit) - 5), (trump,)),
        ByShape(
            "two or more side doubletons",
            lambda shape: 1 if list(map(shape.length, sides)).count(2) >= 2 else 0,
        ),
    ]


_STARTING_TEXT = (
    "High-card points; 1 for each card past the fourth in a suit; +1 for a suit of four or more with three "
    "of the top five cards; −1 for a singleton king, queen or jack or a doubleton KQ, KJ, QJ, Qx or Jx. "
    "If aces and tens outnumber queens and jacks by 3 to 5, +1; by 6 or more, +2; the other way round, −1 and −2. "
)
METHODS = (
    Published(
        "bergen",
        _STARTING,
        adds_to="bergen",
        title="Bergen starting points",
        source="Marty Bergen, Slam Bidding Made Easier, 2008; csbnews.org/hand-evaluation-2/",
        reading=_STARTING_TEXT
        + "AJ doubleton and flat shapes lose nothing, though some teachers deduct for them.",
    ),
    Published(
        "bergen-dummy",
        lambda trump: [*_STARTING, *side_shortness(trump, _dummy_shortness)],
        adds_to="bergen-declarer",
        title="Bergen dummy points",
        source="Marty Bergen; mandellbids.com/hand-evaluation",
        reading=_STARTING_TEXT
        + "Then add for each side suit: doubleton 1; singleton 2, or 3 with four or more trumps; "
        "void, the number of trumps. With fewer than three trumps we add nothing.",
    ),
    Published(
        "bergen-declarer",
        _declarer,
        adds_to="bergen-dummy",
        title="Bergen declarer points",
        source="Marty Bergen; csbnews.org/re-evaluation-by-declarer-after-a-fit/",
        reading=_STARTING_TEXT
        + "Then add 4 for a side void, 2 for a side singleton, 1 in all for two or more side "
        "doubletons, 1 for each trump past the fifth, and 1 for each side suit of four or more cards "
        "(Bergen names four and five; we count longer ones too).",
    ),
)
