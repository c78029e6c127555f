"""The Practice view, with its drills on counting and opening and their worksheet. A seed fixes the run of hands."""

import re

from flask import request

from bridge.batch import unpack
from bridge.formats.hands.typed import read_hand
from bridge.hand import Hand
from bridge.jobs.deal import DealRequest, deal_hands
from bridge.jobs.lessons import lessons
from bridge.jobs.listener import Listener
from bridge.jobs.practice import is_right, useful_openings
from bridge.jobs.table import TableRequest
from bridge.methods import declared, fitted, method
from bridge.reports.hand_records import WORKSHEET_HANDS
from bridge.web.form import CARD_FIELDS, KINDS, Context, Form
from bridge.web.views.auction_drills import DRILLS, MIX, OWN, drawn

_OPENING = "opening"  # in place of a method
_KINDS = {
    MIX: "A useful mix",
    **{condition: name for name, condition in KINDS.items()},
    OWN: "My own condition",
}


def view() -> str:
    form = Form(method="hcp", trump="S", right="0", asked="0")
    _settle(form)
    countable = ((each.name, each.title) for each in declared() if each not in fitted.METHODS)
    right, asked = (
        int(text) if re.fullmatch("[0-9]{1,6}", text) else 0 for text in map(form.text, ("right", "asked"))
    )
    drill = DRILLS.get(form.text("method"))
    screen = drill.screen(form, asked) if drill else _counting_or_opening(form, asked)
    form.move_errors(["cards", "calls", "auction", "their_system"], "answer" if screen else "hand")
    return form.page(
        "practice",
        choices=[
            *((name, each.title) for name, each in DRILLS.items()),
            (_OPENING, "What do you open?"),
            *countable,
        ],
        kind_choices=list(_KINDS.items()),
        lessons=[(each.name, each.title) for each in lessons()],
        drill=drill,
        is_started=bool(
            request.args.keys() - {*CARD_FIELDS}
        ),  # so that a phone's keyboard does not open unasked
        right=right + bool(screen.get("correct")),
        asked=asked + ("correct" in screen),
        **screen,
    )


def _settle(form: Form) -> None:
    """Make the settings say what will be dealt, and act on the buttons."""
    if "condition" not in form.values:  # with it, the form was sent, and no kind means any hand
        form.values.setdefault("kind", MIX)
    if form.text("condition").strip():
        form.values["kind"] = OWN
    if button := form.values.pop("make", ""):
        form.values |= {"seed": "", "worksheet": "1" if button == "worksheet" else ""}
    if form.text("method") in DRILLS:
        form.values.pop("worksheet", "")


def _counting_or_opening(form: Form, asked: int) -> Context:
    chosen = system = None
    with form.reading("method"):
        if form.text("method") == _OPENING:
            system = TableRequest(trump=form.trump(), system=form.system()).openings()
        else:
            chosen = method(form.text("method"), form.trump())
    if form.errors:
        return {}

    def dealt(count: int, turn: int) -> list[Hand]:
        def deal(wanted: DealRequest) -> list[Hand]:
            if system and form.text("kind") == MIX:
                return useful_openings(system, count, wanted.seed)
            return [
                hand for bits in deal_hands(wanted._replace(size=count), Listener()) for hand in unpack(bits)
            ]

        return drawn(form, turn, deal, is_light=True) or []

    if form.text("worksheet"):
        return {"methods": [chosen] if chosen else [], "system": system, "hands": dealt(WORKSHEET_HANDS, 0)}

    question: Context = {}
    with form.reading("hand"):
        for hand in [read_hand(form.text("hand"))] if form.text("hand") else dealt(1, asked):
            question["hand"] = hand
            if "answer" in form.values and form.text("hand") and (subject := chosen or system):
                with form.reading("answer"):
                    question["correct"] = is_right(hand, subject, form.text("answer"))
    return {"method": chosen, "system": system, **question}
