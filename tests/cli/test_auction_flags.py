import json
import re
import subprocess
import sys

import pytest

from bridge.cards import SUITS
from bridge.odds.shown import Shown
from bridge.odds.tally import Tally
from bridge.reports.auctions import shown_text
from bridge.reports.chances import headline

HAND = "AQ73.K6.J852.Q94"
MEANT = "2D[6 hearts, 7-8 hcp] P"


def test_words():
    spades, hearts, _, clubs = SUITS
    shown = Shown((15, 17), {spades: (4, 5), hearts: (3, 3), clubs: (1, 1)}, False, ())
    assert shown_text(shown) == "15-17 HCP, 4-5 spades, 3 hearts, 1 club"


@pytest.mark.parametrize(
    ("met", "text"), [(0, "Under 1% ± 1%"), (1733, "About 43% ± 3%"), (4000, "Over 99% ± 1%")]
)
def test_no_false_precision(met, text):
    assert headline(Tally([], {(): met}, 4000, False, 0.5)) == text


def test_odds_echo_the_auction_and_say_what_it_showed(cli):
    status, out, err = cli("odds", "north hearts 6", "--south", HAND, "--auction", MEANT, "--vul", "NS")
    assert status == 0 and out.startswith("N-S vulnerable; both sides play")
    assert re.search(r"\n +2♦ \(1\) +Pass +\?\n", out) and "\nNorth: 7-8 HCP, 6 hearts" in out
    assert (
        "Over 99%" in out
        and "fitted to the auction" in out
        and not re.search(r"(?i)exact\b|certain|West:", out)
    )
    assert err.count("as experts would mean them") == 1


def test_ranges_alone(cli):
    north, east = json.loads(cli("odds", "--auction", MEANT, "--format", "json").out)
    assert (north["hcp_low"], north["hcp_high"], north["hearts_low"], north["exact"]) == (7, 8, 6, False)
    assert east["seat"] == "E"
    assert cli("odds", "--auction", "").out.endswith("No hidden hand has called.\n")


def test_a_question_keeps_its_columns(cli):
    out = cli("odds", "north hcp 7", "--auction", MEANT, "--format", "csv").out
    assert out.split()[0] == "probability,margin,exact"


def test_worth_echoes_it_too(cli):
    out = cli("worth", HAND, "--auction", MEANT, "-n", "40", "-c", "2H").out
    assert "2♦ (1)" in out and "\nNorth: 7-8 HCP, 6 hearts" in out and "40 deals fitted" in out


@pytest.mark.parametrize("command", [("odds", "north hcp 10+"), ("worth", HAND)])
@pytest.mark.parametrize("flag", [("--dealer", "N"), ("--their-system", "acol")])
def test_flags_that_need_an_auction(cli, command, flag):
    status, out, err = cli(*command, *flag)
    assert (status, out) == (2, "") and "needs --auction" in err


def test_no_auction_loads_no_bidding():
    code = "import sys; from bridge.cli.commands import odds, worth; odds.run(['north hcp 9']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "bridge.odds.answers" in loaded and "bridge.bidding" not in loaded


def test_a_raise_shows_its_support(cli):
    assert re.search(r"North: .*3-\d spades", cli("odds", "--auction", "1S-3S").out)
