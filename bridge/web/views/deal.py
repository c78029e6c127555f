"""The Deal view."""

from typing import Any

import numpy as np
from flask import Response
from flask.typing import ResponseReturnValue

from bridge.deal import Board, read_seat
from bridge.formats.found import vulnerability
from bridge.formats.pbn.games import TO_ORDER
from bridge.methods import method
from bridge.web.form import TABLE_FIELDS, Form
from bridge.web.hand_record import BOARDS_SHOWN, answer
from bridge.web.lanes import QUESTIONS

_HIGHEST_FIRST = 999


def view() -> ResponseReturnValue:
    form = Form(n="18", first="1")
    if form.values.pop("again", ""):
        form.values["seed"] = "new"
    shown = _answer(form) if form.text("seed") or any(map(form.text, TABLE_FIELDS)) else {}
    return shown if isinstance(shown, Response) else form.page("deal", **shown)


def _answer(form: Form) -> Response | dict[str, Any]:
    count, first = form.number("n", 1, BOARDS_SHOWN), form.number("first", 1, _HIGHEST_FIRST)
    with form.reading("dealer"):
        dealer = read_seat(form.text("dealer")) if form.text("dealer") else None
    with form.reading("vul"):
        vulnerable = vulnerability(form.text("vul")) if form.text("vul") else None
    if not (table := form.table()):
        return {}
    rng, tags = np.random.default_rng(form.seed()), (TO_ORDER,) if any(map(form.text, TABLE_FIELDS)) else ()
    deals = table.boards(count, rng, first, dealer, vulnerable, rotate=bool(form.text("rotate")))
    with form.reading("answer"):
        named = [("", Board(deal, tags)) for deal in QUESTIONS.run(lambda: list(deals))]
        return answer(form, named, [method("hcp")], [], list(table.notes), judge=False)
    return {}
