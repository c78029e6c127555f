"""A trial: the table, the deals and the kind of play on which contracts, calls and results are judged."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from bridge.batch.tables import Bits
from bridge.conditions.tree import Split
from bridge.errors import BridgeError
from bridge.odds.answers import seeded_sample
from bridge.odds.hands import generator, whole
from bridge.odds.table import Table
from bridge.tricks.solver import need_solver
from bridge.tricks.table_play import Cardplay, Play
from bridge.worth.comparisons import Totals
from bridge.worth.honours import EXPLAINED, honours_of

DEALS, AUCTION_DEALS, SOLVED_DEALS = 4000, 1000, 200  # defaults: with no auction, with one, and when solving
MOST_ROWS = 24


class Trial(NamedTuple):
    """Draw its `batches`, score each row on their `cardplay`, and add the results to its `totals` to compare rows."""

    table: Table
    play: Play
    deals: int
    rng: np.random.Generator
    by: Split | None = None
    explain: bool = False
    power: float = 1  # to which the chances of the hidden hands' calls are raised
    advance: Callable[[int], object] = lambda _: None  # is told how many more deals have their tricks

    @property
    def work(self) -> int:
        """The total of the amounts that `advance` will be given."""
        replays = len(honours_of(self.table)) + 1 if self.explain else 0
        return self.deals + replays * min(self.deals, EXPLAINED)

    @property
    def play_name(self) -> str:
        return (Play.TABLE if self.play is Play.TABLE else Play.DD).value

    def batches(self) -> Iterator[Bits]:
        return self.table.batches(self.deals, self.rng, self.power)

    def cardplay(self, deals: Bits) -> Cardplay:
        if self.play is not Play.SOLVED:  # the solver reports its own progress
            self.advance(len(deals))
        return Cardplay(deals, self.play, self.advance)

    def totals(self) -> Totals:
        return Totals(self.table, self.deals, self.by)


def enough_to_show(table: Table, samples: Bits) -> Bits:
    """Deals from which to tell what the hands have shown: those at hand, unless they are too few."""
    return samples if len(samples) >= AUCTION_DEALS else seeded_sample(table, AUCTION_DEALS)


def trial(
    table: Table,
    n: int | None,
    seed: int | np.random.Generator | None,
    by: Split | None = None,
    *,
    play: str | None = None,
    solve: bool = False,
    explain: bool = False,
) -> Trial:
    """The trial that a user's arguments ask for. With an auction, the default is real players' tricks."""
    if play not in (None, Play.TABLE, Play.DD):
        raise BridgeError('the play is "table" or "dd"')
    if solve and play == Play.TABLE:
        raise BridgeError("solving gives double-dummy tricks, so it does not go with play at the table")
    if solve:
        need_solver()
    if explain:
        honours_of(table)  # refuses a table without South's hand
    usual_play, usual_deals = (Play.TABLE, AUCTION_DEALS) if table.interpreted else (Play.DD, DEALS)
    count = (SOLVED_DEALS if solve else usual_deals) if n is None else whole(n, "n")
    if not count:
        raise BridgeError("give at least one deal")
    return Trial(
        table, Play.SOLVED if solve else Play(play or usual_play), count, generator(seed), by, explain
    )
