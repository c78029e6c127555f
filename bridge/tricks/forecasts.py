"""The chance of each number of tricks, given all four hands."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bridge.batch.packing import pack_deals
from bridge.batch.tables import Bits
from bridge.tricks.networks.four_hands import features, outputs
from bridge.tricks.networks.two_hands import chances, load

WEIGHTS = Path(__file__).with_name("networks") / "four_hands.npz"
Chances = NDArray[np.float32]  # by deal, declarer, strain and number of tricks
_AT_ONCE = 128  # deals, so that the layers stay in the processor's cache


def forecast(deals: Any) -> Chances:
    """A model's chances of 0 to 13 double-dummy tricks, in an array by deal, declarer (N, E, S, W), strain and tricks.

    `deals` is an (n, 4) array of bits, as `Deals.sample` gives, or a list of whole Deals.
    """
    return forecast_some(pack_deals(deals), (0, 1), range(5))


def forecast_some(deals: Bits, sides: Sequence[int], strains: Sequence[int]) -> Chances:
    """Zeros for what is not asked. A side's figures are the mean of two readings, one from each of its seats."""
    weights, found = load(WEIGHTS, np.float32), np.zeros((len(deals), 4, 5, 14), np.float32)
    for start in range(0, len(deals), _AT_ONCE):
        part = slice(start, start + _AT_ONCE)
        for first in (seat for side in sides for seat in (side, side + 2)):
            read = chances(
                outputs(weights, features(np.roll(deals[part], -first, axis=1)), strains)[:, :, ::2]
            )
            found[part, first][:, strains] += read[:, :, 0] / 2
            found[part, first - 2][:, strains] += read[:, :, 1] / 2
    return found
