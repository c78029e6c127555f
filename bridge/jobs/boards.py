"""Boards, read or dealt, made ready to show: chosen, numbered, solved and counted, in that order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, islice, tee
from typing import NamedTuple

from bridge.board import Board, Named, Result
from bridge.deal import SEATS, Deal, Seat
from bridge.formats.pbn.games import TO_ORDER, heading, scoring_of
from bridge.formats.pbn.recording import as_pbn
from bridge.reports.boards import Counted, Marking, counted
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
    results: bool = False  # show what happened at the tables
    writes_results: bool = False  # the boards are for a file that keeps their results
    most: int | None = None  # boards to count
    at_once: int = ARRAYS_FROM  # boards to wait for, before the first is counted
    # By how many seats a deal's hands were moved; `seats` move with them.
    turn: Callable[[Deal], int] | None = None


def prepare_boards(request: BoardsRequest) -> Iterator[Counted]:
    """Any solving is done at once; the rest, only as the boards are taken."""
    if request.results:
        return _with_results(request)
    boards, where = request.boards, request.where
    if where and (request.solver or request.renumber or request.seats):  # which come after the choice
        boards = _meeting(where, boards)
    if request.renumber:
        boards = _renumbered(_pinned(boards) if request.writes_results else boards)
    if request.solver:
        named = list(boards)
        boards = zip([file for file, _ in named], request.solver([board for _, board in named]), strict=True)
    boards = ((file, _as_shown(board, request)) for file, board in islice(boards, request.most))
    where = None if request.seats else where  # the hands that met it may now be hidden
    return counted(boards, request.methods, where, tricks=request.tricks, at_once=request.at_once)


def _meeting(where: Marking, boards: Named) -> Named:
    return ((each.file, each.board) for each in counted(boards, [], where))


def _with_results(request: BoardsRequest) -> Iterator[Counted]:
    """Each board with its results, which are read before it is renumbered or has hands hidden."""
    chosen = _meeting(request.where, request.boards) if request.where else request.boards
    for_boards, for_results = tee(_gathered(chosen))
    boards = prepare_boards(request._replace(boards=(each.named for each in for_boards), results=False))
    return (board._replace(results=each.results) for board, each in zip(boards, for_results, strict=False))


class _Played(NamedTuple):
    named: tuple[str, Board]
    results: list[Result]


def _gathered(boards: Named) -> Iterator[_Played]:
    """Each board once, with all its results, where a file repeats it for one table after another."""
    for _, repeats in groupby(boards, lambda named: (named[0], named[1].deal._replace(position=0))):
        first = next(repeats)
        later = (result for _, board in repeats for result in board.results)  # noqa: B031
        yield _Played(first, [*first[1].results, *later])


def once_each(boards: Named) -> list[tuple[str, Board]]:
    """Each board of a file once, with the results of all its tables, wherever in the file they stand."""
    tables: dict[tuple[str, Deal], list[Board]] = {}
    for file, board in boards:
        deal = board.deal._replace(position=0) if board.deal.board else board.deal
        tables.setdefault((file, deal), []).append(board)
    return [(file, _merged(each) if each[1:] else each[0]) for (file, _), each in tables.items()]


def _merged(tables: Sequence[Board]) -> Board:
    board = deal_alone(tables[0])
    scoring = (("Scoring", form),) if (form := scoring_of(tables[0])) else ()
    results = (result for each in tables for result in each.results)
    return board._replace(tags=board.tags + scoring, pbn=as_pbn(board.deal, results))


def deal_alone(board: Board) -> Board:
    """Without its players, auctions and results."""
    return board._replace(tags=(*heading(board).items(), *[TO_ORDER] * (TO_ORDER in board.tags)), pbn="")


def _pinned(boards: Named) -> Named:
    """Played boards that state no vulnerability, with that of their own number; a new one would change the score."""
    for file, board in boards:
        if not board.deal.vulnerable and board.results:
            _, dealer, vulnerable = board.deal.numbered()
            board = board._replace(deal=board.deal._replace(dealer=dealer, vulnerable=vulnerable))
        yield file, board


def _renumbered(boards: Named) -> Named:
    for number, (file, board) in enumerate(boards, 1):
        yield file, board._replace(deal=board.deal._replace(board=number))


def _as_shown(board: Board, request: BoardsRequest) -> Board:
    if (board.tricks or board.par) and not (request.solver or request.own_results):
        board = board._replace(tricks=None, par=None)
    if request.title:
        board = board._replace(tags=tuple((dict(board.tags) | {"Event": request.title}).items()))
    if request.seats:
        turn = request.turn(board.deal) if request.turn else 0
        hands = tuple(
            board.deal.hand(seat) if seat.turned(-turn) in request.seats else None for seat in SEATS
        )
        board = board._replace(deal=board.deal._replace(hands=hands))
    return board
