"""The methods by name. A family's module is loaded only when a search reaches it."""

import copyreg
from collections.abc import Iterator
from functools import cache
from importlib import import_module

from bridge.cards import Suit, read_suit
from bridge.errors import MethodError, NoTrumpError, Remedy, quote, suggestion, with_remedy
from bridge.methods.common import Published
from bridge.rules import Method, with_trump

_FAMILIES = (
    "basic",
    "scales",
    "goren",
    "bergen",
    "tricks",
    "losers",
    "experts",
    "optimal",
    "openings",
    "fitted",
)
ALIASES = {"knr": "cccc", "kaplan-rubens": "cccc", "losers": "ltc"}


def declared() -> Iterator[Method]:
    """Every method as declared; one that needs a trump suit has none yet."""
    for family in _FAMILIES:
        yield from import_module(f"{__name__}.{family}").METHODS


def method_names() -> list[str]:
    """A list of the names of all the methods that come with BridgeHand."""
    return [each.name for each in declared()]


def find(name: str) -> Method:
    """The declaration with this name or alias."""
    key = name.strip().lower().replace("_", "-")
    for each in declared():
        if each.name == ALIASES.get(key, key):
            return each
    cause, hint = f"there is no method {quote(name)}", suggestion(key, [*method_names(), *ALIASES])
    raise MethodError(cause + hint if hint else with_remedy(cause, Remedy.LIST_METHODS))


def method(name: str | Method, trump: Suit | str | None = None) -> Method:
    """The Method of this name, ready to count. `trump` matters only to a method that needs one."""
    if not isinstance(name, Method):
        return _named(str(name), None if trump is None else read_suit(trump))
    if trump is not None:
        return with_trump(name, read_suit(trump))
    if name.needs_trump and name.trump is None:
        raise NoTrumpError(f"{name.name} needs a trump suit")
    return name


@cache
def _named(name: str, trump: Suit | None) -> Method:
    """One object for every spelling."""
    found = find(name)
    return method(found, trump) if name == found.name else _named(found.name, trump)


# The declarations hold lambdas, so a published method is pickled as its name.
copyreg.pickle(Published, lambda each: (method, (each.name, each.trump)))  # type: ignore[arg-type, return-value]
