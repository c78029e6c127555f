"""What the training of the networks shares."""

import pickle
from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from bridge.batch.layers import Floats, Weights
from bridge.tricks.networks.shared import chances
from study.data import ROOT, Solved

Examples = Iterator[tuple[Floats, Floats]]  # batches of inputs, each with its true chances
Loss = Callable[..., jax.Array]  # of the weights and the parts of a batch
_TRICKS = np.arange(14.0)
_WARM_UP = 100  # steps
_BETWEEN_CHECKPOINTS = 250  # steps
CHECKPOINTS = ROOT / "build" / "checkpoints"


class Plan(NamedTuple):
    sizes: dict[str, tuple[int, int]]  # each layer's inputs and outputs
    steps: int
    rate: float
    decay: float
    quiet: tuple[str, ...] = ("out",)  # the layers that start small
    checkpoint: str | None = None  # the name of a file in CHECKPOINTS, from which a stopped run goes on


def batches(deals: Solved, size: int, seed: int) -> Iterator[Solved]:
    """Endless passes over every deal, turned so that each seat in turn comes first."""
    turns = (Solved._make(np.roll(part, turn, axis=1) for part in deals) for turn in range(4))
    hands, tricks = reduce(Solved.joined, turns)
    rng = np.random.default_rng(seed)
    while True:
        for rows in rng.permutation(len(hands))[len(hands) % size :].reshape(-1, size):
            yield Solved(hands[rows], tricks[rows])


def standardise(inputs: Floats) -> tuple[Floats, Floats]:
    """Centre and scale each column in place, and give what was taken from it and what it was divided by."""
    centre, spread = inputs.mean(axis=0), inputs.std(axis=0)
    inputs -= centre
    inputs /= (scale := spread + spread.mean() / 2)
    return centre, scale


def for_raw_inputs(weights: Weights, scalings: Mapping[str, tuple[Floats, Floats]]) -> Weights:
    """Weights whose named layers learnt from standardised inputs, changed to take the inputs as they come."""
    found = dict(weights)
    for name, (centre, scale) in scalings.items():
        found[name] = weights[name] / scale[:, None]
        found[f"{name}_bias"] = weights[f"{name}_bias"] - centre @ found[name]
    return found


def save(file: Path, weights: Weights) -> None:
    np.savez_compressed(file, **weights)  # type: ignore[arg-type]  # no layer is named allow_pickle


def save_checkpoint(file: Path, progress: object) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    (draft := file.with_suffix(".new")).write_bytes(pickle.dumps(progress))
    draft.replace(file)


def trick_loss(outputs: Callable[..., Floats]) -> Loss:
    """For a network of tricks. Log loss makes the chances honest; squared error helps the tricks to expect."""

    def loss(weights: Weights, inputs: Floats, truth: Floats) -> jax.Array:
        found = chances(outputs(weights, inputs, xp=jnp), jnp)
        log_loss = -(truth * jnp.log(found + 1e-9)).sum(axis=-1)
        return (log_loss + 0.3 * truth.sum(axis=-1) * ((found - truth) @ _TRICKS) ** 2).mean()

    return loss


def fit(
    loss: Loss, examples: Iterator[tuple[object, ...]], plan: Plan, start: Weights | None = None
) -> Weights:
    """Weights that make the loss small on the examples."""

    def step(weights: Weights, state: optax.OptState, *batch: object) -> tuple[Weights, optax.OptState]:
        updates, state = optimiser.update(jax.grad(loss)(weights, *batch), state, weights)
        return optax.apply_updates(weights, updates), state

    rng, weights = np.random.default_rng(0), {}
    for name, (rows, width) in plan.sizes.items():
        weights[name] = jnp.array(
            rng.normal(0, (0.1 if name in plan.quiet else 1) / rows**0.5, (rows, width))
        )
        weights[f"{name}_bias"] = jnp.zeros(width)
    weights |= {name: jnp.array(values, jnp.float32) for name, values in (start or {}).items()}
    rising = optax.linear_schedule(0, plan.rate, _WARM_UP)
    falling = optax.linear_schedule(plan.rate, 0, plan.steps - _WARM_UP)
    muon = optax.contrib.muon(optax.join_schedules([rising, falling], [_WARM_UP]), weight_decay=plan.decay)
    optimiser = optax.chain(optax.clip_by_global_norm(1), muon)
    compiled, state = jax.jit(step), optimiser.init(weights)
    done, file = 0, plan.checkpoint and CHECKPOINTS / plan.checkpoint
    if file and file.exists():
        done, weights, state = pickle.loads(file.read_bytes())
    for number, batch in enumerate(islice(examples, done, plan.steps), done + 1):
        weights, state = compiled(weights, state, *batch)
        if file and number % _BETWEEN_CHECKPOINTS == 0:
            save_checkpoint(file, (number, weights, state))
            print(f"Step {number:,} of {plan.steps:,}: loss {loss(weights, *batch):.3f}", flush=True)
    if file:
        file.unlink(missing_ok=True)
    return {name: np.asarray(values, np.float16) for name, values in weights.items()}
