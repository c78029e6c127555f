"""Deals from a file of any known format, told by its content."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain
from typing import IO, Any

from bridge.board import Board, Par
from bridge.deal import SEAT_NAMES, Deal, FourHands, Seat, read_seat, read_vulnerable
from bridge.decoding import PIECE_SIZE, decode, pieces, read_encoding
from bridge.errors import BridgeError, listing, plural, printable, quote
from bridge.formats.audit import Audit
from bridge.formats.bbo import link
from bridge.formats.pbn import double_dummy
from bridge.formats.pbn.results import placed_results
from bridge.formats.records import (
    DOCUMENT_LIMIT,
    UNKNOWN,
    Aside,
    Fault,
    Found,
    Note,
    Record,
    no_deal,
    read_board,
)
from bridge.formats.registry import FORMATS, Source
from bridge.play import is_lead_held

_MOST_NAMED = 6  # boards, in a message
_WRONG_LEADS = Note("some opening leads are cards that the leader does not hold, so they are left out")
_PLAYED = re.compile(  # words that tell of a result
    r"(?i)(?<!par.)(?<!best.)(?<!optimum.)(?<!optimal.)"
    r"\b(?:contract|auction|bidding)\W{1,6}(?:pass|[1-7] ?(?:NT?|[SHDC♠♥♦♣]))"
)
_UNKNOWN = (
    "no deals found, and the format is unknown; BridgeHand reads PBN, LIN, BBO links and pages, RBN, dealing machines' "
    "files, USEBIO, the ACBL's pages, JSON, spreadsheets saved as CSV, and text with dotted hands or compass diagrams, "
    "but not hand records made for printing"
)


class DealError(BridgeError):
    """A bad deal or other damage in a file. `file`, `line` and `board` say where, as far as they are known."""

    def __init__(
        self, cause: str, file: str = "", line: int | None = None, board: int | str | None = None
    ) -> None:
        super().__init__(cause, file, line, board)
        self.file, self.line, self.board = file, line, board

    def __str__(self) -> str:
        return _placed(self.args[0], self.file, self.line, self.board)


def _placed(text: str, file: str, line: int | None, board: int | str | None) -> str:
    label = quote(board) if isinstance(board, str) else board
    places = ", ".join(
        place for place in (short_name(file), line and f"line {line}", board and f"board {label}") if place
    )
    return f"{places}: {text}" if places else text


def short_name(file: str) -> str:
    return quote(file) if link.is_link(file) else printable(file)


def read_boards(
    source: str | os.PathLike[str] | IO[Any],
    *,
    format: str | None = None,
    first: Seat | str | None = None,
    on_error: Callable[[DealError], object] | None = None,
    on_note: Callable[[str], object] | None = None,
    check_results: bool = False,
    encoding: str | None = None,
    on_handless: Callable[[Board], object] | None = None,
) -> Iterator[Board]:
    """The boards of a path, an open file or a handviewer link, one at a time.

    A bad deal raises DealError, unless `on_error` takes it; reading then goes on. `on_note` hears of assumptions,
    such as the seat of the first hand where a text names none; `first` sets that seat. With `check_results`, each
    of a result's `faults` is a DealError too, which costs neither the board nor the result. `encoding` names
    the file's code page. `on_handless` takes each board that has results but no hands, which is otherwise reported.
    """
    if format not in (None, *FORMATS):
        raise BridgeError(f"there is no format {quote(format)}; choose from {', '.join(FORMATS)}")
    with ExitStack() as opened:
        is_path, audit = isinstance(source, str | os.PathLike), Audit()
        name = os.fspath(source) if is_path else str(getattr(source, "name", ""))  # type: ignore[arg-type]
        if isinstance(source, str) and link.is_link(source) and not os.path.exists(source):
            found = link.read_link(source)
        else:
            file: Any = opened.enter_context(open(name, "rb")) if is_path else source
            found = _found(
                file,
                format,
                read_seat(first) if first else None,
                audit,
                read_encoding(encoding),
                check_results,
            )
        said = set()  # a note on the whole file is given once
        for each in _with_hands(_boards(found, name, audit, check_results), name, check_results, on_handless):
            if isinstance(each, Board):
                yield each
            elif isinstance(each, DealError):
                if on_error is None:
                    raise each
                on_error(each)
            elif on_note and each not in said:
                on_note(_placed(each.text, "", each.line, None))
                said.update([] if each.line else [each])


def read_deals(
    source: str | os.PathLike[str] | IO[Any],
    *,
    format: str | None = None,
    first: Seat | str | None = None,
    on_error: Callable[[DealError], object] | None = None,
    on_note: Callable[[str], object] | None = None,
) -> Iterator[Deal]:
    """The Deal of each board that `read_boards` finds."""
    for board in read_boards(source, format=format, first=first, on_error=on_error, on_note=on_note):
        yield board.deal


def format_of(path: str) -> str | None:
    """The format that a file is read in, if it is a known one."""
    with open(path, "rb") as file:
        return _recognised(file, None, None, Audit(), None)[0]


def _recognised(
    file: IO[Any], format: str | None, first: Seat | None, audit: Audit, encoding: str | None
) -> tuple[str | None, Source]:
    data = pieces(
        lambda size: (
            each.encode(encoding or "utf_8", "replace") if isinstance(each := file.read(size), str) else each
        )
    )
    head = bytearray()
    for size in PIECE_SIZE, DOCUMENT_LIMIT:  # the deals of a saved page or a JSON document may be far down
        while len(head) < size and (piece := next(data, b"")):
            head += piece
        source = Source(
            chain([bytes(head)], data),
            bytes(head),
            "".join(decode([bytes(head)], encoding)),
            first,
            audit,
            encoding,
        )
        chosen = format or next((name for name, each in FORMATS.items() if each.recognises(source)), None)
        if chosen != "text" or len(head) < size or not source.start.lstrip().startswith(("<", "{")):
            break
    return chosen, source


def _found(
    file: IO[Any],
    format: str | None,
    first: Seat | None,
    audit: Audit,
    encoding: str | None,
    check_results: bool,
) -> Iterator[Found]:
    chosen, source = _recognised(file, format, first, audit, encoding)
    kinds, has_results = set(), False
    for each in FORMATS[chosen].read(source) if chosen else ():
        kinds.add(type(each))
        has_results |= isinstance(each, Record) and bool(each.pbn)
        yield each
    yield from (faults := audit.faults())
    if Record not in kinds and Fault not in kinds and not faults:
        known = format or chosen not in (None, "text") or not source.start.strip()
        yield Note("no deals found") if known else Fault(None, _UNKNOWN)
    elif check_results and not has_results and (seen := _PLAYED.search(source.start)):
        line = source.start.count("\n", 0, seen.start()) + 1
        yield Fault(
            line, f"{quote(seen[0])} looks like a result, but it is not laid out in a way that can be read"
        )


def no_hands(boards: Sequence[Board]) -> str:
    numbers = list(dict.fromkeys(printable(str(each.deal.board)) for each in boards))
    which = f"board {numbers[0]} has" if len(numbers) == 1 else f"boards {listing(numbers)} have"
    which = f"{len(numbers):,} boards have" if len(numbers) > _MOST_NAMED else which
    return f"{which} results but no hands; give the hand record too, such as the club's PBN file"


def _with_hands(
    found: Iterator[Board | DealError | Note],
    file: str,
    check_results: bool,
    on_handless: Callable[[Board], object] | None,
) -> Iterator[Board | DealError | Note]:
    """Without the boards that have only results. Those are an error if results are wanted, or if they are all."""
    handless, has_deals = list[Board](), False
    for each in found:
        if isinstance(each, Board) and not any(each.deal.hands):
            (on_handless or handless.append)(each)
        else:
            has_deals |= isinstance(each, Board)
            yield each
    if handless:
        yield (
            DealError(no_hands(handless), file)
            if check_results or not has_deals
            else Note(no_hands(handless))
        )


def _boards(
    found: Iterator[Found], file: str, audit: Audit, check_results: bool
) -> Iterator[Board | DealError | Note]:
    position = 0
    for each in found:
        if isinstance(each, Record):
            position += 1
            lines = each.line or 0, *each.more_lines
            board = read_board(each.board) if isinstance(each.board, str) else each.board
            try:
                hands = each.read()
            except BridgeError as cause:
                audit.excuse(lines)
                yield DealError(str(cause), file, each.line, board)
            else:
                position -= not any(hands) and bool(each.pbn)
                audit.dealt(lines, hands)
                for made in _board(each, hands, board, position):
                    if check_results and isinstance(made, Board) and any(hands):
                        yield from result_faults(made, file, each.line)
                    yield made
            if each.line:
                yield from (DealError(fault.text, file, fault.line) for fault in audit.faults(each.line))
        elif isinstance(each, Fault):
            audit.excuse((each.line or 0, *each.more_lines))
            yield DealError(each.text, file, each.line)
        elif isinstance(each, Aside):
            audit.excuse(each.lines)
        else:
            yield each


def result_faults(board: Board, file: str, deal_line: int | None) -> Iterator[DealError | Note]:
    tables = list(placed_results(board))
    for number, (lines_on, result) in enumerate(tables, 1):
        table = f"result {number}: " if len(tables) > 1 else ""
        yield from () if result.play or is_lead_held(result, board.deal) else [_WRONG_LEADS]
        for fault in result.faults:
            yield DealError(
                table + printable(fault), file, deal_line and deal_line + lines_on, board.deal.board
            )


def _double_dummy(record: Record) -> tuple[double_dummy.Tricks | None, Par | None]:
    tags = dict(record.tags)
    if tags.keys().isdisjoint(double_dummy.TAGS):
        return None, None
    return double_dummy.read_tricks(tags, record.pbn), double_dummy.read_par(tags)


def _board(
    record: Record, hands: FourHands, board: int | str | None, position: int
) -> Iterator[Board | Note]:
    """The board, after a note on whatever in it is not as it seems."""

    def note(text: str) -> Note:
        return Note(_placed(text, "", None, board) if board else f"deal {position}: {text}", record.line)

    size = next((len(hand) for hand in hands if hand is not None), 0)
    if 0 < size < 13:
        yield note(f"{plural(size, 'card')} to a hand, so it has no counts; a whole hand has 13")
    dealer = (
        SEAT_NAMES.get(record.dealer.strip().upper()) if isinstance(record.dealer, str) else record.dealer
    )
    vulnerable = read_vulnerable(record.vulnerable) if record.vulnerable else None
    for what, text, meaning in (
        ("dealer", record.dealer, dealer),
        ("vulnerability", record.vulnerable, vulnerable),
    ):
        if meaning is None and text and str(text).strip() not in UNKNOWN:
            yield note(f"the {what} {quote(text)} is not understood, and is left out")
    made = Board(
        Deal(hands, board, dealer, vulnerable, position), record.tags, *_double_dummy(record), record.pbn
    )
    if size or (board and made.results):
        yield made
    else:
        yield no_deal(record.line, board) if board else note("it has no cards")
