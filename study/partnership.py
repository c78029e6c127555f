"""Trains the network of bridge.tricks, in two stages.

Most of a double-dummy result's scatter comes from how the opponents' cards lie, and to a network that sees only two
hands that is noise. So a teacher that sees all four hands learns first, from the solved deals. It then marks millions
of new deals, from which the two-hand network learns the average over the opponents' cards.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from bridge.batch.tables import Bits
from bridge.tricks.network import OUTPUTS, chances, features, outputs
from study.data import Solved, shuffled

Weights = dict[str, Any]
_BATCH = 512
_TRICKS = np.arange(14.0)


class Plan(NamedTuple):
    """Chosen by fitting to the first 30,000 deals and checking on the next 4,000."""

    suit: int  # the width of the layers that read one suit
    head: int
    steps: int
    rate: float
    decay: float


TEACHER = Plan(suit=128, head=96, steps=7_000, rate=0.015, decay=0.1)
PUPIL = Plan(suit=128, head=96, steps=12_000, rate=0.01, decay=0.02)


def train(deals: Solved, freaks: Solved) -> Weights:
    weights = pupil(teacher(deals.joined(freaks), TEACHER), deals, PUPIL)
    return {name: np.asarray(values, np.float16) for name, values in weights.items()}


def teacher(deals: Solved, plan: Plan) -> Weights:
    def loss(weights: Weights, inputs: Any, tricks: Any) -> Any:
        out = outputs(weights, inputs, jnp)
        others = 6.5 + 3 * out[..., OUTPUTS:].swapaxes(
            1, 2
        )  # guessing the other declarers' tricks too is practice
        return _loss(out, jax.nn.one_hot(tricks[:, 0], 14)) + 0.3 * ((others - tricks[:, 1:]) ** 2).mean()

    batches = ((_all_four(hands), tricks) for hands, tricks in _batches(deals, _BATCH))
    return _fit(loss, batches, plan, OUTPUTS + 3)


def pupil(taught: Weights, deals: Solved, plan: Plan) -> Weights:
    def loss(weights: Weights, inputs: Any, tricks: Any) -> Any:
        marks = chances(outputs(taught, inputs[len(tricks) :], jnp), jnp)
        out = outputs(weights, inputs[..., : inputs.shape[-1] // 2], jnp)
        return _loss(out, jnp.concatenate([jax.nn.one_hot(tricks, 14), marks]))

    def batches() -> Iterator[tuple[Any, Any]]:
        """A few solved deals, then new ones. Only North-South declare a freak, so that the defenders stay random."""
        rng = np.random.default_rng(1)
        for hands, tricks in _batches(deals, 32):
            fair, freak = shuffled(108, rng), shuffled(24, rng, freak=True)
            turned = [np.roll(fair, turn, axis=1) for turn in range(4)] + [freak, np.roll(freak, 2, axis=1)]
            yield _all_four(np.concatenate([hands, *turned])), tricks[:, 0]

    return _fit(loss, batches(), plan, OUTPUTS)


def _all_four(hands: Bits) -> Any:
    """The features of declarer and dummy, then those of the defenders."""
    return np.concatenate([features(hands[:, 0], hands[:, 2]), features(hands[:, 1], hands[:, 3])], axis=-1)


def _batches(deals: Solved, size: int) -> Iterator[tuple[Any, Any]]:
    """Endless passes over every deal, turned so that each seat in turn comes first."""
    hands, tricks = (np.concatenate([np.roll(part, turn, axis=1) for turn in range(4)]) for part in deals)
    rng = np.random.default_rng(0)
    while True:
        for rows in rng.permutation(len(hands))[len(hands) % size :].reshape(-1, size):
            yield hands[rows], tricks[rows]


def _loss(out: Any, truth: Any) -> Any:
    """Log loss, which makes the chances honest, plus the squared error of the tricks to expect."""
    found = chances(out, jnp)
    return (-(truth * jnp.log(found + 1e-9)).sum(axis=-1) + 0.3 * ((found - truth) @ _TRICKS) ** 2).mean()


def _fit(loss: Callable[..., Any], batches: Iterator[tuple[Any, Any]], plan: Plan, width: int) -> Weights:
    pair = features(*np.zeros((2, 1), np.uint64)).shape[-1]
    sizes = {
        "suit1": (pair if width == OUTPUTS else 2 * pair, plan.suit),
        "suit2": (plan.suit, plan.suit),
        **dict.fromkeys(("notrump", "sides", "trumps"), (plan.suit, plan.head)),
        "head": (plan.head, plan.head),
        "out": (plan.head, width),
    }
    rng, weights = np.random.default_rng(0), {}
    for name, (rows, columns) in sizes.items():
        weights[name] = jnp.array(rng.normal(0, (0.1 if name == "out" else 1) / rows**0.5, (rows, columns)))
        weights[f"{name}_bias"] = jnp.zeros(columns)
    schedule = optax.warmup_cosine_decay_schedule(0, plan.rate, 200, plan.steps)
    optimiser = optax.chain(
        optax.clip_by_global_norm(1), optax.contrib.muon(schedule, weight_decay=plan.decay)
    )

    def step(weights: Weights, state: Any, *batch: Any) -> Any:
        updates, state = optimiser.update(jax.grad(loss)(weights, *batch), state, weights)
        return optax.apply_updates(weights, updates), state

    compiled, state = jax.jit(step), optimiser.init(weights)
    for _ in range(plan.steps):
        weights, state = compiled(weights, state, *next(batches))
    return weights
