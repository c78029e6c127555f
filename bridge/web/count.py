"""The Count view."""

from contextlib import suppress
from urllib.parse import urlencode

from flask import redirect
from flask.typing import ResponseReturnValue

from bridge.batch import dotted
from bridge.cards import DECK, CardSet
from bridge.contracts import Outlook
from bridge.errors import BridgeError
from bridge.formats.typed import read_cards, read_hand
from bridge.hand import Hand
from bridge.methods import declared, method
from bridge.methods.fitted import error_text
from bridge.odds.hands import Hands, overall, standing
from bridge.reports.contracts import outlooks
from bridge.reports.wording import USUAL_METHODS
from bridge.small import named
from bridge.tricks.estimates import pair_bits
from bridge.web.form import Form

_OTHER = {"hand": "partner", "partner": "hand"}


def view() -> ResponseReturnValue:
    form = Form()
    picked = {field: _cards(form, field) for field in _OTHER}
    for action in "deal", "clear":
        if (field := form.values.pop(action, "")) in _OTHER:
            form.values[field] = _dealt(picked[_OTHER[field]]) if action == "deal" else ""
            return redirect(f"/?{urlencode({name: text for name, text in form.values.items() if text})}")

    hand, partner = (cards if isinstance(cards, Hand) else None for cards in picked.values())
    tricks: list[Outlook] = []
    if hand and partner:
        with form.reading("partner"):
            [tricks] = outlooks([pair_bits(hand, partner)])
    trump = form.trump()
    names = [*USUAL_METHODS, *(each.name for each in declared() if each.needs_trump and trump)]
    names += [each.name for each in declared() if form.text("all") and not each.needs_trump]
    return form.page(
        "count",
        deck=DECK[::-1],
        picked={field: set(cards) for field, cards in picked.items()},
        taken={field: CardSet(named(picked[other])) for field, other in _OTHER.items()},
        hand=hand,
        partner=partner,
        tricks=tricks,
        methods=[method(name, trump) for name in dict.fromkeys(names)],
        error_text=error_text,
        overall=overall,
        standing=standing,
    )


def _cards(form: Form, field: str) -> CardSet:
    """The hand or, so that the grid can show them, the cards picked so far."""
    if text := form.text(field).strip():
        with form.reading(field):
            return read_hand(text)
    with suppress(BridgeError):
        return read_cards(text)
    return CardSet()


def _dealt(other: CardSet) -> str:
    return dotted(Hands(gone=other if len(other) <= 13 else None).sample(1))[0]
