"""Practice's bidding problems and its score, and the sums on Count."""

import html
import pickle
import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from bridge.auction import PASS, Auction, Call
from bridge.bidding.interpretation import read_bidders
from bridge.conditions.meaning import Language
from bridge.deal import Seat, Vulnerability
from bridge.formats.hands.typed import read_hand
from bridge.jobs.bidding_practice import Problem, mark, pose
from bridge.jobs.deal import DealRequest
from bridge.jobs.listener import Listener
from bridge.jobs.table import TableRequest
from bridge.methods import declared, find
from bridge.rules import Method
from tests.web.test_history import firefox, moved, tab, until  # noqa: F401

HAND, PARTNER = "AKJ52.QT4.A3.K54", "Q43.AK2.8752.J32"
STAYMAN = {"method": "bidding", "hand": "KQ42.A983.Q5.742", "auction": "1NT P", "dealer": "N", "vul": "EW"}


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).split())


def posed(seed, given=""):
    return pose(DealRequest(TableRequest(given=[given]), seed=seed))


def test_problems_are_later_turns_of_souths_and_seldom_passes():
    problems = [posed(seed) for seed in range(20)]
    assert all(each.auction.turn is Seat.SOUTH and set(each.auction.calls) - {PASS} for each in problems)
    assert sum(next(iter(each.view().allowed)) == PASS for each in problems) < 10
    assert len({each.auction.dealer for each in problems}) == 4
    assert posed(3)[:2] == problems[3][:2]


@pytest.mark.parametrize("points", [0, 23])
def test_a_problem_is_for_the_kind_of_hand_chosen(points):
    assert posed(1, f"hcp {points}").hand.high_card_points == points


def test_the_book_marks_and_explains(client):
    right, wrong = (
        client.get("/practice", query_string=STAYMAN | {"answer": call}).text for call in ("2C", "2D")
    )
    assert "✓ Right: 2♣" in words(right)
    assert "1 right of 1" in words(right)
    assert "It is 2♣, not 2♦" in words(wrong)
    assert re.search(
        r"Your 2♦ breaks an agreement: 2♦ shows 5\+ hearts.*partner has shown about 15-17 HCP.*Stayman.*estimates",
        words(wrong),
    )
    link = html.unescape(re.search(r'href="(/worth\?.*?)"', right)[1])
    assert dict(parse_qsl(urlsplit(link).query)) == {
        "south": STAYMAN["hand"],
        "auction": "1NT Pass",
        "dealer": "N",
        "vul": "EW",
    }


def test_only_legal_calls_are_offered(client):
    page = client.get("/practice", query_string=STAYMAN | {"auction": "1NT X"}).text
    assert tuple(re.findall(r'name="answer" value="(\w+)"', page)) == Auction("1NT X").legal


def marked(hand, auction, call, system=None):
    bidders = read_bidders(system, None, Vulnerability.NONE, Language())
    dealer = Seat.SOUTH.turned(-len(auction.split()))
    return mark(Problem(read_hand(hand), Auction(auction, dealer), bidders), Call(call), Listener())


@pytest.mark.parametrize(
    ("hand", "auction", "call", "best", "why"),
    [
        ("AJ8.A94.KQ72.Q83", "1NT P 4C P", "4H", "4S", "breaks an agreement: 4♥ shows 1 ace"),
        ("AQ98.KQJ6.T2.K43", "1NT P 2C P", "2D", "2H", "breaks an agreement: 2♦ shows no major"),
        ("AQ98732.KQJ6.T.4", "1S P 2S P", "Pass", "4S", "Your Pass is allowed, and loses about"),
        ("AQ842.K3.KJ5.742", "1S P 2S P", "4S", "Pass", "Hardly any good player"),
    ],
)
def test_bad_bridge_earns_nothing_and_is_told_why(hand, auction, call, best, why):
    found = marked(hand, auction, call)
    assert (found.advice.best, found.mark.has_credit) == (best, False)
    assert why in found.mark.comment


def test_a_reasonable_second_choice_earns_credit_and_does_not_change_the_advice():
    found = [marked("AQ842.K3.KJ5.742", "3H", call, "expert") for call in ("Pass", "3S", "7NT")]
    assert len({each.advice.best for each in found}) == 1
    assert [each.mark.has_credit for each in found] == [True, True, False]


@pytest.mark.parametrize("seed", range(3))
def test_the_openings_are_a_useful_mix(client, seed):
    key = words(client.get(f"/practice?method=opening&worksheet=1&seed={seed}").text).partition("Answer key")[
        2
    ]
    calls = re.findall(r"(\S+) \d+ HCP, \d=", key)
    assert (len(calls), calls.count("Pass") <= 5, len(set(calls)) >= 5) == (12, True, True)


def test_a_worksheet_of_any_hands_keeps_its_address(client):
    key = words(client.get("/practice?method=opening&condition=&worksheet=1&seed=5").text)
    assert "1 ♠ A853 ♥ K108 ♦ 32 ♣ QJ42 Pass" in key


def test_settings_say_what_is_dealt_and_keep_the_worksheet(page):
    page.goto("/practice?method=opening")
    columns = {page.locator(f".calls [value='{level}C']").bounding_box()["x"] for level in range(1, 5)}
    assert len(columns) == 1
    page.click("#sheet")
    hands = page.locator(".worksheet .sheet").inner_text()
    page.select_option("#trump", "H")
    page.wait_for_url(re.compile("trump=H"))
    assert page.locator(".worksheet .sheet").inner_text() == hands
    page.fill("#condition", "hcp 20")
    expect(page.locator("#kind")).to_have_value("own")
    expect(page.locator(".key article").first).to_contain_text("20 HCP")
    page.select_option("#kind", label="A powerhouse")
    expect(page.locator("#condition")).to_have_value("")
    page.click("#start")
    expect(page.locator(".question")).to_be_visible()
    expect(page.locator(".worksheet")).to_have_count(0)


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ({"answer": "1C"}, "insufficient"),
        ({"answer": "<b>"}, '"<b>" is not a call'),
        ({"auction": "1NT"}, "not South's turn"),
        ({"dealer": "Q"}, "not a seat"),
        ({"vul": "?!"}, "not a vulnerability"),
        ({"system": "/a.toml"}, "no system"),
        ({"hand": "", "condition": "hcp 38"}, "no hand"),
    ],
)
def test_a_slip_in_the_address_is_named_and_not_scored(client, slip, message):
    page = words(client.get("/practice", query_string=STAYMAN | {"answer": "2C"} | slip).text)
    assert message in page
    assert "right of" not in page


@pytest.mark.parametrize(
    ("system", "named"), [("", "Standard. 1NT .* 15 to 17"), ("acol", "Acol. 1NT .* 12 to 14")]
)
def test_a_worksheet_and_its_key_name_the_system(client, system, named):
    sheets = words(client.get(f"/practice?method=opening&worksheet=1&system={system}").text).split(
        "Answer key"
    )
    assert [bool(re.search(f"System: {named}", sheet)) for sheet in sheets] == [True, True]


def test_a_run_of_bidding_can_be_retraced(tab, address):  # noqa: F811
    tab.go(f"{address}/practice?method=bidding")
    question = until(tab, lambda screen: "You are South" in screen)
    tab.click("[value='7NT']")
    marked = until(tab, lambda screen: "0 right of 1" in screen)
    moved(tab, "location.reload()", marked)
    tab.click("#next")
    until(tab, lambda screen: "It is" not in screen and "0 right of 1" in screen)
    assert tab.script("document.activeElement.textContent") == "What do you bid?"
    for screen in marked, question:
        moved(tab, "history.back()", screen)


@pytest.mark.parametrize("drill", ["opening", "bidding"])
def test_calls_by_keyboard_on_a_phone_and_a_score_that_lasts(page, drill):
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(f"/practice?method={drill}&seed=1")
    for _ in range(2):
        expect(page.locator(".question h2")).to_be_focused()
        expect(page.locator(".question .hand")).to_be_in_viewport(ratio=1)
        for key in "Enter", "Tab", "Enter":
            page.keyboard.press(key)
        expect(page.locator("#next")).to_be_focused()
        expect(page.locator("#verdict")).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_have_count(0)
    page.select_option("#method", "ltc")
    expect(page.locator(".question")).to_contain_text(re.compile("Losing trick count.*right of 2", re.DOTALL))
    page.click("#reset")
    expect(page.locator(".question")).not_to_contain_text("right of")


def test_a_double_click_on_next_hand_answers_nothing(page):
    page.goto(f"/practice?method=opening&hand={HAND}&answer=1NT")
    box = page.locator("#next").bounding_box()
    page.mouse.click(box["x"] + 9, box["y"] + 9)
    expect(page.locator("#verdict")).to_have_count(0)
    page.locator(".calls button").first.evaluate(
        "call => call.style = 'position: fixed; inset: 0; z-index: 9'"
    )
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(page.locator("#results:not([inert]) .question")).to_contain_text("right of 1")
    page.mouse.click(9, 9)
    expect(page.locator(".question")).to_contain_text("right of 2")


def test_count_adds_only_what_adds_up(client):
    page = client.get(f"/?hand={HAND}&partner={PARTNER}&all=1&trump=S").text
    both = re.findall(r'id="count-([\w-]+)".*?class="both">(.*?)</small>', page, re.DOTALL)
    said = {name: words(text) for name, text in both}
    assert said["stoppers"] == "Partner 1; these do not add up"
    assert said["bergen-declarer"] == "Partner 10 (Bergen dummy points); together 29"
    assert said["support-points"] == "Partner 10 (Goren points); together 28"
    assert {name for name, text in said.items() if "together" not in text} == {
        *("short-points", "length-points", "playing-tricks", "stoppers", "opc"),
        *("rule-of-15", "rule-of-20", "rule-of-22"),
    }


def test_a_sum_is_of_like_units():
    assert all(find(each.adds_to).unit == each.unit for each in declared() if each.adds_to)


def test_a_method_pickled_without_a_partner_opens():
    older = Method("none", [])
    del vars(older)["adds_to"]
    assert pickle.loads(pickle.dumps(older)).adds_to == ""
