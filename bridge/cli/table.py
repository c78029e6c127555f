"""The flags that describe the table for `odds`, `deal`, `worth` and `lead`."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from bridge.cli.operands import hands_in
from bridge.cli.options import Parser, argument_type, whole_number
from bridge.conditions.grammar import WHOSE
from bridge.deal import SEATS, read_seat, vulnerability
from bridge.errors import BridgeError
from bridge.jobs.table import TableRequest

_OTHER_NAMES = {WHOSE[name][0]: [f"--{name}"] for name in ("partner", "lho", "rho")}
_WHO_DEALT = "who made the first call written (default: so that South calls next)"


def add_table(parser: Parser, *, dealer_help: str = _WHO_DEALT, usual_vul: str = "None") -> None:
    for seat in SEATS:
        flags = f"--{seat.name.lower()}", *_OTHER_NAMES.get(seat, ())
        parser.add_argument(
            *flags, action="append", metavar="WISH", help=f"{seat}'s hand, or a condition on it"
        )
    parser.add_argument("--given", action="append", metavar="CONDITION", help="anything else that is known")
    parser.add_trump()
    parser.add_system()
    parser.add_argument("--their-system", metavar="NAME|FILE", help="East-West's (default: the same)")
    parser.add_argument("--auction", metavar="CALLS", help='the bidding, as "1D 1H X P" or "1NT-2C-2S"')
    parser.add_argument("--dealer", type=argument_type(read_seat), metavar="SEAT", help=dealer_help)
    parser.add_argument(
        "--vul", type=argument_type(vulnerability), help=f"None, NS, EW or All; default: {usual_vul}"
    )


def table_of(options: Namespace) -> TableRequest:
    """What the flags of `add_table` say."""
    flags = {seat: getattr(options, seat.name.lower()) for seat in SEATS}
    wishes = {seat: [text.strip(" ") for text in texts] for seat, texts in flags.items() if texts}
    return TableRequest(
        wishes,
        options.given or (),
        options.trump,
        options.system,
        options.their_system,
        options.auction,
        options.dealer,
        options.vul,
    )


def table_with_hand(options: Namespace) -> TableRequest:
    """The same, with the operands as South's hand."""
    for hand in hands_in(options.hand) if options.hand else ():
        if isinstance(hand, BridgeError):
            raise hand
        options.south = [*(options.south or ()), hand.dotted]
    return table_of(options)


def add_trial(parser: Parser) -> None:
    """The flags that say how the rows of `worth` and `lead` are tried and written."""
    from bridge.worth.trials import AUCTION_DEALS, DEALS, SOLVED_DEALS

    parser.add_argument(
        "--solve", action="store_true", help="solve each deal, in place of the model; far slower"
    )
    parser.add_argument(
        "-n",
        type=whole_number,
        help=f"deals (default: {DEALS}; {AUCTION_DEALS} with an auction, {SOLVED_DEALS} with --solve)",
    )
    parser.add_argument("--seed", type=whole_number, metavar="K", help="the same seed gives the same deals")
    parser.add_format("table", "csv", "json")


def check_trial(parser: Parser, options: Namespace) -> None:
    refuse_idle_flags(parser, options)
    if options.n == 0:
        parser.error("-n must be at least 1")


def refuse_idle_flags(parser: Parser, options: Namespace) -> None:
    """For a command in which these flags only say how to read an auction."""
    for flag, value in ("--dealer", options.dealer), ("--their-system", options.their_system):
        if value is not None and options.auction is None:
            parser.error(f"{flag} says how to read an auction, so it needs --auction")


def unquoted(words: list[str]) -> str:
    """A condition that was typed as several arguments."""
    return " ".join(word.strip(" ") for word in words if word != " --")


@contextmanager
def slips_as_usage(parser: Parser) -> Iterator[None]:
    """A request that cannot be read is wrong usage. One that is read but cannot be met is bad input."""
    try:
        yield
    except BridgeError as error:
        if error.field:
            parser.error(str(error))
        raise
