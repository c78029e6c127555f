"""Rows under headings, from a spreadsheet, JSON or XML, to hands and deals."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from bridge.cards import SUITS, CardSet
from bridge.deal import NO_CARDS, SEATS, FourHands, Seat, Vulnerability, read_vulnerable, seated
from bridge.errors import BridgeError, CardFormatError, listing, quote
from bridge.formats.bbo import lin
from bridge.formats.hands.holdings import tidy
from bridge.formats.hands.sightings import all_hands
from bridge.formats.hands.typed import read_any
from bridge.formats.pbn.result_rows import has_outcome, result_in, stated_in
from bridge.formats.pbn.score_table import Row
from bridge.formats.played import with_results, without_hands
from bridge.formats.prose import text
from bridge.formats.records import UNKNOWN, Fault, Found, Note, Record, assumed, no_deal, read_board
from bridge.formats.tabular.headings import FACTS, Column, Kind, as_typed, read_heading

_DOTTED = re.compile(r"(?:[AKQJTXx0-9-]*+\.){3}[AKQJTXx0-9-]*+")
_SHORTEST_DEAL = 45  # characters; a hand with every suit named in full is told from one by its sightings
_MOST_HELD = 5000  # boards that wait for the rows of their other seats
_YES, _NO = ["YES", "Y", "TRUE", "1", "X", "V", "VUL", "VULNERABLE"], ["NO", "N", "FALSE", "0", "-", "NV"]
_MENTIONS = {"board": "board", "dealer": "dealer|dlr|dealt", "vulnerability": "vul"}  # in a heading
Identity = tuple[str, ...]  # tells one board's rows from another's, as our own file, deal and board do


class HeadedRow(NamedTuple):
    lines: Sequence[int]
    columns: Sequence[Column]
    cells: Sequence[str]

    def filled(self, *kinds: Kind) -> list[tuple[Column, str]]:
        wanted = (pair for pair in zip(self.columns, self.cells, strict=False) if pair[0].kind in kinds)
        return [(column, typed) for column, cell in wanted if (typed := as_typed(cell))]

    def cell(self, kind: Kind) -> str:
        return next((cell for _, cell in self.filled(kind)), "")


def looks_like_cards(cell: str) -> bool:
    """Whether a cell holds cards, however many, and so is not a name, a number or a date."""
    if _DOTTED.fullmatch(cell):
        return True
    return len(cell) >= 13 and (
        any(all_hands(cell))
        or (len(re.findall("[2-9xX♠♥♦♣]", cell)) >= 6 and not re.search(r"\d[-/:]\d", cell))
    )


def hands_of(row: HeadedRow) -> dict[Seat | None, str]:
    """The text of each hand in a row, by the seat that its heading names. It may be a whole deal's."""
    named = row.filled(Kind.CARDS)
    hands = {column.seat: cell for column, cell in reversed(named) if looks_like_cards(cell)}
    holdings = {(column.seat, column.suit): cell for column, cell in row.filled(Kind.HOLDING)}
    for seat in dict.fromkeys(seat for seat, _ in holdings) if None not in hands else ():
        if seat not in hands and (seat or not hands):
            hands[seat] = ".".join(
                tidy(holdings.get((seat, suit), "").lstrip(suit.symbol + ":")) for suit in SUITS
            )
    if not hands:  # the heading may be any word at all
        others = (cell for _, cell in row.filled(Kind.OTHER) if len(cell) >= 13 and any(all_hands(cell)))
        return {None: found} if (found := next(others, "")) else {}
    if None not in hands:  # a slip must not pass for an unknown hand
        hands = {column.seat: cell for column, cell in named if column.seat and cell not in UNKNOWN} | hands
    return {seat: hands[seat] for seat in (*SEATS, None) if seat in hands}


def has_cards(row: HeadedRow) -> bool:
    """Whether a row has cards beyond doubt. An ending counts only where it is dotted in one cell."""
    return any(
        _DOTTED.fullmatch(cell) and re.search("[AKQJT2-9x]" if column.seat or _seat(row) else "[AKQJ]", cell)
        for column, cell in row.filled(Kind.CARDS)
    ) or any(is_deal(cell) or any(all_hands(cell)) for cell in hands_of(row).values())


def is_deal(cell: str) -> bool:
    if re.fullmatch(r"[NESW]:\S*(?:\s+\S+){3}", cell) and "." in cell:
        return True
    return len(cell) >= _SHORTEST_DEAL and bool(
        cell.count(".") >= 9
        or re.search(r"(?i)md(\||%7c)|handviewer|\[hv=", cell)
        or len(list(all_hands(cell))) > 2
    )


def records(rows: Iterable[HeadedRow | Found], first: Seat | None) -> Iterator[Found]:
    """The deals of rows. Each is a board, unless a column names its seat: then a board's rows may be far apart."""
    held: deque[tuple[Identity, dict[Seat, HeadedRow]]] = deque()
    unfinished: dict[Identity, dict[Seat, HeadedRow]] = {}
    identity: Identity = ()
    latest: HeadedRow | None = None  # that held a deal, whose further results may stand in the rows below it
    given_up = None  # the first board that could wait no longer

    def release() -> Iterator[Found]:
        its_identity, group = held.popleft()
        if unfinished.get(its_identity) is group:
            del unfinished[its_identity]
        return _record(list(group.values()), {seat: hands_of(row)[None] for seat, row in group.items()})

    for row in rows:
        if not isinstance(row, HeadedRow):
            yield row
        elif not (hands := hands_of(row)) or (
            has_result(row) and not any(map(looks_like_cards, hands.values()))
        ):
            is_same = (
                latest and has_outcome(_stated(row)) and row.cell(Kind.BOARD) in ("", latest.cell(Kind.BOARD))
            )
            yield from (
                _alone(_under(latest, row), hands_of(latest), first)
                if latest and is_same
                else _without_cards(row)
            )
        elif (seat := _seat(row)) and list(hands) == [None] and not is_deal(hands[None]):
            identity = _identity(row) or identity
            if identity not in unfinished or seat in unfinished[identity]:
                if identity and identity == given_up:
                    yield Fault(row.lines[0], "this board's other hands are too far above; sort by board")
                held.append((identity, {}))
                unfinished[identity] = held[-1][1]
            unfinished[identity][seat] = row
            while held and (len(held[0][1]) == len(SEATS) or len(held) > _MOST_HELD):
                given_up = given_up or (held[0][0] if len(held[0][1]) == 1 else None)
                yield from release()
        else:
            while held:
                yield from release()
            latest = row
            yield from _alone(row, hands, first)
    while held:
        yield from release()


def _stated(row: HeadedRow) -> Row:
    return stated_in((column.name, cell) for column, cell in row.filled(Kind.OTHER))


def _under(above: HeadedRow, row: HeadedRow) -> HeadedRow:
    """A row with only a result, and with its board's facts from a row above."""
    cells = [*row.filled(Kind.OTHER), *above.filled(*FACTS, Kind.TAG)]
    return HeadedRow(row.lines, *zip(*cells, strict=True))


def has_result(row: HeadedRow) -> bool:
    return "Contract" in _stated(row) and isinstance(read_board(row.cell(Kind.BOARD)), int)


def _alone(row: HeadedRow, hands: dict[Seat | None, str], first: Seat | None) -> Iterator[Found]:
    if None in hands and is_deal(hands[None]):
        yield from _from_deal(row, hands[None], first)
    elif seats := {seat: cell for seat, cell in hands.items() if seat}:
        yield from _record([row], seats)
    elif row.cell(Kind.SEAT) and not first:
        error = CardFormatError(
            f"the seat {quote(row.cell(Kind.SEAT))} is not understood; write N, E, S or W"
        )
        yield from _with_facts([row], Record(None, partial(_refuse, error)))
    else:
        yield from [] if first else [assumed(Seat.NORTH)]
        yield from _record([row], {first or Seat.NORTH: hands[None]})


def _seat(row: HeadedRow) -> Seat | None:
    """The seat of a row's hand, which a Player or Name column may also give."""
    names = (cell for column, cell in row.filled(Kind.OTHER) if column.name.lower() in ("player", "name"))
    return _read_seat(row.cell(Kind.SEAT) or next(names, ""))


def _read_seat(text: str) -> Seat | None:
    column = read_heading(text)
    return column.seat if column.kind is Kind.CARDS else None


def _identity(row: HeadedRow) -> Identity:
    files = [cell for column, cell in row.filled(Kind.OTHER) if column.name.lower() == "file"]
    return *files, *(cell for _, cell in row.filled(Kind.BOARD, Kind.CARDS) if not looks_like_cards(cell))


def _numbered(row: HeadedRow) -> str:
    """The number under Deal or Hand, which is the board's unless there is a column for that."""
    unseated = (cell for column, cell in row.filled(Kind.CARDS) if not column.seat)
    numbers = (cell for cell in unseated if isinstance(read_board(cell), int))
    return "" if any(column.kind is Kind.BOARD for column in row.columns) else next(numbers, "")


def _by_sides(flags: list[tuple[Column, str]]) -> str:
    """The vulnerability from a yes or a no for each side; failing that, their text, to be reported."""
    answers = {
        (column.seat.side, cell.upper() in _YES)
        for column, cell in flags
        if column.seat and cell.upper() in _YES + _NO
    }
    if sorted(side for side, _ in answers) == [0, 1]:
        return list(Vulnerability)[sum(is_vulnerable << side for side, is_vulnerable in answers)]
    return ", ".join(f"{column.name}: {cell}" for column, cell in flags)


def _with_facts(rows: list[HeadedRow], record: Record) -> Iterator[Found]:
    """The record with what these rows state. A fact that is given in two ways is left out, with a note."""

    def filled(kind: Kind) -> list[tuple[Column, str]]:
        return [pair for row in rows for pair in row.filled(kind)]

    def agreed(what: str, read: Callable[[str], object], own: object, texts: list[str]) -> str:
        texts = [text for text in dict.fromkeys([*texts, str(own or "")]) if text not in ("", "?")]
        meanings = {read(text): text for text in texts if read(text) is not None}
        if len(meanings) > 1 or (meanings and any(read(text) is None and text != "-" for text in texts)):
            notes.append(Note(f"the {what} is given as {listing(map(quote, texts))}, and is left out", line))
            return ""
        for column, _ in () if texts else filled(Kind.OTHER):
            if re.search(_MENTIONS[what], column.name, re.IGNORECASE):
                notes.append(Note(f"the heading {quote(column.name)} is not understood as the {what}"))
        return next(iter([*meanings.values(), *texts]), "")

    line, *more = (line for row in rows for line in row.lines)
    notes: list[Note] = []
    conditions = [cell.replace("/", " ", 1).partition(" ") for _, cell in filled(Kind.CONDITIONS)]
    dealers = [cell for _, cell in filled(Kind.DEALER)] + [dealer for dealer, _, _ in conditions]
    vulnerable = [cell for column, cell in filled(Kind.VULNERABLE) if not column.seat]
    vulnerable += [_by_sides([pair for pair in filled(Kind.VULNERABLE) if pair[0].seat])]
    vulnerable += [side for _, _, side in conditions]
    board = agreed("board", read_board, record.board, [cell for _, cell in filled(Kind.BOARD)])
    dealer = agreed("dealer", _read_seat, record.dealer, dealers)
    tags = {column.name.strip().title(): cell for column, cell in rows[0].filled(Kind.TAG)}
    record = record._replace(
        line=line,
        board=board or _numbered(rows[0]),
        dealer=_read_seat(dealer) or dealer,
        vulnerable=agreed("vulnerability", read_vulnerable, record.vulnerable, vulnerable),
        tags=tuple((dict(record.tags) | tags).items()),
        more_lines=more,
    )
    yield from notes
    stated = _stated(rows[0])
    is_played = has_outcome(stated) and not record.pbn
    yield with_results(record, [result_in(stated, _read_seat(dealer))] if is_played else [])


def _record(rows: list[HeadedRow], texts: dict[Seat, str]) -> Iterator[Found]:
    hands: dict[Seat, CardSet] = {}
    for seat, cell in texts.items():
        try:
            hands[seat], note = read_any(cell)
        except BridgeError as error:
            yield from _with_facts(rows, Record(None, partial(_refuse, type(error)(f"{seat}: {error}"))))
            return
        yield from [Note(f"{seat}: {note}", rows[0].lines[0])] if note else []
    yield from _with_facts(rows, Record(None, partial(seated, [hands.get(seat, NO_CARDS) for seat in SEATS])))


def _from_deal(row: HeadedRow, cell: str, first: Seat | None) -> Iterator[Found]:
    """The deals in one cell."""
    read = lin.read if lin.OPENING.match(cell) else text.read
    found = list(read([(row.lines[0], line) for line in cell.split("\n")], first))
    if not any(isinstance(each, Record | Fault) for each in found):
        error = CardFormatError(f"{quote(cell)} is not a deal of four hands")
        found = [Record(None, partial(_refuse, error))]
    for each in found:
        yield from _with_facts([row], each) if isinstance(each, Record) else [each]


def _without_cards(row: HeadedRow) -> Iterator[Found]:
    scraps = [cell for _, cell in row.filled(Kind.CARDS) if re.search(r"[AKQJT2-9]\.[AKQJT2-9]", cell)]
    if scraps:
        yield Fault(row.lines[0], f"{quote(scraps[0])} is not a hand or a deal")
    elif has_result(row):
        yield from _with_facts([row], without_hands(0, None, (), []))
    elif isinstance(board := read_board(row.cell(Kind.BOARD) or _numbered(row)), int):
        yield no_deal(row.lines[0], board)


def _refuse(error: BridgeError) -> FourHands:
    raise error
