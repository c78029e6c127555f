"""Patrick Darricades's Optimal Point Count, for an opener's hand."""

import re
from typing import NamedTuple

from bridge.cards import Holding
from bridge.methods.common import Published, by_length
from bridge.rules import Adjustment, ByShape, PerSuit

_SHORT: dict[str, float] = {"A": 3.5, "K": 2, "Q": 0.5}
_SHORT |= {"AK": 6.5, "AQ": 5.5, "AJ": 5, "AT": 4.5, "Ax": 4.5}
_SHORT |= {"KQ": 4.5, "KJ": 4, "KT": 3.5, "Kx": 3}
_SHORT |= {"QJ": 2, "QT": 1.5, "Qx": 1, "JT": 0.5}
_BASE = 5  # a hand has 0 to 4 of each thing tallied


def _honours(suit: Holding) -> float:
    if len(suit) < 3:
        return _SHORT.get(re.sub(r"\d", "x", suit), 0)
    points = 4.5 * suit.held("A") + 3 * suit.held("K")
    points += suit.held("Q") * (2 if suit.held("AKJ") else 1.5)
    points += suit.held("J") * (1 if suit.held("AKQT") else 0.5)
    points += suit.held("T") * (1 if suit.held("QJ") else 0.5 if "K" in suit else 0)
    return points + (1 if "JT9" in suit and suit.held("AKQ") else 0)


def _length(suit: Holding) -> int:
    for_good_suit = 1 if _honours(suit) >= 3 else 0
    if len(suit) <= 5:
        return for_good_suit if len(suit) == 5 else 0
    return 1 + for_good_suit + 2 * (len(suit) - 6)


def _pictures(suit: Holding) -> int:
    if len(suit) < 5 or suit.held("AKQJ") < 3:
        return 1 if suit in ("KQJT", "AQJT") else 0
    return (1 if len(suit) == 5 else 2) + (1 if suit.held("AKQJT") >= 4 else 0)


class _Held(NamedTuple):
    """A tally's digits: one limit covers honours and shape, so they share it. 4-3-3-3 alone has no short suit."""

    aces: int
    kings: int
    queens: int
    short_suits: int


def _tally(suit: Holding) -> int:
    held = _Held(suit.held("A"), suit.held("K"), suit.held("Q"), int(len(suit) < 3))
    return sum(count * _BASE**place for place, count in enumerate(held))


def _held(tally: int) -> _Held:
    return _Held(*(tally // _BASE**place % _BASE for place in range(4)))


METHODS = (
    Published(
        "opc",
        [
            PerSuit("honours", _honours),
            PerSuit("length", _length),
            PerSuit("honours together", _pictures),
            PerSuit("shortness", by_length(4, 2)),
            ByShape("two or more doubletons", lambda shape: 1 if shape.count(2) >= 2 else 0),
            Adjustment("no ace", _tally, lambda tally: 0 if _held(tally).aces else -1),
            Adjustment("no king", _tally, lambda tally: 0 if _held(tally).kings else -1),
            Adjustment("no queen", _tally, lambda tally: 0 if _held(tally).queens else -1),
            Adjustment("4-3-3-3 shape", _tally, lambda tally: 0 if _held(tally).short_suits else -1),
            Adjustment("those deductions stop at 2", _tally, lambda tally: max(0, _held(tally).count(0) - 2)),
            Adjustment("three or four kings", _tally, lambda tally: max(0, _held(tally).kings - 2)),
            Adjustment("four queens", _tally, lambda tally: 1 if _held(tally).queens == 4 else 0),
        ],
        unit=0.5,
        adds_to="",  # responder's hand has other rules
        title="Optimal Point Count",
        source="Patrick Darricades, Optimal Hand Evaluation, 2019, known through J. G. Morse's DealerV2, which has "
        "later revisions; optimalbridge.net/method. Unlike DealerV2, we set no floor of zero before distribution.",
        reading="For an opener's hand. In three or more cards: ace 4.5; king 3; queen 2 with A, K or J, else 1.5; "
        "jack 1 with A, K, Q or T, else 0.5; ten 1 with Q or J, else 0.5 with the king; 1 more for JT9 with A, K "
        "or Q. In shorter holdings: "
        + ", ".join(f"{cards} {points}" for cards, points in _SHORT.items())
        + ". A suit with 3 "
        "of those points is good. Five cards add 1 if good; six 2 if good, else 1; each further card 2. Three or more "
        "of AKQJ add 1 in five cards and 2 in more, and 1 again with the ten or all four; exactly KQJT or AQJT adds 1. "
        "−1 each for no ace, no king, no queen and 4-3-3-3, but at most −2. Three kings +1, four +2; four queens +1. "
        "Void 4, singleton 2; two or more doubletons 1 in all.",
    ),
)
