"""`bridgehand deal`: hands and boards to order."""

import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

import numpy as np

from bridge.batch import dotted, unpack
from bridge.cli.options import CONDITION_HELP, Parser, whole_number
from bridge.cli.output import writing
from bridge.cli.progress import progress
from bridge.cli.terminal import Faults, warn
from bridge.cli.writers import FILES, WRITERS, Job
from bridge.deal import SEATS, Board, Deal
from bridge.errors import BridgeError, quote
from bridge.formats.typed import read_hand
from bridge.hand import Hand
from bridge.odds import Hands
from bridge.odds.dealing import deals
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
    for seat in SEATS:
        parser.add_argument(
            f"--{seat.name.lower()}",
            action="append",
            metavar="WISH",
            help=f"a condition or a fixed hand for {seat}",
        )
    parser.add_trump()
    parser.add_argument(
        "-m", "--method", action="append", metavar="A,B", help="for table and html (default: hcp)"
    )
    parser.add_format(
        None, *WRITERS, help="for whole deals (default: table); html with no seat is a worksheet"
    )
    options = parser.read(arguments)
    condition = parser.condition(options.condition, options.trump)
    given = {seat: texts for seat in SEATS if (texts := getattr(options, seat.name.lower()))}
    wishes = {seat: _wish(parser, texts, options) for seat, texts in given.items()}
    whole = wishes or options.format not in (None, "html")
    if condition and whole:
        parser.error('whole deals take a condition for each seat, as in --south "hcp 15-17"')
    if options.method and (options.format in FILES or not (wishes or options.format)):
        parser.error(
            "-m has no counts to show here; use --format html for a worksheet, or table for whole deals"
        )
    methods = parser.named_methods(options.method or ["hcp"], options.trump)
    count = 1 if options.n is None else options.n
    with writing(options, Faults()), progress("Dealing", count) as advance:
        if whole:
            dealt = _counting(islice(deals(wishes, options.trump, options.seed), count), advance)
            first = list(islice(dealt, 1))  # seats that cannot be met fail here, before anything is written
            boards = (each for deal in chain(first, dealt) for each in counted([("", Board(deal))], methods))
            WRITERS[options.format or "table"](Job(boards, methods))
        elif options.format == "html":
            _write_worksheet(Hands(condition, trump=options.trump), methods, options)
        else:
            hands, rng = Hands(condition, trump=options.trump), np.random.default_rng(options.seed)
            for done in range(0, count, _AT_ONCE):
                texts = dotted(hands.sample(min(_AT_ONCE, count - done), rng))
                print("\n".join(texts))
                advance(len(texts))
    return 0


def _wish(parser: Parser, texts: list[str], options: Namespace) -> str | Hand:
    if len(texts) > 1:
        return parser.all_of(texts, options.trump)
    (text,) = texts
    try:
        hand = read_hand(text)
    except BridgeError as error:
        if re.fullmatch(r"(?i)[akqjtxshdc\d\W]+", text) and not re.match(r"(?i)\W*(has|cccc)\b", text):
            raise type(error)(f"{quote(text.strip())}: {error}") from None
        return parser.condition([text], options.trump)
    if hand.small:
        warn(f"{hand.dotted}: each x is dealt as the lowest free card of its suit")
    return hand


def _counting(boards: Iterable[Deal], advance: Callable[[int], None]) -> Iterator[Deal]:
    for deal in boards:
        advance(1)
        yield deal


def _write_worksheet(hands: Hands, methods: list[Method], options: Namespace) -> None:
    from bridge.reports.papers import WORKSHEET_HANDS
    from bridge.reports.rendering import single_file

    count = WORKSHEET_HANDS if options.n is None else options.n
    if count > _WORKSHEET_LIMIT:
        raise BridgeError(f"a worksheet holds at most {_WORKSHEET_LIMIT:,} hands")
    drawn = unpack(hands.sample(count, options.seed))
    sys.stdout.writelines(single_file("worksheet", title="Worksheet", methods=methods, hands=drawn))
