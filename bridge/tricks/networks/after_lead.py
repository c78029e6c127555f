"""The network of tricks after an opening lead, as real players take them. Training runs it on JAX arrays.

It reads what the four-hand network makes of the deal and of the suit led, and where the card stands among the four
holdings. From there on it is the network of real play, with weights of its own. It learnt from real leads, so it knows
little of those that nobody makes.
"""

from pathlib import Path
from types import ModuleType

import numpy as np

from bridge.batch.layers import Floats, Weights, layer
from bridge.batch.tables import LENGTHS, Bits, Ints
from bridge.tricks.networks.real_play import Reading
from bridge.tricks.networks.shared import holdings

WEIGHTS = Path(__file__).with_suffix(".npz")
_COUNTED = np.arange(4)  # a hand's cards above or below the lead are counted up to four


def lead_features(deals: Bits, reading: Reading, strains: Ints, leads: Ints) -> Floats:
    """By deal: the reading of the suit led, and the card's place in it. The first hand declares, and the second leads.

    Cards that touch in the leader's hand have the same features.
    """
    rows, held = np.arange(len(deals)), holdings(deals)
    suit, rank = 3 - leads // 13, leads % 13
    masks, trumps = held[rows, :, suit], LENGTHS[held[rows, :, strains - 1]] * (strains > 0)[:, None]
    own = masks[:, 1] >> rank
    top = rank + LENGTHS[own & ~(own + 1)] - 1  # of the cards that touch it
    above = LENGTHS[masks >> top[:, None] + 1]
    parts = [
        above[..., None] > _COUNTED,
        (LENGTHS[masks] - above)[..., None] > _COUNTED,
        top[:, None] > np.arange(5, 12),
        trumps[..., None] > np.arange(6),
        suit == strains - 1,
        strains == 0,
    ]
    flags = [part.reshape(len(deals), -1) for part in parts]
    return np.concatenate([reading.suits[rows, suit], *flags], axis=1, dtype=np.float32)


def traits(weights: Weights, whole: Floats, lead: Floats, xp: ModuleType = np) -> Floats:
    """What `real_chances` needs to know of the cards and the lead."""
    first = xp.maximum(layer(weights, "whole", whole) + layer(weights, "lead", lead), 0)
    return layer(weights, "traits", xp.maximum(layer(weights, "mix", first), 0))
