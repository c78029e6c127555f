"""The address at which a played board is replayed."""

from collections.abc import Sequence
from urllib.parse import urlencode

from bridge.board import Result
from bridge.deal import Deal
from bridge.hand import Hand
from bridge.play import CARD_NAMES, lawful_play
from bridge.worth.reviews.card_verdicts import Judged


def replay_address(deal: Deal, result: Result, judged: Sequence[Judged] = ()) -> str:
    """Where a result's cards are replayed; empty if there is no more than a lead, or a hand is lacking."""
    hands, play = [hand for hand in deal.hands if isinstance(hand, Hand)], lawful_play(result)
    if not (play[1:] and len(hands) == 4 and result.contract and result.declarer):
        return ""
    fields = {
        "board": deal.board,
        "deal": f"N:{' '.join(hand.dotted for hand in hands)}",
        "contract": result.contract.by(result.declarer),
        "auction": result.auction and " ".join(result.auction.calls),
        "dealer": result.auction and result.auction.dealer.letter,
        "play": " ".join(CARD_NAMES[card] for card in play),
        "tricks": result.tricks,
        "marks": " ".join(f"{each.costly.place}{each.kind.value}" for each in judged),
    }
    return f"/replay?{urlencode({name: value for name, value in fields.items() if value not in (None, '')})}"
