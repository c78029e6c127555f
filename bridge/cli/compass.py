"""Boards as compass diagrams, for people."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from bridge.board import Board, Result
from bridge.cli.display import aligned, show, show_paragraph, working
from bridge.contracts import STRAINS
from bridge.deal import SEATS, Seat
from bridge.formats.files import short_name
from bridge.hand import Hand
from bridge.reports.boards import Counted, teachers_key
from bridge.reports.travellers import lead_tables, traveller
from bridge.reports.wording import par_lines, suit_lines
from bridge.rules import Method


def show_boards(
    boards: Iterable[Counted], methods: Sequence[Method], *, explain: bool = False, name_files: bool = False
) -> None:
    file = None
    for board in boards:
        if file is not None:
            show("")
        if name_files and board.file != file:
            show(short_name(board.file), "", style="underline")
        file = board.file
        show_deal(board, *_counts(board, methods), *_solved(board.board), *_tricks(board))
        if board.results:
            show(*_traveller(board.results))
        for caption, rows in lead_tables(board):
            show("", f"  {caption}", *aligned((("", *row) for row in rows), right={1}))
        for seat, hand in zip(SEATS, board.deal.hands, strict=True):
            for each in methods if explain else ():
                if isinstance(hand, Hand):
                    show(f"  {seat}: {each.title} {each.value(hand)}", *working(each, hand))
        for note in board.notes(methods):
            show_paragraph(note)


def show_deal(board: Counted, *more: str) -> None:
    """Its heading and its hands, then any more lines."""
    show(" · ".join([board.title, *board.conditions]), style="bold")
    show(*_diagram(board), *more)


def show_key(boards: Iterable[Counted]) -> None:
    show("", "Teacher's key", style="underline")
    for caption, auction in teachers_key(boards):
        show("", caption, style="bold")
        show(*(f"  {line}" for line in str(auction).split("\n")))


def _diagram(board: Counted) -> list[str]:
    def block(seat: Seat) -> list[str]:
        hand = board.deal.hand(seat)
        mark = " (matches)" if board.matching and board.matching[seat.value] else ""
        return [f"{seat}{mark}", *suit_lines(hand)] if hand else []

    sides = zip_longest(block(Seat.WEST), block(Seat.EAST), fillvalue="")
    return [
        *(f"{'':16}{line}" for line in block(Seat.NORTH)),
        *(f"  {west:28}{east}".rstrip() for west, east in sides),
        *(f"{'':16}{line}" for line in block(Seat.SOUTH)),
    ]


def _counts(board: Counted, methods: Sequence[Method]) -> list[str]:
    found = board.totals(methods)
    rows = [
        ("", each.title, *(counts[place] for counts in found.values())) for place, each in enumerate(methods)
    ]
    return ["", *aligned([("", "", *found), *rows], right=range(2, 8))] if found else []


def _solved(board: Board) -> list[str]:
    lines = []
    if board.tricks:
        rows = [
            ("", seat, *("-" if each is None else each for each in row))
            for seat, row in zip(SEATS, board.tricks, strict=True)
        ]
        lines += _by_strain("Double-dummy", rows)
    if board.par:
        from bridge.reports.contracts import luck

        score, *contracts = par_lines(board.par)
        par = f"{score}: {', '.join(contracts)}" if contracts else score
        lines += ["", f"  {par}", f"  {luck(board)}".rstrip()]
    return lines


def _tricks(board: Counted) -> list[str]:
    if not (sides := board.prospects()):
        return []
    from bridge.reports.contracts import advice

    rows = [("", side, *(f"{row.tricks:.1f}" for row in rows), advice(rows)) for side, rows in sides.items()]
    return _by_strain("Estimated tricks", rows, "Best")


def _traveller(results: Sequence[Result]) -> list[str]:
    found = traveller(results)
    lines = ["", *aligned([found.heading, *found.rows], right=found.figures)] if found.heading else []
    for caption, auction in found.auctions:
        lines += ["", *filter(None, [caption]), *str(auction).split("\n")]
    return [f"  {line}".rstrip() for line in lines]


def _by_strain(title: str, rows: Iterable[Sequence[object]], *more_headings: str) -> list[str]:
    heading = "", title, *(strain.symbol for strain in STRAINS), *more_headings
    return ["", *aligned([heading, *rows], right=range(2, 7))]
