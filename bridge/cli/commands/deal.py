"""`bridgehand deal`: hands and boards to order."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np

from bridge.batch import dotted, unpack
from bridge.cli.options import CONDITION_HELP, Parser, argument_type, whole_number
from bridge.cli.output import writing
from bridge.cli.progress import progress
from bridge.cli.table import add_table, read_all, read_table, unquoted, wishes, words_of
from bridge.cli.terminal import Faults
from bridge.cli.writers import WRITERS, Job, add_record, prepared
from bridge.conditions.tree import measures, seats_in
from bridge.deal import Board, Deal, read_seat
from bridge.errors import BridgeError
from bridge.formats.found import vulnerability
from bridge.formats.pbn.games import TO_ORDER
from bridge.formats.writing import WRITABLE
from bridge.odds import Hands
from bridge.reports.boards import counted
from bridge.rules import Method

_AT_ONCE = 1 << 18
_WORKSHEET_LIMIT = 10_000


def run(arguments: list[str]) -> int:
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
    add_table(parser)
    parser.add_argument(
        "--dealer", type=argument_type(read_seat), metavar="SEAT", help="default: by board number"
    )
    parser.add_argument(
        "--vul", type=argument_type(vulnerability), help="None, NS, EW or All; default: by board number"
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
    options = parser.read(arguments)
    if options.first_board == 0:
        parser.error("boards are numbered from 1")
    text, words = unquoted(options.condition), words_of(options)
    of_deal = seats_in(measures(read_all(parser, words, [text, *(options.given or ())])))
    numbered = (
        options.dealer
        or options.vul
        or options.first_board
        or options.rotate
        or options.solve
        or options.seats
    )
    whole = (
        of_deal
        or numbered
        or wishes(options)
        or options.format not in (None, "html", *(["csv"] if text else []))
    )
    options.given = [each for each in (text, *(options.given or ())) if each]
    if text and whole and not of_deal:
        parser.error('whole deals take a condition for each seat, as in --south "hcp 15-17"')
    if options.method and (options.format in WRITABLE or not (whole or options.format == "html")):
        parser.error(
            "-m has no counts to show here; use --format html for a worksheet, or table for whole deals"
        )
    methods = parser.named_methods(options.method or ["hcp"], options.trump)
    count = 1 if options.n is None else options.n
    rng = np.random.default_rng(options.seed)
    with writing(options, Faults()):
        if whole:
            table = read_table(parser, options)
            dealt = table.boards(
                count, rng, options.first_board or 1, options.dealer, options.vul, rotate=options.rotate
            )
            tags = (TO_ORDER,) if wishes(options) or options.given else ()
            boards = iter(
                prepared((("", Board(deal, tags)) for deal in _with_progress(dealt, count)), options)
            )
            first = list(islice(boards, 1))  # seats that cannot be met fail here, before anything is written
            shown = [] if options.format in WRITABLE else methods
            found = (each for board in chain(first, boards) for each in counted([board], shown))
            WRITERS[options.format or "table"](Job(found, methods, options))
        elif options.format == "html":
            _write_worksheet(_hands(options), methods, options)
        else:
            hands = _hands(options)
            sys.stdout.write("hand\n" if options.format else "")
            with progress("Dealing", count) as advance:
                for done in range(0, count, _AT_ONCE):
                    print("\n".join(texts := dotted(hands.sample(min(_AT_ONCE, count - done), rng))))
                    advance(len(texts))
    return 0


def _hands(options: Namespace) -> Hands:
    condition = (
        options.given[0] if len(options.given) == 1 else " and ".join(f"({each})" for each in options.given)
    )
    return Hands(condition, trump=options.trump, system=options.system)


def _with_progress(deals: Iterable[Deal], count: int) -> Iterator[Deal]:
    with progress("Dealing", count) as advance:
        for deal in deals:
            advance(1)
            yield deal


def _write_worksheet(hands: Hands, methods: list[Method], options: Namespace) -> None:
    from bridge.reports.papers import WORKSHEET_HANDS
    from bridge.reports.rendering import single_file

    count = WORKSHEET_HANDS if options.n is None else options.n
    if count > _WORKSHEET_LIMIT:
        raise BridgeError(f"a worksheet holds at most {_WORKSHEET_LIMIT:,} hands")
    drawn = unpack(hands.sample(count, options.seed))
    sys.stdout.writelines(
        single_file(
            "worksheet", title=options.title or "Worksheet", methods=methods, system=None, hands=drawn
        )
    )
