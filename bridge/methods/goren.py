"""Goren's count and its descendants: high cards and shortness, for opener and for dummy."""

from bridge.cards import Holding
from bridge.methods.common import (
    ALL_ACES,
    HIGH_CARDS,
    NO_ACE,
    SHORTNESS,
    Published,
    by_length,
    hcp,
    is_flawed,
    short_points,
    side_shortness,
    side_suits,
)
from bridge.rules import Adjustment, PerSuit


def _unguarded(suit: Holding) -> int:
    return -1 if is_flawed(suit) and suit not in ("KQ", "KJ") else 0


def _smaller_of_the_two(suit: Holding) -> float:
    return -min(hcp(suit), short_points(suit)) if is_flawed(suit) else 0


def _graded(trumps: int) -> tuple[int, ...]:
    if trumps >= 4:
        return 5, 3, 1
    return (3, 2, 1) if trumps == 3 else ()


_PAVLICEK = (
    HIGH_CARDS,
    SHORTNESS,
    PerSuit("honours or shortness, not both", _smaller_of_the_two),
    Adjustment(
        "four or more aces and tens", lambda suit: suit.held("AT"), lambda held: 1 if held >= 4 else 0
    ),
)

_PAVLICEK_TEXT = (
    "High-card points plus void 3, singleton 2, doubleton 1; but a singleton king, queen or jack, or a "
    "doubleton KQ, KJ, QJ, Qx or Jx, scores only the larger of the two. +1 with four or more aces and tens."
)

METHODS = (
    Published(
        "goren",
        [HIGH_CARDS, SHORTNESS, PerSuit("unguarded honour", _unguarded), NO_ACE, ALL_ACES],
        adds_to="goren",
        title="Goren points",
        source="Charles Goren, 1940s-50s; rpbridge.net/3t00.htm, microtopia.ca/bridge/openHCP.html",
        reading="High-card points; void 3, singleton 2, doubleton 1; −1 for a singleton king, queen or jack and for a "
        "doubleton headed by the queen or jack; +1 with all four aces; −1 with none, however weak the hand. "
        "KQ and KJ doubleton and 4-3-3-3 lose nothing. A partnership needs 26 for game, 29 for game in a minor, "
        "33 for a small slam and 37 for a grand.",
        thresholds=[(13, "may open"), (14, "opens")],
    ),
    Published(
        "support-points",
        lambda trump: [
            HIGH_CARDS,
            PerSuit("shortness in a side suit", by_length(5, 3, 1), side_suits(trump)),
        ],
        adds_to="goren",
        title="Support (dummy) points",
        source="Charles Goren; bridgecomposer.com/HandEval.htm",
        reading="High-card points, plus void 5, singleton 3, doubleton 1 in the side suits. No length points.",
    ),
    Published(
        "support-points-graded",
        lambda trump: [HIGH_CARDS, *side_shortness(trump, _graded)],
        adds_to="hcp-length",
        title="Support points, by trumps held",
        source="bernardmageebridge.com/glossary/distributional-point-count/",
        reading="High-card points, plus 5-3-1 for a side void, singleton and doubleton with four or more trumps, "
        "and 3-2-1 with three. With fewer we count high cards alone.",
    ),
    Published(
        "pavlicek",
        _PAVLICEK,
        adds_to="pavlicek",
        title="Pavlicek points",
        source="Richard Pavlicek; rpbridge.net/2z04.htm, rpbridge.net/1t17.htm",
        reading=_PAVLICEK_TEXT,
        thresholds=[(13, "opens")],
    ),
    Published(
        "pavlicek-dummy",
        lambda trump: [*_PAVLICEK, *side_shortness(trump, lambda trumps: (2, 1) if trumps >= 4 else ())],
        adds_to="pavlicek",
        title="Pavlicek dummy points",
        source="Richard Pavlicek; rpbridge.net/2z04.htm",
        reading=_PAVLICEK_TEXT
        + " With four or more trumps, 2 more for a side void and 1 for a side singleton.",
    ),
)
