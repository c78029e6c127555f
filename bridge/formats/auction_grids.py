"""An auction pasted as a grid: a column for each seat, under its heading."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import NamedTuple

from bridge.auction import ALL_PASS, PASS, WORD, Auction, Call
from bridge.deal import SEAT_NAMES, SEATS, Seat, clockwise
from bridge.errors import BridgeError, quote
from bridge.formats.remarks import as_meaning, marked, without_footnotes

DASHES = "-\u2010-\u2015\u2212\ufe58\ufe63\uff0d"  # to go first in a class of characters
AWAITED = "?"
_CELL = re.compile(rf"(?P<call>{WORD})(?P<stars>\**)(?: ?\((?P<note>[^()]+)\))?")
_ROLES = {"YOU": "S", "ME": "S", "LHO": "W", "PARTNER": "N", "PARD": "N", "CHO": "N", "RHO": "E"}
_BID_LIKE = re.compile(r"\s*\d\S{0,2}\s*$")
_BLANK = re.compile(rf"[{DASHES}=_]*")
_RULE = re.compile(rf"[{DASHES}=_\s]*")


class Grid(NamedTuple):
    auction: Auction
    passed_over: list[str]  # lines that hold no calls, such as the players' names


def read_grid(text: str, dealer: Seat | None) -> Grid | None:
    """The grid in a text, if a line of it names all four seats, or two partners whose opponents pass."""
    lines = [line.replace("|", "\t") for line in text.splitlines()]
    top = next((number for number, line in enumerate(lines) if seats_of(line)), None)
    if top is None:
        return None
    heading, above = lines[top], [line for line in lines[:top] if not _RULE.fullmatch(line)]
    if stray := next(filter(has_calls, above), None):
        raise BridgeError(
            f"{quote(stray.strip())} stands above the seats' headings; put every call below them"
        )
    below = [line for line in lines[top + 1 :] if not _RULE.fullmatch(line)]
    rows, footnotes = without_footnotes(below)
    names = [rows.pop(0)] if rows and not has_calls(rows[0]) else []
    cells = [
        cell
        for number, row in enumerate(rows)
        for cell in _cells(row, heading, footnotes, first=number == 0, last=number == len(rows) - 1)
    ]
    return Grid(_auction(seats_of(heading), cells, dealer), [line.strip() for line in above + names])


def seats_of(line: str) -> list[Seat]:
    """The seats that a line of headings names; none for any other line."""
    words = [_ROLES.get(word, word) for word in line.upper().split()]
    seats = [SEAT_NAMES[word] for word in words if word in SEAT_NAMES]
    is_whole = len(seats) == 4 or (len(seats) == 2 and seats[0].side == seats[1].side)
    return seats if is_whole and len(set(seats)) == len(words) else []


def has_calls(line: str) -> bool:
    """Whether a line is a row of calls, slips and all. Among names, an initial such as R is no redouble."""
    words = [cell["call"] for cell in _CELL.finditer(line) if not _BLANK.fullmatch(cell["call"])]
    calls = list(filter(_is_call, words))
    return 2 * len(calls) >= len(words) or any(len(call) > 1 for call in calls) or bool(_BID_LIKE.match(line))


def _is_call(word: str) -> bool:
    with suppress(BridgeError):
        return word == AWAITED or bool(re.fullmatch(ALL_PASS, word) or Call(word))
    return False


def _cells(row: str, heading: str, footnotes: dict[str, str], *, first: bool, last: bool) -> list[str]:
    """A row's text under each heading. A short row is placed by its tabs or spacing, or else by being first or last."""
    found, titles = list(_CELL.finditer(row)), list(_CELL.finditer(heading))
    width, count = len(titles), len(found)
    if "\t" in row and "\t" in heading:
        starts = [heading.count("\t", 0, title.start()) for title in titles]
        under = [row.count("\t", 0, cell.start()) for cell in found]
    else:
        starts, under = [title.start() for title in titles], [cell.start() for cell in found]
    lines_up = len(set(under) & set(starts)) == count
    if count == width:
        columns = list(range(width))
    elif lines_up and (last or under[0] > starts[0]):  # pasting often loses a first row's indent
        columns = [starts.index(each) for each in under]
    elif count < width and first != last:
        columns = list(range(width - count, width) if first else range(count))
    else:
        raise BridgeError(
            f"the row {quote(' '.join(row.split()))} does not line up with the seats; put a dash in each empty cell"
        )
    cells = [""] * width
    for column, cell in zip(columns, found, strict=True):
        call, remark = marked(cell["call"] + cell["stars"], cell["note"], footnotes)
        cells[column] = "" if _BLANK.fullmatch(call) else call + as_meaning(remark)
    return cells


def _auction(seats: Sequence[Seat], cells: list[str], dealer: Seat | None) -> Auction:
    """From the cells, row by row. Columns that do not run clockwise leave it to the calls to show who dealt."""
    filled = [place for place, cell in enumerate(cells) if cell]
    if not filled:
        raise BridgeError("there are no calls under the seats' headings")
    first = seats[filled[0] % len(seats)]
    if len(seats) == 4 and tuple(seats) != clockwise(seats[0]):
        columns = {seat: list(filter(None, cells[place::4])) for place, seat in enumerate(seats)}
        fitting = []
        for seat in [dealer] if dealer else SEATS:
            rounds = zip_longest(*(columns[each] for each in clockwise(seat)), fillvalue="")
            with suppress(BridgeError):
                fitting += [_in_turn([cell for each in rounds for cell in each], seat)]
        if len(fitting) != 1:
            doubt = "so say who dealt" if fitting else "and their calls make no legal auction"
            raise BridgeError(f"the columns do not run clockwise, {doubt}")
        return fitting[0]
    if dealer not in (None, first):
        raise BridgeError(f"the dealer is given as {dealer}, but {first} calls first in the grid")
    return _in_turn(cells[filled[0] :], first, opponents_pass=len(seats) == 2)


def _in_turn(cells: list[str], dealer: Seat, *, opponents_pass: bool = False) -> Auction:
    """The auction in some cells that start with the dealer's, and may end with the awaited call and blanks."""
    calls = [cell for cell in cells if cell]
    if "" in cells[: len(calls)]:
        later = next(filter(None, cells[cells.index("") :]))
        raise BridgeError(f"a call is missing from the grid before {quote(later)}")
    calls = calls[:-1] if calls[-1] == AWAITED else calls
    if opponents_pass:
        calls = [
            each for call in calls for each in ([call] if re.fullmatch(ALL_PASS, call) else [call, PASS])
        ]
    return Auction(calls, dealer)
