"""The Practice view, and its worksheet."""

import re
import unicodedata
from fractions import Fraction
from typing import Any

from bridge.batch import unpack
from bridge.errors import BridgeError, quote
from bridge.formats.typed import read_hand
from bridge.hand import Hand
from bridge.methods import method
from bridge.odds import Hands
from bridge.reports.papers import WORKSHEET_HANDS
from bridge.web.form import Form, heavy


def view() -> str:
    form = Form(method="hcp", trump="S")
    with form.reading("method"):
        chosen = method(form.text("method"), form.trump())
    if form.errors:
        return form.page("practice")
    if form.text("worksheet"):
        return form.page("practice", methods=[chosen], hands=_dealt(form, WORKSHEET_HANDS))

    right, asked = (
        int(text) if re.fullmatch("[0-9]{1,6}", text) else 0 for text in map(form.text, ("right", "asked"))
    )
    question: dict[str, Any] = {}
    if not form.text("hand"):
        for hand in _dealt(form, 1):
            question["hand"] = hand
    else:
        with form.reading("hand"):
            question["hand"] = hand = read_hand(form.text("hand"))
            if "answer" in form.values:
                with form.reading("answer"):
                    question["correct"] = _number(form.text("answer")) == chosen.value(hand)
                    right, asked = right + question["correct"], asked + 1
    return form.page("practice", method=chosen, right=right, asked=asked, **question)


def _dealt(form: Form, count: int) -> list[Hand]:
    with form.reading("condition"), heavy():
        hands = Hands(form.text("condition").strip() or form.text("kind"), trump=form.trump())
        return unpack(hands.sample(count))
    return []


def _number(text: str) -> float:
    """12, 12.5, 12,5, 12½ or 12 1/2."""
    spaced = re.sub("[¼-¾]", r" \g<0>", text)
    plain = unicodedata.normalize("NFKC", spaced).translate(str.maketrans(",⁄−", "./-"))
    found = re.fullmatch(r"([+-]?) *([0-9]{0,6}\.?[0-9]{1,6})?(?:(?:^| +)([0-9]/[1-9]))?", plain.strip())
    if not found or not (found[2] or found[3]):
        raise BridgeError(f"{quote(text)} is not a number; type one like 12 or 12.5")
    return float(Fraction(found[2] or 0) + Fraction(found[3] or 0)) * (-1 if found[1] == "-" else 1)
