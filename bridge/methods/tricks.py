"""Tricks and stoppers, suit by suit."""

import re

from bridge.cards import Holding
from bridge.methods.common import Published
from bridge.rules import PerSuit


def _quick_tricks(suit: Holding) -> float:
    for top, tricks in ("AK", 2), ("AQ", 1.5), ("A", 1), ("KQ", 1):
        if top in suit:
            return tricks
    return 0.5 if "K" in suit and len(suit) >= 2 else 0


_PLAYING_TRICKS = {
    3: "AKQ",
    2.5: "AKJ AQJ",
    2: "AKT AKx AQT KQJ AK",
    1.5: "AQx AJT AJx KQT KQx KJT AQ",
    1: "ATx Axx KJx KTx QJT QJx AJ AT Ax A KQ KJ",
    0.5: "Kxx QTx Qxx JTx KT Kx",
}


def _top_three(suit: Holding) -> float:
    top = re.sub(r"\d", "x", suit[:3])
    return next((tricks for tricks, holdings in _PLAYING_TRICKS.items() if top in holdings.split()), 0)


def _is_stopped(suit: Holding) -> bool:
    guarded = ("A", 1), ("K", 2), ("QJ", 3), ("QT", 4), ("JT", 4)
    return any(cards in suit and len(suit) >= length for cards, length in guarded)


QUICK_TRICKS = PerSuit("quick tricks", _quick_tricks)

METHODS = (
    Published(
        "quick-tricks",
        [QUICK_TRICKS],
        unit=0.5,
        adds_to="quick-tricks",
        title="Quick tricks",
        source="From Culbertson's honour tricks; bridgecomposer.com/HandEval.htm",
        reading="In each suit: AK 2, AQ 1.5, ace 1, KQ 1, guarded king 0.5. "
        "KJ is 0.5 and a singleton king nothing, though a few give them more.",
    ),
    Published(
        "playing-tricks",
        [
            PerSuit("top three cards", _top_three),
            PerSuit("length past three cards", lambda suit: max(0, len(suit) - 3)),
        ],
        unit=0.5,
        adds_to="",  # each hand counts on its own long suit as trumps
        title="Playing tricks",
        source="Richard Pavlicek's table (other authors' differ); rpbridge.net/2z04.htm",
        reading="In each suit, 1 for each card past the third, plus the value of the top three cards, or of a "
        "shorter holding (x is the nine or lower). "
        + " ".join(
            f"{holdings.replace(' ', ', ')}: {tricks}." for tricks, holdings in _PLAYING_TRICKS.items()
        ),
    ),
    Published(
        "stoppers",
        [PerSuit("stopper", _is_stopped)],
        adds_to="",  # both hands may stop the same suit
        title="Suits stopped",
        source="bernardmageebridge.com/glossary/stopper-a-stop/",
        reading="The suits at least as good as A, Kx, QJx, QTxx or JTxx. Qx and Jxx are half stoppers and score "
        "nothing; we treat Qxx and Jxxx alike.",
    ),
)
