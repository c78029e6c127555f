"""Text from solvers, generators and people: a deal on a line, or in a diagram."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from bridge.deal import SEAT_NAMES, SEATS, FourHands, Seat, Vulnerability, clockwise
from bridge.formats.diagram import SEAT, Diagrams, Placed
from bridge.formats.pbn import dotted_holdings, read_deal_string
from bridge.formats.records import Fault, Found, Lines, Note, Record, four_hands, read_vulnerable

# Any letters pass for ranks here, so that a damaged deal is reported and not overlooked.
_HAND = r"(?:[\w-]{0,26}+\.){3}[\w-]{0,26}+\.?(?![\w.])"
_DEAL_STRING = re.compile(rf"\b[NESW]: ?(?:{_HAND}|-)(?:[ \t]++(?:{_HAND}|-(?![\w-]))){{1,4}}")
_SEATED_HAND = re.compile(rf"(?:\b({SEAT})(?::[ \t]*+|[ \t]++))?(?<![\w.-])({_HAND})")
_RANKS_ONLY = re.compile(r"[.-]*+[AKQJTX0-9][AKQJTX0-9.-]*+")
_GIB_TRICKS = re.compile(r": ?[0-9A-F-]{20}")
_DDS_HEAD = re.compile(r"\s*PBN ([0-3]) ([0-3]) ")
_DDS_VULNERABLE = Vulnerability.NONE, Vulnerability.ALL, Vulnerability.NS, Vulnerability.EW
_BEN_AUCTION = re.compile(r"([NESW]) (NONE|N-S|E-W|BOTH)\b")
_CONDITIONS = re.compile(
    r"\b(?:BOARD|BD)\W{0,3}(?P<board>\d{1,9})\b|^\s*+(?P<number>\d{1,9})\.\s*$"
    rf"|\b(?:DEALER|DLR)\W{{1,3}}(?P<dealer>{SEAT})\b|\b(?P<deals>{SEAT}) DEALS\b"
    r"|\bVUL\w{0,7}\W{1,3}(?P<vulnerable>N\W?S|E\W?W|[A-Z]{3,7})\b|\b(?P<side>N\W?S|E\W?W|NONE|BOTH|ALL) VUL\w*+"
)


def read(lines: Lines, first: Seat | None = None) -> Iterator[Found]:
    """`first` is the seat of the first hand, where the text does not name it."""
    return _Reader(first).read(lines)


class _Reader:
    def __init__(self, first: Seat | None) -> None:
        self._first = first
        self._heading: list[Seat] = []  # the seats of a table's columns
        self._assumed: set[Seat] = set()
        self._conditions: dict[str, Any] = {}  # seen since the last deal
        self._diagrams = Diagrams()

    def read(self, lines: Lines) -> Iterator[Found]:
        waiting: list[Found] = []  # BEN gives dealer and vulnerability on the line after the deal
        for number, line in lines:
            line = "" if line.startswith("#") else re.sub(r"\{[^{}\"]*\}", "", line.upper())
            if waiting and isinstance(waiting[-1], Record) and (ben := _BEN_AUCTION.match(line)):
                waiting[-1] = waiting[-1]._replace(
                    dealer=SEAT_NAMES[ben[1]], vulnerable=read_vulnerable(ben[2])
                )
                continue
            yield from waiting
            if waiting := list(self._one_line(number, line) if line.count(".") >= 3 else ()):
                yield from self._placed(self._diagrams.close())
                continue
            if re.search(r"\b(?:BOARD|BD)\W{0,3}\d|^\s*+(?:\d+\.|[-=_*]{5,})\s*$", line):
                yield from self._placed(self._diagrams.close())
            line = _CONDITIONS.sub(self._keep_condition, line)
            if not self._conditions and re.search("[,;\t]", line):
                named = [SEAT_NAMES[word] for word in re.findall(r"\w+", line) if word in SEAT_NAMES]
                self._heading = named if len(named) == len(set(named)) == 4 else self._heading
            yield from self._placed(self._diagrams.feed(number, line))
        yield from waiting
        yield from self._placed(self._diagrams.close())

    def _keep_condition(self, found: re.Match[str]) -> str:
        value = found[found.lastgroup or 0]
        if found.lastgroup in ("board", "number"):
            self._conditions["board"] = int(value)
        elif found.lastgroup in ("dealer", "deals"):
            self._conditions["dealer"] = SEAT_NAMES[value]
        else:
            self._conditions["vulnerable"] = read_vulnerable(value)
        return " " * len(found[0])  # the columns of a diagram must stay where they are

    def _record(self, number: int, read: partial[FourHands]) -> Record:
        conditions, self._conditions = self._conditions, {}
        return Record(number, read, **conditions)

    def _one_line(self, number: int, line: str) -> Iterator[Found]:
        strings = list(_DEAL_STRING.finditer(line))
        hands = [] if strings else list(_SEATED_HAND.finditer(line))
        if len(hands) > 4:
            hands = [hand for hand in hands if hand[2] != "..."]
        if not strings and (
            len(hands) < 3 or sum(bool(_RANKS_ONLY.fullmatch(hand[2])) for hand in hands) < 2
        ):
            return
        _CONDITIONS.sub(self._keep_condition, line[: (strings or hands)[0].start()])
        if dds := _DDS_HEAD.match(line):
            self._conditions.update(dealer=SEATS[int(dds[1])], vulnerable=_DDS_VULNERABLE[int(dds[2])])
        for string in strings:
            yield self._record(number, partial(read_deal_string, string[0]))
        if hands:
            seats = [SEAT_NAMES[hand[1]] for hand in hands if hand[1]]
            if len(set(seats)) != 4:
                gib = _GIB_TRICKS.match(line, hands[-1].end())
                named = hands[0][1] and SEAT_NAMES[hands[0][1]]
                if not named and not self._heading:
                    yield from self._assume(Seat.WEST if gib else Seat.NORTH)
                seats = self._heading or list(
                    clockwise(named or self._first or (Seat.WEST if gib else Seat.NORTH))
                )
            yield self._record(number, partial(_dotted_hands, seats, [hand[2] for hand in hands]))

    def _assume(self, seat: Seat) -> Iterator[Note]:
        if not self._first and seat not in self._assumed:
            self._assumed.add(seat)
            yield Note(f"no seat is named, so the first hand is taken as {seat}'s; --first SEAT changes that")

    def _placed(self, found: Iterator[Placed | Fault]) -> Iterator[Found]:
        for each in found:
            if isinstance(each, Fault):
                yield each
                continue
            if not each.named:
                yield from self._assume(Seat.NORTH)
            first = Seat.NORTH if each.named else self._first or Seat.NORTH
            yield self._record(each.line, partial(four_hands, each.hands, first))


def _dotted_hands(seats: list[Seat], hands: list[str]) -> FourHands:
    ordered = [hands[seats.index(seat)] for seat in SEATS] if len(hands) == 4 else hands
    return four_hands([dotted_holdings(hand) for hand in ordered])
