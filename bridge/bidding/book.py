"""A system's book: the rules for the calls that it defines."""

import os
from typing import NamedTuple

from bridge.auction import Auction, Call
from bridge.bidding.features import UNKNOWN_STYLE
from bridge.conditions.meaning import Language
from bridge.conditions.tree import Condition
from bridge.deal import Vulnerability

EXPERT = "expert"  # the system with no rules


class Rule(NamedTuple):
    """At some moment of an auction, a hand makes the call of the first rule that it fits."""

    call: Call | None  # None leaves these hands to the model
    condition: Condition
    text: str  # the condition as it is written
    purpose: str = ""  # such as "Stayman"


class Book(NamedTuple):
    name: str = EXPERT
    style: str = UNKNOWN_STYLE

    def rules(self, auction: Auction, vulnerable: Vulnerability) -> tuple[Rule, ...]:
        """Those for the player whose turn it is, in order; all are for legal calls."""
        return ()

    def without_rules(self) -> "Book":
        return Book(self.name, self.style)


def read_book(source: str | os.PathLike[str], words: Language) -> Book:
    return Book()
