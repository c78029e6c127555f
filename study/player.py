"""Trains the model of the player: it starts as the experts, and learns from self-play what each call gains.

Where two calls were tried, the gap between their scores is fitted to the IMPs that one gained over the other, plus a
credit for the call that more experts make. The credit keeps it a partner whom a person can read. Each round is bid by
the latest weights and the steps are small: partners who each make up a whole gain at once will overshoot together.
"""

import gc
import pickle

import jax
import jax.numpy as jnp
import numpy as np
import optax

from bridge import Vulnerability
from bridge.auction import CALLS
from bridge.batch.layers import Floats, Weights
from bridge.bidding import network
from bridge.bidding.bidders import Bidders
from bridge.bidding.features import hand_features
from bridge.bidding.promises import promised
from bridge.conditions.meaning import Language
from bridge.odds import Deals
from bridge.systems.agreements import NO_AGREEMENTS
from bridge.systems.book import read_book
from study.self_play import FAINTEST, Turns, joined, self_play, taken
from study.training import CHECKPOINTS, save_checkpoint

_SYSTEMS = {  # each with its share of the sides; between them they play every convention
    "standard": 0.35,
    "2/1": 0.35,
    "acol": 0.14,
    "2/1 +bergen +lebensohl +puppet-stayman +cappelletti +ogust +3014": 0.08,
    "2/1 +four-way-transfers +weak-jump-shifts +checkback +dont": 0.08,
}
_ROUNDS, _DEALS = 460, 500
_RECENT = 6  # rounds, from which each batch is drawn, so that it mixes systems and vulnerabilities
_STEPS, _BATCH, _RATE = 2, 2048, 4.5e-4  # steps in a round
# In IMPs, for a call that is e times as likely as another: by the experts, and by the player.
_CREDIT, _WORTH = 0.15, 0.55
_WIDEST = 8  # a gap between the logs of two experts' shares that earns the most credit
_DIVERGENCE = 0.1  # its weight in the loss, which holds the calls that are not tried
_BETWEEN_CHECKPOINTS = 20  # rounds


def train() -> Weights:
    def step(weights: Weights, state: optax.OptState, *batch: object) -> tuple[Weights, optax.OptState]:
        updates, state = optimiser.update(jax.grad(_loss)(weights, *batch), state, weights)
        return optax.apply_updates(weights, updates), state

    books = [read_book(name, Language()) for name in _SYSTEMS]
    optimiser = optax.contrib.muon(optax.linear_schedule(_RATE, 0, _ROUNDS * _STEPS))
    compiled, weights, file = jax.jit(step), beginner(), CHECKPOINTS / "player"
    done, state, recent = 0, optimiser.init(weights), list[Turns]()
    if file.exists():
        done, weights, state, recent = pickle.loads(file.read_bytes())
    gc.freeze()  # the book makes many small objects, and the collector would search all of JAX's each time
    gc.set_threshold(200_000)
    for number in range(done + 1, _ROUNDS + 1):
        rng = np.random.default_rng(number)
        ours, theirs = rng.choice(len(books), 2, p=list(_SYSTEMS.values()))
        model = {name: np.asarray(values) for name, values in weights.items()}
        bidders = Bidders((books[ours], books[theirs]), tuple(Vulnerability)[number % 4], model)
        recent = [*recent[1 - _RECENT :], self_play(Deals().sample(_DEALS, rng), bidders, rng)]
        turns = joined(recent)
        for _ in range(_STEPS):
            batch = taken(turns, rng.choice(len(turns.hands), _BATCH, replace=False))
            features = hand_features(batch.hands)
            weights, state = compiled(weights, state, batch._replace(hands=batch.hands[:0]), *features)
        if number % _BETWEEN_CHECKPOINTS == 0:
            save_checkpoint(file, (number, weights, state, recent))
            print(f"Round {number} of {_ROUNDS}", flush=True)
    file.unlink(missing_ok=True)
    return {name: np.asarray(values, np.float16) for name, values in weights.items()}


def beginner() -> Weights:
    """The experts, with layers for the promises that as yet do nothing."""
    weights, told = dict(network.experts()), promised([NO_AGREEMENTS.position])
    for name, inputs, beside in ("promises", told.whole, "auction"), ("suit_promises", told.suits, "role"):
        weights[name] = np.zeros((inputs.shape[-1], weights[beside].shape[-1]), np.float32)
        weights[f"{name}_bias"] = np.zeros_like(weights[f"{beside}_bias"])
    return weights


def _loss(weights: Weights, turns: Turns, suits: Floats, whole: Floats) -> jax.Array:
    def gaps(logs: Floats) -> jax.Array:
        return logs - (logs * jax.nn.one_hot(turns.first, len(CALLS))).sum(axis=1, keepdims=True)

    steering, _ = network.read_auctions(weights, turns.seen, turns.promised, jnp)
    logs = network.log_chances(weights, steering, suits[:, None], whole[:, None], jnp)[:, 0]
    own = jnp.log(turns.allowed.shares(jnp.exp(jnp.maximum(logs, FAINTEST))) + 1e-9)
    experts = jnp.log(turns.experts + 1e-9)
    misses = turns.gains + _CREDIT * jnp.clip(gaps(experts), -_WIDEST, _WIDEST) - _WORTH * gaps(own)
    closeness = jax.lax.stop_gradient(jnp.sqrt(jax.nn.sigmoid(gaps(own))))  # close choices matter most
    divergence = turns.experts * (experts - own)
    return (turns.tried * closeness * misses**2 / (2 * _WORTH) + _DIVERGENCE * divergence).sum(axis=1).mean()
