"""What Boards and Deal share: the hand record and its downloads."""

import io
import json
from collections.abc import Iterator, Sequence
from functools import partial

from flask import Response

from bridge.board import Board
from bridge.errors import plural, printable
from bridge.formats.writing import WRITABLE, written
from bridge.jobs.boards import BoardsRequest, prepare_boards
from bridge.reports.boards import Counted, fields, read_seats, rows
from bridge.reports.csv_writing import write_csv
from bridge.reports.papers import record
from bridge.rules import Method
from bridge.tricks.solved_boards import is_solvable
from bridge.web.form import Context, Form, worded
from bridge.web.lanes import FILES
from bridge.web.solving import solved

BOARDS_SHOWN, _LINES_SHOWN = 200, 50
Listed = list[tuple[str, Board]]  # each with the name of its file


def answer(
    form: Form, named: Listed, methods: Sequence[Method], faults: list[str], notes: list[str], *, judge: bool
) -> Response | Context:
    """A download if the form names a format, and otherwise what the record shows."""
    title, format = printable(form.text("title").strip()), form.text("format")
    request = BoardsRequest(
        named,
        [] if format in WRITABLE else methods,
        renumber=bool(form.text("renumber")),
        solver=partial(solved, notes=notes) if form.text("solve") else None,
        title=title,
        seats=read_seats(form.text("seats")) if form.text("seats") else None,
        tricks=bool(form.text("tricks")) and format not in WRITABLE,
    )
    if format in ("csv", *WRITABLE):
        dd = any(
            is_solvable(board) if request.solver else form.text("dd") and board.tricks for _, board in named
        )
        return FILES.run(partial(_download, format, prepare_boards(request), request, dd=dd))
    shown = list(prepare_boards(request._replace(most=BOARDS_SHOWN)))
    if len(named) > BOARDS_SHOWN:
        notes.append(
            f"the first {BOARDS_SHOWN} of {len(named):,} deals are shown; the downloads have them all"
        )
    judged = [board for _, board in named] if judge else []
    return FILES.run(
        partial(record, shown, methods, title, judged, first_few(faults, "fault"), first_few(notes, "note"))
    )


def first_few(lines: list[str], noun: str) -> list[str]:
    more = len(lines) - _LINES_SHOWN
    return list(map(worded, lines[:_LINES_SHOWN])) + (
        [f"and {plural(more, f'more {noun}')}"] if more > 0 else []
    )


def _download(format: str, found: Iterator[Counted], request: BoardsRequest, *, dd: bool) -> Response:
    file, notes = io.StringIO(), list[str]()
    if format == "csv":
        cells = rows(found, request.methods, lambda note: None, for_sheet=True, dd=dd)
        write_csv(file, fields(request.methods, tricks=request.tricks, dd=dd), (row for _, row in cells))
    else:
        file.writelines(written((each.board for each in found), format, notes.append, keep=True))
    headers = {
        "Content-Disposition": f"attachment; filename=boards.{format}",
        "X-Notes": json.dumps(first_few(notes, "note")),
    }
    return Response(
        file.getvalue(),
        mimetype="text/csv" if format == "csv" else "application/octet-stream",
        headers=headers,
    )
