"""Reading BBO's LIN: a stream of tag|value| pairs, with no official definition."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple
from urllib.parse import unquote

from bridge.board import Result
from bridge.deal import SEATS, FourHands, Seat, clockwise
from bridge.decoding import decode
from bridge.errors import CardCountError, CardFormatError, quote
from bridge.formats.bbo.table import TableRecord, read_outcome
from bridge.formats.hands.holdings import tidy
from bridge.formats.hands.sightings import all_hands
from bridge.formats.played import with_results, without_hands
from bridge.formats.records import (
    SIZE_LIMIT,
    Aside,
    Fault,
    Found,
    Lines,
    Record,
    four_hands,
    no_deal,
    too_long,
)

OPENING = re.compile(r"\A\s*+(?:%.*\n\s*+)*+(?:vg|pn|qx|md|st|mn|ah|rs|rh|sv|nt|pg|bt)\|", re.IGNORECASE)
SIGNATURE = re.compile(r"(?:^|\|)(?:md|qx)\|", re.IGNORECASE | re.MULTILINE)

ORDER = clockwise(Seat.SOUTH)  # of the hands, and of the dealers 1 to 4
_DEALERS = dict(zip("1234", ORDER, strict=True))
_ADDS_CARDS = "0"  # in place of the dealer: this md adds to the diagram shown
ROOMS = {"o": "Open", "c": "Closed"}  # by the letter that begins a qx, in the order of an rs
_SCORING = {"I": "IMP", "P": "MP", "B": "BAM"}
_OF_THE_TABLE = {"mb", "an", "pc", "mc", "ub", "up"}
_WANTED = {"qx", "pn", "md", "sv", "ah", "mn", "vg", "rs", *_OF_THE_TABLE}
_CHAT = {"nt", "at"}  # their values are passed over even if they look like tags
_QUOTING = {*_CHAT, "an"}  # a hand in these is talk, and not a deal that was missed
_SUIT_MARK = re.compile(r"[!@][SHDC]|[♠♥♦♣]|\w\.\w*\.\w*\.", re.IGNORECASE)
_TAGS = _WANTED | _CHAT
_NUMBER = re.compile(r"\b(?:board|bd|deal|hand)\W{0,3}(\d{1,9})\b|(?:^|[ #])(\d{1,3})$", re.IGNORECASE)


class _Pair(NamedTuple):
    lines: range
    tag: str
    value: str
    is_closed: bool = True  # by a bar


@dataclass
class _Match:
    """The heading of a vugraph file."""

    scoring: str = ""
    first: int | None = None  # the board that `outcomes` begin with
    outcomes: list[str] = field(default_factory=list)  # of each board's open room, then its closed room
    names: Sequence[str] = ()  # of the open room's players, then the closed room's
    games: list["_Game"] = field(
        default_factory=list
    )  # that wait to see whether their other room is recorded

    def outcome(self, board: int | None, room: str) -> str:
        if board is None or not room:
            return ""
        self.first = board if self.first is None else self.first
        place = 2 * (board - self.first) + (room == ROOMS["c"])
        return self.outcomes[place] if 0 <= place < len(self.outcomes) else ""

    def take(self, game: "_Game") -> Iterator[Found]:
        self.games.append(game)
        if len(self.games) > len(self.outcomes) + bool(self.outcomes):
            yield from (each for held in self.games for each in held.records())
            self.games = []

    def finish(self) -> Iterator[Found]:
        """The games that wait. A result that is only in the list goes with its board's deal, from the other room."""
        games, self.games = self.games, []
        dealt = {(game.number, game.room) for game in games if game.diagrams}
        listed: dict[int | None, list[Result]] = {}
        for place, text in enumerate(
            self.outcomes if self.first is not None and any(room for _, room in dealt) else ()
        ):
            number, room = (self.first or 0) + place // 2, list(ROOMS.values())[place % 2]
            if (number, room) not in dealt and (result := read_outcome(text)) != Result():
                south, west, north, east = self.names[place % 2 * 4 :][:4] or [""] * 4
                listed.setdefault(number, []).append(
                    result._replace(room=room, players=(north, east, south, west))
                )
        for game in games:
            if (
                game.diagrams
                or not game.room
                or game.number not in {number for number, _ in dealt} | listed.keys()
            ):
                yield from game.records(listed.pop(game.number, []) if game.diagrams else ())
        yield from (without_hands(games[0].line, number, (), results) for number, results in listed.items())


def _match(vg: str) -> _Match:
    _title, _segment, scoring, first, *_ = [part.strip() for part in vg.split(",")] + [""] * 3
    return _Match(_SCORING.get(scoring.upper(), ""), int(first) if re.fullmatch(r"\d{1,9}", first) else None)


@dataclass
class _Game:
    qx: str | None = None
    line: int = 0  # of its md, or until there is one, of its qx
    is_cut: bool = False
    lines: list[int] = field(default_factory=list)  # that hold its cards
    diagrams: list[str] = field(default_factory=list)  # the md, then those that add cards to it
    others: dict[str, str] = field(default_factory=dict)  # by PBN's names
    table: TableRecord = field(default_factory=TableRecord)
    own_match: _Match | None = None  # from an rs between its qx and its md
    stated: Result = field(default_factory=Result)  # by an rs, or by the page that it is on
    scoring: str = ""
    before: dict[str, str] = field(default_factory=dict)  # sv and ah, by where they stand beside the md
    after: dict[str, str] = field(default_factory=dict)

    @property
    def number(self) -> int | None:
        found = re.match(r"[a-z]?(\d{1,9})\b", self.qx or "", re.IGNORECASE)
        return int(found[1]) if found else None

    @property
    def room(self) -> str:
        return ROOMS.get((self.qx or "")[:1].lower(), "")

    def keep(self, tag: str, value: str) -> None:
        (self.after if self.diagrams else self.before)[tag] = value

    def successor(self) -> "_Game":
        """The next game, for an md with no qx or pn before it. A tag on both sides of this md was that game's."""
        return _Game(before={tag: self.after[tag] for tag in self.after if tag in self.before})

    def records(self, other_rooms: Sequence[Result] = ()) -> Iterator[Found]:
        tags = self.after | self.before
        board = int(tags["ah"]) if "ah" in tags else self.number
        if self.diagrams:
            digit = self.diagrams[0][0]
            dealer = _DEALERS.get(digit, None if digit == _ADDS_CARDS else Seat.SOUTH)
            vulnerable = (tags["sv"] or "-") if "sv" in tags else None
            hands = partial(_hands, self.diagrams, is_cut=self.is_cut)
            results = [*self._results(dealer or Seat.NORTH), *other_rooms]
            others = self.others | {"PlayedCards": self.table.played_cards}
            if other_rooms and not results[1:]:  # a board's tags are those of its first result
                others = {"Event": others.get("Event", "")}
            others["Scoring"] = self.scoring if results else ""
            filled = tuple((name, text) for name, text in others.items() if text)
            yield with_results(
                Record(self.line, hands, board, dealer, vulnerable, filled, self.lines), results
            )
        elif board is not None:
            yield no_deal(self.line, board)

    def _results(self, dealer: Seat) -> list[Result]:
        """Its table's result, if it has one. A mere hand record calls every board the open room's."""
        players = tuple(self.others.get(str(seat), "") for seat in SEATS)
        result = self.table.result(dealer, self.stated)
        is_seated = any(players) and self.room == ROOMS["c"]
        return [result._replace(players=players, room=self.room)] if is_seated or result != Result() else []


def read(lines: Lines, _: Seat | None = None, stated: Result | None = None) -> Iterator[Found]:
    """The deals of a file or a link. `stated` is what the page around a link says of its result."""
    game, match, any_diagram = _Game(), _Match(), False
    event = ""
    names: list[str] = []  # for the next md; a vugraph file has eight names, for all its boards
    for pair in _pairs(lines):
        if not isinstance(pair, _Pair):
            yield pair
            continue
        lines_of, tag, value, is_closed = pair
        line = lines_of[0]
        if tag in _OF_THE_TABLE:
            game.table.take(tag, value)
            continue
        if tag == "qx" or (tag == "pn" and game.diagrams and game.qx is None):
            yield from match.take(game)
            game = _Game(value if tag == "qx" else None, line)
        if tag == "pn":
            names = [name.strip() for name in value.split(",")]
            match.names = (
                [name * (name not in map(str, SEATS)) for name in names] if len(names) == 8 else match.names
            )
        elif tag == "mn":
            event = value
        elif tag == "vg":
            if game.diagrams:
                yield from match.take(game)
                game = _Game()
            yield from match.finish()
            event, match = value.partition(",")[0], _match(value)
        elif tag == "rs" and game.qx and not game.diagrams:
            game.own_match = _Match(match.scoring, outcomes=value.split(","))
        elif tag == "rs":
            match.outcomes = value.split(",")
        elif tag == "md" and not re.fullmatch("[0-4]?[, SHDCshdc]*", value):
            if value[0] != _ADDS_CARDS or not any_diagram:
                if game.diagrams:
                    yield from match.take(game)
                    game = game.successor()
                game.line, game.diagrams, any_diagram = line, [value], True
                room = names[4:] if len(names) == 8 and game.room == ROOMS["c"] else names
                game.stated = stated or read_outcome(
                    (game.own_match or match).outcome(game.number, game.room)
                )
                game.scoring = match.scoring
                game.others = {
                    str(seat): name for seat, name in zip(ORDER, room, strict=False) if name != str(seat)
                }
                game.others["Event"], names = event, names if len(names) == 8 else []
            elif 0 < len(game.diagrams) <= 52:
                game.diagrams.append(value)
            else:
                yield Fault(line, f"{quote(value)} adds cards to a diagram that is finished")
            game.lines += lines_of
            game.is_cut = not is_closed
        elif tag == "sv" and (value or is_closed):
            game.keep(tag, value)
        elif tag == "ah" and (number := _NUMBER.search(unquote(value))):
            game.keep(tag, number[1] or number[2])
    yield from match.take(game)
    yield from match.finish()


def has_commentary(data: bytes) -> bool:
    """Whether a file has any chat or commentary, which reading passes over."""
    text = "".join(decode([data]))
    return any(re.search(rf"(?i)\b{tag}\|\s*[^|\s]", text) for tag in _CHAT)


def result_of(text: str, stated: Result) -> Result:
    """What is stated of a table, with the calls and cards of its LIN."""
    table, dealer = TableRecord(), None
    for pair in _pairs([(1, text + "|")]):
        if isinstance(pair, _Pair) and pair.tag == "md":
            dealer = _DEALERS.get(pair.value[:1])
        elif isinstance(pair, _Pair) and pair.tag in _OF_THE_TABLE:
            table.take(pair.tag, pair.value)
    return table.result(dealer, stated) if dealer else stated


def _pairs(lines: Lines) -> Iterator[_Pair | Found]:
    """The wanted tags with their values. Real files lose and double bars, so a tag is known by name, not by turn."""
    tag, opened = "", 0  # the tag whose value is awaited, if any, and its line
    parts: list[str] = []  # of a value that runs over several lines
    size = 0
    for number, line in lines:
        if line.startswith("%"):
            continue
        *cells, rest = line.split("|")
        if cells and (parts or opened < number) and cells[0].strip().lower() in _TAGS:
            cells.insert(0, "")  # the value before lost its closing bar
        for cell in cells:
            if tag:
                if tag in _WANTED:
                    yield _Pair(range(opened, number + 1), tag, ("".join(parts) + cell).strip())
                if tag in _QUOTING and _may_quote_a_hand("".join(parts) + cell):
                    yield Aside(range(opened, number + 1))
                tag, parts, size = "", [], 0
            elif (name := cell.strip().lower()) in _TAGS:
                tag, opened = name, number
        if tag:
            parts.append(rest)
            size += len(rest) + 1
            if size > SIZE_LIMIT:
                yield too_long(opened, "a tag")
                tag, parts, size = "", [], 0
    if tag in _WANTED:
        yield _Pair(range(opened, number + 1), tag, "".join(parts).strip(), is_closed=False)


def _may_quote_a_hand(text: str) -> bool:
    return bool(_SUIT_MARK.search(text)) or (len(text) > 13 and any(all_hands(text)))


def _hands(diagrams: list[str], *, is_cut: bool) -> FourHands:
    hands = [[""] * 4 for _ in ORDER]
    for diagram in diagrams:
        given = re.sub("^[0-4]", "", diagram).rstrip(", ").split(",")
        if len(given) > 4:
            raise CardCountError(f"a deal has 4 hands, not {len(given)}")
        for hand, text in zip(hands, given, strict=False):
            for place, ranks in enumerate(lettered_holdings(text)):
                hand[place] += "".join(rank for rank in ranks if rank not in hand[place])
    if is_cut and len("".join(map("".join, hands))) not in (39, 52):
        raise CardCountError("the file ends in the middle of this deal")
    return four_hands(hands, ORDER[0], fill=True)


def lettered_holdings(hand: str) -> list[str]:
    """The holdings of a hand such as SAK3HQ42DC8765432."""
    unlettered, *parts = re.split("([SHDC])", hand.upper())
    if not parts and len(unlettered.split()) == 4:
        return [tidy(ranks) for ranks in unlettered.split()]
    if tidy(unlettered):
        raise CardFormatError(f"{quote(hand)} has cards with no suit letter")
    holdings = dict.fromkeys("SHDC", "")
    for letter, ranks in zip(parts[::2], parts[1::2], strict=True):
        holdings[letter] += tidy(ranks.replace("-", ""))
    return list(holdings.values())
