"""The Count view."""

from contextlib import suppress
from urllib.parse import urlencode

from flask import redirect
from flask.typing import ResponseReturnValue

from bridge.batch import dotted
from bridge.cards import DECK, CardSet
from bridge.contracts import Outlook
from bridge.errors import BridgeError
from bridge.formats.hands.typed import read_cards, read_noted
from bridge.hand import Hand
from bridge.jobs.count import summed
from bridge.jobs.tricks import pair, tricks
from bridge.methods import declared, method
from bridge.methods.fitted import error_text
from bridge.odds.hands import Hands, overall, standing
from bridge.reports.wording import USUAL_METHODS
from bridge.spot_cards import named
from bridge.web.form import Form
from bridge.web.queues import start_first

_OTHER = {"hand": "partner", "partner": "hand"}


def view() -> ResponseReturnValue:
    form, notes = Form(), list[str]()
    picked = {field: _cards(form, field, notes) for field in _OTHER}
    for action in "deal", "clear":
        if (field := form.values.pop(action, "")) in _OTHER:
            form.values[field] = _dealt(picked[_OTHER[field]]) if action == "deal" else ""
            return redirect(form.address())

    hand, partner = (cards if isinstance(cards, Hand) else None for cards in picked.values())
    outlooks: list[Outlook] = []
    if hand and partner:
        with form.reading("partner"):
            [(_, outlooks)] = tricks([pair(hand, partner)])
    trump = form.trump()
    names = [*USUAL_METHODS, *(each.name for each in declared() if each.needs_trump and trump)]
    names += [each.name for each in declared() if form.text("all") and not each.needs_trump]
    carried = {
        seat: cards.dotted for seat, cards in (("south", hand), ("north", outlooks and partner)) if cards
    }
    return form.page(
        "count",
        deck=DECK[::-1],
        picked=picked,
        named={field: set(CardSet(named(cards or CardSet()))) for field, cards in picked.items()},
        other=_OTHER,
        hand=hand,
        partner=partner if outlooks else None,
        tricks=outlooks,
        notes=notes,
        carried=urlencode(carried),
        methods=[method(name, trump) for name in dict.fromkeys(names)],
        error_text=error_text,
        overall=overall,
        standing=standing,
        summed=summed,
    )


def get_ready() -> None:
    """Work out the usual methods' charts now, and the others' before any heavy question can hold them up."""
    for name in USUAL_METHODS:
        overall(method(name))
    start_first(lambda: [overall(method(each.name)) for each in declared() if not each.needs_trump])


def _cards(form: Form, field: str, notes: list[str]) -> CardSet | None:
    """The hand or, so that the grid can show them, the cards picked so far; None if they cannot be read."""
    if (text := form.text(field)).strip():
        with form.reading(field):
            hand, note = read_noted(text)
            notes += [f"{'Your' if field == 'hand' else 'Partner’s'} hand was {note}."] if note else []
            return hand
    with suppress(BridgeError):
        return read_cards(text)
    return None


def _dealt(other: CardSet | None) -> str:
    return dotted(Hands(gone=other if other and len(other) <= 13 else None).sample(1))[0]
