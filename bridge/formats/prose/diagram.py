"""Compass diagrams: North on top, West and East side by side, South below.

A *band* is hands side by side, on one line or on four lines of a suit each. A diagram is bands of 1, 2 and 1 hands,
one band of 4, or any bands whose seats are named. A *cell* is one holding with its place, and a *row* is the
cells of one suit. The *layout* counts the hands in each band, here (1, 2, 1):

                  AJ9 K9542 Q AK93                  a band of one hand, on one line
    ♠ 872                           ♠ K             a row of two cells, which begins a band of two hands
    ♥ 83                            ♥ QJ76
    ♦ A542                          ♦ K98763
    ♣ QJ84                          ♣ 75
                  QT6543 AT JT T62
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest
from typing import NamedTuple

from bridge.deal import SEAT_NAMES, SEATS, Seat
from bridge.errors import BridgeError
from bridge.formats.found import Fault
from bridge.formats.hands.holdings import tidy
from bridge.formats.hands.labels import LETTERS_TO_SIGNS, SIGNS, with_signs
from bridge.formats.hands.sightings import FEWEST
from bridge.formats.hands.typed import read_noted
from bridge.formats.prose.stated import SEAT

_WIDEST = 400  # characters in a line of a diagram
_STRAYS: dict[tuple[int, ...], str] = {(1,): "a hand on its own", (2,): "two hands side by side"}
_NOT_A_DEAL = "these cards are not laid out as a deal"
_RANKS = r"(?:(?:10|[AKQJTX2-9])++|-{1,3}|VOID)(?![\w'/-])"
_SUITS_IN_A_WORD = "".join(rf"(?:{suit}:?[AKQJTX0-9-]*+)?" for suit in "SHDC")  # S, S:AJ9 or SAJ9HK9542
_LETTERED = re.compile(rf"(?<![\w'/-])(?=[SHDC]){_SUITS_IN_A_WORD}(?![\w'/])")
_LABEL = rf"([{SIGNS}?])[ \t]{{0,3}}(?::|-(?= ?[AKQJTX1-9]))?[ \t]{{0,3}}"  # ♠, ♠: or ♠ -; a ? is a lost sign
_LABELLED = re.compile(rf"{_LABEL}((?:{_RANKS} ?)*)")
_NOT_COMPASS = "(?<!  )(?!WEST|VOID|DEAL)"  # a W or an E far from its sign is a seat
_FOREIGN = rf"{_NOT_COMPASS}(?:(?:KN|[AKRDVBHWEG])++(?:10|[TX2-9])*+(?![\w'/-]) ?)++"  # R D 9, or EKN4
_SIGNED = re.compile(rf"{_LABEL}((?:{_FOREIGN})?(?:{_RANKS} ?)*)")  # only real signs allow foreign honours
_NAMED_HAND = re.compile(r"\s*(NORTH|EAST|SOUTH|WEST|[NEW](?=:))\b\s*:?(.{13,})")  # WEST: 872 83 A542 QJ84
_GROUP = re.compile(r"[^\s|]+(?: [^\s|]+)*")  # words with single spaces between
_BARE = re.compile(rf"(?:(?:{SEAT}):? ?)??((?:{_RANKS} ?)+|(?:[AKQJTX0-9-]*+\.){{3}}[AKQJTX0-9-]*+)")
_SPADES, _UNLABELLED = 0, -1
_COMPASS = [1, 2, 1]  # the hands in each band
_FEWEST_IN_AN_ENDING = 4  # cards
_TURNS = {(1, 2, 1): (0, 3, 1, 2), (4,): (0, 1, 2, 3)}  # of each hand as it is met, clockwise from the top
Hands = list[list[str] | None]  # the four holdings of each, if it is known


class _Cell(NamedTuple):
    suit: int  # its place from spades, or _UNLABELLED
    column: int
    ranks: str


class Placed(NamedTuple):
    lines: range
    hands: Hands  # clockwise from North, or from the top if the seats are not named
    named: bool


class _Band(NamedTuple):
    first_line: int
    last_line: int
    hands: list[list[str]]
    seats: list[Seat]  # one for each hand, or none
    is_signed: bool = False  # with real suit signs, which no stray word has


class Diagrams:
    """A reader that is fed lines in capitals, and gives each diagram as it ends."""

    def __init__(self) -> None:
        self._bands: list[_Band] = []  # of the diagram being read
        self._rows: list[list[_Cell]] = []  # of the four-line band being read
        self._number, self._is_signed = 0, False  # of the line in hand
        self._start, self._labelled = 0, False  # that band's first line, and whether its suits are marked
        self._seats: list[Seat] = []  # named on the band's first line, or just above it
        self._above: list[Seat] = []  # named on the line before

    def feed(self, number: int, line: str) -> Iterator[Placed | Fault]:
        if not line.strip():
            if self._rows and not self._labelled:
                yield from self._add_row([])  # a void left blank
            return
        line = with_signs(line.expandtabs()) if len(line) <= _WIDEST else ""
        is_prose = re.search(r"\w[.,?!](?:\s|$)", line) or len(re.findall(r"[A-Z]{2,}", line)) > 8
        above, self._above = self._above, [] if is_prose else _seats_in(line)
        self._number, self._is_signed = number, bool(re.search(f"[{SIGNS}]", line))
        if named := _named_hand(line):
            yield from self._add_line(_Band(number, number, *named))
            return
        cells, seats = _cells(line, is_signed=self._is_signed)
        labelled = any(cell.suit != _UNLABELLED for cell in cells)
        if hands := _whole_hands(cells):
            seats = _choose(len(hands), seats, above)
            yield from self._add_line(_Band(number, number, hands, seats, self._is_signed))
        elif labelled or not (self._rows and self._labelled):
            if {cell.suit for cell in cells} == {_SPADES}:  # spades begin a band
                yield from self._drop_rows()
            row = [cell for cell in cells if cell.suit in (_UNLABELLED, len(self._rows))]
            if row and not self._rows:
                self._start, self._labelled, self._seats = number, labelled, _choose(len(row), seats, above)
            if row:
                yield from self._add_row(row)

    def close(self) -> Iterator[Placed | Fault]:
        """End the diagram being read: with its seats named, it may lack some hands."""
        yield from self._drop_rows()
        bands, self._bands = self._bands, []
        if not bands:
            return
        lines = range(bands[0].first_line, bands[-1].last_line + 1)
        layout = tuple(len(band.hands) for band in bands)
        hands: Hands = [hand for band in bands for hand in band.hands]
        seats = [seat for band in bands for seat, _ in zip_longest(band.seats, band.hands)]  # or None
        named = {seat: place for place, seat in enumerate(seats) if seat}
        if len(hands) == 4 and len(named) == 3 and None in seats:  # a lone S passes for a suit, not a seat
            named[(set(SEATS) - set(named)).pop()] = seats.index(None)
        cards = _cards([ranks for hand in hands for ranks in hand or ()])
        is_sure = len(hands) == 4 or all(band.is_signed for band in bands)
        if cards < (_FEWEST_IN_AN_ENDING if is_sure else FEWEST):
            return
        turns = _TURNS.get(layout, ())
        tops = {(seat.value - turn) % 4 for seat, turn in zip(seats, turns, strict=False) if seat}
        if len(named) == len(hands):
            yield Placed(lines, [hands[named[seat]] if seat in named else None for seat in SEATS], True)
        elif turns and len(tops) <= 1:  # the seats that are named agree on who sits at the top
            top = min(tops, default=0)
            yield Placed(lines, [hands[turns.index((seat - top) % 4)] for seat in range(4)], bool(tops))
        elif cards >= FEWEST:
            seen = _STRAYS.get(layout, f"{len(hands)} hands")
            cause = f"they seem to be {seen}; name each seat above its hand"
            yield Fault(lines[0], f"{_NOT_A_DEAL}: {cause}", lines)

    def _add_line(self, band: _Band) -> Iterator[Placed | Fault]:
        """Add a band of one line, which ends any unfinished band of four."""
        yield from self._drop_rows()
        self._above = []
        yield from self._add_band(band)

    def _add_row(self, row: list[_Cell]) -> Iterator[Placed | Fault]:
        self._rows.append(row)
        if len(self._rows) == 4:
            rows, self._rows, self._above = self._rows, [], []
            columns = [cell.column for cell in max(rows, key=len)]
            hands = [[""] * 4 for _ in columns]
            for suit, cells in enumerate(rows):
                for place, (_, column, ranks) in enumerate(cells):
                    if len(cells) < len(columns):  # beside a blank void, only its column tells whose it is
                        distances = [abs(column - each) for each in columns]
                        place = distances.index(min(distances))
                    hands[place][suit] += ranks
            seats = self._seats if len(self._seats) == len(hands) else []
            yield from self._add_band(_Band(self._start, self._number, hands, seats, self._is_signed))

    def _drop_rows(self) -> Iterator[Fault]:
        rows, self._rows = self._rows, []
        if _cards([cell.ranks for row in rows for cell in row]) >= FEWEST:
            lines = range(self._start, self._number)
            yield Fault(self._start, f"{_NOT_A_DEAL}: a suit seems to be missing", lines)

    def _add_band(self, band: _Band) -> Iterator[Placed | Fault]:
        layout = [len(each.hands) for each in (*self._bands, band)]
        seats = [seat for each in (*self._bands, band) for seat in each.seats]
        named = len(set(seats)) == len(seats) >= sum(layout) - 1 and len(seats) > 0
        if layout != _COMPASS[: len(layout)] and not named:
            yield from self.close()
        self._bands.append(band)
        if sum(len(each.hands) for each in self._bands) >= 4:
            yield from self.close()


def _named_hand(line: str) -> tuple[list[list[str]], list[Seat]] | None:
    """The hand and the seat of a line that has just those, in English."""
    if named := _NAMED_HAND.fullmatch(line):
        with suppress(BridgeError):
            hand, foreign = read_noted(named[2], among_words=False)
            return None if foreign else ([list(hand.holdings)], [SEAT_NAMES[named[1]]])
    return None


def _cells(line: str, *, is_signed: bool) -> tuple[list[_Cell], list[Seat]]:
    """The holdings on a line, the labelled ones if there are any; and the seats that it names."""
    groups = ((group.start(), _BARE.fullmatch(group[0])) for group in _GROUP.finditer(line))
    bare = [_Cell(_UNLABELLED, column, found[1]) for column, found in groups if found and found[1] != "..."]
    if not is_signed and not _whole_hands(bare):  # before a whole hand, S is a seat
        line = _LETTERED.sub(lambda word: word[0].translate(LETTERS_TO_SIGNS), line)
    labelled = (_SIGNED if is_signed else _LABELLED).finditer(line)
    cells = (_Cell(SIGNS.find(found[1]), found.start(), found[2]) for found in labelled)
    return [cell for cell in cells if cell.suit != _UNLABELLED or cell.ranks] or bare, _seats_in(line)


def _seats_in(line: str) -> list[Seat]:
    line = _SIGNED.sub(" ", line)  # where a W or an E is an honour
    return [SEAT_NAMES[word] for word in re.findall(rf"(?<![\w/-])(?:{SEAT})(?![\w/-])", line)]


def _choose(hands: int, *named: list[Seat]) -> list[Seat]:
    return next((seats for seats in named if len(seats) == hands), [])


def _whole_hands(cells: list[_Cell]) -> list[list[str]]:
    """The hands of a line that holds all their suits; none if it holds one suit of each."""
    if len({suit for suit, _, _ in cells}) >= 3:
        hands: list[dict[int, str]] = []
        for suit, _, ranks in cells:
            if not hands or suit <= max(hands[-1]):
                hands.append({})
            hands[-1][suit] = ranks
        return [[hand.get(suit, "") for suit in range(4)] for hand in hands if any(hand.values())]
    split = [
        ranks.split(".") if "." in ranks else ranks.split() for suit, _, ranks in cells if suit < _SPADES
    ]
    return [hand for hand in split if len(hand) == 4 and any(len(tidy(ranks)) > 1 for ranks in hand)]


def _cards(holdings: list[str]) -> int:
    return sum(len(tidy(ranks)) for ranks in holdings)
