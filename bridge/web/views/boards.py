"""The Boards view: files or pasted text, as a hand record with any auctions and travellers."""

from functools import partial

from flask import Response, request
from flask.typing import ResponseReturnValue

from bridge.jobs.boards import once_each
from bridge.methods import method
from bridge.rules import Method
from bridge.web.form import Context, Form
from bridge.web.hand_record import answer
from bridge.web.queues import FILES
from bridge.web.uploads import Upload


def view() -> ResponseReturnValue:
    form, names = Form(), request.form.getlist("method") if request.method == "POST" else ["hcp"]
    upload, results = Upload(form), not form.text("no_results")
    methods: list[Method] = []
    with form.reading("method"):
        methods = list(dict.fromkeys(map(method, names)))
    shown: Response | Context = {}
    if upload.contents and not form.errors:
        with form.reading(upload.field):
            named, faults, notes = FILES.run(
                partial(upload.read, check_results=results and not form.text("format"))
            )
        with form.reading("answer"):
            if not form.errors:
                judge = not form.text("no_verdict")
                shown = answer(
                    form,
                    FILES.run(partial(once_each, named)),
                    methods,
                    faults,
                    notes,
                    judge=judge,
                    results=results,
                )
    if isinstance(shown, Response):
        return shown
    return form.page("boards", chosen=names, **upload.shown, **shown)
