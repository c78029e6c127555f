"""Trains the two networks for opening leads: the poll, and the tricks that real players take after a lead."""

from collections.abc import Iterator, Sequence
from functools import cache

import jax
import jax.numpy as jnp
import numpy as np

from bridge import Auction, Contract
from bridge.batch import evaluate, suit_lengths
from bridge.batch.layers import Floats, Weights
from bridge.batch.tables import Bits, Ints
from bridge.bidding.features import AuctionState, describe
from bridge.bidding.network import experts, read_auctions
from bridge.cards import DECK, card_numbers
from bridge.play import opening_leader
from bridge.tricks.networks import after_lead, lead_poll
from bridge.tricks.networks.real_play import FURTHEST, contract_features, real_chances
from bridge.tricks.table_play import reached, readings
from study.auctions import Played, results
from study.real_play import credible
from study.training import Plan, fit, for_raw_inputs, standardise

_BATCH = 1024
_POLL_WIDTH, _POLL_STEPS = 128, 11000
_NO_AUCTION = (
    0.1  # the share of leads whose calls are hidden from the poll, so that it serves without an auction
)
_FIRST, _SECOND, _TRAITS, _HIDDEN, _TRICK_STEPS = 96, 48, 12, 48, 4000
_AT_ONCE = 4000  # auctions


@cache
def led(part: str) -> list[Played]:
    """The results whose lead is known, and is a card of the leader's."""
    return [
        each
        for each in results(part)
        if each.lead and each.auction.contract and from_leader(each)[0] >> DECK.index(each.lead) & 1
    ]


def contract_of(played: Played) -> Contract:
    assert played.auction.contract
    return played.auction.contract


def leader_of(played: Played) -> int:
    declarer = contract_of(played).declarer
    assert declarer
    return opening_leader(declarer).value


def from_leader(played: Played) -> tuple[int, ...]:
    """The four hands, clockwise from the leader's."""
    leader = leader_of(played)
    return played.hands[leader:] + played.hands[:leader]


def _leads(played: Sequence[Played]) -> Ints:
    return np.array(card_numbers(each.lead for each in played if each.lead))


def _expected(played: Sequence[Played], hands: Bits) -> Floats:
    """By seat from the leader's: four lengths, then HCP. In use, these are the means of deals that fit the auction.

    That would take too long here. So they are the guesses of the model of experts before the last pass, with what the
    leader's own cards prove wrong shared among the other three.
    """
    before = [Auction(each.auction.calls[:-1], each.auction.dealer) for each in played]
    moments = [
        AuctionState(calls, each.vulnerable, each.styles) for calls, each in zip(before, played, strict=True)
    ]
    guesses = read_auctions(experts(), describe(moments))[1].swapaxes(
        1, 2
    )  # by seat, counted back from the caller
    last = np.array(
        [
            calls.seat(len(calls.calls)).value - leader_of(each)
            for calls, each in zip(before, played, strict=True)
        ]
    )
    guesses = np.take_along_axis(guesses, (last[:, None] - np.arange(4))[..., None] % 4, axis=1)
    found = np.concatenate([3.25 + 1.4 * guesses[..., 3::-1], 10 + 4 * guesses[..., 4:]], axis=2)
    found[:, 0] = np.column_stack([suit_lengths(hands), evaluate("hcp", hands)])
    found[:, 1:] += (np.array([13, 13, 13, 13, 40]) - found.sum(axis=1, keepdims=True)) / 3
    return found


def poll_examples(played: Sequence[Played], rng: np.random.Generator | None = None) -> tuple[Floats, Ints]:
    """The poll's inputs, and the place of each real lead among its outputs. With `rng`, some calls are hidden."""
    inputs = []
    for start in range(0, len(played), _AT_ONCE):
        some = played[start : start + _AT_ONCE]
        hands = np.array([from_leader(each)[0] for each in some], np.uint64)
        called = np.array(
            [lead_poll.roles(None if rng and rng.random() < _NO_AUCTION else each.auction) for each in some]
        )
        found = lead_poll.features(hands, list(map(contract_of, some)), called, _expected(some, hands))
        inputs.append(found.astype(np.float16))
    return np.concatenate(inputs), 51 - _leads(played)


def poll_loss(weights: Weights, inputs: Floats, leads: Ints) -> jax.Array:
    logs = lead_poll.log_shares(weights, jnp.asarray(inputs, jnp.float32), jnp)
    return -jnp.take_along_axis(logs, leads[:, None], axis=1).mean()


def train_poll() -> Weights:
    examples, square = poll_examples(led("training"), np.random.default_rng(0)), (_POLL_WIDTH, _POLL_WIDTH)
    rounds = [
        f"{name}{number}" for number in range(lead_poll.ROUNDS) for name in ("context", "again", "change")
    ]
    sizes = {
        "suit": (examples[0].shape[-1], _POLL_WIDTH),
        **dict.fromkeys(rounds, square),
        "out": (_POLL_WIDTH, 3 * 13),
    }
    return fit(poll_loss, _batches(examples), Plan(sizes, _POLL_STEPS, 0.01, 0.1, checkpoint="lead-poll"))


def trick_examples(played: Sequence[Played]) -> tuple[Floats, Floats, Floats, Ints, Ints]:
    """The reading of the whole deal, the lead's features, the double-dummy chances, the contract, and the tricks."""
    deals = np.roll(np.array(list(map(from_leader, played)), np.uint64), 1, axis=1)
    contracts, leads = reached(map(contract_of, played)).facts()[1:].T, _leads(played)
    strains, tricks = contracts[:, 0], np.array([each.tricks for each in played])
    parts = (
        (
            each.whole,
            after_lead.lead_features(deals[rows], each, strains[rows], leads[rows]),
            each.double_dummy,
            contracts[rows],
            tricks[rows],
        )
        for rows, each in readings(deals, np.zeros_like(strains), strains)
    )
    return tuple(map(np.concatenate, zip(*parts, strict=True)))  # type: ignore[return-value]


def trick_loss(
    weights: Weights, whole: Floats, lead: Floats, double_dummy: Floats, contracts: Floats, tricks: Ints
) -> jax.Array:
    found = real_chances(weights, contracts, after_lead.traits(weights, whole, lead, jnp), double_dummy, jnp)
    return -jnp.log(
        (found * jax.nn.one_hot(tricks, 14)).sum(axis=1) + 1e-4
    ).mean()  # a few results are misprints


def train_tricks() -> Weights:
    examples = trick_examples(led("training"))
    believed = credible(examples[-1], examples[2])
    whole, lead = examples[0][believed], examples[1][believed]
    rest = [part[believed] for part in examples[2:]]
    scalings = {"whole": standardise(whole), "lead": standardise(lead)}
    batches = (
        (*cards, contract_features(*contracts.T), tricks)
        for *cards, contracts, tricks in _batches((whole, lead, *rest))
    )
    sizes = {
        "whole": (whole.shape[-1], _FIRST),
        "lead": (lead.shape[-1], _FIRST),
        "mix": (_FIRST, _SECOND),
        "traits": (_SECOND, _TRAITS),
        "cards": (_TRAITS, _HIDDEN),
        "contract": (contract_features(*np.ones((3, 1), np.int64)).shape[-1], _HIDDEN),
        "out": (_HIDDEN, 2 * FURTHEST + 1),
    }
    plan = Plan(sizes, _TRICK_STEPS, 0.01, 0.3, ("out", "whole", "lead"), "after-lead")
    return for_raw_inputs(fit(trick_loss, batches, plan), scalings)


def _batches(examples: Sequence[np.ndarray]) -> Iterator[tuple[np.ndarray, ...]]:
    rng, count = np.random.default_rng(0), len(examples[0])
    while True:
        for rows in rng.permutation(count)[count % _BATCH :].reshape(-1, _BATCH):
            yield tuple(part[rows] for part in examples)
