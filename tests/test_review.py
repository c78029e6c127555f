"""`review`: whom it picks, what it lists, and that its figures and commands hold together."""

import csv
import io
import json
import pickle
import shlex
import sqlite3

import pytest

from bridge.errors import BridgeError
from bridge.worth import review
from tests.support import ROOT

MATCH = ROOT / "examples" / "match.lin"
QUICK = "-n", 20, "--seed", 1
DEAL = "N:J8.Q42.Q982.AQT5 9.K976.J5.J96432 AKT762.JT5.A4.K7 Q543.A83.KT763.8"
OTHER = "E:Q986.65.J8.98754 AK2.AKT.743.AQ32 T753.32.K52.KJT6 J4.QJ9874.AQT96."
GAME = '[Contract "4S"]\n[Declarer "S"]\n[Result "10"]\n'


def board(rest="", number=1, deal=DEAL, vulnerable="None"):
    return f'[Board "{number}"]\n[Vulnerable "{vulnerable}"]\n[Deal "{deal}"]\n{rest}\n\n'


def traveller(*lines, scoring="MP", **facts):
    head = f'[Scoring "{scoring}"]\n[ScoreTable "PairId_NS;PairId_EW;Contract;Declarer;Result;Score_NS"]\n'
    return board(head + "\n".join(lines), **facts)


def seated(*names):
    return "".join(
        f'[{seat} "{name}"]\n' for seat, name in zip(("North", "East", "South", "West"), names, strict=True)
    )


MITCHELL = traveller("1 1 4S S 10 420", "2 3 2S S 10 170", "3 2 4S S 9 -50", "4 4 - - - 60%")


@pytest.fixture
def rows(cli):
    def run(text, *flags):
        return json.loads(cli("review", "-", *QUICK, "--format", "json", *flags, stdin=text).out)

    return run


def test_a_team_is_reviewed_at_both_tables(rows):
    found = rows(MATCH.read_text(), "--side", "n-s")
    assert [row["score"] for row in found] == [-110, 50, 620, -500, -170, 170, 140, 620]
    assert [row["swing"] for row in found] == [-2, -2, 3, 3, 0, 0, 13, 13]
    assert [row["side"] for row in found] == ["NS", "EW"] * 4
    for row in found:
        assert row["score"] == row["best_score"] + row["bidding"] + row["luck"] + row["play"]
        assert row["bidding"] <= 0
    assert rows(MATCH.read_text(), "--side", "NS", "--board", 3) == found[4:6]


def test_the_rooms_may_be_in_two_files(cli, tmp_path):
    (tmp_path / "a.pbn").write_text(board('[Room "Open"]\n' + GAME))
    (tmp_path / "b.pbn").write_text(board('[Room "Closed"]\n' + GAME.replace("4S", "2S")))
    assert "swings come to +6 IMPs" in " ".join(
        cli("review", tmp_path / "*.pbn", "--side", "NS", *QUICK).out.split()
    )


@pytest.mark.parametrize("second", ["a.lin", "copy.lin", "copy.pbn", "part.lin"])
def test_a_result_in_two_files_counts_once(cli, tmp_path, monkeypatch, second):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.lin").write_bytes(MATCH.read_bytes())
    for name, boards in ("copy.lin", "1-4"), ("copy.pbn", "1-4"), ("part.lin", "3-4"):
        cli("boards", MATCH, "--keep", "--board", boards, "-o", name)
    flags = "--side", "NS", *QUICK, "--format", "json"
    note = f"left out {4 if second == 'part.lin' else 8} repeated results, so that each is counted once\n"
    assert cli("review", "a.lin", second, *flags) == (0, cli("review", "a.lin", *flags).out, note)


NAMED, LEAD = seated("Ann", "Bob", "Cy", "Di") + GAME, '[Lead "D6"]\n'
TWINS = traveller("- - 4S S 10 420", "- - 4S S 10 420")


@pytest.mark.parametrize(
    ("files", "tables"),
    [
        ([board(NAMED), board(NAMED + LEAD)], 1),
        ([board(NAMED) * 2], 1),
        ([board(GAME), board(GAME)], 1),
        ([MITCHELL, MITCHELL], 4),
        ([TWINS, TWINS], 2),
        ([board(GAME) * 2], 2),
        ([board(NAMED), board(NAMED.replace("Ann", "Eve"))], 2),
        ([board('[Room "Open"]\n' + GAME), board('[Room "Closed"]\n' + GAME)], 2),
        ([board('[Section "A"]\n' + GAME), board('[Section "B"]\n' + GAME)], 2),
        ([board(GAME + LEAD), board(GAME + LEAD.replace("D6", "C8"))], 2),
        ([board(GAME + '[Auction "S"]\n4S AP'), board(GAME + '[Auction "S"]\n1S P 4S AP')], 2),
        ([traveller("1 1 4S S 10 420"), traveller("2 2 4S S 10 420")], 2),
    ],
    ids=range(12),
)
def test_copies_are_told_from_tables_with_the_same_result(cli, tmp_path, files, tables):
    for number, text in enumerate(files):
        (tmp_path / f"{number}.pbn").write_text(text)
    out = cli("review", tmp_path / "*.pbn", "--side", "NS", *QUICK, "--format", "json").out
    assert len(json.loads(out)) == tables


def test_the_copy_with_the_auction_is_reviewed(rows):
    fuller = board(NAMED + '[Auction "S"]\n1S P 4S AP')
    assert rows(board(NAMED) + fuller, "--side", "NS") == rows(fuller, "--side", "NS")


def test_a_traveller_is_read_a_fixed_number_of_times(monkeypatch):
    loaded, load = [], pickle.loads
    monkeypatch.setattr(pickle, "loads", lambda data: loaded.append(1) or load(data))
    text = traveller(*(f"{pair} {pair} 4S S 10 420" for pair in range(1, 201)))
    [row] = review(io.StringIO(text), pair="7NS", layouts=5)
    assert row.field == 0.5
    assert 200 <= len(loaded) <= 4 * 200


def test_a_full_disk(cli, monkeypatch):
    store = sqlite3.connect("")
    store.execute("pragma max_page_count = 8")
    monkeypatch.setattr(sqlite3, "connect", lambda *_, **__: store)
    text = traveller(*(f"{pair} {pair} 4S S 10 420" for pair in range(1, 201)))
    status, out, err = cli("review", "-", "--side", "NS", stdin=text)
    assert (status, out) == (1, "")
    assert "disk is full); free some disk space" in err


def test_the_default_is_the_one_person_on_every_board_in_any_seat(rows):
    text = board(seated("GiB", "~~M1", "Ann", "~~M2") + GAME)
    text += board(seated("~~M1", "ANN", "~~M2", "GiB") + GAME, 2, OTHER)
    assert [row["score"] for row in rows(text)] == [420, -420]
    assert rows(text, "--player", "aNN") == rows(text)


@pytest.mark.parametrize(
    ("text", "flags", "words"),
    [
        (MATCH.read_text(), [], '--player "East A", "East B"'),
        (MITCHELL, [], "--pair 1NS, 1EW, 2NS"),
        (MITCHELL, ["--pair", 2], "write 2NS or 2EW"),
        (MITCHELL, ["--pair", 9], 'no pair "9"'),
        (MITCHELL, ["--player", "Ann"], 'no player is called "Ann"'),
        (MITCHELL, ["--side", "N"], "write NS or EW"),
    ],
    ids=range(6),
)
def test_a_doubtful_choice_is_refused(cli, text, flags, words):
    status, out, err = cli("review", "-", *flags, stdin=text)
    assert (status, out) == (2, "")
    assert words in err


def test_against_the_field(rows):
    [row] = rows(MITCHELL, "--pair", "2 n-s")
    assert (row["score"], row["field"], row["scoring"]) == (170, 0.5, "matchpoints")
    assert "cards alone" in row["note"]
    [row] = rows(MITCHELL, "--pair", "2EW", "--scoring", "imps")
    assert (row["score"], row["field"]) == (50, (10 + 6) / 2)


def test_a_howell_pair_sits_both_ways_and_sits_out(cli):
    text = traveller("1 2 4S S 10 420") + traveller("3 1 3NT S 9 400", number=2, deal=OTHER)
    text += traveller("2 3 Pass - - 0", number=3)
    _, out, err = cli("review", "-", "--pair", 1, *QUICK, "--format", "csv", stdin=text)
    assert [row["score"] for row in csv.DictReader(io.StringIO(out))] == ["420", "-400"]
    assert err == "pair 1 did not play board 3\n"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (traveller("4 4 - - - 60%", number=2), "adjusted"),
        (board(number=2), "no result"),
        (board('[Contract "4S"]\n[Declarer "S"]', 2), "no tricks"),
        (board('[Contract "4S"]\n[Result "10"]', 2), "no declarer"),
        (board(GAME, 2, "N:J8.Q42.Q982.AQT5 - AKT762.JT5.A4.K7 -"), "52 cards"),
    ],
    ids=range(5),
)
def test_what_cannot_be_reviewed_is_listed(rows, text, reason):
    good, bad = rows(board(GAME) + text, "--side", "NS")
    assert good["best"]
    assert (bad["board"], bad["best"], bad["luck"]) == (2, None, None)
    assert reason in bad["note"]


@pytest.mark.parametrize("calls", ["1S P 1C AP", "1S P", "1H AP"])
def test_a_doubtful_auction_is_put_aside(rows, calls):
    [plain], [row] = (rows(board(GAME + rest), "--side", "NS") for rest in ("", f'[Auction "S"]\n{calls}'))
    assert "cards alone" in row["note"]
    assert row | {"note": ""} == plain | {"note": ""}


def test_vulnerability_follows_the_number(rows):
    [row] = rows(board(GAME, 2, vulnerable="?"), "--side", "EW")
    assert row["score"] == -620
    assert "follows the board's number: N-S" in row["note"]


def test_a_pass_out(rows):
    [row] = rows(board('[Contract "Pass"]'), "--side", "NS")
    assert (row["contract"], row["score"], row["luck"], row["play"], row["note"]) == ("Pass", 0, 0, 0, None)
    assert row["bidding"] == -row["best_score"] < -200


def test_no_results_leave_the_output_alone(cli, tmp_path):
    (output := tmp_path / "old.csv").write_text("old")
    status, _, err = cli("review", "-", "-o", output, stdin=board())
    assert (status, err.count("no results found"), output.read_text()) == (1, 1, "old")


def test_a_flagged_call_has_a_command_that_examines_it(cli):
    text = board('[Auction "W"]\n7NT AP\n[Result "3"]', vulnerable="EW")
    out = cli("review", "-", "--side", "EW", *QUICK, stdin=text).out
    [words] = (shlex.split(line) for line in out.splitlines() if "bridgehand worth" in line)
    assert words[2:9] == ["Q543.A83.KT763.8", "--auction", "", "--dealer", "S", "--vul", "NS"]
    status, advice, _ = cli(*words[1:], *QUICK, "--format", "json")
    assert (status, {row["call"] for row in json.loads(advice)}) == (0, {"7NT", "Pass"})


def test_an_alerted_call_is_no_mistake(cli):
    text = MATCH.read_text().replace("mb|5S|", "mb|6S|")
    flags = "review", "-", "--player", "West A", "--board", 2, *QUICK
    assert "West's 6♠" in cli(*flags, stdin=text).out
    assert "West's 6♠" not in cli(*flags, stdin=text.replace("mb|6S|", "mb|6S!|")).out


def test_names_stay_text(cli):
    text = board(seated("<b>Ann", "", "", "") + '[Room "=1+1"]\n' + GAME)
    page = cli("review", "-", *QUICK, "--format", "html", stdin=text).out
    assert "<b>Ann" not in page
    assert "&lt;b&gt;Ann" in page
    assert page.count("<polyline") == 3
    assert ",'=1+1," in cli("review", "-", *QUICK, "--format", "csv", stdin=text).out


def test_solving_only_adds_par(rows):
    pytest.importorskip("endplay")
    [plain], [north], [east] = (
        rows(board(GAME), "--side", *flags) for flags in (["NS"], ["NS", "--solve"], ["EW", "--solve"])
    )
    assert north == plain | {"par": -east["par"]}
    assert north["par"] == 400  # 3NT makes, and 4♠ does not


def test_the_library_gives_the_same_rows(rows):
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(review(io.StringIO(MITCHELL), pair="1NS", seed=1, layouts=20))
    [row] = rows(MITCHELL, "--pair", "1NS")
    assert frame.to_dict("records") == [{name: row[name] for name in frame} | {"file": None}]
    with pytest.raises(BridgeError, match="only one"):
        review(MATCH, player="South A", side="NS")
