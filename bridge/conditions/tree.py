"""A condition is a tree of ranges on measures, which arrays and exact counts both test."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bridge.batch.tables import Bits, chunks
from bridge.conditions.measures import Across
from bridge.deal import Seat
from bridge.units import as_points

ENDLESS = 1 << 62
Units = Callable[[Any], Any]  # from a measure to its values in some hands or deals
Value = int | float | str


class Range(NamedTuple):
    """A measure from `low` to `high` units; or if not `inside`, anywhere else."""

    measure: Any  # Tables all through a tree, or Across all through it
    low: int = 1
    high: int = ENDLESS
    inside: bool = True


class Group(NamedTuple):
    """Parts of which all must hold, or if not `every`, at least one."""

    every: bool
    parts: tuple[Condition, ...]


Condition = Range | Group
ALWAYS = Group(True, ())


class Split(NamedTuple):
    """A way to sort hands or deals: by a measure's value, or else by the first of some choices that holds."""

    name: str
    measure: Any = None
    choices: tuple[Condition, ...] = ()
    labels: Sequence[str] = ()  # for the codes, unless they are a measure's own units

    @property
    def measures(self) -> list[Any]:
        return [self.measure] if self.measure else measures(Group(True, self.choices))

    def codes(self, units: Units) -> Any:
        if self.measure:
            return units(self.measure)
        codes: Any = len(self.choices)
        for code, choice in reversed(list(enumerate(self.choices))):
            codes = np.where(holds(choice, units), code, codes)
        return codes

    def value(self, code: int) -> Value:
        return self.labels[code] if self.labels else as_points(code, self.measure.scale)

    def remeasured(self, change: Units) -> Split:
        choices = tuple(remeasured(choice, change) for choice in self.choices)
        return self._replace(measure=self.measure and change(self.measure), choices=choices)


def holds(condition: Condition, units: Units) -> Any:
    """Where a condition holds, given each measure's values. Where these are None, it is taken to hold."""
    if isinstance(condition, Group):
        found = neutral = np.bool_(condition.every)
        for part in condition.parts:
            found = found & holds(part, units) if condition.every else found | holds(part, units)
            if found is ~neutral:  # one flag for all, as shape alone may give
                break
        return found
    values = units(condition.measure)
    if values is None:
        return np.True_
    inside = np.logical_and(values >= condition.low, values <= condition.high)
    return inside if condition.inside else ~inside


def units_in(bits: Bits) -> Units:
    """For one chunk of valid hands, or of deals."""
    return cache(lambda measure: measure.units(bits))


def meeting(condition: Condition, bits: Bits) -> NDArray[np.bool_]:
    found = np.empty(len(bits), bool)
    for place in chunks(len(bits)):
        found[place] = holds(condition, units_in(bits[place]))
    return found


def measures(condition: Condition) -> list[Any]:
    """That of each range in turn."""
    if isinstance(condition, Range):
        return [condition.measure]
    return [each for part in condition.parts for each in measures(part)]


def seats_in(found: list[Any]) -> set[Seat]:
    """The seats that some measures name: none, if they are of one hand."""
    return {seat for each in found if isinstance(each, Across) for seat in each.seats}


def demands(condition: Condition) -> list[Condition]:
    """The smallest parts that must all hold."""
    if isinstance(condition, Group) and condition.every:
        return [each for part in condition.parts for each in demands(part)]
    return [condition]


def rebuilt(condition: Condition, change: Callable[[Range], Range]) -> Condition:
    if isinstance(condition, Range):
        return change(condition)
    return Group(condition.every, tuple(rebuilt(part, change) for part in condition.parts))


def remeasured(condition: Condition, change: Units) -> Condition:
    return rebuilt(condition, lambda test: test._replace(measure=change(test.measure)))


def negated(condition: Condition) -> Condition:
    if isinstance(condition, Range):
        return condition._replace(inside=not condition.inside)
    return Group(not condition.every, tuple(map(negated, condition.parts)))
