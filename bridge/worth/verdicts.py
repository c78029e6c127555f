"""Choosing among calls or leads. Much of a simulated gain is lost at a real table, so a usual choice gets credit."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bridge.batch.layers import Floats
from bridge.worth.comparisons import Comparison, Duels
from bridge.worth.scoring import IMPS, MATCHPOINTS, TIE

MEASURED = Path(__file__).with_name("real_shares.json")  # `make study` writes it
_NEGLIGIBLE = 0.1, 0.015  # a gain at a real table that leaves two rows close: in IMPs, and in matchpoints


@cache
def _real_shares() -> dict[str, float]:
    return dict(json.loads(MEASURED.read_text()))


class Trust(NamedTuple):
    """How far the simulation of one kind of choice is believed."""

    kind: str  # its key in MEASURED
    doubt: tuple[float, float]  # by scoring: what a row must gain, if it is chosen e times less often
    rarest: float  # a share below this counts for no less

    @property
    def real_share(self) -> float:
        """The share of a simulated gain that players were measured to win at real tables."""
        return _real_shares()[self.kind]

    def is_negligible(self, mean: float, margin: float, scoring: int) -> bool:
        """Whether the difference between two rows would come to next to nothing at a real table."""
        surely = abs(mean - TIE[scoring]) - margin
        return bool(self.real_share * surely <= _NEGLIGIBLE[scoring])

    def best(self, duels: Sequence[Duels], rows: Sequence[int], shares: Floats) -> list[int]:
        """By scoring: the best of some rows, when how often each is chosen counts beside its results."""
        logs = np.log(np.maximum(shares, self.rarest))
        return [
            each._replace(means=each.means + doubt * np.subtract.outer(logs, logs)).best(rows)
            for each, doubt in zip(duels, self.doubt, strict=True)
        ]

    def comparisons(
        self, duels: Sequence[Duels], best: Sequence[int], order: Sequence[int], rivals: Sequence[int]
    ) -> list[Comparison]:
        """The best row at IMPs against the rival that comes nearest; then the same at matchpoints, unless another row
        clearly beats it there. There are none for one row.
        """
        advised = best[IMPS]
        others = [row for row in rivals if row != advised] or [row for row in order if row != advised]
        if not others:
            return []
        rival = min(others, key=lambda row: duels[IMPS].means[advised, row])
        at_imps, same = (each.comparison(advised, order, rival) for each in duels)
        other = duels[MATCHPOINTS].comparison(best[MATCHPOINTS], order, advised)
        is_better = other.mean > TIE[MATCHPOINTS] and not self.is_negligible(
            other.mean, other.margin, MATCHPOINTS
        )
        return [at_imps, other if is_better else same]


def instead_at_matchpoints(comparisons: Sequence[Comparison]) -> Comparison | None:
    """From `Trust.comparisons`: the best row there against the best at IMPs, if it is another."""
    differs = comparisons and comparisons[MATCHPOINTS].best != comparisons[IMPS].best
    return comparisons[MATCHPOINTS] if differs else None
