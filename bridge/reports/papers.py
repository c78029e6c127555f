"""What goes on a hand record, on the page and in a file alike."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from bridge.deal import Deal
from bridge.errors import BridgeError
from bridge.odds.fairness import fairness
from bridge.reports.boards import Counted
from bridge.rules import Method

WORKSHEET_HANDS = 12  # one page


def record(
    title: str,
    boards: Iterable[Counted],
    methods: Sequence[Method],
    judged: Iterable[Deal] = (),
    faults: Sequence[str] = (),
    notes: Sequence[str] = (),
) -> dict[str, Any]:
    verdict = None
    with suppress(BridgeError):  # no deal is whole
        verdict = fairness(judged)
    return {
        "title": title or "Hand record",
        "notes": notes,
        "boards": boards,
        "methods": methods,
        "fairness": verdict,
        "faults": faults,
    }
