"""What Boards and Deal share: solving, the hand record and its downloads."""

import io
import json
from collections.abc import Sequence
from functools import cache, partial
from typing import Any

import numpy as np
from flask import Response

from bridge.deal import Board
from bridge.errors import BridgeError, plural, printable
from bridge.formats.writing import WRITABLE, written
from bridge.reports.boards import counted, fields, only_seats, read_seats, rows, titled
from bridge.reports.csv_writing import write_csv
from bridge.reports.papers import record
from bridge.rules import Method
from bridge.tricks.solved_boards import bits_of, with_tables
from bridge.tricks.solver import has_solver, limit_memory, solve_some
from bridge.web.form import Form, for_the_page
from bridge.web.lanes import FILES, SOLVING

BOARDS_SHOWN, _LINES_SHOWN = 200, 50
_MOST_SOLVED, _TABLES_KEPT = 100, 2000  # deals
_SOLVER_MEGABYTES = 100
_tables: dict[tuple[int, ...], list[list[int]]] = {}  # so that a change of title does not solve again
Named = list[tuple[str, Board]]


def answer(
    form: Form, named: Named, methods: Sequence[Method], faults: list[str], notes: list[str], *, judge: bool
) -> Response | dict[str, Any]:
    """A download if the form names a format, and otherwise what the record shows."""
    boards = [board for _, board in named]
    judged = boards if judge else []
    if form.text("solve"):
        boards = SOLVING.run(partial(_solved, boards, notes))
    if form.text("seats"):
        boards = [only_seats(board, read_seats(form.text("seats"))) for board in boards]
    title, tricks = printable(form.text("title").strip()), bool(form.text("tricks"))
    named = [(file, titled(board, title)) for (file, _), board in zip(named, boards, strict=True)]
    if (format := form.text("format")) in ("csv", *WRITABLE):
        dd = bool(form.text("solve") or form.text("dd")) and any(board.tricks for board in boards)
        return FILES.run(partial(_download, format, named, methods, tricks=tricks, dd=dd))
    if len(named) > BOARDS_SHOWN:
        notes.append(
            f"the first {BOARDS_SHOWN} of {len(named):,} deals are shown; the downloads have them all"
        )
    shown = list(counted(named[:BOARDS_SHOWN], methods, tricks=tricks))
    return FILES.run(
        partial(record, shown, methods, title, judged, first_few(faults, "fault"), first_few(notes, "note"))
    )


def first_few(lines: list[str], noun: str) -> list[str]:
    more = len(lines) - _LINES_SHOWN
    return list(map(for_the_page, lines[:_LINES_SHOWN])) + (
        [f"and {plural(more, f'more {noun}')}"] if more > 0 else []
    )


def _solved(boards: list[Board], notes: list[str]) -> list[Board]:
    if not has_solver():
        raise BridgeError(
            "this copy of BridgeHand was installed without its solver; the README says how to add it"
        )
    deals = list(map(tuple, bits_of(boards)))
    if len(set(deals)) > _MOST_SOLVED:
        raise BridgeError(
            f"the page solves up to {_MOST_SOLVED} different deals at a time, and these are {len(set(deals)):,}"
        )
    if len(_tables) > _TABLES_KEPT:
        _tables.clear()
    _start_solver()
    new = list(set(deals) - set(_tables))
    _tables.update(zip(new, solve_some(np.array(new, np.uint64).reshape(-1, 4)).tolist(), strict=True))
    return list(with_tables(boards, (_tables[deal] for deal in deals), notes.append))


@cache
def _start_solver() -> None:
    limit_memory(_SOLVER_MEGABYTES)


def _download(format: str, named: Named, methods: Sequence[Method], *, tricks: bool, dd: bool) -> Response:
    file, notes = io.StringIO(), list[str]()
    if format == "csv":
        found = rows(
            counted(named, methods, tricks=tricks), methods, lambda note: None, for_sheet=True, dd=dd
        )
        write_csv(file, fields(methods, tricks=tricks, dd=dd), (row for _, row in found))
    else:
        file.writelines(written((board for _, board in named), format, notes.append, keep=True))
    headers = {
        "Content-Disposition": f"attachment; filename=boards.{format}",
        "X-Notes": json.dumps(first_few(notes, "note")),
    }
    return Response(
        file.getvalue(),
        mimetype="text/csv" if format == "csv" else "application/octet-stream",
        headers=headers,
    )
