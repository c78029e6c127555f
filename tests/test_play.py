import random

import pytest

from benchmarks.tables import played
from bridge import Auction, Card, Contract, Deal, Result, Seat, Strain, Suit, Vulnerability
from bridge.formats.pbn.games import read_deal_string
from bridge.play import checked, read_card, turns

HANDS = "N:AJ9.K9542.Q.AK93 K.QJ76.K98763.75 QT6543.AT.JT.T62 872.83.A542.QJ84"
DEAL = Deal(read_deal_string(HANDS), 1, Seat.NORTH, Vulnerability.NS)
AUCTION = Auction("1H P 1S P 4S AP")


def cards(text):
    return tuple(map(read_card, text.split()))


@pytest.mark.parametrize(("strain", "seat"), [("NT", "E"), ("S", "S"), ("H", "E"), ("C", "W")])
def test_winner(strain, seat):
    assert turns(cards("H9 HT S2 CA"), Seat.NORTH, Strain(strain))[-1].letter == seat


def test_the_winner_leads():
    play = [*cards("CQ CA C5"), Card("2", Suit.CLUB), read_card("10d")]
    assert "".join(seat.letter for seat in turns(play, Seat.WEST, Strain.SPADES)) == "WNESNE"


def test_what_follows_is_filled_in():
    result = checked(Result(AUCTION, tricks=11, play=cards("CQ CA")), DEAL)
    assert (result.contract, result.score, str(result.lead), result.faults) == ("4S:S", 650, "QC", ())
    assert checked(Result(Auction("AP")), DEAL) == Result(Auction("AP"), score=0, passed_out=True)
    assert checked(Result(AUCTION, tricks=11), DEAL._replace(vulnerable=None)).score is None


@pytest.mark.parametrize(
    ("stated", "fault"),
    [
        (
            {"contract": Contract("4S:N")},
            "the contract is given as 4S by North, but the auction ends in 4S by South",
        ),
        (
            {"tricks": 10, "score": 420},
            "score is given as 420, but 4S by South with 10 tricks gives them 620",
        ),
        ({"tricks": 0, "play": cards("CQ CA C5 C2")}, "given 0 tricks, but won 1 with 12 to play"),
        ({"play": cards("CQ DQ")}, "North revokes at trick 1, with DQ"),
    ],
)
def test_what_disagrees_is_kept_and_reported(stated, fault):
    result = checked(Result(AUCTION, **stated), DEAL)
    assert {name: getattr(result, name) for name in stated} == stated
    assert [fault in each for each in result.faults] == [True]
    assert checked(result, DEAL) == result


def test_the_play_stops_before_a_card_not_held():
    result = checked(Result(AUCTION, play=cards("CQ CA C2 C5")), DEAL)
    assert (result.play, result.faults) == (
        cards("CQ CA"),
        ("the play stops at trick 1: East does not hold C2",),
    )


def test_tricks_agree_with_endplay():
    from endplay.types import Deal as TheirDeal
    from endplay.types import Denom, Player

    for seed in range(20):
        if (result := played(DEAL, random.Random(seed))).contract:
            theirs, declarer = TheirDeal(HANDS), Player.find(result.declarer.letter)
            theirs.first, theirs.trump, won = declarer.lho, Denom.find(result.contract.strain), 0
            for count, card in enumerate(result.play, 1):
                theirs.play(card.suit.letter + card.value.replace("10", "T"))
                won += count % 4 == 0 and theirs.first in (declarer, declarer.partner)
            assert (result.tricks, result.faults) == (won, ())
