"""The flags that hold conditions, and those that describe the table for `odds`, `deal` and `worth`."""

from argparse import Namespace
from collections.abc import Iterable

from bridge.cli.options import Parser
from bridge.cli.terminal import warn
from bridge.conditions.grammar import WHOSE, ConditionError
from bridge.conditions.meaning import Language
from bridge.conditions.systems import language
from bridge.conditions.tree import ALWAYS, Condition, Group
from bridge.deal import SEATS, Seat
from bridge.odds.table import Table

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


def wishes(options: Namespace) -> dict[Seat, list[str]]:
    return {
        seat: [text.strip(" ") for text in texts]
        for seat in SEATS
        if (texts := getattr(options, seat.name.lower()))
    }


def words_of(options: Namespace, of_deal: bool | None = None) -> Language:
    return language(options.trump, system=options.system, of_deal=of_deal)


def unquoted(words: list[str]) -> str:
    return " ".join(word.strip(" ") for word in words if word != " --")


def read_all(parser: Parser, words: Language, texts: Iterable[str] | None) -> Condition:
    """The values of a flag, however many times it is given, as one condition."""
    with parser.as_usage(ConditionError):
        return Group(True, tuple(map(words.condition, texts))) if texts else ALWAYS


def read_table(parser: Parser, options: Namespace) -> Table:
    with parser.as_usage(ConditionError):
        table = Table(wishes(options), options.given or (), words_of(options))
    for note in table.notes:
        warn(note)
    return table
