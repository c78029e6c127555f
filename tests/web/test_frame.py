"""What every view gets from the page's frame: outcomes in view, files held, progress and Stop."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import ROOT

CLUB = ROOT / "examples" / "club.pbn"


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": 320, "height": 560})
    return page


def test_the_views_fit_one_line_of_a_phone(phone):
    phone.goto("/practice")
    boxes = [each.bounding_box() for each in phone.locator("nav a").all()]
    assert len(boxes) == 8
    assert len({box["y"] for box in boxes}) == 1
    assert boxes[-1]["x"] + boxes[-1]["width"] <= 320


def test_a_loaded_file_or_its_fault_is_in_view(phone):
    phone.goto("/boards")
    phone.set_input_files("#file", CLUB)
    expect(phone.locator("#results > *").first).to_be_in_viewport()
    expect(phone.locator("#results")).to_be_focused()
    phone.set_input_files("#file", {"name": "a.txt", "mimeType": "text/plain", "buffer": b"Dear partner"})
    expect(phone.locator("#file-error")).not_to_be_empty()
    expect(phone.locator("#file-error")).to_be_in_viewport()


def test_an_answer_is_in_view_from_a_link_and_from_the_button(phone):
    phone.goto("/odds?condition=hcp 20")
    expect(phone.locator("#results .headline")).to_be_in_viewport()
    phone.fill("#condition", "balanced")
    phone.click("#ask")
    expect(phone.locator("#results .headline")).to_contain_text("47.60%")
    expect(phone.locator("#results .headline")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("field", "slip", "shown"),
    [("#east", "balansed", "#east-error"), ("#seat-east [type=number] >> nth=0", "99", None)],
)
def test_a_slip_in_a_folded_panel_is_shown(phone, field, slip, shown):
    phone.goto("/odds")
    phone.fill("#condition", "north balanced")
    fold = (
        "(field, open) => { for (let e = field; (e = e.parentElement.closest('details')); ) e.open = open }"
    )
    phone.locator(field).evaluate(fold, True)
    phone.fill(field, slip)
    phone.locator(field).evaluate(fold, False)
    phone.click("#ask")
    expect(phone.locator(field)).to_be_focused()
    expect(phone.locator(shown or field)).to_be_in_viewport()


def test_a_double_click_takes_one_step(page):
    page.goto("/")
    steps = page.evaluate("history.length")
    page.hover("#deal-hand")
    for clicks in 1, 2:
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        expect(page.locator("#results:not([inert]) .counts")).to_be_visible()
    assert page.evaluate("history.length") == steps + 1
    expect(page.locator("#deal-hand")).to_be_focused()


def test_solving_shows_its_progress_and_stops(page):
    with page.expect_request(re.compile("solve=1")) as asked:
        page.goto("/deal")
        page.fill("#n", "100")
        page.check("[name=solve]")
        page.click("#ask")
    expect(page.locator("#waiting")).to_contain_text("Solving")
    expect(page.locator("#waiting progress")).to_have_attribute("value", re.compile(r"0\.\d"))
    page.click("#stop")
    expect(page.locator("#trouble")).to_contain_text("Stopped")
    expect(page.locator("#retry")).to_be_focused()
    expect(page.locator("#waiting")).to_be_hidden()
    # Only the server's own progress can show that it has stopped too.
    progress, done = f"/progress/{asked.value.headers['x-task']}", 0
    while (now := page.request.get(progress).json())["label"]:
        done = now["done"]
        page.wait_for_timeout(100)
    assert done < 50
