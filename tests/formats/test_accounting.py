"""No deal is silently lost or turned."""

import json
import random
import re
from itertools import product
from typing import NamedTuple

import pytest

from bridge.deal import Deal
from bridge.formats import read_deals
from tests import corpus
from tests.cli.test_boards import CLUB
from tests.formats.test_files import DEALS, HANDS, LIN, STRING, TAG, VIEWER, E, N, S, W, read
from tests.formats.writers import WRAPPERS, WRITERS, written
from tests.support import DATA, deal_of, vectors


@pytest.mark.parametrize("case", vectors("reading/cases.tsv"), ids=lambda case: case["file"])
def test_each_kind(case):
    path = DATA / "reading" / case["file"]
    deals, errors, _ = read(path.read_bytes())
    found = [[str(board or ""), *(hand or "" for hand in hands)] for board, _, _, hands in deals]
    assert bool(errors) == (case["outcome"] == "report") or case["outcome"] == "read or report"
    if errors and case["outcome"] != "report":
        assert all(deal in corpus.expected(path) for deal in found)
    else:
        assert found == corpus.expected(path)
    assert case["conditions"] in (
        "",
        " ".join(f"{dealer or ''}/{side or ''}" for _, dealer, side, _ in deals),
    )


# Messages that name only the first line of a stretch: the rest of a document, or one run of unread cards.
ONWARD = re.compile("from here on|lines up to|cut short, or a }|suits with no labels|labelled suits")
# Three hands imply the fourth, or (in DLM) the check digits are blind to a swap.
UNCHECKED = "bri", "blind dup", "rbn", "dlm"


class Place(NamedTuple):
    """Where a deal was written."""

    deal: Deal
    board: int
    start: int
    end: int


def places(name, deals, offset=0, boards_before=0):
    start = offset + WRAPPERS.get(name, "%s").index("%s")
    for board, deal in enumerate(deals, 1):
        yield Place(deal, boards_before + board, start, start := start + len(WRITERS[name](deal, board)))


def damaged(text, rng):
    """The text cut short, or with a character lost, swapped or changed; and how much of it is still there."""
    at = rng.randrange(len(text) - 1)
    return rng.choice(
        [
            (text[:at], at),
            (text[:at] + text[at + 1 :], len(text)),
            (text[:at] + text[at + 1] + text[at] + text[at + 2 :], len(text)),
            (text[:at] + rng.choice('A5x.,;|"{[ \n') + text[at + 1 :], len(text)),
        ]
    )


def concerns(message, place, text):
    """Whether a message names the deal's board or one of its lines, or gives up on a part that holds it."""
    first, last = (text.count("\n", 0, at) + 1 for at in (place.start, place.end - 1))
    if f"board {place.board} is missing" in message or message.endswith(f"after board {place.board - 1}"):
        return True
    if line := re.match(r"line (\d+)\b", message):
        is_onward = ONWARD.search(message)
        return first <= int(line[1]) <= last or bool(is_onward and int(line[1]) <= last)
    return message.startswith((f"board {place.board}:", "no deals found"))


def is_accounted(places, reading, text, *, redundant=True):
    """Whether each deal comes back with its own cards, in whichever seats, or has a message about its place."""
    found, errors, notes = reading
    unsaid = [place for place in places if not any(concerns(each, place, text) for each in errors + notes)]
    if not redundant:  # nothing in the format tells one card from another
        return len(found) >= len(unsaid)
    cards = [{hand for hand in hands if hand} for *_, hands in found]
    return all(
        # A card turned to x, or a hand lost whole from the end, leaves nothing to tell by.
        any(
            len(own & {hand.dotted for hand in place.deal.hands}) >= len(own) - ("x" in "".join(own)) * 2
            for own in cards
        )
        for place in unsaid
    )


@pytest.mark.parametrize(
    ("message", "verdict"),
    [
        ("line 2: bad", True),
        ("board 2: bad", True),
        ("line 1: bad", False),
        ("board 3: bad", False),
        ("bad", False),
    ],
)
def test_only_a_message_about_its_place_accounts_for_a_lost_deal(message, verdict):
    text = written("line", DEALS)
    first, _, third = read(text)[0]
    assert is_accounted(places("line", DEALS), ([first, third], [message], []), text) == verdict


@pytest.mark.parametrize("name", WRITERS)
def test_damage_loses_nothing_silently(name):
    rng = random.Random(name)
    for _ in range(80):
        deals = [deal_of(rng.sample(range(52), 52)) for _ in range(3)]
        text, size = damaged(written(name, deals), rng)
        found, errors, _ = reading = read(text)
        if name == "bri" and errors and not found:
            continue  # damage to the first record makes it pass for DUP: all is refused, under wrong numbers
        begun = [place for place in places(name, deals) if size > place.end - 12]
        assert is_accounted(begun, reading, text, redundant=name not in UNCHECKED), text


def test_joined_files_lose_nothing_silently():
    heads, tails = ({name: written(name, part) for name in WRITERS} for part in (DEALS[:2], DEALS[2:]))
    for (one, head), (other, tail) in product(heads.items(), tails.items()):
        both = [*places(one, DEALS[:2]), *places(other, DEALS[2:], len(head), 2)]
        assert is_accounted(both, read(head + tail), head + tail), (one, other)


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        (f"Dealer North. Both sides vulnerable.\n{STRING}", [(None, "N", "All")]),
        (f"Board 3  West deals  North-South game\n{STRING}", [(3, "W", "NS")]),
        (f"South\xa0dealer\nWest was a stranger.\n{'':14}{N}\n{W:28}{E}\n{'':14}{S}", [(None, "S", None)]),
        (f"Love all; dealer East\n{STRING}", [(None, "E", "None")]),
        (f"South dealer North-South vulnerable\n{STRING}", [(None, "S", "NS")]),
        (f"#4 W/Both {STRING}\n{STRING} Dealer: S, Vul: E/W", [(4, "W", "All"), (None, "S", "EW")]),
        (f"{STRING}\nEast dealer\n\n\n{STRING}\nWest dealer", [(None, "E", None), (None, "W", None)]),
        (f"{'':14}South\n{'':14}{S}\n{E:28}{W}\n{'':14}{N}", [(None, None, None)]),
        (
            f"Club night\n\n,,\nVUL.\tw\tBd #\tN\te\ts\tNorth HCP\nboth\t{W}\t7.0\t{N}\t{E}\t{S}\t17\n\t\t",
            [(7, None, "All")],
        ),
        (f'North,Dealer,Distribution\nSmith,West,"{STRING}"', [(None, "W", None)]),
        (
            "Board,Seat,Hand\n" + "".join(f"2,{s},{h}\n" for s, h in zip("WSEN", HANDS[::-1], strict=True)),
            [(2, None, None)],
        ),
        (
            "Board,North,,,,East,,,,South,,,,West,,,\n"
            + ",♠,♥,♦,♣" * 4
            + "\n5,"
            + ",".join(HANDS).replace(".", ","),
            [(5, None, None)],
        ),
        (
            json.dumps(
                {
                    "boards": [
                        {
                            "board": 2,
                            "hands": {
                                s: dict(zip("SHDC", h.split("."), strict=True))
                                for s, h in zip("NESW", HANDS, strict=True)
                            },
                        }
                    ]
                },
                indent=1,
            ),
            [(2, None, None)],
        ),
        (
            json.dumps(
                {
                    "Dealer": "south",
                    "hands": [{"seat": s, "cards": h} for s, h in zip("NESW", HANDS, strict=True)],
                }
            ),
            [(None, "S", None)],
        ),
        (f'{VIEWER}n={LIN["N"]}&a=1n(>14 "nt")&e={LIN["E"]}&s={LIN["S"]}&b=2', [(2, "N", "None")]),
        (",".join(HANDS).replace(".", ",") + ",1.0,N/-", [(1, "N", "None")]),
    ],
)
def test_what_is_named_wins(text, facts):
    assert read(text)[:2] == ([(*each, HANDS) for each in facts], [])


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (f'[Vulnerable "Red"]{TAG}', 'the vulnerability "Red" is not understood'),
        (f"Dealer: Itä\n{STRING}", 'the dealer "ITÄ" is not understood'),
        (f'{TAG}\n[Board "2"]\n[Deal "N:- - - -"]', "line 4: board 2 has no deal"),
        (f"Board 1\n\nBoard 2\n{STRING}", "line 1: board 1 has no deal"),
        ('[Board "3"][Deal "N:A.K.. K.A.. ..AK. ...AK"]', "board 3: 2 cards to a hand, so it has no counts"),
    ],
)
def test_notes(text, note):
    deals, errors, notes = read(text)
    assert (len(deals), errors, len(notes)) == (1, [], 1)
    assert note in notes[0]


def test_json_in_a_saved_page_among_scraps():
    script = "var n = dt;\nN\ndt\nfunction f(e){return e.a.b.c}\n" * 7000
    page = f"<html><script>{script}var data = {written('acbl', DEALS)};</script></html>"
    assert read(page) == read(written("acbl", DEALS))
    assert read(f"<script>{script[:999]}</script>")[0] == []


def test_xml_expands_nothing():
    text = written("usebio", DEALS)
    assert len(read(f'<!DOCTYPE USEBIO SYSTEM "http://localhost:1/a.dtd">{text}')[0]) == 3
    assert "never expanded" in read(f'<!DOCTYPE USEBIO [<!ENTITY a "b">]>{text}')[1][0]


@pytest.mark.parametrize("form", ["csv", "json"])
def test_our_own_rows_read_back(cli, tmp_path, form):
    extra = tmp_path / "more.pbn"
    extra.write_text(
        f'[Deal "E:A... - K... -"]\n\n[Board "=A"]{TAG}\n[Deal "N:{N} - - -"]\n\n[Deal "N:- {E} - -"]'
    )
    flags = "-m", "hcp,zar", "--tricks", *(["--explain"] if form == "json" else [])
    assert cli("boards", CLUB, extra, *flags, "-o", tmp_path / f"out.{form}").status == 0
    back = read_deals(tmp_path / f"out.{form}")
    assert [deal[:4] for deal in back] == [deal[:4] for file in (CLUB, extra) for deal in read_deals(file)]


def test_count_reads_a_table(cli, tmp_path):
    file = tmp_path / "class.csv"
    file.write_text(f"Lesson 3\nName;Board;Hand;Score;hcp\n=Ann;1;{N};-420;16\n;;;;\nBo;2;{E[:-1]};50;9\n")
    status, out, err = cli("count", "--file", file, "--keep", "-m", "hcp", "--format", "csv")
    assert (status, out) == (1, f"Name,Board,Score,hcp-given,hand,hcp\n'=Ann,1,-420,16,{N},17\n")
    assert err.startswith("line 5: 12 cards")
    reversed_suits = "Clubs,Diamonds,Hearts,Spades\n" + ",".join(N.split(".")[::-1])
    assert cli("count", "-m", "hcp", "--format", "csv", stdin=reversed_suits).out == f"hand,hcp\n{N},17\n"


@pytest.mark.parametrize(
    ("labels", "honours"),
    [("♠ ♥ ♦ ♣", "AKDW"), ("♠ ♥ ♦ ♣", "EKDB"), ("♠ ♥ ♦ ♣", "AHVB"), ("S- H- D- C-", "AKQJ")],
)
def test_spaced_diagrams(labels, honours):
    north, east, south, west = (
        [
            f"{label.replace('-', ' -')} {' '.join(ranks.translate(str.maketrans('AKQJ', honours)))}"
            for label, ranks in zip(labels.split(), hand.split("."), strict=True)
        ]
        for hand in HANDS
    )
    rows = [*(("", each) for each in north), *((f"{a:32}", b) for a, b in zip(west, east, strict=True))]
    text = "\n".join(f"{left:16}{right}" for left, right in [*rows, *(("", each) for each in south)])
    assert read(f"{text}\n\nEast and West were vulnerable.")[:2] == ([(None, None, "EW", HANDS)], [])


@pytest.mark.parametrize("write", [str, lambda hand: "S {} H {} D {} C {}".format(*hand.split("."))])
def test_hands_under_unknown_headings_are_not_lost(write):
    cells = ",".join(map(write, HANDS))
    assert "line 2: this looks like cards" in read(f"Board,North,Itä,Etelä,Länsi\n4,{cells}")[1][0]
    assert read(f"Board,Dealer (seat),Nord,Ost,Süd,West\n4,W,{cells}")[:2] == ([(4, "W", None, HANDS)], [])
