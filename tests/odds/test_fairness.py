import json
import random

import pytest

from bridge import Deal
from bridge.batch import unpack
from bridge.hand import hand_of
from bridge.odds import Deals
from bridge.odds.fairness import Fairness, Figure, fairness
from bridge.reports.chances import verdict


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


@pytest.mark.parametrize(("size", "words"), [(1, "1 deal is too few"), (2, "2 deals are too few")])
def test_a_few_deals_are_not_judged(cli, size, words):
    deals = cli("deal", "-n", size, "--north", "hcp 25", "--format", "pbn").out
    found = json.loads(cli("boards", "-", "--summary", "--format", "json", stdin=deals).out)
    assert found["verdict"].startswith(words) and not found["unusual"]


@pytest.mark.parametrize("brief", [False, True])
@pytest.mark.parametrize("p_value", [0.0001, 0.02, 0.5, 1])
def test_the_verdict_is_one_sentence(p_value, brief):
    voids = Figure("Voids", 2_000_000, 1_234_567.5)
    words = verdict(Fairness(6_000_000, 0, 0, [voids], voids, p_value), brief=brief)
    assert words.endswith(".") and ". " not in words and "100%" not in words
    assert ("number of voids is 2,000,000 where chance expects 1,234,567.5" in words) == (p_value < 0.05)
