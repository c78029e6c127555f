"""New deals of each kind that the models learn from. A deal is chosen by its cards alone, never by its tricks."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from bridge.batch import evaluate, suit_lengths
from bridge.batch.tables import Bits
from bridge.odds import Deals


def shuffled(count: int, rng: Generator, *, freak: bool = False) -> Bits:
    """In a freak deal North and South each favour some suits and ranks; the rest still fall at random."""
    deals, left = np.zeros((count, 4), np.uint64), np.tile(np.arange(52, dtype=np.int64), (count, 1))
    for seat in 0, 2, 1, 3:
        draw = rng.gumbel(size=left.shape)
        if freak and seat % 2 == 0:
            for_suits, for_ranks = rng.exponential(size=(2, count, 1))  # now and then, overwhelming
            draw += for_suits * np.take_along_axis(rng.normal(0, 1.5, (count, 4)), left // 13, axis=1)
            draw += for_ranks * rng.normal(0.1, 0.5, (count, 1)) * (left % 13)
        left = np.take_along_axis(left, draw.argsort(axis=1), axis=1)
        deals[:, seat], left = (1 << left[:, -13:]).sum(axis=1), left[:, :-13]
    return deals


def bidding(count: int, rng: Generator) -> Bits:
    """By turns: North-South have the points for game, those for slam, and West has a suit to pre-empt in."""
    pool = shuffled(40 * count, rng)
    points = evaluate("hcp", pool[:, 0]) + evaluate("hcp", pool[:, 2])
    kinds = (points >= 24) & (points < 29), points >= 29, suit_lengths(pool[:, 3]).max(axis=1) >= 7
    each = -(-count // len(kinds))
    return np.stack([pool[kind][:each] for kind in kinds], axis=1).reshape(-1, 4)[:count]


def notrump(count: int, rng: Generator) -> Bits:
    """North-South have the cards for 3NT, and West a long suit: a deal for squeezes and end-plays, which are hard."""
    flat = "shortest 2+ and longest <= 5"
    table = Deals(north=flat, south=flat, west="longest 6+ and hcp 4-12", given="ns hcp 24-30")
    return table.sample(count, rng)


def solid(count: int, rng: Generator) -> Bits:
    """North-South hold runs of top cards, perhaps without the ace or king, and small cards beside them."""
    return np.array([_solid_deal(rng) for _ in range(count)], np.uint64)


def _solid_deal(rng: Generator) -> list[int]:
    while True:
        lengths = np.array([rng.multinomial(13, rng.dirichlet([5] * 4)) for _ in "NS"]).T
        if lengths.sum(axis=1).max() <= 13:
            break
    pair, rest = [0, 0], []
    for suit, wanted in enumerate(lengths.tolist()):
        cards = list(range(13 * suit + 12, 13 * suit - 1, -1))  # from the ace down
        missing = min(rng.choice([0, 1, 2, 4], p=[0.62, 0.26, 0.06, 0.06]), 13 - sum(wanted))
        rest += cards[:missing]
        del cards[:missing]
        strong = int(np.argmax(wanted + rng.normal(0, 2, 2)))
        for _ in range(max(1, wanted[strong] - rng.choice(5, p=[0.5, 0.2, 0.1, 0.1, 0.1]))):
            holder = strong if rng.random() < 0.92 else 1 - strong
            if wanted[holder]:
                pair[holder] |= 1 << cards.pop(0)
                wanted[holder] -= 1
        blur = rng.choice([0.5, 6])  # the lowest cards, as books print them, or any
        cards.sort(key=lambda card: card + rng.normal(0, blur))
        for holder in rng.permutation([0] * wanted[0] + [1] * wanted[1]):
            pair[holder] |= 1 << cards.pop(0)
        rest += cards
    east = sum(1 << card for card in rng.permutation(rest)[:13].tolist())
    return [pair[0], east, pair[1], sum(1 << card for card in rest) - east]


def small(count: int, rng: Generator) -> Bits:
    """Deals from a pack of 36 or 40 cards. They solve some twenty times as fast, and teach much the same play."""
    deals = np.zeros((count, 4), np.uint64)
    for start, size in enumerate((9, 10)):
        pack = [13 * suit + rank for suit in range(4) for rank in range(13 - size, 13)]
        cards = rng.permuted(np.tile(pack, (len(deals[start::2]), 1)), axis=1)
        deals[start::2] = (1 << cards).reshape(-1, 4, size).sum(axis=2)
    return deals


KINDS: dict[str, Callable[[int, Generator], Bits]] = {
    "random": shuffled,
    "freak": partial(shuffled, freak=True),
    "bidding": bidding,
    "notrump": notrump,
    "solid": solid,
    "small": small,
}
