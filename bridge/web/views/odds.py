"""The Odds view."""

import re
from contextlib import suppress
from typing import Any

import numpy as np

from bridge.batch import unpack
from bridge.cards import SUITS, CardSet
from bridge.conditions.tree import ALWAYS, Group, measures, seats_in
from bridge.errors import BridgeError
from bridge.formats.hands.typed import read_cards, read_hand
from bridge.methods.facts import FACTS
from bridge.odds.answers import of_deals, of_hands
from bridge.odds.exact import Census
from bridge.odds.hands import known_cards
from bridge.odds.keys import TooMuchWork
from bridge.web.form import KINDS, TABLE_FIELDS, Form
from bridge.web.lanes import QUESTIONS

_SAMPLES = 6
_USUAL_FIT = 8  # cards, unless both hands are known
_QUESTIONS = {  # the condition, whose what to chart, and what is given; about North-South's longest suit
    "How a suit breaks": ("", "west {suit}", "ns {suit} = {fit}"),
    "Does the queen drop?": (
        "west has Q{s} and west {suit} <= 2 or east has Q{s} and east {suit} <= 2",
        " ",
        "ns {suit} = {fit} and ew has Q{s}",
    ),
    "The chance of a fit": ("ns fit 8+", "ns fit", ""),
    "How often each opening comes": ("", " opening", ""),
}
_FROM_AN_EXAMPLE = re.compile(r"ns \w+ = \d+(?: and ew has Q.)?")


def view() -> str:
    form = Form(by="hcp")
    _apply(form, form.values.pop("example", ""))
    answer = _answer(form) if "condition" in form.values else {}
    examples = [*_QUESTIONS, *(name for name, condition in KINDS.items() if condition)]
    return form.page("odds", facts=list(FACTS.values()), examples=examples, **answer)


def _apply(form: Form, example: str) -> None:
    """An example asks its own question, and keeps the player's cards."""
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


def _answer(form: Form) -> dict[str, Any]:
    words, named = form.language(), set()
    for field in "condition", "given":
        with form.reading(field):
            named |= seats_in(measures(words.condition(form.text(field))))
    with form.reading("gone"):
        gone = read_cards(form.text("gone"))
        _, gone_bits = known_cards(None, gone)
    of_deal = bool(named or form.text("of") or any(form.text(field).strip() for field in TABLE_FIELDS[:4]))
    table = form.table() if of_deal else None
    if form.errors:
        return {}
    if of_deal and gone:
        form.errors["gone"] = "this is for a question on one hand; at the table, give these cards to a seat"
    words = table.language if table else words
    with form.reading("condition"):
        question = words.condition(form.text("condition"))
    with form.reading("by"):
        whose = form.text("of") or ("north" if of_deal else "")
        splits = [words.split(f"{whose} {form.text('by')}")] if form.text("by") else []
    if not form.errors and question == ALWAYS and not splits:
        form.errors["condition"] = "type a condition, or choose a question"
    if form.errors:
        return {}

    def work() -> dict[str, Any]:
        if table:
            found = of_deals(table.known, table.condition, question, splits)
            return {
                "found": found,
                "known": {f"with {seat}": hand for seat, hand in table.hands.items()},
                "samples": [],
            }
        found, samples = of_hands(0, gone_bits, given, question, splits), []
        with suppress(TooMuchWork):
            if found.exact and found.met:
                samples = unpack(
                    Census(Group(True, (given, question)), 0, gone_bits).sample(
                        _SAMPLES, np.random.default_rng(0)
                    )
                )
        return {"found": found, "known": {"elsewhere": gone}, "samples": samples}

    given = ALWAYS if table else words.condition(form.text("given"))
    with form.reading("condition"):
        return QUESTIONS.run(work) | {
            "of_deal": of_deal,
            "asked": question != ALWAYS,
            "notes": _notes(gone) + (table.notes if table else []),
        }
    return {}


def _notes(gone: CardSet) -> list[str]:
    notes = (
        [f"That is {len(gone)} cards, and a hand has 13: is one mistyped?"]
        if len(gone) in (11, 12, 14, 15)
        else []
    )
    return notes + (["Each x is taken as the lowest free card of its suit."] if gone.small else [])
