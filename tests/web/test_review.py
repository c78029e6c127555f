"""Played boards on the page: Review, and the travellers on Boards."""

import html
import io
import re
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from bridge.web.views import review
from tests.web.conftest import serving
from tests.web.test_history import firefox, moved, tab, until  # noqa: F401

EXAMPLES = Path(__file__).parents[2] / "examples"
MATCH = (EXAMPLES / "match.lin").read_text()
DEAL = "N:AKJ52.QT4.A3.K54 T98.J98.KQJT.AQT Q43.AK2.8752.J32 76.7653.964.9876"


def played(north="Ann", south="Bob", number=1, note="limit"):
    return (
        f'[Board "{number}"]\n[North "{north}"]\n[South "{south}"]\n[Dealer "N"]\n[Vulnerable "NS"]\n'
        f'[Deal "{DEAL}"]\n[Declarer "N"]\n[Contract "4S"]\n[Result "9"]\n'
        f'[Auction "N"]\n1S Pass 3S =1= Pass\n4S AP\n[Note "1:{note}"]\n\n'
    )


def post(client, text, path="/review", **fields):
    return client.post(path, data={"text": text, **fields}).text


def links(page):
    found = re.findall(r'<a href="/worth\?([^"]*)"[^>]*>(.*?)</a>', page)
    return [(re.sub("<.*?>", "", call), dict(parse_qsl(html.unescape(query)))) for query, call in found]


def test_the_figures_are_the_shells(client, cli):
    shell = cli("review", "-", "--side", "NS", "--seed", review.SEED, stdin=played()).out
    totals = re.search(r"bidding \S+, luck \S+, play \S+", " ".join(shell.split()))[0]
    page = post(client, played(), whom="side:NS")
    assert totals in page and "Running totals" in page and 'class="board"' in page


def test_whom_is_asked_for_unless_only_one_fits(client):
    page = post(client, played(), whom="player:Gone")
    assert "choose whom to review" in page and "Review for" not in page and "--" not in page
    assert re.findall('value="((?:player|side):.*?)"', page) == [
        "player:Ann",
        "player:Bob",
        "side:NS",
        "side:EW",
    ]
    assert "Review for Ann" in post(client, played(south="Robot"))


def test_each_own_call_links_to_its_problem_with_the_caller_as_south(client):
    found = links(post(client, played(), whom="player:Ann"))
    assert [call for call, _ in found] == ["1♠", "3♠! (1)", "4♠", "Pass"]
    last = found[2][1]
    assert (last["south"], last["auction"]) == ("AKJ52.QT4.A3.K54", "1S P 3S P")
    assert (last["dealer"], last["vul"], last["their_system"]) == ("S", "NS", "expert")
    east = links(post(client, played(), whom="side:EW"))[0][1]
    assert (east["south"], east["dealer"], east["vul"]) == ("T98.J98.KQJT.AQT", "E", "EW")


@pytest.mark.parametrize("path", ["/review", "/boards"])
def test_names_and_alerts_stay_text(client, path):
    page = post(client, played("<i>Ann", "Robot", note="<u>limit"), path)
    assert "&lt;i&gt;Ann" in page and "&lt;u&gt;limit" in page
    assert "<i>Ann" not in page and "<u>" not in page and "bridgehand worth" not in page


def test_refusals(client, monkeypatch):
    assert "no results found" in post(client, DEAL)
    monkeypatch.setattr(review, "MOST_REVIEWED", 7)
    page = post(client, MATCH, whom="side:NS")
    assert "up to 7 results at a time, and these are 8" in page and "player:" in page
    monkeypatch.setattr(review, "MOST_READ", 7)
    assert "reads up to 7 results, and these are 8" in post(client, MATCH)


def test_boards_show_each_board_once_with_its_tables(client):
    page = post(client, MATCH, "/boards")
    assert (page.count('class="board"'), page.count('class="auction"')) == (4, 8)
    assert 'class="auction"' not in post(client, MATCH, "/boards", no_results="1")


def test_several_files_are_told_apart(client):
    files = [(io.BytesIO(played().encode()), name) for name in ("a.pbn", "b.pbn", "a.pbn")]
    page = client.post("/boards", data={"file": files}).text
    assert re.findall('class="source".*?>(.*?)<', page) == ["a.pbn", "b.pbn", "a.pbn (2)"]


@pytest.mark.parametrize(
    ("link", "remedy"),
    [
        ("https://tinyurl.bridgebase.com/abc123", "copy the address that it leads to"),
        ("tinyurl.bridgebase.com/abc123", "copy the address that it leads to"),
        ("https://www.bridgebase.com/tools/handviewer.html?bbo=y&myhand=M-1-2", "copy its Movie link"),
        (
            "https://www.bridgebase.com/tools/handviewer.html?linurl=https://example.org/1",
            "save that as a LIN",
        ),
    ],
)
def test_a_short_link_says_how_to_get_the_cards(client, cli, link, remedy):
    assert remedy in cli("boards", link).err
    assert remedy in post(client, link, "/boards")
    page = post(client, f"{link}\n{DEAL}", "/boards")
    assert remedy in page and page.count('class="board"') == 1


def reviewed(tab, address):  # noqa: F811
    tab.go(f"{address}/review")
    tab.type("#text", played())
    until(tab, bool, "document.getElementById('whom-error').textContent")
    tab.script(
        "void Object.assign(document.getElementById('whom'), { value: 'player:Bob' })"
        ".dispatchEvent(new Event('input', { bubbles: true }))"
    )
    return until(tab, lambda screen: "Review for Bob" in screen and "player:Bob" in screen)


def test_reload_back_and_a_lost_server(tab):  # noqa: F811
    with serving() as address:
        screen = reviewed(tab, address)
        moved(tab, "location.reload()", screen)
        tab.click("nav a")
        until(tab, lambda other: other != screen)
        moved(tab, "history.back()", screen)
    tab.click("#review button")
    until(tab, lambda text: "No reply came" in text, "document.getElementById('trouble').innerText")
    until(tab, lambda other: "Review for" not in other)
    with serving("--port", address.rpartition(":")[2]):
        tab.click("#retry")
        until(tab, lambda other: other == screen)


def test_by_keyboard_on_a_phone(page):
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto("/review")
    page.set_input_files("#file", {"name": "a.pbn", "mimeType": "text/plain", "buffer": played().encode()})
    expect(page.locator("#whom")).to_be_focused()
    page.keyboard.press("ArrowDown")
    assert page.locator("[aria-busy=true]").count() == 0  # an arrow key is no choice yet
    page.keyboard.press("Enter")
    page.get_by_role("heading", name="Review for Ann").wait_for()
    expect(page.get_by_role("heading", name="Review for Ann")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    with page.expect_popup() as opened:
        page.get_by_role("link", name="4♠").press("Enter")
    assert opened.value.input_value("#south") == "AKJ52.QT4.A3.K54"


def test_an_unplayed_board_says_so_and_an_alert_has_suit_symbols(client):
    unplayed = f'[Board "2"]\n[North "Ann"]\n[South "Bob"]\n[Deal "E:{DEAL[2:]}"]\n'
    page = post(client, f"{played(note='5+ !S')}\n\n{unplayed}", whom="player:Ann")
    assert "<td>Not played</td>" in page
    assert "5+ ♠" in page
