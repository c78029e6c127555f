"""Programs written against a release keep working, and what it stored still opens."""

import json
import lzma
import pickle
import re

import pytest

from bridge import Deal, Hand
from bridge.formats import read_deals
from bridge.web.app import create_app
from tests import released
from tests.support import DATA, FIRST

FOLDER = DATA / "released"
SURFACE = json.loads((FOLDER / "surface.json").read_text())


def test_names_and_arguments():
    today = released.names()
    for name, arguments in SURFACE["names"].items():
        by_place = [each for each in arguments if each[1] != "KEYWORD_ONLY"]
        assert today[name][: len(by_place)] == by_place, name
        assert all(each in today[name] for each in arguments), name
        assert all(optional for *each, optional in today[name] if [*each, optional] not in arguments), name


@pytest.mark.parametrize("command", SURFACE["flags"])
def test_flags(command):
    assert set(released.flags(command)) >= set(SURFACE["flags"][command]) >= {"--help"}


@pytest.mark.parametrize("job", SURFACE["output"])
def test_fields(job):
    then, today = SURFACE["output"][job], released.output(job)
    if job.startswith(tuple(released.ESTIMATES)):
        then, today = (re.sub(r"\d+\.\d+(?=[,}\n])", "#", text) for text in (then, today))
    if job.endswith("json") and then.startswith("{"):
        assert json.loads(today).items() >= json.loads(then).items()
    else:
        assert today == then != ""


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        (f"/?hand={released.HAND}&partner={released.DUMMY}&trump=S&all=1", "Bergen dummy"),
        ("/?deal=hand", "High-card points"),
        ("/boards", "<form"),
        ("/odds?condition=spades+4%2B+and+hcp+8%2B&gone=AK32.QT4.J5.K432&by=aces", "19.29%"),
        (f"/practice?method=hcp&hand={released.HAND}&answer=17&right=1&asked=2", "2 right of 3"),
        ("/practice?method=ltc&kind=hcp+12-14&worksheet=1", "Answer key"),
        ("/static/paper.css", ".hand"),
    ],
)
def test_routes(address, shown):
    assert shown in create_app().test_client().get(address, follow_redirects=True).text


def test_the_route_that_takes_boards():
    form = {"text": (FOLDER / "deals.pbn").read_text(), "method": "hcp", "format": "csv"}
    reply = create_app().test_client().post("/boards", data=form)
    assert reply.text.splitlines()[1] == f",1,1,N,None,N,{released.HAND},17"


def test_pickles():
    then = pickle.loads(lzma.decompress((FOLDER / "values.pickle.xz").read_bytes()))
    today = released.values()
    assert then["plain"] == today["plain"]
    assert list(map(str, then["plain"][:8])) == list(map(str, today["plain"][:8]))
    assert list(map(str, then["errors"])) == ["a.pbn, line 3, board 4: a cause", "a cause"]
    assert [each.explain(Hand(FIRST)).total for each in then["methods"]] == [10, 6]
    assert [each.needs_trump for each in then["methods"]] == [False, True]
    assert then["hands"].distribution("aces") == today["hands"].distribution("aces")
    assert (then["hands"].sample(9, seed=1) == today["hands"].sample(9, seed=1)).all()


@pytest.mark.parametrize("form", ["pbn", "lin"])
def test_files_that_were_written(form):
    deals = list(read_deals(FOLDER / f"deals.{form}"))
    assert [(deal.board, deal.dealer.letter, deal.vulnerable, deal.hands[0].dotted) for deal in deals] == [
        (*facts, released.HAND) for facts in [(1, "N", "None"), (2, "E", "NS"), (3, "S", "EW")]
    ]
    assert all(isinstance(hand, Hand) for deal in deals for hand in deal.hands)
    assert Deal._fields == ("hands", "board", "dealer", "vulnerable", "position")
