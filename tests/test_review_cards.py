"""`review`: the cards that cost and their verdicts, the two sides' play, talking points, and several sessions."""

import csv
import io
import json

import pytest

from bridge.worth.reviews import reviewer, trends
from bridge.worth.reviews.splitting import Parts
from tests.test_review import GAME, MATCH, OTHER, QUICK, board

pytest.importorskip("endplay")

TWO_WAY = "N:AJ9.AKQ.AKQ.5432 5432.654.7654.76 KT8.J32.J32.AKQJ Q76.T987.T98.T98"
MARKED = "N:AJ9.AKQ.AKQ.5432 Q765432.654.54.6 KT8.J32.J32.AKQJ .T987.T9876.T987"
CASH_OUT = "N:876.765.KQJ.AKQJ 54.JT98.6543.765 AKQJT9.432.2.432 32.AKQ.AT987.T98"
NINE_ON_TOP = "N:432.432.AQJ2.432 KQJT9.JT.K54.JT9 A5.AKQ.763.AKQ65 876.98765.T98.87"
THREE_HEARTS = "HA H5 H9 H2 HK H6 HT H3 HQ H7 HJ H4"


def played(deal, calls, cards, tricks=None, number=1):
    result = "" if tricks is None else f'[Result "{tricks}"]\n'
    return board(f'{result}[PlayedCards "{cards}"]\n[Auction "S"]\n{calls} AP', number, deal)


@pytest.fixture
def cards(cli):
    def run(text, side="NS"):
        out = cli("review", "-", "--side", side, "--cards", *QUICK, "--format", "csv", stdin=text).out
        names = "trick", "seat", "card", "tricks", "verdict"
        return [" ".join(filter(None, map(row.get, names))) for row in csv.DictReader(io.StringIO(out))]

    return run


@pytest.fixture
def words(cli):
    def run(text, *flags, side="NS"):
        return " ".join(
            cli("review", "-", "--side", side, "--seed", 1, "-n", 60, *flags, stdin=text).out.split()
        )

    return run


@pytest.mark.parametrize(
    ("play", "row"),
    [
        ("HT HA H4 H2 S9 S2 ST SQ", "2 S ST 1 guess"),
        ("HT HA H4 H2 SA S2 S8 S6", "2 N SA 1 guess"),  # a side winner would only have put the guess off
        ("HT HA H4 H2 HK H5 H3 H7 HQ H6 HJ H8 DA D4 D2 D8 DK D5 D3 D9 SA S2 S8 S6", "6 N SA 1 guess"),
    ],
)
def test_a_two_way_finesse_is_a_guess(cards, play, row):
    assert cards(played(TWO_WAY, "7NT", play, 12)) == [row]


def test_finessing_through_a_hand_that_has_shown_out_is_an_error(cards):
    text = played(MARKED, "7NT", "HT HA H4 H2 SA S2 S8 D6 C2 C6 CA C7 ST D7 S9 SQ", 12)
    assert cards(text) == ["4 S ST 1 error"]
    assert cards(text, "EW") == ["4 S ST 1 gift"]


def test_not_cashing_the_setting_trick_is_an_error(cards, words):
    text = played(CASH_OUT, "1S P 2C P 2S P 4S", f"{THREE_HEARTS} CT CA C5 C2", 10)
    assert cards(text, "EW") == ["4 W CT 1 error"]
    told = "Trick 4: West's ♣10 let 4♠ make; the ♦A beats it. Your score went from +50 to -420. An error"
    assert told in words(text, side="EW")  # as a talking point
    assert words(text, "--cards", "--format", "html", side="EW").count('class="position"') == 1


def test_a_needless_finesse_with_the_contract_on_top_is_an_error(cards):
    play = "S8 S2 S9 SA CA C7 C2 C9 CK C8 C3 CT CQ H5 C4 CJ D3 D8 DQ DK"
    assert cards(played(NINE_ON_TOP, "2NT P 3NT", play, 8))[-1] == "5 N DQ 2 error"


def test_a_wrong_claim_is_named_and_play_that_stops_is_not(cards):
    play = "HT HA H4 H2 SA S2 S8 D6 SJ S3 ST D7"
    assert cards(played(MARKED, "7NT", play, 12)) == ["4 S 1 error"]
    assert cards(played(MARKED, "7NT", play, 13)) == cards(played(MARKED, "7NT", play)) == []
    assert cards(played(TWO_WAY, "7NT", "HT HA H4 H2 S9 S2 ST SQ")) == ["2 S ST 1 guess"]


def test_a_lead_alone_is_reviewed(cards):
    lead = '[Contract "4S"]\n[Declarer "S"]\n[Result "13"]\n[Lead "CT"]'
    assert cards(board(lead, deal=CASH_OUT), "EW") == ["1 W CT 1 error"]


@pytest.mark.parametrize(
    ("play", "fault"), [("HT DA H4 H2", "North revokes at trick 1"), ("HT HJ", "does not hold HJ")]
)
def test_unlawful_play_costs_only_that_boards_cards(cli, play, fault):
    text = played(TWO_WAY, "7NT", play, 12) + played(TWO_WAY, "7NT", "HT HA H4 H2 S9 S2 ST SQ", 12, 2)
    status, out, err = cli("review", "-", "--side", "NS", "--cards", *QUICK, "--format", "json", stdin=text)
    assert (status, [row["board"] for row in json.loads(out)]) == (1, [2])
    assert fault in err


def test_the_play_is_parted_between_the_sides_and_adds_up(cli):
    rows = json.loads(cli("review", MATCH, "--side", "NS", *QUICK, "--format", "json").out)
    known = [row for row in rows if row["our_play"] is not None]
    assert len(known) > 1
    for row in known:
        assert row["our_play"] <= 0 and row["our_play"] + row["their_play"] == row["play"]
        assert row["our_play_imps"] + row["their_play_imps"] == pytest.approx(row["play_imps"])


def test_a_result_that_no_card_changed_is_no_fault_of_the_play(cli, words):
    text = played(CASH_OUT, "1S P 2C P 2S P 4S", f"{THREE_HEARTS} DA DJ D3 D2", 9)
    [row] = json.loads(cli("review", "-", "--side", "NS", *QUICK, "--format", "json", stdin=text).out)
    assert (row["play"], row["our_play"], row["their_play"]) == (0, 0, 0)
    assert "(Play" not in words(text, "--format", "html")
    assert "add --cards" in words(text) and "add --cards" not in words(board(GAME))


def test_without_the_solver(cli, monkeypatch):
    for module in reviewer, pytest.importorskip("bridge.tricks.solver"):
        monkeypatch.setattr(module, "has_solver", lambda: False)
    flags = "review", MATCH, "--side", "NS", "--board", 1, *QUICK
    assert "pipx" in cli(*flags, "--cards").err
    for row in json.loads(cli(*flags, "--format", "json").out):
        assert row["our_play"] is None
        assert row["score"] == row["best_score"] + row["bidding"] + row["luck"] + row["play"]


def test_a_contract_that_the_opponents_would_outbid_is_no_lesson(cli):
    deal = "N:J85.32.KQJ84.A63 AQ3.AKJT9.32.QJ2 T94.54.AT965.K87 K762.Q876.7.T954"
    text = board('[Result "9"]\n[Auction "E"]\n1H P 2H AP', deal=deal)
    [row] = json.loads(cli("review", "-", "--side", "NS", "--seed", 1, "--format", "json", stdin=text).out)
    assert row["best_score"] < 0  # 3♦ is only one down, but they make 3♥


def test_a_missed_game_is_blamed_on_its_call(words):
    timid = board(
        '[Result "10"]\n[Auction "S"]\n1S P 2S AP',
        deal="N:K82.Q42.A982.765 9.K976.QJ5.QJ943 AQJ763.AJ5.K4.AK T54.T83.T763.T82",
    )
    assert "It went wrong at South's Pass after 2♠: the advice is " in words(timid)


def test_a_slam_that_rests_on_a_perfect_fit_was_hard_to_reach(words):
    deal = "N:KQ72.KQJT2.32.32 J9.987.KQT8.KJT8 AT863.A3.A54.A54 54.654.J976.Q976"
    text = board('[Result "12"]\n[Auction "S"]\n1NT P 2C P 2S P 4S AP', deal=deal)
    assert "hard to reach" in words(text)


def test_a_flagged_calls_command_weighs_the_reviews_contract(words):
    text = board(
        '[Result "10"]\n[Auction "S"]\n1S P 2S AP',
        deal="N:K82.Q42.A982.765 9.K976.QJ5.QJ943 AQJ763.AJ5.K4.A2 T54.T83.T763.KT8",
    )
    command = words(text).partition("bridgehand worth")[2]
    assert "--call Pass" in command and "--call 4S" in command


def test_sessions_are_listed_by_date_and_by_kind(cli, tmp_path):
    for name, date, contract in ("a", "2026.03.12", "4S"), ("b", "2026.03.05", "2S"):
        tags = f'[Event "<Club>"]\n[Date "{date}"]\n' + GAME.replace("4S", contract)
        (tmp_path / f"{name}.pbn").write_text(board(tags) + board(tags, 2, OTHER))
    flags = "review", tmp_path / "*.pbn", "--side", "NS", *QUICK
    out = cli(*flags).out
    assert 0 < out.index("2026-03-05, <Club>, ") < out.index("2026-03-12, <Club>, ") < out.index("Declaring")
    assert "No habit stands out" in out
    page = cli(*flags, "--format", "html").out
    assert page.count("<polyline") == 6 and "2026-03-05, &lt;Club&gt;" in page
    assert "Over time" not in cli("review", tmp_path / "a.pbn", *flags[2:]).out


@pytest.mark.parametrize(("missed", "overbid", "named"), [(12, 1, True), (5, 1, False), (12, 8, False)])
def test_a_habit_must_be_beyond_its_margin(missed, overbid, named):
    def outcome(*heights):
        return trends.Outcome(trends.Occasion("", "", ""), Parts(0, 0, 0), ("Games",), None, *heights)

    found = list(trends.habits([outcome(0, 1)] * missed + [outcome(1, 0)] * overbid))
    assert found == [trends.Leaning("Games", missed, overbid)] * named
