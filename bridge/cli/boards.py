"""`bridgehand boards`: count every hand in files of deals."""

import io
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from glob import glob
from pathlib import Path
from typing import IO, Any

from bridge.cli.options import Parser, argument_type
from bridge.cli.output import writing
from bridge.cli.progress import reading
from bridge.cli.terminal import END_OF_INPUT, Faults, stdin_bytes, warn
from bridge.cli.writers import FILES, WRITERS, Job
from bridge.deal import Board, Deal, read_seat
from bridge.errors import quote
from bridge.formats.files import DealError, read_boards, short_name
from bridge.formats.link import is_link
from bridge.formats.records import read_board
from bridge.formats.registry import FORMATS
from bridge.reports.boards import counted, marking

Named = Iterable[tuple[str, Board]]  # each with the name of its file


def run(arguments: list[str]) -> int:
    parser = Parser(
        "boards",
        "Count every hand in PBN, LIN, RBN, dealing-machine or text files, or in BBO handviewer links.",
        "--format pbn writes the deals alone: no names, auction or play. Nothing is ever downloaded.",
    )
    parser.add_argument("files", nargs="+", metavar="FILE|LINK", help="- is standard input")
    parser.add_counting(["hcp"])
    parser.add_argument(
        "--board",
        action="append",
        metavar="N",
        help="only this board (the Nth deal, where they have no numbers)",
    )
    parser.add_argument("--from", dest="source", type=str.lower, choices=FORMATS, help="the files' format")
    parser.add_argument(
        "--first", type=argument_type(read_seat), metavar="SEAT", help="whose hand is first, if unnamed"
    )
    parser.add_argument("--tricks", action="store_true", help="add the tricks that each side can expect")
    parser.add_argument("--summary", action="store_true", help="say whether the boards look fairly dealt")
    parser.add_format(*WRITERS)
    options = parser.read(arguments)
    methods, where = parser.methods(options), _where(parser, options)
    if options.summary and (where or options.format not in ("table", "csv", "json")):
        parser.error("--summary judges all the boards, as a table, csv or json")
    if options.tricks and (options.summary or options.format in FILES):
        parser.error(f"--tricks has no place in a summary or in {' or '.join(FILES)}")

    files, faults = [name for pattern in options.files for name in _expanded(pattern)], Faults()
    boards: Named = (pair for name in files for pair in _boards(name, options, faults))
    if options.board:
        boards = _only(options.board, boards, faults)
    judged: list[Deal] = []
    if options.format == "html":  # the verdict and the faults come before the boards
        faults.kept = []
        boards = list(boards)
        judged = [board.deal for _, board in boards]
    on_disk = [name for name in files if name != "-" and not is_link(name)]
    with writing(options, faults, files):
        if options.summary:
            from bridge.cli.summary import write_summary

            write_summary((board.deal for _, board in boards), options.format)
        else:
            title = ", ".join(short_name(Path(name).name) for name in on_disk)
            found = counted(boards, methods, where, tricks=options.tricks)
            job = Job(
                found,
                methods,
                options.tricks,
                options.explain,
                len(files) > 1,
                title,
                judged,
                faults.kept or (),
            )
            WRITERS[options.format](job)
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


def _only(wanted: list[str], boards: Named, faults: Faults) -> Named:
    numbers, found = list(map(read_board, wanted)), set()
    for name, board in boards:
        if (number := board.deal.position if board.deal.board is None else board.deal.board) in numbers:
            found.add(number)
            yield name, board
    for text in wanted:
        if read_board(text) not in found:
            faults(f"there is no board {quote(text)}")
