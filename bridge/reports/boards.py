"""Deals with their counts, as rows and as the parts of a hand record."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from bridge.auction import Auction
from bridge.board import Board, Named, Result
from bridge.cards import Card, CardSet
from bridge.contracts import STRAINS, Outlook, Strain
from bridge.deal import SEAT_NAMES, SEATS, SIDES, Deal, Seat
from bridge.errors import BridgeError, printable, quote
from bridge.formats.tabular.headings import DD_FIELDS, FIELDS
from bridge.hand import Hand
from bridge.reports.counts import ARRAYS_FROM, counts, together
from bridge.reports.csv_writing import as_text
from bridge.reports.wording import notes, row_notes
from bridge.rules import Method

if TYPE_CHECKING:
    from bridge.conditions.tree import Condition

_TRICK_FIELDS = [f"tricks-{strain}" for strain in STRAINS]
Marking = Callable[[list[Deal]], list[list[bool]]]  # for each deal and seat, whether it meets a condition


class Counted(NamedTuple):
    """A board, with all that was worked out about it."""

    file: str
    board: Board
    counts: Sequence[Sequence[float] | None]  # by seat, then by method; None for anything but a whole hand
    matching: Sequence[bool] | None = None  # by seat, if only some meet a condition
    tricks: Sequence[Sequence[Outlook] | None] = ()  # by declarer, if asked for
    results: Sequence[Result] = ()  # by table, if asked for
    leads: Mapping[tuple[Seat, Strain], Mapping[Card, int]] = {}  # if asked for: as `after_leads` gives them

    @property
    def deal(self) -> Deal:
        return self.board.deal

    @property
    def title(self) -> str:
        return (
            f"Deal {self.deal.position}" if self.deal.board is None else printable(f"Board {self.deal.board}")
        )

    @property
    def conditions(self) -> list[str]:
        dealer, vulnerable = self.deal.dealer, self.deal.vulnerable
        said = dealer and f"{dealer} deals", vulnerable and f"{vulnerable.words} vulnerable"
        return [words for words in said if words]

    def totals(self, methods: Sequence[Method]) -> dict[str, Sequence[float]]:
        """The counts of each whole hand, then the sums of each side that has two."""
        seats = {str(seat): counts for seat, counts in zip(SEATS, self.counts, strict=True) if counts}
        pairs = {side: [self.counts[seat.value] for seat in seats] for side, seats in SIDES.items()}
        return seats | {
            side: list(map(together, methods, one, other))
            for side, (one, other) in pairs.items()
            if one and other
        }

    def prospects(self) -> dict[str, list[Outlook]]:
        """Each known side's estimates, with its better declarer in each strain."""
        pairs = {
            side: [self.tricks[seat.value] for seat in seats] for side, seats in SIDES.items() if self.tricks
        }
        return {side: list(map(max, one, other)) for side, (one, other) in pairs.items() if one and other}

    def notes(self, methods: Sequence[Method]) -> list[str]:
        hands = zip(SEATS, self.deal.hands, strict=True)
        return [
            f"{seat}: {note}"
            for seat, hand in hands
            if isinstance(hand, Hand)
            for note in notes(hand, methods)
        ]


def counted(
    deals: Named,
    methods: Sequence[Method],
    where: Marking | None = None,
    *,
    tricks: bool = False,
    at_once: int = ARRAYS_FROM,
) -> Iterator[Counted]:
    """Each deal with its counts; with `where`, only those in which some seat meets the condition."""
    deals = iter(deals)
    while group := list(islice(deals, at_once)):
        hands = [hand for _, each in group for hand in each.deal.hands if isinstance(hand, Hand)]
        values = iter(counts(methods, hands))
        passed = iter(where([each.deal for _, each in group]) if where else ())
        boards = []
        for file, given in group:
            whole = [isinstance(hand, Hand) for hand in given.deal.hands]
            matching = next(passed) if where else None
            board = Counted(file, given, [next(values) if each else None for each in whole])
            if matching is None or any(matching):
                boards.append(
                    board if matching is None or all(matching) else board._replace(matching=matching)
                )
        yield from _with_tricks(boards) if tricks else boards


def teachers_key(boards: Iterable[Counted]) -> list[tuple[str, Auction]]:
    """Each board's auction, under its title and any contract."""
    auctions = ((board, each.auction) for board in boards for each in board.board.results if each.auction)
    return [
        (
            f"{board.title}: {final.symbol} by {final.declarer}"
            if (final := auction.contract)
            else board.title,
            auction,
        )
        for board, auction in auctions
    ]


def read_seats(text: str) -> list[Seat]:
    words = re.findall(r"NORTH|EAST|SOUTH|WEST|[^\s,/-]", text.upper())
    if not words or not set(words) <= set(SEAT_NAMES):
        raise BridgeError(f"{quote(text)} is not a list of seats; write one such as NS or W")
    return [SEAT_NAMES[word] for word in words]


def marking(condition: "Condition") -> Marking:
    """A test of which whole hands meet a condition. One that names seats is met by all four or by none."""
    import numpy as np

    from bridge.conditions.tree import measures, meeting, seats_in

    named = [seat.value for seat in seats_in(measures(condition))]

    def seats_meeting(deals: list[Deal]) -> list[list[bool]]:
        bits = np.array(
            [[hand.bits if isinstance(hand, Hand) else 0 for hand in deal.hands] for deal in deals], np.uint64
        )
        if named:
            met = (meeting(condition, bits) & bits[:, named].all(axis=1)).repeat(4)
        else:
            met = meeting(condition, bits.ravel()) & (bits.ravel() > 0)
        found: list[list[bool]] = met.reshape(-1, 4).tolist()
        return found

    return seats_meeting


def _with_tricks(boards: list[Counted]) -> Iterator[Counted]:
    from bridge.reports.contracts import by_seat

    for board, tricks in zip(boards, by_seat([board.deal for board in boards]), strict=True):
        yield board._replace(tricks=tricks)


def fields(methods: Sequence[Method], *, tricks: bool, dd: bool) -> list[str]:
    return [
        *FIELDS,
        *(each.name for each in methods),
        *(_TRICK_FIELDS if tricks else ()),
        *(DD_FIELDS if dd else ()),
    ]


def rows(
    boards: Iterable[Counted],
    methods: Sequence[Method],
    on_note: Callable[[str], object],
    *,
    for_sheet: bool,
    dd: bool,
) -> Iterator[tuple[CardSet, list[object]]]:
    """Each known hand, with its `fields`. The tricks are those with that hand as declarer."""
    text = as_text if for_sheet else str
    blank, note = [None] * len(methods), row_notes(methods, on_note)
    for board in boards:
        deal = board.deal
        label = text(deal.board) if isinstance(deal.board, str) else deal.board
        title = board.title
        start = text(board.file), deal.position, label, deal.dealer and deal.dealer.letter, deal.vulnerable
        for seat, hand, values, wanted in zip(
            "NESW", deal.hands, board.counts, board.matching or [True] * 4, strict=True
        ):
            if wanted and hand is not None:
                if values:
                    note(hand, f"{title}, {seat}")
                row = [*start, seat, hand.dotted, *(values or blank)]
                if board.tricks:
                    strains = board.tricks["NESW".index(seat)]
                    row += [each.tricks for each in strains] if strains else [None] * len(_TRICK_FIELDS)
                if dd:
                    table, par = board.board.tricks, board.board.par
                    row += table["NESW".index(seat)] if table else [None] * len(STRAINS)
                    row += [par.score, "; ".join(par.contracts) or None] if par else [None, None]
                yield hand, row
