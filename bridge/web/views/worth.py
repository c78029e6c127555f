"""The Worth view."""

from bridge.batch import unpack
from bridge.board import Board
from bridge.deal import Deal, Seat
from bridge.formats.found import vulnerability
from bridge.jobs.asking import Listener
from bridge.jobs.worth import WorthRequest, worth
from bridge.reports.boards import counted
from bridge.web.form import Context, Form
from bridge.web.lanes import QUESTIONS
from bridge.worth.valuing import SAMPLES


def view() -> str:
    form = Form(vul="None")
    return form.page("worth", **_answer(form) if len(form.values) > 1 else {})


def _answer(form: Form) -> Context:
    table, notes = form.table(), list[str]()
    with form.reading("answer"):
        if not form.errors and Seat.SOUTH not in table.read(Listener()).hands:
            form.errors["south"] = "give your thirteen cards, such as KJ862 Q4 K73 J85"
    with form.reading("vul"):
        vulnerable = vulnerability(form.text("vul"))
    if form.errors:
        return {}
    contracts = [text for text in form.text("contracts").split(",") if text.strip()]
    request = WorthRequest(table._replace(vulnerable=vulnerable), contracts, explain=True, seed=0)
    with form.reading("answer"):
        report = QUESTIONS.run(lambda: worth(request, Listener(notes.append)))
        found = report.worth
        deals = (
            Deal(tuple(unpack(row)), position=place) for place, row in enumerate(found.samples[:SAMPLES], 1)
        )
        return {
            "worth": found,
            "notes": notes,
            "understood": report.understood,
            "samples": list(counted((("", Board(deal)) for deal in deals), [])),
        }
    return {}
