"""The Odds view."""

from contextlib import suppress
from typing import NamedTuple

from bridge.cards import SUITS
from bridge.errors import BridgeError
from bridge.formats.hands.typed import read_cards, read_hand
from bridge.jobs.fits import likely_fit
from bridge.jobs.odds import LooseCardsError, OddsRequest, odds
from bridge.methods.facts import FACTS
from bridge.odds.hands import known_cards
from bridge.reports.auctions import ranges
from bridge.web import queues
from bridge.web.form import KINDS, TABLE_FIELDS, Context, Form
from bridge.web.queues import QUESTIONS


class _Question(NamedTuple):
    """The fields that a ready-made question fills. None is the table's, so what the player said there stands."""

    condition: str = ""
    by: str = ""
    of: str = ""
    assume: str = ""


_SAMPLES = 6
_BREAKS = {f"break-{suit.plural}": suit for suit in SUITS}  # choices of chart
_QUESTIONS = {  # about North-South's longest suit
    "How a suit breaks": _Question(by="break-{suit}", of="ew", assume="ns {suit} = {fit}"),
    "Does the queen drop?": _Question(
        "(west has Q{s} and west {suit} <= 2) or (east has Q{s} and east {suit} <= 2)",
        assume="ns {suit} = {fit} and ew has Q{s}",
    ),
    "The chance of a fit": _Question("ns fit 8+", by="fit", of="ns"),
    "How often each opening comes": _Question(by="opening"),
}


def view() -> str:
    form = Form(by="hcp", vul="None")
    _apply(form, form.values.pop("example", ""))
    answer = (
        _answer(form) if not form.is_draft and ("condition" in form.values or form.text("auction")) else {}
    )
    examples = [*_QUESTIONS, *(name for name, condition in KINDS.items() if condition)]
    breaks = {choice: f"How the {suit.plural} break" for choice, suit in _BREAKS.items()}
    return form.page(
        "odds", facts=list(FACTS.values()), breaks=breaks, ranges=ranges, examples=examples, **answer
    )


def _apply(form: Form, example: str) -> None:
    """Fill the form with an example's question, keeping all that the player has said."""
    if example in KINDS:
        condition = f"north ({KINDS[example]})" if form.has_any(TABLE_FIELDS) else KINDS[example]
        form.values.update(_Question(condition, by="hcp")._asdict())
    if not (question := _QUESTIONS.get(example)):
        return
    if question.by != "opening":
        _seat_own_hand(form)
    if question.assume:
        table, fit = form.table(), None
        with form.reading("answer"):
            if not form.errors:
                fit = QUESTIONS.run(lambda: likely_fit(table, lacking_queen="queen" in example))
        if not fit:
            return
        words = {"suit": fit.suit.plural, "s": fit.suit.letter, "fit": fit.cards}
        question = _Question(*(text.format(**words) for text in question))
    form.values.update(question._asdict())


def _seat_own_hand(form: Form) -> bool:
    """Give South a whole hand that was typed among the cards that are elsewhere. Says whether there was one."""
    with suppress(BridgeError):
        if not form.text("south").strip() and read_hand(form.text("gone")):
            form.values.update(south=form.text("gone"), gone="")
            return True
    return False


def _answer(form: Form) -> Context:
    table, condition, by = form.table(), form.text("condition"), form.text("by")
    with form.reading("condition"):
        table.condition([condition], "condition")
    if form.has_any(["assume"]):
        table = table._replace(given=[*table.given, form.text("assume")])
        with form.reading("assume"):
            table.condition([form.text("assume")], "assume")
    with form.reading("gone"):
        gone = read_cards(form.text("gone"))
        known_cards(None, gone)
    if not (form.errors or condition.strip() or by or table.auction):
        form.errors["condition"] = "type a condition, or choose a question"
    if form.errors:
        return {}
    of_deal = table._replace(given=[*table.given, condition]).names_seats()
    whose = form.text("of") or ("north" if of_deal else "")
    splits = [f"{whose} {by}"] if by else []
    if broken := _BREAKS.get(by):
        seat, side = ("north", "ns") if form.text("of") in ("north", "south", "ns") else ("west", "ew")
        splits = [f"{seat} {broken.plural}", f"{side} {broken.plural}"]
    request = OddsRequest(table, condition, splits, gone=gone, samples=_SAMPLES)
    notes = list[str]()
    listener = queues.listener(notes)
    if len(gone) in (11, 12, 14, 15):
        notes.append(f"That is {len(gone)} cards, and a hand has 13: is one mistyped?")
    with form.reading("condition"):
        try:
            return QUESTIONS.run(lambda: odds(request, listener))._asdict() | {
                "notes": notes,
                "broken": broken,
            }
        except LooseCardsError:
            if _seat_own_hand(form):
                return _answer(form)
            form.errors["gone"] = (
                "this is for a question on one hand; at the table, give these cards to a seat"
            )
    return {}
