"""`bridgehand boards`: count every hand in files of deals."""

import io
import os
import re
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack
from glob import glob
from typing import IO, Any

from bridge.cli.options import Parser, argument_type
from bridge.cli.output import writing
from bridge.cli.progress import reading
from bridge.cli.terminal import END_OF_INPUT, Faults, stdin_bytes, warn
from bridge.cli.writers import WRITERS, Job, Named, add_record, prepared
from bridge.deal import Board, Deal, read_seat
from bridge.errors import quote
from bridge.formats.bbo.link import is_link
from bridge.formats.files import DealError, read_boards, short_name
from bridge.formats.found import read_board
from bridge.formats.registry import FORMATS
from bridge.formats.writing import WRITABLE
from bridge.reports.boards import counted, marking, renumbered


def run(arguments: list[str]) -> int:
    parser = Parser(
        "boards",
        "Count, solve, print or convert the deals in PBN, LIN, machine, spreadsheet or text files, or BBO links.",
        "examples:\n  bridgehand boards club.pbn --solve -o record.html\n"
        "  bridgehand boards a.lin b.lin --renumber -o set.dup",
    )
    parser.add_argument("files", nargs="+", metavar="FILE|LINK", help="- is standard input")
    parser.add_counting(["hcp"])
    parser.add_argument(
        "--board", action="append", metavar="1-16,20", help="only these; by position, if unnumbered"
    )
    parser.add_argument("--renumber", action="store_true", help="number the boards from 1, as one set")
    parser.add_argument("--from", dest="source", type=str.lower, choices=FORMATS, help="the files' format")
    parser.add_argument(
        "--first", type=argument_type(read_seat), metavar="SEAT", help="whose hand is first, if unnamed"
    )
    parser.add_argument("--tricks", action="store_true", help="estimate the tricks that each side can expect")
    parser.add_argument("--dd", action="store_true", help="show the file's own double-dummy results and par")
    add_record(parser)
    parser.add_argument("--keep", action="store_true", help="in PBN, keep every tag, section and comment")
    parser.add_argument(
        "--no-verdict", action="store_true", help="leave the fairness verdict off a hand record"
    )
    parser.add_argument("--summary", action="store_true", help="say whether the boards look fairly dealt")
    parser.add_format(*WRITERS)
    options = parser.read(arguments)
    methods, where = parser.methods(options), _where(parser, options)
    if options.summary and (where or options.format not in ("table", "csv", "json")):
        parser.error("--summary judges all the boards, as a table, csv or json")
    if options.tricks and (options.summary or options.format in WRITABLE):
        parser.error("--tricks has no place in a summary or in a file of deals")
    if options.summary and (options.solve or options.dd or options.seats):
        parser.error("--solve, --dd and --seats have no place in a summary")
    if options.keep and options.format not in WRITABLE:
        parser.error("--keep is for a file of deals, such as --format pbn")

    files, faults = [name for pattern in options.files for name in _expanded(pattern)], Faults()
    boards: Named = (pair for name in files for pair in _boards(name, options, faults))
    if options.board:
        boards = _only(options.board, boards, faults)
    judged: list[Board] = []
    if options.format == "html":  # the faults come before the boards
        faults.kept = []
        boards = list(boards)
        judged = [] if options.no_verdict else [board for _, board in boards]
    if where and (options.solve or options.renumber or options.seats):  # which come after the choice
        boards = ((each.file, each.board) for each in counted(boards, [], where))
    if options.renumber:
        boards = renumbered(boards)
    with writing(options, faults, files):
        if options.summary:
            from bridge.cli.summary import write_summary

            write_summary((board.deal for _, board in faults.answers(boards)), options.format)
        else:
            found = counted(
                prepared(boards, options), methods, None if options.seats else where, tricks=options.tricks
            )
            found = faults.answers(found, chosen=bool(where))
            WRITERS[options.format](Job(found, methods, options, len(files) > 1, judged, faults.kept or ()))
    return faults.status


def _where(parser: Parser, options: Namespace) -> Callable[[list[Deal]], list[list[bool]]] | None:
    if not options.where:
        return None
    from bridge.cli.table import read_all, words_of
    from bridge.conditions.tree import measures, seats_in

    condition = read_all(parser, words_of(options), options.where)
    if seats_in(measures(condition)):  # then every part must say whose it is
        condition = read_all(parser, words_of(options, of_deal=True), options.where)
    return marking(condition)


def _expanded(pattern: str) -> list[str]:
    """Windows' shells leave *.pbn to the program."""
    return [pattern] if os.path.exists(pattern) or is_link(pattern) else sorted(glob(pattern)) or [pattern]


def _boards(name: str, options: Namespace, faults: Faults) -> Named:
    label = short_name(name)
    with ExitStack() as opened:
        try:
            source: IO[Any] | str = name
            if name == "-":
                source = stdin_bytes()  # type: ignore[assignment]
                if sys.stdin.isatty():
                    warn(f"Paste the deals, then press {END_OF_INPUT}.")
                    source = io.BytesIO(stdin_bytes().read())  # so that one press ends it
            elif not is_link(name):
                source = opened.enter_context(reading(name))
            for board in read_boards(
                source,
                format=options.source,
                first=options.first,
                on_error=lambda error: faults(DealError(error.args[0], name, error.line, error.board)),
                on_note=lambda note: warn(f"{label}: {note}"),
            ):
                yield name, board
        except OSError as error:
            faults(f"{label}: {error.strerror}")


def _only(choices: list[str], boards: Named, faults: Faults) -> Named:
    wanted = {
        part.strip(): False for choice in choices for part in choice.split(",") if part.strip()
    }  # and whether found
    ends = {text: re.fullmatch(r"(\d{1,9}) *[-–] *(\d{1,9})", text) for text in wanted}
    for name, board in boards:
        number = board.deal.position if board.deal.board is None else board.deal.board
        met = [
            text
            for text, span in ends.items()
            if number == read_board(text)
            or (span and isinstance(number, int) and int(span[1]) <= number <= int(span[2]))
        ]
        if met or number in choices:
            wanted |= dict.fromkeys(met or wanted, True)
            yield name, board
    for text, is_found in wanted.items():
        if not is_found:
            faults(f"there is no board {quote(text)}")
