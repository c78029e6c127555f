"""What is known of the four hands. Odds, dealing and a hand's worth all start from this one description."""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from bridge.auction import Auction
from bridge.batch.tables import Bits
from bridge.cards import CardSet, wrong_count
from bridge.conditions.grammar import ConditionError
from bridge.conditions.meaning import Language
from bridge.conditions.measures import Side
from bridge.conditions.statements import stated_openings
from bridge.conditions.tree import Condition, Group, meeting
from bridge.deal import NO_CARDS, SEATS, Deal, Seat, Vulnerability, clockwise, cycle, seated
from bridge.errors import BridgeError, quote
from bridge.formats.hands.typed import read_noted
from bridge.hand import hand_of
from bridge.odds.dealing import Dealer

if TYPE_CHECKING:  # these load only with an auction
    from bridge.bidding.interpretation import InterpretedAuction, SystemName
    from bridge.odds.shown import Shown
    from bridge.odds.tempering import Sampler

_FEWEST_BLOCKS, _LARGEST_BLOCK = 10, 200
_BOARDS_AT_ONCE = 400
_MOST_CALLS = 50  # the longest of 736,000 recorded auctions has 43
_CANDIDATES = 10  # deals, for each textbook one
_MOST_TRIES = 4000  # deals, for each of those
_TEXTBOOK_POWER = 3  # of a deal's weight: it all but leaves out the hands on which a call is close
Wish = CardSet | str  # a hand, or a condition on it
_CALL = re.compile("[12]NT?|[1-4][SHDC♠♥♦♣]|pass", re.IGNORECASE)
# "has KS" and "15-17" are conditions, though they are spelled with the letters and digits of cards.
_MEANT_AS_TEST = r"\W*(?:has|hascard|cccc)\b|[\d\s+-]{1,9}$"
_LIKE_CARDS = re.compile(rf"(?!{_MEANT_AS_TEST})[akqjtxshdc\d\W]+", re.IGNORECASE)


class Table:
    def __init__(
        self,
        wishes: Mapping[Seat, Sequence[Wish]],
        given: Sequence[str],
        language: Language,
        vulnerable: Vulnerability = Vulnerability.NONE,
    ) -> None:
        self.notes: list[str] = []
        self.vulnerable = vulnerable
        self.interpreted: InterpretedAuction | None = None
        self.language = replace(language, of_deal=True)
        hands, conditions = dict.fromkeys(SEATS, NO_CARDS), list(map(self.language.condition, given))
        self.wished: list[tuple[Seat, str]] = []  # the wishes that are conditions
        for seat, own in wishes.items():
            for wish in own:
                found = self.read(seat, wish)
                if not isinstance(found, CardSet):
                    conditions.append(found)
                    self.wished.append((seat, str(wish)))
                elif hands[seat] and hands[seat] != found:
                    raise BridgeError(f"{seat} is given two hands")
                else:
                    hands[seat] = found
        # The text of each condition, with the seats that it is said of where it names none.
        self.stated: list[tuple[str, Side]] = [(text, (seat,)) for seat, text in self.wished]
        self.stated += [(text, ()) for text in given]
        self.openings = dict(each for said in self.stated for each in stated_openings(*said))
        self.condition = Group(True, tuple(conditions))
        shown, filled = (seated(list(hands.values()), fill=fill) for fill in (False, True))
        self.hands = {seat: hand for seat, hand in zip(SEATS, shown, strict=True) if hand}
        self.notes += [
            f"{hand.dotted}: each x is dealt as the lowest free card of its suit"
            for hand in self.hands.values()
            if hand.small
        ]
        self.known = {seat: hand.bits for seat, hand in zip(SEATS, filled, strict=True) if hand}

    def read(self, seat: Seat, wish: Wish) -> CardSet | Condition:
        if isinstance(wish, CardSet):
            if len(wish) != 13:
                raise wrong_count(len(wish), f" for {seat}")
            return wish
        try:
            return self.language.condition(wish, (seat,))
        except ConditionError as not_a_condition:
            if _CALL.fullmatch(call := str(wish).strip()):
                raise ConditionError(
                    f'{seat}: if that was an opening, write "opens {call}"; if not, describe the hand'
                ) from None
            try:
                hand, note = read_noted(wish, among_words=False)
            except BridgeError as error:
                if isinstance(wish, str) and _LIKE_CARDS.fullmatch(wish):
                    raise type(error)(f"{seat}, {quote(wish.strip())}: {error}") from None
                raise not_a_condition from None
        self.notes += [f"{seat}: {note}"] if note else []
        return hand

    @property
    def auction(self) -> Auction | None:
        return self.interpreted.auction if self.interpreted else None

    @cached_property
    def dealer(self) -> Dealer:
        return Dealer(self.known, self.condition)

    def add_auction(
        self,
        auction: Auction | str,
        dealer: Seat | None,
        system: SystemName,
        theirs: SystemName,
        *,
        for_lead: bool = False,
    ) -> None:
        """Add an auction to what is known. Its hidden hands must then fit their calls."""
        from bridge.bidding.interpretation import InterpretedAuction, read_bidders, read_meanings
        from bridge.formats.auctions import read_auction, read_for_lead

        binding: Container[str] = ()
        if not isinstance(auction, Auction):
            calls, notes, binding = (read_for_lead if for_lead else read_auction)(auction, dealer)
            self.notes += notes
        elif dealer in (None, auction.dealer):
            calls = auction
        else:
            raise BridgeError(f"the dealer is given as {dealer}, but {auction.dealer} dealt in the auction")
        if len(calls.calls) > _MOST_CALLS:
            raise BridgeError(f"this auction has {len(calls.calls)} calls, and the limit is {_MOST_CALLS}")
        bidders = read_bidders(system, theirs, self.vulnerable, self.language)
        self.interpreted = InterpretedAuction(calls, bidders, read_meanings(calls, self.language, binding))
        self.notes += [
            f"{quote(call.explanation)} is only a remark, so {call.symbol} means what the system says; to define it, "
            f"write a condition, as in {call}[5+ hearts]"
            for place, call in enumerate(calls.calls if calls is not auction else ())
            if call.explanation and place not in self.interpreted.meanings
        ]
        if self.sampler(self.interpreted).is_off_their_book():
            self.interpreted = self.interpreted._replace(bidders=bidders.alone(Seat.EAST.value))
            self.notes.append(
                "no deal fits East-West's calls as their system defines them, so they are read as experts' calls"
            )
        meanings, end = set(self.interpreted.meanings), len(calls.calls) + (not calls.finished)
        if meanings and set(range(min(meanings), end)) - meanings:
            self.notes.append(
                "calls after one with a meaning are still read as experts would mean them, unless they have one too"
            )
        self.notes += [
            note for seat, bits in self.known.items() for note in self.interpreted.oddities(seat, bits)
        ]

    def at(self, vulnerable: Vulnerability) -> Table:
        """The same table at another vulnerability."""
        other = copy(self)
        other.vulnerable, other.interpreted = vulnerable, self.interpreted and self.interpreted.at(vulnerable)
        return other

    def sampler(self, interpreted: InterpretedAuction) -> Sampler:
        from bridge.odds.tempering import Sampler

        hidden = [seat for seat in SEATS if seat not in self.known]
        return Sampler(self.dealer, self.condition, {seat: interpreted.evidence(seat) for seat in hidden})

    def batches(self, count: int, rng: np.random.Generator, power: float = 1) -> Iterator[Bits]:
        """`count` deals in all. With an auction, neighbours are related (see `block`), and each deal's weight is
        raised to `power`.
        """
        if count and self.interpreted:
            yield from self.sampler(self.interpreted).batches(count, rng, power)
        elif count:
            yield from self.dealer.batches(count, rng)

    def block(self, count: int) -> int:
        """How many neighbours among `count` deals must be taken together, for margins of error to hold."""
        return min(max(count // _FEWEST_BLOCKS, 1), _LARGEST_BLOCK) if self.interpreted else 1

    def shown(self, deals: Bits) -> dict[Seat, Shown]:
        """What each hidden hand that has called has shown, from a sample of this table."""
        from bridge.odds.shown import shown_by

        auction = self.auction or Auction()
        callers = clockwise(auction.dealer)[: len(auction.calls)]
        hidden = [seat for seat in SEATS if seat in callers and seat not in self.known]
        return {seat: shown_by(deals[:, seat.value], sum(self.known.values())) for seat in hidden}

    def boards(
        self,
        count: int,
        rng: np.random.Generator,
        first: int = 1,
        dealer: Seat | None = None,
        vulnerable: Vulnerability | None = None,
        *,
        rotate: bool = False,
    ) -> Iterator[Deal]:
        """Numbered deals. What is not fixed follows the cycle; with `rotate`, hands turn with the dealer.

        An auction fixes the dealer, and each board's hands fit it at that board's vulnerability.
        """
        fixed = self.auction.dealer if self.auction else dealer

        def setting(done: int) -> Setting:
            return Setting.of(first, done, fixed, vulnerable, rotate=rotate)

        if self.interpreted:
            rows = self._unrelated(self.interpreted, (setting(done).unturned for done in range(count)), rng)
        else:
            rows = (row for deals in self.batches(count, rng) for row in deals.tolist())
        yield from (setting(done).deal(row) for done, row in enumerate(rows))

    def textbook(
        self, vulnerabilities: Sequence[Vulnerability], rng: np.random.Generator
    ) -> Iterator[list[int]]:
        """A deal for each vulnerability in turn, where the conditions say much of what the auction shows.

        Each keeps every agreement, and is picked by its calls from a few of its own. So they are independent, however
        narrow the conditions are.
        """
        drawn = self.dealer.batches(sys.maxsize, rng)
        dealt = {
            each: self._textbook(each, count, drawn, rng).tolist()
            for each, count in Counter(vulnerabilities).items()
        }
        yield from (dealt[each].pop() for each in vulnerabilities)

    def _textbook(
        self, vulnerable: Vulnerability, count: int, drawn: Iterator[Bits], rng: np.random.Generator
    ) -> Bits:
        assert self.interpreted
        evidence, wanted = list(map(self.interpreted.at(vulnerable).evidence, SEATS)), _CANDIDATES * count
        pool, tries = np.empty((0, len(SEATS)), np.uint64), 0
        while len(pool) < wanted:
            if tries > _MOST_TRIES * (1 + len(pool)):
                raise ConditionError("no deal was found that keeps to both the conditions and the agreements")
            deals = next(drawn)
            tries += len(deals)
            for seat, own in zip(SEATS, evidence, strict=True):
                deals = deals[meeting(own.agreed, deals[:, seat.value])]
            pool = np.concatenate([pool, deals])[:wanted]
        logs = rng.gumbel(size=wanted) / _TEXTBOOK_POWER  # the greatest sum is then a draw by weight
        logs += sum(own.log_weights(hands) for own, hands in zip(evidence, pool.T, strict=True))
        return np.asarray(pool[logs.reshape(count, -1).argmax(axis=1) + _CANDIDATES * np.arange(count)])

    def _unrelated(
        self,
        interpreted: InterpretedAuction,
        vulnerabilities: Iterator[Vulnerability],
        rng: np.random.Generator,
    ) -> Iterator[list[int]]:
        """A deal for each vulnerability in turn."""
        while wanted := list(islice(vulnerabilities, _BOARDS_AT_ONCE)):
            dealt = {
                each: self.sampler(interpreted.at(each)).unrelated(count, rng).tolist()
                for each, count in Counter(wanted).items()
            }
            yield from (dealt[each].pop() for each in wanted)


class Setting(NamedTuple):
    """A board's number, dealer and vulnerability, and by how many seats its hands are turned."""

    number: int
    position: int
    dealer: Seat
    vulnerable: Vulnerability
    turn: int

    @staticmethod
    def of(
        first: int, done: int, dealer: Seat | None, vulnerable: Vulnerability | None, *, rotate: bool
    ) -> Setting:
        """For the board that follows `done` others. What is not fixed follows the cycle."""
        usual_dealer, usual_vulnerable = cycle(first + done)
        turn = (done % 4 if dealer else usual_dealer.value) if rotate else 0
        seat = dealer.turned(turn) if dealer else usual_dealer
        return Setting(first + done, done + 1, seat, vulnerable or usual_vulnerable, turn)

    def deal(self, row: Sequence[int]) -> Deal:
        """The board with these hands, which are given in their first seats."""
        hands = tuple([hand_of(row[seat.turned(-self.turn).value]) for seat in SEATS])
        return Deal(hands, self.number, self.dealer, self.vulnerable, self.position)

    @property
    def unturned(self) -> Vulnerability:
        """The vulnerability as it would be with the hands in their first seats."""
        return self.vulnerable.turned(self.turn)
