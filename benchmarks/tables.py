"""Boards bid and played at random, but legally."""

import random

from bridge import Auction, Card, Deal, Result, Seat
from bridge.auction import PASS
from bridge.play import checked, opening_leader, turns


def played(deal: Deal, chance: random.Random, cards: int = 52) -> Result:
    auction = Auction((), deal.dealer or Seat.NORTH)
    while not auction.finished:
        auction = auction.then(PASS if chance.random() < 0.5 else chance.choice(auction.legal[:6]))
    play: list[Card] = []
    if (contract := auction.contract) and contract.declarer:
        hands = [list(hand or ()) for hand in deal.hands]
        for place in range(cards):
            hand = hands[turns(play, opening_leader(contract.declarer), contract.strain)[-1].value]
            following = [card for card in hand if place % 4 and card.suit is play[place - place % 4].suit]
            play.append(chance.choice(following or hand))
            hand.remove(play[-1])
    return checked(
        Result(auction, play=tuple(play), players=("North A", "East B", "South A", "West B")), deal
    )
