"""The Worth view, which also serves the parts of the bidding box to every view that has one."""

import re

from bridge.batch import unpack
from bridge.board import Board
from bridge.deal import Deal, Seat
from bridge.jobs.lead import LeadRequest, lead
from bridge.jobs.lead_practice import mark_lead
from bridge.jobs.listener import Listener
from bridge.jobs.worth import WorthRequest, worth
from bridge.reports.boards import counted
from bridge.web import queues
from bridge.web.box import shown_so_far
from bridge.web.form import CARD_FIELDS, Context, Form
from bridge.web.queues import QUESTIONS
from bridge.worth.advising import read_calls
from bridge.worth.opening_leads import is_on_lead
from bridge.worth.valuing import SAMPLES

# Within a plan's condition, which runs from "if" to "else", a comma is the condition's own.
_PLAN = re.compile(r"(?:\bif\b.*?\belse\b|[^,])+", re.IGNORECASE)


def view() -> str:
    form = Form(vul="None")
    if part := form.text("part"):
        return form.page("box", **_shown(form) if part == "shown" else {})
    is_asked = form.values.keys() - {"vul", *CARD_FIELDS} and not form.is_draft
    answer = _answer(form) if is_asked else {}
    form.move_errors(["cards", "calls"], "answer")
    return form.page("worth", **answer)


def _shown(form: Form) -> Context:
    table = form.bidding()
    if table.auction and not form.errors:
        with form.reading("auction"):
            return {"shown": QUESTIONS.run(lambda: shown_so_far(table))}
    return {"shown": [next(iter(form.errors.values()), "")]}


def _answer(form: Form) -> Context:
    table, notes = form.table(), list[str]()
    is_described = form.has_any(["north", "east", "west", "given", "contracts"])
    if table.auction is None and not is_described:
        table = table._replace(auction="")  # the dealer is to open
    calls = [text.strip() for text in form.text("call").split(",") if text.strip()]
    turn = None
    with form.reading("answer"):
        if not form.errors:
            known = table.read(Listener())
            turn = known.interpreted.auction.turn if known.interpreted else None
            if Seat.SOUTH not in known.hands:
                form.errors["south"] = "give your thirteen cards, such as KJ862 Q4 K73 J85"
            elif calls:
                with form.reading("call"):
                    read_calls(calls, known)
    if form.errors:
        return {}
    plans = [text for text in _PLAN.findall(form.text("contracts")) if text.strip()]
    listener = queues.listener(notes)

    is_to_lead = is_on_lead(known.auction)

    def weigh() -> Context:
        found = Context(advice=None, worth=None, lead=None, understood=())
        if is_to_lead:
            chosen = mark_lead(table, form.text("card"), listener) if form.text("card") else None
            advice = (
                chosen.advice if chosen else lead(LeadRequest(table, seed=0, ranges=False), listener).advice
            )
            found |= {"lead": advice, "chosen": chosen}
            samples = advice.samples
        if plans or not is_to_lead:
            request = WorthRequest(table, plans, explain=True, seed=0, ranges=False, of_contracts=True)
            report = worth(request, listener)
            found |= {"worth": report.worth, "understood": report.understood}
            samples = report.worth.samples
        if turn is Seat.SOUTH:
            found["advice"] = worth(WorthRequest(table, calls=calls, seed=0), listener)
        deals = (Deal(tuple(unpack(row)), position=place) for place, row in enumerate(samples[:SAMPLES], 1))
        return found | {"samples": list(counted((("", Board(deal)) for deal in deals), []))}

    with form.reading("answer"):
        return QUESTIONS.run(weigh) | {"known": known, "waits_for": turn, "notes": list(dict.fromkeys(notes))}
    return {}
