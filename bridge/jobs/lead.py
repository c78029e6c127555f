"""What South should lead."""

from collections.abc import Sequence
from typing import NamedTuple

from bridge.jobs.listener import Listener, reading
from bridge.jobs.table import TableRequest
from bridge.odds.answers import bidding_of
from bridge.odds.shown import Bidding
from bridge.reports.chances import seated_text
from bridge.systems.lead_styles import read_lead_style
from bridge.worth.opening_leads import LeadAdvice, contract_at, lead_trial, read_leads, value_leads
from bridge.worth.trials import enough_to_show

_HOPELESS = 0.75  # the chance that the worst lead beats a contract, from which nobody would have bid it


class LeadRequest(NamedTuple):
    table: TableRequest
    contract: str | None = None  # if there is no auction
    cards: Sequence[str] = ()  # by default, those worth considering
    style: str | None = None
    solve: bool = False
    deals: int | None = None
    seed: int | None = None
    ranges: bool = True  # with an auction, also find what the hidden hands have shown
    also: str | None = None  # a card to weigh beside those worth considering


class LeadReport(NamedTuple):
    advice: LeadAdvice
    known: list[str]  # the hands and the conditions that were given, in words
    bidding: Bidding | None


def lead(request: LeadRequest, listener: Listener) -> LeadReport:
    with reading("style"):
        style = read_lead_style(request.style)
    table = request.table.read(listener, for_lead=True)
    with reading("auction" if request.contract is None else "contract"):
        contract = contract_at(table, request.contract)
    with reading("cards"):
        cards = read_leads(request.cards, table)
        also = read_leads([request.also], table)[0] if request.also else None
    known = [*seated_text(table.hands), *request.table.understood(table, listener)]
    asked = lead_trial(table, request.deals, request.seed, solve=request.solve)
    with listener.progress("Solving" if request.solve else "Dealing", asked.work) as advance:
        advice = value_leads(asked._replace(advance=advance), contract, cards, style, also)
    if not table.auction and min(row.set for row in advice.rows) > _HOPELESS:
        listener.note(
            f"{contract.name} usually fails on the deals described, whatever you lead; give the auction, or say more "
            "of East's and West's strength"
        )
    shows = table.interpreted and request.ranges
    return LeadReport(
        advice, known, bidding_of(table, enough_to_show(table, advice.samples)) if shows else None
    )
