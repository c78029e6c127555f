"""The ready-made lessons: their names, and the tables that their auctions describe."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bridge.auction import PASS, Auction
from bridge.deal import SEATS, Seat, read_seat
from bridge.errors import BridgeError, listing, quote, suggestion

USUAL_BOARDS = 16  # one round of dealers and vulnerabilities


class Example(NamedTuple):
    """One whole auction of a lesson, with the conditions that make its hands the textbook's."""

    auction: Auction  # its explanations are prose, for the teacher
    hands: Mapping[Seat, list[str]]
    given: list[str]


class Lesson(NamedTuple):
    name: str
    title: str
    dealer: Seat
    examples: list[Example]


@cache
def lessons() -> tuple[Lesson, ...]:
    topics = tomllib.loads(Path(__file__).with_name("lessons.toml").read_text("utf-8"))
    quiet = topics.pop("quiet")
    return tuple(
        Lesson(
            name,
            topic["title"],
            read_seat(topic["dealer"]),
            [_example(topic, own, quiet) for own in topic["auctions"]],
        )
        for name, topic in topics.items()
    )


def _example(topic: Mapping[str, str], own: Mapping[str, str], quiet: str) -> Example:
    def conditions(key: str) -> list[str]:
        return [each[key] for each in (topic, own) if key in each]

    auction = Auction(own["calls"], topic["dealer"])
    bidders = {auction.seat(place) for place, call in enumerate(auction.calls) if call != PASS}
    hands = {seat: conditions(seat.name.lower()) or ([] if seat in bidders else [quiet]) for seat in SEATS}
    hands[auction.dealer].append(f"opens {auction.calls[0]}")
    return Example(auction, hands, conditions("given"))


def find_lesson(name: str) -> Lesson:
    """The lesson of this name or title, or the only one whose name holds it, as "takeout" or "raises"."""
    key = _key(name)
    found = [each for each in lessons() if key in (_key(each.name), _key(each.title))] or [
        each for each in lessons() if key in map(_key, each.name.split("-"))
    ]
    if len(found) == 1:
        return found[0]
    names = [each.name for each in lessons()]
    hint = suggestion(name, names) or f"; choose from {listing(names, 'or')}"
    raise BridgeError(f"there is no lesson {quote(name)}{hint}")


def _key(name: str) -> str:
    """A name without its case, punctuation or plural."""
    return re.sub(r"[\W_]", "", name.lower()).removesuffix("s")
