"""A download holds the boards that are on the screen, and a pupils' copy gives nothing away."""

import io

import pytest

from bridge.formats import read_boards
from tests.support import DATA, ROOT
from tests.web.test_bidding import text

MATCH = (ROOT / "examples" / "match.lin").read_text()
TRAVELLER = (DATA / "results" / "ranking-names.pbn").read_text()


def downloaded(client, content, format, **fields):
    reply = client.post("/boards", data={"text": content, "format": format, **fields})
    return list(read_boards(io.BytesIO(reply.data), format=format))


@pytest.mark.parametrize("format", ["pbn", "lin", "dup", "bri", "dlm"])
def test_a_match_downloads_each_board_once(client, format):
    boards = downloaded(client, MATCH, format, renumber="1")
    assert [each.deal.board for each in boards] == [1, 2, 3, 4]
    assert {len(each.results) for each in boards} == {2 if format == "pbn" else 0}


def test_a_traveller_goes_to_pbn_alone_and_only_if_it_is_shown(client):
    found = [
        downloaded(client, TRAVELLER, format, **fields)
        for format, fields in (("pbn", {}), ("pbn", {"no_results": "1"}), ("lin", {}))
    ]
    assert [[bool(board.results) for board in each] for each in found] == [[True], [False], [False]]
    assert (
        "Board 5" not in client.post("/boards", data={"text": MATCH, "renumber": "1", "no_results": "1"}).text
    )


@pytest.mark.parametrize("answers", ["", "1"])
def test_hidden_hands_hide_the_answers_unless_they_are_asked_for(client, answers):
    pytest.importorskip("endplay")
    asked = {"lesson": "stayman", "n": 1, "seed": 1, "seats": "S", "solve": 1, "answers": answers}
    page = text(client, "/deal", **asked)
    lin, pbn = (client.get("/deal", query_string=asked | {"format": each}).text for each in ("lin", "pbn"))
    played = client.post("/boards", data={"text": MATCH, "seats": "S", "answers": answers}).text
    given = "Par " in page, "levels made" in page, "Teacher's key:" in page, "mb|" in lin, "Optimum" in pbn
    assert {*given, 'class="auction"' in played} == {bool(answers)}
