"""JSON, JSON Lines, and JSON inside a saved page. Each object is decoded alone, so damage costs only its own deal."""

import json
import re
from collections.abc import Iterator

from bridge.deal import Seat
from bridge.formats.hands.sightings import LineCounter
from bridge.formats.records import DOCUMENT_LIMIT, Fault, Found, Lines
from bridge.formats.tabular.headings import FACTS, SUIT_NAMES, Column, Kind, read_heading, read_headings
from bridge.formats.tabular.rows import HeadedRow, has_cards, looks_like_cards, records
from bridge.play import CARD_NAMES, read_card

Json = dict[str, "Json"] | list["Json"] | str | float | None
Keys = tuple[str, ...]  # from an object down to one of its plain values
_AT_ONCE = 1 << 18  # characters, where the text can be cut between objects
_WINDOW = 1 << 10  # characters that are decoded at the first try
_MOST_KEYS = 9  # from a board's object down to a value
_MOST_LEVELS = 32  # of objects around a large one; each level decodes it again
_DECODER = json.JSONDecoder()
_STRING, _START = r'"(?:[^"\\\n]++|\\.)*+"', re.compile(r'\{\s*+"')
_HOLDING = re.compile(r'(?:spades|clubs)"\s*:\s*"[AKQJT0-9 -]+"', re.IGNORECASE)
_FACT = re.compile(r'"(?:board|dealer|vul\w*)"\s*:\s*["\d]', re.IGNORECASE)
_MENTION = re.compile("board|dealer|vul", re.IGNORECASE)
_A_BOARD = {Kind.BOARD, Kind.DEALER, Kind.CARDS}  # even if its cards are missing
_ANOTHER_BOARD = re.compile("next|prev|last", re.IGNORECASE)


def recognises(start: str) -> bool:
    return any(isinstance(row, HeadedRow) and has_cards(row) for row in _rows(start, 1))


def read(lines: Lines, first: Seat | None = None) -> Iterator[Found]:
    return records(rows(lines), first)


def rows(lines: Lines) -> Iterator[HeadedRow | Found]:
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


def _rows(text: str, first_line: int) -> Iterator[HeadedRow | Found]:
    """Each outermost object that has cards or a place for them, with the facts of the objects around it."""
    text = text.replace("\xa0", " ")
    lines, position, accounted, decoded = LineCounter(text), 0, 0, 0
    around: list[tuple[list[tuple[Column, str]], int]] = []  # the facts of each, and its end
    tried: list[int] = []  # how far each object around this one was decoded, whole or damaged
    while True:
        start = _START.search(text, position)
        here = start.start() if start else len(text)
        tried = [reached for reached in tried if reached > here]
        row, reached = _object_at(text, here, len(text) if len(tried) < _MOST_LEVELS else here + _WINDOW)
        tried, end = [*tried[:_MOST_LEVELS], reached], reached if row else here
        is_board = row and (has_cards(row) or {column.kind for column in row.columns} >= _A_BOARD)
        lost = (is_board or not start) and _HOLDING.search(text, accounted, here)
        if lost := lost or _FACT.search(text, max(position - 1, decoded), here):
            yield Fault(first_line + lines.at(lost.start()), "the JSON around these cards is damaged")
        if not start:
            return
        position, decoded = start.end(), max(decoded, end)
        around = [(facts, its_end) for facts, its_end in around if its_end > here]
        if row and is_board:
            accounted = position = end
            outer = [pair for facts, _ in around for pair in facts]
            columns, cells = zip(*zip(row.columns, row.cells, strict=True), *outer, strict=True)
            yield HeadedRow(
                range(first_line + lines.at(here), first_line + lines.at(end) + 1), columns, cells
            )
        elif row:
            around.append((row.filled(*FACTS), end))


def _object_at(text: str, start: int, limit: int, size: int = _WINDOW) -> tuple[HeadedRow | None, int]:
    """The object that starts here, unless it is damaged or too deep, and how far the text was decoded.

    `json` gets a slice that grows as needed, because each of its errors counts all the lines before it.
    """
    try:
        fields, size = _DECODER.raw_decode(text[start : start + size])
        return as_row(fields), start + size
    except json.JSONDecodeError as error:
        may_go_on = error.pos > size // 2 or error.msg.startswith("Unterminated string")
        if may_go_on and start + size < limit:
            return _object_at(text, start, limit, size * 4)
        return None, start + error.pos
    except (ValueError, RecursionError):
        return None, start + size


def as_row(fields: Json) -> HeadedRow:
    """An object's values under their keys joined, as "hands north spades", with no lines yet.

    Facts also count under keys that mean nothing, such as "info"; but not where those hold a deal of their own.
    """
    values = [(keys, read_heading(" ".join(keys)).kind, cell) for keys, cell in _flattened(fields, ())]
    with_deals = {
        keys[0]
        for keys, kind, cell in values
        if kind is Kind.OTHER and (looks_like_cards(cell) or _HOLDING.search(f'{keys[-1]}":"{cell}"'))
    }
    named = []
    for keys, kind, cell in values:
        names = [" ".join(keys[start:]) for start in range(len(keys))]
        if len(keys) == 1 or kind is not Kind.OTHER:
            named.append((names[0], cell))
        elif keys[0] not in with_deals and _MENTION.search(names[0]) and not _ANOTHER_BOARD.search(names[0]):
            named.append((next((name for name in names if read_heading(name).kind in FACTS), names[0]), cell))
    return HeadedRow((), read_headings(tuple(name for name, _ in named)), [cell for _, cell in named])


def _flattened(value: Json, keys: Keys) -> Iterator[tuple[Keys, str]]:
    """Each plain value with its keys. A hand in a list takes its seat for a key."""
    if len(keys) > _MOST_KEYS:
        raise ValueError("too deep for a board")
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _flattened(inner, (*keys, key))
    elif not isinstance(value, list):
        yield keys, "" if value is None else str(value)
    elif read_heading(keys[-1]).kind is Kind.CARDS and len(value) <= 14 and (cards := _dotted(value)):
        yield keys, cards
    elif any(isinstance(each, dict | list) for each in value):
        hands = [as_row(each) for each in value[:5] if isinstance(each, dict)]
        seats = [read_heading(row.cell(Kind.SEAT)).seat for row in hands]
        if len(set(seats) - {None}) == len(value) and not any(row.cell(Kind.BOARD) for row in hands):
            for seat, row in zip(seats, hands, strict=True):
                for column, cell in row.filled(Kind.CARDS, Kind.HOLDING, *FACTS):
                    is_whole_fact = column.kind in FACTS and cell not in ("True", "False")
                    yield (*keys[:-1], *([] if is_whole_fact else [str(seat)]), column.name), cell
    else:
        are_suits = len(value) == 4 and read_heading(" ".join(keys)).kind is not Kind.HOLDING
        yield keys, ("." if are_suits and "." not in str(value) else " ").join(map(str, value))


def _dotted(cards: list[Json]) -> str:
    """A list of cards as a dotted hand; empty if it is a list of something else. A slip stays, to be reported."""
    holdings, words = dict.fromkeys("SHDC", ""), list(map(_card_word, cards))
    for card in filter(None, map(read_card, words)):
        holdings[card.suit.letter] += CARD_NAMES[card][1]
    if not any(holdings.values()):
        return ""
    return ".".join(holdings.values()) if all(map(read_card, words)) else " ".join(words)


def _card_word(card: Json) -> str:
    if not isinstance(card, dict):
        return str(card)
    fields = {key.lower(): str(text) for key, text in card.items()}
    suit = SUIT_NAMES.get(fields.get("suit", "").upper())
    return (suit.letter if suit else "?") + fields.get("rank", fields.get("value", "?"))
