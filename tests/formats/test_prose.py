"""Deals among words: what stands around the cards changes neither them, nor their seats, nor the facts."""

import io
from itertools import zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bridge.formats import read_deals
from tests.cli.test_boards import CLUB
from tests.formats.test_files import HANDS, STRING, E, N, S, W, read
from tests.formats.writers import WRITERS
from tests.support import deal_of


def suits(hand, labels="♠♥♦♣"):
    return [f"{label} {ranks}" for label, ranks in zip(labels, hand.split("."), strict=True)]


def beside(*columns, width=24):
    return [
        "".join(f"{cell:{width}}" for cell in row).rstrip() for row in zip_longest(*columns, fillvalue="")
    ]


def compass(top, left, right, bottom, centre=(), between=()):
    return "\n".join(
        [*beside([], top), *between, *beside(left, centre, right), *between, *beside([], bottom)]
    )


def turned(label):
    """The diagram with South on top, each hand labelled by `label(seat, rows)`."""
    return compass(*map(label, ("South", "East", "West", "North"), map(suits, (S, E, W, N))))


def in_a_row(above=(), below=()):
    return "\n".join(
        beside(*([*above[n : n + 1], *suits(hand), *below[n : n + 1]] for n, hand in enumerate((S, W, N, E))))
    )


PLAIN = compass(*map(suits, (N, W, E, S)))
SOUTH_FIRST = "South", "West", "North", "East"
AUCTION = ["West  North  East  South", "      1♠     X     2♣", "3♦    X      XX    4H", "All pass"]
PROSE = [
    "We thought this one was bad, but board 9 was worse.",
    "The bidding would be easier if South dealt.",
    "We had a deal much like it with nobody vulnerable last week.",
    "On the next one, board 9, we went down.",
    "Board 9 was worse. East dealt.",
    "Unlike yesterday, both vulnerable.",
    "Most pairs stopped in game and wrote down\n620.",
    "It was just the same as when\nSouth dealt.",
    "It went as it had on\nboard 12",
    "West led the ♠K, declarer won the ♥A and ran the ♦Q.",
    "West led the ♠K",
    "South to play",
    "South must win",
    "4♠ by South",
    "Declarer: South",
    "Lead: ♠4",
    "A difficult hand.",
    "Last night at the club",
    "North and South were a new pair",
    "The auction went 1♠-2♥-3♦-4♣",
    "1♠ 2♥ 3♦ 4♣",
    "\n".join(AUCTION),
    "North 7 9 8 8 7\nSouth 7 9 8 8 7\nEast 6 4 5 5 6\nWest 6 4 5 5 6",
    "-" * 30,
    "",
]


@pytest.mark.parametrize("cards", [STRING, PLAIN], ids=["line", "diagram"])
@pytest.mark.parametrize(
    "heading",
    [
        "Board 7 (S, E-W)",
        "Board 7 S E-W",
        "Board 7 - South - E/W",
        "Board 7: Dealer South, E-W",
        "## Board 7 - Dealer South - EW vul",
        "**Board 7**\n**Dealer:** South\n**Vul:** E-W",
        "- Board: 7\n- Dealer: S\n- Vulnerable: East-West",
        "| Board | 7 |\n|---|---|\n| Dealer | South |\n| Vul | EW |",
        "<h2>Board 7</h2>\n<p>Dealer&nbsp;South<br> E–W vulnerable</p>",
        "Board\xa07\u202fDealer\u2009South E\u2011W\xa0vulnerable",
        "Spring Cup, Board 7, South deals, East-West game",
        "Board 7. South dealer. East and West vulnerable. Opening lead: king of hearts",
        "Board 7 (open room) · IMPs · Dlr S · Vul E/W",
        "# Board 7\n\nBoard 7, dealt by South with E-W vulnerable",
        "Dealer South\nE-W vulnerable\nBoard 7",
        "Board 7: a slam that nobody at our club could bid\nRubber bridge; dealer South; E-W game.",
        "Board 7. South dealer. E-W vulnerable. The auction was over in a very few seconds.",
        "Donne 7\nDonneur : Sud\nVulnérabilité : E-O",
        "Spel 7, gever Zuid, OW kwetsbaar",
        "Board 7  Teiler: Süd  Gefahr: O/W",
        "Spel 7 Z/OW",
    ],
)
def test_headings(heading, cards):
    assert read(f"{heading}\n{cards}")[:2] == ([(7, "S", "EW", HANDS)], [])


@pytest.mark.parametrize("words", PROSE)
@pytest.mark.parametrize("layout", ["{heading}\n{words}\n\n{cards}", "{heading}\n{cards}\n\n{words}"])
def test_prose_changes_nothing(layout, words):
    named = turned(lambda seat, rows: [seat, *rows])
    text = layout.format(heading="Board 4\nDealer West, N-S vulnerable", words=words, cards=named)
    assert read(f"{text}\n\n{text}") == ([(4, "W", "NS", HANDS)] * 2, [], [])


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (f"Dealer North\nEast deals\n{STRING}", 'the dealer is given as "N" and "E"'),
        (f"Vul: None\n{STRING} Vul: Both", 'the vulnerability is given as "None" and "All"'),
        (f"Dealer North\n{PLAIN}\nEast deals", 'the dealer is given as "N" and "E"'),
        (f"Board 7a\n{STRING}", "line 1: this may give the board number"),
        (f"Dealer Etelä\n{STRING}", "line 1: this may give the dealer"),
        (f"Favourable vulnerability\n{STRING}", "line 1: this may give the vulnerability"),
        (f"This was board 9 of the final.\n{STRING}", "line 1: this may give the board number"),
        (f"{STRING}\nWe were vulnerable.", "line 2: this may give the vulnerability"),
    ],
)
def test_a_fact_in_doubt_is_left_out_and_told(text, note):
    deals, errors, notes = read(text)
    assert (deals, errors) == ([(None, None, None, HANDS)], [])
    assert note in notes[-1]


@pytest.mark.parametrize(
    "text",
    [
        turned(lambda seat, rows: [*rows, seat]),
        turned(lambda seat, rows: [f"{seat} (Smith)", *rows]),
        turned(lambda seat, rows: [f"Ann Smith ({seat})", *rows]),
        turned(lambda seat, rows: [f"**{seat}**", *rows]),
        turned(lambda seat, rows: [f"{seat * (n == 2):7}{row}" for n, row in enumerate(rows)]),
        turned(lambda seat, rows: [f"{row:12}{seat * (n == 3)}" for n, row in enumerate(rows)]),
        compass(*map(suits, (S, E, W, N)), centre=["", "E   W"]),
        compass(*map(suits, (N, W, E, S)), centre=["  N", "W   E", "  S"], between=["=" * 40]),
        "\n".join(beside(turned(lambda seat, rows: [seat, *rows]).splitlines(), AUCTION, width=70)),
        "\n".join(beside(AUCTION, turned(lambda seat, rows: [seat, *rows]).splitlines(), width=40)),
        in_a_row(below=SOUTH_FIRST),
        in_a_row(above=SOUTH_FIRST) + "\n" + "\n".join(AUCTION),
        in_a_row(above=("Sud", "Ouest", "Nord", "Est")),
        in_a_row(above=("Süd", "West", "Nord", "Ost")),
        in_a_row(above=("Sur", "Oeste", "Norte", "Este")),
        in_a_row(above=("Z", "W", "N", "O")),
        in_a_row(above=("S", "O", "N", "E")),
        in_a_row(above="SWNE"),
        in_a_row(below="SWNE"),
        "\n\n".join(
            "\n".join([*suits(hand), seat]) for seat, hand in zip(SOUTH_FIRST, (S, W, N, E), strict=True)
        ),
        f"{S} (South)\n{W} (West)\n{N} (North)\n{E} (East)",
        f"{S} South, {W} West, {N} North, {E} East",
        f"South has {S}, West has {W}, North has {N} and East has {E}",
        f"Zuid: «{S}» West: «{W}» Noord: «{N}» Oost: «{E}»",
        f"South West North East: {S} {W} {N} {E}",
        f"{S} {W} {N} {E} (S W N E)",
        f"{S} {W} {N} {E}\nSouth West North East",
        f"s {S} n {N} ,9\nw {W} e {E} ,4",
    ],
)
def test_a_stated_seat_wins(text):
    assert read(f"{text}\n\n{text}") == ([(None, None, None, HANDS)] * 2, [], [])


@pytest.mark.parametrize(
    "text",
    [
        f"{S} [E] {W} {N} {E}",
        f"{S} {W} {N} {E} (East)",
        in_a_row(above=("Etelä", "Länsi", "Pohjoinen", "Itä")),
        in_a_row(above=("South", "", "North", "")),
        in_a_row(below=("South", "", "", "")),
        compass(suits(N), ["East", *suits(E)], ["", *suits(W)], suits(S)),
        compass(["South wins", *suits(N)], *map(suits, (W, E, S))),
    ],
)
def test_seats_in_doubt_are_reported(text):
    deals, errors, _ = read(text)
    assert (deals, len(errors)) == ([], 1)


@pytest.mark.parametrize("words", ["South held {}.", "You hold {}\nWhat now?", "South: {}"])
def test_a_hand_quoted_in_the_commentary_is_no_deal(words):
    assert read(f"{PLAIN}\n\n{words.format(' '.join(suits(S)))}")[:2] == ([(None, None, None, HANDS)], [])


@pytest.mark.parametrize(
    ("labels", "side"),
    [
        ("♠♥♦♣", ["W   N   E   S", "-   1S  X   2H", "P   P   P"]),
        ("SHDC", ["W   N   E   S", "-   1S  X   2H", "P   P   P"]),
        ("♠♥♦♣", [*[""] * 4, "4♠ by South", "NT ♠ ♥ ♦ ♣", "Lead: ♣4"]),
    ],
)
def test_columns_beside_a_diagram(side, labels):
    cards = compass(*(suits(hand, labels) for hand in (N, W, E, S))).splitlines()
    assert read("\n".join(beside(cards, side, width=70)))[:2] == ([(None, None, None, HANDS)], [])


def test_an_auction_names_no_seats():
    text = "\n".join([*beside(*map(suits, HANDS)), *AUCTION])
    assert read(text)[:2] == ([(None, None, None, HANDS)], [])


@pytest.mark.parametrize("query", ["board=7&dealer=S&vul=EW", "board_no=7&dlr=south&vulnerable=e-w"])
def test_an_address(query):
    deal = STRING.replace(" ", "%20")
    for address in f"deal={deal}&{query}", f"{query}&deal={deal}":
        assert read(f"https://example.org/a.html?{address}") == ([(7, "S", "EW", HANDS)], [], [])


@pytest.mark.parametrize(
    "command",
    [
        ("boards", CLUB),
        ("boards", CLUB, "--seats", "NS"),
        ("boards", CLUB, "--seats", "W"),
        ("boards", CLUB, "--all", "--explain"),
        ("boards", CLUB, "--board", "2-3", "--solve", "--tricks"),
        ("boards", CLUB.with_name("match.lin"), "--results"),
        ("deal", "-n", "4", "--seed", "1", "--north", "hcp 10+"),
        ("deal", "-n", "3", "--seed", "1", "--lesson", "stayman", "--key"),
    ],
    ids=lambda command: " ".join(map(str, command[2:])),
)
def test_our_own_tables_read_back(cli, command):
    plain = [
        each for each in command if each not in ("--explain", "--results", "--solve", "--tricks", "--key")
    ]
    expected = read(cli(*plain, "--format", "csv").out)[0]
    assert expected
    assert read(cli(*command).out) == (list({deal[0]: deal for deal in expected}.values()), [], [])


def test_our_own_page_is_refused_once(cli):
    deals, errors, _ = read(cli("boards", CLUB, "--format", "html").out)
    assert (deals, len(errors)) == ([], 1)
    assert "printing" in errors[0]


LAYOUTS = st.sampled_from(["line", "symbols", "letters", "glued letters", "bare", "three lines"])
WORDS = st.lists(st.sampled_from(PROSE), max_size=3).map("\n".join)
ENDS = "\n", " ", ". "
DEAL = st.permutations(range(52)).map(deal_of)


@settings(max_examples=100)
@given(DEAL, LAYOUTS, WORDS, WORDS, WORDS)
def test_a_deal_in_prose_reads_the_same_or_is_reported(deal, layout, first, second, last):
    cards = WRITERS[layout](deal, 1)
    deals, errors, _ = read(f"{first}\n\nBoard 4\nDealer West, N-S vulnerable\n{second}\n{cards}{last}")
    assert deals == [(4, "W", "NS", [hand.dotted for hand in deal.hands])] or (errors and not deals)


@settings(max_examples=100)
@given(DEAL, LAYOUTS, WORDS, WORDS, st.data())
def test_a_deal_that_lacks_a_card_is_never_whole(deal, layout, before, after, data):
    cards = WRITERS[layout](deal, 1)
    at = data.draw(st.sampled_from([at for at, rank in enumerate(cards) if rank in "AKQJ98765432"]))
    errors = []
    text = f"{before}\n{cards[:at]}{cards[at + 1 :].rstrip()}{data.draw(st.sampled_from(ENDS))}{after}"
    assert not list(read_deals(io.StringIO(text), on_error=errors.append))
    assert errors
