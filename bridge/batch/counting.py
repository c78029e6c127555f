"""Methods on arrays of hands."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bridge.batch.packing import Rows, as_rows, valid_chunks
from bridge.batch.tables import Tables, tables_of
from bridge.cards import SHIFTS, WHOLE_SUIT, Suit
from bridge.errors import MethodError
from bridge.methods.facts import measure
from bridge.rules import Method

Counts: TypeAlias = NDArray[np.int64 | np.float64]  # whole points, or points with fractions


def evaluate(method: str | Method, bits: Rows, trump: Suit | str | None = None) -> Counts:
    """An array of the counts of an array of hands: int64 for whole points, else float64.

    `method` is a Method, or the name of one or of any measure that a condition takes, such as "hcp(spades)".
    """
    (values,) = columns([method], bits, trump).values()
    return values


def columns(
    methods: Iterable[str | Method], bits: Rows, trump: Suit | str | None = None
) -> dict[str, Counts]:
    """A dict of `evaluate`'s arrays for several methods, by name, ready for a DataFrame."""
    chosen: dict[str, Method] = {}
    for each in [methods] if isinstance(methods, str | Method) else methods:
        ready = measure(each, trump)
        if chosen.setdefault(ready.name, ready) is not ready:
            raise MethodError(f"two different methods would share the column {ready.name}")
    bits = as_rows(bits)
    work: list[tuple[Tables, Counts]] = [
        (tables, np.empty(len(bits), np.int64 if tables.scale == 1 else np.float64))
        for tables in map(tables_of, chosen.values())
    ]
    for place, chunk in valid_chunks(bits):
        for tables, values in work:
            if tables.scale == 1:
                values[place] = tables.units(chunk)
            else:
                np.divide(tables.units(chunk), tables.scale, out=values[place])
    return {name: values for name, (_, values) in zip(chosen, work, strict=True)}


def suit_lengths(bits: Rows) -> NDArray[np.int8]:
    """An (n, 4) array for an array of hands: the lengths of each one's spades, hearts, diamonds and clubs."""
    bits = as_rows(bits)
    lengths = np.empty((len(bits), 4), np.int8)
    for place, chunk in valid_chunks(bits):
        for suit, shift in enumerate(SHIFTS):
            lengths[place, suit] = np.bitwise_count(chunk & WHOLE_SUIT << shift)
    return lengths
