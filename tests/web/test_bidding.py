"""The bidding box, the advice that it leads to, and a form that never changes what the player said."""

import html
import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.web.test_history import firefox, tab, until  # noqa: F401

INVITED = {"south": "KQ92.A3.AJ86.QJ2", "auction": "1NT P 2NT P", "dealer": "S"}


def text(client, path, **fields):
    reply = client.get(path, query_string=fields)
    assert reply.status_code == 200
    return " ".join(html.unescape(re.sub("<[^>]*>", "", reply.text)).split())


def legal(client, **fields):
    reply = client.get("/worth", query_string={"part": "box", **fields})
    return re.findall(r'data-call="(\w+)" >', reply.text)


def test_only_legal_calls_are_offered(client):
    assert legal(client, auction="7H X", dealer="N") == ["Pass", "XX", "7S", "7NT"]
    assert legal(client, auction="1NT AP", dealer="N") == legal(client, auction="1S 1H") == []


@pytest.mark.parametrize(
    ("problem", "call"),
    [
        (INVITED, "3NT"),
        ({"south": "K984.KQ52.73.J96", "auction": "1S P 2S P 3H P", "dealer": "N", "vul": "NS"}, "4♠"),
        ({"south": "QJ852.3.T9864.52", "auction": "1H 1S 4H", "dealer": "W", "vul": "EW"}, "4♠"),
        ({"south": "KQ92.A3.AJ86.Q52", "dealer": "S"}, "1NT"),
    ],
)
def test_worth_leads_with_the_call(client, problem, call):
    assert re.search(
        f"{call} (The choice of an estimated .{{1,4}} of experts )?Bid {call}",
        text(client, "/worth", **problem),
    )


def test_the_advised_bid_and_the_best_contract_have_one_declarer(client):
    page = text(client, "/worth", south="AQJ8762.4.Q73.85", auction="4H", dealer="E").replace(" ", "")
    assert ("4♠Thechoice" in page, "bySouthisbest" in page, "byNorth" in page) == (True, True, False)


def test_calls_to_weigh_and_systems_come_from_the_address(client):
    assert "Pass, of the calls named" in text(
        client, "/worth", **INVITED, call="P, 6NT", their_system="expert"
    )
    assert "insufficient" in text(client, "/worth", **INVITED, call="1S")
    assert "there is no system" in text(client, "/worth", **INVITED, their_system="pyproject.toml")
    assert "West is to call" in text(client, "/worth", **INVITED | {"auction": "1NT"})
    assert "North is to call" in text(client, "/worth", south=INVITED["south"], dealer="N")


def test_a_comma_may_stand_in_a_plan(client):
    plan = "3NT if north hcp 10+, north balanced else 1NT"
    assert f"“{plan}”" in text(client, "/worth", south=INVITED["south"], contracts=f"{plan}, 2S")


@pytest.mark.parametrize(
    "table",
    [
        {"given": "ns spades = 9"},
        {"given": "ns hearts = 9", "assume": "ns spades = 8"},
        {"south": "AKJ52.T43.A3.K54", "north": "spades 4"},
    ],
)
def test_a_ready_made_question_keeps_the_players_fit(client, table):
    assert "53.13%" in text(client, "/odds", **table, example="Does the queen drop?")


def test_breaks_read_as_players_say_them(client):
    assert "3-2: 67.83%4-1: 28.26%5-0: 3.91%" in text(client, "/odds", example="How a suit breaks")


def test_odds_take_the_auction(client):
    assert "Over 99%" in text(client, "/odds", condition="north hcp 13+", auction="1NT P", by="")
    assert "North: 15-17 HCP" in text(client, "/odds", auction="1NT P", by="")


def test_a_range_that_an_opening_cuts_short_is_pointed_out(client):
    asked = {"condition": "north spades 4"}
    assert "hcp 14-16 comes to 15-16" in text(client, "/odds", **asked, north="opens 1NT and hcp 14-16")
    assert "hcp 14-16 comes to 15-16" in text(client, "/odds", **asked, north="opens 1NT, 14-16 hcp")
    assert "comes to" not in text(client, "/odds", **asked, north="opens 1NT and hcp 15-16")


def test_range_boxes_keep_what_was_typed(page):
    page.goto("/worth")
    page.click("#seat-ranges > summary")
    for typed, kept in ("15-17", "15-17"), ("(void) or (hcp 9)", "((void) or (hcp 9))"):
        page.fill("#north", typed)
        page.get_by_label("North (partner): spades from").fill("4")
        expect(page.locator("#north")).to_have_value(f"spades 4+ and {kept}")
    page.fill("#north", INVITED["south"])
    expect(page.get_by_label("North (partner): spades from")).to_be_disabled()


def test_a_double_click_is_one_bid(page):
    page.goto("/deal")
    page.dblclick("#key-1S")
    expect(page.locator("#key-X")).to_be_enabled()
    expect(page.locator("#auction")).to_have_value("1S")


def test_by_keyboard_on_a_phone(page):
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto("/worth")
    page.fill("#south", INVITED["south"])
    for key in (
        "Tab",
        "Tab",
        "Tab",
        "ArrowDown",
        "ArrowRight",
        "ArrowRight",
        "ArrowRight",
        "ArrowRight",
        "Enter",
    ):
        page.keyboard.press(key)
    expect(page.locator("#key-Pass")).to_be_focused()
    for key in "Enter", "Enter", "Backspace":
        page.keyboard.press(key)
    expect(page.locator("#auction")).to_have_value("1NT Pass")
    expect(page.locator("#box-shown")).to_contain_text("North 15-17 HCP")
    page.fill("#auction", "South North\n1NT 2NT")
    page.keyboard.press("Enter")
    expect(page.locator(".headline")).to_contain_text("3NT")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.goto("/odds?example=The chance of a fit&north=opens 1NT")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_call_carries_the_auction_on_and_back_undoes_it(tab, address):  # noqa: F811
    def shows(selector, words):
        part = f"document.querySelector({json.dumps(selector)})"
        until(tab, lambda found: words in found, f"{part}?.value || {part}?.textContent")

    tab.go(f"{address}/worth?{urlencode(INVITED)}")
    tab.click('#advice [data-call="3NT"]')
    shows("#box-grid", "3NT")
    tab.click("#key-Pass")
    tab.click("#ask")
    shows("#results:not([inert])", "North is to call")
    tab.script("void (document.getElementById('auction').id = 'left', setTimeout(() => location.reload()))")
    shows("#auction", "1NT Pass 2NT Pass 3NT Pass")
    shows("#box-shown", "estimated")
    tab.script("void setTimeout(() => history.back())")
    shows("#results:not([inert]) .headline", "3NT")
    shows("#auction", INVITED["auction"])
    shows("#box-shown", "estimated")


def grid(client, view, auction):
    page = client.get("/worth", query_string={"part": "box", "view": view, "auction": auction}).text
    return re.search(r'data-dealer="(\w)"', page)[1]


@pytest.mark.parametrize(
    ("view", "auction", "dealer"),
    [
        ("worth", "1NT P", "N"),
        ("worth", "1NT P 3NT AP", "E"),
        ("worth", "1NT (P) 3NT AP", "S"),
        ("deal", "1NT P 2H P 2S", "S"),
        ("deal", "P 1NT P 3NT AP", "E"),
        ("deal", "(1NT)", "E"),
        ("deal", "1H 1S 2H", "W"),
        ("odds", "1NT", "E"),
    ],
)
def test_the_seats_when_no_dealer_is_chosen(client, view, auction, dealer):
    assert grid(client, view, auction) == dealer


def test_deal_takes_a_finished_auction(client):
    assert "2♠ by South" in text(client, "/deal", auction="1NT P 2H P 2S AP", n=1)


def test_worth_says_what_to_lead_and_weighs_any_card(client):
    page = text(client, "/worth", south="KJ742.Q3.T92.843", auction="1NT P 3NT AP", card="C3")
    assert re.search("What should I lead.*Lead the ♠4, fourth best.*The ♣8 beats 3NT", page)


def test_a_warning_about_the_seats_comes_above_the_advice(client):
    page = text(client, "/worth", south="Q43.AK2.8752.J32", auction="1NT P 2C P")
    assert 0 < page.index("South's 1NT is taken as made") < page.index("Bid 2♦")


def test_a_raise_shows_its_suit(client):
    assert re.search(r"North \S+ HCP, 3-\d spades", text(client, "/worth", part="shown", auction="1S P 2S P"))


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/worth", INVITED | {"call": "3S[5+ spades]"}),
        ("/odds", {"condition": "opens 1NT", "system": "expert"}),
        ("/deal", {"lesson": "stayman", "system": "expert"}),
        ("/deal", {"auction": "1NT-3NT-P-P"}),
        ("/odds", {"auction": "1NT AP 2C"}),
    ],
)
def test_no_message_names_a_flag_or_a_file(client, path, fields):
    assert not re.search(r"--\w|(?i:toml)|system file|bridgehand \w", text(client, path, **fields))


def test_ones_own_hand_may_be_given_as_cards_that_are_elsewhere(client):
    assert "23.79%" in text(client, "/odds", condition="north spades 4+", gone="AKJ52.QT4.A3.K54")


def test_a_sampled_figure_has_no_more_digits_than_its_margin(client):
    asked = "north hcp 10+ and east hcp 10+ and south spades 3+"
    page = text(client, "/odds", condition=asked)
    assert re.search(r"About \d\d\.\d% ± 0\.\d%", page)
    figures = client.get("/odds", query_string={"condition": asked}).text
    assert re.search(r"<td>\d\d\.\d%", figures)
    assert not re.search(r"<td>[1-8]\d\.\d\d%", figures)


def test_an_assumption_goes_with_its_question(page):
    page.goto("/odds?example=How a suit breaks")
    page.fill("#condition", "north spades 8+")
    page.click("#ask")
    expect(page.locator("#results:not([inert]) .headline")).to_contain_text("0.1")
    expect(page.locator("#assume")).to_have_count(0)


def test_keys_agree_with_typing_and_outlast_a_reload(tab, address):  # noqa: F811
    def shows(words):
        fields = "['south', 'auction', 'dealer'].map((id) => document.getElementById(id)?.value).join()"
        until(tab, lambda found: found == words, fields)

    tab.go(f"{address}/worth")
    tab.type("#south", "KQ42.A983.Q5.742")
    tab.click("#key-1NT")
    until(tab, bool, "!document.getElementById('key-X').disabled")
    tab.click("#key-Pass")
    until(tab, lambda words: "Stayman" in words, "document.getElementById('key-2C').title")
    tab.click("nav a")
    until(tab, bool, "!!document.getElementById('hand')")
    for script in "history.back()", "location.reload()":
        tab.script(f"void (document.getElementById('south')?.remove(), setTimeout(() => {script}))")
        shows("KQ42.A983.Q5.742,1NT Pass,")
    tab.click("#ask")
    until(tab, lambda screen: "Bid 2♣ (Stayman)" in screen)


def test_a_slip_keeps_the_grid_and_undo_and_the_button_holds_still(page):
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto("/worth")
    page.fill("#auction", "1NT P 2Z")
    expect(page.locator("#auction-error")).to_contain_text("2Z")
    expect(page.locator("#box-grid")).to_contain_text("1NT")
    page.click("#key-undo")
    expect(page.locator("#auction")).to_have_value("1NT Pass")
    expect(page.locator("#key-2C")).to_be_enabled()
    place = "document.getElementById('ask').offsetTop"
    before = page.evaluate(place)
    expect(page.locator("#box-shown")).to_contain_text("North 15-17")
    assert page.evaluate(place) == before
    page.locator("#key-2C").focus()
    expect(page.locator("#hint")).to_contain_text("2♣: Stayman")


def test_a_printed_worth_has_the_hand_and_the_auction(page):
    page.goto(f"/worth?{urlencode(INVITED)}")
    expect(page.locator(".paper")).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.locator(".paper .hand")).to_be_visible()
    expect(page.locator(".paper .auction")).to_contain_text("2NT")
