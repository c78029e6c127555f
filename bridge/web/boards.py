"""The Boards view. Nothing is kept, so the CSV is made from the same form, sent again."""

import io
from typing import Any

from flask import Response, abort, request
from flask.typing import ResponseReturnValue

from bridge.deal import Board
from bridge.errors import plural, printable
from bridge.formats.files import DealError, read_boards
from bridge.methods import method
from bridge.reports.boards import counted, fields, rows
from bridge.reports.papers import record
from bridge.reports.sheets import write_csv
from bridge.rules import Method
from bridge.web.form import Form, heavy

UPLOAD_LIMIT = 5 << 20
TOO_LARGE = 'the limit is 5 MB; "bridgehand boards" reads files of any size'
_BOARDS_SHOWN, _FAULTS_SHOWN = 200, 50


def view() -> ResponseReturnValue:
    form, names = Form(), request.form.getlist("method") if request.method == "POST" else ["hcp"]
    upload = request.files.get("file")
    data = upload.read() if upload else form.text("text").strip().encode()
    if len(data) > UPLOAD_LIMIT:
        abort(413)
    methods: list[Method] = []
    with form.reading("method"):
        methods = list(dict.fromkeys(map(method, names)))
    paper: dict[str, Any] = {}
    if (upload or data) and not form.errors:
        with form.reading("file" if upload else "text"), heavy():
            name = printable(upload.filename or "") if upload else ""
            deals, faults, notes = _read(data)
            if not deals:
                raise DealError("\n".join(faults or notes))
            named, tricks = [(name, deal) for deal in deals], bool(form.text("tricks"))
            if form.text("format") == "csv":
                return _csv(named, methods, tricks)
            if len(deals) > _BOARDS_SHOWN:
                notes.append(
                    f"the first {_BOARDS_SHOWN} of {len(deals):,} deals are shown; the CSV has them all"
                )
            boards = list(counted(named[:_BOARDS_SHOWN], methods, tricks=tricks))
            paper = record(boards, methods, "", deals, faults, notes)
    return form.page("boards", chosen=names, limit=UPLOAD_LIMIT, too_large=TOO_LARGE, **paper)


def _read(data: bytes) -> tuple[list[Board], list[str], list[str]]:
    faults: list[str] = []
    notes: list[str] = []
    source = io.BytesIO(data)  # never the text itself, which read_boards would take for a path
    deals = list(read_boards(source, on_error=lambda error: faults.append(str(error)), on_note=notes.append))
    return deals, _first(faults, "more fault"), _first(notes, "more note")


def _first(lines: list[str], noun: str) -> list[str]:
    more = len(lines) - _FAULTS_SHOWN
    return [*lines[:_FAULTS_SHOWN], f"and {plural(more, noun)}"] if more > 0 else lines


def _csv(deals: list[tuple[str, Board]], methods: list[Method], tricks: bool) -> Response:
    sheet = io.StringIO()
    found = rows(counted(deals, methods, tricks=tricks), methods, lambda note: None, for_sheet=True, dd=False)
    write_csv(sheet, fields(methods, tricks=tricks, dd=False), (row for _, row in found))
    return Response(
        sheet.getvalue(),
        mimetype="text/csv",
        headers={"Content-Disposition": "attachment; filename=boards.csv"},
    )
