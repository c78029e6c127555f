"""A board's results, from its PBN text."""

from bridge.board import Board, Result


def results_of(board: Board) -> tuple[Result, ...]:
    return ()
