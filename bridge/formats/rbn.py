"""Richard's Bridge Notation (rpbridge.net/7a12.htm): a labelled line for each fact, a blank one after a record."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain

from bridge.auction import Call
from bridge.board import Result
from bridge.deal import SEAT_NAMES, FourHands, Seat
from bridge.errors import CardFormatError, quote
from bridge.formats.bbo.lin import ROOMS
from bridge.formats.bbo.table import TableRecord
from bridge.formats.pbn.result_rows import result_in
from bridge.formats.played import with_results
from bridge.formats.records import (
    COMMENT,
    SIZE_LIMIT,
    Aside,
    Fault,
    Found,
    Lines,
    Note,
    Record,
    four_hands,
    too_long,
)

SIGNATURE = re.compile(r"^%[ \t]*RB[NX]|(?:^H |(?:^|\})H\{)[NESW][:;]", re.MULTILINE | re.IGNORECASE)
_OF_A_DEAL, _STANDING = "BHACPR", "DEFN"  # labels; the standing ones hold until they are given again
_CALL = re.compile(r"([1-7][SHDCN]|[PXRA])([*!?]*)(?:\^\d)?|[:\s]|(?P<damage>.+)")
_SCORINGS = {"I": "IMP", "X": "IMP;Cross", "B": "BAM", "M": "MP", "N": "MP"}
_RBX_FIELD = re.compile(r"([A-Z])\{([^{}]*+)")  # RBX has a record on one line, as B{7}H{W:...}


def read(lines: Lines, _: Seat | None = None) -> Iterator[Found]:
    record: dict[str, tuple[int, str]] = {}
    standing: dict[str, str] = {}
    board = hands = ""  # both carry over to a record that does not state them
    for entry in chain(_without_commentary(lines), [(0, "")]):
        if isinstance(entry, Fault | Aside):
            yield entry
            continue
        number, line = entry
        label = line[0].upper() if line[1:2] == " " and line[0].upper() in _OF_A_DEAL + _STANDING else ""
        if not line.strip() or (label in record and "H" in record and label in "BH"):
            board, hands = record.get("B", (0, board))[1], record.get("H", (0, hands))[1]
            if record and hands:
                start = record["H"][0] if "H" in record else min(record.values())[0]
                if "?" in hands:
                    yield Note("a hand with cards of unknown rank (?) is left out", start)
                    yield Aside([start])
                yield _record(
                    start, board, hands, standing | {name: text for name, (_, text) in record.items()}
                )
            record = {}
        if label and label in _STANDING:
            standing[label] = line[2:].strip()
        elif label:
            record.setdefault(label, (number, line[2:].strip()))


def _without_commentary(lines: Lines) -> Iterator[tuple[int, str] | Fault | Aside]:
    held: list[tuple[int, str]] = []  # an open paragraph, whose lines are read after all if it never closes
    size = 0
    for number, line in lines:
        if not held and line.startswith("%"):
            yield Aside([number])
        elif not held and _RBX_FIELD.match(line):
            yield from ((number, f"{label} {data}") for label, data in _RBX_FIELD.findall(line))
            yield number, ""
        elif not held and not COMMENT.match(line):
            yield number, line
        elif "}" in line:
            yield Aside(range(held[0][0] if held else number, number + (not line.partition("}")[2].strip())))
            held, size = [], 0
        else:
            held.append((number, line))
            size += len(line) + 1
            if size > SIZE_LIMIT:
                yield too_long(held[0][0], "a comment")
                yield from held
                held, size = [], 0
    if held:
        yield Fault(held[0][0], "a comment's { is never closed")
        yield from held


def _record(line: int, board: str, hands: str, fields: dict[str, str]) -> Record:
    dealer, vulnerable, calls = "", "", fields.get("A", "").upper()
    if "A" in fields:
        stated = re.match(r"([NESW?])([ZNEB?]?)(?::|$)", calls)
        dealer, vulnerable, calls = (
            (stated[1], stated[2], calls[stated.end() :]) if stated else ("W", "", calls)
        )
    date = re.match(r"(\d{4})(\d\d)(\d\d)", fields.get("D", ""))
    tags = {
        "Event": fields.get("E", "").replace(":", ", "),
        "Date": ".".join(date.groups()) if date else "",
        "Scoring": _SCORINGS.get(fields.get("F", "").partition(":")[0].upper(), ""),
    }
    filled = tuple(tag for tag in tags.items() if tag[1])
    record = Record(line, partial(_hands, hands), board.partition(":")[0], dealer, vulnerable, filled)
    table = TableRecord(_calls(calls) if dealer in SEAT_NAMES else [], _cards(fields.get("P", "").upper()))
    result = table.result(SEAT_NAMES.get(dealer, Seat.WEST), _outcome(fields))
    return with_results(record, [_seated(result, fields.get("N", ""))] if result != Result() else [])


def _calls(text: str) -> list[Call | str]:
    """A is for the closing passes, a star marks a conventional call, and Y one that a reader is to choose."""
    found = (each for each in _CALL.finditer(text.partition("Y")[0]) if each[1] or each["damage"])
    return [each["damage"] or ("AP" if each[1] == "A" else Call(each[1], "*" in each[2])) for each in found]


def _cards(text: str) -> list[str]:
    """A card with no suit follows the lead. The play is read up to any card that is given only as high, low or idle."""
    cards: list[str] = []
    for suit, rank in re.findall(r"([SHDC]?)([^:;\s])", re.sub(r"[*!?]|\^\d|[SHDC]?[-+~.XY].*", "", text)):
        cards.append((suit or (cards[len(cards) // 4 * 4][0] if len(cards) % 4 else "")) + rank)
    return cards


def _outcome(fields: dict[str, str]) -> Result:
    """From a C such as 4SX:N, and an R such as 10+590, which has North-South's score."""
    contract, declarer, *_ = [*fields.get("C", "").split(":"), ""]
    outcome = fields.get("R", "").partition(":")[0]
    found = re.fullmatch(r"(\d*)([-+]\d+)?=?", outcome)
    tricks, score = found.groups("") if found else (outcome, "")
    contract = re.sub(r"(?i)(?<=[SHDCNXR])(?:\d+|M)$", "", contract)  # a problem's goal in tricks
    return result_in({"Contract": contract, "Declarer": declarer, "Result": tricks, "Score_NS": score})


def _seated(result: Result, names: str) -> Result:
    """With the names of an N such as North+South:West+East:O."""
    ours, theirs, room, *_ = [*names.split(":"), "", ""]
    (north, _, south), (west, _, east) = ours.partition("+"), theirs.partition("+")
    return result._replace(players=(north, east, south, west), room=ROOMS.get(room.lower(), ""))


def _hands(text: str) -> FourHands:
    seat, *hands = re.split("[:;]", text.upper())
    if seat not in SEAT_NAMES:
        raise CardFormatError(f'{quote(text)} does not begin with a seat, such as "W:"')
    if len(hands) == 5 and not hands[4]:
        hands.pop()
    holdings = []
    for hand in hands:
        if hand.count(".") > 3:
            raise CardFormatError(f"{quote(hand)} has more than four suits")
        holdings.append(None if "?" in hand else (hand + "...").split(".")[:4])
    fill = len(hands) == 4 and not hands[3]
    return four_hands(holdings + [None] * (4 - len(hands)), SEAT_NAMES[seat], fill=fill)
