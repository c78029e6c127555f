"""Whole deals bid in each system keep every agreement."""

import re
from functools import cache

import numpy as np
import pytest

from bridge import Auction, Call, Vulnerability
from bridge.auction import PASS
from bridge.batch import unpack
from bridge.bidding import poll
from bridge.bidding.bid_out import bid_out
from bridge.bidding.evidence import turns
from bridge.bidding.interpretation import read_bidders
from bridge.conditions.meaning import Language
from bridge.conditions.tree import meeting
from bridge.odds import Deals
from bridge.systems.explanations import meaning
from bridge.systems.following import is_artificial
from tests.support import vectors

SYSTEMS = [
    "standard",
    "2/1",
    "acol",
    "2/1 +bergen +lebensohl +puppet-stayman +cappelletti +ogust +3014",
    "acol +four-way-transfers +weak-jump-shifts +checkback +dont +1430",
]
STEPS = {  # the counts that each step shows
    "Blackwood": [(0, 4), (1,), (2,), (3,)],
    "Gerber": [(0, 4), (1,), (2,), (3,)],
    "Roman Key Card 1430": [(1, 4), (0, 3), (2, 5), (2, 5)],
    "Roman Key Card 3014": [(0, 3), (1, 4), (2, 5), (2, 5)],
}


@cache
def played(system):
    """Each turn of random deals and of strong ones, with its hand and the turns before it.

    Calls are drawn by their chances, so that the auctions are varied and often contested.
    """
    bidders = read_bidders(system, None, Vulnerability.NS, Language())
    deals = np.concatenate([Deals().sample(200, seed=1), Deals(given="ns hcp 29+").sample(150, seed=1)])
    found = []
    for deal, auction in zip(
        deals, bid_out([Auction()], deals, bidders, np.random.default_rng(1))[0], strict=True
    ):
        made = list(turns(auction, bidders, {}))
        found += [(turn, deal[[place % 4]], made[:place]) for place, turn in enumerate(made)]
    return found


def partners_call(earlier):
    """With its meaning, if the next hand passed over it."""
    if len(earlier) > 1 and earlier[-1].call == PASS:
        return earlier[-2].call, meaning(earlier[-2].agreements, earlier[-2].call)
    return None, ("", "", "")


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_forcing_bid_is_passed_only_where_its_convention_says_so(system):
    forced = [turn for turn, _, earlier in played(system) if partners_call(earlier)[1][2]]
    assert len(forced) > 200
    for turn in forced:
        may_pass = any(rule.call == PASS for rule in turn.agreements.listed) or turn.before.calls[-2].is_game
        assert turn.call != PASS or may_pass, turn.before


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_artificial_bid_becomes_the_contract_unless_a_rule_passes_it(system):
    ends = [earlier for turn, _, earlier in played(system) if turn.before.then(turn.call).finished]
    for earlier in ends:
        place = max((place for place, turn in enumerate(earlier) if turn.call.level), default=None)
        rules = earlier[place].agreements.rules_for(earlier[place].call) if place is not None else []
        if rules and is_artificial(rules[0]) and "XX" not in earlier[-1].before.calls[place:]:
            passes = [turn for turn in earlier[place + 2 :: 2] if turn.agreements.rules_for(PASS)]
            assert passes, earlier[-1].before
    assert len(ends) == 350


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_call_keeps_its_promise_unless_no_call_was_left(system):
    bidders, nearest = read_bidders(system, None, Vulnerability.NS, Language()), 0
    for turn, hand, _ in played(system):
        rules = turn.agreements.rules_for(turn.call)
        described = (each for rule in rules for each in (rule.condition, rule.shows) if each)
        if rules and not any(meeting(each.condition, hand)[0] for each in described):
            assert bidders.view(turn.before, int(hand[0])).is_nearest, (turn.before, turn.call)
            nearest += 1
    assert nearest <= 5


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_ask_for_aces_gets_a_true_reply(system):
    asked = 0
    for turn, bits, earlier in played(system):
        ask, (name, *_) = partners_call(earlier)
        if found := re.fullmatch(rf"({'|'.join(STEPS)})(?:, with (\w)\w+ as trumps)?", name):
            cards = list(map(str, unpack(bits)[0].cards))
            count = sum(card[0] == "A" for card in cards) + (
                "Key" in name and f"K{found[2].upper()}" in cards
            )
            assert count in STEPS[found[1]][turn.call.number - ask.number - 1], (turn.before, cards)
            asked += 1
    assert asked >= 10


@pytest.mark.parametrize(
    ("hand", "auction", "never"),
    [
        ("Q8643.952.J6.J74", "1C P 1S P 2H P", "Pass"),
        ("Q9643.75.J64.J74", "1H P 1S P 3C P", "Pass"),
        ("32.7532.6432.752", "2C P 2D P 2S P", "Pass"),
        ("32.7532.6432.752", "1S X P", "Pass"),
        ("A94.AKJ862.K4.Q6", "1H P 2NT P", "3D"),
        ("A94.K82..AQJ7632", "1C P", "1D"),
        ("QJT862.A4.763.85", "P P P", "2S"),
    ],
)
@pytest.mark.parametrize("system", ["standard", "2/1"])
def test_calls_that_no_partner_would_forgive(system, hand, auction, never):
    assert poll(hand, auction, system=system)[Call(never)] == 0


def test_judgment_is_the_models():
    shares = poll("AQ98732.KQJ6.T.4", "1S P 2S P")
    assert shares[PASS] < 0.1 < shares[Call("4S")] < 1


def test_problems_from_the_sources():
    """They are model-labelled. The study has the advice on them; here the model's first choice must do."""
    problems, missed = vectors("agreements.tsv"), []
    for each in problems:
        shares = poll(each["hand"], each["auction"].strip("-"), each["vulnerable"], each["system"])
        if (call := next(iter(shares))) not in map(Call, each["calls"].split()):
            missed.append((each["hand"], each["auction"], call))
            assert each["kind"] != "reply" and (each["kind"], call) != ("force", PASS), missed[-1]
    assert len(missed) <= 0.06 * len(problems), missed


def test_the_choices_of_a_meaning_are_parted_by_commas_and_not_by_brackets():
    *_, double = turns(Auction("1H X"), read_bidders("standard", None, Vulnerability.NS, Language()), {})
    shows = meaning(double.agreements, double.call).shows
    assert shows.startswith("at most 1 heart and 9+ HCP, or exactly 2 hearts and 11+ HCP, or ")
