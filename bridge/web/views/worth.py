"""The Worth view."""

from typing import Any

import numpy as np

from bridge.batch import unpack
from bridge.deal import Board, Deal, Seat
from bridge.formats.found import vulnerability
from bridge.reports.boards import counted
from bridge.web.form import Form
from bridge.web.lanes import QUESTIONS
from bridge.worth.plans import read_plan
from bridge.worth.valuing import Valuer


def view() -> str:
    form = Form(vul="None")
    return form.page("worth", **_answer(form) if len(form.values) > 1 else {})


def _answer(form: Form) -> dict[str, Any]:
    if not (table := form.table()):
        return {}
    if Seat.SOUTH not in table.hands:
        form.errors["south"] = "give your thirteen cards, such as KJ862 Q4 K73 J85"
    with form.reading("vul"):
        valuer = Valuer(table, vulnerability(form.text("vul")), solve=False)
    with form.reading("contracts"):
        plans = [
            read_plan(text, table.language) for text in form.text("contracts").split(",") if text.strip()
        ]
    if form.errors:
        return {}
    with form.reading("answer"):
        worth = QUESTIONS.run(lambda: valuer.worth(plans, None, np.random.default_rng(0), explain=True))
        deals = (Deal(tuple(unpack(row)), position=place) for place, row in enumerate(worth.samples, 1))
        return {
            "worth": worth,
            "notes": table.notes,
            "samples": list(counted((("", Board(deal)) for deal in deals), [])),
        }
    return {}
