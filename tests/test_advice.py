import csv
import json
import pickle

import numpy as np
import pytest

from bridge import Auction, BridgeError, Contract, Vulnerability
from bridge.batch import evaluate, unpack
from bridge.bidding import poll
from bridge.bidding.bid_out import bid_out
from bridge.contracts import imps
from bridge.odds import Deals
from bridge.odds.deals import table_of
from bridge.reports.advice import headline, verdict
from bridge.tricks import at_table, forecast
from bridge.tricks.sure import sure_tricks
from bridge.worth import advise, worth
from bridge.worth.advising import TRUST
from bridge.worth.comparisons import Duels
from bridge.worth.scoring import IMPS, _duel
from study.data import load

HAND = "KQ9742.3.A86.K52"
TABLE = Deals(south=HAND, auction="3H")
QUICK = "-n", 200, "--seed", 1


def rows_of(cli, *job):
    status, out, _ = cli("worth", *job, *QUICK, "--format", "json")
    assert status == 0
    return json.loads(out)


def test_each_seat_makes_its_likeliest_call():
    interpreted, deals = table_of(TABLE).interpreted, TABLE.sample(12, seed=1)
    starts = [interpreted.auction.then(call) for call in ("3S", "X")]
    for start, ended in zip(starts, bid_out(starts, deals, interpreted.players), strict=True):
        for hands, found in zip(map(unpack, deals), ended, strict=True):
            auction = start
            while auction.turn:
                auction = auction.then(next(iter(poll(hands[auction.turn.value], auction))))
            assert found == auction


def test_a_call_that_ends_the_auction_scores_as_its_contract():
    table = Deals(south=HAND, auction="4H P P", vulnerable="EW")
    (called,), (played,) = advise(table, ["P"], n=200, seed=1).rows, worth(table, ["4H"], n=200, seed=1).rows
    assert (called.score, played.declarer.letter) == (played.score, "W")
    deals = table.sample(200, seed=1)
    scores = [-Contract("4H").score(tricks, True) for tricks in range(14)]
    assert (at_table(deals, "4H:W") @ scores).mean() == pytest.approx(called.score, abs=0.01)


def test_the_answer(cli):
    status, out, err = cli("worth", HAND, "--auction", "3H", "--explain", "--by", "north hcp", *QUICK)
    assert (status, err, out.startswith("Bid 3♠ (Overcall). ")) == (0, "", True)
    for words in "Usually ends in", "East: ", "7 hearts", "Tricks lost in", "real table", "of any gain shown":
        assert words in " ".join(out.split())
    assert "double-dummy" in cli("worth", HAND, "--auction", "3H", "--play", "dd", *QUICK).out


def test_rows_for_programs(cli):
    job = HAND, "--auction", "3H", "--call", "p", "--call", "3♠", "--call", "dbl"
    rows = rows_of(cli, *job)
    assert [row["call"] for row in rows] == ["Pass", "3S", "X"]
    assert list(rows[0])[:5] == ["call", "poll", "score", "imps", "matchpoints"]
    assert (rows[0]["imps"], rows[0]["matchpoints"], rows[1]["poll"] > 0.5) == (0, 0.5, True)
    assert list(rows[0])[-2:] == ["meaning", "breaks"]
    as_text = [{key: str(value) for key, value in row.items()} for row in rows]
    assert as_text == list(csv.DictReader(cli("worth", *job, *QUICK, "--format", "csv").out.splitlines()))


def test_the_library():
    found = advise(TABLE, n=200, seed=1)
    assert found.best == found.rows[0].call
    assert "Pass" in [row.call for row in found.rows]
    assert all(sum(each.values()) == pytest.approx(1) for each in found.endings)
    assert "Overcall" in pickle.loads(pickle.dumps(found))._repr_html_()
    assert advise(TABLE, ["3S", "P"], n=4, seed=1, solve=True).solved


def test_a_passed_out_board_scores_nothing():
    found = advise(Deals(south="J642.Q3.K86.Q752", auction="P P P"), ["P"], n=10, explain=True)
    assert (found.rows[0].score, found.endings, found.honours) == (0, [{None: 1}], {})


@pytest.mark.parametrize(
    ("lead", "shares", "advised"), [(0.4, [0.9, 0.1], 0), (3, [1, 1e-6], 1), (0.1, [0.5, 0.5], 1)]
)
def test_an_unusual_call_needs_a_clear_lead(lead, shares, advised):
    duels = Duels(np.array([[0, -lead], [lead, 0]]), np.full((2, 2), 0.3))
    assert TRUST.best([duels] * 2, [0, 1], np.array(shares))[IMPS] == advised


def said(hand, auction, calls=None, **table):
    return verdict(advise(Deals(south=hand, auction=auction, **table), calls, n=200, seed=1))


def test_the_verdict_says_what_to_bid_and_why():
    assert said("KJ752.Q4.K83.962", "1NT P").startswith("Bid 2♥ (Transfer). This shows 5+ spades")
    assert "Partner's 2♥ (Reverse) is forcing, and " in said("Q8643.952.J6.Q74", "1C P 1S P 2H P")
    reply = said("AK73.J86.A52.T94", "1S P 3S P 4NT P", system="2/1")
    assert reply.startswith("Bid 5♦ (Answers Key Card). ") and "you have 3 key cards." in reply
    assert "close" not in reply and "matchpoints" not in reply


def test_a_share_of_experts_that_argues_against_the_call_is_explained():
    found = advise(Deals(south="QJT862.A4.763.85", auction="P P P"), n=50, seed=1)
    assert headline(found) == ("Pass", "")
    assert "More experts would bid 2♠, but their agreements are not yours" in verdict(found)


def test_a_call_that_breaks_an_agreement_is_valued_but_never_advised(cli):
    job = "Q8643.952.J6.J74", "--auction", "1C P 1S P 2H P"
    passing, rebid = rows_of(cli, *job, "--call", "P", "--call", "2S")
    assert passing["score"] != rebid["score"]
    assert (passing["breaks"], rebid["breaks"]) == ("partner's 2♥ (Reverse) is forcing", "")
    assert cli("worth", *job, "--call", "P", "--call", "2S", *QUICK).out.startswith("Bid 2♠")
    assert "Pass" not in [row["call"] for row in rows_of(cli, *job)]
    assert said(job[0], job[2], ["P"]).startswith("Pass breaks your agreements: partner's 2♥")


def test_a_leap_to_slam_waits_for_a_forcing_call():
    assert advise(Deals(south="AKQJ84.A5.K62.Q3", auction="1D P"), n=200, seed=1).best in ("1S", "2S")
    assert advise(Deals(south="K5.A6.KQJT842.KQ", auction="1NT P"), n=200, seed=1).best in ("2C", "4C")


@pytest.mark.parametrize("calls", ["1NT P 2H P 2S P 4NT P", "1NT P 2C P 2H P 4NT P"])
def test_a_minimum_passes_an_invitation_to_slam_since_partner_is_limited(calls):
    found = advise(Deals(south="Q4.KJ52.AQ73.K62", auction=calls, system="2/1"), n=200, seed=1)
    assert found.best == "Pass"
    assert np.mean(evaluate("hcp", found.samples[:, 0]) > 17) < 0.05
    assert "7NT" not in [row.call for row in found.rows]


def test_the_experts_have_a_say_between_calls_that_do_about_as_well():
    table = Deals(south="AQ853.KJ4.K6.952", auction="1D P 1S P 1NT P 2C P 2S P", system="2/1")
    assert advise(table, n=300, seed=1).best == "4S"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--auction", "3H", "--call", "2S"), "insufficient"),
        (("--auction", "3H", "--call", "XX"), "no opponent's double"),
        (("--auction", "3H", "--call", "P", "-c", "4S"), "not both"),
        (("--auction", "3H", "--dealer", "N", "--call", "P"), "South is not to call: East is"),
        (("--call", "P"), "the auction so far"),
        (("--solve", "--play", "table"), "double-dummy"),
    ],
)
def test_one_clear_message(cli, flags, message):
    status, out, err = cli("worth", HAND, *flags)
    assert (status, out, err.count("\n"), message in err) == (2, "", 1, True)


@pytest.mark.parametrize(
    "flags",
    [("--rho", "opens 3H"), ("--given", "east opens 3H"), ("--auction", "3H 3S", "--dealer", "E")],
)
def test_only_legal_contracts_are_offered(cli, flags):
    for row in rows_of(cli, HAND, *flags):
        assert row["contract"].rstrip("x") in Auction("3H").legal


def test_the_laws_give_the_declarer(cli):
    job = "AQ73.K6.J852.Q94", "--auction"
    assert rows_of(cli, *job, "1NT-2C-2S", "-c", "4S")[0]["declarer"] == "N"
    rows = rows_of(cli, *job, "1H P 4H AP", "--dealer", "E")
    assert ("4H", "E") in [(row["contract"], row["declarer"]) for row in rows]
    status, out, err = cli("worth", HAND, "--rho", "opens 3H", "-c", "4H", *QUICK)
    assert (status, "makes less than 1%" in out, "4H:E names East's" in err) == (0, True, True)


@pytest.mark.parametrize("play", ["dd", "table"])
@pytest.mark.parametrize(
    ("hand", "contract"),
    [
        ("A3.A.AKQJT752.AK", "6NT:S"),
        ("AKQJT98.A.AK.AKQ", "7NT:S"),
        ("AKQJT98.A.AK.AKQ", "6S:S"),
        ("AKQJT98765.A.A.2", "5S:N"),
        ("AKQJT98765432...", "7S:S"),
    ],
)
def test_cold_contracts_are_cold(hand, contract, play):
    assert worth(Deals(south=hand), [contract], n=300, seed=1, play=play).rows[0].make >= 0.99


@pytest.mark.parametrize("name", ["solid", "freak"])
def test_sure_tricks_are_never_more_than_the_solver_finds(name):
    solved = load(name)
    sure = sure_tricks(solved.hands)
    assert (sure <= solved.tricks).all()
    assert ((sure == solved.tricks) & (sure > 6)).sum() > 500


def test_real_declarers_do_better_in_one_notrump():
    deals = Deals(given="ns hcp 19-21", south="balanced", north="balanced").sample(300, seed=1)
    real = at_table(deals, ["1NT:S"] * 300)
    assert real.shape == (300, 14) and np.allclose(real.sum(axis=1), 1, atol=1e-4)
    assert 0.04 < (real - forecast(deals)[:, 2, 0])[:, 7:].sum(axis=1).mean() < 0.2
    assert at_table([], []).shape == (0, 14)
    for contracts, message in (["1NT"] * 300, "names no declarer"), (["1NT:S"], "300 deals but 1 contract"):
        with pytest.raises(BridgeError, match=message):
            at_table(deals, contracts)


def test_results_in_one_strain_rise_and_fall_together():
    game, part = np.zeros((2, 1, 14))
    game[0, [8, 9]], part[0, [8, 9]] = (0.4, 0.6), (0.5, 0.5)
    wanted = 0.4 * imps(-50 - 120) + 0.1 * imps(400 - 120) + 0.5 * imps(400 - 150)
    found = _duel(Contract("3NT:N"), Contract("2NT:N"), game, part, Vulnerability.NONE)
    assert found[IMPS, 0] == pytest.approx(wanted)


def test_an_ace_is_worth_more_than_its_king_and_a_verdict_names_the_next_choice(cli):
    table = Deals(south="AKJ86.Q4.K73.J85", north="opens 1NT")
    ace, king, *_ = worth(table, n=500, seed=1, explain=True).honours.values()
    assert ace > max(1, king + 0.2)
    assert (
        "6♠"
        not in cli("worth", "AKJ86.Q4.K73.J85", "--partner", "opens 1NT", "--seed", 1).out.split("\n\n")[0]
    )


def test_a_group_of_one_deal_has_a_margin():
    groups = worth(Deals(south=HAND), ["4S:S", "2S:S"], n=60, seed=1, by="north hcp").groups.values()
    alone = [rows[1] for share, rows in groups if round(share * 60) == 1]
    assert alone and all(row.imps_margin > 1 and row.make_margin > 0 for row in alone)


@pytest.mark.parametrize(
    ("flags", "offered"),
    [(["--rho", "opens 3S"], ["3NT"]), (["--auction", "5D", "--dealer", "W"], ["5D"])],
)
def test_high_bidding_brings_no_hopeless_contract(cli, flags, offered):
    out = cli("worth", "K84.QT95.J72.Q32", *flags, "-n", "200", "--seed", "1", "--format", "json").out
    assert [row["contract"][: len(offered[0])] for row in json.loads(out)] == offered


def test_the_calls_fit_a_narrow_terminal(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    out = cli(
        "worth", "K84.QT95.J72.QJ3", "--auction", "1NT P", "--call", "2NT", "--call", "2C", "-n", "20"
    ).out
    calls = out.split("\n\n")[1]
    assert "Stayman" in calls
    assert max(map(len, calls.splitlines())) <= 80


def test_contracts_after_a_pass_out_come_with_a_note(cli):
    assert (
        "passed out"
        in cli("worth", "K84.QT95.J72.QJ3", "--auction", "P P P P", "--dealer", "N", "-n", "20").err
    )


@pytest.mark.parametrize("contract", ["4S:N", "6S:N", "3NT:N", "6NT:N"])
def test_a_hopeless_contract_hardly_ever_makes_at_the_table(contract):
    deals, needs = Deals().sample(300, 1), Contract(contract).needs
    short = needs - forecast(deals)[:, 0, int("NT" not in contract)] @ np.arange(14)
    assert at_table(deals[(short > 3.5) & (short < 5)], contract)[:, needs:].sum(axis=1).mean() < 0.03
