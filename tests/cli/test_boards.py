import csv
import io
import json

import pytest

from bridge.formats import read_deals
from tests.formats.test_files import HANDS, MD, STRING, TAG, VIEWER
from tests.support import DATA, ROOT

CLUB = ROOT / "examples" / "club.pbn"


def test_csv_and_json_have_the_same_fields(cli):
    text = f'[Board "7"]\n[Dealer "S"]\n[Vulnerable "Both"]\n{TAG}\n[Deal "E:A... - K... -"]'
    status, out, err = cli("boards", "-", "-m", "hcp", "--format", "csv", stdin=text)
    assert (status, err.count("\n"), "no counts" in err) == (0, 1, True)
    lines = out.splitlines()
    assert lines[:2] == ["file,deal,board,dealer,vulnerable,seat,hand,hcp", f"-,1,7,S,All,N,{HANDS[0]},17"]
    assert lines[5:] == ["-,2,,,,E,A...,", "-,2,,,,W,K...,"]
    records = json.loads(cli("boards", "-", "--format", "json", stdin=text).out)
    as_text = [{key: "" if value is None else str(value) for key, value in each.items()} for each in records]
    assert as_text == list(csv.DictReader(lines))


def test_table(cli):
    out = cli("boards", f"{VIEWER}lin=md|3{MD}|sv|e|ah|Board 5|", "-m", "hcp,fifths", "--explain").out
    assert out.startswith("Board 5 · North deals · E-W vulnerable")
    assert "High-card points 17 9 7 7 24 16 Fifths 16.4 8.4 8.4 6.8 24.8 15.2" in " ".join(out.split())
    assert "♦ Q alone: high cards" in out


def test_the_good_files_and_deals_still_come_out(cli, tmp_path):
    bad = tmp_path / "bad.pbn"
    bad.write_text(f'[Board "4"]\n[Deal "{STRING[:-1]}"]\n\n{TAG}')
    status, out, err = cli("boards", tmp_path / "missing", tmp_path, bad, "--format", "csv")
    assert (status, len(out.splitlines()), len(err.splitlines())) == (1, 5, 3)
    assert f"{bad}, line 2, board 4: wrong number" in err


def test_one_board(cli):
    assert {
        row["board"] for row in json.loads(cli("boards", CLUB, "--board", 3, "--format", "json").out)
    } == {3}
    assert cli("boards", CLUB, "--board", 99) == (1, "", 'there is no board "99"\n')


@pytest.mark.parametrize("form", ["table", "csv", "json", "pbn"])
def test_text_from_a_file_stays_text(cli, form):
    text = f'[Board "=1+1\x1b[2J[red]"]\n{TAG}\n[Board "\x9b"]\n[Deal "\x07"]'
    _, out, err = cli("boards", "-", "--format", form, stdin=text)
    assert not {"\x1b", "\x9b", "\x07"} & set(out + err)
    assert ",=" not in out
    assert "K9542" in out and "\\x07" in err
    assert form == "pbn" or "=1+1" in out


@pytest.mark.parametrize(
    "path", [CLUB, DATA / "cases" / "multi-line.lin", DATA / "cases" / "queen-losers.pbn"]
)
def test_endplay_reads_our_pbn(cli, path):
    from endplay.parsers import pbn
    from endplay.types import Player

    out = cli("boards", path, "--format", "pbn").out
    assert out.count("\n") == out.count("\r\n")
    for theirs, ours in zip(pbn.load(io.StringIO(out, newline=None)), read_deals(path), strict=True):
        assert theirs.board_num == ours.board
        assert [theirs.deal[seat].to_pbn() for seat in Player] == [
            h.dotted if h else "..." for h in ours.hands
        ]


def test_a_large_file_gives_the_same_rows(cli):
    def rows(copies):
        out = cli(
            "boards", "-", "-m", "cccc,zar", "--format", "csv", stdin=f"{CLUB.read_text()}\n" * copies
        ).out
        return [line.split(",")[2:] for line in out.splitlines()[1:]]

    assert rows(130) == rows(1) * 130
