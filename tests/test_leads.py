"""The advice on opening leads: the agreements, the tricks after a lead, the verdict and the command."""

import csv
import io
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bridge import Auction, BridgeError, Contract, Seat, Suit
from bridge.cards import numbers_of
from bridge.formats import read_hand
from bridge.formats.auctions import read_for_lead
from bridge.formats.hands.typed import read_cards
from bridge.odds import Deals
from bridge.play import CARD_NAMES
from bridge.reports import leads as words
from bridge.systems.lead_styles import LeadStyle, leads_from, read_lead_style
from bridge.tricks import solve
from bridge.tricks.solved_cards import UNPLAYABLE, Position, solve_cards
from bridge.tricks.solver import has_solver
from bridge.tricks.sure import most_after_leads
from bridge.worth import leads
from tests.support import hands, vectors

needs_solver = pytest.mark.skipif(not has_solver(), reason="needs the solver")
HAND, BLIND = "J8532.64.A72.Q83", "1NT P 3NT P P P"


def advised(hand, auction, cards=None, n=300, **options):
    return leads(
        Deals(south=hand, auction=read_for_lead(auction, None).auction), cards, n=n, seed=1, **options
    )


def rows_of(result):
    return list(csv.DictReader(io.StringIO(result.out)))


@pytest.mark.parametrize(
    ("holding", "style", "trumps", "cards"),
    [
        ("J8532", "", None, "J3"),
        ("J8532", "third and fifth", None, "J2"),
        ("K852", "3rd/5th", None, "K5"),
        ("8642", "second", None, "6"),
        ("T642", "second", None, "T2"),
        ("864", "", None, "8"),
        ("864", "", Suit.HEART, "4"),
        ("864", "acol", Suit.HEART, "6"),
        ("84", "", Suit.HEART, "8"),
        ("84", "", Suit.SPADE, "4"),
        ("987", "", Suit.HEART, "9"),
        ("Q72", "", None, "Q2"),
        ("KJT73", "", None, "KJ7"),
        ("KQJT2", "", None, "K2"),
        ("AK83", "", Suit.HEART, "A3"),
        ("AK83", "king", Suit.HEART, "K3"),
        ("AK", "", Suit.HEART, "K"),
        ("AK", "K from AK", Suit.HEART, "A"),
    ],
)
def test_the_card_of_a_holding_follows_the_style(holding, style, trumps, cards):
    found = leads_from(read_cards(f"{holding}...").bits, trumps, read_lead_style(style))
    assert "".join(CARD_NAMES[each.card][1] for each in found) == cards


@given(hands, st.sampled_from(["fourth", "third-fifth king", "second"]), st.sampled_from([None, *Suit]))
def test_every_card_is_in_one_lead_which_names_one_of_its_own(hand, style, trumps):
    found = leads_from(hand.bits, trumps, read_lead_style(style))
    assert sorted(card for each in found for card in each.cards) == sorted(hand.cards)
    assert all(each.card in each.cards for each in found)


@pytest.mark.parametrize(
    ("text", "style"),
    [
        (None, LeadStyle()),
        ("Fourth best, ace from ace-king", LeadStyle()),
        ("3/5 king", LeadStyle("third and fifth", "king")),
        ("2nd and 4th", LeadStyle("second from bad suits")),
        ("second from bad suits", LeadStyle("second from bad suits")),
    ],
)
def test_styles_are_read_as_people_name_them(text, style):
    assert read_lead_style(text) == read_lead_style(str(style)) == style


@pytest.mark.parametrize("text", ["rusinow", "fourth third", "ace king", "fifth"])
def test_an_unknown_or_contradictory_style_is_refused(text):
    with pytest.raises(BridgeError, match="not a style of lead"):
        read_lead_style(text)


@pytest.mark.parametrize(
    ("text", "calls", "dealer"),
    [
        (BLIND, BLIND, "E"),
        ("1NT P 3NT", BLIND, "E"),
        ("1NT-3NT", BLIND, "E"),
        ("1NT-P-3NT-P-P-P", BLIND, "E"),
        ("(1NT) P (3NT)", BLIND, "E"),
        ("P 1D P 1H P 2H AP", "P 1D P 1H P 2H AP", "S"),
        ("1H (1S) 2H (4S) X", "1H 1S 2H 4S X AP", "N"),
        ("1H 2H 4H AP", "1H 2H 4H AP", "E"),
    ],
)
def test_the_auction_fixes_the_seats(text, calls, dealer):
    assert read_for_lead(text, None).auction == Auction(calls, dealer)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--auction", BLIND, "--dealer", "N"), "East leads against North's 3NT"),
        (("--auction", "W N E S\n- - - 1NT\nP 3NT P P"), "West leads against South's 3NT"),
        (("--auction", "(1H) 1S (P) 4S"), "4S is your side's"),
        (("--auction", "1NT 3NT"), "write 1NT-3NT if"),
        (("--auction", "P P P P"), "no bid"),
        (("--auction", BLIND, "-c", "4H"), "given as 4H, but the auction ends in 3NT"),
        (("-c", "4H:W"), "North leads against West's 4H"),
        (("--auction", BLIND, "--card", "SK"), "cannot lead SK"),
        (("--auction", BLIND, "--card", "spade"), '"spade" is not a card'),
        (("--auction", BLIND, "--lead-style", "odd"), "not a style"),
        ((), "give your hand and the auction"),
    ],
)
def test_a_slip_is_refused_with_its_cause(cli, flags, cause):
    result = cli("lead", HAND, *flags)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_the_rows_cover_every_suit_with_the_advised_lead_first(cli):
    result = cli("lead", HAND, "--auction", "1NT P 3NT", "--format", "csv", "--seed", 1, "-n", 300)
    rows = rows_of(result)
    assert "final passes added" in result.err
    assert list(rows[0])[:7] == ["card", "poll", "set", "tricks", "score", "imps", "matchpoints"]
    assert (rows[0]["card"], rows[0]["imps"], rows[0]["matchpoints"]) == ("S3", "0.0", "0.5")
    assert {row["card"][0] for row in rows} == set("SHDC")
    assert 0.9 < sum(float(row["poll"]) for row in rows) <= 1.001
    assert 0.1 < float(rows[0]["set"]) < 0.35 and 2.5 < float(rows[0]["tricks"]) < 4
    assert all(float(row["set_margin"]) < float(row["tricks_margin"]) for row in rows)


def test_named_cards_are_the_rows_and_touching_ones_score_alike(cli):
    named = [part for card in ("3h", "♠Q", "KS", "S10", "ST") for part in ("--card", card)]
    result = cli("lead", "KQT4.863.J752.94", "--auction", "1H P 4H AP", *named, "--format", "json", "-n", 50)
    _, queen, king, _ = rows = json.loads(result.out)
    assert [row["card"] for row in rows] == ["H3", "SQ", "SK", "ST"]
    assert queen["score"] == king["score"] and queen["poll"] < king["poll"]


def test_sure_tricks_bound_the_model():
    ace = advised("A872.J53.964.T85", "2NT P 7NT", n=50)
    assert (CARD_NAMES[ace.best], ace.rows[0].set) == ("SA", 1)
    assert "beats 7NT 100% of the time" in words.verdict(ace)
    assert all(row.set == 1 for row in advised("QJT9.753.964.T85", "1S P 7S", n=50).rows)


def test_an_unusual_lead_is_not_advised_on_the_models_word():
    advice = advised("84.QJT93.A72.865", BLIND, ["D2", "HQ"], n=50)
    assert [CARD_NAMES[card] for card in (advice.best, *advice.unusual)] == ["HQ", "D2"]
    assert "few experts" in words.verdict(advised("84.QJT93.A72.865", BLIND, ["D2", "DA"], n=50))


@pytest.mark.parametrize(
    ("hand", "auction", "opening"),
    [
        (HAND, BLIND, "Lead the ♠3, fourth best from your longest suit. It beats 3NT "),
        ("J8643.Q72.954.82", "1C 1H 1NT P 3NT", "Lead the ♥2, low from three in partner's suit."),
        (
            "J763.Q852.T94.83",
            "1NT P 2C X 2D P 3NT",
            "Lead the ♣8, top of a doubleton in the suit that partner doubled.",
        ),
        ("QJ93.85.K762.T74", "1H P 2C P 2D P 3H P 4H", "Lead the ♠Q, top of a sequence in the unbid suit."),
        ("8642.A73.5.J9743", "1H P 3H P 4H", "Lead the ♦5, a singleton."),
        ("AQT84.K72.853.J6", "1S P 1NT P 2D", "Lead the ♦3, a trump."),
    ],
)
def test_the_reason_is_one_that_a_player_would_give(hand, auction, opening):
    assert words.verdict(advised(hand, auction)).startswith(opening)


def test_partners_cue_bid_or_takeout_double_does_not_make_a_suit_partners():
    for auction in "1H 2H 4H AP", "1H P 2H X 4H":
        advice = advised("J85.64.K872.Q983", auction, n=200)
        assert "partner" not in words.reason(
            advice._replace(contract=Contract("3NT:E")), read_cards(".4..").cards[0]
        )


def test_most_textbook_leads_are_found():
    problems = vectors("leads.tsv")[::2]
    right = [
        CARD_NAMES[advised(each["hand"], each["auction"], n=200).best] in each["right"] for each in problems
    ]
    assert np.mean(right) >= 0.8


def test_a_table_without_an_auction_needs_its_contract(cli):
    table = Deals(south="QJ96.K4.T853.A72", east="opens 1H, 17+ hcp", west="3+ hearts, 6-9")
    assert CARD_NAMES[leads(table, contract="4H", n=200, seed=1).best] == "SQ"
    with pytest.raises(BridgeError, match="give the auction or the contract"):
        leads(table)
    with pytest.raises(BridgeError, match="has not ended"):
        leads(Deals(south=HAND, auction="1NT"))
    assert "usually fails on the deals described" in cli("lead", HAND, "-c", "6NT", "-n", 200).err


def test_worth_points_to_lead(cli):
    assert "bridgehand lead" in cli("worth", HAND, "--auction", BLIND, "--dealer", "E", "-n", 50).out
    assert "bridgehand lead" in cli("worth", HAND, "--auction", BLIND).err
    assert "bridgehand lead" not in cli("worth", HAND, "--auction", BLIND, "--dealer", "N", "-n", 50).out


def test_a_notebook_shows_the_advice():
    assert "fourth best" in advised(HAND, BLIND, n=200)._repr_html_()


@needs_solver
def test_the_best_lead_gives_the_tables_tricks_and_no_lead_breaks_its_bound():
    deals = Deals(east="AKQJ2.AK.T982.32").sample(3, 1)
    cards, tables = numbers_of(read_hand("AKQJ2.AK.T982.32").bits), solve(deals)
    for strain in range(5):
        found = solve_cards([Position(each, strain, Seat.EAST.value) for each in deals.tolist()])
        assert (found != UNPLAYABLE).sum() == 13 * len(deals)
        assert (13 - found.max(axis=1) == tables[:, 0, strain]).all()
        bounds = most_after_leads(deals, strain, cards)
        assert (bounds >= 13 - found[:, cards].T).all() and bounds.min() < 13


@needs_solver
def test_solving_a_known_deal_is_exact():
    table = Deals("T9.QJT98.QJT.T98", "AKQJ.AK.AK2.7654", "8765.7654.3.AKQJ")
    rows = leads(table, ["CA", "D3"], solve=True, n=2, contract="6NT").rows
    assert (rows[0].set, rows[0].tricks >= 4, rows[0].set_margin) == (1, True, 0)


@needs_solver
def test_boards_gives_the_tricks_after_each_lead(cli):
    flags = "boards", "examples/match.lin", "--board", 4, "--results", "--solve", "--leads"
    for row in rows_of(cli(*flags, "--format", "csv")):
        tricks = dict(each.split(":") for each in row["leads"].split())
        assert list(row)[-2:] == ["lead-tricks", "leads"] and len(tricks) == 13
        assert (tricks[row["lead"]], min(map(int, tricks.values()))) == (
            row["lead-tricks"],
            int(row["dd-tricks"]),
        )
    assert "10*" in cli(*flags).out and "10*" in cli(*flags, "--format", "html").out
    assert "needs --results and --solve" in cli(*flags[:4], "--leads").err
