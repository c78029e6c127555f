"""The boards of the files, links and standard input that a command names."""

import io
import os
import re
import sys
from argparse import Namespace
from contextlib import ExitStack
from glob import glob
from typing import BinaryIO

from bridge.board import Board, Named
from bridge.cli.options import Parser, argument_type
from bridge.cli.progress import reading
from bridge.cli.terminal import END_OF_INPUT, Faults, warn
from bridge.deal import read_seat
from bridge.errors import quote
from bridge.formats.bbo.link import is_link
from bridge.formats.files import DealError, read_boards, short_name
from bridge.formats.joining import joined
from bridge.formats.records import read_board
from bridge.formats.registry import FORMATS


def add_sources(parser: Parser, nargs: str = "+") -> None:
    """The arguments that say which boards to read, and how."""
    parser.add_argument("files", nargs=nargs, metavar="FILE|LINK", help="- is standard input")
    parser.add_argument(
        "--board", action="append", metavar="1-16,20", help="only these; by position, if unnumbered"
    )
    parser.add_argument("--from", dest="source", type=str.lower, choices=FORMATS, help="the files' format")
    parser.add_encoding()
    parser.add_argument(
        "--first", type=argument_type(read_seat), metavar="SEAT", help="whose hand is first, if unnamed"
    )


def named_files(options: Namespace) -> list[str]:
    return [name for pattern in options.files for name in _expanded(pattern)]


def chosen_boards(files: list[str], options: Namespace, faults: Faults, *, check_results: bool) -> Named:
    """The boards that the arguments of `add_sources` ask for, read only as they are taken."""
    return only_chosen(all_boards(files, options, faults, check_results=check_results), options, faults)


def all_boards(files: list[str], options: Namespace, faults: Faults, *, check_results: bool) -> Named:
    """With any results that have no hands joined to the hands of another file."""
    handless: dict[str, list[Board]] = {}
    keep = handless if check_results or files[1:] else None
    boards = (pair for name in files for pair in _boards(name, options, faults, check_results, keep))
    return joined(boards, handless, faults, warn, wait=len(files) > 1)


def only_chosen(boards: Named, options: Namespace, faults: Faults) -> Named:
    return _only(options.board, boards, faults) if options.board else boards


def _expanded(pattern: str) -> list[str]:
    """The files that a pattern names, since Windows' shells leave *.pbn to the program."""
    return [pattern] if os.path.exists(pattern) or is_link(pattern) else sorted(glob(pattern)) or [pattern]


def _boards(
    name: str,
    options: Namespace,
    faults: Faults,
    check_results: bool,
    handless: dict[str, list[Board]] | None,
) -> Named:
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
                check_results=check_results,
                encoding=options.encoding,
                on_handless=None
                if handless is None
                else lambda board: handless.setdefault(name, []).append(board),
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
