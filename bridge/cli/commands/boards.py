"""`bridgehand boards`: count every hand in files of deals."""

import io
import os
import re
import sys
from argparse import Namespace
from contextlib import ExitStack
from glob import glob
from typing import BinaryIO

from bridge.board import Board
from bridge.cli.options import Parser, argument_type
from bridge.cli.output import writing
from bridge.cli.progress import reading
from bridge.cli.terminal import END_OF_INPUT, Faults, warn
from bridge.cli.writers import WRITERS, Output, add_record, record_request
from bridge.deal import read_seat
from bridge.errors import quote
from bridge.formats.bbo.link import is_link
from bridge.formats.files import DealError, read_boards, short_name
from bridge.formats.found import read_board
from bridge.formats.registry import FORMATS
from bridge.formats.writing import WRITABLE
from bridge.jobs.boards import BoardsRequest, prepare_boards
from bridge.reports.boards import Marking, Named, marking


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
    with writing(options, faults, files):
        if options.summary:
            from bridge.cli.summary import write_summary

            write_summary((board.deal for _, board in faults.answers(boards)), options.format)
        else:
            request = record_request(boards, methods, options)._replace(
                where=where, renumber=options.renumber
            )
            _write(request, options, faults, name_files=len(files) > 1)
    return faults.status


def _write(request: BoardsRequest, options: Namespace, faults: Faults, *, name_files: bool) -> None:
    judged: list[Board] = []
    if options.format == "html":  # the faults come before the boards
        faults.kept = []
        request = request._replace(boards=list(request.boards))
        judged = [] if options.no_verdict else [board for _, board in request.boards]
    found = faults.answers(prepare_boards(request), chosen=bool(options.where))
    WRITERS[options.format](Output(found, request.methods, options, name_files, judged, faults.kept or ()))


def _where(parser: Parser, options: Namespace) -> Marking | None:
    if not options.where:
        return None
    from bridge.cli.table import slips_as_usage
    from bridge.jobs.table import TableRequest

    table = TableRequest(given=options.where, trump=options.trump, system=options.system)
    with slips_as_usage(parser):  # if one part names a seat, every part must
        return marking(table.condition(options.where, "where", of_deal=table.names_seats() or None))


def _expanded(pattern: str) -> list[str]:
    """The files that a pattern names, since Windows' shells leave *.pbn to the program."""
    return [pattern] if os.path.exists(pattern) or is_link(pattern) else sorted(glob(pattern)) or [pattern]


def _boards(name: str, options: Namespace, faults: Faults) -> Named:
    label = short_name(name)
    with ExitStack() as opened:
        try:
            source: BinaryIO | str = name
            if name == "-":
                source = sys.stdin.buffer
                if sys.stdin.isatty():
                    warn(f"Paste the deals, then press {END_OF_INPUT}.")
                    source = io.BytesIO(source.read())  # so that one press ends it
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
    """The boards that --board names, each by its number or label, or in a span such as 1-16."""
    parts = filter(None, map(str.strip, ",".join(choices).split(",")))
    wanted = dict.fromkeys(parts, False)  # and whether each is found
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
