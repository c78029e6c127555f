"""Practice's leads, and its whole deals with a partner."""

import html
import re

import pytest

from bridge.auction import PASS
from bridge.deal import Seat
from bridge.jobs.bidding_practice import active_seats
from bridge.jobs.deal import DealRequest
from bridge.jobs.lead_practice import pose_lead
from bridge.jobs.partner_practice import new_game
from bridge.jobs.table import TableRequest
from tests.web.test_bidding import text
from tests.web.test_history import firefox, moved, tab, until  # noqa: F401

ON_LEAD = {
    "method": "lead",
    "hand": "KJ742.Q3.T92.843",
    "auction": "1NT P 3NT AP",
    "dealer": "E",
    "vul": "None",
}


def bid_as_the_model_would(game):
    while not game.auction.finished:
        game = game.after(next(iter(game.problem.view().allowed)))
    return game.auction


def games(count, lesson=None, **settings):
    requests = (
        DealRequest(TableRequest(given=[""] * (not lesson)), seed=seed, lesson=lesson)
        for seed in range(count)
    )
    return [bid_as_the_model_would(new_game(request, **settings)) for request in requests]


def test_south_is_on_lead_with_the_kind_of_hand_chosen():
    for seed in range(3):
        problem = pose_lead(DealRequest(TableRequest(given=["hcp 7"]), seed=seed))
        assert (problem.auction.contract.declarer, problem.hand.high_card_points) == (Seat.EAST, 7)


@pytest.mark.parametrize(
    ("card", "said"),
    [
        ("S4", "✓ Right: ♠4.*1 right of 1"),
        ("S2", "♠2 earns credit.*partner expects the ♠4 .fourth best., not the ♠2.*1 right of 1"),
        ("H3", "It is ♠4, not ♥3.*loses about.*0 right of 1"),
        ("SA", "you cannot lead SA"),
    ],
)
def test_a_lead_is_marked_with_its_reason(client, card, said):
    assert re.search(said, text(client, "/practice", **ON_LEAD, answer=card))


def test_the_opponents_bid_only_if_they_may():
    assert all(active_seats(each) - {Seat.NORTH} == {Seat.SOUTH} for each in games(4, interference=False))
    assert all(active_seats(each) > {Seat.SOUTH} for each in games(4, interference=True))
    assert all({Seat.EAST, Seat.WEST} & active_seats(each) for each in games(2, "stayman", interference=True))


def test_a_lessons_deals_are_on_its_topic_and_give_south_both_roles():
    auctions = games(4, "stayman", interference=False)
    assert all([call for call in each.calls if call != PASS][:2] == ["1NT", "2C"] for each in auctions)
    assert {each.dealer for each in auctions} == {Seat.NORTH, Seat.SOUTH}


def test_only_souths_hand_is_on_the_page_until_the_end(client):
    page = client.get("/practice?method=partner&seed=1").text
    address = html.unescape(re.search('data-address="(.*?)"', page)[1])
    assert page.count('class="hand"') == 1
    assert client.get(address).text == page
    assert "damaged" in client.get(address.replace("cards=", "cards=zz")).text


def test_a_whole_deal_is_bid_debriefed_and_retraced(tab, address):  # noqa: F811
    tab.go(f"{address}/practice?method=partner&lesson=stayman&seed=4")
    start = until(tab, lambda screen: "Your call" in screen)
    tab.click("[value='1NT']")
    asked = until(tab, lambda screen: "North's 2♣: Stayman" in screen)
    moved(tab, "history.back()", start)
    moved(tab, "history.forward()", asked)
    tab.click("[value=Pass]")
    end = until(tab, lambda screen: "Your calls" in screen)
    assert re.search("✓ 1NT.*✗ Pass.*is forcing.*the contract reached, makes.*On this very deal", end)
    assert tab.script("document.querySelectorAll('.question .hand').length") == 4
    tab.click("#next")
    until(tab, lambda screen: "Your call " in screen and screen != start)
