"""Trains the four-hand network on solved deals, over half of them from small packs."""

from collections.abc import Iterator
from functools import reduce
from typing import Any

import numpy as np

from bridge.tricks.networks.four_hands import ROUNDS, features, outputs
from bridge.tricks.networks.two_hands import OUTPUTS
from study.data import Solved, load
from study.training import Plan, Weights, batches, fit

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


def train(deals: Solved) -> Weights:
    return finish(deals, fit(outputs, _examples([(_whole(deals), 231), (load("small"), 281)]), PLAN))


def finish(deals: Solved, start: Weights) -> Weights:
    """A short second stage, which adds the deals solved only in notrump."""
    return fit(
        outputs,
        _examples([(_whole(deals), 200), (load("small"), 152), (load("notrump"), 160)]),
        FINISH,
        start,
    )


def _whole(deals: Solved) -> Solved:
    return deals.joined(load("freak")).joined(load("solid")).joined(load("bidding"))


def _examples(mix: list[tuple[Solved, int]]) -> Iterator[tuple[Any, Any]]:
    """Batches with so many deals of each set."""
    exactly = np.eye(16, 14, dtype=np.float32)  # all zeros for a result that is unsolved
    for parts in zip(*(batches(deals, size, seed) for seed, (deals, size) in enumerate(mix)), strict=True):
        hands, tricks = reduce(Solved.joined, parts)
        yield features(hands), exactly[tricks.swapaxes(1, 2)]
