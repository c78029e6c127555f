"""A condition as a tree of ranges on measures, which arrays of hands and exact counts both test."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import cache, partial, reduce
from math import ceil, floor
from typing import Any, NamedTuple

import numpy as np
from lark import Token, Tree
from numpy.typing import NDArray

from bridge.batch.packing import as_rows, valid_chunks
from bridge.batch.tables import Tables, tables_of
from bridge.cards import Suit, read_suit
from bridge.errors import BridgeError, quote
from bridge.formats.typed import read_cards
from bridge.methods import method
from bridge.odds.grammar import WORDS, ConditionError, mistake, syntax_tree
from bridge.odds.measures import in_suit, measure, of_cards, of_shape, summed
from bridge.rules import Method

_ENDLESS = 1 << 62


class Range(NamedTuple):
    """A measure from `low` to `high` units; or if not `inside`, anywhere else."""

    tables: Tables
    low: int = 1
    high: int = _ENDLESS
    inside: bool = True


class Group(NamedTuple):
    """Parts of which all must hold, or if not `every`, at least one."""

    every: bool
    parts: tuple[Condition, ...]


Condition = Range | Group


def holds(condition: Condition, units: Callable[[Tables], Any]) -> Any:
    """Where a condition holds, given each measure's values. Where these are None, it is taken to hold."""
    if isinstance(condition, Group):
        join = np.logical_and if condition.every else np.logical_or
        return reduce(join, (holds(part, units) for part in condition.parts), np.bool_(condition.every))
    values = units(condition.tables)
    if values is None:
        return np.True_
    inside = np.logical_and(values >= condition.low, values <= condition.high)
    return inside if condition.inside else ~inside


def ranges(condition: Condition) -> list[Range]:
    return (
        [condition]
        if isinstance(condition, Range)
        else [each for part in condition.parts for each in ranges(part)]
    )


def demands(condition: Condition) -> list[Condition]:
    """The smallest parts that must all hold."""
    if isinstance(condition, Group) and condition.every:
        return [each for part in condition.parts for each in demands(part)]
    return [condition]


def matches(
    condition: str, bits: Any, trump: Suit | str | None = None, *, methods: Iterable[Method] = ()
) -> NDArray[np.bool_]:
    """Which hands meet a condition. It may name your own `methods`."""
    return meeting(read_condition(condition, trump, methods), bits)


def meeting(condition: Condition, bits: Any) -> NDArray[np.bool_]:
    found = np.empty(len(as_rows(bits)), bool)
    for place, chunk in valid_chunks(bits):
        found[place] = holds(condition, cache(partial(Tables.units, bits=chunk)))
    return found


def read_condition(
    text: str | None, trump: Suit | str | None = None, methods: Iterable[Method] = ()
) -> Condition:
    """The meaning of a condition's text. No text at all is met by every hand."""
    if not isinstance(text, str | None):
        raise ConditionError(f'a condition is text, such as "hcp 15-17", not {type(text).__name__}')
    if not text or text.isspace():
        return Group(True, ())
    meaning = _Meaning(text, trump, {each.name.lower(): each for each in methods})
    return meaning.of(syntax_tree(text, meaning.named), True)


class _Meaning(NamedTuple):
    text: str
    trump: Suit | str | None
    own: dict[str, Method]

    def of(self, tree: Tree[Any], wanted: bool) -> Condition:
        """A "not" is carried down to the ranges, as `wanted`."""
        if tree.data == "negation":
            return self.of(tree.children[0], not wanted)
        if tree.data in ("all", "any"):
            return Group(
                (tree.data == "all") == wanted, tuple(self.of(part, wanted) for part in tree.children)
            )
        found: Range = getattr(self, str(tree.data))(*tree.children)
        return found._replace(inside=found.inside == wanted)

    @contextmanager
    def _at(self, token: Token) -> Iterator[None]:
        try:
            yield
        except BridgeError as error:
            raise mistake(self.text, token.start_pos or 0, str(error)) from None

    def kind(self, word: Token) -> Range:
        return Range(of_shape(lambda shape: shape.kind == ("semi-balanced" if "semi" in word else word)))

    def shape(self, word: Token) -> Range:
        lengths = tuple(map(int, re.findall(r"\d" if word.isdigit() else r"\d+", word)))
        with self._at(word):
            if len(lengths) != 4 or sum(lengths) != 13 or ("-" in word and "=" in word):
                raise BridgeError(
                    "a shape is four lengths that add up to 13, such as 5431, 5-4-3-1 or 5=4=3=1"
                )
        if "=" in word:
            return Range(of_shape(lambda shape: shape == lengths))
        return Range(of_shape(lambda shape: sorted(shape) == sorted(lengths)))

    def has(self, word: Token) -> Range:
        with suppress(BridgeError):
            if len(card := read_cards(word)) == 1 and not card.small:
                return Range(of_cards(card.bits))
        raise mistake(
            self.text,
            word.start_pos or 0,
            f"{quote(word.upper())} is not one card; write one such as 7D or 10S",
        )

    def between(self, total: Tree[Any], low: Tree[Token], high: Tree[Token] | None = None) -> Range:
        least, most = _number(low), _number(high or low)
        with self._at(_first_token(low)):
            if least > most:
                raise BridgeError(f"a range runs upwards; did you mean {float(most):g}-{float(least):g}?")
        tables, constant = self._total([(1, total)])
        return Range(tables, ceil((least - constant) * tables.scale), floor((most - constant) * tables.scale))

    def at_least(self, total: Tree[Any], low: Tree[Token]) -> Range:
        return self.between(total, low)._replace(high=_ENDLESS)

    def comparison(self, left: Tree[Any], sign: Token, right: Tree[Any]) -> Range:
        tables, constant = self._total([(1, left), (-1, right)])
        up, down = ceil(-constant * tables.scale), floor(-constant * tables.scale)
        if sign in (">=", "≥", "<"):
            return Range(tables, up, _ENDLESS, sign != "<")
        if sign in ("<=", "≤", ">"):
            return Range(tables, -_ENDLESS, down, sign != ">")
        return Range(tables, up, down, sign in ("=", "=="))

    def _total(self, sums: list[tuple[int, Tree[Any]]]) -> tuple[Tables, Fraction]:
        """Signed sums as one measure and a constant."""
        terms = [(sign, term) for sign, total in sums for term in total.children]
        measures = [(sign, self._measure(*term.children)) for sign, term in terms if term.data == "measure"]
        with self._at(_first_token(sums[0][1])):
            if not measures:
                raise BridgeError('say what to measure, as in "hcp 15-17"')
        return summed(measures), sum(
            (sign * _number(term) for sign, term in terms if term.data == "number"), Fraction()
        )

    def named(self, name: Token) -> Method:
        with self._at(name):
            return (
                method(self.own[name], self.trump)
                if name in self.own
                else measure(str(name), self.trump, WORDS)
            )

    def _measure(self, name: Token, suit: Token | None = None) -> Tables:
        whole = self.named(name)
        if suit is None:
            return tables_of(whole)
        with self._at(suit):
            return in_suit(whole, read_suit(suit))


def _number(tree: Tree[Token]) -> Fraction:
    return Fraction("".join(map(str, tree.children)))


def _first_token(tree: Tree[Token]) -> Token:
    return next(tree.scan_values(lambda _: True))
