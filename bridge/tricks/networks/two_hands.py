"""The partnership model. Training runs this same code on JAX arrays, so it keeps to what both libraries share.

One small network reads each suit's pair of holdings. For notrump the four results are summed; for a suit contract the
three side suits are summed and trumps kept apart. A head turns that into the chances of 0 to 13 tricks. No weight
belongs to a particular suit, so the model cannot tell spades from clubs.
"""

from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bridge.batch.tables import LENGTHS, MASKS, Bits
from bridge.cards import SHIFTS, WHOLE_SUIT

OUTPUTS = 16
# The ace down to the eight; lower cards count only as length.
_TOP = MASKS[:, None] >> np.arange(12, 5, -1) & 1
_TOP_RUN = _TOP.cumprod(axis=1)[:, 1:].astype(np.float32)  # AK, AKQ and so on
_HOLDINGS = np.column_stack([_TOP, LENGTHS[:, None] > np.arange(7), (LENGTHS - 3) / 2]).astype(np.float32)


@cache
def load(file: Path, kind: type[np.floating]) -> dict[str, Any]:
    with np.load(file, allow_pickle=False) as stored:
        return {name: values.astype(kind) for name, values in stored.items()}


def layer(weights: Mapping[str, Any], name: str, values: Any) -> Any:
    flat = values.reshape(-1, values.shape[-1]) @ weights[name] + weights[f"{name}_bias"]
    return flat.reshape(*values.shape[:-1], -1)


def holdings(hands: Bits) -> Any:
    """By hand and suit."""
    return hands.astype(np.int64)[:, None] >> np.array(SHIFTS) & WHOLE_SUIT


def features(declarer: Bits, dummy: Bits) -> NDArray[np.float32]:
    """By pair and suit: declarer's holding, dummy's, and the two together."""
    one, other = holdings(declarer), holdings(dummy)
    fit = LENGTHS[one | other][..., None] > np.arange(4, 11)
    return np.concatenate([_HOLDINGS[one], _HOLDINGS[other], fit, _TOP_RUN[one | other]], axis=-1)


def outputs(weights: Mapping[str, Any], inputs: Any, xp: Any = np) -> Any:
    """By pair and strain (NT, S, H, D, C): the numbers that `chances` reads."""

    linear = partial(layer, weights)

    def bend(values: Any) -> Any:
        return values * (1 + xp.tanh(values / 2)) / 2

    suits = bend(linear("suit2", bend(linear("suit1", inputs))))
    total = suits.sum(axis=1, keepdims=True)
    joined = xp.concatenate(
        [linear("notrump", total), linear("sides", total - suits) + linear("trumps", suits)], axis=1
    )
    hidden = bend(joined)
    return linear("out", hidden + bend(linear("head", hidden)))


def chances(out: Any, xp: Any = np) -> Any:
    """The chances of 0 to 13 tricks: a bell curve, and a correction for each number."""
    centre, sharpness = 6.5 + 3 * out[..., :1], xp.exp(xp.tanh(out[..., 1:2]) * 2)
    scores = out[..., 2:OUTPUTS] - sharpness * (xp.arange(14, dtype=out.dtype) - centre) ** 2 / 2
    odds = xp.exp(scores - scores.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)
