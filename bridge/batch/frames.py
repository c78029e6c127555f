"""Deals as the columns of a DataFrame."""

import os
from array import array
from collections.abc import Callable, Iterable, Iterator
from typing import IO, TypeAlias, cast

import numpy as np

from bridge.batch.counting import Counts, columns
from bridge.batch.packing import pack_deals
from bridge.batch.tables import Bits
from bridge.board import Board, as_boards
from bridge.cards import SHIFTS, SUITS, WHOLE_SUIT, Suit
from bridge.contracts import STRAINS
from bridge.deal import SEATS, Deal
from bridge.errors import BridgeError
from bridge.formats.tabular.headings import DD_FIELDS, FIELDS
from bridge.hand import hand_of
from bridge.rules import Method

DealFile: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]
Source: TypeAlias = DealFile | Bits | Iterable[Board | Deal]
Column: TypeAlias = list[object] | Counts


def frame(
    source: Source,
    methods: Iterable[str | Method] = ("hcp",),
    trump: Suit | str | None = None,
    *,
    on_error: Callable[[BridgeError], object] | None = None,
) -> dict[str, Column]:
    """A dict of columns, with a row for each known hand, that pandas and Polars both take as it is.

    `source` is what `read_boards` takes, or Deals or Boards, or an (n, 4) array of deals. The columns are those of the
    CSV of `bridgehand boards`, the suit lengths, `shape` and the methods; then the double-dummy results, if any.
    """
    cells: dict[str, list[object]] = {name: [] for name in FIELDS}
    packed, solved = array("Q"), {}
    for file, (deal, _, tricks, par, _) in _boards(source, on_error):
        facts = (
            file,
            deal.position,
            deal.board,
            deal.dealer and deal.dealer.letter,
            deal.vulnerable and str(deal.vulnerable),
        )
        for seat, hand in enumerate(deal.hands):
            if hand is not None:
                if tricks or par:
                    results = tricks[seat] if tricks else [None] * len(STRAINS)
                    solved[len(packed)] = (
                        *results,
                        par and par.score,
                        "; ".join(par.contracts) or None if par else None,
                    )
                for column, cell in zip(
                    cells.values(), (*facts, SEATS[seat].letter, hand.dotted), strict=True
                ):
                    column.append(cell)
                packed.append(hand.bits)
    if any(isinstance(board, str) for board in cells["board"]):  # a column has one type
        cells["board"] = [None if board is None else str(board) for board in cells["board"]]

    bits = np.frombuffer(packed, np.uint64)
    lengths = [np.bitwise_count(bits & WHOLE_SUIT << shift).astype(np.int64) for shift in SHIFTS]
    found: dict[str, Column] = {
        **cells,
        **{suit.plural: each for suit, each in zip(SUITS, lengths, strict=True)},
    }
    found["shape"] = list(map("{}={}={}={}".format, *(each.tolist() for each in lengths)))
    is_whole = np.bitwise_count(bits) == 13
    for name, values in columns(methods, bits[is_whole], trump).items():
        counts = iter(values.tolist())
        found.setdefault(
            name, values if is_whole.all() else [next(counts) if each else None for each in is_whole]
        )
    for place, name in enumerate(DD_FIELDS if solved else ()):
        found[name] = [solved[row][place] if row in solved else None for row in range(len(bits))]
    return found


def _boards(source: Source, on_error: Callable[[BridgeError], object] | None) -> Iterator[tuple[str, Board]]:
    from bridge.formats.files import read_boards  # which arrays alone do not need

    if isinstance(source, str | os.PathLike) or hasattr(source, "read"):
        name = (
            os.fspath(source) if isinstance(source, str | os.PathLike) else str(getattr(source, "name", ""))
        )
        yield from ((name, board) for board in read_boards(cast(DealFile, source), on_error=on_error))
        return
    if isinstance(source, np.ndarray):
        source = (Deal(tuple(map(hand_of, row))) for row in pack_deals(source).tolist())
    yield from (("", board) for board in as_boards(source))
