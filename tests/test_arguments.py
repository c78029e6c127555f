"""A wrong argument does the obvious thing, or gets an error that says what is wanted."""

import pytest

from bridge import BridgeError, Card, Hand, Seat, Suit, Vulnerability, batch
from bridge.formats import read_hand
from bridge.odds import Hands, matches
from bridge.tricks import estimate
from tests.support import FIRST, deal_of

HAND = Hand(FIRST)


@pytest.mark.parametrize(
    ("call", "wanted"),
    [
        (lambda: batch.evaluate("hcp", HAND), "array of hands"),
        (lambda: batch.suit_lengths(HAND.bits), "array of hands"),
        (lambda: batch.dotted(HAND.dotted), "array of hands"),
        (lambda: batch.pack(5), "in a list"),
        (lambda: matches("balanced", HAND), "array of hands"),
        (lambda: batch.evaluate("hcp", [10**400]), "bits of a hand"),
        (lambda: batch.evaluate("hcp", [10**5000]), "bits of a hand"),
        (lambda: Hands().sample(-1), "whole number"),
        (lambda: Hands().sample(1, seed=-1), "whole number"),
        (lambda: Hands(5), "a condition is text"),
        (lambda: estimate(None, None), "Hands or text"),
        (lambda: Card(10, Suit.SPADE), "the int 10 .* use text"),
        (lambda: Hand(HAND.cards[:12]), "12 cards"),
        (lambda: Hand([""]), "not a card"),
        (lambda: deal_of(range(52)).hand("X"), "not a seat"),
    ],
)
def test_errors(call, wanted):
    with pytest.raises(BridgeError, match=wanted):
        call()


def test_the_obvious_thing():
    deal = deal_of(range(52))
    assert deal.hand("N") == deal.hand("north") == deal.hands[0]
    assert len(Hands().sample(1e3)) == 1000
    assert Hand(HAND.cards).cards == HAND.cards
    assert " ".join(map(str, sorted(HAND.cards)[:4])) == "KC 4D JD KD"
    assert read_hand("AKxx.QTx..KJxxxx").holdings == ("AKxx", "QTx", "", "KJxxxx")
    assert [each.includes(Seat.EAST) for each in Vulnerability] == [False, False, True, True]
