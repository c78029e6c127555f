import random

import pytest

from bridge import Deal
from bridge.batch import unpack
from bridge.hand import hand_of
from bridge.odds import Deals
from bridge.odds.fairness import fairness


def shuffled(chance, count):
    """Fair deals, made without the library's dealer."""
    deck = [1 << card for card in range(52)]
    for _ in range(count):
        chance.shuffle(deck)
        yield Deal(tuple(hand_of(sum(deck[seat::4])) for seat in range(4)))


@pytest.mark.parametrize(("size", "sets", "least", "most"), [(32, 2000, 75, 125), (300, 200, 3, 19)])
def test_one_fair_set_in_twenty_is_accused(size, sets, least, most):
    chance = random.Random(1)
    accused = sum(fairness(shuffled(chance, size)).unusual for _ in range(sets))
    print(f"{accused} of {sets} fair sets of {size} accused")
    assert least <= accused <= most


@pytest.mark.parametrize("seed", range(5))
def test_a_strong_north_is_caught(seed):
    boards = [
        Deal(tuple(unpack(row)))
        for hcp in (11, 15)
        for row in Deals(north=f"hcp {hcp}").sample(16, seed + hcp)
    ]
    result = fairness(boards)
    assert result.unusual
    assert result.furthest == ("North's mean HCP", 13, 10)


def test_repeats_and_incomplete_deals_are_left_out():
    boards = list(shuffled(random.Random(1), 20))
    assert fairness([*boards * 8, Deal((None,) * 4)]) == fairness(boards)._replace(repeats=140, incomplete=1)
