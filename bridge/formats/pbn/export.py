"""PBN's export format; or for a board that has its own text, that text with whatever has changed.

Given a new dealer, a board's own text changes in that tag alone, and gains any that it lacks above its Deal:

    [Board "1"] {the opener}           [Board "1"] {the opener}
    [Dealer "N"]                       [Dealer "E"]
    [Deal "N:AJ9.K9542.Q.AK93 ..."]    [Vulnerable "None"]
                                       [Deal "N:AJ9.K9542.Q.AK93 ..."]
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from bridge.board import Board
from bridge.cards import holdings_of
from bridge.deal import clockwise, read_vulnerable
from bridge.errors import BridgeError
from bridge.formats.pbn import double_dummy
from bridge.formats.pbn.games import TO_ORDER, TO_ORDER_LINE, read_deal_string
from bridge.formats.pbn.pairs import NAMES_TAG
from bridge.formats.pbn.tags import Blank, Scanner, Tag, tag_line
from bridge.formats.records import OnNote, read_board

_REQUIRED = (
    "Event Site Date Board West North East South Dealer Vulnerable Deal Scoring Declarer Contract Result"
)
_OF_EVERY_TABLE = "Event", "Site", "Date", "Board", "Dealer", "Vulnerable", "Scoring"
_SECTIONS = "Auction", "Play", "Table"  # end the names of the tags that have one
_AFTER_NAME = r'\b(?:\s*"(?:[^"\\]|\\.)*")?[^\]]*\]?'  # the rest of a tag, whose value may hold a ]
_GONE = "\0"  # stands for a line taken out, so that the later tags keep their line numbers
_LOOK_AHEAD = 128  # boards; more than a session has
_CHARSET = "%Content-type: text/x-pbn; charset=UTF-8"


def write(boards: Iterable[Board], _: OnNote) -> Iterator[str]:
    """The text of each board, with CRLF line ends. An x becomes the card that it stands for.

    UTF-8 is declared unless the file is short enough to be seen whole, and is all ASCII.
    """
    games = ((board, _amended(board) if "Deal" in board.pbn else _exported(board)) for board in boards)
    seen: list[tuple[Board, list[str]]] = []
    try:
        seen.extend(islice(games, _LOOK_AHEAD))
    finally:  # an error does not cost the boards before it
        is_ascii = len(seen) < _LOOK_AHEAD and all("".join(lines).isascii() for _, lines in seen)
        for count, (board, lines) in enumerate(seen):
            head = [""] if count else ["% PBN 2.1", *([] if board.pbn else ["% EXPORT"])]
            if not count:
                head += [TO_ORDER_LINE] if TO_ORDER in board.tags and TO_ORDER_LINE not in lines else []
                head += [] if is_ascii else [_CHARSET]
            yield "\r\n".join([*head, *lines, ""])
    yield from ("\r\n".join(["", *lines, ""]) for _, lines in games)


def _tags(board: Board) -> dict[str, str]:
    number, dealer, vulnerable = board.deal.numbered()
    hands = map(board.deal.hand, clockwise(dealer))
    dotted = (".".join(holdings_of(hand.bits)) if hand else "-" for hand in hands)
    tags = (tag for tag in board.tags if tag != TO_ORDER and not tag[0].startswith(("HRTitle", NAMES_TAG)))
    others = {name: text for name, text in tags if name not in double_dummy.TAGS}
    return others | {
        "Board": str(number),
        "Dealer": dealer.letter,
        "Vulnerable": vulnerable,
        "Deal": f"{dealer.letter}:{' '.join(dotted)}",
    }


def _exported(board: Board) -> list[str]:
    """The lines of a board from another format, whose own text has only its tables.

    A later table has no Deal, so that the file is read as one board again.
    """
    lines: list[str] = []
    tags = _tags(board)
    for text in board.pbn.split("\n\n"):
        own = text.splitlines()
        found = [tag for tag in Scanner(enumerate(own)).tags(every=True) if isinstance(tag, Tag)]
        plain = {tag.line for tag in found if not tag.name.endswith(_SECTIONS)}
        start = next(line for line in range(len(own) + 1) if line not in plain)
        stated = {tag.name: tag.value for tag in found if tag.line < start}
        if lines:
            shared = {name: value for name, value in tags.items() if name in _OF_EVERY_TABLE}
            game = {name: "?" for name in _REQUIRED.split() if name != "Deal"} | shared | stated
        else:
            in_sections = {tag.name for tag in found if tag.line >= start}
            given = {name: value for name, value in tags.items() if name not in in_sections}
            game = dict.fromkeys(_REQUIRED.split(), "?") | stated | given
        solved = [] if lines else double_dummy.written(board)
        lines += [*([""] if lines else []), *map(tag_line, game, game.values()), *solved, *own[start:]]
    return lines


def _amended(board: Board) -> list[str]:
    """The lines of a board's own text, with each tag that is no longer true rewritten where it stands."""
    given = dict(board.tags)
    results = double_dummy.read_tricks(given, board.pbn), double_dummy.read_par(given)
    is_solved_anew = results != (board.tricks, board.par)
    text = double_dummy.SECTION.sub("", board.pbn) if is_solved_anew else board.pbn
    lines = [line for line in text.split("\n") if not re.match(r"%\s*PBN|%Content-type", line)]
    own, end = _own_tags(lines)
    if not own:
        return _exported(board)
    outdated = dict.fromkeys(double_dummy.TAGS if is_solved_anew else (), "")  # with no value, a tag goes
    added = []
    for name, value in (_tags(board) | outdated).items():
        if name not in own:
            added += [tag_line(name, value)] if value else []
        elif not _says(own[name], value, board):
            _rewrite(lines, own[name], tag_line(name, value) if value else "")
    lines[end:end] = double_dummy.written(board) if is_solved_anew else []
    lines[own["Deal"].line : own["Deal"].line] = added
    return [line for line in lines if line != _GONE]


def _own_tags(lines: list[str]) -> tuple[dict[str, Tag], int]:
    """The tags up to the end of the game with the Deal, and the line of that end; none if there is no Deal."""
    found = list(Scanner(enumerate(lines)).tags(every=True))
    tags = [each for each in found if isinstance(each, Tag)]
    if not (deal := next((tag for tag in tags if tag.name == "Deal"), None)):
        return {}, 0
    end = next((each.line for each in found if isinstance(each, Blank) and each.line > deal.line), len(lines))
    first_of_each = {tag.name: tag for tag in reversed(tags) if tag.line < end}
    last_board = {tag.name: tag for tag in tags if tag.name == "Board" and tag.line < deal.line}
    return first_of_each | last_board, end  # an earlier Board is that of a game with no deal


def _rewrite(lines: list[str], tag: Tag, new: str) -> None:
    """Put new text in a tag's place, keeping whatever shares its lines."""
    span = slice(tag.line, max(tag.last, tag.line) + 1)
    text = re.sub(rf"\[\s*{tag.name}{_AFTER_NAME}", lambda _: new, "\n".join(lines[span]), count=1)
    lines[span] = [text or _GONE] + [_GONE] * (span.stop - span.start - 1)


def _says(tag: Tag, value: str, board: Board) -> bool:
    """Whether a tag already means this value, however it is spelled."""
    if tag.name == "Deal":
        with suppress(BridgeError):
            return read_deal_string(tag.value) == board.deal.hands
    if tag.name == "Board":
        return read_board(tag.value) == (board.deal.board or int(value))
    return value == (read_vulnerable(tag.value) if tag.name == "Vulnerable" else tag.value)
