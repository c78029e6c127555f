"""`bridgehand deal`: hands and boards to order. It writes one of three things:

deal "hcp 15-17"                  single hands, one a line
deal "hcp 15-17" --format html    a worksheet of single hands
deal --south "hcp 15-17"          boards, in any format
"""

import sys
from argparse import Namespace
from collections.abc import Iterator
from itertools import chain, islice
from typing import TypeVar

from bridge.batch import dotted, unpack
from bridge.cli.options import CONDITION_HELP, Parser, whole_number
from bridge.cli.output import writing
from bridge.cli.progress import SHELL
from bridge.cli.table import add_table, slips_as_usage, table_of, unquoted
from bridge.cli.terminal import Faults
from bridge.cli.writers import WRITERS, Output, add_record, record_request
from bridge.errors import BridgeError
from bridge.formats.writing import WRITABLE
from bridge.jobs.boards import prepare_boards
from bridge.jobs.deal import DealRequest, deal_boards, deal_hands
from bridge.rules import Method

T = TypeVar("T")
_WORKSHEET_LIMIT = 10_000  # hands
_BOARD_FLAGS = (
    "auction",
    "dealer",
    "vul",
    "first_board",
    "rotate",
    "solve",
    "seats",
)  # any of these asks for boards


def run(arguments: list[str]) -> int:
    parser = _parser()
    options = parser.read(arguments)
    if options.first_board == 0:
        parser.error("boards are numbered from 1")
    condition = unquoted(options.condition)
    options.given = [text for text in (condition, *(options.given or ())) if text]
    table = table_of(options)
    with slips_as_usage(parser):
        given_names_seats = table._replace(wishes={}, auction=None).names_seats()

    hand_formats = (None, "html", "csv") if condition else (None, "html")
    has_board_flag = any(getattr(options, flag) for flag in _BOARD_FLAGS)
    wants_boards = given_names_seats or table.wishes or has_board_flag or options.format not in hand_formats
    if wants_boards and condition and not given_names_seats:
        parser.error('whole deals take a condition for each seat, as in --south "hcp 15-17"')
    shows_counts = options.format not in WRITABLE if wants_boards else options.format == "html"
    if options.method and not shows_counts:
        parser.error(
            "-m has no counts to show here; use --format html for a worksheet, or table for whole deals"
        )
    methods = parser.named_methods(options.method or ["hcp"], options.trump) if shows_counts else []

    count, first_board = 1 if options.n is None else options.n, options.first_board or 1
    request = DealRequest(table, count, options.seed, first_board, options.rotate)
    with writing(options, Faults()), slips_as_usage(parser):
        if wants_boards:
            _write_boards(request, methods, options)
        elif options.format == "html":
            _write_worksheet(request, methods, options)
        else:
            _write_hands(request, heading="hand\n" if options.format == "csv" else "")
    return 0


def _parser() -> Parser:
    parser = Parser(
        "deal",
        "Draw hands uniformly from those that meet a condition, however rare; or with seats, whole deals.\n"
        "For practice and study, not for dealing tournaments.",
        CONDITION_HELP,
    )
    parser.add_argument(
        "condition", nargs="*", metavar="CONDITION", help="for single hands, printed one a line"
    )
    parser.add_argument("-n", type=whole_number, help="how many (default: 1, or a page of a worksheet)")
    parser.add_argument("--seed", type=whole_number, metavar="K", help="the same seed gives the same hands")
    add_table(
        parser, dealer_help="default: by board number, or as the auction has it", usual_vul="by board number"
    )
    parser.add_argument("--first-board", type=whole_number, metavar="N", help="default: 1")
    parser.add_argument("--rotate", action="store_true", help="move the wished hands round with the dealer")
    parser.add_argument(
        "-m", "--method", action="append", metavar="A,B", help="for table and html (default: hcp)"
    )
    add_record(parser)
    parser.add_format(
        None, *WRITERS, help="for whole deals (default: table); html with no seat is a worksheet"
    )
    return parser


def _started(results: Iterator[T]) -> Iterator[T]:
    """The same results, with the first already dealt: what cannot be met fails before a heading is written."""
    return chain(list(islice(results, 1)), results)


def _write_boards(request: DealRequest, methods: list[Method], options: Namespace) -> None:
    dealt = (("", board) for board in deal_boards(request, SHELL))
    found = prepare_boards(record_request(dealt, methods, options)._replace(at_once=1))  # each may be slow
    WRITERS[options.format or "table"](Output(_started(found), methods, options))


def _write_hands(request: DealRequest, heading: str) -> None:
    arrays = _started(deal_hands(request, SHELL))
    sys.stdout.write(heading)
    for bits in arrays:
        print("\n".join(dotted(bits)))


def _write_worksheet(request: DealRequest, methods: list[Method], options: Namespace) -> None:
    from bridge.reports.papers import WORKSHEET_HANDS
    from bridge.reports.rendering import single_file

    count = WORKSHEET_HANDS if options.n is None else options.n
    if count > _WORKSHEET_LIMIT:
        raise BridgeError(f"a worksheet holds at most {_WORKSHEET_LIMIT:,} hands")
    hands = [hand for bits in deal_hands(request._replace(size=count), SHELL) for hand in unpack(bits)]
    title = options.title or "Worksheet"
    sys.stdout.writelines(single_file("worksheet", title=title, methods=methods, system=None, hands=hands))
