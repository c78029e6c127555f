"""What the views share: the fields of a request, with the error beside each."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Semaphore
from typing import Any

from flask import request
from jinja2 import FileSystemLoader

from bridge.cards import Suit, read_suit
from bridge.errors import BridgeError
from bridge.methods import declared
from bridge.reports.rendering import FOLDER, TEMPLATES

HEAVY_REQUESTS = 4  # at once; the server has more threads than this, so the Count view always finds one
_admitted, _running = Semaphore(HEAVY_REQUESTS), Semaphore(2)

KINDS = {
    "Any hand": "",
    "A minimum opening": "hcp 12-14",
    "A strong notrump": "hcp 15-17 and balanced",
    "A weak two in spades": "hcp 6-10 and spades = 6 and hcp(spades) 5+",
    "A spade raise": "hcp 6-12 and spades 3-5",
    "A singleton or void": "shortest <= 1",
    "A seven-card suit": "longest 7+",
    "A powerhouse": "hcp 22+",
}
_PAGES = TEMPLATES.overlay(loader=FileSystemLoader([Path(__file__).with_name("templates"), FOLDER]))


def render(template: str, **context: Any) -> str:
    return _PAGES.get_template(f"{template}.html").render(context)


class Form:
    def __init__(self, **defaults: str) -> None:
        self.values = defaults | request.values.to_dict()
        self.errors: dict[str, str] = {}

    def text(self, field: str) -> str:
        return self.values.get(field, "")

    @contextmanager
    def reading(self, field: str) -> Iterator[None]:
        """A BridgeError inside ends the block, and is shown beside this field."""
        try:
            yield
        except BridgeError as error:
            self.errors.setdefault(field, str(error))

    def trump(self) -> Suit | None:
        with self.reading("trump"):
            return read_suit(self.text("trump")) if self.text("trump") else None
        return None

    def page(self, template: str, **context: Any) -> str:
        return render(template, form=self, declared=list(declared()), kinds=KINDS, **context)


@contextmanager
def heavy() -> Iterator[None]:
    """For work that may take seconds."""
    if not _admitted.acquire(blocking=False):
        raise BridgeError("BridgeHand is still busy with earlier questions; try again in a moment")
    try:
        with _running:
            yield
    finally:
        _admitted.release()
