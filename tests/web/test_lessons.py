"""Deal's lessons, auctions and hidden hands."""

import io
import re

import pytest

from bridge.formats.files import read_boards
from bridge.jobs.lessons import lessons


def downloaded(client, address, format="pbn"):
    return list(read_boards(io.BytesIO(client.get(f"{address}&format={format}").data)))


def test_every_lesson_is_offered(client):
    page = client.get("/deal").text
    assert 'value="stayman"' in page
    assert all(f'value="{each.name}"' in page for each in lessons())
    assert "there is no lesson" in client.get("/deal?lesson=zork").text


@pytest.mark.parametrize("asked", ["lesson=stayman&auction=8Z&north=hcp 37", "auction=1NT P 3NT AP&dealer=S"])
def test_the_key_and_the_downloads_have_the_auctions(client, asked):
    address = f"/deal?seed=1&n=2&seats=NS&answers=1&{asked}"
    record, _, key = client.get(address).text.partition("Teacher's key")
    assert (record.count('role="img"'), key.count('class="auction"')) == (4, 2)
    assert "still in the downloads" in record
    for format in "pbn", "lin":
        boards = downloaded(client, address, format)
        assert [board.results[0].auction.calls[0] for board in boards] == ["1NT", "1NT"]
        assert all(all(board.deal.hands) for board in boards)
    assert len(client.get(f"{address}&format=csv").text.splitlines()) == 1 + 8


@pytest.mark.parametrize(
    "asked",
    ["south=hcp 21", "south=hcp 21&first=3", "south=hcp 21&dealer=W&first=2", "lesson=stayman&first=2"],
)
def test_the_hands_shown_turn_with_the_hands(client, asked):
    address = f"/deal?seed=1&n=4&rotate=1&seats=S&{asked}"
    shown = re.findall(r'role="group" aria-label="(North|East|South|West)"', client.get(address).text)
    deals = [board.deal for board in downloaded(client, address)]
    if "lesson" in asked:
        wanted = [str(deal.dealer) for deal in deals]
    else:
        points = ([hand.high_card_points for hand in deal.hands] for deal in deals)
        wanted = [("North", "East", "South", "West")[each.index(21)] for each in points]
    assert shown == wanted and len(set(shown)) == 4


def test_a_lesson_folds_the_bidding_box_away(page):
    page.goto("/deal?n=2")
    assert page.is_visible("#box")
    page.select_option("#lesson", "stayman")
    assert page.is_hidden("#box")
    page.click("#ask")
    page.get_by_role("heading", name="Teacher's key: Stayman").wait_for()
