"""A played board, card by card."""

import html
import re

import pytest

from tests.support import ROOT
from tests.web.test_bidding import text
from tests.web.test_history import firefox, tab, until  # noqa: F401

MATCH = ROOT / "examples" / "match.lin"
BOARD = {
    "deal": "N:3.KJ9.AT963.Q985 Q976..KQ842.A764 J854.AQ85.7.KJT3 AKT2.T76432.J5.2",
    "contract": "2S:E",
    "play": "D7 D5 DA D2",
    "tricks": "8",
    "marks": "0guess",
}


def links(client, path, **fields):
    page = client.post(path, data={"text": MATCH.read_text(), **fields}).text
    return [html.unescape(each) for each in re.findall(r'href="(/replay.*?)"', page)]


def test_boards_links_each_played_table_unless_hands_are_hidden(client):
    found = links(client, "/boards")
    assert len(found) == MATCH.read_text().count("qx|")
    assert all('id="said"' in client.get(each).text for each in found)
    assert links(client, "/boards", seats="S", answers="1") == []


def test_review_opens_at_the_card_with_each_cards_tricks(client):
    pytest.importorskip("endplay")
    link = next(each for each in links(client, "/review", whom="player:South A") if "&at=" in each)
    page = " ".join(html.unescape(re.sub("<[^>]*>", "", client.get(link).text)).split())
    assert "South will lead the ♦7, which costs 1 trick double-dummy. The review calls it a guess." in page
    assert "♠J, tricks: 98, tricks: 8" in page


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (
            {"at": "4"},
            "The record ends here, with 8 tricks to declarer. Declarer has 0 tricks, and the defenders 1.",
        ),
        ({"at": "40"}, "The record ends here"),
        ({"play": "D7 DA"}, "West does not hold DA"),
        ({"play": "D7 ZZ"}, '"ZZ" is not a card'),
        ({"contract": "2S"}, "with its declarer"),
        ({"deal": "N:- - - -"}, "four whole hands"),
        ({"deal": ""}, "load its file"),
        ({"auction": "1S 1H", "dealer": "N"}, "insufficient"),
    ],
)
def test_the_end_and_slips_in_the_address(client, change, said):
    assert said in text(client, "/replay", **BOARD | change)


def test_forwards_and_back_with_one_step_of_history(tab, address, client):  # noqa: F811
    def shows(words):
        until(tab, lambda said: words in said, "document.getElementById('said')?.textContent")

    tab.go(address + links(client, "/boards")[0])
    steps = tab.script("history.length")
    for button, words in (
        ("forward", "West will play the ♦5"),
        ("later", "defenders 1"),
        ("back", "East will play"),
    ):
        tab.click(f"#{button}")
        shows(words)
    assert (tab.script("history.length"), tab.script("document.activeElement.id")) == (steps, "back")
    tab.script("void setTimeout(() => location.reload())")
    shows("East will play")


def test_arrow_keys_on_a_phone(page, client):
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(links(client, "/boards")[0])
    page.keyboard.press("ArrowRight")
    page.wait_for_url(re.compile("at=1"))
    assert page.evaluate("document.documentElement.scrollWidth") == 320
