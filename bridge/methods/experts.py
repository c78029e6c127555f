"""Counts that imitate an expert's judgement, by valuing honours in combination."""

from bridge.cards import Holding
from bridge.methods.common import SHORTNESS, Published, hcp, is_flat, scale
from bridge.rules import ByShape, PerSuit


def _suit_quality(suit: Holding) -> float:
    pictures = suit.held("AKQJ")
    points = hcp(suit) + 0.5 * suit.held("T")
    if len(suit) <= 6:
        if "T" in suit and ("J" in suit or pictures >= 2):
            points += 0.5
        if "9" in suit and (suit.held("T8") or pictures in (2, 3)):
            points += 0.5
    else:
        points += min(len(suit) - 6, 2 * ("Q" not in suit) + ("J" not in suit))
    return points * len(suit) / 10


def _king(suit: Holding) -> float:
    return suit.held("K") * (0.5 if len(suit) == 1 else 2)


def _queen(suit: Holding) -> float:
    if "Q" not in suit or len(suit) == 1:
        return 0
    if len(suit) == 2:
        return 0.5 if suit.held("AK") else 0.25
    return 1 if suit.held("AK") else 0.75


def _jack(suit: Holding) -> float:
    return suit.held("J") * {2: 0.5, 1: 0.25}.get(suit.held("AKQ"), 0)


def _ten(suit: Holding) -> float:
    pictures = suit.held("AKQJ")
    return 0.25 if "T" in suit and (pictures == 2 or (pictures == 1 and "9" in suit)) else 0


def _unguarded_top(suit: Holding) -> int:
    return -1 if len(suit) <= {"K": 1, "Q": 2, "J": 3}.get(suit[:1], -1) else 0


METHODS = (
    Published(
        "cccc",
        [
            PerSuit("suit quality", _suit_quality),
            PerSuit("ace", scale(A=3)),
            PerSuit("king", _king),
            PerSuit("queen", _queen),
            PerSuit("jack with higher honours", _jack),
            PerSuit("ten with higher honours", _ten),
            SHORTNESS,
            ByShape("4-3-3-3 shape", lambda shape: -0.5 if is_flat(shape) else 0),
            ByShape("the first point of shortness does not count", lambda shape: 0 if is_flat(shape) else -1),
        ],
        unit=0.05,
        adds_to="cccc",
        title="Kaplan-Rubens (Four C's)",
        source="Edgar Kaplan and Jeff Rubens, The Bridge World, October 1982, as Richard Pavlicek reads it; "
        "bridgebase.com/forums/topic/31264, aeyec.com/bidbase/Notes/KNR_Evaluation.htm. "
        "Other programs read the ten, the nine and short honours differently: Q3.A763.AKQ5.AJ9 is 19.75 here, "
        "20 in dealer (20211121) and 19.5 in Deal 3.1.9; the suit AKQT9 adds 11.25 here and 11.5 in endplay 0.5.12.",
        reading="Each suit's quality is a tenth of its length times these points: its high-card points; 0.5 for the "
        "ten; with up to six cards, 0.5 for a ten with the jack or two of AKQJ, and 0.5 for a nine with the ten, the "
        "eight, or two or three of AKQJ; with more, 2 for a missing queen and 1 for a missing jack, at most 1 for each "
        "card past six. Add ace 3; king 2 (singleton 0.5); queen 1 with the ace or king, else 0.75 (doubleton 0.5 and "
        "0.25, singleton 0); jack 0.5 with exactly two of AKQ, 0.25 with one; ten 0.25 with exactly two of AKQJ, or "
        "with one and the nine; void 3, singleton 2, doubleton 1. Take 0.5 from 4-3-3-3 and 1 from any other shape.",
        thresholds=[
            (12, "may open a major or 1NT"),
            (12.5, "opens a major or 1NT"),
            (13, "opens a major or 1NT, may open a minor"),
            (13.5, "opens in any suit"),
            (22, "opens 2♣ with a major"),
            (24, "opens 2♣"),
        ],
    ),
    Published(
        "kleinman",
        [
            PerSuit("high cards", scale(A=13, K=9, Q=5, J=2)),
            PerSuit("honours together", lambda suit: suit.held("AKQJ") - 1 if suit.held("AK") else 0),
            PerSuit("ten in company", lambda suit: min(suit.held("AKQJ9"), 2) if "T" in suit else 0),
            PerSuit("unguarded honour", _unguarded_top),
            PerSuit("no small card", lambda suit: -1 if suit.endswith(("A", "K", "Q", "J")) else 0),
            ByShape("4-3-3-3 shape", lambda shape: -2 if is_flat(shape) else 0),
        ],
        adds_to="kleinman",
        title="Kleinman (Little Jack) points",
        source="Danny Kleinman, from Doug Bennion's Little Jack Points, 2001; "
        "homepage.mac.com/bridgeguys/KGlossary/KleinmanPoints.html",
        reading="Ace 13, king 9, queen 5, jack 2. In each suit: with the ace or king, +1 for each of KQJ under its top "
        "card; the ten +1 with one of AKQJ9, +2 with more; −1 if headed by a bare king, a queen in up to two cards "
        "or a jack in up to three; −1 if the lowest card is the jack or higher (a suit can lose both). −2 for 4-3-3-3. "
        "A third of the total is in ordinary points, a remainder of 0, 1 or 2 meaning bad, ordinary or good. "
        'The "DK" figure of Goldsmith\'s evaluator is a different method.',
    ),
)
