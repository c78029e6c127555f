"""What a description of the table comes to, where that may not be what its writer thinks."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bridge.batch import suit_lengths
from bridge.cards import SUITS, Suit
from bridge.conditions.tree import ALWAYS, meeting
from bridge.deal import Seat
from bridge.jobs.asking import Listener
from bridge.jobs.table import TableRequest
from bridge.odds.answers import heard_sample, of_hands

_DEALS = 400
_USUAL_FIT = 8  # cards
_LONG = 6.9  # a side's mean length in a suit, above which chance alone does not put it
_OPENING = re.compile(r"opens (\w+)")
_MEASURE = "|".join(["hcp", *(suit.plural for suit in SUITS)])
_RANGE = re.compile(rf"(?P<before>{_MEASURE})? ?(?P<low>\d\d?)-(?P<high>\d\d?) ?(?P<after>{_MEASURE})?")


class Fit(NamedTuple):
    suit: Suit
    cards: int


def likely_fit(request: TableRequest, *, lacking_queen: bool = False) -> Fit:
    """North-South's agreed or longest suit, at a length that the table allows: eight or more, given a choice."""
    table = request.read(Listener())
    deals = heard_sample(table, _DEALS)
    lengths = suit_lengths(deals[:, Seat.NORTH.value]) + suit_lengths(deals[:, Seat.SOUTH.value])

    def merit(place: int) -> tuple[bool, bool, float]:
        queen_is_out = meeting(table.language.condition(f"ew has Q{SUITS[place].letter}"), deals)
        return (
            not lacking_queen or bool(np.any(queen_is_out)),
            SUITS[place] is request.trump,
            max(lengths[:, place].mean(), _LONG),
        )

    place = max(range(len(SUITS)), key=merit)
    counts = Counter[int](lengths[:, place].tolist())
    return Fit(SUITS[place], max(counts, key=lambda cards: (cards >= _USUAL_FIT, counts[cards])))


def cut_ranges(request: TableRequest) -> Iterator[str]:
    """A note on each range that the same seat's opening cuts short, as a 15-17 notrump does to 14-16."""
    words = request.language(of_deal=False)
    for seat, wishes in request.wishes.items():
        parts = re.split(r"\s+and\s+|\s*,\s*", " and ".join(wishes).lower())
        if not (opening := next(filter(None, map(_OPENING.fullmatch, parts)), None)):
            continue
        for typed in filter(None, map(_RANGE.fullmatch, parts)):
            name, low, high = (
                typed["before"] or typed["after"] or "hcp",
                int(typed["low"]),
                int(typed["high"]),
            )
            found = of_hands(0, 0, ALWAYS, words.condition(opening[0]), [words.split(name)])
            left = [value for value in range(low, high + 1) if found.by(0).get(value)]
            if left and (left[0] > low > 0 or left[-1] < high):  # 0 is a range's open end
                yield (
                    f"{seat}: with an opening of {opening[1].upper()} in this system, {typed[0]} comes to "
                    f"{left[0]}-{left[-1]}. For the whole range, leave the opening out and describe the hand."
                )
