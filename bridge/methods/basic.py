"""High cards, length and shortness, alone and together: the counts of the stream and of `Hand`."""

from bridge.methods.common import ALL_ACES, HIGH_CARDS, LENGTH, NO_ACE, SHORTNESS, Published
from bridge.rules import Adjustment, PerSuit

_TOTAL = HIGH_CARDS, LENGTH, SHORTNESS, NO_ACE, ALL_ACES
_TOTAL_TEXT = (
    "High-card points; 1 for each card past the fourth in a suit; void 3, singleton 2, doubleton 1; "
    "−1 with no ace, +1 with all four; "
)
_LONE_PICTURE = Adjustment(
    "only one king, queen or jack", lambda suit: suit.held("KQJ"), lambda held: -1 if held == 1 else 0
)

METHODS = (
    Published(
        "total-points",
        [*_TOTAL, _LONE_PICTURE],
        adds_to="total-points",
        title="Total points",
        source="BridgeHand's own specification.",
        reading=_TOTAL_TEXT + "−1 if kings, queens and jacks together number exactly one.",
    ),
    Published(
        "total-points-singleton",
        [*_TOTAL, PerSuit("unguarded honour", lambda suit: -1 if suit in ("K", "Q", "J") else 0)],
        adds_to="total-points-singleton",
        title="Total points, teachers' reading",
        source="BridgeHand's own specification, read as bridge teachers would.",
        reading=_TOTAL_TEXT + "−1 for each singleton king, queen or jack.",
    ),
    Published(
        "hand-count",
        [HIGH_CARDS, SHORTNESS],
        adds_to="hand-count",
        title="High cards and shortness",
        source="David Matuszek, CIT 591, 2008.",
        reading="High-card points, plus void 3, singleton 2, doubleton 1.",
    ),
    Published(
        "hcp",
        [HIGH_CARDS],
        adds_to="hcp",
        title="High-card points",
        source="McCampbell, 1915, popularised by Milton Work; en.wikipedia.org/wiki/Hand_evaluation",
        reading="Ace 4, king 3, queen 2, jack 1, guarded or not.",
    ),
    Published(
        "short-points",
        [SHORTNESS],
        adds_to="",  # a part of a count
        title="Short-suit points",
        source="Anderson and Goren, 1940s; rpbridge.net/3t00.htm",
        reading="Void 3, singleton 2, doubleton 1.",
    ),
    Published(
        "length-points",
        [LENGTH],
        adds_to="",  # a part of a count
        title="Length points",
        source="Karpin; rpbridge.net/3t00.htm",
        reading="1 for each card past the fourth, in every suit and without limit. "
        "Some count only the longest suit, or stop at 3.",
    ),
    Published(
        "hcp-length",
        [HIGH_CARDS, LENGTH],
        adds_to="hcp-length",
        title="High cards and length",
        source="Karpin; rpbridge.net/3t00.htm",
        reading="High-card points plus 1 for each card past the fourth in a suit, with no deductions.",
    ),
)
