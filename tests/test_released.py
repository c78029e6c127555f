"""Programs written against a release keep working, and what it stored still opens."""

import json
import lzma
import pickle
import re
import shlex

import pytest

from bridge import Deal, Hand
from bridge.formats import read_deals
from bridge.web.app import create_app
from tests import released
from tests.support import DATA, FIRST, ROOT

FOLDER = DATA / "released"
RELEASES = "5dae207", "da42344"
SURFACES = [json.loads((FOLDER / release / "surface.json").read_text()) for release in RELEASES]


def recorded(part):
    """Each distinct entry of that part of any release's surface."""
    entries = [entry for surface in SURFACES for entry in surface[part].items()]
    return [pytest.param(*each, id=each[0]) for at, each in enumerate(entries) if each not in entries[:at]]


def unpickled(release):
    return pickle.loads(lzma.decompress((FOLDER / release / "values.pickle.xz").read_bytes()))


@pytest.fixture(scope="module")
def today():
    return released.values()


@pytest.mark.parametrize("surface", SURFACES, ids=RELEASES)
def test_names_and_arguments(surface):
    today = released.names()
    for name, arguments in surface["names"].items():
        by_place = [each for each in arguments if each[1] != "KEYWORD_ONLY"]
        assert today[name][: len(by_place)] == by_place, name
        assert all(each in today[name] for each in arguments), name
        assert all(optional for *each, optional in today[name] if [*each, optional] not in arguments), name


@pytest.mark.parametrize(("command", "flags"), recorded("flags"))
def test_flags(cli, command, flags):
    assert set(released.flags(cli(*command.split(), "--help").out)) >= set(flags) >= {"--help"}


@pytest.mark.parametrize(("job", "then"), recorded("output"))
def test_fields(cli, monkeypatch, job, then):
    monkeypatch.chdir(ROOT)
    today = cli(*shlex.split(job)).out
    if job.startswith(tuple(released.ESTIMATES)):
        then, today = (re.sub(r"-?\d+\.\d+(?=[,}\n])", "#", text) for text in (then, today))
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
        (f"/worth?south={released.DUMMY}&north=opens+1NT&vul=NS&contracts=3NT,1NT", "At IMPs"),
        (f"/deal?north={released.HAND}&n=2&first=5&seed=1&format=pbn", '[Board "6"]'),
        ("/odds?condition=ns+fit+8%2B&south=KJ752.Q4.K83.962&north=opens+1NT&system=standard", "78.41%"),
    ],
)
def test_routes(address, shown):
    assert shown in create_app().test_client().get(address, follow_redirects=True).text


def test_the_route_that_takes_boards():
    form = {"text": (FOLDER / RELEASES[0] / "deals.pbn").read_text(), "method": "hcp", "format": "csv"}
    reply = create_app().test_client().post("/boards", data=form)
    assert reply.text.splitlines()[1] == f",1,1,N,None,N,{released.HAND},17"


@pytest.mark.parametrize("release", RELEASES)
def test_pickles(release, today):
    then = unpickled(release)
    assert then["plain"] == today["plain"]
    assert list(map(str, then["plain"][:8])) == list(map(str, today["plain"][:8]))
    assert list(map(str, then["errors"])) == ["a.pbn, line 3, board 4: a cause", "a cause"]
    assert [each.explain(Hand(FIRST)).total for each in then["methods"]] == [10, 6]
    assert [each.needs_trump for each in then["methods"]] == [False, True]
    assert then["hands"].distribution("aces") == today["hands"].distribution("aces")
    assert (then["hands"].sample(9, seed=1) == today["hands"].sample(9, seed=1)).all()


def test_pickles_of_boards_tables_and_worth(today):
    then = unpickled("da42344")
    assert (then["boards"], then["answers"]) == (today["boards"], today["answers"])
    assert then["answers"][1].exact
    assert then["openers"].distribution("spades") == today["openers"].distribution("spades")
    assert (then["deals"].sample(9, seed=1) == today["deals"].sample(9, seed=1)).all()
    worth = then["worth"]
    assert [row.contract for row in worth.rows] == ["4S", released.PLAN]
    assert (worth.deals, worth.vulnerable, list(worth.groups)) == (100, "NS", [12, 13, 14])
    assert list(map(str, worth.honours)) == ["QS", "AH", "KH", "JC"]
    assert "At IMPs" in worth._repr_html_()


@pytest.mark.parametrize(
    "file", sorted(FOLDER.glob("*/deals.*")), ids=lambda file: file.parent.name + file.suffix
)
def test_files_that_were_written(file):
    deals = list(read_deals(file))
    assert [(deal.board, deal.dealer.letter, deal.vulnerable, deal.hands[0].dotted) for deal in deals] == [
        (*facts, released.HAND) for facts in [(1, "N", "None"), (2, "E", "NS"), (3, "S", "EW")]
    ]
    assert all(isinstance(hand, Hand) for deal in deals for hand in deal.hands)
    assert Deal._fields == ("hands", "board", "dealer", "vulnerable", "position")
