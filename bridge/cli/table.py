"""The flags that describe the table for `odds`, `deal` and `worth`."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from bridge.cli.options import Parser
from bridge.conditions.grammar import WHOSE
from bridge.deal import SEATS
from bridge.errors import BridgeError
from bridge.jobs.table import TableRequest

_OTHER_NAMES = {WHOSE[name][0]: [f"--{name}"] for name in ("partner", "lho", "rho")}


def add_table(parser: Parser) -> None:
    for seat in SEATS:
        flags = f"--{seat.name.lower()}", *_OTHER_NAMES.get(seat, ())
        parser.add_argument(
            *flags, action="append", metavar="WISH", help=f"{seat}'s hand, or a condition on it"
        )
    parser.add_argument("--given", action="append", metavar="CONDITION", help="anything else that is known")
    parser.add_trump()
    parser.add_system()


def table_of(options: Namespace) -> TableRequest:
    """What the flags of `add_table` say."""
    flags = {seat: getattr(options, seat.name.lower()) for seat in SEATS}
    wishes = {seat: [text.strip(" ") for text in texts] for seat, texts in flags.items() if texts}
    return TableRequest(wishes, options.given or (), options.trump, options.system)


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
