from collections import Counter

import numpy as np
import pytest

from bridge import BridgeError, Seat
from bridge.batch import evaluate
from bridge.formats import read_hand
from bridge.odds import Deals, dealing, matches
from bridge.odds.dealing import deal_from
from tests.support import chi_square_fits

N, E, S, W = Seat


def seats(wishes, count, seed=1):
    deals = Deals(*map(wishes.get, Seat)).sample(count, seed)
    assert set(deals.sum(axis=1).tolist()) == {2**52 - 1}
    return deals.T


def test_dealing_from_what_is_left_is_uniform():
    drawn = Counter(
        deal_from(np.full(21_000, (2**15 - 1) << 20, np.uint64), np.random.default_rng(1)).tolist()
    )
    assert chi_square_fits(drawn.values(), [200] * 105)


@pytest.mark.parametrize("wish", ["hcp 15-17 and balanced", "hcp 15-17 and shape 4333 and spades 4"])
def test_two_like_seats_are_treated_alike(wish):
    """The first wish is met by dealing and testing, the second by drawing both hands exactly."""
    north, _, south, _ = seats({N: wish, S: wish}, 4000)
    assert matches(wish, np.concatenate([north, south])).all()
    for bits in north, south:
        assert abs((evaluate("hcp", bits) == 15).mean() - 0.52) < 0.03  # fitting one to the other gives 0.43


def test_fixed_hands_and_seeds():
    fixed = read_hand("AKJ2.QT4..KJ5432")
    wishes = {S: fixed, N: "spades 5+", W: "hcp 12+"}
    north, _, south, west = seats(wishes, 50)
    assert set(south) == {fixed.bits}
    assert matches("spades 5+", north).all()
    assert matches("hcp 12+", west).all()
    assert (seats(wishes, 50)[0] == north).all()
    assert (seats(wishes, 50, seed=2)[0] != north).any()


@pytest.mark.parametrize(
    ("wishes", "message"),
    [
        ({N: "spades 7+", S: "spades 7+", E: "hcp 25+"}, "for North and South cannot"),
        ({N: "has AS", S: read_hand("AKJ2.QT4..KJ5432")}, "North: no hand .* cards of South"),
        (dict.fromkeys([N, S], read_hand("AKJ2.QT4..KJ5432")), "AS is held by North and South"),
        ({N: "has AS", S: "has AS"}, "for North and South cannot"),
        ({E: "hcp 25+", W: "hcp 25+"}, "for East and West cannot"),
        ({N: "hcp 14+", E: "hcp 14+", S: "hcp 14+"}, "only too rarely"),
    ],
)
def test_seats_at_odds_are_named(monkeypatch, wishes, message):
    monkeypatch.setattr(dealing, "PATIENCE", 0.5)
    with pytest.raises(BridgeError, match=message):
        seats(wishes, 1)
