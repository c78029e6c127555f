"""An auction as a table hears it: the calls, who plays what, and any meanings that the user has given."""

import os
from collections.abc import Container
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bridge.auction import CALLS, PASS, Auction, Call
from bridge.bidding.bidders import Bidders
from bridge.bidding.evidence import Evidence, Meanings, in_force, turns
from bridge.conditions.grammar import ConditionError
from bridge.conditions.meaning import Language
from bridge.conditions.tree import Condition, meeting
from bridge.deal import Seat, Vulnerability
from bridge.systems.agreements import Agreements
from bridge.systems.book import read_book
from bridge.systems.explanations import meaning
from bridge.systems.files import USUAL_SYSTEM
from bridge.systems.rules import ANY

SystemName = str | os.PathLike[str] | None  # a shipped system, a file, or None for the usual one
FEW = 0.05  # of experts: a call that fewer would make is odd


class InterpretedAuction(NamedTuple):
    auction: Auction
    bidders: Bidders
    meanings: Meanings

    def evidence(self, seat: Seat) -> Evidence:
        return Evidence(seat, *self)

    def at(self, vulnerable: Vulnerability) -> "InterpretedAuction":
        return self._replace(bidders=self.bidders._replace(vulnerable=vulnerable))

    @property
    def players(self) -> Bidders:
        """As they will call from now on: a side that has given a call its own meaning has left the book."""
        return self.bidders.alone(*(self.auction.seat(place).side for place in self.meanings))

    def oddities(self, seat: Seat, hand: int) -> list[str]:
        """A note on each of a known hand's calls that goes against its meaning, or that few experts would make."""
        hands, notes, bidders = np.array([hand], np.uint64), [], self.bidders
        for place, turn in enumerate(turns(*self)):
            if turn.before.turn is not seat:
                continue
            call, doubt = turn.call, ""
            if place in self.meanings:
                bidders = bidders.alone(seat.side)
                doubt = "" if meeting(turn.required, hands)[0] else "the hand does not fit the meaning given"
            elif call not in (view := bidders.view(turn.before, hand)).allowed:
                doubt = view.objection(call)
            elif view.experts[call] < FEW and view.allowed[call] < FEW:
                doubt = f"few experts would make it, and their choice is {next(iter(view.experts)).symbol}"
            notes += [f"{seat}'s {call.symbol} is taken as made, though {doubt}"] if doubt else []
        return notes

    def judged_calls(self) -> int:
        """How many calls, passes apart, no table of their side's book names."""
        made = ((call, agreements) for _, call, agreements in in_force(*self) if call != PASS)
        return sum(all(rule.call != call for rule in agreements.listed) for call, agreements in made)

    def explained(self) -> Auction:
        """The auction, with each call's agreed meaning as its explanation."""
        calls = (
            Call(str(call), explanation=str(meaning(agreements, call)))
            if _is_telling(call, agreements)
            else CALLS[call.number]
            for _, call, agreements in in_force(*self)
        )
        return Auction(calls, self.auction.dealer)

    def next_meanings(self) -> dict[Call, str]:
        """The agreed meaning of each call that could be made next, and has one."""
        agreements = self.players.agreements(self.auction)
        telling = (call for call in self.auction.legal if _is_telling(call, agreements))
        return {call: words for call in telling if (words := str(meaning(agreements, call)))}


def _is_telling(call: Call, agreements: Agreements) -> bool:
    """A pass says something only if it has a name of its own, and not every hand must make it."""
    if call != PASS:
        return True
    rules = agreements.rules_for(PASS)
    return (
        len({rule.purpose for rule in rules}) == 1
        and bool(rules[0].purpose)
        and rules[0].condition is not ANY
    )


def read_bidders(
    system: SystemName, theirs: SystemName, vulnerable: Vulnerability, words: Language
) -> Bidders:
    """East-West play North-South's system unless they are given their own."""
    ours = read_book(system or USUAL_SYSTEM, words)
    return Bidders((ours, read_book(theirs, words) if theirs else ours), vulnerable)


def read_meanings(auction: Auction, words: Language, binding: Container[str]) -> Meanings:
    """The calls' explanations as conditions. Any other is passed over as prose, unless it is `binding`."""
    meanings, words = dict[int, Condition](), replace(words, of_deal=False)
    for place, call in enumerate(auction.calls):
        try:
            meanings |= {place: words.condition(call.explanation)} if call.explanation else {}
        except ConditionError as error:
            if call.explanation in binding:
                raise ConditionError(f"the meaning of {call}: {error}") from None
    return meanings
