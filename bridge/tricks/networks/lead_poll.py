"""The network that says how many experts would lead each card. Training runs it on JAX arrays.

Each suit is read with the same weights: the leader's holding, who has bid or doubled it, and the lengths that the other
hands are expected to have. Twice over, the suits are pooled and each is read again. A card is scored by its rank, and
by its place from the top and from the bottom of the holding. Seats run clockwise from the leader.
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from types import ModuleType

import numpy as np

from bridge.auction import DOUBLE, Auction
from bridge.batch.layers import Floats, Weights, layer
from bridge.batch.tables import Bits
from bridge.conditions.measures import Flags
from bridge.contracts import STRAINS, Contract
from bridge.play import opening_leader
from bridge.tricks.networks.shared import holding_features, holdings

WEIGHTS = Path(__file__).with_suffix(".npz")
ROUNDS = 2
_OF_HOLDING = holding_features(13)
_BID, _REBID, _FIRST, _LAST, _HIGH, _DOUBLED, _DOUBLED_LATE, _ROLES = range(8)
_HIGH_LEVEL = 4  # from which a bid in a new suit usually shows a control or answers a question


def roles(auction: Auction | None) -> Flags:
    """By strain, seat and role: what each player has done about it. A late double is of a side's third bid or later."""
    found = np.zeros((len(STRAINS), 4, _ROLES), bool)
    if not (auction and auction.contract and auction.contract.declarer):
        return found
    leader, strain, bids = opening_leader(auction.contract.declarer), 0, [0, 0]
    for place, call in enumerate(auction.calls, auction.dealer.value - leader.value):
        own = found[:, place % 4]
        if call.level and call.strain:
            strain = STRAINS.index(call.strain)
            own[strain, _FIRST] |= not own.any()
            own[strain, _HIGH if call.level >= _HIGH_LEVEL else _REBID if own[strain, _BID] else _BID] = True
            own[:, _LAST] = np.arange(len(STRAINS)) == strain
            bids[place % 2] += 1
        elif call == DOUBLE:
            own[strain, _DOUBLED_LATE if bids[1 - place % 2] > 2 else _DOUBLED] = True
    return found


def features(hands: Bits, contracts: Sequence[Contract], called: Flags, expected: Floats) -> Floats:
    """By lead and suit. `called` has each one's `roles`, and `expected` each seat's four lengths and then its HCP."""
    strain, level, doubled = np.array(
        [(STRAINS.index(each.strain), each.level, each.doubled) for each in contracts]
    ).T
    lengths, is_trump = (expected[..., :4].swapaxes(1, 2) - 3.25) / 1.4, strain[:, None] == np.arange(1, 5)
    of_deal = np.column_stack(
        [
            strain == 0,
            level[:, None] > np.arange(1, 7),
            doubled > 0,
            (expected[..., 4] - 10) / 4,
            (lengths * is_trump[..., None]).sum(axis=1),
            called[:, 0].reshape(len(hands), -1),
        ]
    )
    is_major = np.broadcast_to(np.arange(4) < 2, is_trump.shape)
    parts = (
        _OF_HOLDING[holdings(hands)],
        called[:, 1:],
        lengths,
        is_trump,
        is_major,
        of_deal.repeat(4, axis=0),
    )
    return np.concatenate([part.reshape(len(hands), 4, -1) for part in parts], axis=2, dtype=np.float32)


def log_shares(weights: Weights, inputs: Floats, xp: ModuleType = np) -> Floats:
    """By lead and card, from the ace of spades down."""
    linear = partial(layer, weights)
    suits = linear("suit", inputs)
    for number in range(ROUNDS):
        context = linear(f"context{number}", xp.maximum(suits, 0).mean(axis=1, keepdims=True))
        suits = suits + linear(f"change{number}", xp.maximum(linear(f"again{number}", suits) + context, 0))
    by_rank, from_top, from_bottom = xp.split(linear("out", xp.maximum(suits, 0)), 3, axis=2)
    held = inputs[..., :13]
    higher = (held.cumsum(axis=2) - held).astype(np.int32)
    lower = (held.sum(axis=2, keepdims=True) - held).astype(np.int32) - higher
    places = (
        xp.take_along_axis(each, xp.minimum(count, 12), 2)
        for each, count in ((from_top, higher), (from_bottom, lower))
    )
    scores = xp.where(held > 0, by_rank + sum(places), -1e4).reshape(len(inputs), -1)
    scores = scores - scores.max(axis=1, keepdims=True)
    found: Floats = scores - xp.log(xp.exp(scores).sum(axis=1, keepdims=True))
    return found
