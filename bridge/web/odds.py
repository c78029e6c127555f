"""The Odds view."""

from typing import Any

from bridge.batch import unpack
from bridge.formats.typed import read_cards
from bridge.methods.facts import FACTS, measure
from bridge.odds import Hands
from bridge.web.form import Form, heavy

_SAMPLES = 6


def view() -> str:
    form = Form(by="hcp")
    trump = form.trump()
    with form.reading("by"):
        by = measure(form.text("by"), trump)
    with form.reading("gone"):
        gone = read_cards(form.text("gone"))
    answer: dict[str, Any] = {}
    if "condition" in form.values and not form.errors:
        with form.reading("condition"), heavy():
            hands = Hands(form.text("condition"), gone=gone, trump=trump)
            answer = {"hands": hands, "by": by, "gone": gone, "spread": {}}
            if hands.count:
                answer["samples"] = unpack(hands.sample(_SAMPLES))
                with form.reading("by"):  # the chart may be too much work, where the chance was not
                    answer["spread"] = hands.distribution(by)
    return form.page("odds", facts=FACTS.values(), **answer)
