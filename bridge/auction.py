"""Calls and auctions, with the laws on whose turn it is, what may be called and who declares."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from typing import NoReturn

from bridge.cards import AS_LETTERS, read_suit
from bridge.contracts import BOOK, STRAINS, Contract, Strain
from bridge.deal import Seat, Vulnerability, clockwise, read_seat
from bridge.errors import BridgeError, printable, quote
from bridge.notebooks import as_html

_NAMES = "Pass", "X", "XX", *(f"{level}{strain}" for level in range(1, 8) for strain in reversed(STRAINS))
_NUMBERS = {name: number for number, name in enumerate(_NAMES)}
_GAMES = {_NUMBERS[f"{level}{each}"] for each in STRAINS for level in range(each.game - BOOK, 8)}
_SPELLINGS = {
    **{name.upper(): name for name in _NAMES},
    **{f"{level}N": f"{level}NT" for level in range(1, 8)},
    **dict.fromkeys(("P", "NB"), "Pass"),
    **dict.fromkeys(("D", "DB", "DBL", "DBLE", "DOUBLE"), "X"),
    **dict.fromkeys(("R", "RD", "RDB", "RDBL", "REDBL", "REDBLE", "REDOUBLE"), "XX"),
}
# These patterns are left as text, since compiling them would slow `import bridge`.
_CALL = r"(?s)([^\[!*]*+)([!*]?)\s*(?:\[(.*)\])?"  # its name, an alert and an explanation
_BBO_SUIT = r"!([SHDC]|[shdc](?![a-rt-z]))"  # as in "5+ !H"
WORD = (  # one call of a written auction, with any alert and explanation
    r"(?i:all\s+pass\b|[1-7]\s(?:NT|[♠♥♦♣]\ufe0f?)(?!\w)|[^\s,;\[!*]++)[!*]?(?:\s*\[[^\]]*+\])?|[^\s,;]++"
)
ALL_PASS = r"(?i)AP|ALL\s*PASS"
COLUMNS = clockwise(Seat.WEST)  # of a grid, as books print it


class Call(str):
    """One call, which is also its text: "Pass", "X", "XX", or a bid such as "1NT".

    It may carry an `alert` and an `explanation`, also written as in "2C![Stayman]". Equality ignores both.
    """

    __slots__ = "alert", "explanation", "number"
    alert: bool
    explanation: str
    number: int  # its place in CALLS

    def __new__(cls, text: str, alert: bool = False, explanation: str = "") -> Call:
        if isinstance(text, Call):
            alert, explanation = alert or text.alert, explanation or text.explanation
        written = str(text).strip()
        if written not in _NUMBERS and (found := re.fullmatch(_CALL, written)):
            written, alert, explanation = found[1], alert or bool(found[2]), explanation or found[3] or ""
        if not (name := _SPELLINGS.get(written.translate(AS_LETTERS).upper())):
            raise BridgeError(f"{quote(text)} is not a call; write Pass, X, XX or a bid from 1C to 7NT")
        call = super().__new__(cls, name)
        object.__setattr__(call, "number", _NUMBERS[name])
        object.__setattr__(call, "alert", bool(alert))
        object.__setattr__(call, "explanation", explanation.strip())
        return call

    @property
    def level(self) -> int | None:
        """From 1 to 7, for a bid."""
        return int(self[0]) if self[0].isdigit() else None

    @property
    def strain(self) -> Strain | None:
        return Strain(self[1:]) if self.level else None

    @property
    def is_game(self) -> bool:
        """Whether it is a bid of game or higher."""
        return self.number in _GAMES

    @property
    def symbol(self) -> str:
        """As books print it, such as 1♠."""
        return self[0] + strain.symbol if (strain := self.strain) else str(self)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Call cannot be changed")

    def __reduce__(self) -> tuple[object, ...]:
        return Call, (str(self), self.alert, self.explanation)

    def __repr__(self) -> str:
        details = f", {self.alert}, {self.explanation!r}" if self.alert or self.explanation else ""
        return f"Call({str(self)!r}{details})"


CALLS = tuple(map(Call, _NAMES))  # pass, double, redouble, then the bids from the lowest
PASS, DOUBLE, REDOUBLE = CALLS[:3]
_PLAIN = {  # so that a file's calls need no parsing
    spelling: CALLS[_NUMBERS[name]]
    for word, name in _SPELLINGS.items()
    for spelling in (word, word.lower(), word.title())
}


class Auction:
    """The calls so far, from the dealer on: `Auction("1NT P 2C", dealer="N")`. AP stands for the closing passes."""

    __slots__ = "_calls", "_dealer", "_doubled", "_last_bid"

    def __init__(self, calls: str | Iterable[Call | str] = "", dealer: Seat | str = Seat.NORTH) -> None:
        if isinstance(calls, bytes) or not isinstance(calls, Iterable):
            raise BridgeError(f'an auction is text such as "1NT P 2C", or calls, not {type(calls).__name__}')
        self._dealer = dealer if isinstance(dealer, Seat) else read_seat(dealer)
        self._calls: tuple[Call, ...] = ()
        self._last_bid = -1  # its place among the calls, once there is one
        self._doubled = 0  # 1 if that bid is doubled, and 2 if redoubled
        for word in re.findall(WORD, calls) if isinstance(calls, str) else calls:
            if isinstance(word, Call):
                self._add(word)
            elif plain := _PLAIN.get(str(word)):
                self._add(plain)
            elif re.fullmatch(ALL_PASS, str(word)):
                while not self.finished:
                    self._add(PASS)
            else:
                self._add(Call(word))

    @property
    def calls(self) -> tuple[Call, ...]:
        return self._calls

    @property
    def dealer(self) -> Seat:
        return self._dealer

    @property
    def finished(self) -> bool:
        """Whether it has ended, with three passes after a call."""
        return len(self._calls) > 3 and self._calls[-3:] == (PASS, PASS, PASS)

    @property
    def passed_out(self) -> bool:
        return self.finished and self._last_bid < 0

    @property
    def turn(self) -> Seat | None:
        """Who is to call, until it has ended."""
        return None if self.finished else self.seat(len(self._calls))

    @property
    def legal(self) -> tuple[Call, ...]:
        """The calls that may be made now."""
        if self.finished:
            return ()
        if self._last_bid < 0:
            return _legal(None, REDOUBLE.number)
        is_theirs = (len(self._calls) - self._last_bid) % 2 == 1
        doubling = {(True, 0): DOUBLE, (False, 1): REDOUBLE}.get((is_theirs, self._doubled))
        return _legal(doubling, self._calls[self._last_bid].number)

    @property
    def contract(self) -> Contract | None:
        """With its declarer. There is none before the end, or if all four passed."""
        return standing(self) if self.finished else None

    def seat(self, place: int) -> Seat:
        """Who makes the call at this place, counted from 0."""
        return self._dealer.turned(place)

    def then(self, call: Call | str) -> Auction:
        """This auction with one more call."""
        longer = object.__new__(Auction)
        longer._dealer, longer._calls = self._dealer, self._calls
        longer._last_bid, longer._doubled = self._last_bid, self._doubled
        longer._add(call if isinstance(call, Call) else Call(call))
        return longer

    def _add(self, call: Call) -> None:
        is_higher = call.number > (self._calls[self._last_bid] if self._last_bid >= 0 else REDOUBLE).number
        if self.finished or not (is_higher or call == PASS or call in self.legal):
            place = len(self._calls)
            whose = "" if self.finished else f"{self.seat(place)}'s "
            raise BridgeError(f"call {place + 1}, {whose}{call}, {self._objection(call)}")
        if call.number > REDOUBLE.number:
            self._last_bid, self._doubled = len(self._calls), 0
        elif call != PASS:
            self._doubled += 1
        self._calls += (call,)

    def _objection(self, call: Call) -> str:
        """Why a call is not legal now."""
        if self.finished:
            return "comes after the end of the auction"
        if self._last_bid < 0:
            return f"has no bid to {'double' if call == DOUBLE else 'redouble'}"
        bid, bidder = self._calls[self._last_bid], self.seat(self._last_bid)
        if call.level:
            return f"is insufficient: it must be higher than {bidder}'s {bid}"
        if self._doubled >= call.number:
            return f"is not allowed: {bid} is already {'doubled' if self._doubled == 1 else 'redoubled'}"
        if call == DOUBLE:
            return f"doubles partner's {bid}; only an opponent's bid can be doubled"
        return "has no opponent's double to redouble"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Auction):
            return NotImplemented
        return (self._dealer, self._calls) == (other._dealer, other._calls)

    def __hash__(self) -> int:
        return hash((self._dealer.value, self._calls))

    def __reduce__(self) -> tuple[object, ...]:
        return Auction, (self._calls, self._dealer)

    def __repr__(self) -> str:
        is_plain = not any(call.alert or call.explanation for call in self._calls)
        return f"Auction({' '.join(self._calls) if is_plain else list(self._calls)!r}, dealer={self._dealer.letter!r})"

    def __str__(self) -> str:
        rows, notes = grid(self)
        width = max(len(cell) for row in rows for cell in ["North", *row]) + 2
        lines = ("".join(f"{cell!s:{width}}" for cell in row).rstrip() for row in [COLUMNS, *rows])
        return "\n".join([*lines, *notes])

    def _repr_html_(self) -> str:
        return as_html(self)


@cache
def _legal(doubling: Call | None, highest: int) -> tuple[Call, ...]:
    return PASS, *([doubling] if doubling else []), *CALLS[highest + 1 :]


def standing(auction: Auction) -> Contract | None:
    """The contract that there would be if everyone now passed."""
    if (place := auction._last_bid) < 0:
        return None
    bid = auction.calls[place]
    declarer = first_to_name(auction, bid[1:], auction.seat(place))
    assert declarer
    return _contract(str(bid), auction._doubled, declarer)


@cache
def _contract(bid: str, doubled: int, declarer: Seat) -> Contract:
    return Contract(f"{bid}{'x' * doubled}:{declarer.letter}")


def contracts_above(strain: Strain, last: Contract | None, declarer: Seat) -> list[Contract]:
    """The contracts in a strain that outbid the `last`, from the cheapest."""
    every = (_contract(f"{level}{strain}", 0, declarer) for level in range(1, 8))
    return [each for each in every if not last or each.rank > last.rank]


def turned_to_south(auction: Auction, vulnerable: Vulnerability) -> tuple[Auction, Vulnerability]:
    """An auction and its vulnerability, with the table turned so that the next player to call is South."""
    seats = Seat.SOUTH.value - auction.seat(len(auction.calls)).value
    return Auction(auction.calls, auction.dealer.turned(seats)), vulnerable.turned(seats)


def first_to_name(auction: Auction, strain: str, seat: Seat) -> Seat | None:
    """The player of this seat's side who first bid a strain, and so would declare in it."""
    first = int(seat.side != auction.dealer.side)
    strains = [call[1:] for call in auction.calls[first::2]]
    return auction.seat(first + 2 * strains.index(strain)) if strain in strains else None


def grid(auction: Auction) -> tuple[list[list[str]], list[str]]:
    """The rows under `COLUMNS`, with ? for a call that is awaited; and the numbered explanations to go below."""
    cells, notes = [""] * COLUMNS.index(auction.dealer), list[str]()
    for call in auction.calls:
        words = re.sub(_BBO_SUIT, lambda sign: read_suit(sign[1]).symbol, printable(call.explanation))
        notes += [f"({len(notes) + 1}) {words}"] if words else []
        cells.append(call.symbol + "!" * call.alert + (f" ({len(notes)})" if call.explanation else ""))
    cells += [] if auction.finished else ["?"]
    return [cells[start : start + 4] for start in range(0, len(cells), 4)], notes
