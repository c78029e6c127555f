"""Boards, read or dealt, made ready to show: chosen, numbered, solved and counted, in that order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bridge.board import Board
from bridge.deal import SEATS, Seat
from bridge.reports.boards import Counted, Marking, Named, counted
from bridge.reports.counts import ARRAYS_FROM
from bridge.rules import Method


class BoardsRequest(NamedTuple):
    boards: Named
    methods: Sequence[Method]
    where: Marking | None = None
    renumber: bool = False
    solver: Callable[[list[Board]], Iterable[Board]] | None = None
    own_results: bool = True  # keep the double-dummy results that came with a board
    title: str | None = None
    seats: Sequence[Seat] | None = None  # the only hands to show
    tricks: bool = False
    most: int | None = None  # boards to count
    at_once: int = ARRAYS_FROM  # boards to wait for, before the first is counted


def prepare_boards(request: BoardsRequest) -> Iterator[Counted]:
    """Any solving is done at once; the rest, only as the boards are taken."""
    boards, where = request.boards, request.where
    if where and (request.solver or request.renumber or request.seats):  # which come after the choice
        boards = ((each.file, each.board) for each in counted(boards, [], where))
    if request.renumber:
        boards = _renumbered(boards)
    if request.solver:
        named = list(boards)
        boards = zip([file for file, _ in named], request.solver([board for _, board in named]), strict=True)
    boards = ((file, _as_shown(board, request)) for file, board in islice(boards, request.most))
    where = None if request.seats else where  # the hands that met it may now be hidden
    return counted(boards, request.methods, where, tricks=request.tricks, at_once=request.at_once)


def _renumbered(boards: Named) -> Named:
    for number, (file, board) in enumerate(boards, 1):
        yield file, board._replace(deal=board.deal._replace(board=number))


def _as_shown(board: Board, request: BoardsRequest) -> Board:
    if (board.tricks or board.par) and not (request.solver or request.own_results):
        board = board._replace(tricks=None, par=None)
    if request.title:
        board = board._replace(tags=tuple((dict(board.tags) | {"Event": request.title}).items()))
    if request.seats:
        hands = tuple(board.deal.hands[seat.value] if seat in request.seats else None for seat in SEATS)
        board = board._replace(deal=board.deal._replace(hands=hands))
    return board
