"""The cards that changed a board's result, in words and rows."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from bridge.cards import DECK, Card, CardSet
from bridge.deal import SEATS, Seat
from bridge.errors import listing, plural
from bridge.play import CARD_NAMES
from bridge.reports.wording import card_text
from bridge.worth.reviews.card_verdicts import Judged, Kind
from bridge.worth.reviews.cases import Case
from bridge.worth.reviews.costly_cards import played_deal
from bridge.worth.reviews.reviewer import Reviewed

FIELDS = "board", "room", "trick", "seat", "card", "tricks", "better", "verdict", "points", "file"
BASIS = (
    "A card is named if it changed the double-dummy result. Your own are judged over a sample of the layouts that fit "
    "what the player could see, without signals and with later play perfect; a lead is judged by the advice on leads."
)
_LAYOUTS = "the layouts that fit"
_MORE_OFTEN = 0.03  # the gap in the chances of success from which they are the reason for an error
_OFTEN = 0.35  # a share of layouts that would look like an error, if nothing more were said
_SHORT_RECORD = 16  # cards: a record that ends sooner may only be unfinished


class Diagram(NamedTuple):
    """The position in which a card was played."""

    hands: dict[Seat, CardSet]
    trick: list[tuple[Seat, Card]]  # the cards before it
    caption: str


def records(reviewed: Reviewed) -> list[list[object]]:
    """A row under FIELDS for each card or claim."""
    row = reviewed.row
    return [
        [
            *(row.board, row.room, costly.trick, costly.seat.letter, costly.card and CARD_NAMES[costly.card]),
            *(costly.lost, " ".join(CARD_NAMES[card] for card in better) or None, kind.value),
            *(int(scores[costly.after] - scores[costly.before]), row.file),
        ]
        for costly, better, kind, *_ in reviewed.cards
        if reviewed.case
        for scores in [reviewed.case.scores(reviewed.case.contract)]
    ]


def sentence(judged: Judged, case: Case) -> str:
    """Such as "Trick 4: your ♦7 let 4♠ make; a club beats it.", with the score and the verdict."""
    costly, scores = judged.costly, case.scores(case.contract)
    what = _card(judged, case) if costly.card else _claim(judged, case)
    score = f"Your score went from {scores[costly.before]:+} to {scores[costly.after]:+}"
    return f"Trick {costly.trick}: {what}. {score}. {_verdict(judged, case)}."


def _card(judged: Judged, case: Case) -> str:
    costly, contract = judged.costly, case.contract
    assert costly.card and contract and contract.declarer
    owner = "dummy" if costly.seat is contract.declarer.partner else costly.seat
    card = f"{owner}'s {'lead of the ' * (not costly.place)}{card_text(costly.card)}"
    better = _cards_text(judged.better, judged.held)
    if (costly.before >= contract.needs) == (costly.after >= contract.needs):
        return f"{card} cost {plural(costly.lost, 'trick')}; {better} keeps {'it' if costly.lost == 1 else 'them'}"
    tricks = f", at a cost of {costly.lost} tricks" * (costly.lost > 1)
    if costly.after > costly.before:
        return f"{card} let {contract.symbol} make{tricks}; {better} beats it"
    return f"{card} lost {contract.symbol}{tricks}; {better} makes it"


def _cards_text(cards: Sequence[Card], held: CardSet) -> str:
    """Some of the cards that could be played, as in "a club or the ♥A"."""
    if len(cards) > 3 and len(cards) == len(held) - 1:
        return "any other card"
    names = []
    for suit, group in groupby(cards, lambda card: card.suit):
        own = list(map(card_text, group))
        names += (
            [f"a {suit.name.lower()}"]
            if len(own) == held.shape.length(suit) > 1
            else [f"the {own[0]}", *own[1:]]
        )
    return listing(names, "or")


def _claim(judged: Judged, case: Case) -> str:
    costly = judged.costly
    taken = plural(costly.after, "trick")
    ending = (
        f"the claim gave declarer {taken}"
        if costly.place >= _SHORT_RECORD
        else f"the play is claimed or unrecorded from here, and declarer took {taken}"
    )
    return f"{ending}, where the position is worth {costly.before}"


def _verdict(judged: Judged, case: Case) -> str:
    if judged.kind is Kind.GIFT:
        return "A gift"
    is_error = judged.kind is Kind.ERROR
    why = _by_layouts if judged.costly.place else _by_lead
    return f"{'An error' if is_error else 'A guess'}: {why(judged, case, is_error=is_error)}"


def _by_lead(judged: Judged, case: Case, *, is_error: bool) -> str:
    rival, card = judged.rival, judged.costly.card
    if not (rival and rival.card and card):
        return "only an unusual lead, or another spot card, does better"
    other = card_text(rival.card)
    if not is_error:
        return f"{'by the auction' if case.auction else 'with no auction to go by'}, the {other} was not clearly better"
    if rival.succeeds < rival.played_succeeds + _MORE_OFTEN:
        return f"the {other} takes more tricks on average"
    real = f"{card_text(card)} {rival.played_succeeds:.0%}"
    return f"the {other} beats it {rival.succeeds:.0%} of the time, and the {real}"


def _by_layouts(judged: Judged, case: Case, *, is_error: bool) -> str:
    rival, card = judged.rival, judged.costly.card
    assert rival
    if not (rival.card and card):
        return f"playing on gains on {rival.better:.0%} of {_LAYOUTS}"
    other = card_text(rival.card)
    verb = "makes" if case.declares else "beats"
    if is_error and rival.better < _OFTEN and rival.succeeds < rival.played_succeeds + _MORE_OFTEN:
        return f"the tricks were in sight, and the {other} {verb} it on all {_LAYOUTS}"
    if is_error and rival.succeeds >= rival.played_succeeds + _MORE_OFTEN:
        succeeds = f"{verb} the contract on {rival.succeeds:.0%} of {_LAYOUTS}"
        return f"the {other} {succeeds}, and the {card_text(card)} on {rival.played_succeeds:.0%}"
    better = f"the {other} does better on {rival.better:.0%} of {_LAYOUTS}"
    if not is_error and rival.gain <= 0 < rival.better - rival.worse:
        return f"{better}, but loses more when it is wrong"
    if not is_error and rival.better >= _OFTEN > 2 * rival.worse:
        return f"{better}, but it may only put off the guess"
    return f"{better}, and worse on {rival.worse:.0%}"


def diagram(case: Case, place: int) -> Diagram:
    deal = played_deal(case).up_to(place)
    position, seats, won = deal.position(), deal.seats(), deal.won()
    trick = list(zip(seats[place // 4 * 4 :], (DECK[card] for card in position.trick), strict=False))
    tricks = f"declarer has {plural(won, 'trick')}, and the defenders {place // 4 - won}"
    return Diagram(
        dict(zip(SEATS, map(CardSet, position.hands), strict=True)),
        trick,
        f"{seats[-1]} to {'play' if trick else 'lead'}; {tricks}"
        if place < len(DECK)
        else tricks.capitalize(),
    )
