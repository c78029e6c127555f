"""What `worth` finds."""

from typing import NamedTuple

import numpy as np

from bridge.batch.layers import Floats
from bridge.batch.tables import Bits
from bridge.cards import Card
from bridge.conditions.tree import Value
from bridge.contracts import Contract
from bridge.deal import Seat, Vulnerability
from bridge.notebooks import as_html
from bridge.odds.margins import Means
from bridge.worth.plans import Plan

IMPS, MATCHPOINTS = range(2)  # places on the scoring axis of `duels`


class Row(NamedTuple):
    """A plan's means, then the 95% margin of sampling in each. `imps` and `matchpoints` are against the first row."""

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
    groups: dict[Value, tuple[float, list[Row]]]  # with `by`: each value's share of the deals, and its rows
    honours: dict[Card, float]  # with `explain`: the tricks lost in `leading` if each were a small card
    leading: Contract  # the first contract of the best row at IMPs
    spread: list[float]  # the chances of 0 to 13 tricks in it
    plans: list[Plan]
    leads: list[Lead]  # at IMPs, then at matchpoints; none for a single row
    samples: Bits  # a few of the deals

    def _repr_html_(self) -> str:
        return as_html(self)


def rows_of(plans: list[Plan], figures: Means) -> list[Row]:
    """A Row for each plan, from means by plan and figure, in the order of Row's fields."""
    values = np.concatenate(figures.with_margins(), axis=1).round(4) + 0  # adding 0 turns -0.0 to 0.0
    return [Row(plan.text(), plan.declarer, *row) for plan, row in zip(plans, values.tolist(), strict=True)]


def lead_of(duels: Floats, margins: Floats, scoring: int) -> Lead:
    """The row whose worst duel is best, from means by row, rival and scoring.

    Row 1 beats row 0 by 2 IMPs and row 2 by only 1, so it leads, and row 2 is its rival:

    >>> imps = np.array([[0.0, -2, 3], [2, 0, 1], [-3, -1, 0]])[..., None]
    >>> lead_of(imps, np.zeros_like(imps), IMPS)
    Lead(best=1, rival=2, mean=1.0, margin=0.0)
    """
    means = np.where(np.eye(len(duels)), np.inf, duels[..., scoring])  # no row is its own rival
    best = int(means.min(axis=1).argmax())
    rival = int(means[best].argmin())
    return Lead(best, rival, float(means[best, rival]), float(margins[best, rival, scoring]))
