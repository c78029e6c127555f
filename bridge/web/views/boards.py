"""The Boards view. The server keeps no file, so every request brings the content again."""

import io
from functools import partial

from flask import Response, abort, request
from flask.typing import ResponseReturnValue

from bridge.errors import BridgeError, printable
from bridge.formats.files import DealError, read_boards
from bridge.methods import method
from bridge.rules import Method
from bridge.web.form import Context, Form, worded
from bridge.web.hand_record import Listed, answer, first_few
from bridge.web.lanes import FILES

UPLOAD_LIMIT = 5 << 20
TOO_LARGE = "the limit is 5 MB in all"
_MOST_MESSAGES = 100_000


def view() -> ResponseReturnValue:
    form, names = Form(), request.form.getlist("method") if request.method == "POST" else ["hcp"]
    files = [(printable(each.filename or ""), each.read()) for each in request.files.getlist("file") if each]
    contents = files or ([("", form.text("text").encode())] if form.text("text").strip() else [])
    if sum(len(data) for _, data in contents) > UPLOAD_LIMIT:
        abort(413)
    methods: list[Method] = []
    with form.reading("method"):
        methods = list(dict.fromkeys(map(method, names)))
    shown: Response | Context = {}
    if contents and not form.errors:
        with form.reading("file" if files else "text"):
            named, faults, notes = FILES.run(partial(_read, contents, form.text("first")))
        with form.reading("answer"):
            if not form.errors:
                shown = answer(form, named, methods, faults, notes, judge=not form.text("no_verdict"))
    if isinstance(shown, Response):
        return shown
    read = [name for name, _ in files]
    return form.page("boards", chosen=names, files=read, limit=UPLOAD_LIMIT, too_large=TOO_LARGE, **shown)


def _read(contents: list[tuple[str, bytes]], first: str) -> tuple[Listed, list[str], list[str]]:
    named: Listed = []
    faults: list[str] = []
    notes: list[str] = []

    def keep(messages: list[str], file: str, message: DealError | str) -> None:
        messages.append(f"{file}: {worded(message)}" if len(contents) > 1 else worded(message))
        if len(messages) > _MOST_MESSAGES:
            raise BridgeError("\n".join(first_few(messages, "message")))

    for name, data in contents:  # never the text itself, which read_boards would take for a path
        found = read_boards(
            io.BytesIO(data),
            first=first,
            on_error=partial(keep, faults, name),
            on_note=partial(keep, notes, name),
        )
        named += ((name, board) for board in found)
    if not named:
        raise BridgeError("\n".join(first_few(faults or notes, "message")))
    return named, faults, notes
