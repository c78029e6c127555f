import html
import io
import re
import socket
from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event
from urllib.parse import parse_qs, urlsplit
from urllib.request import urlopen

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bridge import method, method_names
from bridge.formats import read_hand
from bridge.odds import Hands
from bridge.reports.charts import chart
from bridge.web import odds
from bridge.web.app import create_app
from bridge.web.form import HEAVY_REQUESTS, KINDS
from tests.support import ROOT

HAND = "AKJ52.QT4.A3.K54"
CLUB = ROOT / "examples" / "club.pbn"
ATTACK = '"><script>alert(1)</script>'
DEAL = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
FIELDS = {
    "/": ["hand", "partner", "trump", "all", "deal", "clear"],
    "/odds": ["condition", "by", "gone", "trump"],
    "/practice": ["method", "trump", "kind", "condition", "hand", "answer", "right", "worksheet"],
}


def error(reply, field):
    return html.unescape(re.search(rf'id="{field}-error"[^>]*>(.*?)</p>', reply.text, re.DOTALL)[1])


def upload(client, data, name="a.pbn", **fields):
    return client.post("/boards", data={"file": (io.BytesIO(data), name), "method": "hcp", **fields})


def test_every_method_is_counted_and_charted(client):
    text = client.get(f"/?hand={HAND}&all=1&trump=S").text
    shown = dict(re.findall(r'id="count-([\w-]+)".*?<b>(.*?)</b>', text, re.DOTALL))
    assert shown == {name: str(method(name, "S").value(read_hand(HAND))) for name in method_names()}
    assert text.count("▼</text>") == len(shown)


def test_a_hand_dealt_for_partner_shares_no_card(client):
    query = parse_qs(urlsplit(client.get(f"/?hand={HAND}&deal=partner").location).query)
    assert query["hand"] == [HAND]
    assert not read_hand(query["partner"][0]).bits & read_hand(HAND).bits


@given(st.data())
def test_no_address_breaks_a_view_or_becomes_markup(data):
    path = data.draw(st.sampled_from(list(FIELDS)))
    words = [
        ATTACK,
        HAND,
        "AKQJxxxxxxxxx...",
        "AS",
        "hand",
        "S",
        "hcp",
        "support-points",
        "hcp 40",
        "1",
        "",
        "\0",
    ]
    query = data.draw(st.dictionaries(st.sampled_from(FIELDS[path]), st.sampled_from(words) | st.text()))
    reply = create_app().test_client().get(path, query_string=query, follow_redirects=True)
    assert reply.status_code == 200
    assert "<script>" not in reply.text


def test_bad_deals_are_listed_and_a_files_text_stays_text(client, cli):
    data = (
        f'[Board "<script>"]\n[Deal "{DEAL}"]\n\n[Board "2"]\n[Deal "{DEAL.replace("T", "<script>", 1)}"]\n'
    )
    shell = cli("boards", "-", "--format", "html", stdin=data)
    assert shell.status == 1
    for text in upload(client, data.encode(), "<script>.pbn").text, shell.out:
        assert text.count('class="board"') == 1
        assert "line 5, board 2" in text
        assert "&lt;script&gt;" in text
        assert "<script>" not in text


def test_pasted_text_is_never_a_path(client):
    assert "no deals found" in error(client.post("/boards", data={"text": str(CLUB)}), "text")


def test_a_long_file_is_cut_short_on_the_page_but_not_in_the_csv(client):
    data = f"{DEAL}\n".encode() * 201 + f"{DEAL.replace('T', '9')}\n".encode() * 60
    text = upload(client, data).text
    assert (text.count('class="board"'), text.count("<li>")) == (200, 51)
    assert "the first 200 of 201" in text
    assert upload(client, data, format="csv").text.count("\n") == 1 + 4 * 201


@pytest.mark.parametrize(("size", "status"), [(5 << 20, 200), ((5 << 20) + 1, 413), (8 << 20, 413)])
def test_the_upload_limit(client, size, status):
    reply = upload(client, b" " * size)
    assert (reply.status_code, "That is too large" in reply.text) == (status, status == 413)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:5213", "Origin": "http://127.0.0.1:5213"}, 200),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}, 403),
        ({"Host": "example.com"}, 400),
        ({"Host": "localhost.example.com"}, 400),
        ({"Origin": "http://example.com"}, 403),
        ({"Origin": "http://localhost:81"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
@pytest.mark.parametrize("path", ["/", "/static/page.js"])
def test_other_sites_are_refused(client, path, headers, status):
    with client.get(path, headers=headers) as reply:
        assert reply.status_code == status
        assert reply.headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert "Set-Cookie" not in reply.headers


def test_heavy_questions_leave_the_count_view_free(monkeypatch):
    app, released = create_app(), Event()
    monkeypatch.setattr(odds, "Hands", lambda *args, **known: released.wait(60) and Hands(*args, **known))
    with ThreadPoolExecutor(HEAVY_REQUESTS + 1) as pool:
        asked = [
            pool.submit(app.test_client().get, "/odds?condition=balanced") for _ in range(HEAVY_REQUESTS + 1)
        ]
        assert "still busy" in error(next(as_completed(asked)).result(), "condition")
        assert "<b>17</b>" in app.test_client().get(f"/?hand={HAND}").text
        released.set()
    assert sum("47.60%" in each.result().text for each in asked) == HEAVY_REQUESTS


@pytest.mark.parametrize("condition", KINDS.values())
def test_every_example_has_hands(client, condition):
    assert client.get("/odds", query_string={"condition": condition}).text.count('href="/?hand=') == 6


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [*((each, "Right") for each in ("3.5", " 3,50 ", "3½", "3 1/2")), ("½", "It is"), ("-3.5", "It is")]
    + [(each, "is not a number") for each in ("", "three", "1/0", "1e9", "31/2")],
)
def test_answers_as_people_write_them(client, answer, verdict):
    assert (
        verdict
        in client.get(
            "/practice", query_string={"method": "quick-tricks", "hand": HAND, "answer": answer}
        ).text
    )


def test_a_chart_is_drawn_to_scale():
    drawn = chart({0: 1, 1: 2, 3: 1}, mark=1)
    assert [(column.middle, column.height) for column in drawn.columns] == [
        (12.5, 50),
        (37.5, 100),
        (87.5, 50),
    ]
    assert (drawn.marked, drawn.levels[-1], drawn.ticks[2]) == (drawn.columns[1], (100, "50%"), (62.5, "2"))


def test_the_shells_worksheet_has_the_seeds_hands_and_their_counts(cli):
    wanted = cli("deal", "balanced", "-n", 5, "--seed", 3).out.split()
    status, out, _ = cli("deal", "balanced", "-n", 5, "--seed", 3, "--format", "html", "-m", "zar")
    assert (status, out.isascii()) == (0, True)
    assert re.findall(r"Zar points</th><td>(\d+)", out) == [
        str(method("zar").value(read_hand(hand))) for hand in wanted
    ]


def test_whole_deals_make_a_hand_record(cli):
    assert cli("deal", "--south", "hcp 20", "-n", 3, "--format", "html").out.count('class="board"') == 3
    assert cli("deal", "-m", "ltc").status == 2


def test_a_busy_port_is_explained(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, _, err = cli("serve", "--port", port, "--no-browser")
    assert (status, err) == (1, f"bridgehand: port {port} is already in use; choose another with --port\n")


def test_the_command_serves_the_page(address):
    with urlopen(f"{address}/?hand={HAND}") as reply:
        assert b"<b>17</b>" in reply.read()
