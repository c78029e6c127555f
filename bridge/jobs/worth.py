"""What South should call, or what South's hand is worth in each contract."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bridge.auction import Call
from bridge.deal import Seat
from bridge.errors import BridgeError
from bridge.jobs.listener import Listener, reading
from bridge.jobs.table import TableRequest, said_back
from bridge.odds.answers import bidding_of, shown_by_call
from bridge.odds.shown import Bidding
from bridge.odds.table import Table
from bridge.reports.auctions import shown_text
from bridge.reports.chances import seated_text
from bridge.worth.advising import Advice, awaits_south, read_calls, value_calls
from bridge.worth.choices import as_meant, doubts
from bridge.worth.plans import read_plan
from bridge.worth.trials import enough_to_show, trial
from bridge.worth.valuing import Worth, value_contracts


class WorthRequest(NamedTuple):
    table: TableRequest
    contracts: Sequence[str] = ()  # or plans; by default, those worth considering
    calls: Sequence[str] = ()  # by default, those worth considering
    by: str | None = None  # a measure to split the answer by
    explain: bool = False
    solve: bool = False
    play: str | None = None  # "table" or "dd"
    deals: int | None = None
    seed: int | None = None
    ranges: bool = True  # with an auction, also find what the hidden hands and South's calls show
    of_contracts: bool = False  # even if South is to call, and none is named
    also: Call | None = None  # is weighed beside the calls that are worth considering


class WorthReport(NamedTuple):
    worth: Worth | Advice
    known: list[str]  # the hands that were given, in words
    bidding: Bidding | None
    shows: Mapping[Call, str]  # for South's calls that the agreements do not describe, an estimate in words
    has_both_hands: bool
    understood: Sequence[str] = ()  # what is given, and the conditions of any plans, in words


def worth(request: WorthRequest, listener: Listener) -> WorthReport:
    """Calls are valued if South is to call and no contract is named; otherwise contracts are."""
    table = request.table.read(listener)
    with reading("contracts"):
        plans = [as_meant(read_plan(text, table.language), table) for text in request.contracts]
    with reading("calls"):
        if request.calls and plans:
            raise BridgeError("ask about calls or about contracts, not both at once")
        calls = read_calls(request.calls, table) if request.calls else []
    with reading("by"):
        by = table.language.split(request.by) if request.by else None
    understood = request.table.understood(table, listener)
    for contract, words in dict.fromkeys(
        (branch.contract, branch.words) for plan in plans for branch in plan.branches
    ):
        understood += said_back(f"For {contract.symbol}", [words], listener)
    for note in doubts(plans, table):
        listener.note(note)
    asked = trial(
        table,
        request.deals,
        request.seed,
        by,
        play=request.play,
        solve=request.solve,
        explain=request.explain,
    )
    of_calls = awaits_south(table) and not (plans or request.of_contracts)
    with listener.progress("Solving" if request.solve else "Dealing", asked.work) as advance:
        asked = asked._replace(advance=advance)
        found = value_calls(asked, calls, request.also) if of_calls else value_contracts(asked, plans)

    bidding, shows = None, {}
    if table.interpreted and request.ranges:
        bidding = bidding_of(table, enough_to_show(table, found.samples))
        shows = _shows(found, table) if isinstance(found, Advice) else {}
    return WorthReport(
        found,
        seated_text(table.hands),
        bidding,
        shows,
        {Seat.NORTH, Seat.SOUTH} <= table.known.keys(),
        understood,
    )


def _shows(advice: Advice, table: Table) -> dict[Call, str]:
    assert table.interpreted
    calls = (
        call for call, meaning in advice.meanings.items() if not (meaning.shows or call in advice.objections)
    )
    return {call: shown_text(shown) for call in calls if (shown := shown_by_call(table.interpreted, call))}
