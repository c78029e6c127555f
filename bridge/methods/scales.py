"""Card scales: every card scores in full, guarded or not."""

from bridge.methods.common import Published, scale
from bridge.rules import PerSuit

CONTROLS = PerSuit("controls", scale(A=2, K=1))
_BANZAI = PerSuit("honours", scale(A=5, K=4, Q=3, J=2, T=1))

METHODS = (
    Published(
        "controls",
        [CONTROLS],
        adds_to="controls",
        title="Controls",
        source="Traditional; bridgecomposer.com/HandEval.htm",
        reading="Ace 2, king 1.",
    ),
    Published(
        "queen-points",
        [PerSuit("high cards", scale(A=3, K=2, Q=1))],
        adds_to="queen-points",
        title="Queen points",
        source="Relay systems; bridgebase.com/forums/topic/86028",
        reading="Ace 3, king 2, queen 1. A singleton king counts in full, though some pairs discount it.",
    ),
    Published(
        "bum-rap",
        [PerSuit("honours", scale(A=4.5, K=3, Q=1.5, J=0.75, T=0.25))],
        unit=0.25,
        adds_to="bum-rap",
        title="BUM-RAP",
        source="Alex Martelli; bridge.thomasoandrews.com/bridge/valuations/conclusions.html",
        reading="Ace 4.5, king 3, queen 1.5, jack 0.75, ten 0.25. Bergen calls this his computer scale.",
    ),
    Published(
        "fifths",
        [PerSuit("honours", scale(A=4, K=2.8, Q=1.8, J=1, T=0.4))],
        unit=0.2,
        adds_to="fifths",
        title="Fifths",
        source="Thomas Andrews; bridge.thomasoandrews.com/bridge/valuations/cardvaluesfor3nt.html",
        reading="Ace 4, king 2.8, queen 1.8, jack 1, ten 0.4. Meant for 3NT.",
    ),
    Published(
        "banzai",
        [_BANZAI],
        adds_to="banzai",
        title="Banzai points",
        source="Cowan, 1987; Jackson and Klinger, 2010; bridgebase.com/forums/topic/43466",
        reading="Ace 5, king 4, queen 3, jack 2, ten 1.",
    ),
    Published(
        "banzai-total",
        [_BANZAI, PerSuit("five cards or more", lambda suit: 2 if len(suit) >= 5 else 0)],
        adds_to="banzai-total",
        title="Banzai points with length",
        source="Jackson and Klinger, 2010; ebu.co.uk/forum/discussion/618",
        reading="Ace 5, king 4, queen 3, jack 2, ten 1; and 2 for each suit of five cards or more. "
        "Meant for balanced hands; targets are 1.5 times those in high-card points.",
    ),
    Published(
        "vienna",
        [PerSuit("high cards", scale(A=7, K=5, Q=3, J=1))],
        adds_to="vienna",
        title="Vienna (Bamberger) count",
        source="Bamberger, in Stern's Vienna System, 1930s; microtopia.ca/bridge/openHCP.html",
        reading="Ace 7, king 5, queen 3, jack 1.",
    ),
    Published(
        "four-aces",
        [PerSuit("high cards", scale(A=3, K=2, Q=1, J=0.5))],
        unit=0.5,
        adds_to="four-aces",
        title="Four Aces count",
        source="Burnstine's Four Aces, 1930s; microtopia.ca/bridge/openHCP.html",
        reading="Ace 3, king 2, queen 1, jack 0.5. It is also printed doubled, as 6-4-2-1.",
    ),
)
