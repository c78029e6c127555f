"""A system names openings: the first whose condition fits a hand is its opening, and what is left is a pass."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np

from bridge.batch.tables import Tables
from bridge.cards import SUITS, Suit
from bridge.conditions.joining import EITHER
from bridge.conditions.meaning import Language
from bridge.conditions.measures import only_suit
from bridge.conditions.tree import Condition, Group, Range, Split, holds, negated, rebuilt, units_in
from bridge.conditions.words import NO_OPENING
from bridge.errors import BridgeError, listing, quote
from bridge.rules import Method
from bridge.systems.entries import Entry, read_entry
from bridge.systems.files import (
    EXPERT,
    SHIPPED,
    USUAL_SYSTEM,
    SystemFile,
    SystemFiles,
    check_keys,
    is_expert,
    lowered,
    overlaid,
    system_files,
)

PASS = "pass"
_OPENING_KEYS = "name", "condition", "seat", "vulnerable", "purpose", "source", "shows", "forcing", "state"
_FORM = 'an [[opening]] with a name and a condition, such as name = "1NT" and condition = "hcp 15-17"'


class System(NamedTuple):
    name: str
    rules: tuple[str, ...]  # the text of each condition, and last the rule for a pass
    split: Split  # its labels are the openings' names

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(self.split.labels))

    def opens(self, call: str) -> Condition:
        """Unless the system has an opening of that very name, 1M is either major and 1m either minor."""
        choices, labels, keys = self.split.choices, self.split.labels, {_key(call)}
        if re.fullmatch("[1-7][Mm]", call) and keys.isdisjoint(map(_key, labels)):
            keys = {call[0] + suit.letter for suit in EITHER["major" if "M" in call else "minor"]}
        ways = [
            Group(True, (*choices[place : place + 1], *map(negated, choices[:place])))
            for place, name in enumerate(labels)
            if _key(name) in keys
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
    their_system: str | os.PathLike[str] | None = None,
    *,
    of_deal: bool | None = None,
) -> Language:
    """The language with the openings of a shipped system or a file. One that is named is checked at once.

    East-West's openings are those of `their_system`, if it is given and has any.
    """
    own = tuple(methods)

    def reader(source: str | os.PathLike[str] | None) -> Callable[[], System]:
        read = cache(partial(read_system, source or USUAL_SYSTEM, Language(trump, own)))
        if source and not is_expert(source):
            read()
        return read

    theirs = reader(their_system) if their_system and not is_expert(their_system) else None
    return Language(trump, own, reader(system), of_deal, theirs)


def read_system(source: str | os.PathLike[str], words: Language) -> System:
    """The openings of a dealer who is not vulnerable."""
    if is_expert(source):
        raise BridgeError(
            f"{EXPERT} has no rules, so it names no openings; choose a system such as {listing(SHIPPED, 'or')}"
        )
    files = system_files(source)
    read = [(each, _hands(each, words)) for each, _ in opening_entries(files)]
    usual = [(each, condition) for each, condition in read if 1 in each.seats and False in each.vulnerable]
    return System(
        files.name,
        (*(each.condition or each.shows or "" for each, _ in usual), NO_OPENING),
        Split("opening", None, tuple(each for _, each in usual), [*(each.call for each, _ in usual), PASS]),
    )


def _hands(opening: Entry, words: Language) -> Condition:
    try:
        text = opening.condition or opening.shows
        return rebuilt(replace(words, system=None, of_deal=False).condition(text), _as_flag)
    except BridgeError as error:
        raise BridgeError(f"{opening.place}: {error}") from None


def opening_entries(files: SystemFiles) -> list[tuple[Entry, Entry | None]]:
    """In order, with each file's changes to those before it. Beside each is the shipped one that it replaces."""
    found, shipped = list[Entry](), dict[str, Entry]()
    for file in files.own:
        found = overlaid(found, list(_openings(file)), lambda each: _key(each.call))
        found = [each for each in found if each.condition or each.shows]
        shipped |= {_key(each.call): each for each in reversed(found) if each.is_shipped}
    if not found:
        raise BridgeError(f"{files.own[-1].name} has no openings; each is {_FORM}")
    for file in files.own:
        for key, value in file.fields.items():
            if key != "opening" and isinstance(value, list) and any(isinstance(each, dict) for each in value):
                raise BridgeError(f"{file.name}: {quote(f'[[{key}]]')} should be [[opening]]")
        check_keys(file.fields, file.name)
    return [(each, None if each.is_shipped else shipped.get(_key(each.call))) for each in found]


def _openings(file: SystemFile) -> Iterator[Entry]:
    entries = file.fields.get("opening", [])
    if not isinstance(entries, list):
        raise BridgeError(f"{file.name} has no openings; each is {_FORM}")
    for number, entry in enumerate(entries, 1):
        fields, place = lowered(entry), f"{file.name}, opening {number}"
        call, rule = fields.get("name"), fields.get("condition", fields.get("shows"))
        has_text = isinstance(rule, str) and rule.strip()
        if not (isinstance(call, str) and (has_text or (rule is False and "extends" in file.fields))):
            raise BridgeError(f"{place}: expected {_FORM}")
        if not re.fullmatch(r"\w[\w♠♥♦♣/+-]*", call):
            raise BridgeError(f"{place}: a name is one word, such as 1NT, not {quote(call)}")
        place += f" ({call})"
        check_keys(fields, place, _OPENING_KEYS)
        yield read_entry(PASS if _key(call) == _key(PASS) else call, fields, place, file.is_shipped)


def _key(call: str) -> str:
    letters = call.upper().translate({ord(suit.symbol): suit.letter for suit in SUITS})
    return re.sub(r"(?<=\d)N$", "NT", letters)


@lru_cache(maxsize=128)
def _as_flag(test: Range) -> Range:
    """A test of one suit's cards as a 0 or 1 for each holding. An exact count then has far less to keep track of."""
    tables = test.measure
    if (suit := only_suit(tables)) is None:
        return test
    flags = np.zeros_like(tables.suits)
    flags[suit] = holds(test, lambda each: each.suits[suit])
    return Range(Tables(1, flags, tables.shapes, ()))
