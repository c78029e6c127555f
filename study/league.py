"""Every method's error in tricks, on deals that nothing was fitted to."""

from typing import NamedTuple

import numpy as np

from bridge.batch import evaluate
from bridge.contracts import SLAM
from bridge.methods import declared
from bridge.tricks import estimate
from bridge.tricks.estimates import GAME
from study.data import OWN_STRAIN, Floats, Solved, best

MODEL = "bridgehand tricks"
GUESS = "a constant guess"
_RESAMPLES = 2000


class Entry(NamedTuple):
    name: str
    errors: Floats  # notrump, then the best suit
    margins: Floats  # half the width of each 95% interval


class Fifth(NamedTuple):
    chance: str
    start: float
    cases: int
    predicted: float
    observed: float


def league(fitting: Solved, testing: Solved) -> list[Entry]:
    """Best first, by the two errors together."""
    known, truth = best(fitting.tricks).reshape(-1, 2), best(testing.tricks)
    guesses = {GUESS: known.mean(axis=0), MODEL: best(_estimates(testing)[0])}
    for name in (each.name for each in declared() if not each.needs_trump):
        slope, start = np.polyfit(_sums(name, fitting).ravel(), known, 1)
        if name in OWN_STRAIN:  # these must be right as they stand
            slope[OWN_STRAIN.index(name)], start[OWN_STRAIN.index(name)] = 1, 0
        guesses[name] = start + slope * _sums(name, testing)[..., None]

    times_drawn = np.random.default_rng(0).multinomial(len(truth), [1 / len(truth)] * len(truth), _RESAMPLES)
    entries = []
    for name, guess in guesses.items():
        squares = ((guess - truth) ** 2).mean(axis=1)  # by deal, as its two sides are not independent
        low, high = np.percentile(np.sqrt(times_drawn @ squares / len(truth)), (2.5, 97.5), axis=0)
        entries.append(Entry(name, np.sqrt(squares.mean(axis=0)), (high - low) / 2))
    return sorted(entries, key=lambda entry: entry.errors.sum())


def calibration(testing: Solved) -> list[Fifth]:
    """Over every declarer and strain."""
    _, game, slam = _estimates(testing)
    return [
        Fifth(name, fifth / 5, int(within.sum()), chances[within].mean(), made[within].mean())
        for name, chances, made in (
            ("Game", game, testing.tricks >= GAME),
            ("Slam", slam, testing.tricks >= SLAM),
        )
        for fifth in range(5)
        for within in [np.minimum(chances * 5 // 1, 4) == fifth]
    ]


def _sums(name: str, deals: Solved) -> Floats:
    """By deal and side."""
    values: Floats = evaluate(name, deals.hands.ravel()).astype(float).reshape(-1, 4)
    return values[:, :2] + values[:, 2:]


def _estimates(deals: Solved) -> list[Floats]:
    found = estimate(deals.hands.ravel(), np.roll(deals.hands, 2, axis=1).ravel())
    return [values.reshape(deals.tricks.shape) for values in found]
