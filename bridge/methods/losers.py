"""Losing trick counts."""

from bridge.cards import Holding
from bridge.methods.common import Published
from bridge.rules import PerSuit


def _missing(ace: float, king: float, queen: float) -> list[PerSuit]:
    """The cost of a missing ace in any suit held, a king in two cards or more, and a queen in three or more."""
    return [
        PerSuit("no ace", lambda suit: ace if len(suit) >= 1 and "A" not in suit else 0),
        PerSuit("no king", lambda suit: king if len(suit) >= 2 and "K" not in suit else 0),
        PerSuit("no queen", lambda suit: queen if len(suit) >= 3 and "Q" not in suit else 0),
    ]


def _lone_queen(suit: Holding) -> float:
    return 0.5 if len(suit) >= 3 and "Q" in suit and suit.held("AKJT") == 0 else 0


_LOSERS = (
    "In each suit, a loser for a missing ace, for a missing king with two or more cards, and for a missing queen "
    "with three or more."
)
METHODS = (
    Published(
        "ltc",
        _missing(1, 1, 1),
        lower_is_better=True,
        adds_to="ltc",
        title="Losing trick count",
        source="F. Dudley Courtenay, 1934; en.wikipedia.org/wiki/Losing-Trick_Count",
        reading=_LOSERS + " With a fit, expect 24 tricks less both hands' losers.",
        thresholds=[(7, "opening strength")],
    ),
    Published(
        "modern-ltc",
        [
            *_missing(1, 1, 1),
            PerSuit("the queen may win", lambda suit: -0.5 if suit == "AQ" else 0),
            PerSuit("queen with no other honour", _lone_queen),
        ],
        unit=0.5,
        lower_is_better=True,
        adds_to="modern-ltc",
        title="Modern losing trick count",
        source="Ron Klinger, The Modern Losing Trick Count; bridgewebs.com/bournefarnham/page10.html",
        reading=_LOSERS
        + " But AQ doubleton is 0.5, and three or more cards with the queen as their only honour are 2.5 "
        "(QJx and QTx stay 2). We make none of the other changes that some teach, for Kx, AJT, aces or a long fit.",
    ),
    Published(
        "new-ltc",
        _missing(1.5, 1, 0.5),
        unit=0.5,
        lower_is_better=True,
        adds_to="new-ltc",
        title="New losing trick count",
        source="Johannes Koelman, The Bridge World, May 2003; en.wikipedia.org/wiki/Losing-Trick_Count",
        reading="In each suit, 1.5 for a missing ace, 1 for a missing king with two or more cards, and 0.5 for a "
        "missing queen with three or more. With a fit, expect 25 tricks less both "
        "hands' losers. Some print half-losers, which are twice these.",
        thresholds=[(7.5, "opening strength")],
    ),
)
