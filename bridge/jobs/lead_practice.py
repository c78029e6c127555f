"""What do you lead? A problem for South from a random deal, and a learner's card marked by the advice."""

from typing import NamedTuple

import numpy as np

from bridge.batch import unpack
from bridge.cards import Card
from bridge.deal import Seat
from bridge.errors import BridgeError
from bridge.jobs.bidding_practice import Problem, dealt
from bridge.jobs.deal import DealRequest
from bridge.jobs.lead import LeadRequest, lead
from bridge.jobs.listener import Listener
from bridge.jobs.table import TableRequest
from bridge.play import read_card
from bridge.reports.marks import Mark, lead_mark
from bridge.worth.opening_leads import LeadAdvice, is_on_lead

_DEALS, _TRIES = 16, 12  # that are bid at once, and how often, to find one problem


class MarkedLead(NamedTuple):
    card: Card
    mark: Mark
    advice: LeadAdvice


def pose_lead(request: DealRequest) -> Problem:
    """A whole auction that East has won, in which South's hand meets what is given."""
    rng = np.random.default_rng(request.seed).spawn(1)[0]
    for _ in range(_TRIES):
        deals, auctions, bidders = dealt(request._replace(seed=int(rng.integers(1 << 32))), _DEALS, rng)
        for hand, auction in zip(unpack(deals[:, Seat.SOUTH.value]), auctions, strict=True):
            if is_on_lead(auction):
                return Problem(hand, auction, bidders)
    raise BridgeError("such a hand is hardly ever on lead; choose another kind")


def mark_lead(table: TableRequest, text: str, listener: Listener) -> MarkedLead:
    advice = lead(LeadRequest(table, seed=0, ranges=False, also=text), listener).advice
    if not (card := read_card(text)):
        raise BridgeError("choose a card")
    return MarkedLead(card, lead_mark(advice, card), advice)
