"""Does a set of boards look fairly dealt?

Seven figures are compared with what chance expects. Seven separate tests would accuse a quarter of fair sets, so there
is one: the figure that strays most, in standard errors, is set against the same in simulated fair sets of that size.
"""

from array import array
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bridge.batch import evaluate
from bridge.batch.tables import Bits
from bridge.cards import WHOLE_DECK
from bridge.deal import SEATS, Deal
from bridge.errors import BridgeError
from bridge.hand import Hand
from bridge.methods import method
from bridge.methods.common import Published
from bridge.odds.dealing import deal_from
from bridge.odds.halves import Floats
from bridge.odds.hands import overall
from bridge.rules import PerSuit

LEVEL = 0.05
FEWEST_JUDGED = 8  # deals
_SUIT_COUNTS = [
    Published(label, [PerSuit(label, test)])
    for label, test in (
        ("Voids", lambda suit: len(suit) == 0),
        ("Singletons", lambda suit: len(suit) == 1),
        ("Suits of 7 or more", lambda suit: len(suit) >= 7),
    )
]
_LABELS = [*(f"{seat}'s mean HCP" for seat in SEATS), *(each.name for each in _SUIT_COUNTS)]
_POOL, _SETS = 100_000, 10_000  # simulated deals, and sets drawn from them
_NORMAL_FROM = 300  # deals; the means of so many are as good as normal


class Figure(NamedTuple):
    label: str
    observed: float
    expected: float


class Fairness(NamedTuple):
    deals: int  # whole and distinct
    repeats: int
    incomplete: int
    figures: list[Figure]
    furthest: Figure
    p_value: float  # the share of fair sets that stray at least as far

    @property
    def too_few(self) -> bool:
        return self.deals < FEWEST_JUDGED

    @property
    def unusual(self) -> bool:
        return not self.too_few and self.p_value < LEVEL


def fairness(deals: Iterable[Deal]) -> Fairness:
    prints, kept, seen = array("q"), bytearray(), 0  # fifteen bytes a deal
    deals = iter(deals)
    while group := list(islice(deals, 4096)):
        seen += len(group)
        rows = [tuple(hand.bits for hand in deal.hands if isinstance(hand, Hand)) for deal in group]
        if rows := [row for row in rows if len(row) == 4]:
            prints.extend(map(hash, rows))
            kept += _figures(np.array(rows, np.uint64)).tobytes()
    if not prints:
        raise BridgeError("there is no whole deal to judge")
    figures = np.frombuffer(kept, np.int8).reshape(len(prints), -1)[np.unique(prints, return_index=True)[1]]
    size, observed = len(figures), figures.mean(axis=0)

    means = [
        sum(value * count for value, count in counts.items()) / sum(counts.values())
        for counts in map(overall, [method("hcp"), *_SUIT_COUNTS])
    ]
    expected = np.array([means[0]] * 4 + [4 * mean for mean in means[1:]])
    strays = np.abs(observed - expected) / _deviations()
    p_value = (1 + int((_fair_strays(size) >= strays.max()).sum())) / (1 + _SETS)
    scale = [1] * 4 + [size] * len(_SUIT_COUNTS)
    shown = list(
        map(Figure, _LABELS, (observed * scale).round(2).tolist(), (expected * scale).round(2).tolist())
    )
    return Fairness(size, len(prints) - size, seen - len(prints), shown, shown[strays.argmax()], p_value)


def _figures(deals: Bits) -> NDArray[np.int8]:
    """A row for each deal: the four seats' HCP, then the suit counts of all four hands together."""
    suits = [evaluate(each, deals.ravel()).reshape(-1, 4).sum(axis=1) for each in _SUIT_COUNTS]
    return np.column_stack([evaluate("hcp", deals.ravel()).reshape(-1, 4), *suits]).astype(np.int8)


@cache
def _pool() -> NDArray[np.int8]:
    """The figures of simulated fair deals. They are seeded, so that one file always gets one verdict."""
    rng, free, hands = np.random.default_rng(0), np.full(_POOL, WHOLE_DECK, np.uint64), []
    for _ in range(3):
        hands.append(deal_from(free, rng))
        free ^= hands[-1]
    return _figures(np.column_stack([*hands, free]))


@cache
def _deviations() -> Floats:
    return np.asarray(_pool().std(axis=0))


@lru_cache(maxsize=16)
def _fair_strays(size: int) -> Floats:
    pool, rng = _pool(), np.random.default_rng(0)
    if size >= _NORMAL_FROM:
        errors = rng.multivariate_normal(np.zeros(pool.shape[1]), np.cov(pool.T) / size, _SETS, method="eigh")
    else:
        totals = np.zeros((_SETS, pool.shape[1]))
        for _ in range(size):
            totals += pool[rng.integers(_POOL, size=_SETS)]
        errors = totals / size - pool.mean(axis=0)
    return np.asarray(np.abs(errors / _deviations()).max(axis=1))
