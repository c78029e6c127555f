import copy
import pickle

import pytest
from hypothesis import given

import bridge
from bridge import Card, CardCountError, CardFormatError, CardSet, DuplicateCardError, Hand, Holding, Suit
from tests.support import CARDS, FACES, FIRST, card_lists, strict


def test_suits():
    assert [suit.name for suit in Suit] == ["CLUB", "DIAMOND", "HEART", "SPADE"]


def test_every_card_has_its_text():
    assert [str(Card(face, suit)) for suit in Suit for face in FACES] == CARDS


@pytest.mark.parametrize("value", ["T", "1", "11", "a", "", " A", "AK", 10, None, []])
def test_bad_card_values(value):
    with pytest.raises(ValueError, match="not a card value"):
        Card(value, Suit.SPADE)


def test_a_suit_must_be_a_suit():
    with pytest.raises(ValueError, match="not a Suit"):
        Card("A", "S")


def test_card_equality():
    card = Card("3", Suit.HEART)
    assert len({card, Card("3", Suit.HEART)}) == 1
    for other in Card("3", Suit.CLUB), Card("4", Suit.HEART), "3H", ("3", Suit.HEART), None:
        assert card != other


def test_getters_and_properties():
    hand = Hand(FIRST)
    assert [str(card) for card in hand.getCards()] == FIRST.split()
    assert hand.cards == hand.getCards()
    assert (hand.getHighCardPoints(), hand.getDistributionPoints(), hand.getHandCount()) == (16, 3, 19)
    assert (hand.high_card_points, hand.distribution_points, hand.hand_count, hand.total_points) == (
        16,
        3,
        19,
        21,
    )


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("", CardCountError, "0 cards"),
        (FIRST[3:], CardCountError, "12 cards"),
        (FIRST + " 3H", CardCountError, "14 cards"),
        (FIRST.replace("5S", "KD"), DuplicateCardError, "KD appears"),
        (FIRST.replace("10S", "TS"), CardFormatError, "write the ten as 10"),
        (FIRST.replace(" ", ", "), CardFormatError, '"3H," is not a card'),
        ("as as", CardFormatError, "capitals"),
        (None, CardFormatError, "NoneType"),
    ],
)
def test_bad_hands_name_their_cause(text, error, cause):
    assert issubclass(error, ValueError)
    with pytest.raises(error, match=cause):
        Hand(text)


@given(card_lists)
def test_order_is_kept_but_not_compared(cards):
    hand, reverse = Hand(" ".join(cards)), Hand(" ".join(reversed(cards)))
    assert str(hand) == " ".join(cards)
    assert len({hand, reverse}) == 1
    assert hand.bits == sum(1 << CARDS.index(card) for card in cards)
    assert hand != Hand(" ".join([*cards[1:], next(card for card in CARDS if card not in cards)]))


@pytest.mark.parametrize("value", [Card("10", Suit.SPADE), Hand(FIRST), CardSet(7, 1)])
def test_values_rebuild(value):
    twins = [pickle.loads(pickle.dumps(value, protocol)) for protocol in range(pickle.HIGHEST_PROTOCOL + 1)]
    for twin in *twins, copy.deepcopy(value), eval(repr(value), vars(bridge)):
        assert (twin, str(twin)) == (value, str(value))


def test_values_are_immutable():
    for value, name in (Card("A", Suit.CLUB), "value"), (Hand(FIRST), "bits"), (Hand(FIRST), "other"):
        with pytest.raises(AttributeError):
            setattr(value, name, 1)


def test_holding():
    holding = Holding("AKQT4")
    assert "AQ" in holding
    assert "10" in holding
    assert "AJ" not in holding
    assert holding.held("AJ10") == 2


@pytest.mark.parametrize(
    ("dotted", "kind"),
    [
        ("432.432.432.5432", "balanced"),
        ("32.32.432.765432", "semi-balanced"),
        ("2.5432.5432.5432", "unbalanced"),
    ],
)
def test_shape_kinds(dotted, kind):
    assert Hand(strict(dotted)).shape.kind == kind
