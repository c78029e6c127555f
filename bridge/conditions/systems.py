"""A system names openings: the first whose condition fits a hand is its opening, and what is left is a pass."""

import os
import re
import tomllib
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bridge.batch.tables import Tables
from bridge.cards import SUITS, Suit
from bridge.conditions.meaning import Language
from bridge.conditions.measures import only_suit
from bridge.conditions.tree import Condition, Group, Range, Split, holds, negated, rebuilt, units_in
from bridge.decoding import decode
from bridge.errors import BridgeError, listing, printable, quote
from bridge.rules import Method

SHIPPED = {name: Path(__file__).with_name(f"{name}.toml") for name in ("standard", "acol")}
USUAL_SYSTEM, PASS = "standard", "pass"
_SIZE_LIMIT = 100_000  # bytes
_FORM = 'an [[opening]] with a name and a condition, such as name = "1NT" and condition = "hcp 15-17"'


class System(NamedTuple):
    name: str
    rules: tuple[str, ...]  # the text of each condition, and last the rule for a pass
    split: Split  # its labels are the openings' names

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(self.split.labels))

    def opens(self, call: str) -> Condition:
        choices, labels = self.split.choices, self.split.labels
        ways = [
            Group(True, (*choices[place : place + 1], *map(negated, choices[:place])))
            for place, name in enumerate(labels)
            if _key(name) == _key(call)
        ]
        if not ways:
            raise BridgeError(
                f"{self.name} has no opening {quote(call.upper())}; it has {listing(self.names)}"
            )
        return ways[0] if len(ways) == 1 else Group(False, tuple(ways))

    def opening(self, bits: int) -> tuple[str, str]:
        """A hand's opening, and the rule that gives it."""
        code = int(np.ravel(self.split.codes(units_in(np.array([bits], np.uint64))))[0])
        return self.split.labels[code], self.rules[code]


def language(
    trump: Suit | str | None = None,
    methods: Iterable[Method] = (),
    system: str | os.PathLike[str] | None = None,
    *,
    of_deal: bool | None = None,
) -> Language:
    """The language with the openings of a shipped system or a file. One that is named is checked at once."""
    own = tuple(methods)
    reader = cache(partial(read_system, system or USUAL_SYSTEM, Language(trump, own)))
    if system:
        reader()
    return Language(trump, own, reader, of_deal)


def read_system(source: str | os.PathLike[str], words: Language) -> System:
    name, words = printable(os.fspath(source)), replace(words, system=None, of_deal=False)
    try:
        with open(SHIPPED.get(name.lower(), source), "rb") as file:
            data = file.read(_SIZE_LIMIT + 1)
    except OSError as error:
        raise BridgeError(
            f"{name}: {error.strerror}; a system is {listing([*SHIPPED, 'a TOML file'], 'or')}"
        ) from None
    if len(data) > _SIZE_LIMIT:
        raise BridgeError(f"{name} is over the limit of 100 KB for a system")
    try:
        document = {key.lower(): value for key, value in tomllib.loads("".join(decode([data]))).items()}
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BridgeError(f"{name} is not TOML: {printable(str(error))}") from None
    entries = document.get("opening")
    if not isinstance(entries, list) or not entries:
        raise BridgeError(f"{name} has no openings; each is {_FORM}")
    for key, value in document.items():
        if key != "opening" and isinstance(value, list) and any(isinstance(each, dict) for each in value):
            raise BridgeError(f"{name}: {quote(f'[[{key}]]')} should be [[opening]]")
    names, rules, conditions = [], [], []
    for number, entry in enumerate(entries, 1):
        fields = {key.lower(): value for key, value in entry.items()} if isinstance(entry, dict) else {}
        call, rule = fields.get("name"), fields.get("condition")
        if not (isinstance(call, str) and isinstance(rule, str) and rule.strip()):
            raise BridgeError(f"{name}, opening {number}: expected {_FORM}")
        if not re.fullmatch(r"\w[\w♠♥♦♣/+-]*", call):
            raise BridgeError(f"{name}, opening {number}: a name is one word, such as 1NT, not {quote(call)}")
        try:
            conditions.append(rebuilt(words.condition(rule), _as_flag))
        except BridgeError as error:
            raise BridgeError(f"{name}, opening {number} ({call}): {error}") from None
        names.append(PASS if _key(call) == _key(PASS) else call)
        rules.append(" ".join(rule.split()))
    return System(
        name, (*rules, "no opening fits"), Split("opening", None, tuple(conditions), [*names, PASS])
    )


def _key(call: str) -> str:
    letters = call.upper().translate({ord(suit.symbol): suit.letter for suit in SUITS})
    return re.sub(r"(?<=\d)N$", "NT", letters)


def _as_flag(test: Range) -> Range:
    """A test of one suit's cards as a 0 or 1 for each holding. An exact count then has far less to keep track of."""
    tables = test.measure
    if (suit := only_suit(tables)) is None:
        return test
    flags = np.zeros_like(tables.suits)
    flags[suit] = holds(test, lambda each: each.suits[suit])
    return Range(Tables(1, flags, tables.shapes, ()))
