"""The Practice view, and its worksheet. A seed in the address fixes the run of hands."""

import re

from flask import request

from bridge.batch import unpack
from bridge.formats.hands.typed import read_hand
from bridge.hand import Hand
from bridge.jobs.asking import Listener
from bridge.jobs.deal import DealRequest, deal_hands
from bridge.jobs.practice import Attempt, is_right
from bridge.jobs.table import TableRequest
from bridge.methods import declared, fitted, method
from bridge.reports.papers import WORKSHEET_HANDS
from bridge.web.form import KINDS, Context, Form
from bridge.web.lanes import QUESTIONS

_OPENING = "opening"  # in place of a method


def view() -> str:
    form = Form(method="hcp", trump="S")
    is_started = bool(request.args)  # so that a phone's keyboard does not open unasked
    countable = ((each.name, each.title) for each in declared() if each not in fitted.METHODS)
    return form.page(
        "practice",
        choices=[(_OPENING, "What do you open?"), *countable],
        is_started=is_started,
        **_screen(form),
    )


def _screen(form: Form) -> Context:
    chosen = system = None
    with form.reading("method"):
        if form.text("method") == _OPENING:
            system = TableRequest(trump=form.trump(), system=form.system()).openings()
        else:
            chosen = method(form.text("method"), form.trump())
    if form.errors:
        return {}
    if form.text("worksheet"):
        return {
            "methods": [chosen] if chosen else [],
            "system": system,
            "hands": _dealt(form, WORKSHEET_HANDS, 0),
        }

    right, asked = (
        int(text) if re.fullmatch("[0-9]{1,6}", text) else 0 for text in map(form.text, ("right", "asked"))
    )
    question: Context = {}
    with form.reading("hand"):
        for hand in [read_hand(form.text("hand"))] if form.text("hand") else _dealt(form, 1, asked):
            question["hand"] = hand
            if "answer" in form.values and form.text("hand") and (subject := chosen or system):
                with form.reading("answer"):
                    question["correct"] = correct = is_right(Attempt(hand, subject, form.text("answer")))
                    right, asked = right + correct, asked + 1
    return {"method": chosen, "system": system, "right": right, "asked": asked, **question}


def _dealt(form: Form, count: int, turn: int) -> list[Hand]:
    condition = form.text("condition").strip() or form.text("kind")
    table = TableRequest(given=[condition], trump=form.trump(), system=form.system())
    wanted = DealRequest(table, count, seed=[form.seed(), turn])

    def deal() -> list[Hand]:
        return [hand for bits in deal_hands(wanted, Listener()) for hand in unpack(bits)]

    with form.reading("condition"):
        return deal() if condition in KINDS.values() else QUESTIONS.run(deal)
    return []
