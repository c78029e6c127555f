"""ACBL Live's page for a board or for a pair: tables whose rows each have a handviewer link and a result.

The link has the hands and the names. Its auction is made up to reach the contract, so it is not kept.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import unquote

from bridge.board import Result
from bridge.deal import Seat
from bridge.formats.bbo import link
from bridge.formats.pbn.result_rows import result_in, scoring_in, stated_in
from bridge.formats.played import with_results
from bridge.formats.records import Aside, Fault, Found, Lines

SIGNATURE = re.compile(r"(?s)<a [^<>]*handviewer\.html\?[^<>]*Final Contract:")
_SUITS = {"spades": "S", "hearts": "H", "diams": "D", "clubs": "C"}  # by the class of an empty element
_SIDE = re.compile(r"^(\d*)\s*(N-?S|E-?W)\b")  # in a heading: whose scores follow
_EVENT = re.compile(r"Event:</b>\s*([^<]*?)(?:, (\w{3} \d\d?, \d{4}))?\s*</p>")


class _Row(NamedTuple):
    line: int
    table: int  # its number on the page
    link: str
    cells: dict[str, str]  # by heading
    pair: str  # whose page it is, if anyone's
    side: str  # whose score it shows


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[_Row] = []
        self._headings: list[str] = []
        self._cells: list[str] = []
        self._tables, self._line, self._text, self._link, self._whose = 0, 0, "", "", ("", "NS")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        found = {name: value or "" for name, value in attrs}
        if tag == "table":
            self._tables, self._headings = self._tables + 1, []
        elif tag == "tr":
            self._cells, self._link, self._line = [], "", self.getpos()[0]
        elif tag in ("td", "th", "h4"):
            self._text = ""
        elif link.SIGNATURE.search(found.get("href", "")):
            self._link = found["href"]
        self._text += _SUITS.get(found.get("class", "").partition(" ")[0], "")

    def handle_data(self, data: str) -> None:
        self._text += data

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th"):
            (self._cells if tag == "td" else self._headings).append(" ".join(self._text.split()))
        elif tag == "h4" and (found := _SIDE.match(self._text.strip())):
            self._whose = found[1], found[2].replace("-", "")
        elif tag == "tr" and self._link:
            cells = dict(zip(self._headings, self._cells, strict=False))
            self.rows.append(_Row(self._line, self._tables, self._link, cells, *self._whose))


def read(lines: Lines, _: Seat | None = None) -> Iterator[Found]:
    every, page = list(lines), _Page()
    yield Aside([number for number, _ in every])
    try:
        page.feed("\n".join(line for _, line in every))
    except (AssertionError, ValueError):  # as the parser reports a bad "<![" or character number
        yield Fault(every[page.getpos()[0] - 1][0], "the page cannot be read from here on")
    tables: dict[
        str, int
    ] = {}  # where each link was first met, since a board's page lists it again for East-West
    for row in page.rows:
        address = row.link.partition("&p=")[0]
        if tables.setdefault(address, row.table) == row.table:
            record, players = link.deal_alone(address)
            record = record._replace(line=every[row.line - 1][0], tags=_tags(row))
            yield with_results(record, [_result(row, players)])


def _result(row: _Row, players: tuple[str, ...]) -> Result:
    cells = dict(row.cells)
    plus, minus = (cells.pop(name, "").strip("*") for name in ("Plus", "Minus"))
    score = cells.pop("Score", "").strip("*") or plus or (minus and f"-{minus.lstrip('-')}")
    numbers = [row.pair] * bool(row.pair) + re.findall(
        r"(?:^|vs\.) ?(\d+) ?-", cells.get("Pairs") or cells.get("Vs", "")
    )
    pairs = zip(
        (row.side, "EW" if row.side == "NS" else "NS"), numbers if len(numbers) == 2 else (), strict=False
    )
    stated = stated_in(
        [*cells.items(), (f"{row.side} score", score), *((f"{side} pair", each) for side, each in pairs)]
    )
    return result_in(stated, players=players)


def _tags(row: _Row) -> tuple[tuple[str, str], ...]:
    tags = {"Scoring": scoring_in(row.cells)}
    if found := _EVENT.search(unquote(row.link)):
        tags["Event"] = found[1]
        with suppress(ValueError):
            tags["Date"] = f"{datetime.strptime(found[2] or '', '%b %d, %Y'):%Y.%m.%d}"
    return tuple(tag for tag in tags.items() if tag[1])
