"""Compass diagrams: North on top, West and East side by side, South below.

A *band* is hands side by side, on one line or on four lines of a suit each. A diagram is bands of 1, 2 and 1 hands,
one band of 4, or any bands whose seats are named.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bridge.deal import SEAT_NAMES, SEATS, Seat
from bridge.formats.holdings import tidy
from bridge.formats.labels import LETTERS_TO_SIGNS, SIGNS, with_signs
from bridge.formats.records import Fault

SEAT = "NORTH|EAST|SOUTH|WEST|[NESW]"
_WIDEST = 400
_RANKS = r"(?:(?:10|[AKQJTX2-9])++|-{1,3}|VOID)(?![\w'/-])"
_LETTERED = re.compile(
    r"(?<![\w'/-])(?=[SHDC])" + "".join(rf"(?:{suit}:?[AKQJTX0-9-]*+)?" for suit in "SHDC") + r"(?![\w'/])"
)
_LABELLED = re.compile(rf"([{SIGNS}?])[ \t]{{0,3}}:?[ \t]{{0,3}}((?:{_RANKS} ?)*)")
_GROUP = re.compile(r"[^\s|]+(?: [^\s|]+)*")  # words with single spaces between
_BARE = re.compile(rf"(?:(?:{SEAT}):? ?)??((?:{_RANKS} ?)+|(?:[AKQJTX0-9-]*+\.){{3}}[AKQJTX0-9-]*+)")
_UNLABELLED = -1
_COMPASS = [1, 2, 1]  # the hands in each band
_FEWEST_REPORTED = 10  # cards; fewer are taken for commentary


class _Cell(NamedTuple):
    suit: int  # its place from spades, or _UNLABELLED
    column: int
    ranks: str


class Placed(NamedTuple):
    line: int
    hands: Sequence[Sequence[str] | None]  # clockwise from North, or from the top if the seats are not named
    named: bool


class _Band(NamedTuple):
    line: int
    hands: list[list[str]]
    seats: list[Seat]  # one for each hand, or none


class Diagrams:
    """Takes lines in capitals, and gives each diagram as it ends."""

    def __init__(self) -> None:
        self._bands: list[_Band] = []
        self._rows: list[list[_Cell]] = []  # of the four-line band being read
        self._start, self._labelled = 0, False  # that band's first line, and whether its suits are marked
        self._seats: list[Seat] = []  # named on the band's first line, or just above it
        self._above: list[Seat] = []  # named on the line before

    def feed(self, number: int, line: str) -> Iterator[Placed | Fault]:
        if not line.strip():
            if self._rows and not self._labelled:
                yield from self._add_row([])  # a void left blank
            return
        line = with_signs(line.expandtabs()) if len(line) <= _WIDEST else ""
        above, self._above = self._above, _seats_in(line)
        groups = ((group.start(), _BARE.fullmatch(group[0])) for group in _GROUP.finditer(line))
        bare = [
            _Cell(_UNLABELLED, column, found[1]) for column, found in groups if found and found[1] != "..."
        ]
        if not re.search(f"[{SIGNS}]", line) and not _whole_hands(bare):  # before a whole hand, S is a seat
            line = _LETTERED.sub(lambda word: word[0].translate(LETTERS_TO_SIGNS), line)
        seats = _seats_in(line)
        cells = [_Cell(SIGNS.find(cell[1]), cell.start(), cell[2]) for cell in _LABELLED.finditer(line)]
        cells = [cell for cell in cells if cell.suit != _UNLABELLED or cell.ranks] or bare
        labelled = any(cell.suit != _UNLABELLED for cell in cells)
        if hands := _whole_hands(cells):
            yield from self._drop_rows()
            self._above = []
            yield from self._add_band(_Band(number, hands, _choose(len(hands), seats, above)))
        elif labelled or not (self._rows and self._labelled):
            if {cell.suit for cell in cells} == {0}:  # spades begin a band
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
        hands = [hand for band in bands for hand in band.hands]
        seats = [seat for band in bands for seat in band.seats]
        if len(hands) == 4 and len(seats) == len(set(seats)) == 3:  # a lone S passes for a suit, not a seat
            seats = [seat for band in bands for seat in band.seats or set(SEATS) - set(seats)]
        layout = [len(band.hands) for band in bands]
        if hands and len(set(seats)) == len(hands):
            yield Placed(
                bands[0].line, [hands[seats.index(seat)] if seat in seats else None for seat in SEATS], True
            )
        elif layout == _COMPASS:
            yield Placed(bands[0].line, [hands[0], hands[2], hands[3], hands[1]], False)
        elif layout == [4]:
            yield Placed(bands[0].line, hands, False)
        elif hands:
            yield from _stray(bands[0].line, [ranks for hand in hands for ranks in hand])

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
            yield from self._add_band(
                _Band(self._start, hands, self._seats if len(self._seats) == len(hands) else [])
            )

    def _drop_rows(self) -> Iterator[Fault]:
        rows, self._rows = self._rows, []
        yield from _stray(self._start, [cell.ranks for row in rows for cell in row])

    def _add_band(self, band: _Band) -> Iterator[Placed | Fault]:
        layout = [len(each.hands) for each in (*self._bands, band)]
        seats = [seat for each in (*self._bands, band) for seat in each.seats]
        named = len(set(seats)) == len(seats) >= sum(layout) - 1 and len(seats) > 0
        if layout != _COMPASS[: len(layout)] and not named:
            yield from self.close()
        self._bands.append(band)
        if sum(len(each.hands) for each in self._bands) >= 4:
            yield from self.close()


def _seats_in(line: str) -> list[Seat]:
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
    split = [ranks.split(".") if "." in ranks else ranks.split() for suit, _, ranks in cells if suit < 0]
    return [hand for hand in split if len(hand) == 4 and any(len(tidy(ranks)) != 1 for ranks in hand)]


def _stray(line: int, holdings: list[str]) -> Iterator[Fault]:
    if sum(len(tidy(ranks)) for ranks in holdings) >= _FEWEST_REPORTED:
        yield Fault(line, "these cards are not laid out as a deal")
