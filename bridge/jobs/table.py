"""The one description of the table, which the requests for odds, deals and a hand's worth all hold."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bridge.cards import Suit
from bridge.conditions.grammar import ConditionError
from bridge.conditions.meaning import Language
from bridge.conditions.measures import Side
from bridge.conditions.tree import ALWAYS, Condition, Group, measures, seats_in
from bridge.conditions.words import doubt, in_words
from bridge.deal import Seat, Vulnerability
from bridge.jobs.cut_ranges import cut_ranges
from bridge.jobs.listener import Listener, reading
from bridge.odds.table import Table
from bridge.systems.files import USUAL_SYSTEM
from bridge.systems.openings import System, language, read_system


def said_back(label: str, texts: Iterable[str], listener: Listener, seats: Side = ()) -> list[str]:
    """A line of plain words for each typed condition, which has been read; one that needs brackets gets a note."""
    typed = [text for text in texts if text.strip()]
    for warning in filter(None, map(doubt, typed)):
        listener.note(warning)
    return [f"{label}: {in_words(text, seats)}" for text in typed]


class TableRequest(NamedTuple):
    """What the user says is known, as typed."""

    wishes: Mapping[Seat, Sequence[str]] = {}  # each is that seat's hand, or a condition on it
    given: Sequence[str] = ()  # any other conditions
    trump: Suit | None = None
    system: str | None = None  # a name or a file
    their_system: str | None = None  # East-West's, if it is not the same
    auction: str | None = None
    dealer: Seat | None = None  # who made the auction's first call
    vulnerable: Vulnerability | None = None

    def language(self, *, of_deal: bool | None = None) -> Language:
        return language(self.trump, system=self.system, their_system=self.their_system, of_deal=of_deal)

    def openings(self) -> System:
        return read_system(self.system or USUAL_SYSTEM, self.language())

    def condition(self, texts: Iterable[str], field: str, *, of_deal: bool | None = None) -> Condition:
        """All the texts of a field as one condition, read with this table's trump and system."""
        words = self.language(of_deal=of_deal)
        with reading(field, ConditionError):
            parts = tuple(map(words.condition, texts))
        return Group(True, parts) if parts else ALWAYS

    def names_seats(self) -> bool:
        """Whether it describes a whole deal, and not just one hand."""
        named = seats_in(measures(self.condition(self.given, "given")))
        return bool(self.wishes or named or self.auction is not None)

    def understood(self, table: Table, listener: Listener) -> list[str]:
        """A line for each condition on a table that was read from this request, with a note on any in doubt."""
        lines = [
            line for seat, text in table.wished for line in said_back("Given", [text], listener, (seat,))
        ]
        lines += said_back("Given", self.given, listener)
        for note in cut_ranges(table):
            listener.note(note)
        for place in table.interpreted.meanings if table.interpreted else ():
            assert table.interpreted
            call, seat = table.interpreted.auction.calls[place], table.interpreted.auction.seat(place)
            lines += said_back(f"Given by {call.symbol}", [call.explanation], listener, (seat,))
        return lines

    def read(self, listener: Listener, *, for_lead: bool = False) -> Table:
        words = self.language()
        with reading("given", ConditionError):
            table = Table(self.wishes, self.given, words, self.vulnerable or Vulnerability.NONE)
        if self.auction is not None:
            with reading("auction"):
                table.add_auction(
                    self.auction, self.dealer, self.system, self.their_system, for_lead=for_lead
                )
        for note in table.notes:
            listener.note(note)
        return table
