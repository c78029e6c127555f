"""The network of real play. Training runs this same code on JAX arrays, so it keeps to what both libraries share.

For each number of double-dummy tricks, it gives the chances that a real declarer takes a few more or fewer. It sees the
contract, since both sides play for that, and the four-hand network's last layer, which tells a result that is on top
from one that hangs on a guess or on the best lead.
"""

from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import numpy as np

from bridge.batch.layers import Floats, Weights, layer, load
from bridge.batch.tables import Bits, Ints
from bridge.tricks.networks import four_hands
from bridge.tricks.networks.shared import OUTPUTS, chances

WEIGHTS = Path(__file__).with_name("real_play.npz")
FURTHEST = 4  # tricks by which real play may differ
TRAITS = 6  # numbers in the summary of the four-hand network's last layer
_TRICKS, _SLIPS = np.arange(14), np.arange(-FURTHEST, FURTHEST + 1)
# By double-dummy tricks, slip and real tricks: 1 where the first two add up to the third.
_LEADS_TO = ((_TRICKS[:, None] + _SLIPS)[..., None] == _TRICKS).astype(np.float32)
_IMPOSSIBLE = np.where(_LEADS_TO.any(axis=2), 0, -1e4).astype(np.float32)


class Reading(NamedTuple):
    """What the four-hand network makes of some deals in one strain, with the first hand as declarer."""

    double_dummy: Floats  # the chances of 0 to 13 tricks
    whole: Floats  # the tricks that declarer's side would gain if each of the other three declared; then the head
    suits: Floats  # by suit: the network's inputs, then its last reading of them


def read_cards(deals: Bits, strain: int) -> Reading:
    weights, inputs = load(four_hands.WEIGHTS, np.float32), four_hands.features(deals)
    head, suits = (each[:, 0] for each in four_hands.last_layers(weights, inputs, [strain]))
    found = chances(layer(weights, "out", head).reshape(len(deals), 4, OUTPUTS))
    own, lho, dummy, rho = (found @ _TRICKS.astype(np.float32)).T
    whole = np.column_stack([13 - lho - own, dummy - own, 13 - rho - own, head])
    return Reading(found[:, 0], whole, np.concatenate([inputs, suits], axis=2))


def contract_features(strain: Ints, needed: Ints, doubles: Ints) -> Floats:
    """By deal and number of double-dummy tricks: the tricks to spare, and then the contract itself."""
    spare = (_TRICKS - needed[:, None])[..., None] >= _SLIPS[1:]
    contract = np.column_stack([needed[:, None] > np.arange(7, 13), strain == 0, doubles > 0])
    return np.concatenate([spare, contract[:, None].repeat(len(_TRICKS), axis=1)], axis=2, dtype=np.float32)


def real_chances(
    weights: Weights, contracts: Floats, traits: Floats, double_dummy: Floats, xp: ModuleType = np
) -> Floats:
    """By deal, the chances of 0 to 13 real tricks, from those of 0 to 13 double-dummy tricks."""
    hidden = xp.tanh(layer(weights, "contract", contracts) + layer(weights, "cards", traits)[:, None])
    scores = layer(weights, "out", hidden) + _IMPOSSIBLE
    odds = xp.exp(scores - scores.max(axis=-1, keepdims=True))
    joint = odds * (double_dummy / odds.sum(axis=-1))[..., None]
    found: Floats = joint.reshape(len(joint), -1) @ _LEADS_TO.reshape(-1, len(_TRICKS))
    return found
