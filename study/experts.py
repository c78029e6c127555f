"""Trains the model of how experts call, on every call of the training auctions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from bridge import Auction
from bridge.auction import CALLS
from bridge.batch import evaluate, suit_lengths
from bridge.batch.layers import Floats, Weights
from bridge.batch.tables import Bits, Ints
from bridge.bidding import network
from bridge.bidding.features import JUMPS, STYLE_LETTERS, Described, Moment, describe, hand_features
from bridge.bidding.network import BLOCKS, FIRST, SECOND, SUIT
from study.auctions import Played, results
from study.training import Plan, fit

_WIDTH, _ROLE = 288, 48  # of the auction's network, and of its reading of each suit
_BATCH, _STEPS, _RATE, _DECAY = 2048, 4600, 0.01, 0.25
_DROPOUT = (*[0.25] * BLOCKS, 0.08, 0.08)  # as `read_auctions` takes it
_FOR_GUESSES = (
    0.3  # the weight in the loss of the guesses at all four hands, which teach what calls have shown
)
_HIDE_BOTH, _HIDE_SIDE, _HIDE_LETTER = 0.35, 0.15, 0.05  # chances of hiding styles, so that "unknown" works
_LETTER_OF_FLAG = np.repeat(np.arange(8), [len(letters) for letters in STYLE_LETTERS * 2])
_AT_ONCE = 2000  # results


class Calls(NamedTuple):
    """A row for each call that was made."""

    seen: Described
    hands: Bits  # the caller's, then those of the players who spoke one, two and three calls ago
    made: Ints


def calls_of(played: Sequence[Played]) -> Calls:
    parts, hands, made = [], [], []
    for start in range(0, len(played), _AT_ONCE):
        moments = []
        for result in played[start : start + _AT_ONCE]:
            so_far = Auction(dealer=result.auction.dealer)
            for place, call in enumerate(result.auction.calls):
                moments.append(Moment(so_far, result.vulnerable, result.styles))
                hands.append([result.hands[so_far.seat(place - ago).value] for ago in range(4)])
                made.append(call.number)
                so_far = so_far.then(call)
        parts.append(describe(moments))
    seen = Described(*map(np.concatenate, zip(*parts, strict=True)))
    return Calls(seen, np.array(hands, np.uint64), np.array(made))


def train() -> Weights:
    calls = calls_of(results("training"))
    suits, whole = hand_features(calls.hands[:1, 0])
    sizes = {
        "auction": (calls.seen.whole.shape[-1], _WIDTH),
        **{f"{name}{block}": (_WIDTH, _WIDTH) for block in range(BLOCKS) for name in ("think", "change")},
        "shown": (_WIDTH, 5 * 4),
        "role": (calls.seen.suits.shape[-1] + 4, _ROLE),
        "roles": (_WIDTH, 4 * _ROLE),
        "suit_steer": (_ROLE, 2 * SUIT),
        "steer": (_WIDTH, sum(network.STEERED)),
        "holding": (suits.shape[-1], SUIT),
        "hand": (suits.size + whole.size, FIRST),
        "suits": (4 * SUIT, FIRST),
        "mix": (FIRST, SECOND),
        "out": (SECOND, network.OUTPUTS),
        "jumps": (SUIT, JUMPS),
    }
    quiet = "out", "steer", "jumps", "shown", "roles", "suit_steer"
    return fit(_loss, _batches(calls), Plan(sizes, _STEPS, _RATE, _DECAY, quiet))


class _Batch(NamedTuple):
    seen: Described
    suits: Floats
    whole: Floats
    made: Ints
    truth: Floats  # by suit and then points, and by seat: each in standard deviations from its mean
    kept: Sequence[Floats]  # dropout's factors


def _loss(weights: Weights, *parts: object) -> jax.Array:
    batch = _Batch._make(parts)
    steering, shown = network.read_auctions(weights, batch.seen, jnp, batch.kept)
    found = network.log_chances(weights, steering, batch.suits[:, None], batch.whole[:, None], jnp)[:, 0]
    log_loss = -(found * jax.nn.one_hot(batch.made, len(CALLS))).sum(axis=1).mean()
    return log_loss + _FOR_GUESSES * ((shown - batch.truth) ** 2).mean()


def _batches(calls: Calls) -> Iterator[_Batch]:
    rng = np.random.default_rng(0)
    while True:
        for rows in rng.permutation(len(calls.made))[len(calls.made) % _BATCH :].reshape(-1, _BATCH):
            seen, hands = Described._make(field[rows] for field in calls.seen), calls.hands[rows]
            hidden = rng.random((_BATCH, 1)) < _HIDE_BOTH
            hidden = hidden | (rng.random((_BATCH, 2)) < _HIDE_SIDE)[:, _LETTER_OF_FLAG // 4]
            hidden |= (rng.random((_BATCH, 8)) < _HIDE_LETTER)[:, _LETTER_OF_FLAG]
            seen.whole[:, -len(_LETTER_OF_FLAG) :] &= ~hidden
            lengths = suit_lengths(hands.ravel()).reshape(_BATCH, 4, 4)[..., ::-1].swapaxes(1, 2)
            points = evaluate("hcp", hands.ravel()).reshape(_BATCH, 1, 4)
            truth = np.concatenate([(lengths - 3.25) / 1.4, (points - 10.0) / 4], axis=1)
            widths = *[_WIDTH] * BLOCKS, seen.whole.shape[1], _WIDTH
            kept = [
                (rng.random((_BATCH, width), np.float32) >= share) / np.float32(1 - share)
                for width, share in zip(widths, _DROPOUT, strict=True)
            ]
            yield _Batch(seen, *hand_features(hands[:, 0]), calls.made[rows], truth, kept)
