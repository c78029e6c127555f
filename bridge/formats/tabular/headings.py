"""What a column holds, told by its heading; a JSON key or an XML element is a heading too."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from bridge.cards import SUITS, Suit
from bridge.contracts import STRAINS
from bridge.deal import SEAT_NAMES, Seat


class Kind(Enum):
    OTHER = auto()
    CARDS = auto()  # a hand or a deal; or, as "Deal" and "Hand" may also be, a number
    HOLDING = auto()
    SEAT = auto()
    BOARD = auto()
    DEALER = auto()
    VULNERABLE = auto()
    CONDITIONS = auto()  # dealer and vulnerability together
    TAG = auto()


FACTS = Kind.BOARD, Kind.DEALER, Kind.VULNERABLE, Kind.CONDITIONS


class Column(NamedTuple):
    name: str
    kind: Kind
    seat: Seat | None = None  # whose cards it has, or whose side it says is vulnerable or not
    suit: Suit | None = None


FIELDS = "file", "deal", "board", "dealer", "vulnerable", "seat", "hand"  # of our own rows
DD_FIELDS = [*(f"dd-{strain}" for strain in STRAINS), "par", "par-contracts"]
_CARDS = {"HAND", "HANDS", "CARDS", "HOLDING", "DEAL", "PBN", "LIN"}
_NUMBER = {"NUMBER", "NUM", "NO", "NR", "#"}
_FILLER = _CARDS | {"SUIT", "SUITS", "STRING", "TEXT", "OF", "THE", "MY"}
SUIT_NAMES = {
    name.upper(): suit for suit in SUITS for name in (suit.letter, suit.symbol, suit.name, suit.plural)
}
_KINDS = {
    Kind.SEAT: "SEAT|DIRECTION|DIR|POSITION|COMPASS",
    Kind.BOARD: "(?:BOARD|BD|BRD)(?:NUMBER|NUM|NO|NR|#)?",
    Kind.DEALER: "(?:DEALER|DLR|GEBER|TEILER|DONNEUR|GEVER)(?:SEAT|DIRECTION|DIR|POSITION)?",
    Kind.VULNERABLE: "VUL[A-Z]*|GEFAHR|KWETSBAAR[A-Z]*",
    Kind.CONDITIONS: "(?:DEALER|DLR)VUL[A-Z]*",
    Kind.TAG: "EVENT|SITE|DATE",
}
_SIDE = "(?P<side>N|S|E|W|NS|EW|NORTH|SOUTH|EAST|WEST|NORTHSOUTH|EASTWEST)"
_ONE_SIDE = f"(?:IS)?{_SIDE}(?:IS)?VUL[A-Z]*", f"(?:IS)?VUL(?:N|NERABLE|NERABILITY)??{_SIDE}(?<!VULN)"
_SEAT_WORDS = "NORD NOORD", "EST OST OOST ÖST ØST", "SUD SÜD ZUID SYD", "OUEST OVEST VEST VÄST"
_FOREIGN_SEATS = {word: "NESW"[seat] for seat, words in enumerate(_SEAT_WORDS) for word in words.split()}
_GLUED = re.compile("(NORTH|EAST|SOUTH|WEST)(?=[A-Z])")


@lru_cache(maxsize=256)
def read_headings(names: Sequence[str]) -> list[Column]:
    """The column under each name. S is spades beside an H, else South; NS is North's spades beside an NH."""
    plain = {name.strip().upper() for name in names}
    return [read_heading(name, s_is_spades="H" in plain, pairs="NH" in plain) for name in names]


@lru_cache(maxsize=1024)
def read_heading(name: str, *, s_is_spades: bool = False, pairs: bool = False) -> Column:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|['’][sS]\b", " ", name[:100]).upper()
    words = re.findall(r"[^\W\d_]+|\d+|[#♠♥♦♣]", _GLUED.sub(r"\1 ", spaced))
    rest = [_FOREIGN_SEATS.get(word, word) for word in words if word not in _FILLER]
    if pairs and len(rest) == 1 and len(rest[0]) == 2 and rest[0] != "NO":
        rest = list(rest[0])
    for found in filter(None, (re.fullmatch(pattern, "".join(rest)) for pattern in _ONE_SIDE)):
        return Column(name, Kind.VULNERABLE, SEAT_NAMES[found["side"][0]])
    for kind, pattern in _KINDS.items():
        if re.fullmatch(pattern, "".join(rest)):
            return Column(name, kind)
    if len(rest) == 1 and rest[0] in _NUMBER and len(words) > 1:
        return Column(name, Kind.CARDS)
    if len(rest) == 1 and rest[0] in SUIT_NAMES and (rest != ["S"] or s_is_spades):
        return Column(name, Kind.HOLDING, None, SUIT_NAMES[rest[0]])
    if len(rest) == 1 and rest[0] in SEAT_NAMES:
        return Column(name, Kind.CARDS, SEAT_NAMES[rest[0]])
    for seat, suit in (rest, rest[::-1]) if len(rest) == 2 else ():
        if seat in SEAT_NAMES and suit in SUIT_NAMES:
            return Column(name, Kind.HOLDING, SEAT_NAMES[seat], SUIT_NAMES[suit])
    return Column(name, Kind.CARDS if not rest and _CARDS & set(words) else Kind.OTHER)


def as_typed(cell: str) -> str:
    """A cell without what a spreadsheet adds: an apostrophe before text, or decimals after a number."""
    cell = cell.strip().removeprefix("'")
    return number[1] if (number := re.fullmatch(r"(\d+)[.,]0+", cell)) else cell
