"""Every method's error in tricks, on deals that nothing was fitted to."""

from functools import cache
from typing import NamedTuple

import numpy as np

from bridge.batch.layers import Floats
from bridge.contracts import SLAM
from bridge.methods import declared
from bridge.tricks import estimate
from bridge.tricks.estimates import GAME
from bridge.tricks.league import DEALS, FOR_THE_LINE, accuracy, errors_of
from study.data import best, split

MODEL = "bridgehand tricks"
GUESS = "a constant guess"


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


def ship() -> None:
    """Write the deals that `accuracy` reads."""
    fitting, testing = split()
    hands, tricks = fitting.part(0, FOR_THE_LINE).joined(testing)
    seats = (hands[:, :, None] >> np.arange(52, dtype=np.uint64) & 1).argmax(axis=1)
    bits = seats[..., None] >> [1, 0] & 1, best(tricks).astype(int)[..., None] >> [3, 2, 1, 0] & 1
    np.save(DEALS, np.packbits(np.hstack([each.reshape(len(hands), -1) for each in bits]), axis=1))


def league() -> list[Entry]:
    """Best first, by the two errors together."""
    fitting, truth = (best(deals.tricks) for deals in split())
    found = {
        GUESS: errors_of(fitting.mean(axis=(0, 1)), truth),
        MODEL: errors_of(best(_estimates()[0]), truth),
        **{each.name: accuracy(each) for each in declared() if not each.needs_trump},
    }
    entries = [Entry(name, np.array(figures[:2]), np.array(figures[2:])) for name, figures in found.items()]
    return sorted(entries, key=lambda entry: entry.errors.sum())


def calibration() -> list[Fifth]:
    """The chances of game and slam beside what happened, over every declarer and strain."""
    (_, game, slam), tricks = _estimates(), split()[1].tricks
    return [
        Fifth(name, fifth / 5, int(within.sum()), chances[within].mean(), made[within].mean())
        for name, chances, made in (("Game", game, tricks >= GAME), ("Slam", slam, tricks >= SLAM))
        for fifth in range(5)
        for within in [np.minimum(chances * 5 // 1, 4) == fifth]
    ]


@cache
def _estimates() -> list[Floats]:
    hands, tricks = split()[1]
    found = estimate(hands.ravel(), np.roll(hands, 2, axis=1).ravel())
    return [values.reshape(tricks.shape) for values in found]
