import io
import random

import pytest
from endplay.parsers import pbn as their_pbn
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.tables import played
from bridge import Auction, Board, Call, Contract, Result, Seat
from bridge.formats import read_boards, write_boards
from bridge.formats.pbn.recording import as_pbn
from bridge.play import checked
from tests.test_play import AUCTION, DEAL, HANDS, cards

HEAD = f'[Board "1"]\n[Dealer "N"]\n[Vulnerable "NS"]\n[Deal "{HANDS}"]\n'
WORDS = st.text('ab é♠"\\#{};[]%=:-', max_size=8).map(str.strip).filter(lambda text: text != "-")


def read(text):
    errors = []
    boards = list(read_boards(io.StringIO(text), on_error=errors.append, check_results=True))
    return boards, list(map(str, errors))


def outcomes(text):
    [board], errors = read(HEAD + text)
    assert errors == []
    return [(each.contract, each.tricks, each.score, each.adjusted) for each in board.results]


def saved(*boards):
    write_boards(boards, file := io.StringIO())
    return file.getvalue().replace("\r", "")


@st.composite
def tables(draw):
    result = played(
        DEAL, random.Random(draw(st.integers(0, 999))), draw(st.sampled_from([0, 1, 6, 8, 51, 52]))
    )
    calls = [Call(call, draw(st.booleans()), draw(WORDS)) for call in result.auction.calls[:3]]
    return result._replace(
        auction=Auction([*calls, *result.auction.calls[3:]]),
        players=draw(st.tuples(WORDS, WORDS, WORDS, WORDS)),
        room=draw(st.sampled_from(["", "Open", "Closed"])),
        faults=draw(st.sampled_from([(), ('"Deal" is damaged',)])),
    )


ROWS = st.builds(
    lambda **parts: Result(**parts),
    contract=st.sampled_from([None, Contract("3NTxx:W"), Contract("4S")]),
    tricks=st.none() | st.integers(1, 13),
    score=st.sampled_from([None, 0, -50, 620]),
    lead=st.sampled_from([None, *cards("SA")]),
    players=st.tuples(WORDS, WORDS, WORDS, WORDS),
    pairs=st.tuples(st.sampled_from(["1", "2 A"]), WORDS),
    adjusted=st.sampled_from(["", "A=="]),
)


@settings(max_examples=60)
@given(st.lists(tables() | ROWS, min_size=1, max_size=3) | st.lists(ROWS, min_size=1, max_size=3))
def test_round_trip(results):
    expected = repr(
        tuple(checked(each, DEAL) for each in results)
    )  # which shows alerts, as equality does not
    board = Board(DEAL, pbn=as_pbn(DEAL, results))
    assert repr(board.results) == expected
    [again] = read_boards(io.StringIO(saved(board)))
    assert repr(again.results) == expected


@pytest.mark.parametrize("count", [0, 1, 6, 8, 11, 52])
def test_endplay_reads_each_table(count):
    results = [played(DEAL, random.Random(seed), count)._replace(room="Open") for seed in range(12)]
    theirs = their_pbn.loads(saved(Board(DEAL, pbn=as_pbn(DEAL, results))))
    for ours, board in zip(results, theirs, strict=True):
        assert (board.info.North, board.info.Room, len(board.auction)) == (
            "North A",
            "Open",
            len(ours.auction.calls),
        )
        assert cards(" ".join(card.suit.name[0] + card.rank.abbr for card in board.play)) == ours.play
        assert board.contract.level == (ours.contract.level if ours.contract else 0)


def test_sections_with_marks_notes_and_comments():
    [board], errors = read(
        HEAD.replace('[Dealer "N"]\n', "")
        + '[Auction "W"] - 1h! =1= {a [long\n\none} pass\n% aside\n1S $1 Pass ; weak\n4S=2= AP\n[Note "1:five"]\n'
        '[Note "2:"]\n[Play "W"]\nCQ =1= CA C5 C2\n- SA SK -\n*\n[Note "1:top"]\n'
    )
    [result] = board.results
    assert (errors, board.deal.dealer, result.auction) == ([], Seat.NORTH, AUCTION)
    assert [(call, call.explanation) for call in result.auction.calls if call.alert] == [
        ("1H", "five"),
        ("4S", ""),
    ]
    assert result.play == cards("CQ CA C5 C2 SA SK")


def test_a_second_table_has_no_deal_and_another_board_is_not_one():
    [board], _ = read(
        HEAD + '[North "North A"]\n[Contract "3NR"]\n[Declarer "W"]\n[Result "NS 5"]\n\n'
        '[North "#"]\n[Contract "Pass"]\n\n[Board "2"]\n[Contract "7C"]\n\n[Contract "6C"]\n'
    )
    assert [(each.players[0], each.contract, each.score) for each in board.results] == [
        ("North A", "3NTxx:W", 200),
        ("North A", None, 0),
    ]


def test_placeholders_are_no_result():
    assert outcomes('[North "?"]\n[Contract "?"]\n[Declarer ""]\n[Result "?"]\n[Auction "N"]\n') == []


def test_a_bare_score_is_declarers():
    assert outcomes('[Contract "1c"]\n[Declarer "E"]\n[Result "^7"]\n[Score "70"]\n') == [
        ("1C:E", 7, -70, "")
    ]


def test_score_table():
    assert outcomes(
        '[ScoreTable "+PairId_NS\\2R;Contract\\4L;Declarer;Result;Score_NS;Score_EW"]\n'
        '1 2N E 8 - "120" 2 Pass - - "0" -\n3 4SX {long} N\n9 - 200\n4 - - - 60% 40%\n5 NP - - 0 0\n6 - - - - -\n'
    ) == [
        ("2NT:E", 8, -120, ""),
        (None, None, 0, ""),
        ("4Sx:N", 9, -200, ""),
        (None, None, None, "60% 40%"),
        (None, None, None, "NP"),
        (None, None, None, ""),
    ]


def test_names_with_no_quotes():
    [board], errors = read(
        HEAD + '[ScoreTable "Contract;Score_NS;Names_NS;Names_EW"]\nPASS PASS Van Dam - Li  Fox-Ng\n'
    )
    assert (errors, board.results) == (
        [],
        (Result(score=0, players=("Van Dam", "Fox", "Li", "Ng"), passed_out=True),),
    )


def test_damage_costs_only_itself():
    text = HEAD + '[Contract "4S"]\n[Declarer "S"]\n[Result "10"]\n[Auction "N"]\n1H Pass 1C AP\n\n'
    text += '[Contract "?"]\n[ScoreTable "Contract;Declarer;Result"]\n4S S\n4S S 9\n'
    [board], errors = read(text)
    assert [(each.auction, each.score) for each in board.results] == [
        (Auction("1H P"), 620),
        (None, None),
        (None, -100),
    ]
    assert errors[0].startswith(
        "line 8, board 1: result 1: the auction is damaged: call 3, South's 1C, is insufficient"
    )
    assert errors[1:] == ["line 13, board 1: result 2: a ScoreTable row has 2 cells for 3 columns"]
    assert len(list(read_boards(io.StringIO(text)))) == 1


def test_played_cards_tag():
    [board], _ = read(HEAD + '[PlayedCards "CQ CA C5"]\n[Auction "N"]\n1H Pass 1S Pass\n4S AP\n')
    assert board.results[0].play == cards("CQ CA C5")
    assert '[PlayedCards "CQ CA C5"]' in as_pbn(DEAL, board.results)


def test_other_programs_double_dummy_tags():
    [board], errors = read(
        HEAD
        + '[OptimumScore "NS -420 EW 420"]\n[OptimumResultTable "Declarer;Denomination\\2R;Result\\2R"]\n'
        "N NT 9 N S ? {not solved}\n; hearts\nN H 8 N D 3\n"
        '[OptimumOpeningLeadTable "Leader;Denomination;Result;S;H;D;C"]\n'
        "W NT 4 872 83 A542 QJ8\nE S 2 K QJ76 K98763 7\n"
    )
    assert (errors, board.par.score, board.tricks[0]) == ([], -420, (9, None, 8, 3, None))


@pytest.mark.parametrize("before", [1, 200])
def test_utf8_is_declared_for_a_later_board(before):
    text = saved(*[Board(DEAL)] * before, Board(DEAL, (("North", "Zoë"),)))
    assert "charset=UTF-8" in text.partition("[")[0]
    assert len(read(text)[0]) == before + 1
    assert "charset" not in saved(Board(DEAL), Board(DEAL))


def test_a_mark_in_the_middle_is_not_the_end():
    [board], [error] = read(HEAD + '[Auction "N"]\n1NT Pass 2C* Pass 2D AP\n')
    assert board.results[0].auction == Auction("1NT P 2C")
    assert '"*" is not a call' in error


def test_artificial_scores():
    table = '[ScoreTable "Contract;Score_NS;MP_NS"]\n- ^10 4\n- 0 ^6\n'
    assert outcomes(table) == [(None, None, None, "^10"), (None, None, None, "^6")]


def test_a_game_that_is_also_a_row_is_one_table():
    game = '[Contract "4S"]\n[Declarer "S"]\n[Result "10"]\n'
    table = '[ScoreTable "Contract;Declarer;Result"]\n4S S 9\n4S S 10\n'
    assert outcomes(game + table) == [("4S:S", 9, -100, ""), ("4S:S", 10, 620, "")]
