"""The Deal view."""

from flask import Response
from flask.typing import ResponseReturnValue

from bridge.deal import read_seat
from bridge.formats.found import vulnerability
from bridge.jobs.asking import Listener
from bridge.jobs.deal import DealRequest, deal_boards
from bridge.methods import method
from bridge.web.form import TABLE_FIELDS, Context, Form
from bridge.web.hand_record import BOARDS_SHOWN, answer
from bridge.web.lanes import QUESTIONS

_HIGHEST_FIRST = 999


def view() -> ResponseReturnValue:
    form = Form(n="18", first="1")
    if form.values.pop("again", ""):
        form.values["seed"] = "new"
    shown = _answer(form) if form.text("seed") or any(map(form.text, TABLE_FIELDS)) else {}
    return shown if isinstance(shown, Response) else form.page("deal", **shown)


def _answer(form: Form) -> Response | Context:
    count, first = form.number("n", 1, BOARDS_SHOWN), form.number("first", 1, _HIGHEST_FIRST)
    dealer = vulnerable = None
    with form.reading("dealer"):
        dealer = read_seat(form.text("dealer")) if form.text("dealer") else None
    with form.reading("vul"):
        vulnerable = vulnerability(form.text("vul")) if form.text("vul") else None
    table = form.table()._replace(dealer=dealer, vulnerable=vulnerable)
    if not form.errors:
        request = DealRequest(table, count, form.seed(), first, bool(form.text("rotate")))
        with form.reading("answer"):
            notes, understood = list[str](), list[str]()
            listener = Listener(notes.append, understood=understood.append)
            named = QUESTIONS.run(lambda: [("", each) for each in deal_boards(request, listener)])
            shown = answer(form, named, [method("hcp")], [], notes, judge=False)
            return shown if isinstance(shown, Response) else shown | {"understood": understood}
    return {}
