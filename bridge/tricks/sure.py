"""Tricks that are certain, for declarer or for the defenders, because one hand can take them alone.

Such hands are rare, so the networks doubt even thirteen top tricks, or the ace of trumps. These bounds are sound,
and no more than that: they treat partner as one more player whose cards may get in the way.
"""

from collections.abc import Sequence
from math import comb

import numpy as np

from bridge.batch.layers import Floats
from bridge.batch.tables import LENGTHS, Bits, Ints
from bridge.contracts import GRAND, STRAINS
from bridge.tricks.networks.shared import DOWN_TO, TOP_RUN, holdings

TOP_TRICKS = TOP_RUN.sum(axis=1).astype(np.int64)  # by holding: its cards from the ace down, with no gap
_SOLID, _FREAK = 3, 9  # top cards that may run a suit, and tricks in one hand
_CHOOSE = np.array([[comb(cards, some) for some in range(GRAND + 1)] for cards in range(GRAND + 1)])


def sure_tricks(deals: Bits) -> Ints:
    """By deal, declarer and strain: the tricks that declarer's hand or dummy's is sure of."""
    held = holdings(deals)  # by deal, seat and suit
    tops, lengths = TOP_TRICKS[held], LENGTHS[held]
    alone = np.stack([_alone(tops[:, seat], np.roll(lengths, -seat, axis=1)) for seat in range(4)], axis=1)
    return np.asarray(np.maximum(alone, np.roll(alone, 2, axis=1)))


def most_tricks(deals: Bits) -> Ints:
    """By deal, declarer and strain: the tricks that are left once the defenders have had their sure ones."""
    held = holdings(deals)
    return GRAND - np.stack([_defenders(np.roll(held, -seat - 1, axis=1)) for seat in range(4)], axis=1)


def most_after_leads(deals: Bits, strain: int, leads: Sequence[int]) -> Ints:
    """By lead and deal: `most_tricks` for the first hand as declarer, once the second has led that card.

    A winner that holds the trick leaves the defenders all their sure tricks. Any other lead leaves those in trumps.
    """
    held = holdings(np.roll(deals, -1, axis=1))
    cashing, in_trumps = _defenders(held)[:, strain], _in_trumps(held)[:, strain - 1] * (strain > 0)
    can_ruff = (held[:, 1::2, strain - 1] > 0) * (strain > 0)
    found = []
    for suit, rank in (divmod(51 - lead, 13) for lead in leads):  # from spades, and from the ace
        is_ruffed = (can_ruff & (held[:, 1::2, suit] == 0)).any(axis=1)
        found.append(np.where((rank < TOP_TRICKS[held[:, 0, suit]]) & ~is_ruffed, cashing, in_trumps))
    return np.asarray(GRAND - np.array(found))


def _in_trumps(held: Ints) -> Ints:
    """By deal and trump suit: the trump tricks that the first hand's side must take.

    Each of a defender's trumps takes a trick for his side, unless declarer or dummy spends a higher one on it.
    """
    higher = DOWN_TO[held[:, 1] | held[:, 3]]
    return np.asarray(np.maximum(DOWN_TO[held[:, ::2]] - higher[:, None], 0).max(axis=(1, 3)))


def _defenders(held: Ints) -> Ints:
    """By deal and strain: what the first hand can cash on lead, with its side's trump tricks that must come.

    `held` is the holdings by deal, seat and suit.
    """
    tops, lengths = TOP_TRICKS[held[:, 0]], LENGTHS[held].astype(np.int64)
    runs = tops >= lengths[:, 1:].max(axis=1)
    winners = np.where(runs, lengths[:, 0], tops)
    notrump, in_trumps, in_suits = winners.sum(axis=1), _in_trumps(held), []
    for trump in range(4):
        has_trumps = lengths[:, 1::2, trump, None] > 0
        unruffed = np.where(has_trumps, lengths[:, 1::2], GRAND).min(axis=1)  # rounds of each suit
        cashed = np.delete(np.minimum(winners, unruffed), trump, axis=1).sum(axis=1)
        cashed = np.minimum(cashed, GRAND - lengths[:, 2, trump])  # after which partner would have to ruff
        in_suits.append(np.where(runs[:, trump], notrump, cashed + in_trumps[:, trump]))
    return np.column_stack([notrump, *in_suits])


def trump_losers(declarer: Bits, dummy: Bits) -> Ints:
    """By pair and suit: the tricks that must be lost in it as trumps, however the defenders' cards lie."""
    ours = DOWN_TO[holdings(declarer | dummy)]
    missing = np.arange(1, GRAND + 1) - ours
    return np.asarray(np.maximum((missing + 1) // 2 - ours, 0).max(axis=-1))  # one defender has half of them


def sure_chances(declarer: Bits, dummy: Bits) -> Floats:
    """By pair and strain, the chance that the defenders' shapes leave each number of tricks or more sure.

    It is left at 0 unless one hand might take nine tricks alone: the network knows the commoner pairs well.
    """
    held = np.stack([holdings(declarer), holdings(dummy)], axis=1)  # by pair, hand and suit
    tops, lengths = TOP_TRICKS[held], LENGTHS[held].astype(np.int64)
    is_freak = (np.where(tops >= _SOLID, lengths, tops).sum(axis=2) >= _FREAK).any(axis=1)
    found = np.zeros((len(held), len(STRAINS), GRAND + 1))
    for pair in np.flatnonzero(is_freak):
        missing = GRAND - lengths[pair].sum(axis=0)
        left = np.indices(missing + 1).reshape(4, -1).T
        left = left[left.sum(axis=1) == GRAND]  # each shape that one defender may have
        ways = _CHOOSE[missing, left].prod(axis=1)
        seats = np.stack(
            np.broadcast_arrays(lengths[pair, 0], left, lengths[pair, 1], missing - left), axis=1
        )
        declarers, dummys = (np.broadcast_to(each, left.shape) for each in tops[pair])
        sure = np.maximum(_alone(declarers, seats), _alone(dummys, np.roll(seats, 2, axis=1)))
        found[pair] = np.tensordot(ways, sure[..., None] >= np.arange(GRAND + 1), 1) / ways.sum()
    return found


def _alone(tops: Ints, lengths: Ints) -> Ints:
    """By deal and strain, those of the first hand. It wins the lead as soon as it can, and then cashes out.

    `tops` is its top tricks by deal and suit, and `lengths` is by deal, seat and suit.
    """
    own, rivals, defenders = lengths[:, 0], lengths[:, 1:].max(axis=1), lengths[:, 1::2]
    winners = np.where(tops >= rivals, own, tops)  # once the other hands are out of a suit, all its cards win
    has_ace, total = tops > 0, winners.sum(axis=1)

    # In notrump, the suits without the ace may be run first, and the hand must keep its aces meanwhile.
    left = GRAND - (rivals * ~has_ace).sum(axis=1)
    notrump = np.minimum(total, left) * (left >= has_ace.sum(axis=1))

    # With trumps, those suits are ruffed as soon as they run out, and a defender may discard until then.
    rounds = (own * ~has_ace).sum(axis=1)[:, None, None]
    # By deal, defender and suit: whether he may ruff the ace.
    may_ruff = has_ace[:, None] & (defenders <= rounds)
    needs_ruff = ~has_ace.all(axis=1)  # which is made with a top trump, so as not to be overruffed
    in_suits = []
    for trump in range(4):
        is_ruffed = (np.delete(may_ruff, trump, axis=2).any(axis=2) & (defenders[..., trump] > 0)).any(axis=1)
        draws = has_ace[:, trump] & (tops[:, trump] - needs_ruff >= rivals[:, trump])
        in_suits.append(np.where(draws & ~is_ruffed, total, tops[:, trump]))
    return np.column_stack([notrump, *in_suits])


def bounded(chances: Floats, least: Ints, most: Ints) -> Floats:
    """Chances of 0 to 13 tricks on the last axis, with those of too few or too many moved to the nearer bound."""
    tricks, floor, ceiling = np.arange(GRAND + 1), least[..., None], most[..., None]
    found = chances * ((tricks >= floor) & (tricks <= ceiling))
    for bound, is_beyond in (floor, tricks < floor), (ceiling, tricks > ceiling):
        found += (chances * is_beyond).sum(axis=-1, keepdims=True) * (tricks == bound)
    return np.asarray(found)
