"""The four-hand network. Training runs this same code on JAX arrays, so it keeps to what both libraries share.

Each suit is read alone, and then given its role in each strain: notrump, trumps or side suit. Twice over, the suits of
a strain are pooled and each is read again in that light. A head turns the last pool into each declarer's tricks. No
weight belongs to a particular suit.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bridge.batch.tables import LENGTHS, MASKS, Bits
from bridge.cards import SHIFTS, WHOLE_SUIT
from bridge.tricks.networks.two_hands import OUTPUTS, layer

ROUNDS = 2
_CARDS = MASKS[:, None] >> np.arange(12, 1, -1) & 1  # the ace down to the four
_OF_HAND = np.column_stack([_CARDS, LENGTHS[:, None] > np.arange(7), (LENGTHS - 3) / 2]).astype(np.float32)
_TOP_RUN = _CARDS.cumprod(axis=1)[:, 1:6]
_OF_SIDE = np.column_stack([_TOP_RUN, LENGTHS[:, None] > np.arange(4, 10)]).astype(np.float32)
_IS_TRUMP = np.eye(5, 4, -1, np.float32)[..., None]  # by strain and suit


def features(deals: Bits) -> NDArray[np.float32]:
    """By deal and suit: each hand's holding, each side's, and the cards that a small pack lacks."""
    masks = deals.astype(np.int64)[:, None] >> np.array(SHIFTS)[:, None] & WHOLE_SUIT
    sides = masks[..., :2] | masks[..., 2:]
    lacking = (13 - LENGTHS[sides].sum(axis=-1)).astype(np.float32) / 3
    parts = _OF_HAND[masks], _OF_SIDE[sides], lacking
    return np.concatenate([part.reshape(len(deals), 4, -1) for part in parts], axis=-1)


def outputs(weights: Mapping[str, Any], inputs: Any, strains: Sequence[int] = range(5), xp: Any = np) -> Any:
    """By deal, strain and declarer: the numbers that `chances` reads."""
    linear = partial(layer, weights)

    def bent(name: str, values: Any, context: Any = 0) -> Any:
        return xp.maximum(linear(name, values) + context, 0)

    def pooled(suits: Any) -> Any:
        return xp.concatenate([suits.sum(axis=2) / 2, (suits * is_trump).sum(axis=2)], axis=-1)

    is_trump = _IS_TRUMP[list(strains)]
    alone = bent("suit2", bent("suit1", inputs))
    notrump, trumps, side = (linear(role, alone) for role in ("notrump", "trumps", "side"))
    suits = xp.stack(
        [xp.where(flags > 0, trumps, side) if flags.any() else notrump for flags in is_trump], axis=1
    )
    for number in range(ROUNDS):
        context = linear(f"context{number}", bent(f"pool{number}", pooled(suits)))
        suits = suits + linear(f"change{number}", bent(f"again{number}", suits, context[:, :, None]))
    return linear("out", bent("head", pooled(suits))).reshape(len(inputs), -1, 4, OUTPUTS)
