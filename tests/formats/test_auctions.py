from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bridge.auction import PASS, Auction, Call
from bridge.deal import SEATS, Seat, clockwise, read_seat
from bridge.errors import BridgeError
from bridge.formats.auctions import read_auction

quick = settings(max_examples=60, derandomize=True, deadline=None)


def read(text, dealer=None):
    return read_auction(text, dealer and read_seat(dealer))


@st.composite
def auctions(draw):
    auction = Auction("", draw(st.sampled_from(SEATS)))
    for choice in draw(st.lists(st.integers(0, 4), min_size=1, max_size=14)):
        if legal := auction.legal:
            meaning = draw(st.sampled_from(["", "", "5+ hearts, hcp(spades) 0-3"]))
            auction = auction.then(Call(legal[choice % len(legal)], draw(st.booleans()), meaning))
    return auction


def typed(call):
    return call + "!" * call.alert + (f"[{call.explanation}]" if call.explanation else "")


@pytest.mark.parametrize(
    ("text", "dealer", "calls", "first", "notes"),
    [
        ("", None, "", "S", 0),
        ("1D 1H X P", None, "1D 1H X P", "S", 0),
        ("1 nt, pass, ?", None, "1NT P", "N", 0),
        ("1NT-2C-2S", None, "1NT P 2C P 2S P", "N", 0),
        ("1NT \u2013 2♣\ufe0f;\n2♠ \u2014 ?", None, "1NT P 2C P 2S P", "N", 0),
        ("1NT-2C: 2S", "S", "1NT P 2C P 2S P", "S", 0),
        ("1NT-2C", "E", "1NT P 2C P", "E", 1),
        ("1NT-3NT-P", "N", "1NT P 3NT AP", "N", 0),
        ("1NT-3NT-all pass", "N", "1NT P 3NT AP", "N", 0),
        ("1NT-P-2C-P", None, "1NT P 2C P", "S", 1),
        ("1NT-P", None, "1NT P", "N", 1),
        ("1D-1H-X", None, "1D 1H X", "W", 1),
        ("(1D) 1H (1S)", None, "1D 1H 1S", "W", 0),
        ("1H-(1S)-2H", None, "1H 1S 2H P", "S", 0),
        ("1H-(1S)-2H", "S", "1H 1S 2H P", "S", 0),
        ("1H-(1S)-2H", "N", "1H 1S 2H", "N", 0),
        ("1C 1H (2S) P P", "N", "1C P 1H 2S P P P", "N", 0),
        ("West North East South\n1NT P 2C\nP 2S P ?", None, "1NT P 2C P 2S P", "N", 0),
        ("W\tN\tE\tS\r\nAnn\tBo\tCy\tDi\r\n\t\t1H\t?\r\n", None, "1H", "E", 1),
        ("| W | N | E | S |\n|--|--|--|--|\n| | 1H | P | |", None, "1H P", "N", 0),
        ("West North East South\nAnn R Bo Cy\n1H P 2H ?", None, "1H P 2H", "W", 1),
        ("S W N E\n- -- 1S P\n4S All Pass", None, "1S P 4S AP", "N", 0),
        ("North South\n1NT 2C\n2S ?", None, "1NT P 2C P 2S P", "N", 0),
        ("N S E W\n1NT 2C P P\n2S - P -", None, "1NT P 2C P 2S P", "N", 0),
    ],
)
def test_ways_to_type(text, dealer, calls, first, notes):
    found = read(text, dealer)
    assert (found.auction, len(found.notes)) == (Auction(calls, first), notes)


@pytest.mark.parametrize(
    ("text", "dealer", "message"),
    [
        ("1S 1H", None, "East's 1H, is insufficient"),
        ("1NT-2C-1S", None, "passes put in, call 5, North's 1S"),
        ("1NT-P-1C-P", None, "call 3, North's 1C, is insufficient"),
        ("1NT 2Z", None, '"2Z" is not a call'),
        ("1NT P 3NT AP", None, "say who dealt"),
        ("1H-1S-P", None, "spaces.*say who dealt"),
        ("(1D) (1S)", None, r"missing between \(1D\) and \(1S\)"),
        ("(1D) 1H", "N", "East's or West's"),
        ("1H (1S) 2H P 4H", None, "4H, comes after the end.*outside round brackets"),
        ("W N E S\n1Z\nP P", None, '"1Z" is not a call'),
        ("(1D 1H", None, "no matching"),
        ("1D () 1H", None, "empty"),
        ("2D[5+ hearts", None, "after 2D has no matching"),
        ("1NT-[5+ hearts]2D", None, "straight after"),
        ("2D[5+ hearts][weak]", None, "two meanings"),
        ("1H - - X", None, "write P"),
        ("1H ? 2H", None, "must be last"),
        ("W N E S\n1H - 2H P", None, 'missing from the grid before "2H"'),
        ("West North East South\n1H P", None, "does not line up"),
        ("W N E S\n- 1H P ?", "S", "North calls first"),
        ("N S E W\nP P P P", None, "say who dealt"),
    ],
)
def test_slips(text, dealer, message):
    with pytest.raises(BridgeError, match=message):
        read(text, dealer)


@quick
@given(auctions())
def test_every_form_reads_back(auction):
    calls, dealer = auction.calls, auction.dealer
    assert repr(read(" ".join(map(typed, calls)), dealer).auction) == repr(auction)
    assert repr(read(str(auction)).auction) == repr(auction)
    for first in SEATS:
        cells = [""] * clockwise(first).index(dealer) + list(map(typed, calls))
        rows = [map(str, clockwise(first)), *(cells[at : at + 4] for at in range(0, len(cells), 4))]
        assert repr(read("\n".join(map("\t".join, rows))).auction) == repr(auction)


@quick
@given(auctions())
def test_opponents_passes_may_be_left_out(auction):
    auction = Auction(auction.calls[: len(auction.calls) - auction.finished], auction.dealer)
    auction = Auction(auction.calls, SEATS[(Seat.SOUTH.value - len(auction.calls)) % 4])
    words = [
        f"({typed(call)})" if auction.seat(place).value % 2 else typed(call)
        for place, call in enumerate(auction.calls)
        if not (place and auction.seat(place).value % 2 and call == PASS)
    ]
    assert read("-".join(words) + "-").auction == auction


@settings(quick, max_examples=200)
@given(st.lists(st.sampled_from([*"()[]-?!;\n\t P", "1H", "2S", "X", "AP", "W N E S\n", "N S\n", "(1)"])))
def test_any_text_is_read_or_refused(parts):
    with suppress(BridgeError):
        auction = read("".join(parts)).auction
        assert auction.turn is Seat.SOUTH or "N" in "".join(parts)
