from collections import Counter
from contextlib import suppress
from itertools import combinations
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bridge import BridgeError, CardSet, Suit, method, method_names
from bridge.batch import pack, unpack
from bridge.cards import WHOLE_DECK, numbers_of
from bridge.formats.hands.typed import read_cards
from bridge.odds import ConditionError, Hands, matches
from bridge.odds.hands import standing
from tests.support import chi_square_fits, vectors
from tests.test_batch import OWN

ALL = comb(52, 13)
HELD, LOOSE = read_cards("K3.2.4.Q"), read_cards("AJT2.AQ98.KJ7.A432")
KNOWN = {"held": HELD, "gone": CardSet(WHOLE_DECK ^ HELD.bits ^ LOOSE.bits)}
SMALL_BITS = np.array(
    [HELD.bits + sum(1 << n for n in rest) for rest in combinations(numbers_of(LOOSE.bits), 8)], "u8"
)
SMALL_DECK = unpack(SMALL_BITS)


def value(name, hand):
    return method(name, "H").value(hand)


def has(name, hand):
    return name in str(hand).split()


@pytest.mark.parametrize("row", vectors("odds.tsv"), ids=lambda row: row["condition"])
def test_vectors(row):
    hands = Hands(row["condition"], held=row["held"], gone=row["gone"])
    assert (hands.count, hands.total) == (int(row["count"]), int(row["total"]))


@pytest.mark.parametrize(
    ("condition", "plain"),
    [
        ("HCP 15–17 and Balanced", lambda h: 15 <= value("hcp", h) <= 17 and h.shape.kind == "balanced"),
        (
            "semi-balanced or shape 5=4=3=1",
            lambda h: h.shape.kind == "semi-balanced" or h.shape == (5, 4, 3, 1),
        ),
        ("shape 1-4-4-4 or shape 5431", lambda h: h.shape.pattern in ((4, 4, 4, 1), (5, 4, 3, 1))),
        (
            "not has 7D and has ♠10 or aces = 3",
            lambda h: (not has("7D", h) and has("10S", h)) or str(h).count("A") == 3,
        ),
        ("not (has 7D or not tens 1+)", lambda h: not has("7D", h) and has("10S", h)),
        (
            "spades > hearts and longest + shortest != 7",
            lambda h: h.shape[0] > h.shape[1] and max(h.shape) + min(h.shape) != 7,
        ),
        ("cccc > hcp + -0.35", lambda h: round(value("cccc", h) * 20) > value("hcp", h) * 20 - 7),
        (
            "cccc 18.01-19.99 or fifths < 15.3",
            lambda h: 18 < value("cccc", h) < 20 or value("fifths", h) < 15.3,
        ),
        ("hcp = 17.5 or 20 <= rule-of-15", lambda h: value("rule-of-15", h) >= 20),
        (
            "bergen-dummy + ltc >= total-points + 5",
            lambda h: value("bergen-dummy", h) + value("ltc", h) >= h.total_points + 5,
        ),
        (
            "hcp(spades) 7+ and kings(d) + jacks 2",
            lambda h: has("AS", h) and sum(has(c, h) for c in ("KD", "JD", "JS")) == 2,
        ),
        ("own 7+ and total-points -1-99", lambda h: OWN.value(h) >= 7),
    ],
)
def test_a_small_deck_by_brute_force(condition, plain):
    expected = list(map(plain, SMALL_DECK))
    assert 0 < sum(expected) < len(expected)
    assert matches(condition, SMALL_BITS, "H", methods=[OWN]).tolist() == expected
    hands = Hands(condition, trump=Suit.HEART, methods=[OWN], **KNOWN)
    assert (hands.count, hands.total) == (sum(expected), len(expected))
    assert sorted(hands._census.hands(np.arange(hands.count))) == sorted(SMALL_BITS[expected])
    assert hands.distribution("goren") == Counter(
        value("goren", hand) for hand in unpack(SMALL_BITS[expected])
    )


@pytest.mark.parametrize("name", [*method_names(), OWN], ids=str)
def test_distributions(name):
    assert sum(Hands(trump="H").distribution(name).values()) == ALL
    assert Hands(trump="H", **KNOWN).distribution(name) == Counter(map(method(name, "H").value, SMALL_DECK))


def test_published_figures():
    cccc = Hands().distribution("cccc")
    assert (cccc[-0.5], cccc[35.6], max(cccc, key=cccc.get)) == (27_500_000, 8, 11.2)
    assert round(Hands("kings = 1 or queens = 1 or jacks = 1").probability, 2) == 0.82
    assert round(Hands("total-points != total-points-singleton").probability, 3) == 0.176


def test_standing():
    assert standing(method("hcp"), 37) == (ALL - 4) / ALL
    assert standing(method("ltc"), 6) == Hands("ltc > 6").probability


def test_samples_are_uniform_and_seeded():
    hands = Hands("hcp 36+")
    drawn = Counter(hands.sample(64 * 200, seed=1).tolist())
    assert len(drawn) == hands.count == 64
    assert chi_square_fits(drawn.values(), [200] * 64)
    assert (hands.sample(9, seed=1) == hands.sample(9, seed=1)).all()
    assert (hands.sample(30) != hands.sample(30)).any()
    with pytest.raises(ConditionError, match="no hand"):
        Hands("hcp 38+").sample(1)


def test_the_work_limit():
    five = "hcp 10+ and controls 3+ and ltc <= 8 and zar 26+ and cccc 12+"
    assert matches(five, Hands(five).sample(500, seed=1)).all()
    with pytest.raises(ConditionError, match="work limit"):
        Hands(" or ".join(f"{name} 9+" for name in method_names()), trump="S")


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("hpc 15", 1, 'did you mean "hcp"'),
        ("hcp 15 and balansed", 12, 'did you mean "balanced"'),
        ("hcp 15 adn balanced", 8, 'did you mean "and"'),
        ("hcp", 4, "a range or a comparison"),
        ("(hcp 15", 8, "closing bracket"),
        ("hcp 15)", 7, 'not "\\)"'),
        ("hcp 17-15", 5, "did you mean 15-17"),
        ("shape 5432", 7, "add up to 13"),
        ("has 1D", 5, "not one card"),
        ("zar(spades) 4+", 5, "whole hand"),
        ("hcp(spoons) 4+", 5, "not a suit"),
        ("bergen-dummy 5+", 1, "needs a trump"),
        ("3 > 2", 1, "what to measure"),
        ("__import__('os')", 1, "expected a test"),
        ("(" * 51 + "balanced" + ")" * 51, 51, "50 levels"),
        ("not " * 51 + "balanced", 201, "50 levels"),
        ("balanced or " * 200, None, "2,000 characters"),
    ],
)
def test_mistakes(text, column, message):
    with pytest.raises(ConditionError, match=message) as caught:
        Hands(text)
    assert caught.value.column == column


def test_fifty_levels_are_allowed():
    assert Hands("(" * 50 + "hcp(spades) 10" + ")" * 50).count == Hands("not " * 50 + "hcp(spades) 10").count


WORDS = "hcp zar spades and or not ( ) + - = < has shape 7D 4333 1.5 é " + "9" * 400


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=7))
def test_any_words_are_a_condition_or_a_bridge_error(words):
    with suppress(ConditionError):
        assert matches(" ".join(words), pack(SMALL_DECK[:2])).shape == (2,)


@pytest.mark.parametrize(
    ("known", "message"),
    [
        ({"held": "AS", "gone": "A..."}, "both held and gone"),
        ({"held": "AKQJT98765432.A.."}, "14 cards are held"),
        ({"gone": CardSet((1 << 40) - 1)}, "too few"),
        ({"gone": "Z..."}, "the cards gone"),
    ],
)
def test_bad_known_cards(known, message):
    with pytest.raises(BridgeError, match=message):
        Hands(**known)


def test_x_cards_do_not_collide():
    assert Hands(held="Axx...", gone="K2x...").total == comb(46, 10)
