"""Output for programs, written piece by piece."""

import io
import json
import sys
from collections.abc import Iterable, Mapping, Sequence

from bridge.cards import CardSet
from bridge.rules import Method


def write_text(parts: Iterable[str]) -> None:
    """A file format's own text, with its own line ends on every system."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="")
    for part in parts:
        sys.stdout.write(part)


def write_json(records: Iterable[Mapping[str, object]]) -> None:
    """An array, with a record on each line."""
    opening = "["
    for record in records:
        sys.stdout.write(f"{opening}\n{json.dumps(record)}")
        opening = ","
    sys.stdout.write("[]\n" if opening == "[" else "\n]\n")


def explanations(methods: Sequence[Method], hand: CardSet) -> dict[str, list[dict[str, object]]]:
    return {
        each.name: [
            {"label": label, "suit": suit and suit.letter, "points": points}
            for label, suit, points in each.explain(hand).items
        ]
        for each in methods
    }
