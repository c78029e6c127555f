"""Boards to a file, in any format that has a writer."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from typing import IO, cast

from bridge.board import Board, as_boards
from bridge.deal import SEATS, Deal
from bridge.errors import BridgeError, quote
from bridge.formats.losses import NAMES, PLAY, RESULTS, Losses
from bridge.formats.pbn import double_dummy
from bridge.formats.pbn.games import HEADING, TO_ORDER, heading
from bridge.formats.pbn.pairs import NAMES_TAG
from bridge.formats.records import UNKNOWN, OnNote
from bridge.formats.registry import FORMATS
from bridge.saving import FileName, saving

WRITABLE = [name for name, each in FORMATS.items() if each.write]
_IN_WORDS = {
    **{name: f"the {name.lower()}" for name in (*HEADING, "Auction", "Scoring")},
    **dict.fromkeys(map(str, SEATS), NAMES),
    **dict.fromkeys(double_dummy.TAGS, "double-dummy results"),
    **dict.fromkeys(("Declarer", "Contract", "Result", "Score", "ScoreTable"), RESULTS),
    **dict.fromkeys(("Play", "PlayedCards", "Lead"), PLAY),
    **dict.fromkeys(("ScoreMP", "ScoreIMP", "ScorePercentage"), "matchpoints or IMPs"),
    "Room": "rooms",
    "Note": "alerts",
    "{": "comments",
}
_OF_A_TABLE = _IN_WORDS.keys() - {*HEADING, *double_dummy.TAGS}
_PART = re.compile(r'\[\s*(\w+)\s*"((?:[^"\\\n]|\\.)*+)"|"[^"\n]*+"|^%.*|(\{[^}]*+|;.*)', re.MULTILINE)


def _unlisted(board: Board) -> list[str]:
    """What a board has beside its `tags`: those of its other tables, comments and double-dummy results."""
    names = ["Ability"] if board.tricks else []
    for name, value, comment in _PART.findall(board.pbn):
        if comment:
            names.append("{")
        elif name in _OF_A_TABLE and value not in UNKNOWN:
            names.append(name)
    return names


def write_boards(
    boards: Iterable[Board | Deal],
    file: FileName | IO[str] | IO[bytes],
    format: str = "pbn",
    *,
    keep: bool = True,
    on_note: OnNote | None = None,
) -> None:
    """Write Boards or Deals to a path or an open file, as "pbn", "lin", "bri", "dup" or "dlm".

    Without `keep`, PBN has only the deal, the event, site and date, and the double-dummy results; and LIN has one
    table of each board, with no alerts or result. `on_note` hears of whatever is changed or left behind.
    Boards that a dealing machine cannot take raise a BridgeError.
    A path is replaced only once the new file is whole, so the boards may come from that very file.
    """
    parts = written(boards, format, on_note or (lambda _: None), keep=keep)
    if isinstance(file, str | os.PathLike):
        with saving(file) as draft:
            draft.writelines(parts)
    elif isinstance(file, io.RawIOBase | io.BufferedIOBase) or "b" in str(getattr(file, "mode", "")):
        cast(IO[bytes], file).writelines(map(str.encode, parts))
    else:
        cast(IO[str], file).writelines(parts)


def written(boards: Iterable[Board | Deal], format: str, on_note: OnNote, *, keep: bool) -> Iterator[str]:
    """The text of a file of these boards, in pieces. A last note names what it leaves out."""
    chosen = FORMATS.get(str(format).lower())
    if not chosen or not chosen.write:
        raise BridgeError(f"{quote(format)} is not a format to write; choose from {', '.join(WRITABLE)}")
    holds = (*HEADING, *double_dummy.TAGS) if chosen.holds is None and not keep else chosen.holds
    losses = Losses(on_note, keep)
    left = losses.unwanted if chosen.holds is None else losses.unheld

    def fitted() -> Iterator[Board]:
        """The boards, cut down to what the format holds."""
        for board in as_boards(boards):
            deal = board.deal
            if any(hand and hand.small for hand in deal.hands):
                on_note(
                    f"deal {deal.position}: {format.upper()} has no x, so each is written as the lowest free card"
                )
            if isinstance(deal.board, str) and holds and not (keep and board.pbn and chosen.holds is None):
                on_note(f"board {quote(deal.board)} is written as board {deal.position}")
            if holds is not None:
                own = {
                    name: text for name, text in board.tags if not name.startswith(("HRTitle", NAMES_TAG))
                } | heading(board)
                names = [tag[0] for tag in own.items() if tag != TO_ORDER]
                names += _unlisted(board)
                left.update((_IN_WORDS.get(name, "other tags"), None) for name in names if name not in holds)
                tags = tuple(tag for tag in own.items() if tag[0] in holds or tag == TO_ORDER)
                board = board._replace(tags=tags, pbn=board.pbn if "Auction" in holds else "")
            yield board

    yield from chosen.write(fitted(), losses)
    if note := losses.note(format):
        on_note(note)
