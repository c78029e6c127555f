"""The two-hand network, which sees a declarer and a dummy.

One small network reads each suit's pair of holdings. For notrump the four results are summed; for a suit contract the
three side suits are summed and trumps kept apart. A head turns that into the chances of 0 to 13 tricks. No weight
belongs to a particular suit, so the model cannot tell spades from clubs.
"""

from functools import partial
from pathlib import Path
from types import ModuleType
from typing import cast

import numpy as np

from bridge.batch.layers import Floats, Weights, layer
from bridge.batch.tables import LENGTHS, Bits
from bridge.tricks.networks.shared import TOP_RUN, holding_features, holdings

WEIGHTS = Path(__file__).with_suffix(".npz")
_TOP = 7  # cards: the ace down to the eight. Lower cards count only as length.
_OF_HAND = holding_features(_TOP)


def features(declarer: Bits, dummy: Bits) -> Floats:
    """By pair and suit: declarer's holding, dummy's, and the two together."""
    one, other = holdings(declarer), holdings(dummy)
    fit = LENGTHS[one | other][..., None] > np.arange(4, 11)
    return np.concatenate([_OF_HAND[one], _OF_HAND[other], fit, TOP_RUN[one | other, 1:_TOP]], axis=-1)


def outputs(weights: Weights, inputs: Floats, xp: ModuleType = np) -> Floats:
    """By pair and strain (NT, S, H, D, C): the numbers that `chances` reads."""
    linear = partial(layer, weights)

    def bend(values: Floats) -> Floats:
        return cast(Floats, values * (1 + xp.tanh(values / 2)) / 2)

    suits = bend(linear("suit2", bend(linear("suit1", inputs))))
    total = suits.sum(axis=1, keepdims=True)
    notrump, in_suits = linear("notrump", total), linear("sides", total - suits) + linear("trumps", suits)
    hidden = bend(xp.concatenate([notrump, in_suits], axis=1))
    return linear("out", hidden + bend(linear("head", hidden)))
