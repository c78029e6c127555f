"""The layers of a small network. Training runs them on JAX arrays, so they keep to what NumPy and JAX share."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]  # in training, a JAX array
Weights = Mapping[str, Floats]  # each layer's matrix as "name", and its bias as "name_bias"


@cache
def load(file: Path, kind: type[np.floating]) -> Weights:
    with np.load(file, allow_pickle=False) as stored:
        return {name: values.astype(kind) for name, values in stored.items()}


def layer(weights: Weights, name: str, values: Floats) -> Floats:
    """The named linear layer, applied along the last axis."""
    flat = values.reshape(-1, values.shape[-1]) @ weights[name] + weights[f"{name}_bias"]
    return flat.reshape(*values.shape[:-1], -1)
