"""Trains the four-hand network on solved deals. Over half of each batch comes from small packs."""

import numpy as np

from bridge.tricks.four_hands import ROUNDS, features, outputs
from bridge.tricks.network import OUTPUTS
from study.data import Solved, load
from study.training import Plan, Weights, batches, fit

_WHOLE, _SMALL = 231, 281  # deals in a batch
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


def train(deals: Solved) -> Weights:
    whole = deals.joined(load("freak")).joined(load("solid")).joined(load("bidding"))
    mixed = map(Solved.joined, batches(whole, _WHOLE, 0), batches(load("small"), _SMALL, 1))
    exactly = np.eye(14, dtype=np.float32)
    return fit(outputs, ((features(hands), exactly[tricks.swapaxes(1, 2)]) for hands, tricks in mixed), PLAN)
