import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bridge import Auction, BridgeError, Call, Contract, Seat
from bridge.auction import CALLS


@st.composite
def auctions(draw, finished=False):
    auction = Auction(dealer=draw(st.sampled_from(Seat)))
    for place in draw(st.lists(st.sampled_from([0, 0, 0, 1, 1, 2, 3, 5, 8]), max_size=25)):
        if legal := auction.legal:
            auction = auction.then(legal[place % len(legal)])
    return Auction([*auction.calls, "AP"], auction.dealer) if finished else auction


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("Pass", ["P", "p", "pass", "PASS"]),
        ("X", ["x", "Dbl", "double"]),
        ("XX", ["xx", "Rdbl", "REDOUBLE"]),
        ("1NT", ["1N", "1nt", "1 NT"]),
        ("1S", ["1♠", "1s", "1♠\ufe0f"]),
    ],
)
def test_spellings(name, spellings):
    assert {str(Call(each)) for each in spellings} == {name}
    assert {Call(each): 1 for each in spellings} == {Call(name): 1}


@pytest.mark.parametrize("text", ["", "8C", "0NT", "1", "NT", "XXX", "AP", "1S 2S", "2C[open", None])
def test_not_a_call(text):
    with pytest.raises(BridgeError, match="is not a call"):
        Call(text)


def test_alerts():
    auction = Auction("1NT p 2c![Stayman, 8+] P 2♦[no major]")
    assert [(call.alert, call.explanation) for call in auction.calls[2:]] == [
        (True, "Stayman, 8+"),
        (False, ""),
        (False, "no major"),
    ]
    assert auction == Auction("1NT P 2C P 2D")
    for again in pickle.loads(pickle.dumps(auction)), copy.deepcopy(auction), eval(repr(auction)):
        assert list(map(repr, again.calls)) == list(map(repr, auction.calls))
    with pytest.raises(AttributeError):
        auction.calls[0].alert = True
    assert str(auction).splitlines() == [
        "West     North    East     South",
        "         1NT      Pass     2♣! (1)",
        "Pass     2♦ (2)   ?",
        "(1) Stayman, 8+",
        "(2) no major",
    ]


@pytest.mark.parametrize(
    ("calls", "dealer", "contract"),
    [
        ("1D P 1H X 2H P P P", "S", "2H:N"),
        ("1S 2S P 3S AP", "N", "3S:E"),
        ("1C X XX all pass", "W", "1Cxx:W"),
        ("P P P 1NT P P X P P P", "N", "1NTx:W"),
        ("1H X 2H P P P", "E", "2H:E"),
    ],
)
def test_contracts(calls, dealer, contract):
    auction = Auction(calls, dealer)
    assert (auction.contract, auction.turn, auction.legal) == (Contract(contract), None, ())


def test_no_contract():
    assert (Auction("AP").calls, Auction("AP").passed_out, Auction("AP").contract) == (
        ("Pass",) * 4,
        True,
        None,
    )
    assert (Auction("P P P").turn, Auction("1S P P").contract) == (Seat.WEST, None)


@pytest.mark.parametrize(
    ("calls", "message"),
    [
        ("1S 1H", "call 2, East's 1H, is insufficient: it must be higher than North's 1S"),
        ("1S P X", "South's X, doubles partner's 1S"),
        ("1S X P X", "already doubled"),
        ("1S X P XX", "no opponent's double"),
        ("P X", "no bid to double"),
        ("1S P P P 2S", "call 5, 2S, comes after the end"),
        ("P P P P P", "comes after the end"),
    ],
)
def test_illegal(calls, message):
    with pytest.raises(BridgeError, match=message):
        Auction(calls)


@given(auctions())
def test_legal_calls_against_a_plain_reading_of_the_laws(auction):
    spoken = [(place % 2, call) for place, call in enumerate(auction.calls) if call != "Pass"]
    side, last = spoken[-1] if spoken else (None, "")
    is_theirs = side != len(auction.calls) % 2
    highest = max((CALLS.index(call) for _, call in spoken), default=0)
    wanted = ["Pass", *["X"] * (is_theirs and last[:1].isdigit()), *["XX"] * (is_theirs and last == "X")]
    assert list(auction.legal) == ([] if auction.finished else [*wanted, *CALLS[max(highest, 2) + 1 :]])
    assert eval(repr(auction)) == auction
