"""JSON, JSON Lines, and JSON inside a saved page. Each object is decoded alone, so damage costs only its own deal."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from bridge.deal import SEAT_NAMES, Seat
from bridge.formats.found import DOCUMENT_LIMIT, Fault, Found, Lines
from bridge.formats.hands.sightings import LineCounter
from bridge.formats.tabular.headings import Kind, read_headings
from bridge.formats.tabular.rows import Row, has_cards, records

Json = dict[str, "Json"] | list["Json"] | str | float | None
_AT_ONCE = 1 << 18  # characters, where the text can be cut between objects
_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_BODY = rf'(?:[^{{}}"]++|{_STRING})*+'
for _ in range(3):  # levels of objects inside a board's own
    _BODY = rf'(?:[^{{}}"]++|{_STRING}|\{{{_BODY}\}})*+'
_START, _OBJECT = re.compile(r'\{\s*+"'), re.compile(rf"\{{{_BODY}\}}")
_HOLDING = re.compile(r'(?:spades|clubs)"\s*:\s*"[AKQJT0-9 -]+"', re.IGNORECASE)


def recognises(start: str) -> bool:
    return any(isinstance(row, Row) and has_cards(row) for row in _rows(start, 1))


def read(lines: Lines, first: Seat | None = None) -> Iterator[Found]:
    return records(rows(lines), first)


def rows(lines: Lines) -> Iterator[Row | Found]:
    held: list[str] = []
    start = size = depth = 0
    opening = last = ""
    for number, line in lines:
        start, opening, last = start or number, opening or line.lstrip()[:1], line.rstrip()[-1:] or last
        held += [""] * (number - start - len(held)) + [line]
        size, depth = size + len(line), depth + line.count("{") - line.count("}")
        if size > (_AT_ONCE if depth <= 0 else DOCUMENT_LIMIT):
            yield from _rows("\n".join(held), start)
            held, start, size, depth = [], 0, 0, 0
    yield from _rows(text := "\n".join(held), start)
    bare = re.sub(_STRING, "", text)
    if opening in ("{", "[") and (last not in "}]" or bare.count("{") > bare.count("}")):
        yield Fault(number, "the JSON is cut short, or a } is missing")


def as_row(fields: dict[str, Json]) -> Row:
    """An object's values under their keys, with no lines yet."""
    flat = dict(_flattened(fields, ""))
    return Row((), read_headings(tuple(flat)), list(flat.values()))


def _rows(text: str, first_line: int) -> Iterator[Row | Found]:
    lines, position, accounted = LineCounter(text), 0, 0
    while True:
        start = _START.search(text, position)
        row = _row_at(text, start.start()) if start else None
        end = start.start() if start else len(text)
        if (row or not start) and (lost := _HOLDING.search(text, accounted, end)):
            yield Fault(first_line + lines.at(lost.start()), "the JSON around these cards is damaged")
        if not start:
            return
        position = start.end()
        if row:
            accounted = position = row[1]
            top, bottom = first_line + lines.at(start.start()), first_line + lines.at(position)
            yield row[0]._replace(lines=range(top, bottom + 1))


def _row_at(text: str, start: int) -> tuple[Row, int] | None:
    """The object here with its end, if it has cards or a place for them. Otherwise those inside it may."""
    if whole := _OBJECT.match(text, start):
        with suppress(ValueError, RecursionError):
            row = as_row(json.loads(whole[0]))
            kinds = {column.kind for column in row.columns}
            if has_cards(row) or {Kind.BOARD, Kind.DEALER, Kind.CARDS} <= kinds:
                return row, whole.end()
    return None


def _flattened(value: Json, path: str) -> Iterator[tuple[str, str]]:
    """Each plain value under its keys joined, as "hands north spades". A hand in a list takes its seat for a key."""
    if isinstance(value, dict):
        for key, inner in value.items():
            for name, cell in _flattened(inner, f"{path} {key}".strip()):
                if not path or read_headings((name,))[0].kind is not Kind.OTHER:
                    yield name, cell
    elif isinstance(value, list) and any(isinstance(each, dict | list) for each in value):
        hands = [as_row(each) for each in value[:5] if isinstance(each, dict)]
        seats = [row.cell(Kind.SEAT).upper() for row in hands]
        if len(set(seats) & set(SEAT_NAMES)) == len(value):
            for seat, row in zip(seats, hands, strict=True):
                yield from (
                    (f"{seat} {column.name}", cell) for column, cell in row.filled(Kind.CARDS, Kind.HOLDING)
                )
    elif isinstance(value, list):
        are_suits = (
            len(value) == 4 and read_headings((path,))[0].kind is not Kind.HOLDING and "." not in str(value)
        )
        yield path, ("." if are_suits else " ").join(map(str, value))
    else:
        yield path, "" if value is None else str(value)
