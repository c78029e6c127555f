"""Two counts fitted to double-dummy results, and every method's error in tricks. `make study` writes the tables."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, cast

from bridge.cards import CardSet, Holding
from bridge.methods.common import Published, hcp
from bridge.rules import ByShape, PerSuit, Rule

BEYOND = "a hand with a suit of seven or more, with 22 HCP or more, or with under 2"
NAMED = "AKQJT9"  # lower cards count only as length
Json = Any  # a table as `make study` writes it


def table_path(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.json")


@cache
def _load(name: str) -> Json:
    return json.loads(table_path(name).read_bytes())


def errors(name: str) -> list[float] | None:
    """A method's root-mean-square error in a partnership's tricks: in notrump, and in its best suit."""
    return cast(list[float] | None, _load("errors").get(name))


def error_text(name: str) -> str:
    """Those errors in words; empty if they were not measured."""
    found = errors(name)
    return "{:.2f} tricks in notrump, {:.2f} in the best suit".format(*found) if found else ""


def is_beyond(hand: CardSet) -> bool:
    """Whether the hand is a kind on which the counts' errors are far above their usual ones."""
    return max(hand.shape) >= 7 or not 2 <= sum(map(hcp, hand.holdings)) < 22


def suit_key(suit: Holding) -> str:
    return "".join(rank if rank in NAMED else "x" for rank in suit)


def shape_key(pattern: Iterable[int]) -> str:
    return "-".join(map(str, pattern))


def _rules(name: str) -> list[Rule]:
    return [
        PerSuit("tricks above small cards", lambda suit: _load("fitted")[name]["holdings"][suit_key(suit)]),
        ByShape(
            "this shape with small cards only",
            lambda shape: _load("fitted")[name]["shapes"][shape_key(shape.pattern)],
        ),
    ]


METHODS = tuple(
    Published(
        name,
        _rules(name),
        unit=0.01,
        adds_to=name,
        title=title,
        source="Fitted by BridgeHand to deals solved double-dummy.",
        reading="A value for each holding, by its length and its cards down to the nine, plus one for the shape. "
        f"Add partner's value for the tricks to expect {strain}. It is rough for {BEYOND}.",
    )
    for name, title, strain in (
        ("suit-tricks", "Tricks in a suit (fitted)", "in the partnership's best suit"),
        ("notrump-tricks", "Tricks in notrump (fitted)", "in notrump"),
    )
)
