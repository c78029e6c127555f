"""Counts that decide whether to open."""

from bridge.cards import Suit
from bridge.methods.common import HIGH_CARDS, Published
from bridge.methods.scales import CONTROLS
from bridge.methods.tricks import QUICK_TRICKS
from bridge.rules import ByShape, PerSuit

_TWO_LONGEST = ByShape("cards in the two longest suits", lambda shape: sum(shape.pattern[:2]))

METHODS = (
    Published(
        "zar",
        [
            HIGH_CARDS,
            CONTROLS,
            _TWO_LONGEST,
            ByShape("longest suit less shortest", lambda shape: max(shape) - min(shape)),
        ],
        adds_to="zar",
        title="Zar points",
        source="Zar Petkov, 2003; zarpoints.com/TheAnnotation.html",
        reading="High-card points, 2 more for each ace and 1 for each king, the lengths of the two longest suits, and "
        "the longest less the shortest. "
        "A partnership needs 52 for game and 5 more for each further level. This is the basic count. Left out are "
        "Petkov's 1 at exactly 25 with the spade suit, his 1 for high cards concentrated in two suits (11-14 HCP) or "
        "three (15 or more), and his discount for short honours, which he does not define.",
        thresholds=[(25, "may open, with the spade suit"), (26, "opens")],
    ),
    Published(
        "rule-of-20",
        [HIGH_CARDS, _TWO_LONGEST],
        adds_to="",  # it only decides an opening
        title="Rule of 20",
        source="Marty Bergen, Points Schmoints!; rpbridge.net/3t00.htm",
        reading="High-card points plus the lengths of the two longest suits. The Rule of 19 is the same number.",
        thresholds=[(20, "opens in first or second seat")],
    ),
    Published(
        "rule-of-22",
        [HIGH_CARDS, QUICK_TRICKS, _TWO_LONGEST],
        unit=0.5,
        adds_to="",  # it only decides an opening
        title="Rule of 22",
        source="en.wikipedia.org/wiki/Hand_evaluation",
        reading="High-card points, the lengths of the two longest suits, and quick tricks: in each suit AK 2, AQ 1.5, "
        "ace 1, KQ 1, guarded king 0.5. "
        "Some ask for 20 and two quick tricks separately; we add them.",
        thresholds=[(22, "opens")],
    ),
    Published(
        "rule-of-15",
        [HIGH_CARDS, PerSuit("number of spades", len, (Suit.SPADE,))],
        adds_to="",  # it only decides an opening
        title="Rule of 15 (Pearson points)",
        source="bridgehands.com/R/Rule_of_15.htm",
        reading="High-card points plus the number of spades.",
        thresholds=[(15, "opens in fourth seat")],
    ),
)
