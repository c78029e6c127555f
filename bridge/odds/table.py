"""What is known of the four hands. Odds, dealing and a hand's worth all start from this one description."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from bridge.batch.tables import Bits
from bridge.cards import CardSet, wrong_count
from bridge.conditions.grammar import ConditionError
from bridge.conditions.meaning import Language
from bridge.conditions.tree import Condition, Group
from bridge.contracts import Strain
from bridge.deal import SEATS, SIDES, Deal, Seat, Vulnerability, cycle
from bridge.errors import BridgeError, quote
from bridge.formats.found import NO_CARDS, seated
from bridge.formats.hands.typed import read_noted
from bridge.hand import hand_of
from bridge.odds.dealing import Dealer

Wish = CardSet | str  # a hand, or a condition on it
_CALL = re.compile("[12]NT?|[1-4][SHDC♠♥♦♣]|pass", re.IGNORECASE)
_FURTHER_DEMANDS = r"\s+and\b(?!.*\bor\b).*"  # after an "or", the opening would not be certain
_OPENS = re.compile(rf"\s*opens\s+(?!2C)\d(?P<strain>[NSHDC])T?(?:{_FURTHER_DEMANDS})?\s*", re.IGNORECASE)
_MEANT_AS_TEST = (
    r"\W*(?:has|cccc)\b|[\d\s+-]{1,9}$"  # "has KS" or "15-17", though spelled with cards' letters
)
_LIKE_CARDS = re.compile(rf"(?!{_MEANT_AS_TEST})[akqjtxshdc\d\W]+", re.IGNORECASE)


class Table:
    def __init__(
        self, wishes: Mapping[Seat, Sequence[Wish]], given: Sequence[str], language: Language
    ) -> None:
        self.notes: list[str] = []
        self.language = replace(language, of_deal=True)
        hands, conditions = dict.fromkeys(SEATS, NO_CARDS), list(map(self.language.condition, given))
        for seat, own in wishes.items():
            for wish in own:
                found = self.read(seat, wish)
                if not isinstance(found, CardSet):
                    conditions.append(found)
                elif hands[seat] and hands[seat] != found:
                    raise BridgeError(f"{seat} is given two hands")
                else:
                    hands[seat] = found
        self.openers = {  # of North and South, who must then declare in that strain; a 2C opening names none
            Strain.NOTRUMP if call["strain"].upper() == "N" else Strain(call["strain"].upper()): seat
            for seat in SIDES["N-S"]
            for wish in wishes.get(seat, ())
            if isinstance(wish, str) and (call := _OPENS.fullmatch(wish))
        }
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

    @cached_property
    def dealer(self) -> Dealer:
        return Dealer(self.known, self.condition)

    def batches(self, count: int, rng: np.random.Generator) -> Iterator[Bits]:
        """`count` deals in all."""
        if count:
            yield from self.dealer.batches(count, rng)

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
        """Numbered deals. What is not fixed follows the cycle; with `rotate`, hands turn with the dealer."""
        rows = (row for deals in self.batches(count, rng) for row in deals.tolist())
        for done, row in enumerate(rows):
            usual_dealer, usual_vulnerable = cycle(first + done)
            turn = (done % 4 if dealer else usual_dealer.value) if rotate else 0
            yield Deal(
                tuple([hand_of(row[seat - turn]) for seat in range(4)]),
                first + done,
                SEATS[(dealer.value + turn) % 4] if dealer else usual_dealer,
                vulnerable or usual_vulnerable,
                done + 1,
            )
