"""Spreadsheets saved as text, read by their headings."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, islice

from bridge.deal import Seat
from bridge.formats.hands.sightings import all_hands
from bridge.formats.records import Fault, Found, Lines
from bridge.formats.tabular.headings import Column, Kind, read_headings
from bridge.formats.tabular.rows import HeadedRow, has_cards, has_result, records

_SEPARATORS = ",;\t| "
_LINES_SEARCHED = 60  # for a heading with cards under it


def recognises(start: str, narrowest: int = 2) -> bool:
    """Whether there is a heading of so many columns, with no cards above it and some soon under it."""
    lines = list(enumerate(islice(filter(str.strip, start.split("\n", 5000)), _LINES_SEARCHED), 1))
    place = next((place for place, (_, line) in enumerate(lines) if heading_of(line)), None)
    if place is None or any(all_hands("\n".join(line for _, line in lines[:place]))):
        return False
    return any(
        len(row.columns) >= narrowest and (has_cards(row) or has_result(row))
        for row in rows(lines)
        if isinstance(row, HeadedRow)
    )


def read(lines: Lines, first: Seat | None = None) -> Iterator[Found]:
    return records(rows(lines), first)


def rows(lines: Lines) -> Iterator[HeadedRow | Found]:
    """The rows under the heading, less the empty ones. A later heading starts a new table."""
    source = iter(lines)
    if not (heading := next(filter(None, (heading_of(line) for _, line in source)), None)):
        return
    separator, columns = heading
    taken: list[int] = []  # the lines of the row being read

    def texts() -> Iterator[str]:
        for number, text in source:
            taken.append(number)
            yield text.replace("\xa0", " ") + "\n"

    reader = csv.reader(texts(), delimiter=separator, skipinitialspace=True)
    while True:
        taken.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            yield Fault(
                taken[0], f"a quotation mark here is never closed, so lines up to {taken[-1]} are lost"
            )
            continue
        row = HeadedRow(taken[:1], columns, cells)
        cards = "".join(cell for _, cell in row.filled(Kind.CARDS, Kind.HOLDING))
        if not re.search(r"\d", cards) and _is_heading(cells, separator) > 2 and not has_cards(row):
            columns = _columns(cells, [column.name for column in columns])
        elif any(map(str.strip, cells)):
            yield row


def heading_of(line: str) -> tuple[str, Sequence[Column]] | None:
    """The separator and the columns."""
    separator = max(_SEPARATORS, key=lambda each: _is_heading(_cells(line, each), each))
    names = _cells(line, separator)
    return (separator, read_headings(tuple(names))) if _is_heading(names, separator) else None


def _columns(names: list[str], above: list[str]) -> Sequence[Column]:
    """The columns of a later heading. If it has each suit several times, the heading above gives the seats."""
    columns = read_headings(tuple(names))
    if sum(column.kind is Kind.HOLDING and not column.seat for column in columns) <= 4:
        return columns
    spread: Iterator[str] = accumulate(above + [""] * len(names), lambda left, name: name or left)
    pairs = zip(columns, spread, strict=False)
    return read_headings(
        tuple(f"{over} {each.name}" if each.suit else each.name or over for each, over in pairs)
    )


def _is_heading(cells: Sequence[str], separator: str) -> int:
    """The number of its columns that are understood, or 0 if that is too few."""
    columns = read_headings(tuple(cells[:200]))
    kinds = [column.kind for column in columns if column.kind not in (Kind.OTHER, Kind.TAG)]
    if separator == " ":
        return len(kinds) if len(kinds) == len(cells) >= 4 else 0
    if kinds in ([Kind.BOARD], [Kind.DEALER], [Kind.VULNERABLE], [Kind.SEAT]) and len(cells) == 1:
        return 0
    return len(kinds) if kinds.count(Kind.HOLDING) not in (1, 2) or Kind.CARDS in kinds else 0


def _cells(line: str, separator: str) -> list[str]:
    with suppress(csv.Error):
        return next(
            csv.reader([line.replace("\xa0", " ").strip(" ")], delimiter=separator, skipinitialspace=True), []
        )
    return []
