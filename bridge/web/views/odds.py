"""The Odds view."""

import re
from contextlib import suppress

from bridge.cards import SUITS
from bridge.errors import BridgeError
from bridge.formats.hands.typed import read_cards, read_hand
from bridge.jobs.asking import Listener
from bridge.jobs.odds import LooseCardsError, OddsRequest, odds
from bridge.methods.facts import FACTS
from bridge.odds.hands import known_cards
from bridge.web.form import KINDS, TABLE_FIELDS, Context, Form
from bridge.web.lanes import QUESTIONS

_SAMPLES = 6
_USUAL_FIT = 8  # cards, unless both hands are known
_QUESTIONS = {  # the condition, whose what to chart, and what is given; about North-South's longest suit
    "How a suit breaks": ("", "west {suit}", "ns {suit} = {fit}"),
    "Does the queen drop?": (
        "(west has Q{s} and west {suit} <= 2) or (east has Q{s} and east {suit} <= 2)",
        " ",
        "ns {suit} = {fit} and ew has Q{s}",
    ),
    "The chance of a fit": ("ns fit 8+", "ns fit", ""),
    "How often each opening comes": ("", " opening", ""),
}
_FROM_AN_EXAMPLE = re.compile(r"ns \w+ = \d+(?: and ew has Q.)?")


def view() -> str:
    form = Form(by="hcp", vul="None")
    _apply(form, form.values.pop("example", ""))
    answer = _answer(form) if "condition" in form.values else {}
    examples = [*_QUESTIONS, *(name for name, condition in KINDS.items() if condition)]
    return form.page("odds", facts=list(FACTS.values()), examples=examples, **answer)


def _apply(form: Form, example: str) -> None:
    """Fill the form with an example's question, keeping the player's cards."""
    if example not in (*_QUESTIONS, *KINDS):
        return
    values = form.values
    if _FROM_AN_EXAMPLE.fullmatch(form.text("given")):
        values["given"] = ""
    if example in KINDS:
        has_table = any(form.text(field).strip() for field in TABLE_FIELDS)
        values.update(condition=f"north ({KINDS[example]})" if has_table else KINDS[example], of="", by="hcp")
        return
    ours = []
    for field in "south", "north", "gone":
        with suppress(BridgeError):
            ours.append(read_hand(form.text(field)))
            if field == "gone" and not form.text("south") and "opening" not in example:
                values.update(south=form.text("gone"), gone="")
    lacks_queen = [suit for suit in range(4) if not any("Q" in hand.holdings[suit] for hand in ours)]
    choices = lacks_queen if "queen" in example and lacks_queen else range(4)
    place = max(choices, key=lambda suit: sum(hand.shape[suit] for hand in ours))
    held = sum(hand.shape[place] for hand in ours)
    words = {
        "suit": SUITS[place].plural,
        "s": SUITS[place].letter,
        "fit": held if len(ours) > 1 else max(held, _USUAL_FIT),
    }
    values["condition"], chart, given = (text.format(**words) for text in _QUESTIONS[example])
    values["of"], values["by"] = chart.split(" ")
    values["given"] = form.text("given") or given


def _answer(form: Form) -> Context:
    table, condition, by = form.table(), form.text("condition"), form.text("by")
    with form.reading("condition"):
        table.condition([condition], "condition")
    with form.reading("gone"):
        gone = read_cards(form.text("gone"))
        known_cards(None, gone)
    if not (form.errors or condition.strip() or by):
        form.errors["condition"] = "type a condition, or choose a question"
    if form.errors:
        return {}
    of_deal = table._replace(given=[*table.given, condition]).names_seats()
    whose = form.text("of") or ("north" if of_deal else "")
    request = OddsRequest(table, condition, [f"{whose} {by}"] if by else [], gone=gone, samples=_SAMPLES)
    notes = []
    if len(gone) in (11, 12, 14, 15):
        notes.append(f"That is {len(gone)} cards, and a hand has 13: is one mistyped?")
    with form.reading("condition"):
        try:
            return QUESTIONS.run(lambda: odds(request, Listener(notes.append)))._asdict() | {"notes": notes}
        except LooseCardsError:
            form.errors["gone"] = (
                "this is for a question on one hand; at the table, give these cards to a seat"
            )
    return {}
