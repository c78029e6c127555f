"""What the views share: the fields of a request, with the error beside each."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from flask import request
from jinja2 import FileSystemLoader

from bridge.cards import Suit, read_suit
from bridge.conditions.meaning import Language
from bridge.conditions.systems import SHIPPED, USUAL_SYSTEM, language, read_system
from bridge.deal import SEATS
from bridge.errors import BridgeError, quote
from bridge.methods import declared, method_names
from bridge.odds.table import Table
from bridge.reports.rendering import FOLDER, TEMPLATES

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
TABLE_FIELDS = (*(seat.name.lower() for seat in SEATS), "given")
_FOR_THE_PAGE = {  # advice in messages that is meant for the shell
    "--first SEAT changes that": "“First hand” changes that",
    "use --renumber": "tick “Number the boards from 1”",
    "; leave it out with --board": "",
    '; "bridgehand methods" lists them': "",
}
_PAGES = TEMPLATES.overlay(loader=FileSystemLoader([Path(__file__).with_name("templates"), FOLDER]))
_PAGES.globals["method_names"] = method_names


def render(template: str, **context: Any) -> str:
    return _PAGES.get_template(f"{template}.html").render(context)


def for_the_page(message: object) -> str:
    text = str(message)
    for shell, page in _FOR_THE_PAGE.items():
        text = text.replace(shell, page)
    return text


class Form:
    def __init__(self, **defaults: str) -> None:
        self._defaults, self.values = defaults, defaults | request.values.to_dict()
        self.errors: dict[str, str] = {}

    def text(self, field: str) -> str:
        return self.values.get(field, "")

    def address(self, **changes: str) -> str:
        """That of this very screen, with whatever the view has chosen, such as a seed."""
        values = (self.values | changes).items()
        query = urlencode(
            {
                name: text
                for name, text in values
                if text != self._defaults.get(name, "") or name == "condition"
            }
        )
        return f"{request.path}?{query}" if query and request.method != "POST" else request.path

    @contextmanager
    def reading(self, field: str) -> Iterator[None]:
        """A BridgeError inside ends the block, and is shown beside this field."""
        try:
            yield
        except BridgeError as error:
            self.errors.setdefault(field, for_the_page(error))

    def number(self, field: str, least: int, most: int) -> int:
        with self.reading(field):
            text = self.text(field).strip()
            if not re.fullmatch("[0-9]{1,9}", text) or not least <= int(text) <= most:
                raise BridgeError(f"give a whole number from {least} to {most}")
            return int(text)
        return least

    def seed(self) -> int:
        if not re.fullmatch("[0-9]{1,9}", self.text("seed")):
            self.values["seed"] = str(secrets.randbelow(10**9))
        return int(self.text("seed"))

    def trump(self) -> Suit | None:
        with self.reading("trump"):
            return read_suit(self.text("trump")) if self.text("trump") else None
        return None

    def system(self) -> str:
        """Never a file, which would let an address read the disk."""
        if (name := self.text("system") or USUAL_SYSTEM) not in SHIPPED:
            self.errors["system"] = f"there is no system {quote(name)}"
        return name if name in SHIPPED else USUAL_SYSTEM

    def language(self, of_deal: bool | None = None) -> Language:
        return language(self.trump(), system=self.system(), of_deal=of_deal)

    def table(self) -> Table | None:
        """Each field is read alone first, so that its mistake is shown beside it."""
        words, wishes = self.language(of_deal=True), {}
        for seat in SEATS:
            if text := self.text(seat.name.lower()).strip():
                with self.reading(seat.name.lower()):
                    Table({seat: [text]}, (), words)
                    wishes[seat] = [text]
        with self.reading("given"):
            words.condition(self.text("given"))
        with self.reading("answer"):
            return None if self.errors else Table(wishes, [self.text("given")], words)
        return None

    def page(self, template: str, **context: Any) -> str:
        return render(
            template, form=self, declared=list(declared()), kinds=KINDS, openings=_OPENINGS, **context
        )


_OPENINGS = sorted(
    read_system(USUAL_SYSTEM, Language()).names, key=lambda call: (call[0], "CDHSN".find(call[1]))
)
