"""What happened at the tables: as rows for programs, and as a traveller for people."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bridge.auction import Auction
from bridge.board import Board, Result
from bridge.cards import Card
from bridge.contracts import STRAINS
from bridge.deal import SEATS, SIDES
from bridge.errors import listing, printable
from bridge.play import CARD_NAMES
from bridge.reports.boards import Counted
from bridge.reports.csv_writing import as_text
from bridge.reports.wording import card_text

_FIELDS = (
    *("file", "deal", "board", "dealer", "vulnerable", "room", "north", "east", "south", "west"),
    *("ns-pair", "ew-pair", "auction", "contract", "declarer", "tricks", "score", "lead", "adjusted"),
)
_DD_FIELDS = "dd-tricks", "par"
_LEAD_FIELDS = "lead-tricks", "leads"
_FIGURES = "Tricks", "N-S score"  # a traveller's columns that are set to the right


class Traveller(NamedTuple):
    """A board's results as text, without the columns that no table fills."""

    heading: list[str]
    rows: list[list[str]]
    figures: list[int]  # the places of the columns that hold numbers
    auctions: list[tuple[str, Auction]]  # each with words that say whose it is


def fields(*, dd: bool, leads: bool) -> list[str]:
    return [*_FIELDS, *(_DD_FIELDS if dd else ()), *(_LEAD_FIELDS if leads else ())]


def rows(boards: Iterable[Counted], *, for_sheet: bool, dd: bool, leads: bool) -> Iterator[list[object]]:
    """Each table's `fields`, with None for whatever is unknown."""

    def text(words: str) -> str | None:
        return (as_text(words) if for_sheet else words) or None

    for each in boards:
        deal, par = each.deal, each.board.par
        label = text(deal.board) if isinstance(deal.board, str) else deal.board
        for result in each.results:
            auction, contract, lead = result.auction, result.contract, result.lead
            dealer = auction.dealer if auction else deal.dealer
            yield [
                *(text(each.file), deal.position, label, dealer and dealer.letter, deal.vulnerable),
                *map(text, (result.room, *result.players, *result.pairs)),
                text(" ".join(auction.calls)) if auction else None,
                "Pass" if result.passed_out else contract and contract.name,
                *(result.declarer and result.declarer.letter, result.tricks, result.score),
                lead and CARD_NAMES[lead],
                text(result.adjusted),
                *((_double_dummy(each.board, result), par.score if par else None) if dd else ()),
                *(_after_leads(each, result) if leads else ()),
            ]


def _double_dummy(board: Board, result: Result) -> int | None:
    """The tricks that this declarer takes in this strain, with perfect play."""
    if board.tricks and result.contract and result.declarer:
        return board.tricks[result.declarer.value][STRAINS.index(result.contract.strain)]
    return None


def _after_leads(board: Counted, result: Result) -> tuple[int | None, str | None]:
    """Declarer's double-dummy tricks after the real lead; and after every lead, as in "SK:10 S4:11"."""
    if not (
        result.contract
        and result.declarer
        and (tricks := board.leads.get((result.declarer, result.contract.strain)))
    ):
        return None, None
    return tricks.get(result.lead) if result.lead else None, " ".join(
        f"{CARD_NAMES[card]}:{each}" for card, each in tricks.items()
    )


def lead_tables(board: Counted) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """For each declarer and strain: a caption, and each number of tricks with the leads that give it."""
    for (declarer, strain), tricks in board.leads.items():
        own = [
            each
            for each in board.results
            if each.contract and (each.declarer, each.contract.strain) == (declarer, strain)
        ]
        contracts = listing(sorted({each.contract.symbol for each in own if each.contract}))
        led = {each.lead for each in own}
        caption = f"Double-dummy tricks in {contracts} by {declarer}, after each lead"
        yield (
            caption + " (* was led)" * bool(led & tricks.keys()),
            [
                (str(number), _marked([card for card, each in tricks.items() if each == number], led))
                for number in sorted(set(tricks.values()))
            ],
        )


def _marked(cards: Sequence[Card], led: Container[Card | None]) -> str:
    return "  ".join(
        f"{suit.symbol} {' '.join(card.value + '*' * (card in led) for card in own)}"
        for suit, own in groupby(cards, lambda card: card.suit)
    )


def traveller(results: Sequence[Result]) -> Traveller:
    lines = [_line(result) for result in results]
    captions = [line["Room"] for line in lines]
    has_auctions = any(result.auction for result in results)
    if has_auctions and len(lines) > 1 and len(set(filter(None, captions))) < len(lines):  # no room tells
        lines = [{"#": str(number)} | line for number, line in enumerate(lines, 1)]
        captions = [f"#{line['#']}" for line in lines]
    heading = [name for name in (lines[0] if lines else ()) if any(line[name] for line in lines)]
    return Traveller(
        heading,
        [[line[name] for name in heading] for line in lines],
        [place for place, name in enumerate(heading) if name in _FIGURES],
        [(caption, each.auction) for caption, each in zip(captions, results, strict=True) if each.auction],
    )


def _line(result: Result) -> dict[str, str]:
    contract, lead = result.contract, result.lead
    is_blank = result._replace(room="", players=Result().players, pairs=Result().pairs) == Result()
    return {
        "Room": printable(result.room),
        **{side: _pair(result, side, number) for side, number in zip(SIDES, result.pairs, strict=True)},
        "Contract": "Pass" if result.passed_out else contract.symbol if contract else "Not played" * is_blank,
        "By": result.declarer.letter if result.declarer else "",
        "Lead": card_text(lead) if lead else "",
        "Tricks": "" if result.tricks is None else str(result.tricks),
        "N-S score": "" if result.score is None else f"{result.score:+}" if result.score else "0",
        "Adjusted": printable(result.adjusted),
    }


def _pair(result: Result, side: str, number: str) -> str:
    """A pair's number and names, as far as they are known."""
    names = [name for seat, name in zip(SEATS, result.players, strict=True) if seat in SIDES[side]]
    both = " & ".join(name or "?" for name in names) if any(names) else ""
    return printable(f"{number} {both}".strip())
