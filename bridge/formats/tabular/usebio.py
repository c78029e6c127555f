"""USEBIO, the XML of results services. Its DTD is never fetched, and no entity is expanded."""

import re
from collections.abc import Iterator
from typing import NoReturn
from xml.parsers import expat

from bridge.deal import Seat
from bridge.formats.found import Fault, Found, Lines
from bridge.formats.tabular.headings import read_headings
from bridge.formats.tabular.rows import Row, records

SIGNATURE = re.compile(r"<(?:USEBIO|HANDSET|!DOCTYPE\s+USEBIO)\b", re.IGNORECASE)
_SUITS = "SPADES", "HEARTS", "DIAMONDS", "CLUBS"
_OF_THE_BOARD = "BOARD_NUMBER", "DEALER", "VULNERABILITY", "VULNERABLE"
_OF_THE_FILE = {"EVENT_DESCRIPTION": "Event", "CLUB_NAME": "Site", "DATE": "Date"}


def read(lines: Lines, first: Seat | None = None) -> Iterator[Found]:
    return records(_Reader().rows(lines), first)


class _Reader:
    def __init__(self) -> None:
        self._line = self._board_line = 0
        self._text: list[str] = []
        self._file: dict[str, str] = {}
        self._board: dict[str, str] = {}
        self._hand: dict[str, str] = {}
        self._found: list[Row | Found] = []
        self._in_handset = False

    def rows(self, lines: Lines) -> Iterator[Row | Found]:
        parser, started = expat.ParserCreate(), False
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.EntityDeclHandler = self._text.append, _no_entities
        try:
            for number, line in lines:
                self._line = number
                started = started or line.lstrip().startswith("<")
                if started:  # a bare & in a name is common, and no reason to lose the deals
                    parser.Parse(re.sub(r"&(?!(?:amp|lt|gt|quot|apos|#\w+);)", "&amp;", line.strip()) + "\n")
                yield from self._found
                self._found.clear()
            parser.Parse("", True)
        except expat.ExpatError as error:
            yield from self._found
            cause = str(error).partition(":")[0]
            yield Fault(
                self._line, f"the XML cannot be read from here on: {cause}", [each for each, _ in lines]
            )

    def _start(self, name: str, _: object) -> None:
        self._text.clear()
        self._in_handset |= name.upper() == "HANDSET"
        if name.upper() == "BOARD":
            self._board, self._hand, self._board_line = {}, {}, self._line

    def _end(self, name: str) -> None:
        name, text = name.upper(), "".join(self._text).strip()
        if name in _OF_THE_FILE:
            self._file.setdefault(_OF_THE_FILE[name], text)
        elif name in _OF_THE_BOARD:
            self._board[name] = text
        elif name in ("DIRECTION", *_SUITS):
            self._hand[name] = text
        elif name == "HAND":
            seat = self._hand.get("DIRECTION", "")
            if read_headings((seat,))[0].seat is None or seat in self._board:
                self._found.append(Fault(self._line, "this hand's DIRECTION is not a seat, or comes twice"))
            self._board.setdefault(seat, ".".join(self._hand.get(suit, "") for suit in _SUITS))
            self._hand = {}
        elif name == "HANDSET":
            self._in_handset = False
        elif name == "BOARD" and (self._in_handset or self._board.keys() - _OF_THE_BOARD):  # not only results
            fields = self._file | self._board
            lines = range(self._board_line, self._line + 1)
            self._found.append(Row(lines, read_headings(tuple(fields)), list(fields.values())))


def _no_entities(*_: object) -> NoReturn:
    raise expat.ExpatError("it declares entities, which are never expanded")
