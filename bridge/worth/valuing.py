"""What South's hand is worth: sample the table, find the tricks of each deal, and score each contract."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from bridge.batch.tables import Bits
from bridge.cards import DECK, RANKS, Card, numbers_of
from bridge.conditions.tree import Split, units_in
from bridge.contracts import STRAINS, Contract
from bridge.deal import Seat
from bridge.errors import BridgeError
from bridge.formats.found import vulnerability
from bridge.odds.margins import Means
from bridge.tricks.forecasts import Chances, forecast_some
from bridge.tricks.solver import need_solver, solve_some
from bridge.worth.plans import Plan, contracts_of, read_plan
from bridge.worth.results import IMPS, MATCHPOINTS, Lead, Row, Worth, lead_of, rows_of
from bridge.worth.scoring import OURS, TRICKS, duels, expected, shortlist, sign, spread

if TYPE_CHECKING:
    from bridge.odds import Deals
    from bridge.odds.table import Table

__all__ = ["Lead", "Row", "Worth"]  # released pickles look for these here: see aliases.py

DEALS, SOLVED_DEALS = 4000, 200
MOST_CONTRACTS = 24
_AT_ONCE = 4000  # deals
_EXPLAINED = 1000  # deals
_SAMPLES = 3
Advance = Callable[[int], object]  # is told how many more deals have their tricks


def worth(
    table: Deals,
    contracts: Iterable[str] | None = None,
    vulnerable: str | None = None,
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
    if vulnerable is not None:
        known = known.at(vulnerability(vulnerable))
    texts = [contracts] if isinstance(contracts, str) else contracts or ()
    plans = [read_plan(text, known.language) for text in texts]
    valuer = Valuer(known, solve=solve)
    split = known.language.split(by) if by else None
    return valuer.worth(plans, None if n is None else whole(n, "n"), generator(seed), split, explain=explain)


class Valuer:
    """The work of `worth` at one table."""

    def __init__(self, table: Table, *, solve: bool, advance: Advance = lambda _: None) -> None:
        if solve:
            need_solver()
        self._table, self._vulnerable, self._solve, self._advance = table, table.vulnerable, solve, advance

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
        pilot = next(batches)  # these deals also choose the contracts and their declarers
        plans, pilot_chances = self._choose(plans, pilot)
        later = ((deals, self._chances(deals, contracts_of(plans))) for deals in batches)

        means = partial(Means, self._table.block(count))
        overall, all_duels, groups = means(), means(), defaultdict[int, Means](means)
        for deals, chances in chain([(pilot, pilot_chances)], later):
            own = [expected(plan, deals, chances, self._vulnerable) for plan in plans]
            against = duels(plans, deals, chances, self._vulnerable)
            figures = np.concatenate([own, against[:, 0]], axis=1)  # by plan, figure of a Row, and deal
            overall.add(figures)
            all_duels.add(against)
            if by:
                codes = np.broadcast_to(by.codes(units_in(deals)), len(deals))
                for code in np.unique(codes).tolist():
                    groups[code].add(figures, codes == code)

        scorings = (IMPS, MATCHPOINTS) if len(plans) > 1 else ()
        leads = [lead_of(*all_duels.with_margins(), scoring) for scoring in scorings]
        leading = plans[leads[IMPS].best if leads else 0].branches[0].contract
        parts = sorted(groups.items())
        return Worth(
            rows=rows_of(plans, overall),
            deals=count,
            solved=self._solve,
            vulnerable=self._vulnerable,
            groups={by.value(code): (part.count / count, rows_of(plans, part)) for code, part in parts if by},
            honours=self._honours(leading, pilot[:_EXPLAINED], pilot_chances[:_EXPLAINED]) if explain else {},
            leading=leading,
            spread=spread(pilot_chances, leading).mean(axis=0).tolist(),
            plans=plans,
            leads=leads,
            samples=pilot[:_SAMPLES].copy(),
        )

    def _choose(self, plans: list[Plan], deals: Bits) -> tuple[list[Plan], Chances]:
        """The plans with their declarers; or if none is named, a shortlist with the best first.

        The model always makes the shortlist, which spares the solver the other strains.
        """
        named = contracts_of(plans)
        chances = self._chances(deals, named) if named else forecast_some(deals, sides=[0], strains=range(5))
        tricks = (chances @ TRICKS).mean(axis=0)  # by declarer and strain
        declarers = {
            strain: self._table.openers.get(strain) or max(OURS, key=lambda seat: tricks[seat.value, place])
            for place, strain in enumerate(STRAINS)
        }
        if named:
            return [plan.declared(declarers) for plan in plans], chances
        plans = shortlist(chances, declarers, self._vulnerable)
        if self._solve:
            chances = self._chances(deals, contracts_of(plans))
        else:
            self._advance(len(deals))
        means = duels(plans, deals, chances, self._vulnerable).mean(axis=-1)
        best = lead_of(means, np.zeros_like(means), IMPS).best
        order = sorted(range(len(plans)), key=lambda row: (row != best, -means[row, best, IMPS]))
        return [plans[row] for row in order], chances

    def _chances(self, deals: Bits, contracts: Sequence[Contract]) -> Chances:
        """The chances that these contracts need. A solved result is a chance of 1."""
        strains = sorted({STRAINS.index(each.strain) for each in contracts})
        if self._solve:
            return np.eye(len(TRICKS), dtype=np.float32)[solve_some(deals, strains, self._advance)]
        sides = sorted({(each.declarer or Seat.SOUTH).value % 2 for each in contracts})
        chances = forecast_some(deals, sides, strains)
        self._advance(len(deals))
        return chances

    def _honours(self, contract: Contract, deals: Bits, chances: Chances) -> dict[Card, float]:
        """The tricks that North-South would lose if each of South's honours were a small card."""

        def tricks(found: Chances) -> float:
            return sign(contract) * float(spread(found, contract).mean(axis=0) @ TRICKS)

        return {
            DECK[card]: tricks(chances) - tricks(self._chances(_demoted(deals, card), [contract]))
            for card in _honours_of(self._table)
        }


def explained_deals(table: Table, count: int) -> int:
    """The further deals whose tricks an explanation needs."""
    return len(_honours_of(table)) * min(count, _EXPLAINED)


def _honours_of(table: Table) -> list[int]:
    return [card for card in numbers_of(table.known.get(Seat.SOUTH, 0)) if card % 13 >= RANKS.index("T")]


def _demoted(deals: Bits, card: int) -> Bits:
    """The deals with this card made the lowest of its suit. Every other card keeps its holder and its order.

    With the king demoted, K5 becomes 62 and AQ becomes AK, since each card below the king moves up one:

    >>> king_five, ace_queen = 0b0100000001000, 0b1010000000000
    >>> [f"{hand:013b}" for hand in _demoted(np.array([king_five, ace_queen], np.uint64), RANKS.index("K"))]
    ['0000000010001', '1100000000000']
    """
    two = card - card % 13
    below = (1 << card) - (1 << two)  # the lower cards of its suit
    kept = deals & ~np.uint64(below | 1 << card)
    return np.asarray(kept | (deals & below) << 1 | (deals >> card & 1) << two)


def _rebatched(batches: Iterable[Bits]) -> Iterator[Bits]:
    """The same deals, _AT_ONCE at a time."""
    waiting = np.empty((0, 4), np.uint64)
    for deals in batches:
        waiting = np.concatenate([waiting, deals])
        while len(waiting) >= _AT_ONCE:
            yield waiting[:_AT_ONCE]
            waiting = waiting[_AT_ONCE:]
    if len(waiting):
        yield waiting
