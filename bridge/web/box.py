"""The bidding box: what it shows for the auction in a form."""

import re
from contextlib import suppress
from typing import NamedTuple

from bridge.auction import CALLS, Auction, Call
from bridge.bidding.interpretation import InterpretedAuction, read_bidders
from bridge.conditions.meaning import Language
from bridge.deal import Seat, Vulnerability
from bridge.errors import BridgeError
from bridge.formats.auctions import TypedAuction, read_auction
from bridge.jobs.listener import Listener
from bridge.jobs.table import TableRequest
from bridge.odds.answers import bidding_of, seeded_sample
from bridge.reports.auctions import ranges
from bridge.worth.opening_leads import is_on_lead

_DEALS = 400  # for ranges that keep up with the calls
_SEARCHED = 400  # characters of a text with a slip, in which the calls before the slip are looked for
_MOST_EXPLAINED = 50  # calls
_SLIP = "?"  # stands last among the words for whatever could not be read, so that Undo takes just that back


class Box(NamedTuple):
    auction: Auction  # if the text has a slip, the calls before it
    notes: tuple[str, ...] = ()  # on how the text was read
    dealer: Seat | None = None  # if the text must be read with one
    slip: BridgeError | None = None

    @property
    def keys(self) -> list[tuple[Call, bool]]:
        """Every call, and whether it may be made now."""
        legal = () if self.slip else self.auction.legal
        return [(call, call in legal) for call in CALLS]

    @property
    def words(self) -> list[str]:
        """Every seat's calls as they would be typed, with their alerts and meanings."""
        words = [
            f"{call}{'!' * call.alert}{f'[{call.explanation}]' if call.explanation else ''}"
            for call in self.auction.calls
        ]
        return words + [_SLIP] * bool(self.slip)

    @property
    def callers(self) -> set[Seat]:
        return set() if self.slip else set(map(self.auction.seat, range(len(self.auction.calls))))

    @property
    def question(self) -> str:
        """What Worth would answer."""
        if is_on_lead(self.auction):
            return "What should I lead?"
        return "How good is the contract?" if self.auction.finished else "What should I bid?"

    def explained(self, table: TableRequest) -> tuple[Auction, dict[Call, str]]:
        """The auction with each call's agreed meaning; and the same for the calls that could come next.

        There are none once a call has been given a meaning of its own, since its side has then left its system.
        """
        auction = self.auction
        if len(auction.calls) > _MOST_EXPLAINED or any(call.explanation for call in auction.calls):
            return auction, {}
        bidders = read_bidders(
            table.system, table.their_system, table.vulnerable or Vulnerability.NONE, Language()
        )
        interpreted = InterpretedAuction(auction, bidders, {})
        return interpreted.explained(), {} if self.slip else interpreted.next_meanings()


def read_box(text: str, dealer: Seat | None, view: str) -> Box:
    try:
        return _seated(text, dealer, view)
    except BridgeError as slip:
        for gap in reversed(list(re.finditer(r"[\s,;:–-]+", text[:_SEARCHED]))):
            with suppress(BridgeError):
                return _seated(text[: gap.start()], dealer, view)._replace(notes=(), dealer=dealer, slip=slip)
        return Box(Auction(dealer=dealer or Seat.SOUTH), (), dealer, slip)


def _seated(text: str, dealer: Seat | None, view: str) -> Box:
    """With no dealer, South is next to call. Where that cannot be so, or would not be meant, the view decides."""
    try:
        typed = read_auction(text, dealer)
    except BridgeError:
        readings = [] if dealer else [each for each in _readings(text) if each.auction.finished]
        if not readings:
            raise
        if view == "worth" and (led := next((each for each in readings if is_on_lead(each.auction)), None)):
            return _chosen(led, "East declares and you lead")
        typed = next((each for each in readings if _bidders(each.auction)[:1] == [Seat.SOUTH]), readings[0])
        return _chosen(typed, f"{typed.auction.dealer} dealt")
    if view == "deal" and not dealer and {seat.side for seat in _bidders(typed.auction)} == {Seat.EAST.side}:
        turned = typed.auction.dealer.turned(1)
        for ours in (each for each in _readings(text) if each.auction.dealer is turned):
            return _chosen(ours, "these bids are North-South's")
    return Box(typed.auction, typed.notes, dealer)


def _readings(text: str) -> list[TypedAuction]:
    """With each dealer that the text allows."""
    found = []
    for seat in Seat.SOUTH, Seat.NORTH, Seat.EAST, Seat.WEST:
        with suppress(BridgeError):
            found.append(read_auction(text, seat))
    return found


def _bidders(auction: Auction) -> list[Seat]:
    return [auction.seat(place) for place, call in enumerate(auction.calls) if call.level]


def _chosen(typed: TypedAuction, outcome: str) -> Box:
    return Box(typed.auction, (f"No dealer is chosen, so {outcome}.",), typed.auction.dealer)


def shown_so_far(table: TableRequest) -> list[str]:
    """A caption, then what each hand has shown by its calls alone, as the other players would take them."""
    interpreted = table._replace(wishes={}, given=()).read(Listener())
    return ranges(bidding_of(interpreted, seeded_sample(interpreted, _DEALS)))
