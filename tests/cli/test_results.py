import csv
import io
import json

import pytest

from bridge import method
from bridge.formats import read_boards
from bridge.jobs.boards import BoardsRequest, prepare_boards
from tests import corpus_auctions
from tests.cli.test_boards import CLUB
from tests.formats.test_files import HANDS, TAG
from tests.support import ROOT

MATCH = ROOT / "examples" / "match.lin"
SCORES = [-110, -50, 620, 500, -170, -170, 140, -620]


def game(more, board=2):
    return f'[Board "{board}"]\n[Dealer "N"]\n[Vulnerable "NS"]\n{TAG}\n{more}\n\n'


def tables(cli, *arguments, stdin=""):
    status, out, err = cli("boards", *arguments, "--results", "--format", "json", stdin=stdin)
    assert (status, err) == (0, "")
    return json.loads(out)


def test_a_row_for_each_table(cli):
    found = tables(cli, MATCH)
    assert [row["score"] for row in found] == SCORES
    assert found[3] == {
        "file": str(MATCH),
        "deal": 3,
        "board": 2,
        "dealer": "E",
        "vulnerable": "NS",
        "room": "Closed",
        "north": "North B",
        "east": "East A",
        "south": "South B",
        "west": "West A",
        "ns-pair": None,
        "ew-pair": None,
        "auction": "3S Pass 4S X Pass 5C 5S X Pass Pass Pass",
        "contract": "5Sx",
        "declarer": "E",
        "tricks": 8,
        "score": 500,
        "lead": "CK",
        "adjusted": None,
    }
    sheet = csv.DictReader(io.StringIO(cli("boards", MATCH, "--results", "--format", "csv").out))
    assert list(sheet) == [
        {key: "" if each is None else str(each) for key, each in row.items()} for row in found
    ]


def test_a_pass_out_is_not_an_unknown_contract(cli):
    found = tables(cli, "-", stdin=game('[Auction "N"]\nAP') + game('[Auction "N"]\n1C *', 3))
    assert [[row[key] for key in ("contract", "declarer", "tricks", "score")] for row in found] == [
        ["Pass", None, None, 0],
        [None] * 4,
    ]


def test_names_stay_text_and_scores_numbers(cli):
    text = game('[North "=1+1"]\n[South "<b>\x1b"]\n[Contract "3NT"]\n[Declarer "N"]\n[Result "8"]')
    shown = {
        form: cli("boards", "-", "--results", "--format", form, stdin=text).out
        for form in ("csv", "html", "table")
    }
    assert ",'=1+1," in shown["csv"] and ",3NT,N,8,-100," in shown["csv"]
    assert "&lt;b&gt;" in shown["html"] and "\x1b" not in "".join(shown.values())


@pytest.mark.parametrize("form", ["table", "html"])
def test_both_rooms_share_one_diagram(cli, form):
    out = cli("boards", MATCH, "--results", "--format", form, "--title", "Final").out
    assert out.count("Board 4") == 1
    assert all(words in out for words in ("Final", "+140", "-620", "(1) Spades and a minor"))
    assert "North A" not in cli("boards", MATCH, "--format", form).out


@pytest.mark.parametrize(
    ("flags", "boards", "scores"),
    [
        (["--board", "2,4", "--renumber"], [1, 1, 2, 2], [620, 500, 140, -620]),
        (["--where", "north hcp 20+", "--renumber", "--seats", "W"], [1, 1], [620, 500]),
        (["--where", "hcp 17"], [4, 4], [140, -620]),
        (["--seats", "NS"], [1, 1, 2, 2, 3, 3, 4, 4], SCORES),
    ],
)
def test_choosing_and_renumbering_change_no_score(cli, flags, boards, scores):
    found = tables(cli, MATCH, *flags)
    assert ([row["board"] for row in found], [row["score"] for row in found]) == (boards, scores)


@pytest.mark.parametrize("form", ["pbn", "lin"])
def test_a_renumbered_file_keeps_its_scores(cli, form):
    text = f'[Board "2"]\n{TAG}\n[Result "10"]\n[Auction "E"]\nPass 4S AP\n'  # vulnerable by its number alone
    written = cli("boards", "-", "--renumber", "--keep", "--format", form, stdin=text).out
    assert [(row["board"], row["score"]) for row in tables(cli, "-", stdin=written)] == [(1, 620)]


@pytest.mark.parametrize("form", ["pbn", "lin"])
def test_hidden_hands_leave_the_results_whole(cli, form):
    _, out, err = cli("boards", MATCH, "--seats", "NS", "--keep", "--format", form)
    assert err.count("shows cards of the hands") == 1
    assert [row["score"] for row in tables(cli, "-", stdin=out)] == SCORES


def test_solving_adds_perfect_play(cli):
    pytest.importorskip("endplay")
    found = tables(cli, MATCH, "--board", "2", "--solve")
    assert [(row["dd-tricks"], row["par"]) for row in found] == [(12, 800), (8, 800)]


def test_a_fault_is_placed_and_costs_only_itself(cli):
    text = game('[Auction "N"]\n1S 1C AP') + game('[Auction "N"]\n1S AP', 3)
    status, out, err = cli("boards", "-", "--results", "--format", "csv", stdin=text)
    assert (status, "board 2" in err, "insufficient" in err, ",1S,N," in out) == (1, True, True, True)
    assert cli("boards", "-", stdin=text).status == 0
    status, _, err = cli("boards", "-", "--keep", "--format", "lin", stdin=text)
    assert (status, "board 2" in err, "insufficient" in err) == (0, True, True)


def test_a_file_with_no_results_says_so(cli):
    status, out, err = cli("boards", CLUB, MATCH, "--results", "--format", "csv")
    assert (status, out.count("\n"), err.count("\n")) == (0, 9, 1)
    assert "club.pbn: no results found" in err


@pytest.mark.parametrize(
    "flags", ["--summary", "--format pbn", "--format csv -m ltc", "--format json --tricks"]
)
def test_flags_that_clash(cli, flags):
    status, out, err = cli("boards", MATCH, "--results", *flags.split())
    assert (status, out, ": --results " in err) == (2, "", True)


def test_no_results_never_replace_the_file_that_was_read(cli, tmp_path):
    (path := tmp_path / "deals.csv").write_text(text := cli("boards", CLUB, "--format", "csv").out)
    assert (cli("boards", path, "--results", "-o", path).status, path.read_text()) == (1, text)


def test_a_pipe_hears_what_is_left_out(cli):
    assert "--keep keeps them" in cli("boards", MATCH, "--format", "pbn").err


def test_results_stream():
    boards = (("", board) for board in read_boards(MATCH))
    first = next(prepare_boards(BoardsRequest(boards, [method("hcp")], results=True, at_once=1)))
    assert (len(first.results), len(list(boards))) == (2, 5)


def test_the_check_of_real_auctions_can_fail():
    row = dict(zip(("north", "east", "south", "west"), HANDS, strict=True))
    row |= {
        "dealer": "E",
        "vulnerable": "NS",
        "auction": "1S X P P P",
        "contract": "1SX",
        "declarer": "E",
        "tricks": "7",
    }
    rows = row, row | {"declarer": "W"}, row | {"contract": "1S"}
    assert list(corpus_auctions.verdicts(rows)) == [True, False, False]
