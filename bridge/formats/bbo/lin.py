"""BBO's LIN: a stream of tag|value| pairs, with no official definition."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple
from urllib.parse import unquote

from bridge.board import Board
from bridge.cards import holdings_of
from bridge.deal import FourHands, Seat, Vulnerability, clockwise
from bridge.errors import CardCountError, CardFormatError, printable, quote
from bridge.formats.found import (
    SIZE_LIMIT,
    Aside,
    Fault,
    Found,
    Lines,
    OnNote,
    Record,
    as_numbered,
    four_hands,
    no_deal,
    too_long,
)
from bridge.formats.hands.holdings import tidy

OPENING = re.compile(r"\A\s*+(?:%.*\n\s*+)*+(?:vg|pn|qx|md|st|mn|ah|rs|rh|sv|nt|pg|bt)\|", re.IGNORECASE)
SIGNATURE = re.compile(r"(?:^|\|)(?:md|qx)\|", re.IGNORECASE | re.MULTILINE)

_ORDER = clockwise(Seat.SOUTH)  # of the hands, and of the dealers 1 to 4
_DEALERS = dict(zip("1234", _ORDER, strict=True))
_ADDS_CARDS = "0"  # in place of the dealer: this md adds to the diagram shown
_SIDES = dict(zip(Vulnerability, "oneb", strict=True))
_WANTED = {"qx", "pn", "md", "sv", "ah", "mn", "vg", "mb", "pc"}
_CALLS = {"P": "Pass", "D": "X", "R": "XX"}
HOLDS = {"Event", "Auction", "PlayedCards", *map(str, _ORDER)}
_FREE_TEXT = {"nt", "at", "an"}  # their values are passed over even if they look like tags
_CHAT = "nt", "at"
_SUIT_MARK = re.compile(r"[!@][SHDC]|[♠♥♦♣]|\w\.\w*\.\w*\.", re.IGNORECASE)  # chat with one discusses hands
_TAGS = _WANTED | _FREE_TEXT
_NUMBER = re.compile(r"\b(?:board|bd|deal|hand)\W{0,3}(\d{1,9})\b|(?:^|[ #])(\d{1,3})$", re.IGNORECASE)


class _Pair(NamedTuple):
    lines: range
    tag: str
    value: str
    is_closed: bool = True  # by a bar


@dataclass
class _Game:
    qx: str | None = None
    line: int = 0  # of its md, or until there is one, of its qx
    is_cut: bool = False
    lines: list[int] = field(default_factory=list)  # that hold its cards
    diagrams: list[str] = field(default_factory=list)  # the md, then those that add cards to it
    others: dict[str, str] = field(default_factory=dict)  # by PBN's names
    calls: list[str] = field(default_factory=list)
    played: list[str] = field(default_factory=list)
    before: dict[str, str] = field(default_factory=dict)  # sv and ah, by where they stand beside the md
    after: dict[str, str] = field(default_factory=dict)

    def keep(self, tag: str, value: str) -> None:
        (self.after if self.diagrams else self.before)[tag] = value

    def successor(self) -> "_Game":
        """The next game, for an md with no qx or pn before it. A tag on both sides of this md was that game's."""
        return _Game(before={tag: self.after[tag] for tag in self.after if tag in self.before})

    def records(self) -> Iterator[Found]:
        tags = self.after | self.before
        number = re.match(r"[a-z]?(\d{1,9})\b", self.qx or "", re.IGNORECASE)
        board = tags.get("ah") or (number[1] if number else None)
        if self.diagrams:
            digit = self.diagrams[0][0]
            dealer = _DEALERS.get(digit, None if digit == _ADDS_CARDS else Seat.SOUTH)
            vulnerable = (tags["sv"] or "-") if "sv" in tags else None
            hands = partial(_hands, self.diagrams, is_cut=self.is_cut)
            others = tuple((name, text) for name, text in self.others.items() if text)
            others += (("PlayedCards", " ".join(self.played)),) if self.played else ()
            rounds = (" ".join(self.calls[start : start + 4]) for start in range(0, len(self.calls), 4))
            auction = "\n".join([f'[Auction "{dealer.letter}"]', *rounds]) if dealer and self.calls else ""
            yield Record(self.line, hands, board, dealer, vulnerable, others, self.lines, auction)
        elif board:
            yield no_deal(self.line, int(board))


def read(lines: Lines, _: Seat | None = None) -> Iterator[Found]:
    game, any_diagram = _Game(), False
    event = ""
    names: list[str] = []  # for the next md; a vugraph file has eight names, for all its boards
    for pair in _pairs(lines):
        if not isinstance(pair, _Pair):
            yield pair
            continue
        lines_of, tag, value, is_closed = pair
        line = lines_of[0]
        if tag == "qx" or (tag == "pn" and game.diagrams and game.qx is None):
            yield from game.records()
            game = _Game(value if tag == "qx" else None, line)
        if tag == "pn":
            names = [name.strip() for name in value.split(",")]
        elif tag in ("mn", "vg"):
            event = value.partition(",")[0] if tag == "vg" else value
        elif tag == "mb":
            calls = re.findall(r"[1-7][SHDCN]|[PDR]", value.upper())
            game.calls += [_CALLS.get(call, call.replace("N", "NT")) for call in calls]
        elif tag == "pc":
            game.played += re.findall(r"[SHDC][AKQJT2-9]", value.upper())
        elif tag == "md" and not re.fullmatch("[0-4]?[, SHDCshdc]*", value):
            if value[0] != _ADDS_CARDS or not any_diagram:
                if game.diagrams:
                    yield from game.records()
                    game = game.successor()
                game.line, game.diagrams, any_diagram = line, [value], True
                room = names[4:] if len(names) == 8 and (game.qx or "").lower().startswith("c") else names
                game.others = {
                    str(seat): name for seat, name in zip(_ORDER, room, strict=False) if name != str(seat)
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
    yield from game.records()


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
                elif _SUIT_MARK.search("".join(parts) + cell) and tag in _CHAT:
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


def _hands(diagrams: list[str], *, is_cut: bool) -> FourHands:
    hands = [[""] * 4 for _ in _ORDER]
    for diagram in diagrams:
        given = re.sub("^[0-4]", "", diagram).rstrip(", ").split(",")
        if len(given) > 4:
            raise CardCountError(f"a deal has 4 hands, not {len(given)}")
        for hand, text in zip(hands, given, strict=False):
            for place, ranks in enumerate(lettered_holdings(text)):
                hand[place] += "".join(rank for rank in ranks if rank not in hand[place])
    if is_cut and len("".join(map("".join, hands))) not in (39, 52):
        raise CardCountError("the file ends in the middle of this deal")
    return four_hands(hands, _ORDER[0], fill=True)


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


def write(boards: Iterable[Board], _: OnNote) -> Iterator[str]:
    """A hand record, a board on each line. LIN cannot escape a bar, or a comma in a name."""
    for deal, tags, _tricks, _par, pbn in boards:
        board, dealer, vulnerable = as_numbered(deal)
        given = {name: printable(text).replace("|", "/") for name, text in tags}
        holdings = (holdings_of(hand.bits if (hand := deal.hand(seat)) else 0) for seat in _ORDER)
        hands = ",".join("S{}H{}D{}C{}".format(*each) for each in holdings)
        pairs = [
            ("qx", f"o{board}"),
            ("pn", ",".join(given.get(str(seat), "").replace(",", "") for seat in _ORDER)),
            *([("mn", given["Event"])] if "Event" in given else []),
            ("md", f"{_ORDER.index(dealer) + 1}{hands}"),
            *[("rh", ""), ("ah", f"Board {board}"), ("sv", _SIDES[vulnerable])],
            *(("mb", call) for call in _calls(pbn, dealer)),
            *(("pc", card) for card in given.get("PlayedCards", "").split()),
        ]
        yield "".join(f"{tag}|{value}|" for tag, value in pairs) + "pg||\n"


def _calls(pbn: str, dealer: Seat) -> list[str]:
    """The calls of a PBN auction, less its notes and comments. AP is "all pass"."""
    auction = re.search(rf'\[Auction "{dealer.letter}"\]([^\[]*)', re.sub(r"\{[^}]*+\}?|;.*", " ", pbn))
    section = auction[1].partition("\n\n")[0].upper() if auction else ""
    words = re.findall(r"(?<![=$\w])(?:[1-7][SHDCN]|PASS|AP|XX?)", section)
    letters = {name.upper(): letter.lower() for letter, name in _CALLS.items()}
    calls = [letters.get(word, word) for word in words if word != "AP"]
    while "AP" in words and (len(calls) < 4 or calls[-3:] != ["p"] * 3):
        calls.append("p")
    return calls
