"""USEBIO, the XML of results services. Its DTD is never fetched, and no entity is expanded."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import NoReturn
from xml.parsers import expat

from bridge.board import Result
from bridge.deal import Seat
from bridge.formats.pbn.result_rows import scoring_in
from bridge.formats.played import with_results, without_hands
from bridge.formats.records import Fault, Found, Lines, Note, Record, read_board
from bridge.formats.tabular.headings import read_heading, read_headings
from bridge.formats.tabular.rows import HeadedRow, records
from bridge.formats.tabular.travellers import TEAMS, Fields, Pairs, Scope, nearest, read_line

SIGNATURE = re.compile(r"<(?:USEBIO|HANDSET|!DOCTYPE\s+USEBIO)\b", re.IGNORECASE)
_SUITS = "SPADES", "HEARTS", "DIAMONDS", "CLUBS"
_OF_THE_BOARD = "BOARD_NUMBER", "DEALER", "VULNERABILITY", "VULNERABLE"
_OF_THE_FILE = {"EVENT_DESCRIPTION": "Event", "CLUB_NAME": "Site", "DATE": "Date"}
_OF_THE_MATCH = "NS_PAIR_NUMBER", "EW_PAIR_NUMBER", *TEAMS
_SCOPES = "EVENT", "SESSION", "SECTION"  # each may number its boards and pairs afresh
_MOST_HELD = 1000  # boards that wait for their travellers


@dataclass
class _Deal:
    row: HeadedRow
    scope: Scope
    tables: list[tuple[Scope, Fields]] = field(default_factory=list)


def read(lines: Lines, first: Seat | None = None) -> Iterator[Found]:
    return _Reader(first).read(lines)


class _Reader:
    """The travellers may come before the deals or after them, so both are held to the end of the document."""

    def __init__(self, first: Seat | None) -> None:
        self._first = first
        self._line = self._board_line = 0
        self._text: list[str] = []
        self._file: dict[str, str] = {}
        self._board: dict[str, str] = {}
        self._hand: dict[str, str] = {}
        self._in_handset = False
        self._open: list[Fields] = [{}]  # the children so far of each open element
        self._scope: Scope = ()
        self._scopes_opened = 0
        self._sections: dict[Scope, str] = {}  # the name of each
        self._scoring = ""
        self._names: list[str] = []  # of the pair being read
        self._pairs = Pairs()
        self._tables: list[tuple[Scope, Fields]] = []  # of the board being read
        self._travellers: defaultdict[int | str | None, list[tuple[Scope, Fields]]] = defaultdict(list)
        self._deals: defaultdict[int | str | None, list[_Deal]] = defaultdict(list)
        self._held: list[_Deal | Found] = []
        self._is_over_limit = False

    def read(self, lines: Lines) -> Iterator[Found]:
        parser, started = expat.ParserCreate(), False
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.EntityDeclHandler = self._text.append, _no_entities
        try:
            for number, line in lines:
                self._line = number
                started = started or line.lstrip().startswith("<")
                if started:  # a bare & in a name is common, and no reason to lose the deals
                    parser.Parse(re.sub(r"&(?!(?:amp|lt|gt|quot|apos|#\w+);)", "&amp;", line.strip()) + "\n")
                if len(self._held) > _MOST_HELD:
                    yield from self._release()
                    self._is_over_limit = True
            parser.Parse("", True)
            yield from self._release()
            for board, tables in () if self._is_over_limit else self._travellers.items():
                tags = (*self._file.items(), *self._scoring_tag(tables))
                yield without_hands(self._board_line, board, tags, self._results(tables))
        except expat.ExpatError as error:
            yield from self._release()
            cause = str(error).partition(":")[0]
            yield Fault(
                self._line, f"the XML cannot be read from here on: {cause}", [each for each, _ in lines]
            )

    def _release(self) -> Iterator[Found]:
        """The deals that are held, each with its traveller."""
        for number in self._deals.keys() & self._travellers.keys():
            deals = self._deals[number]
            for table in self._travellers.pop(number):
                place, *rivals = nearest(table[0], [deal.scope for deal in deals])
                if rivals:
                    yield Note("results are left out where several deals have their board's number")
                else:
                    deals[place].tables.append(table)
        if self._is_over_limit and self._travellers:
            yield Note(f"results are left out where they are over {_MOST_HELD:,} boards from their deal")
        for held in self._held:
            for each in records([held.row], self._first) if isinstance(held, _Deal) else [held]:
                if isinstance(each, Record) and isinstance(held, _Deal) and held.tables:
                    tags = each.tags + self._scoring_tag(held.tables)
                    each = with_results(each._replace(tags=tags), self._results(held.tables))
                yield each
        self._held.clear()
        self._deals.clear()

    def _scoring_tag(self, tables: list[tuple[Scope, Fields]]) -> tuple[tuple[str, str], ...]:
        return (("Scoring", form),) if (form := self._scoring or scoring_in(tables[0][1])) else ()

    def _results(self, tables: list[tuple[Scope, Fields]]) -> list[Result]:
        sections = self._sections if len(set(self._sections.values())) > 1 else {}
        return [read_line(scope, fields, self._pairs, sections.get(scope, "")) for scope, fields in tables]

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._text.clear()
        self._open.append({})
        if name.upper() in _SCOPES:
            self._scopes_opened += 1
            self._scope += (self._scopes_opened,)
            if name.upper() == "SECTION":
                before = sum(scope[:-1] == self._scope[:-1] for scope in self._sections)
                self._sections[self._scope] = attributes.get("SECTION_ID") or str(before + 1)
            self._scoring = scoring_in([attributes.get("EVENT_TYPE", "")]) or self._scoring
        elif name.upper() == "PAIR":
            self._names = []
        self._in_handset |= name.upper() == "HANDSET"
        if name.upper() == "BOARD":
            self._board, self._hand, self._tables, self._board_line = {}, {}, [], self._line

    def _end(self, name: str) -> None:
        name, text = name.upper(), "".join(self._text).strip()
        fields = self._open.pop()
        self._open[-1][name] = text
        if name in _OF_THE_FILE:
            self._file.setdefault(_OF_THE_FILE[name], _dated(text) if name == "DATE" else text)
        elif name in _SCOPES:
            self._scope = self._scope[:-1]
        elif name == "BOARD_SCORING_METHOD":
            self._scoring = scoring_in([text]) or self._scoring
        elif name == "PLAYER_NAME":
            self._names = [*self._names[:1], text]
        elif name == "PAIR":
            self._pairs.add(self._scope, fields, self._names)
        elif name == "TRAVELLER_LINE":  # in a Swiss event, the match around it has the pairs' numbers
            numbers = {tag: each[tag] for each in self._open for tag in _OF_THE_MATCH if tag in each}
            self._tables.append((self._scope, numbers | fields))
        elif name in _OF_THE_BOARD:
            self._board[name] = text
        elif name in ("DIRECTION", *_SUITS):
            self._hand[name] = text
        elif name == "HAND":
            seat = self._hand.get("DIRECTION", "")
            if read_heading(seat).seat is None or seat in self._board:
                self._held.append(Fault(self._line, "this hand's DIRECTION is not a seat, or comes twice"))
            self._board.setdefault(seat, ".".join(self._hand.get(suit, "") for suit in _SUITS))
            self._hand = {}
        elif name == "HANDSET":
            self._in_handset = False
        elif name == "BOARD":
            self._end_board()

    def _end_board(self) -> None:
        number = read_board(self._board.get("BOARD_NUMBER", ""))
        if self._in_handset or self._board.keys() - _OF_THE_BOARD:  # not only results
            fields = self._file | self._board
            lines = range(self._board_line, self._line + 1)
            deal = _Deal(
                HeadedRow(lines, read_headings(tuple(fields)), list(fields.values())),
                self._scope,
                self._tables,
            )
            self._held.append(deal)
            self._deals[number].append(deal)
        elif self._tables:
            self._travellers[number] += self._tables
        self._tables = []


def _dated(text: str) -> str:
    """A date as PBN has it. Text that is no date is left as it is."""
    # USEBIO has the day first, so 03/02/2026 is in February.
    if found := re.match(r"(\d{4}|\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d?)(?!\d)", text):
        year, month, day = map(int, found.groups() if len(found[1]) == 4 else found.groups()[::-1])
        with suppress(ValueError):
            return f"{date(year + 2000 * (year < 100), month, day):%Y.%m.%d}"
    return text


def _no_entities(*_: object) -> NoReturn:
    raise expat.ExpatError("it declares entities, which are never expanded")
