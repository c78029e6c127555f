"""Deals with their counts, as rows and as the parts of a hand record."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bridge.cards import CardSet
from bridge.deal import SEATS, SIDES, Deal
from bridge.errors import printable
from bridge.hand import Hand
from bridge.reports.counts import ARRAYS_FROM, counts
from bridge.reports.sheets import as_text
from bridge.reports.wording import x_note
from bridge.rules import Method

FIELDS = "file", "deal", "board", "dealer", "vulnerable", "seat", "hand"
_VULNERABLE = {"None": "None", "NS": "N-S", "EW": "E-W", "All": "Both"}


class Board(NamedTuple):
    file: str
    deal: Deal
    counts: Sequence[Sequence[float] | None]  # by seat, then by method; None for anything but a whole hand
    matching: Sequence[bool] | None = None  # by seat, if there is a condition to meet

    @property
    def title(self) -> str:
        return (
            f"Deal {self.deal.position}" if self.deal.board is None else printable(f"Board {self.deal.board}")
        )

    @property
    def conditions(self) -> list[str]:
        dealer, vulnerable = self.deal.dealer, self.deal.vulnerable
        return [f"{dealer} deals"] * bool(dealer) + (
            [f"{_VULNERABLE[vulnerable]} vulnerable"] if vulnerable else []
        )

    def totals(self, methods: Sequence[Method]) -> dict[str, list[float]]:
        """The sums of each side whose two hands are counted."""
        pairs = {side: [self.counts[seat.value] for seat in seats] for side, seats in SIDES.items()}
        return {
            side: [
                each._points(round((a + b) * each._scale))
                for each, a, b in zip(methods, one, other, strict=True)
            ]
            for side, (one, other) in pairs.items()
            if one and other
        }

    def notes(self, methods: Sequence[Method]) -> list[str]:
        hands = zip(SEATS, self.deal.hands, strict=True)
        return [
            f"{seat}: {note}"
            for seat, hand in hands
            if isinstance(hand, Hand) and (note := x_note(hand, methods))
        ]


def counted(
    deals: Iterable[tuple[str, Deal]],
    methods: Sequence[Method],
    where: Callable[[Sequence[CardSet]], Sequence[bool]] | None = None,
) -> Iterator[Board]:
    """Each deal with its counts; with `where`, only those in which some hand passes it."""
    deals = iter(deals)
    while group := list(islice(deals, ARRAYS_FROM)):
        hands = [hand for _, deal in group for hand in deal.hands if isinstance(hand, Hand)]
        values, passed = iter(counts(methods, hands)), iter(where(hands) if where else ())
        for file, deal in group:
            whole = [isinstance(hand, Hand) for hand in deal.hands]
            matching = [each and next(passed) for each in whole] if where else None
            board = Board(file, deal, [next(values) if each else None for each in whole], matching)
            if matching is None or any(matching):
                yield board


def rows(
    boards: Iterable[Board], methods: Sequence[Method], on_note: Callable[[str], object], *, for_sheet: bool
) -> Iterator[tuple[CardSet, list[object]]]:
    """Each known hand, with its FIELDS and then its counts."""
    text = as_text if for_sheet else str
    blank = [None] * len(methods)
    for board in boards:
        deal = board.deal
        label = text(deal.board) if isinstance(deal.board, str) else deal.board
        start = text(board.file), deal.position, label, deal.dealer and deal.dealer.letter, deal.vulnerable
        for seat, hand, values, wanted in zip(
            "NESW", deal.hands, board.counts, board.matching or [True] * 4, strict=True
        ):
            if wanted and hand is not None:
                if hand._small and values and (note := x_note(hand, methods)):
                    on_note(f"{board.title}, {seat}: {note}")
                yield hand, [*start, seat, hand.dotted, *(values or blank)]
