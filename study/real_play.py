"""Trains the network of real play on the training results, and measures it on the test results."""

from collections.abc import Iterator, Sequence

import jax
import jax.numpy as jnp
import numpy as np

from bridge.batch.layers import Floats, Weights, layer
from bridge.batch.tables import Bits, Ints
from bridge.tricks.estimates import at_least
from bridge.tricks.networks.real_play import FURTHEST, TRAITS, contract_features, real_chances
from bridge.tricks.table_play import Cardplay, Play, Reached, reached, readings
from study.auctions import Played, results
from study.training import Plan, fit, for_raw_inputs, standardise

_HIDDEN, _BATCH, _STEPS = 32, 2048, 5000
_SURE = 0.9995  # a chance of making, both double-dummy and from the two hands alone


def _arrays(played: Sequence[Played]) -> tuple[Bits, Reached, Ints]:
    """The deals, contracts and tricks of the boards that were not passed out."""
    played = [each for each in played if each.auction.contract]
    deals = np.array([each.hands for each in played], np.uint64)
    return (
        deals,
        reached(each.auction.contract for each in played),
        np.array([each.tricks for each in played]),
    )


def credible(tricks: Ints, double_dummy: Floats) -> Ints:
    """The rows whose results are believed.

    Some broadcast tables are recorded with the wrong hands. They are most of the hopeless contracts, and would teach a
    network that such contracts often make. Most have no lead, or a result that is far from double-dummy.
    """
    return np.flatnonzero(abs(tricks - double_dummy @ np.arange(14)) < FURTHEST - 0.5)


def train() -> Weights:
    deals, contracts, tricks = _arrays([each for each in results("training") if each.lead])
    declarers, strains, needed, doubles = contracts.facts()
    parts = ((rows, each.double_dummy, each.whole) for rows, each in readings(deals, declarers, strains))
    order, double_dummy, cards = map(np.concatenate, zip(*parts, strict=True))
    inputs, tricks = contract_features(strains, needed, doubles)[order], tricks[order]
    scaling, believed = standardise(cards), credible(tricks, double_dummy)

    def loss(
        weights: Weights, inputs: Floats, cards: Floats, double_dummy: Floats, tricks: Ints
    ) -> jax.Array:
        found = real_chances(weights, inputs, layer(weights, "traits", cards), double_dummy, jnp)
        return -jnp.log(
            (found * jax.nn.one_hot(tricks, 14)).sum(axis=1) + 1e-4
        ).mean()  # a few results are misprints

    def batches() -> Iterator[tuple[Floats, Floats, Floats, Ints]]:
        rng = np.random.default_rng(0)
        while True:
            rows = rng.choice(believed, _BATCH)
            yield inputs[rows], cards[rows], double_dummy[rows], tricks[rows]

    sizes = {
        "traits": (cards.shape[-1], TRAITS),
        "cards": (TRAITS, _HIDDEN),
        "contract": (inputs.shape[-1], _HIDDEN),
        "out": (_HIDDEN, 2 * FURTHEST + 1),
    }
    plan = Plan(sizes, _STEPS, rate=0.01, decay=0.05, quiet=("out", "traits"))
    return for_raw_inputs(fit(loss, batches(), plan), {"traits": scaling})


def rows(part: str = "test") -> list[tuple[str, ...]]:
    """The study's table: for each kind of contract, how often it was made, and how often each model says it is."""
    deals, contracts, tricks = _arrays(results(part))
    declarer, strain, needed, _ = contracts.facts()
    cards, makes = Cardplay(deals, Play.DD), np.arange(14) >= needed[:, None]
    real, double_dummy = (
        (each.chances([contracts])[0] * makes).sum(axis=1) for each in (Cardplay(deals, Play.TABLE), cards)
    )
    pairs = (deals[np.arange(len(deals)), seat] for seat in (declarer, declarer - 2))
    usual, made = at_least(*pairs)[np.arange(len(deals)), strain, needed], tricks >= needed
    is_game = needed >= np.array([9, 10, 10, 11, 11])[strain]
    kinds = {
        "1NT and 2NT": (strain == 0) & ~is_game,
        "3NT to 5NT": (strain == 0) & is_game & (needed < 12),
        "Part score in a suit": (strain > 0) & ~is_game,
        "Game in a suit": (strain > 0) & is_game & (needed < 12),
        "Small slam": needed == 12,
        "Grand slam": needed == 13,
        "Sure things, by both networks": (double_dummy > _SURE) & (usual > _SURE),
    }
    found = [
        (name, f"{chosen.sum():,}", *(f"{each[chosen].mean():.1%}" for each in (made, real, double_dummy)))
        for name, chosen in kinds.items()
    ]
    briers = (f"{((each - made) ** 2).mean():.4f}" for each in (real, double_dummy))
    return [*found, ("Brier score, for all", f"{len(made):,}", "", *briers)]
