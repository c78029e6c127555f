"""The four-hand network, which sees a whole deal.

Each suit is read alone, and then given its role in each strain: notrump, trumps or side suit. Twice over, the suits of
a strain are pooled and each is read again in that light. A head turns the last pool into each declarer's tricks. No
weight belongs to a particular suit.
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import cast

import numpy as np

from bridge.batch.layers import Floats, Weights, layer
from bridge.batch.tables import LENGTHS, Bits
from bridge.tricks.networks.shared import OUTPUTS, TOP_RUN, holding_features, holdings

WEIGHTS = Path(__file__).with_suffix(".npz")
ROUNDS = 2
_OF_HAND = holding_features(11)  # the ace down to the four
_OF_SIDE = np.column_stack([TOP_RUN[:, 1:6], LENGTHS[:, None] > np.arange(4, 10)])  # top run, and fit
_IS_TRUMP = np.eye(5, 4, -1, np.float32)[..., None]  # by strain and suit


def features(deals: Bits) -> Floats:
    """By deal and suit: each hand's holding, each side's, and the cards that a small pack lacks."""
    masks = holdings(deals).swapaxes(1, 2)  # by deal, suit and seat
    sides = masks[..., :2] | masks[..., 2:]
    lacking = (13 - LENGTHS[sides].sum(axis=-1)).astype(np.float32) / 3
    parts = _OF_HAND[masks], _OF_SIDE[sides], lacking
    return np.concatenate([part.reshape(len(deals), 4, -1) for part in parts], axis=-1)


def outputs(
    weights: Weights, inputs: Floats, strains: Sequence[int] = range(5), xp: ModuleType = np
) -> Floats:
    """By deal, strain and declarer: the numbers that `chances` reads."""
    head, _ = last_layers(weights, inputs, strains, xp)
    return layer(weights, "out", head).reshape(len(inputs), -1, 4, OUTPUTS)


def last_layers(
    weights: Weights, inputs: Floats, strains: Sequence[int], xp: ModuleType = np
) -> tuple[Floats, Floats]:
    """By deal and strain: the head, which is the last layer before the outputs; and the last reading of each suit."""
    linear = partial(layer, weights)

    def bent(name: str, values: Floats, context: Floats | int = 0) -> Floats:
        return cast(Floats, xp.maximum(linear(name, values) + context, 0))

    def pooled(suits: Floats) -> Floats:
        return cast(Floats, xp.concatenate([suits.sum(axis=2) / 2, (suits * is_trump).sum(axis=2)], axis=-1))

    is_trump = _IS_TRUMP[list(strains)]
    alone = bent("suit2", bent("suit1", inputs))
    notrump, trumps, side = (linear(role, alone) for role in ("notrump", "trumps", "side"))
    roles = [xp.where(flags > 0, trumps, side) if flags.any() else notrump for flags in is_trump]
    suits = xp.stack(roles, axis=1)  # by deal, strain, suit and feature
    for number in range(ROUNDS):
        context = linear(f"context{number}", bent(f"pool{number}", pooled(suits)))
        suits = suits + linear(f"change{number}", bent(f"again{number}", suits, context[:, :, None]))
    return bent("head", pooled(suits)), suits
