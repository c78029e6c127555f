"""`bridgehand deal`: hands and boards to order."""

import re
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

import numpy as np

from bridge.batch import dotted
from bridge.cli.options import CONDITION_HELP, Parser, whole_number
from bridge.cli.progress import progress
from bridge.cli.records import write_text
from bridge.cli.terminal import warn
from bridge.deal import SEATS, Deal
from bridge.errors import BridgeError, quote
from bridge.formats import lin, pbn
from bridge.formats.typed import read_hand
from bridge.hand import Hand
from bridge.methods import method
from bridge.odds import Hands
from bridge.odds.dealing import deals

_AT_ONCE = 1 << 18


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
    parser.add_argument("-n", type=whole_number, default=1, help="how many (default: 1)")
    parser.add_argument("--seed", type=whole_number, metavar="K", help="the same seed gives the same hands")
    for seat in SEATS:
        parser.add_argument(
            f"--{seat.name.lower()}", metavar="WISH", help=f"a condition or a fixed hand for {seat}"
        )
    parser.add_trump()
    parser.add_argument("--format", choices=("table", "pbn", "lin"), help="for whole deals (default: table)")
    options = parser.read(arguments)
    condition = parser.condition(options.condition, options.trump)
    given = {seat: text for seat in SEATS if (text := getattr(options, seat.name.lower())) is not None}
    wishes = {seat: _wish(parser, text, options) for seat, text in given.items()}
    if condition and (wishes or options.format):
        parser.error('whole deals take a condition for each seat, as in --south "hcp 15-17"')

    with progress("Dealing", options.n) as advance:
        if wishes or options.format:
            _write_deals(
                _counting(islice(deals(wishes, options.trump, options.seed), options.n), advance), options
            )
            return 0
        hands, chance = Hands(condition, trump=options.trump), np.random.default_rng(options.seed)
        for done in range(0, options.n, _AT_ONCE):
            texts = dotted(hands.sample(min(_AT_ONCE, options.n - done), chance))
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


def _write_deals(boards: Iterator[Deal], options: Namespace) -> None:
    first = list(islice(boards, 1))  # seats that cannot be met fail here, before anything is written
    if options.format in ("pbn", "lin"):
        write_text((pbn if options.format == "pbn" else lin).write(chain(first, boards)))
        return
    from bridge.cli.compass import show_boards
    from bridge.reports.boards import counted

    methods = [method("hcp")]
    show_boards((board for deal in chain(first, boards) for board in counted([("", deal)], methods)), methods)
