"""Clubs' results, typed auctions and typed hands, as they really come. The files are made up, each for one kind."""

import csv
import html
import io
import json
import shlex

import pytest

from bridge import Auction, BridgeError
from bridge.formats import read_boards, read_hand
from bridge.formats.auctions import read_auction
from tests.support import DATA, vectors

FOLDER = DATA / "results"
QUICK = "-n", 10, "--seed", 1
DEAL = "N:K84.73.AJ952.Q62 AQJ53.K92.73.A84 T6.QT854.KQ4.J73 972.AJ6.T86.KT95"
HANDS = f'[Board "1"]\n[Dealer "N"]\n[Vulnerable "None"]\n[Deal "{DEAL}"]\n'
TRAVELLER = '[ScoreTable "PairId_NS;PairId_EW;Contract;Declarer;Result"]\n'
HAND = "KJ52.A7.Q963.K84"


def rows_of(answer):
    return list(csv.DictReader(io.StringIO(answer.out)))


def outcomes(answer):
    return "; ".join(
        " ".join(row[name] for name in ("contract", "declarer", "tricks", "score")) for row in rows_of(answer)
    )


def text_of(name):
    return (FOLDER / name).read_text("utf-8")


@pytest.fixture
def results(cli):
    return lambda text, *flags: cli("boards", "-", "--results", "--format", "csv", *flags, stdin=text)


@pytest.mark.parametrize("case", vectors("results/cases.tsv"), ids=lambda case: case["file"])
def test_each_kind(cli, case):
    (asked, *flags), file, wanted = shlex.split(case["asked"]), FOLDER / case["file"], case["wanted"]
    if asked == "auction":
        dealer, _, calls = wanted.partition(": ")
        assert read_auction(text_of(case["file"]), None).auction == Auction(calls, dealer)
        return
    command = {
        "results": ("boards", file, "--results"),
        "review": ("review", file, *flags, *QUICK),
        "hand": ("count", "--file", file),
        "north": ("boards", file),
    }[asked]
    answer = cli(*command, "--format", "csv")
    if case["file"] in ("two-sections.pbn", "no-hands.xml"):
        assert answer.status and not rows_of(answer)
        assert "write A1NS (Elm & Oak) or B1NS" in answer.err or "results but no hands" in answer.err
    elif asked in ("results", "review"):
        assert (answer.status, outcomes(answer)) == (0, wanted)
    else:
        assert (
            answer.status,
            "; ".join(row["hand"] for row in rows_of(answer) if row.get("seat", "N") == "N"),
        ) == (0, wanted)


def test_a_pair_is_chosen_by_its_section(cli, tmp_path):
    def reviewed(*arguments):
        return outcomes(cli("review", *arguments, *QUICK, "--format", "csv"))

    assert reviewed(FOLDER / "two-sections.pbn", "--pair", "b 1 n-s") == "4S N 8 -100"
    for section, tricks in ("A", 9), ("B", 10):
        table = f'[Section "{section}"]\n{TRAVELLER}1 2 4S E {tricks}\n'
        (tmp_path / f"{section}.pbn").write_text(HANDS + table)
    assert "write A1 or B1" in cli("review", tmp_path / "*.pbn", "--pair", 1).err
    assert (
        reviewed(tmp_path / "B.pbn", "--pair", 1)
        == reviewed(tmp_path / "*.pbn", "--pair", "B1")
        == "4S E 10 -420"
    )


def test_one_number_at_two_tables_of_a_board_is_refused(cli):
    text = HANDS + '[ScoreTable "PairId_NS;PairId_EW;Contract;Declarer;Result"]\n1 2 4S E 9\n1 3 4S E 10\n'
    assert "two tables of one board have a pair 1" in cli("review", "-", "--pair", 1, stdin=text).err


def test_the_rankings_names_serve_later_boards_and_are_not_written_again(cli):
    later = (
        HANDS.replace('"1"', '"2"')
        + '[ScoreTable "PairId_NS;PairId_EW;Contract;Declarer;Result;MP_NS"]\n4 1 4S E 9 2\n'
    )
    text = text_of("ranking-names.pbn").replace('[Scoring "MatchPoints"]\n', "") + "\n" + later
    assert list(read_boards(io.StringIO(text)))[1].results[0].players == (
        "Cy Fir",
        "Ann Oak",
        "Di Yew",
        "Bo Elm",
    )
    assert "1 (Ann Oak & Bo Elm), 2 (Ed Ash & Flo Box)" in cli("review", "-", stdin=text).err
    assert (
        rows_of(cli("review", "-", "--pair", 1, *QUICK, "--format", "csv", stdin=text))[0]["scoring"]
        == "matchpoints"
    )
    assert "PairNames" not in "".join(
        cli("boards", "-", "--keep", "--format", kind, stdin=text).out for kind in ("pbn", "lin")
    )


def test_leads_that_are_not_held_get_one_note(results):
    answer = results(
        HANDS + '[ScoreTable "Contract;Declarer;Result;Lead"]\n4S E 9 SA\n4S E 9 DK\n4S E 9 HA\n'
    )
    assert [row["lead"] for row in rows_of(answer)] == ["", "DK", ""]
    assert (answer.status, answer.err.count("does not hold")) == (0, 1)


def test_a_club_page_with_its_json_in_an_attribute_names_and_sections(results):
    game = json.loads(text_of("club-json.html").partition("= ")[2].rpartition(";")[0])
    [section] = sections = game["sessions"][0]["sections"]
    section["pair_summaries"] = [
        {"pair_number": "1", "direction": side, "players": [{"name": name} for name in names]}
        for side, names in (("NS", ["Oak, Ann", "Bo Elm"]), ("EW", ["Fir, Cy", "Yew, Di"]))
    ]
    rest = [
        {"ns_score": "PASS", "contract": "PASS"},
        {"ns_score": "AVE+"},
        {"contract": "2 D x", "declarer": "W", "ns_score": "-180"},
    ]
    sections.append(
        {
            "name": "B",
            "boards": [
                {"board_number": 1, "board_results": [{"ns_pair": 1, "ew_pair": 2} | each for each in rest]}
            ],
        }
    )
    game |= {"start_date": "03/04/2026", "board_scoring_method": "MATCH_POINTS"}
    page = f'<html>\n<result-details v-bind:data="{html.escape(json.dumps(game))}"></result-details></html>'
    for text in page, json.dumps(game, indent=2):
        answer = results(text)
        first = rows_of(answer)[0]
        assert (answer.status, outcomes(answer)) == (
            0,
            "3NT S 10 430; 4H N 9 -50; Pass   0;    ; 2Dx W 8 -180",
        )
        assert (first["north"], first["west"], first["ns-pair"]) == ("Ann Oak", "Di Yew", "A1")
    assert dict(next(read_boards(io.StringIO(page))).tags) == {
        "Event": "Morning pairs",
        "Date": "2026.03.04",
        "Scoring": "MP",
    }
    assert "JSON around them is damaged" in results(json.dumps(game)[:-9]).err


def test_a_live_page_gives_each_table_once_and_no_made_up_auction(results):
    page = (
        text_of("link-over-lines.html")
        .replace("<th>Matchpoints", "<th>Pairs")
        .replace("<td>1</td>", "<td>6-A-B <i>vs.</i> 12-C-D</td>")
    )
    again = (
        page.replace("<table>", "<h4>E-W</h4><table>")
        .replace("<td>400", "<td>-400")
        .replace("<td>110", "<td>-110")
    )
    both, theirs = (
        results(page + again),
        results(again.replace("<td>2S", "<td>2<span class='spades symbol'></span>")),
    )
    assert outcomes(both) == outcomes(theirs) == "3NT N 9 400; 2S S 8 110"
    assert [rows_of(each)[0]["ns-pair"] for each in (both, theirs)] == ["6", "12"]
    assert {row["auction"] for row in rows_of(both)} == {""}


def test_a_pasted_link_whose_note_runs_over_lines(results):
    link = text_of("contract-only-link.txt").replace("a=-4se", "a=p1s{five\nspades}p4sppp")
    assert outcomes(results(link)) == "4S E 10 -420"


@pytest.fixture
def club(tmp_path):
    (tmp_path / "results.xml").write_text(
        text_of("no-hands.xml").replace(">N<", ">E<").replace(">S<", ">W<").replace("<SCORE>", "<SCORE>-")
    )
    (tmp_path / "hands.pbn").write_text(HANDS + "\n" + HANDS.replace('"1"', '"2"'))
    return tmp_path


@pytest.mark.parametrize("order", [1, -1])
def test_results_are_joined_to_their_hands(cli, club, order):
    files = [club / "results.xml", club / "hands.pbn"][::order]
    answer = cli("review", *files, "--pair", 2, *QUICK, "--format", "csv")
    assert (answer.status, outcomes(answer).strip("; ")) == (0, "4S E 10 420")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (("N:K84", "E:K84"), "2 of the 2 contracts have too few trumps"),
        (('"1"', '"3"'), "no board has one of their numbers"),
        (('[Board "1"]', '[Date "2026.01.08"]\n[Board "1"]'), "the date is 2026.01.08, and not 2026.01.01"),
    ],
)
def test_results_are_not_joined_to_other_hands(cli, club, changes, cause):
    for name, change in (
        ("hands.pbn", changes),
        ("results.xml", ("<BOARD>", "<DATE>01/01/2026</DATE><BOARD>")),
    ):
        (club / name).write_text((club / name).read_text().replace(*change))
    answer = cli("boards", club / "*", "--results", "--format", "csv")
    assert (answer.status, rows_of(answer)) == (1, [])
    assert cause in answer.err


@pytest.mark.parametrize(
    "text",
    [
        '[Board "1"]\n[ScoreTable "Contract;Declarer;Result"]\n4S E 10\n',
        "Board;Contract;By;Tricks\n1;4♠;E;10\n",
    ],
)
def test_any_results_without_hands_are_joined_or_reported(cli, club, results, text):
    (club / "own.txt").write_text(text, "utf-8")
    assert (
        outcomes(cli("boards", club / "own.txt", club / "hands.pbn", "--results", "--format", "csv"))
        == "4S E 10 -420"
    )
    assert (results(text).status, "board 1 has results but no hands" in results(text).err) == (1, True)


def test_each_match_of_a_teams_event_has_its_own_swing(cli):
    text = text_of("teams.xml")
    match = text[text.index("<MATCH>") : text.index("</EVENT>")]
    other = (
        match.replace("TEAM>1<", "TEAM>3<")
        .replace("TEAM>2<", "TEAM>4<")
        .replace(">9<", ">10<")
        .replace(">50<", ">-420<")
    )
    for team, swings in (1, ["10", "10"]), (4, ["0", "0"]):
        answer = cli(
            "review", "-", "--pair", team, *QUICK, "--format", "csv", stdin=text.replace(match, match + other)
        )
        assert [row["swing"] for row in rows_of(answer)] == swings


def test_a_spreadsheets_results_under_one_deal(results):
    heading, row = text_of("result-columns.csv").splitlines()
    assert (
        outcomes(results(f"{heading}\n{row}\n,,,,,,,4S-1,N,,100\n5,,,,,,,3NT,N,,630"))
        == "3NT S 9 600; 4S N 9 -100; 3NT N 10 630"
    )
    assert (
        "may be North-South's or declarer's" in results(f"{heading}\n{row.replace('S,9,600', 'E,,150')}").err
    )


def test_rbn_with_names_a_double_and_play():
    text = text_of("played.rbn").replace("4SA", "4S*XA").replace("4S:N", "4SX:N").replace("10+420", "10+590")
    [whole] = read_boards(
        io.StringIO(text.replace("B 1", "N Oak+Elm:Yew+Fir:C\nB 1").replace("R 10", "P CA527:CK6\nR 10")),
        check_results=True,
    )
    [result] = whole.results
    assert (result.contract, result.score, result.room, result.players) == (
        "4Sx:N",
        590,
        "Closed",
        ("Oak", "Fir", "Elm", "Yew"),
    )
    assert " ".join(map(str, result.play)) == "AC 5C 2C 7C KC 6C"


def test_a_lead_out_of_turn_is_reported_and_a_card_taken_back_is_not_played(results):
    answer = results(text_of("skipped-turn.pbn") + '[Play "S"]\nDK D6 D2 D3\nD4 ^L D8 DA D7\n')
    assert (answer.status, "trick 2: it has a lead out of turn" in answer.err) == (1, True)
    assert (
        rows_of(results(text_of("undone-bid.lin").replace("mc|", "pc|DK|up|1|pc|H4|mc|")))[0]["lead"] == "H4"
    )
    assert results(text_of("undone-bid.lin").replace("ub|1", "ub|9")).status == 1


def test_a_result_that_cannot_be_read_is_not_said_to_be_absent(results):
    answer = results(f"{DEAL}\nAt my table the bidding: 1S 2S all pass, and I made it.")
    assert (answer.status, "looks like a result" in answer.err) == (1, True)


def test_a_seat_alone_in_a_heading_does_not_turn_the_diagram(cli):
    answer = cli(
        "boards", "-", "--format", "csv", stdin=text_of("dealer-in-heading.txt").replace("   Both", "")
    )
    assert (answer.status, rows_of(answer)) == (1, [])


def test_the_user_names_the_code_page(results):
    data = (HANDS + '[North "Łukasz Żak"]\n[Contract "4S"]\n').encode("cp1250")
    assert rows_of(results(data, "--encoding", "cp1250"))[0]["north"] == "Łukasz Żak"
    assert '"base64" is not an encoding' in results(data, "--encoding", "base64").err


@pytest.mark.parametrize(
    ("text", "calls", "dealer"),
    [
        ("1♥ : 1♠\n2♦ : 3♦", "1H P 1S P 2D P 3D P", "S"),
        ("1H P 1S P : 2D P", "1H P 1S P 2D P", "N"),
        ("Opener  Responder\n1S  2C\n2H", "1S P 2C P 2H P", "N"),
        ("['1S', 'P', '2H', 'P']", "1S P 2H P", "S"),
        ("1C (could be short) (1S) X (P)", "1C 1S X P", "S"),
        ("1NT (P) 2D* (X)\n* transfer", "1NT P 2D X", "S"),
        ("W    N    E    S\n     1♣¹  1♥** ?\n¹ may be short\n** sound", "1C 1H", "N"),
        ("W      N      E      S\n       1♣ (1) 1♥     ?\n1. may be short", "1C 1H", "N"),
        ("You  Partner\n1NT  2C (Stayman)\n?", "1NT P 2C P", "S"),
    ],
)
def test_auctions_as_people_post_them(text, calls, dealer):
    assert read_auction(text, None).auction == Auction(calls, dealer)


@pytest.mark.parametrize("text", ["1S (2Z) 2S", "1S (pas) 2S", "1S (dbl by RHO)"])
def test_a_mistyped_call_of_theirs_is_no_remark(text):
    with pytest.raises(BridgeError, match="is not a call"):
        read_auction(text, None)


def test_a_remark_binds_only_if_it_is_a_condition(cli):
    answer = cli("odds", "north hcp 12-14", "--auction", "1NT (12-14) P")
    assert (answer.status, answer.err.count("remark"), "Over 99%" in answer.out) == (
        0,
        0,
        True,
    )
    assert '"Jacoby" is only a remark' in cli("odds", "north spades 4+", "--auction", "1S - 2NT (Jacoby)").err


@pytest.mark.parametrize(
    "text",
    [
        "You hold: ♠ K-J-5-2 ♥ A-7 ♦ Q-9-6-3 ♣ K-8-4. What now?",
        "• ♠ KJ52\n• ♥ A7\n• ♦ Q963\n• ♣ K84",
        "- Spades: K J 5 2\n- Hearts: A 7\n- Diamonds: Q 9 6 3\n- Clubs: K 8 4",
        "I had K J 5 2 of spades, A 7 of hearts, Q 9 6 3 in diamonds and K 8 4 of clubs.",
        "> Last night I held ♠KJ52 ♥A7\n> ♦Q963 ♣K84 and opened.",
        "> I held KJ52 A7\n> Q963 K84",
    ],
)
def test_hands_as_people_post_them(cli, text):
    assert read_hand(text).dotted == HAND
    assert [row["hand"] for row in rows_of(cli("count", "--format", "csv", stdin=text))] == [HAND]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("You hold: ♠ K-J-5-2 ♥ A-7 ♦ Q-9-6-3 ♣ K-8", "12 cards"),
        ("You hold ♠ KJ5 and ♥ A7, so bid", "no whole hand is found"),
    ],
)
def test_a_refusal_names_the_true_cause(text, cause):
    with pytest.raises(BridgeError, match=cause):
        read_hand(text)
