"""What South's hand is worth, given the bidding."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bridge.jobs.asking import Listener, reading
from bridge.jobs.table import TableRequest
from bridge.odds.answers import bidding_of, heard_sample
from bridge.odds.shown import Bidding
from bridge.reports.chances import seated_text
from bridge.worth.plans import read_plan
from bridge.worth.valuing import DEALS, SOLVED_DEALS, Valuer, Worth, explained_deals

_RANGE_DEALS = 1000  # from which the hidden hands' ranges are taken


class WorthRequest(NamedTuple):
    table: TableRequest
    contracts: Sequence[str] = ()  # or plans; by default, those worth considering
    by: str | None = None  # a measure to split the answer by
    explain: bool = False
    solve: bool = False
    deals: int | None = None
    seed: int | None = None
    ranges: bool = True  # with an auction, also find what the hidden hands have shown


class WorthReport(NamedTuple):
    worth: Worth
    known: list[str]  # the hands that were given, in words
    bidding: Bidding | None = None


def worth(request: WorthRequest, listener: Listener) -> WorthReport:
    table = request.table.read(listener)
    with reading("contracts"):
        plans = [read_plan(text, table.language) for text in request.contracts]
    with reading("by"):
        by = table.language.split(request.by) if request.by else None
    count = request.deals or (SOLVED_DEALS if request.solve else DEALS)
    work = count + (explained_deals(table, count) if request.explain else 0)
    with listener.progress("Solving" if request.solve else "Dealing", work) as advance:
        valuer = Valuer(table, solve=request.solve, advance=advance)
        found = valuer.worth(plans, count, np.random.default_rng(request.seed), by, explain=request.explain)
    bidding = bidding_of(table, heard_sample(table, _RANGE_DEALS)) if table.heard and request.ranges else None
    return WorthReport(found, seated_text(table.hands), bidding)
