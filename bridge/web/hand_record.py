"""What Boards and Deal share: the hand record and its downloads."""

import io
import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from flask import Response

from bridge.deal import Deal
from bridge.errors import printable
from bridge.formats.writing import WRITABLE, written
from bridge.jobs.boards import BoardsRequest, deal_alone, prepare_boards
from bridge.reports.boards import Counted, fields, read_seats, rows
from bridge.reports.csv_writing import write_csv
from bridge.reports.hand_records import record
from bridge.rules import Method
from bridge.tricks.solved_boards import is_solvable
from bridge.web.form import Context, Form
from bridge.web.queues import FILES
from bridge.web.replay_links import replay_address
from bridge.web.solving import solved
from bridge.web.uploads import Listed, first_few

BOARDS_SHOWN = 200


def answer(
    form: Form,
    named: Listed,
    methods: Sequence[Method],
    faults: list[str],
    notes: list[str],
    *,
    judge: bool,
    results: bool = False,
    key: bool = False,
    turn: Callable[[Deal], int] | None = None,
) -> Response | Context:
    """A download if the form names a format, and otherwise what the record shows. Only the record hides hands.

    With `results` or a `key`, the boards keep what happened at their tables.
    """
    title, format = printable(form.text("title").strip()), form.text("format")
    seats = read_seats(form.text("seats")) if form.text("seats") else None
    is_for_pupils = bool(seats) and not form.text("answers")
    results, key = results and not is_for_pupils, key and not is_for_pupils
    if not (results or key):
        named = [(file, deal_alone(board)) for file, board in named]
    request = BoardsRequest(
        named,
        [] if format in WRITABLE else methods,
        renumber=bool(form.text("renumber")),
        solver=partial(solved, notes=notes) if form.text("solve") and not is_for_pupils else None,
        own_results=not is_for_pupils,
        title=title,
        tricks=bool(form.text("tricks")) and format not in WRITABLE and not is_for_pupils,
    )
    if format in ("csv", *WRITABLE):
        dd = not is_for_pupils and any(
            is_solvable(board) if request.solver else form.text("dd") and board.tricks for _, board in named
        )
        request = request._replace(writes_results=results)
        return FILES.run(partial(_download, format, prepare_boards(request), request, dd=dd))
    results = results and any(board.results for _, board in named)
    request = request._replace(seats=seats, turn=turn, results=results, most=BOARDS_SHOWN + 1)
    shown = list(prepare_boards(request))
    if len(shown) > BOARDS_SHOWN:
        shown.pop()
        notes.append(
            f"the first {BOARDS_SHOWN} of {len(named):,} deals are shown; the downloads have them all"
        )
    if seats:
        notes.append("the hands that are hidden here and in print are still in the downloads")
    judged = [board for _, board in named] if judge else []
    return {"replay": replay_address} | FILES.run(
        partial(
            record,
            shown,
            methods,
            title,
            judged,
            first_few(faults, "fault"),
            first_few(notes, "note"),
            key=key,
        )
    )


def _download(format: str, found: Iterator[Counted], request: BoardsRequest, *, dd: bool) -> Response:
    file, notes = io.StringIO(), list[str]()
    if format == "csv":
        cells = rows(found, request.methods, lambda note: None, for_sheet=True, dd=dd)
        write_csv(file, fields(request.methods, tricks=request.tricks, dd=dd), (row for _, row in cells))
    else:
        boards = [each.board for each in found]
        if format == "lin" and any(board.results[1:] for board in boards):
            notes.append(
                "LIN would repeat a board for each table, so travellers are left out; PBN keeps them"
            )
            boards = [deal_alone(board) if board.results[1:] else board for board in boards]
        file.writelines(written(boards, format, notes.append, keep=True))
    headers = {
        "Content-Disposition": f"attachment; filename=boards.{format}",
        "X-Notes": json.dumps(first_few(notes, "note")),
    }
    return Response(
        file.getvalue(),
        mimetype="text/csv" if format == "csv" else "application/octet-stream",
        headers=headers,
    )
