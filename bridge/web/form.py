"""What the views share: the fields of a request, with the error beside each."""

import re
import secrets
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

from flask import request
from jinja2 import FileSystemLoader

from bridge.cards import Suit, read_suit
from bridge.conditions.meaning import Language
from bridge.deal import SEATS, Seat, Vulnerability, read_seat, vulnerability
from bridge.errors import BridgeError, Remedied, Remedy, quote
from bridge.jobs.table import TableRequest
from bridge.methods import declared, method_names
from bridge.odds.table import Table
from bridge.play import CARD_NAMES
from bridge.reports import auctions
from bridge.reports.rendering import FOLDER, TEMPLATES
from bridge.systems.files import EXPERT, USUAL_SYSTEM, is_shipped, system_files
from bridge.systems.openings import read_system
from bridge.web.box import Box, read_box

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
TABLE_FIELDS = (*(seat.name.lower() for seat in SEATS), "given", "auction")
CARD_FIELDS = "system", "their_system"
Context = dict[str, object]  # what a template is given
_REMEDIES = {  # the page can offer none of the others
    Remedy.NAME_FIRST_SEAT: "“First hand” changes that",
    Remedy.NAME_DEALER: "choose the “Dealer”",
    Remedy.RENUMBER: "tick “Number the boards from 1”",
}
_PAGES = TEMPLATES.overlay(loader=FileSystemLoader([Path(__file__).with_name("templates"), FOLDER]))
_PAGES.globals.update(method_names=method_names, CARD_NAMES=CARD_NAMES, auction_words=auctions)


def render(template: str, **context: object) -> str:
    return _PAGES.get_template(f"{template}.html").render(context)


def worded(message: BridgeError | str) -> str:
    """An error or a note, with any remedy in the page's own words."""
    advice = message.args[0] if isinstance(message, BridgeError) else message
    if not isinstance(advice, Remedied):
        return str(message)
    return f"{advice.cause}; {_REMEDIES[advice.remedy]}" if advice.remedy in _REMEDIES else advice.cause


class Form:
    """The fields of a request, and the first error in each."""

    def __init__(self, **defaults: str) -> None:
        self._defaults, self.values = defaults, defaults | request.values.to_dict()
        self.errors: dict[str, str] = {}
        self._box: Box | None = None
        self.is_draft = bool(self.text("draft"))  # the form is still being filled in, so it gets no answer

    def text(self, field: str) -> str:
        return self.values.get(field, "")

    def has_any(self, fields: Collection[str]) -> bool:
        return any(self.text(field).strip() for field in fields)

    def address(self, **changes: str) -> str:
        """The address of this very screen, with whatever the view has chosen, such as a seed."""
        values = (self.values | changes).items()
        query = urlencode(
            {
                name: text
                for name, text in values
                if (text != self._defaults.get(name, "") or name == "condition")
                and (request.method != "POST" or name in CARD_FIELDS)
            }
        )
        return f"{request.path}?{query}" if query else request.path

    @contextmanager
    def reading(self, field: str) -> Iterator[None]:
        """A BridgeError inside ends the block, and is shown beside this field, or the one that it names."""
        try:
            yield
        except BridgeError as error:
            self.errors.setdefault(error.field or field, worded(error))

    def move_errors(self, unshown: Collection[str], field: str) -> None:
        """Errors that name fields which this view lacks go beside one that it has."""
        for name in self.errors.keys() & unshown:
            self.errors.setdefault(field, self.errors.pop(name))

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
        """The name of a shipped system that has openings."""
        return self._system("system") or USUAL_SYSTEM

    def their_system(self) -> str | None:
        return self._system("their_system", EXPERT)

    def card(self) -> dict[str, str]:
        """The systems that the address names."""
        return {name: self.text(name) for name in CARD_FIELDS if self.text(name)}

    def _system(self, field: str, *others: str) -> str | None:
        """A shipped system with any conventions, or one of `others`. Never a file: an address may not read the disk."""
        with self.reading(field):
            if (name := self.text(field)) and name not in others:
                if not is_shipped(name):
                    raise BridgeError(f"there is no system {quote(name)}")
                system_files(name)  # refuses an unknown convention
            return name or None
        return None

    @property
    def by_board(self) -> bool:
        """Whether the dealer and the vulnerability may be left to each board's number."""
        return "vul" not in self._defaults

    def _dealer(self) -> Seat | None:
        with self.reading("dealer"):
            if self.text("dealer"):
                seat = read_seat(self.text("dealer"))
                self.values["dealer"] = seat.letter  # as its menu spells it
                return seat
        return None

    def _vulnerable(self) -> Vulnerability | None:
        with self.reading("vul"):
            if self.text("vul"):
                vulnerable = vulnerability(self.text("vul"))
                self.values["vul"] = str(vulnerable)  # as its menu spells it
                return vulnerable
        return None

    def box(self) -> Box:
        if not self._box:
            view = self.text("view") if self.text("part") else str(request.endpoint)
            self._box = read_box(self.text("auction"), self._dealer(), view)
            if self._box.slip:
                self.errors.setdefault("auction", worded(self._box.slip))
        return self._box

    def bidding(self) -> TableRequest:
        """What the bidding box's fields say, with the systems and trumps that the calls are read by."""
        has_calls = bool(self.text("auction").strip())
        return TableRequest(
            trump=self.trump(),
            system=self._system("system", EXPERT) or USUAL_SYSTEM,
            their_system=self.their_system(),
            auction=self.text("auction") if has_calls else None,
            dealer=self.box().dealer,
            vulnerable=self._vulnerable(),
        )

    def table(self) -> TableRequest:
        """What the table's fields say. Each is read alone, so that its mistake is shown beside it."""
        wishes = {seat: [text] for seat in SEATS if (text := self.text(seat.name.lower()).strip())}
        given = [self.text("given")] if self.text("given").strip() else []
        table = self.bidding()._replace(wishes=wishes, given=given)
        for seat, wish in wishes.items():
            with self.reading(seat.name.lower()):
                Table({seat: wish}, (), table.language())
        with self.reading("given"):
            table.condition(given, "given", of_deal=bool(wishes) or None)
        return table

    def page(self, template: str, **context: object) -> str:
        return render(
            template, form=self, declared=list(declared()), kinds=KINDS, openings=_OPENINGS, **context
        )


_OPENINGS = sorted(
    read_system(USUAL_SYSTEM, Language()).names, key=lambda call: (call[0], "CDHSN".find(call[1]))
)
