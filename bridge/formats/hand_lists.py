"""Typed hands, one after another or in the rows of a table."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice, pairwise

from bridge.cards import SHIFTS, WHOLE_SUIT
from bridge.errors import BridgeError
from bridge.formats.hands.typed import Typed, is_one_suit, read_noted
from bridge.formats.records import Fault, Found
from bridge.formats.tabular import objects, sheets
from bridge.formats.tabular.headings import Kind
from bridge.formats.tabular.rows import HeadedRow, hands_of, looks_like_cards

Line = tuple[int, str]
Result = Typed | BridgeError
_ONE_SUIT = {WHOLE_SUIT << shift for shift in SHIFTS}
_AUCTION = re.compile(
    r"(?=.*\d)(?:(?:[1-7](?:NT?|[SHDC♠♥♦♣])|PASS|P|XX?)(?!\w)[\s,;()–-]*){2,8}", re.IGNORECASE
)
_ROWS_AT_ONCE = 4000
_LONGEST_RUN = 400  # of one-suit lines, held to see where their hands begin


def hands_from(groups: Iterable[list[str]]) -> Iterator[list[Result]]:
    """The hands in groups of lines: by row if the first group shows a table, else as `hands_by_line`."""
    groups = filter(None, groups)
    first = next(groups, [])
    if first and (sheets.heading_of(first[-1]) or re.match(r"\s*(?:\[\s*$|\[?\s*\{)", first[0])):
        first += next(groups, [])  # the rows may be still to come
    start, lines = "\n".join(first), enumerate(chain(first, chain.from_iterable(groups)), 1)
    rows = None
    if objects.recognises(start):
        rows = objects.rows(lines)
    elif sheets.recognises(start, 1):
        rows = sheets.rows(lines)
    else:
        yield from hands_by_line(chain([first], groups))
    while rows and (some := list(islice(rows, _ROWS_AT_ONCE))):
        yield [hand for row in some for hand in _in_row(row)]


def _in_row(row: HeadedRow | Found) -> Iterator[Result]:
    if isinstance(row, Fault):
        yield BridgeError(f"line {row.line}: {row.text}")
    if not isinstance(row, HeadedRow):
        return
    hands, line = hands_of(row), row.lines[0]
    are_suits = not any(looks_like_cards(cell) for _, cell in row.filled(Kind.CARDS))
    beside = {}
    for column, cell in zip(row.columns, [*row.cells, *[""] * len(row.columns)], strict=False):
        is_cards = cell.strip() in hands.values() or (are_suits and column.kind is Kind.HOLDING)
        if column.name and not is_cards:
            beside[f"{column.name}-again" if column.name in beside else column.name] = cell
    if not hands:  # say what is wrong with the cell where it should be
        cells = [cell for _, cell in row.filled(Kind.CARDS)]
        yield _read([(line, cells[-1])]) if cells else BridgeError(f"line {line}: this row has no hand")
    for seat, text in hands.items():
        found, its_seat = _read([(line, text)]), {"seat": seat.letter} if seat else {}
        yield found._replace(beside=beside | its_seat) if isinstance(found, Typed) else found


def hands_by_line(groups: Iterable[list[str]]) -> Iterator[list[Result]]:
    """For each group of lines, the hands that it completes; for a bad one, an error that names its lines."""
    run: list[Line] = []  # lines of one suit each, not yet placed in a hand
    numbers = count(1)
    for lines in groups:
        yield [hand for line in lines for hand in _take(run, next(numbers), line)]
    yield list(_untangle(run))


def _take(run: list[Line], number: int, line: str) -> Iterator[Result]:
    if not line.strip() or _AUCTION.fullmatch(line.strip()):
        if len(run) >= 4:
            yield from _untangle(run)
        return
    alone = _read([(number, line)])
    if (isinstance(alone, Typed) and alone.hand.bits not in _ONE_SUIT) or not (
        is_one_suit(line) or _is_quoted(line)
    ):
        yield from _untangle(run)
        yield alone
        return
    run.append((number, line))
    if (len(run) == 4 and _are_even(run) and isinstance(_read(run), Typed)) or len(run) == _LONGEST_RUN:
        yield from _untangle(run)


def _untangle(run: list[Line]) -> Iterator[Result]:
    """Empty a run. A hand's four lines are evenly spaced; if the run comes in fours, so are a bad hand's."""
    while run:
        in_fours = len(run) % 4 == 0 and not isinstance(_read(run[:1]), Typed)
        size = 4 if _are_even(run[:4]) and (in_fours or isinstance(_read(run[:4]), Typed)) else 1
        if size == 1 and _is_quoted(run[0][1]):  # a mail's lines are wrapped anywhere
            size = next((count for count in range(1, 5) if isinstance(_read(run[:count]), Typed)), 1)
        yield _read(run[:size])
        del run[:size]


def _is_quoted(line: str) -> bool:
    return line.lstrip().startswith(">")


def _are_even(lines: list[Line]) -> bool:
    return len(lines) == 4 and len({after[0] - before[0] for before, after in pairwise(lines)}) == 1


def _read(lines: list[Line]) -> Result:
    place = f"line {lines[0][0]}" if len(lines) == 1 else f"lines {lines[0][0]}-{lines[-1][0]}"
    try:
        hand, note = read_noted("\n".join(line for _, line in lines))
    except BridgeError as error:
        return type(error)(f"{place}: {error}")
    return Typed(hand, note and f"{place}: {note}")
