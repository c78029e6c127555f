"""Deals and Hands refuse text that is for a reader, and name it."""

import io
import pickle

import pytest

from bridge import BridgeError, CardFormatError, Deal, Hand
from bridge.formats import read_deals, read_hand
from tests.support import FIRST, deal_of

DEAL = deal_of(range(52), board=3)
DOTTED = [hand.dotted for hand in DEAL.hands]


@pytest.mark.parametrize(
    "hands", ["N:AKQ", "N:AK", b"N:AK", None, DEAL.hands[0], DEAL.hands[:3], DOTTED, [1, 2, 3, 4]], ids=repr
)
def test_a_deal_needs_four_hands(hands):
    with pytest.raises(BridgeError, match="read_deals"):
        Deal(hands)


def test_the_reader_that_is_named_reads_it():
    (deal,) = read_deals(io.StringIO("N:" + " ".join(DOTTED)))
    assert deal.hands == DEAL.hands


def test_a_deal_is_a_named_tuple():
    assert tuple(DEAL) == (DEAL.hands, 3, None, None, 1)
    assert repr(Deal((None,) * 4)).startswith("Deal(hands=(None, None, None, None), board=None")
    for copy in pickle.loads(pickle.dumps(DEAL)), DEAL._replace(board=3), Deal(**DEAL._asdict()):
        assert (type(copy), copy) == (Deal, DEAL)


@pytest.mark.parametrize("text", ["AKJ2.QT4..KJ5432", "AKJ2 Q104 - KJ5432"])
def test_a_typed_hand_is_sent_to_its_reader(text):
    with pytest.raises(CardFormatError, match=r'^"AKJ2\S*" is not a card.*read_hand'):
        Hand(text)


@pytest.mark.parametrize("read", [Hand, read_hand])
def test_a_slip_in_one_card_is_not(read):
    with pytest.raises(BridgeError) as caught:
        read(FIRST.replace("3H", "1H"))
    assert "read_hand" not in str(caught.value)
