import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bridge import Board, BridgeError
from bridge.deal import cycle
from bridge.formats import read_boards, write_boards
from bridge.formats.writing import WRITABLE
from tests.cli.test_boards import CLUB
from tests.formats.test_files import DEALS, MD, STRING, TAG
from tests.formats.writers import WRITERS
from tests.support import deal_of

GAME = f"""% A heading
{{Before

the game}}
[Event "Café \\"Pairs\\""]
[Date "2026.01.02"]
[Board "7"]
[North "Ann"]
[Dealer "S"]
[Vulnerable "Both"]
{TAG}[Odd "kept"] ; a remark
[Auction "S"]
2S =1= X {{bold}} 4S AP
[Note "1:weak"]
[Play "W"]
DA DQ D3 DT

[Room "Closed"]
"""


def boards(text):
    return list(read_boards(io.StringIO(text)))


def converted(cli, text, *flags):
    status, out, err = cli("boards", "-", *flags, stdin=text)
    assert status == 0, err
    return out.replace("\r", ""), err


@pytest.mark.parametrize("name", WRITABLE)
@settings(max_examples=15)
@given(st.lists(st.permutations(range(52)), min_size=1, max_size=3), st.integers(1, 90))
def test_there_and_back(name, orders, first):
    numbers = range(1 if name == "bri" else first, 99)
    deals = [
        deal_of(order, board=n, dealer=cycle(n)[0], vulnerable=cycle(n)[1])
        for order, n in zip(orders, numbers, strict=False)
    ]
    write_boards(deals, file := io.BytesIO(), name, on_note=pytest.fail)
    back = read_boards(io.BytesIO(file.getvalue()), on_note=pytest.fail)
    assert [board.deal[:4] for board in back] == [deal[:4] for deal in deals]


@pytest.mark.parametrize(("name", "size"), [("bri", 128), ("dup", 146)])
def test_against_the_plain_writers(name, size):
    write_boards(DEALS[:1], file := io.StringIO(), name)
    assert file.getvalue()[:size] == WRITERS[name](DEALS[0], 1)[:size]


def test_every_dup_record_has_its_control_bytes():
    write_boards([DEALS[0]._replace(board=number) for number in (1, 2)], file := io.StringIO(), "dup")
    assert [file.getvalue()[end - 10 : end] for end in (156, 312)] == ["YN1  0 02 "] * 2


@pytest.mark.parametrize("name", ["bri", "dup", "blind dup"])
@pytest.mark.parametrize("place", [5, 78, 90, 127, 130])
def test_damage_at_the_start_does_not_change_the_format(name, place):
    text = WRITERS[name](DEALS[0], 1) * 4
    damaged = io.StringIO(f"{text[:place]}\x05{text[place + 1 :]}")
    found = [board.deal for board in read_boards(damaged, on_error=lambda _: None)]
    assert [(deal.board, deal.hands) for deal in found[-2:]] == [(3, DEALS[0].hands), (4, DEALS[0].hands)]


def test_endplay_reads_our_lin(cli):
    from endplay.parsers import lin

    theirs = lin.loads(cli("boards", CLUB, "--format", "lin").out)
    assert [(each.board_num, each.deal.to_pbn()[2:].split()) for each in theirs] == [
        (deal.board, [hand.dotted for hand in deal.hands]) for deal, *_ in read_boards(CLUB)
    ]


def test_pbn_keeps_its_heading_or_everything(cli, tmp_path):
    out, err = converted(cli, GAME, "--format", "pbn")
    assert dict(boards(out)[0].tags) == {"Event": 'Café "Pairs"', "Date": "2026.01.02"}
    assert (err.count("\n"), err.endswith("; --keep keeps them\n")) == (1, True)
    assert err in converted(cli, GAME, "-o", tmp_path / "a.pbn")[1]
    assert converted(cli, GAME, "--format", "pbn", "--keep")[0].endswith(GAME)


def test_kept_text_follows_the_flags(cli):
    second = f'\n[Event "#"]\n[Board "9"]\n{TAG}[Odd "too"]\n'
    out, _ = converted(
        cli, GAME + second, "--format", "pbn", "--keep", "--board", "8-12", "--renumber", "--seats", "NS"
    )
    ((deal, tags, *_),) = boards(out)
    assert (deal.board, list(map(bool, deal.hands))) == (1, [True, False, True, False])
    assert dict(tags) == {"Event": 'Café "Pairs"', "Odd": "too"}


def test_lin_keeps_what_it_can(cli):
    out, err = converted(cli, GAME, "--format", "lin")
    assert "pn|,,Ann,|" in out and "mb|2S|mb|d|mb|4S|mb|p|mb|p|mb|p|pg" in out
    assert (err.count("\n"), "the date" in err, "the play" in err, "names" in err) == (1, True, True, False)
    lin = f"pn|A,B,C,D|md|1{MD}|mb|1N|mb|p|pc|SA|"
    back, _ = converted(cli, converted(cli, lin, "--format", "pbn", "--keep")[0], "--format", "lin")
    assert "pn|A,B,C,D|" in back and "mb|1N|mb|p|pc|SA|" in back


@pytest.mark.parametrize("name", ["pbn", "lin"])
def test_text_stays_text(name):
    nasty = f'#x"]\n[Deal "{STRING}"]\\|md|1{MD}|,'
    write_boards([Board(DEALS[0], (("Event", nasty), ("North", nasty)))], file := io.StringIO(), name)
    (board,) = read_boards(io.StringIO(file.getvalue()), on_error=lambda _: None)
    assert board.deal.hands == DEALS[0].hands
    assert '#x"]' in dict(board.tags)["North"]


@pytest.mark.parametrize("name", ["bri", "dup", "dlm"])
def test_what_a_machine_cannot_take(cli, name):
    status, out, err = cli("boards", CLUB, "--board", "1-3,5", "--format", name)
    assert (status, out, "board 5 after board 3" in err) == (1, "", True)
    status, out, err = cli("boards", CLUB, "--board", "1-3,5", "--renumber", "--format", name)
    assert (status, len(boards(out)), "board 4: this format has no dealer" in err) == (0, 4, True)
    with pytest.raises(BridgeError, match=r"board 1: .* four whole hands"):
        write_boards([DEALS[0]._replace(hands=(None,) * 4)], io.BytesIO(), name)


@pytest.mark.parametrize(
    ("tags", "north", "par"),
    [
        (
            '[DoubleDummyTricks "23332a3332aaaabaaaab"][OptimumScore "EW 430"][ParContract "EW 3N+1"]',
            (2, 3, 3, 3, 2),
            (-430, ("EW 3N+1",)),
        ),
        (
            '[Ability "N:63456 E:7A986 S:63456 W:7A986"][Minimax "6HDE800"]',
            (6, 3, 4, 5, 6),
            (800, ("E 6HX",)),
        ),
        (
            '[DoubleDummyTricks "1811118111819a8819a8"][OptimumScore "NS -100"]',
            (None, 8, None, None, None),
            (-100, ()),
        ),
        (
            '[OptimumResultTable "Result;Declarer;Denomination\\2R"]\n9 N H\n6 E H\n6 N NT\n',
            (None, None, 9, None, None),
            None,
        ),
    ],
)
def test_a_file_s_own_results(tags, north, par):
    (board,) = boards(TAG + tags)
    assert (board.tricks[0], board.par) == (north, par)
    write_boards([board], file := io.StringIO(), keep=False)
    assert boards(file.getvalue())[0][2:4] == board[2:4]


def test_solving(cli):
    wrong = '[DoubleDummyTricks "23332a3332aaaabaaaab"]'
    text = f'[Board "1"][Dealer "N"][Vulnerable "NS"]\n{TAG}{wrong}\n\n[Board "2"][Deal "N:AJ9.K9542.Q.AK93 - - -"]'
    out, err = converted(cli, text, "--solve", "--keep", "--format", "pbn")
    assert "board 1: the file disagrees" in err and "board 2 is not solved" in err
    assert out.count("DoubleDummyTricks") == 1
    north, *_, lone = json.loads(converted(cli, out, "--dd", "--format", "json")[0])
    assert (north["dd-S"], north["par"], north["par-contracts"], lone["dd-S"]) == (12, 1100, "EW 7DX-5", None)
    assert "Estimate: 7♦x is a sacrifice" in converted(cli, out, "--dd")[0]
    assert "Double-dummy" not in converted(cli, out)[0]
