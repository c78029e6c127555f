"""The Deal view: a lesson by name, or boards to an auction and conditions."""

from flask import Response
from flask.typing import ResponseReturnValue

from bridge.jobs.deal import DealRequest, deal_boards
from bridge.jobs.lessons import find_lesson, lessons
from bridge.methods import method
from bridge.web import queues
from bridge.web.form import TABLE_FIELDS, Context, Form
from bridge.web.hand_record import BOARDS_SHOWN, answer

_HIGHEST_FIRST = 999
_TO_ORDER = (*TABLE_FIELDS, "dealer", "vul")  # the fields that a lesson hides, since it settles them itself


def view() -> ResponseReturnValue:
    form = Form(n="18", first="1")
    if form.values.pop("again", ""):
        form.values["seed"] = "new"
    if form.text("lesson"):
        form.values |= dict.fromkeys(_TO_ORDER, "")
        with form.reading("lesson"):
            form.values["lesson"] = find_lesson(form.text("lesson")).name  # as its menu spells it
    shown = _answer(form) if form.has_any(["seed", "lesson", *TABLE_FIELDS]) and not form.is_draft else {}
    if isinstance(shown, Response):
        return shown
    return form.page("deal", lessons=[(each.name, each.title) for each in lessons()], **shown)


def _answer(form: Form) -> Response | Context:
    count, first = form.number("n", 1, BOARDS_SHOWN), form.number("first", 1, _HIGHEST_FIRST)
    table = form.table()
    if not form.errors:
        request = DealRequest(
            table, count, form.seed(), first, bool(form.text("rotate")), form.text("lesson") or None
        )
        with form.reading("answer"):
            notes, understood = list[str](), list[str]()
            if request.lesson:
                system = find_lesson(request.lesson).with_convention(table.system or "")
                notes += [f"this lesson is dealt in {system}"] * (system != table.system)
                request = request._replace(table=table._replace(system=system))
            listener = queues.listener(notes)._replace(understood=understood.append)
            named = queues.QUESTIONS.run(lambda: [("", each) for each in deal_boards(request, listener)])
            if request.rotate and form.text("seats"):
                notes.append(
                    "the hands shown move round with the dealer, so their seats change from board to board"
                )
            shown = answer(form, named, [method("hcp")], [], notes, judge=False, key=True, turn=request.turn)
            return shown if isinstance(shown, Response) else shown | {"understood": understood}
    return {}
