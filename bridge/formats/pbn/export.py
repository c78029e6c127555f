"""PBN's export format; or for a board that has its own text, that text with whatever has changed."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from bridge.cards import holdings_of
from bridge.deal import Board, clockwise
from bridge.errors import BridgeError, printable
from bridge.formats.found import OnNote, as_numbered, read_board, read_vulnerable
from bridge.formats.pbn import double_dummy
from bridge.formats.pbn.games import TO_ORDER, TO_ORDER_LINE, read_deal_string
from bridge.formats.pbn.tags import Blank, Scanner, Tag

_REQUIRED = (
    "Event",
    "Site",
    "Date",
    "Board",
    "West",
    "North",
    "East",
    "South",
    "Dealer",
    "Vulnerable",
    "Deal",
    "Scoring",
    "Declarer",
    "Contract",
    "Result",
)
_CHARSET = "%Content-type: text/x-pbn; charset=UTF-8"


def write(boards: Iterable[Board], _: OnNote) -> Iterator[str]:
    """With CRLF line ends. An x becomes the card that it stands for."""
    for count, board in enumerate(boards):
        lines = _amended(board) if "[Deal" in board.pbn else _exported(board)
        head = [""] if count else ["% PBN 2.1", *([] if board.pbn else ["% EXPORT"])]
        if not count:
            head += [TO_ORDER_LINE] if TO_ORDER in board.tags and TO_ORDER_LINE not in lines else []
            head += [] if "".join(lines).isascii() else [_CHARSET]
        yield "\r\n".join([*head, *lines, ""])


def _tags(board: Board) -> dict[str, str]:
    number, dealer, vulnerable = as_numbered(board.deal)
    hands = (
        ".".join(holdings_of(hand.bits)) if (hand := board.deal.hand(seat)) else "-"
        for seat in clockwise(dealer)
    )
    tags = (tag for tag in board.tags if tag != TO_ORDER and not tag[0].startswith("HRTitle"))
    others = {name: text for name, text in tags if name not in double_dummy.TAGS}
    return others | {
        "Board": str(number),
        "Dealer": dealer.letter,
        "Vulnerable": vulnerable,
        "Deal": f"{dealer.letter}:{' '.join(hands)}",
    }


def _line(name: str, value: str) -> str:
    if not name.isidentifier():
        raise BridgeError(f"a tag's name is one word, not {name!r}")
    escaped = printable(value).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{" " if value[:1] == "#" else ""}{escaped}"]'  # a value that begins with # would be inherited


def _exported(board: Board) -> list[str]:
    """The text of a board from another format is only its sections, such as an auction."""
    tags = dict.fromkeys(_REQUIRED, "?") | _tags(board)
    return [*map(_line, tags, tags.values()), *double_dummy.written(board), *board.pbn.splitlines()]


def _amended(board: Board) -> list[str]:
    given = dict(board.tags)
    is_solved_anew = (double_dummy.read_tricks(given, board.pbn), double_dummy.read_par(given)) != (
        board.tricks,
        board.par,
    )
    text = double_dummy.SECTION.sub("", board.pbn) if is_solved_anew else board.pbn
    lines = [line for line in text.split("\n") if not re.match(r"%\s*PBN|%Content-type", line)]
    found = [each for each in Scanner(enumerate(lines)).tags(every=True) if isinstance(each, Tag | Blank)]
    deal = next((each for each in found if isinstance(each, Tag) and each.name == "Deal"), None)
    if not deal:
        return _exported(board._replace(pbn=""))
    end = next((each.line for each in found if isinstance(each, Blank) and each.line > deal.line), len(lines))
    own = {each.name: each for each in reversed(found) if isinstance(each, Tag) and each.line < end}
    own |= {
        each.name: each
        for each in found
        if isinstance(each, Tag) and each.name == "Board" and each.line < deal.line
    }

    added = []
    for name, value in (
        _tags(board) | dict.fromkeys(double_dummy.TAGS if is_solved_anew else (), "")
    ).items():
        if name not in own:
            added += [_line(name, value)] if value else []
        elif not _says(own[name], value, board):
            first, last = own[name].line, max(own[name].last, own[name].line)
            tag = re.compile(rf"\[\s*{name}\b(?:\s*\"(?:[^\"\\]|\\.)*\")?[^\]]*\]?")
            new = tag.sub(
                (_line(name, value) if value else "").replace("\\", "\\\\"),
                "\n".join(lines[first : last + 1]),
                1,
            )
            lines[first : last + 1] = [new or "\0"] + ["\0"] * (
                last - first
            )  # places held, for the tags after it
    lines[end:end] = double_dummy.written(board) if is_solved_anew else []
    lines[deal.line : deal.line] = added
    return [line for line in lines if line != "\0"]


def _says(tag: Tag, value: str, board: Board) -> bool:
    if tag.name == "Deal":
        with suppress(BridgeError):
            return read_deal_string(tag.value) == board.deal.hands
    if tag.name == "Board":
        return read_board(tag.value) == (board.deal.board or int(value))
    return value == (read_vulnerable(tag.value) if tag.name == "Vulnerable" else tag.value)
