"""The library's one question on bidding: how does this hand call?"""

from bridge.auction import Auction, Call
from bridge.bidding.interpretation import InterpretedAuction, SystemName, read_bidders, read_meanings
from bridge.cards import CardSet, wrong_count
from bridge.conditions.meaning import Language
from bridge.deal import vulnerability
from bridge.errors import BridgeError
from bridge.formats.auctions import TypedAuction, read_auction
from bridge.formats.hands.typed import read_hand


def poll(
    hand: CardSet | str,
    auction: Auction | str,
    vulnerable: str = "None",
    system: SystemName = "standard",
    *,
    their_system: SystemName = None,
) -> dict[Call, float]:
    """The chance of each legal call, likeliest first, for the seat whose turn it is. In a text, that is South.

    `system` is that seat's. A call that breaks its agreements has no chance, and a model shares the rest among the
    others. "expert" has no agreements, and gives the estimated shares of championship players.
    """
    cards = hand if isinstance(hand, CardSet) else read_hand(hand)
    if len(cards) != 13:
        raise wrong_count(len(cards))
    calls, _, binding = TypedAuction(auction) if isinstance(auction, Auction) else read_auction(auction, None)
    if not calls.turn:
        raise BridgeError("the auction has ended, so nobody is to call")
    bidders = read_bidders(system, their_system, vulnerability(vulnerable), Language())
    if calls.turn.side:
        bidders = bidders._replace(books=bidders.books[::-1])
    players = InterpretedAuction(calls, bidders, read_meanings(calls, Language(), binding)).players
    allowed = players.view(calls, cards.bits).allowed
    return allowed | {call: 0.0 for call in calls.legal if call not in allowed}
