"""The network of real play. Training runs this same code on JAX arrays, so it keeps to what both libraries share.

For each number of double-dummy tricks, it gives the chances that a real declarer takes a few more or fewer. It sees the
contract, since both sides play for that, and what declarer's two hands usually take, since a result that hangs on the
lie of the cards or on the best lead is often not the real one.
"""

from pathlib import Path
from types import ModuleType

import numpy as np

from bridge.batch.layers import Floats, Weights, layer
from bridge.batch.tables import Ints
from bridge.conditions.measures import Flags

WEIGHTS = Path(__file__).with_name("real_play.npz")
FURTHEST = 4  # tricks by which real play may differ
_TRICKS, _SLIPS = np.arange(14), np.arange(-FURTHEST, FURTHEST + 1)
# By double-dummy tricks, slip and real tricks: 1 where the first two add up to the third.
_LEADS_TO = ((_TRICKS[:, None] + _SLIPS)[..., None] == _TRICKS).astype(np.float32)
_IMPOSSIBLE = np.where(_LEADS_TO.any(axis=2), 0, -1e4).astype(np.float32)


def features(needed: Ints, is_notrump: Flags, is_doubled: Flags, usual: Floats, from_dummy: Floats) -> Floats:
    """By deal and number of double-dummy tricks.

    `usual` has the two hands' chance of each number or more, and `from_dummy` the tricks gained if dummy declared.
    """
    spare = np.clip(_TRICKS - needed[:, None], -FURTHEST, FURTHEST)[..., None]
    usual_tricks, usually_made = usual[:, 1:].sum(axis=1), usual[np.arange(len(usual)), needed]
    of_contract = np.column_stack(
        [needed[:, None] > np.arange(7, 13), is_notrump, is_doubled, usually_made, from_dummy]
    )
    parts = [
        spare >= _SLIPS[1:],
        np.clip(usual_tricks[:, None] - _TRICKS, -3, 3)[..., None],
        usual[..., None],
        np.pad(usual[:, 1:], ((0, 0), (0, 1)))[..., None],
        np.broadcast_to(of_contract[:, None], (len(usual), len(_TRICKS), of_contract.shape[1])),
    ]
    return np.concatenate(parts, axis=2, dtype=np.float32)


def real_chances(weights: Weights, inputs: Floats, double_dummy: Floats, xp: ModuleType = np) -> Floats:
    """By deal, the chances of 0 to 13 real tricks, from those of 0 to 13 double-dummy tricks."""
    scores = layer(weights, "out", xp.tanh(layer(weights, "hidden", inputs))) + _IMPOSSIBLE
    odds = xp.exp(scores - scores.max(axis=-1, keepdims=True))
    joint = odds * (double_dummy / odds.sum(axis=-1))[..., None]
    found: Floats = joint.reshape(len(joint), -1) @ _LEADS_TO.reshape(-1, len(_TRICKS))
    return found
