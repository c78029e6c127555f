"""What South's hand is worth: sample the table, find the tricks of each deal, and score each contract."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, combinations
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from bridge.batch.tables import Bits
from bridge.cards import DECK, RANKS, Card, numbers_of
from bridge.conditions.tree import Split, Value, units_in
from bridge.contracts import STRAINS, Contract
from bridge.deal import Seat, Vulnerability
from bridge.errors import BridgeError
from bridge.formats.found import vulnerability
from bridge.notebooks import as_html
from bridge.tricks.forecasts import Chances, forecast_some
from bridge.tricks.solver import need_solver, solve_some
from bridge.worth.plans import OURS, TRICKS, Plan, duel, law, makes, read_plan, scores, shortlist

if TYPE_CHECKING:
    from bridge.odds import Deals
    from bridge.odds.table import Table

DEALS, SOLVED_DEALS = 4000, 200
MOST_CONTRACTS = 24
_AT_ONCE = 4000  # deals; the first so many also choose the contracts and their declarers
_EXPLAINED = 1000  # deals
_SAMPLES = 3


class Row(NamedTuple):
    """Means, then the 95% margin of sampling in each. `imps` and `matchpoints` are against the first row."""

    contract: str
    declarer: Seat | None
    tricks: float
    make: float
    score: float
    imps: float
    matchpoints: float
    tricks_margin: float
    make_margin: float
    score_margin: float
    imps_margin: float
    matchpoints_margin: float


class Lead(NamedTuple):
    """The best row by one way of scoring, and its result against the row that comes nearest."""

    best: int
    rival: int
    mean: float
    margin: float


class Worth(NamedTuple):
    """What `worth` found. The fields up to `honours` are public."""

    rows: list[Row]
    deals: int
    solved: bool
    vulnerable: Vulnerability
    groups: dict[
        Value, tuple[float, list[Row]]
    ]  # with `by`: for each value, its share of the deals and its own rows
    honours: dict[
        Card, float
    ]  # with `explain`: the tricks lost in the `leading` contract if each were a small card
    leading: Contract
    spread: list[float]  # the chances of 0 to 13 tricks in it
    plans: list[Plan]
    leads: list[Lead]  # at IMPs, then at matchpoints; none for a single row
    samples: Bits

    def _repr_html_(self) -> str:
        return as_html(self)


def worth(
    table: Deals,
    contracts: Iterable[str] | None = None,
    vulnerable: str = "None",
    n: int | None = None,
    seed: int | np.random.Generator | None = None,
    solve: bool = False,
    *,
    by: str | None = None,
    explain: bool = False,
) -> Worth:
    """North-South's double-dummy results over `n` deals of a table: `.rows` has one for each contract.

    `contracts` may hold plans, as in "3NT if north hcp 16+ else 2NT"; by default they are those worth considering.
    The tricks are a model's unless `solve` is set. `by` fills `.groups`, and `explain` fills `.honours`.
    """
    from bridge.odds.deals import table_of
    from bridge.odds.hands import generator, whole

    known = table_of(table)
    plans = [
        read_plan(each, known.language)
        for each in ([contracts] if isinstance(contracts, str) else contracts or ())
    ]
    valuer = Valuer(known, vulnerability(vulnerable), solve=solve)
    split = known.language.split(by) if by else None
    return valuer.worth(plans, None if n is None else whole(n, "n"), generator(seed), split, explain=explain)


class _Mean:
    """Of arrays whose last axis runs over deals."""

    def __init__(self) -> None:
        self.count, self._sum, self._squares = 0, np.zeros(()), np.zeros(())

    def add(self, values: Any) -> None:
        self.count += values.shape[-1]
        self._sum, self._squares = self._sum + values.sum(axis=-1), self._squares + (values**2).sum(axis=-1)

    @property
    def mean(self) -> Any:
        return self._sum / self.count

    @property
    def margin(self) -> Any:
        return 1.96 * np.sqrt(
            np.maximum(self._squares / self.count - self.mean**2, 0) / max(self.count - 1, 1)
        )


class Valuer:
    def __init__(
        self,
        table: Table,
        vulnerable: Vulnerability,
        *,
        solve: bool,
        advance: Callable[[int], object] = lambda _: None,
    ) -> None:
        if solve:
            need_solver()
        self._table, self._vulnerable, self._solve, self._advance = table, vulnerable, solve, advance

    def worth(
        self,
        plans: list[Plan],
        n: int | None,
        rng: np.random.Generator,
        by: Split | None = None,
        *,
        explain: bool = False,
    ) -> Worth:
        count = (SOLVED_DEALS if self._solve else DEALS) if n is None else n
        if not count or len(plans) > MOST_CONTRACTS:
            raise BridgeError(f"give at least one deal, and at most {MOST_CONTRACTS} contracts")
        if explain and Seat.SOUTH not in self._table.known:
            raise BridgeError("to say which cards are working, South's hand must be known")
        batches = _rebatched(self._table.batches(count, rng))
        pilot = next(batches)
        plans, pilot_chances = self._choose(plans, pilot)
        contracts = [branch.contract for plan in plans for branch in plan.branches]
        later = ((deals, self._chances(deals, contracts)) for deals in batches)

        overall, duels, groups = _Mean(), _Mean(), defaultdict[int, _Mean](_Mean)
        for deals, chances in chain([(pilot, pilot_chances)], later):
            against = self._duels(plans, deals, chances)
            figures = np.concatenate(
                [[self._figures(plan, deals, chances) for plan in plans], against[:, 0]], axis=1
            )
            overall.add(figures)
            duels.add(against)
            codes = by.codes(units_in(deals)) + np.zeros(len(deals), np.int64) if by else np.empty(0)
            for code in np.unique(codes).tolist():
                groups[code].add(figures[..., codes == code])

        leads = [_lead(duels, scoring) for scoring in (0, 1)] if len(plans) > 1 else []
        leading = plans[leads[0].best if leads else 0].branches[0].contract
        return Worth(
            _rows(plans, overall),
            count,
            self._solve,
            self._vulnerable,
            {
                by.value(code): (each.count / count, _rows(plans, each))
                for code, each in sorted(groups.items())
                if by
            },
            self._honours(leading, pilot[:_EXPLAINED], pilot_chances[:_EXPLAINED]) if explain else {},
            leading,
            law(pilot_chances, leading).mean(axis=0).tolist(),
            plans,
            leads,
            pilot[:_SAMPLES].copy(),
        )

    def _choose(self, plans: list[Plan], deals: Bits) -> tuple[list[Plan], Chances]:
        """The plans with their declarers; or if none is named, a shortlist with the best first."""
        named = [branch.contract for plan in plans for branch in plan.branches]
        # The model always makes the shortlist, which spares the solver the other strains.
        chances = self._chances(deals, named) if named else forecast_some(deals, [0], range(5))
        tricks = (chances @ TRICKS).mean(axis=0)
        declarers = {
            strain: self._table.openers.get(strain) or max(OURS, key=lambda seat: tricks[seat.value, place])
            for place, strain in enumerate(STRAINS)
        }
        if named:
            return [plan.declared(declarers) for plan in plans], chances
        plans = shortlist(chances, declarers, self._vulnerable)
        if self._solve:
            chances = self._chances(deals, [plan.branches[0].contract for plan in plans])
        else:
            self._advance(len(deals))
        duels = _Mean()
        duels.add(self._duels(plans, deals, chances))
        best = _lead(duels, 0).best
        order = sorted(range(len(plans)), key=lambda row: (row != best, -duels.mean[row, best, 0]))
        return [plans[row] for row in order], chances

    def _chances(self, deals: Bits, contracts: Sequence[Contract]) -> Chances:
        strains = sorted({STRAINS.index(each.strain) for each in contracts})
        if self._solve:
            return np.eye(len(TRICKS), dtype=np.float32)[solve_some(deals, strains, self._advance)]
        chances = forecast_some(
            deals, sorted({(each.declarer or Seat.SOUTH).value % 2 for each in contracts}), strains
        )
        self._advance(len(deals))
        return chances

    def _figures(self, plan: Plan, deals: Bits, chances: Chances) -> Any:
        """Tricks, the chance of making and the score, each by deal."""
        return sum(
            played
            * ([TRICKS, makes(contract), scores(contract, self._vulnerable)] @ law(chances, contract).T)
            for contract, played in plan.taken(deals)
        )

    def _duels(self, plans: list[Plan], deals: Bits, chances: Chances) -> Any:
        """By row, the row that it is set against, IMPs or matchpoints, and deal."""
        level = np.array([[0], [0.5]])
        found, taken = (
            np.zeros((len(plans), len(plans), 2, len(deals))) + level,
            [plan.taken(deals) for plan in plans],
        )
        for row, rival in combinations(range(len(plans)), 2):
            found[row, rival] = sum(
                duel(one, other, chances, self._vulnerable) * (ours & theirs)
                for one, ours in taken[row]
                for other, theirs in taken[rival]
            )
            found[rival, row] = 2 * level - found[row, rival]
        return found

    def _honours(self, contract: Contract, deals: Bits, chances: Chances) -> dict[Card, float]:
        def tricks(found: Chances) -> float:
            return float(law(found, contract).mean(axis=0) @ TRICKS) * (
                1 if contract.declarer in OURS else -1
            )

        return {
            DECK[card]: tricks(chances) - tricks(self._chances(_demoted(deals, card), [contract]))
            for card in _honours_of(self._table)
        }


def explained_deals(table: Table, count: int) -> int:
    """The further deals whose tricks an explanation needs."""
    return len(_honours_of(table)) * min(count, _EXPLAINED)


def _honours_of(table: Table) -> list[int]:
    return [card for card in numbers_of(table.known.get(Seat.SOUTH, 0)) if card % 13 >= RANKS.index("T")]


def _demoted(deals: Bits, card: int) -> Any:
    """This card becomes the lowest of its suit, and every other keeps its holder and its order."""
    two = card - card % 13
    below = (1 << card) - (1 << two)
    return deals & ~np.uint64(below | 1 << card) | (deals & below) << 1 | (deals >> card & 1) << two


def _rebatched(batches: Iterable[Bits]) -> Iterator[Bits]:
    waiting = np.empty((0, 4), np.uint64)
    for deals in batches:
        waiting = np.concatenate([waiting, deals])
        while len(waiting) >= _AT_ONCE:
            yield waiting[:_AT_ONCE]
            waiting = waiting[_AT_ONCE:]
    if len(waiting):
        yield waiting


def _lead(duels: _Mean, scoring: int) -> Lead:
    """The best row is the one whose worst result against another is best."""
    means = duels.mean[..., scoring]
    means[np.diag_indices(len(means))] = np.inf
    best = int(means.min(axis=1).argmax())
    rival = int(means[best].argmin())
    return Lead(best, rival, float(means[best, rival]), float(duels.margin[best, rival, scoring]))


def _rows(plans: list[Plan], figures: _Mean) -> list[Row]:
    values = np.concatenate([figures.mean, figures.margin], axis=1).round(4) + 0  # adding 0 turns -0.0 to 0.0
    return [Row(plan.text(), plan.declarer, *row) for plan, row in zip(plans, values.tolist(), strict=True)]
