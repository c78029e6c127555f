"""One step in the replay of a board: the position before a card, and what there is to say of it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bridge.cards import DECK, Card, CardSet
from bridge.contracts import GRAND
from bridge.deal import SEATS, Seat
from bridge.errors import plural
from bridge.reports.wording import card_text
from bridge.tricks.solved_cards import UNPLAYABLE, PlayedDeal
from bridge.worth.reviews.card_verdicts import Kind

_VERDICTS = {Kind.ERROR: "an error", Kind.GUESS: "a guess", Kind.GIFT: "a gift"}


class Played(NamedTuple):
    place: int
    seat: Seat
    card: Card
    mark: str  # the review's verdict, if it has one


class Step(NamedTuple):
    place: int  # the number of cards played so far
    hands: dict[Seat, CardSet]
    table: list[Played]  # the trick in progress, or else the one just finished
    is_finished: bool  # whether that trick is
    turn: Seat
    coming: Card | None
    tricks: dict[Card, int]  # for each card that could be played: declarer's in all, double-dummy
    best: int | None  # of those, for the side to play
    words: list[str]
    play: list[Played]


def step(
    deal: PlayedDeal, place: int, solved: Sequence[int], marks: Mapping[int, Kind], result: int | None
) -> Step:
    """`solved` is a row of `declarers_tricks`, or empty. `result` is the tricks that declarer really took."""
    so_far, seats = deal.up_to(place), deal.seats()
    play = [Played(at, seats[at], DECK[card], marks.get(at, "")) for at, card in enumerate(deal.play)]
    tricks = {DECK[card]: each for card, each in enumerate(solved) if each != UNPLAYABLE}
    turn, won = seats[place], so_far.won()
    best = (max if turn.side == deal.declarer.side else min)(tricks.values(), default=None)
    coming = play[place].card if place < len(play) else None
    verdict = f" The review calls it {_VERDICTS[marks[place]]}." if place in marks else ""
    if coming:
        lost = abs(tricks[coming] - best) if best is not None else 0
        cost = f", which costs {plural(lost, 'trick')} double-dummy" * bool(lost)
        what = f"Trick {place // 4 + 1}: {turn} will {'play' if place % 4 else 'lead'} the {card_text(coming)}{cost}."
    elif place == 4 * GRAND:
        what = "The play is over."
    else:
        what = "The record ends here" + (
            "." if result is None else f", with {plural(result, 'trick')} to declarer."
        )
    return Step(
        place,
        dict(zip(SEATS, map(CardSet, so_far.position().hands), strict=True)),
        play[max(place - 1, 0) // 4 * 4 : place],
        place % 4 == 0,
        turn,
        coming,
        tricks,
        best,
        [what + verdict, f"Declarer has {plural(won, 'trick')}, and the defenders {place // 4 - won}."],
        play,
    )
