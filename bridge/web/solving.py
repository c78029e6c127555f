"""Solving for the page: a few deals at a time, so that it shows its progress and can be stopped."""

from functools import partial

import numpy as np

from bridge.board import Board
from bridge.errors import BridgeError
from bridge.tricks.solved_boards import bits_of, with_tables
from bridge.tricks.solver import has_solver, solve_some
from bridge.web.queues import SOLVING, listener

NO_SOLVER = "this copy of BridgeHand was installed without its solver"
_MOST_SOLVED, _TABLES_KEPT, _AT_ONCE = 100, 2000, 4  # deals
_tables: dict[tuple[int, ...], list[list[int]]] = {}  # so that a change of title does not solve again


def solved(boards: list[Board], notes: list[str]) -> list[Board]:
    """The boards with their double-dummy tables and par. What was solved before a stop is kept."""
    return SOLVING.run(partial(_solved, boards, notes))


def _solved(boards: list[Board], notes: list[str]) -> list[Board]:
    if not has_solver():
        raise BridgeError(f"{NO_SOLVER}; the README says how to add it")
    deals = list(map(tuple, bits_of(boards)))
    if len(set(deals)) > _MOST_SOLVED:
        raise BridgeError(
            f"the page solves up to {_MOST_SOLVED} different deals at a time, and these are {len(set(deals)):,}"
        )
    if len(_tables) > _TABLES_KEPT:
        _tables.clear()
    tables = {deal: _tables[deal] for deal in deals if deal in _tables}  # another job may clear those
    new = list(set(deals) - set(tables))
    with listener(notes).progress("Solving", len(new)) as advance:
        for start in range(0, len(new), _AT_ONCE):
            batch = new[start : start + _AT_ONCE]
            tables.update(zip(batch, solve_some(np.array(batch, np.uint64)).tolist(), strict=True))
            _tables.update(tables)
            advance(len(batch))
    return list(with_tables(boards, (tables[deal] for deal in deals), notes.append))
