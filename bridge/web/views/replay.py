"""The Replay view: a played board, one card at a time. The address holds the deal, the cards and the place."""

import re

from bridge.auction import Auction
from bridge.board import Result
from bridge.cards import Card, card_numbers
from bridge.contracts import Contract
from bridge.deal import Deal
from bridge.errors import BridgeError, quote
from bridge.formats.pbn.games import read_deal_string
from bridge.hand import Hand
from bridge.play import checked, read_card
from bridge.reports.replay import step
from bridge.tricks.solved_cards import PlayedDeal, declarers_tricks
from bridge.tricks.solver import has_solver
from bridge.web.form import Context, Form
from bridge.web.queues import QUESTIONS
from bridge.worth.reviews.card_verdicts import Kind


def view() -> str:
    form, shown = Form(at="0"), Context()
    form.values["at"] = form.values.pop("to", form.text("at"))
    with form.reading("answer"):
        shown = _answer(form)
    return form.page("replay", **shown)


def _answer(form: Form) -> Context:
    if not form.text("deal"):
        raise BridgeError("to replay a board, load its file in Boards or Review, and choose “Replay” there")
    deal, contract = Deal(read_deal_string(form.text("deal"))), Contract(form.text("contract"))
    hands = [hand.bits for hand in deal.hands if isinstance(hand, Hand)]
    if len(hands) < 4 or not contract.declarer:
        raise BridgeError("a replay needs four whole hands, and a contract with its declarer")
    result = checked(Result(contract=contract, play=tuple(map(_card, form.text("play").split()))), deal)
    if result.faults:
        raise BridgeError(result.faults[0])
    played = PlayedDeal(hands, contract, card_numbers(result.play))
    place = min(form.number("at", 0, 52), len(played.play))
    marks = {
        int(at): Kind(kind) for at, kind in re.findall(rf"(\d\d?)({'|'.join(Kind)})", form.text("marks"))
    }
    tricks = QUESTIONS.run(lambda: _solved(played.up_to(place))) if has_solver() and place < 52 else []
    return {
        "contract": contract,
        "auction": Auction(form.text("auction"), form.text("dealer")) if form.text("auction") else None,
        "step": step(
            played, place, tricks, marks, form.number("tricks", 0, 13) if form.text("tricks") else None
        ),
    }


def _card(word: str) -> Card:
    if not (card := read_card(word)):
        raise BridgeError(f"{quote(word)} is not a card")
    return card


def _solved(deal: PlayedDeal) -> list[int]:
    return list(declarers_tricks([deal])[0].tolist())
