"""`bridgehand deal`: hands and boards to order."""

import re
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

import numpy as np

from bridge.batch import dotted, unpack
from bridge.cli.compass import show_boards
from bridge.cli.options import CONDITION_HELP, Parser, whole_number
from bridge.cli.progress import progress
from bridge.cli.records import write_text
from bridge.cli.terminal import warn
from bridge.deal import SEATS, Deal
from bridge.errors import BridgeError, quote
from bridge.formats import lin, pbn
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
            f"--{seat.name.lower()}", metavar="WISH", help=f"a condition or a fixed hand for {seat}"
        )
    parser.add_trump()
    parser.add_argument(
        "-m", "--method", action="append", metavar="A,B", help="for table and html (default: hcp)"
    )
    parser.add_argument(
        "--format",
        choices=("table", "pbn", "lin", "html"),
        help="for whole deals (default: table); html with no seat is a worksheet",
    )
    options = parser.read(arguments)
    condition = parser.condition(options.condition, options.trump)
    given = {seat: text for seat in SEATS if (text := getattr(options, seat.name.lower())) is not None}
    wishes = {seat: _wish(parser, text, options) for seat, text in given.items()}
    whole = wishes or options.format not in (None, "html")
    if condition and whole:
        parser.error('whole deals take a condition for each seat, as in --south "hcp 15-17"')
    if options.method and (options.format in ("pbn", "lin") or not (wishes or options.format)):
        parser.error("-m needs --format html or table")
    methods = parser.named_methods(options.method or ["hcp"], options.trump)
    if options.format == "html" and not whole:
        _write_worksheet(Hands(condition, trump=options.trump), methods, options)
        return 0

    count = 1 if options.n is None else options.n
    with progress("Dealing", count) as advance:
        if whole:
            boards = islice(deals(wishes, options.trump, options.seed), count)
            _write_deals(_counting(boards, advance), methods, options.format)
            return 0
        hands, chance = Hands(condition, trump=options.trump), np.random.default_rng(options.seed)
        for done in range(0, count, _AT_ONCE):
            texts = dotted(hands.sample(min(_AT_ONCE, count - done), chance))
            print("\n".join(texts))
            advance(len(texts))
    return 0


def _wish(parser: Parser, text: str, options: Namespace) -> str | Hand:
    try:
        hand = read_hand(text)
    except BridgeError as error:
        if re.fullmatch(r"(?i)[akqjtxshdc\d\W]+", text) and not re.match(r"(?i)\W*(has|cccc)\b", text):
            raise type(error)(f"{quote(text.strip())}: {error}") from None
        return parser.condition([text], options.trump)
    if hand._small:
        warn(f"{hand.dotted}: each x is dealt as the lowest free card of its suit")
    return hand


def _counting(boards: Iterable[Deal], advance: Callable[[int], None]) -> Iterator[Deal]:
    for deal in boards:
        advance(1)
        yield deal


def _write_deals(dealt: Iterator[Deal], methods: list[Method], form: str | None) -> None:
    first = list(islice(dealt, 1))  # seats that cannot be met fail here, before anything is written
    dealt = chain(first, dealt)
    boards = (board for deal in dealt for board in counted([("", deal)], methods))
    if form in ("pbn", "lin"):
        write_text((pbn if form == "pbn" else lin).write(dealt))
    elif form == "html":
        from bridge.web.papers import record
        from bridge.web.rendering import single_file

        write_text(single_file("record", **record("", boards, methods)))
    else:
        show_boards(boards, methods)


def _write_worksheet(hands: Hands, methods: list[Method], options: Namespace) -> None:
    from bridge.web.papers import WORKSHEET_HANDS
    from bridge.web.rendering import single_file

    count = WORKSHEET_HANDS if options.n is None else options.n
    if count > _WORKSHEET_LIMIT:
        raise BridgeError(f"a worksheet holds at most {_WORKSHEET_LIMIT:,} hands")
    drawn = unpack(hands.sample(count, options.seed))
    write_text(single_file("worksheet", title="Worksheet", methods=methods, hands=drawn))
