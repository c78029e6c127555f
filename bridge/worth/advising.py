"""What South should call: make each candidate on deals that fit, finish the auction, and score where it ends."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from bridge.auction import CALLS, Call
from bridge.batch.tables import Bits
from bridge.cards import Card
from bridge.conditions.tree import Value
from bridge.contracts import Contract
from bridge.deal import Seat, Vulnerability
from bridge.errors import BridgeError, Remedy, with_remedy
from bridge.notebooks import as_html
from bridge.odds.deals import Deals, table_of
from bridge.odds.table import Table
from bridge.tricks.table_play import Cardplay, Play, reached
from bridge.worth.comparisons import Comparison, Figures
from bridge.worth.honours import working
from bridge.worth.scoring import IMPS, Played, play_out
from bridge.worth.trials import MOST_ROWS, Trial, trial
from bridge.worth.verdicts import Trust

if TYPE_CHECKING:  # it loads only with an auction
    from bridge.systems.explanations import Meaning

TRUST = Trust("calls", doubt=(0.6, 0.05), rarest=0.08)
_USUAL = 0.15  # a call with a smaller share is unusual, unless it is the commonest
_COLD = 0.99  # the chance of making from which a hand can count its contract


class CallRow(NamedTuple):
    """A call's means, then the 95% margin of sampling in each. `imps` and `matchpoints` are against the first row."""

    call: Call
    poll: float  # the share of experts who would make it, by the model alone
    score: float
    imps: float
    matchpoints: float
    score_margin: float
    imps_margin: float
    matchpoints_margin: float


class Advice(NamedTuple):
    """What `advise` found. The fields up to `endings` are public."""

    rows: list[CallRow]
    best: Call  # at IMPs
    deals: int
    solved: bool
    play: str  # "table" or "dd"
    vulnerable: Vulnerability
    groups: dict[Value, tuple[float, list[CallRow]]]  # with `by`: each value's share, and its rows
    honours: dict[Card, float]  # with `explain`: the tricks lost in `leading` if the opponents had each
    endings: list[dict[Contract | None, float]]  # for each row, commonest first; None is a pass-out
    leading: Contract | None  # where the best call most often leads
    leads: list[Comparison]  # how far the best row leads at IMPs, then at matchpoints; none for one row
    book: tuple[Call, str, str] | None  # the best call's rule: the call, its name, and what the hand has
    misleading: list[bool]  # for each row: it is unusual, so partner would not expect it
    samples: Bits  # some of the deals
    meanings: Mapping[Call, "Meaning"] = {}  # as partner takes each call
    objections: Mapping[Call, str] = {}  # the agreement that a call would break
    force: str = ""  # why South may not pass
    favourite: tuple[Call, float] | None = None  # the experts' first choice, with its share
    is_nearest: bool = False  # the hand fits no call, so the one allowed is the nearest
    deferred: Sequence[Call] = ()  # leaps to slam that can wait
    makes: Sequence[float] = ()  # for each row: the chance that the contract is made, whoever declares it

    @property
    def is_close(self) -> bool:
        """Whether the next best call is one that a good player would also consider, and is about as good."""
        lead = self.leads[IMPS]
        return not self.misleading[lead.rival] and TRUST.is_negligible(lead.mean, lead.margin, IMPS)

    def _repr_html_(self) -> str:
        return as_html(self)


def advise(
    table: Deals,
    calls: Iterable[str] | None = None,
    vulnerable: str | None = None,
    n: int | None = None,
    seed: int | np.random.Generator | None = None,
    solve: bool = False,
    *,
    by: str | None = None,
    explain: bool = False,
    play: str | None = None,
) -> Advice:
    """Estimates for each of South's `calls`, at a table with South's hand and an auction in which South is to call.

    By default the calls are those worth considering, with the best at IMPs first. The other arguments are those of
    `worth`.
    """
    known = table_of(table, vulnerable)
    named = read_calls([calls] if isinstance(calls, str) else calls or (), known)
    split = known.language.split(by) if by else None
    return value_calls(trial(known, n, seed, split, play=play, solve=solve, explain=explain), named)


def awaits_south(table: Table) -> bool:
    return bool(table.auction and table.auction.turn is Seat.SOUTH and Seat.SOUTH in table.known)


def read_calls(texts: Iterable[str], table: Table) -> list[Call]:
    """Calls for South to make now, each once."""
    if not (table.auction and Seat.SOUTH in table.known):
        raise BridgeError("to value a call, give South's hand and the auction so far")
    if (turn := table.auction.turn) is not Seat.SOUTH:
        raise BridgeError(f"South is not to call: {f'{turn} is' if turn else 'the auction has ended'}")
    calls = [table.auction.then(text).calls[-1] for text in texts]
    if explained := [call for call in calls if call.explanation]:
        cause = f"{explained[0]} cannot be given a meaning here, since partner would not know it"
        raise BridgeError(with_remedy(cause, Remedy.WRITE_SYSTEM))
    if len(set(calls)) > MOST_ROWS:
        raise BridgeError(f"give at most {MOST_ROWS} calls")
    return [CALLS[call.number] for call in dict.fromkeys(calls)]


def value_calls(trial: Trial, named: Sequence[Call], also: Call | None = None) -> Advice:
    """Those that are named, in their order; or if none is, the candidates with the best first.

    `also` gets a row even if it is no candidate, which does not change the advice.
    """
    from bridge.bidding.bid_out import bid_out
    from bridge.bidding.network import player
    from bridge.worth.candidates import better_bid, can_wait, usual_calls

    table, interpreted = trial.table, trial.table.interpreted
    assert interpreted
    view = interpreted.players.view(interpreted.auction, table.known[Seat.SOUTH])
    calls = list(named or usual_calls(interpreted.auction, view))
    finishers = interpreted.players._replace(model=player())  # even for a side that has no rules
    totals, counts = trial.totals(), defaultdict[Call, Counter[Contract | None]](Counter)

    def tried(some: Sequence[Call], cards: Cardplay) -> list[Played]:
        auctions = bid_out([interpreted.auction.then(call) for call in some], cards.deals, finishers)
        contracts = [[auction.contract for auction in row] for row in auctions]
        for call, row in zip(some, contracts, strict=True):
            counts[call].update(row)
        return play_out(list(map(reached, contracts)), cards)

    samples, unasked = None, 0
    for deals in trial.batches():
        cards = trial.cardplay(deals)
        played = tried(calls, cards)
        if samples is None and not named:
            bid = better_bid(interpreted.auction, played, deals, trial.play, table.vulnerable)
            if bid and bid not in calls and bid in view.allowed:
                calls.append(bid)
                played += tried([bid], cards)
            if also and also not in calls:
                calls.append(also)
                played += tried([also], cards)
                unasked = 1
        totals.add(deals, played)
        samples = deals if samples is None else samples
    assert samples is not None
    endings = [counts[call] for call in calls]

    shares = np.array([view.usual.get(call, 0) for call in calls])
    unusual = (shares < min(_USUAL, max(view.usual.values()))).tolist()
    candidates, duels = len(calls) - unasked, totals.duels()
    allowed = np.flatnonzero(shares[:candidates]).tolist() or list(range(candidates))
    makes = [figures[1] for figures in totals.figures(range(len(calls)))]
    timely = [row for row in allowed if makes[row] >= _COLD or not can_wait(calls[row], calls, view)]
    by_scoring = TRUST.best(duels, timely, shares)
    best = by_scoring[IMPS]
    order = range(len(calls)) if named else duels[IMPS].ranked(best)
    advised, favourite = calls[best], next(iter(view.experts.items()))
    leading = next((contract for contract, _ in endings[best].most_common() if contract), None)

    def rows(figures: Figures) -> list[CallRow]:
        """A call's row leaves out the tricks and the chance of making."""
        return [
            CallRow(calls[row], round(view.experts[calls[row]], 4), *each[2:5], *each[7:])
            for row, each in zip(order, figures, strict=True)
        ]

    return Advice(
        rows=rows(totals.figures(order)),
        best=advised,
        deals=trial.deals,
        solved=trial.play is Play.SOLVED,
        play=trial.play_name,
        vulnerable=table.vulnerable,
        groups={value: (share, rows(figures)) for value, (share, figures) in totals.groups(order).items()},
        honours=working(table, leading, samples, trial.cardplay) if trial.explain and leading else {},
        endings=[{each: count / trial.deals for each, count in endings[row].most_common()} for row in order],
        leading=leading,
        leads=TRUST.comparisons(duels, by_scoring, order, allowed),
        book=(advised, view.meaning(advised).name, view.quality(advised)) if advised in view.rules else None,
        misleading=[unusual[row] for row in order],
        samples=samples,
        meanings={call: view.meaning(call) for call in calls},
        objections={
            call: view.objection(call) for call in (*calls, favourite[0]) if call not in view.allowed
        },
        force=view.force,
        favourite=favourite,
        is_nearest=view.is_nearest,
        makes=[makes[row] for row in order],
        deferred=[calls[row] for row in allowed if row not in timely],
    )
