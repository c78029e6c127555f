"""The convention card, and how it reaches the other views."""

import html
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from bridge.systems.files import CONVENTIONS, system_files
from tests.web.test_bidding import text
from tests.web.test_history import firefox, tab, until  # noqa: F401


def played(system):
    return {each.name for each in system_files(system).conventions}


def after_ticking(client, system, ticked, base="standard", **fields):
    query = {"system": system, "base": base, "convention": sorted(ticked), **fields}
    address = re.search('data-address="(.*?)"', client.get("/system", query_string=query).text)[1]
    return {name: value for name, [value] in parse_qs(urlsplit(html.unescape(address)).query).items()}


@pytest.mark.parametrize("name", CONVENTIONS)
def test_each_box_adds_or_removes_its_convention(client, name):
    change = f"2/1 {'-' if name in played('2/1') else '+'}{name}"
    assert played(after_ticking(client, "2/1", played("2/1") ^ {name}, "2/1")["system"]) == played(change)


def test_the_opponents_have_their_own_card(client):
    assert after_ticking(client, "acol", [], "2/1", side="theirs")["their_system"] == "2/1"
    found = after_ticking(client, "acol", played("2/1") | {"dont"}, "2/1", side="theirs", their_system="2/1")
    assert found == {"system": "acol", "their_system": "2/1 +dont", "side": "theirs"}


def test_a_convention_that_does_not_suit_is_refused(client):
    assert "needs five-card majors" in text(
        client, "/system", system="acol", base="acol", convention="bergen"
    )
    assert "there is no system" in text(client, "/system", system="../pyproject.toml")


def test_a_lesson_brings_its_convention(client):
    assert "dealt in standard +bergen" in text(client, "/deal", lesson="bergen", n=1)


def test_the_card_is_remembered_and_an_address_overrules_it(tab, address):  # noqa: F811
    def value(selector):
        return f"document.querySelector('{selector}')?.value"

    tab.go(f"{address}/system?system=2/1")
    tab.click("#convention-bergen")
    until(tab, lambda query: "bergen" in query, "location.search")
    for view in "worth", "odds", "deal", "review", "practice":
        tab.go(f"{address}/{view}")
        until(tab, lambda system: system == "2/1 +bergen", value("#system"))
    tab.click("nav a[href*=worth]")
    until(tab, bool, "!!document.querySelector('#key-1S')")
    tab.click("#key-1S")
    until(tab, bool, "!document.querySelector('#key-X').disabled")
    tab.click("#key-Pass")
    until(tab, lambda words: "Bergen" in words, "document.querySelector('#key-3C').title")
    tab.go(f"{address}/worth?south=AKJ52.QT4.A3.K54&draft=1")
    assert tab.script(value("#system")) == ""
