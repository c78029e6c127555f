"""`bridgehand boards`: count every hand in files of deals."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

from bridge.cli.options import Parser, checked
from bridge.cli.progress import reading
from bridge.cli.records import explanations, write_json, write_text
from bridge.cli.terminal import Faults, stdin_bytes, warn
from bridge.deal import Deal, read_seat
from bridge.errors import quote
from bridge.formats import pbn
from bridge.formats.files import FORMATS, read_deals, short_name
from bridge.formats.link import is_link
from bridge.formats.records import read_board
from bridge.reports.boards import Board, counted, fields, rows
from bridge.reports.sheets import write_csv
from bridge.rules import Method


def run(arguments: list[str]) -> int:
    parser = Parser(
        "boards",
        "Count every hand in PBN, LIN, RBN, dealing-machine or text files, or in BBO handviewer links.",
        "--format pbn writes the deals alone: no names, auction or play. Nothing is ever downloaded.",
    )
    parser.add_argument("files", nargs="+", metavar="FILE|LINK", help="- is standard input")
    parser.add_counting(["hcp"])
    parser.add_argument(
        "--board", metavar="N", help="only this board (the Nth deal, where they have no numbers)"
    )
    parser.add_argument("--from", dest="source", type=str.lower, choices=FORMATS, help="the files' format")
    parser.add_argument(
        "--first", type=checked(read_seat), metavar="SEAT", help="whose hand is first, if unnamed"
    )
    parser.add_argument("--tricks", action="store_true", help="add the tricks that each side can expect")
    parser.add_argument("--summary", action="store_true", help="say whether the boards look fairly dealt")
    parser.add_format("table", "csv", "json", "pbn", "html")
    options = parser.read(arguments)
    methods, where = parser.methods(options), parser.where(options)
    if options.summary and (where or options.format not in ("table", "csv", "json")):
        parser.error("--summary judges all the boards, as a table, csv or json")
    if options.tricks and (options.summary or options.format == "pbn"):
        parser.error("--tricks has no place in a summary or in pbn")

    faults = Faults()
    deals: Iterable[tuple[str, Deal]] = (
        pair for file in options.files for pair in _deals(file, options, faults)
    )
    if options.board:
        deals = _only(options.board, deals, faults)
    if options.summary:
        from bridge.cli.summary import write_summary

        write_summary((deal for _, deal in deals), options.format)
    elif options.format == "pbn":
        write_text(pbn.write(_noting_x(board.deal for board in counted(deals, [], where))))
    elif options.format == "html":
        from bridge.web.papers import record
        from bridge.web.rendering import single_file

        faults.kept = []
        deals = list(deals)  # the verdict and the faults come before the boards
        title = ", ".join(
            short_name(Path(name).name) for name in options.files if name != "-" and not is_link(name)
        )
        boards = counted(deals, methods, where, tricks=options.tricks)
        paper = record(title, boards, methods, (deal for _, deal in deals), faults.kept)
        write_text(single_file("record", **paper))
    else:
        _write(counted(deals, methods, where, tricks=options.tricks), methods, options)
    return faults.status


def _deals(name: str, options: Namespace, faults: Faults) -> Iterator[tuple[str, Deal]]:
    label = short_name(name)
    with ExitStack() as opened:
        try:
            source: IO[Any] | str = name
            if name == "-":
                if sys.stdin.isatty():
                    warn("Paste the deals, then press Ctrl-D.")
                source = opened.enter_context(reading(stdin_bytes(), label))
            elif not is_link(name):
                source = opened.enter_context(reading(opened.enter_context(open(name, "rb")), label))
            for deal in read_deals(
                source,
                format=options.source,
                first=options.first,
                on_error=faults,
                on_note=lambda note: warn(f"{label}: {note}"),
            ):
                yield name, deal
        except OSError as error:
            faults(f"{label}: {error.strerror}")


def _only(board: str, deals: Iterable[tuple[str, Deal]], faults: Faults) -> Iterator[tuple[str, Deal]]:
    wanted, found = read_board(board), False
    for name, deal in deals:
        if wanted == (deal.position if deal.board is None else deal.board):
            found = True
            yield name, deal
    if not found:
        faults(f"there is no board {quote(board)}")


def _noting_x(deals: Iterable[Deal]) -> Iterator[Deal]:
    for deal in deals:
        if any(hand and hand._small for hand in deal.hands):
            warn(f"deal {deal.position}: PBN has no x, so each is written as the lowest free card")
        yield deal


def _write(boards: Iterable[Board], methods: list[Method], options: Namespace) -> None:
    if options.format == "table":
        from bridge.cli.compass import show_boards

        show_boards(boards, methods, explain=options.explain, name_files=len(options.files) > 1)
        return
    names = fields(methods, tricks=options.tricks)
    found = rows(boards, methods, warn, for_sheet=options.format == "csv")
    if options.format == "csv":
        write_csv(sys.stdout, names, (row for _, row in found))
    else:
        write_json(
            dict(zip(names, row, strict=True))
            | (
                {"explanations": explanations(methods, hand) if len(hand) == 13 else {}}
                if options.explain
                else {}
            )
            for hand, row in found
        )
