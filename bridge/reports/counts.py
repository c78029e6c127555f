"""Counts for a list of hands, by whichever way is quicker."""

from collections.abc import Sequence
from importlib.util import find_spec

from bridge.cards import CardSet
from bridge.rules import Method, units_of
from bridge.units import as_points

ARRAYS_FROM = 2000  # hands; for fewer, loading NumPy and building the tables costs more than it saves


def counts(methods: Sequence[Method], hands: Sequence[CardSet]) -> list[Sequence[float]]:
    """A row for each hand of thirteen cards, equal to its `value` under each method."""
    if len(hands) < ARRAYS_FROM or not methods or not find_spec("numpy"):
        return [[each.value(hand) for each in methods] for hand in hands]

    import numpy as np

    from bridge.batch.tables import tables_of

    bits = np.array([hand.bits for hand in hands], np.uint64)
    columns = []
    for each in methods:
        units, places = np.unique((tables := tables_of(each)).units(bits), return_inverse=True)
        values = [as_points(unit, tables.scale) for unit in units.tolist()]
        columns.append(np.array(values, object)[places].tolist())
    return list(zip(*columns, strict=True))


def together(method: Method, one: float, other: float) -> int | float:
    """Two hands' counts added, in whole units."""
    per_point = units_of(method).per_point
    return as_points(round((one + other) * per_point), per_point)
