"""The ready-made lessons: their names, and the tables that their auctions describe."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bridge.auction import PASS, Auction
from bridge.deal import SEATS, Seat, read_seat
from bridge.errors import BridgeError, listing, printable, quote, suggestion
from bridge.systems.files import USUAL_SYSTEM, is_expert, system_files

USUAL_BOARDS = 16  # one round of dealers and vulnerabilities


class Example(NamedTuple):
    """One auction of a lesson, or its first calls, with the conditions that make its hands the textbook's."""

    auction: Auction  # its explanations are prose, for the teacher
    hands: Mapping[Seat, list[str]]
    given: list[str]


class Lesson(NamedTuple):
    name: str
    title: str
    dealer: Seat
    examples: list[Example]
    convention: str  # that a system must play, if any

    def with_convention(self, system: str) -> str:
        """A system, with the lesson's convention added if it lacks that. One that cannot be added is refused."""
        if not self.convention or is_expert(system):
            return system
        if self.convention in (each.name for each in system_files(system).conventions):
            return system
        return system_files(f"{system} +{self.convention}").name

    def system(self, asked: str | None) -> str:
        """The system to deal it in: by default the usual one, with the lesson's convention."""
        wider = self.with_convention(asked or USUAL_SYSTEM)
        if asked and wider != asked:
            raise BridgeError(
                printable(f'{asked} does not play {self.convention}; the system "{wider}" does')
            )
        return wider


@cache
def lessons() -> tuple[Lesson, ...]:
    topics = tomllib.loads(Path(__file__).with_name("lessons.toml").read_text("utf-8"))
    quiet = topics.pop("quiet")
    return tuple(
        Lesson(
            name,
            topic["title"],
            read_seat(topic.get("dealer", "S")),
            [_example(topic, own, quiet) for own in topic["auctions"]],
            topic.get("convention", ""),
        )
        for name, topic in topics.items()
    )


def _example(topic: Mapping[str, str], own: Mapping[str, str], quiet: str) -> Example:
    def conditions(key: str) -> list[str]:
        return [each[key] for each in (topic, own) if key in each]

    auction = Auction(own["calls"], topic.get("dealer", "S"))
    bidders = {auction.seat(place) for place, call in enumerate(auction.calls) if call != PASS}
    sides = {seat.side for seat in bidders}
    silent = [seat for seat in SEATS if seat not in bidders and (auction.finished or seat.side not in sides)]
    hands = {seat: conditions(seat.name.lower()) or ([quiet] if seat in silent else []) for seat in SEATS}
    place, opening = next((place, call) for place, call in enumerate(auction.calls) if call != PASS)
    hands[auction.seat(place)].append(f"opens {opening}")
    return Example(auction, hands, conditions("given"))


def find_lesson(name: str) -> Lesson:
    """The lesson of this name or title, or the only one whose name holds it, as "takeout" or "raises"."""
    key = _key(name)
    found = [
        each for each in lessons() if key in map(_key, filter(None, (each.name, each.title, each.convention)))
    ] or [each for each in lessons() if key in map(_key, each.name.split("-"))]
    found = [each for each in found if not each.convention] or found if found[1:] else found
    if len(found) == 1:
        return found[0]
    names = [each.name for each in lessons()]
    hint = suggestion(name, names) or f"; choose from {listing(names, 'or')}"
    raise BridgeError(f"there is no lesson {quote(name)}{hint}")


def _key(name: str) -> str:
    """A name without its case, punctuation or plural."""
    return re.sub(r"[\W_]", "", name.lower()).removesuffix("s")
