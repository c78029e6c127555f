"""Trains the four-hand network on solved deals, over half of them from small packs."""

from functools import cache, reduce

import numpy as np

from bridge.batch.layers import Weights
from bridge.tricks.networks.four_hands import ROUNDS, features, outputs
from bridge.tricks.networks.shared import OUTPUTS
from study.data import Solved, load, split
from study.training import Examples, Plan, batches, fit, trick_loss

_SIZES = {
    "suit1": (features(np.zeros((1, 4), np.uint64)).shape[-1], 256),
    "suit2": (256, 256),
    **dict.fromkeys(("notrump", "trumps", "side"), (256, 96)),
    "head": (192, 256),
    "out": (256, 4 * OUTPUTS),
}
for _round in range(ROUNDS):
    _LAYERS = {"pool": (192, 128), "context": (128, 128), "again": (96, 128), "change": (128, 96)}
    _SIZES |= {f"{name}{_round}": size for name, size in _LAYERS.items()}
PLAN = Plan(_SIZES, steps=13_000, rate=0.012, decay=0.1)
FINISH = PLAN._replace(steps=900, rate=0.0012)


@cache
def first_stage() -> Weights:
    """The network before its finish. It is this one that teaches the two-hand network."""
    return fit(trick_loss(outputs), _examples([(_whole(), 231), (load("small"), 281)]), PLAN)


def train() -> Weights:
    """The first stage, finished by a short second that adds the deals solved only in notrump."""
    mix = [(_whole(), 200), (load("small"), 152), (load("notrump"), 160)]
    return fit(trick_loss(outputs), _examples(mix), FINISH, first_stage())


def _whole() -> Solved:
    return split()[0].joined(load("freak")).joined(load("solid")).joined(load("bidding"))


def _examples(mix: list[tuple[Solved, int]]) -> Examples:
    """Batches with so many deals of each set."""
    exactly = np.eye(16, 14, dtype=np.float32)  # all zeros for a result that is unsolved
    for parts in zip(*(batches(deals, size, seed) for seed, (deals, size) in enumerate(mix)), strict=True):
        hands, tricks = reduce(Solved.joined, parts)
        yield features(hands), exactly[tricks.swapaxes(1, 2)]
