"""Apart from shape, all that a question asks adds up over the suits. A *key* packs those sums into one integer.

For "hcp 15+ and aces 2+", points take the low six bits, as they reach 40, and aces the next three. The holding AK then
has the key 7 + (1 << 6), and a hand's key is the sum of its four holdings'.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from bridge.batch.tables import MASKS, Ints, Tables
from bridge.conditions.grammar import ConditionError

_KEY_BITS = 62


class TooMuchWork(ConditionError):
    def __init__(self, *_: object) -> None:
        super().__init__("this question is past the work limit for an exact answer; ask it in smaller parts")


class _Field(NamedTuple):
    """The bits of a key that hold one sum, as a number of steps above its least value."""

    shift: int
    mask: int
    step: int
    least: int

    def read(self, keys: Ints) -> Ints:
        return (
            (keys >> self.shift & self.mask) * self.step + self.least if self.mask else np.array(self.least)
        )


class Layout:
    """The fields of a key: one for each distinct table of some measures. `keys` has each holding's key, by suit."""

    def __init__(self, measures: Iterable[Tables], suits: int = 4) -> None:
        self.keys, self._width = np.zeros((suits, len(MASKS)), np.int64), 0
        self._by_content: dict[bytes, _Field] = {}
        self._fields = {
            each: [self._field(table) for table in (each.suits, *(tally for tally, _ in each.adjustments))]
            for each in measures
        }

    def units(self, keys: Ints, measure: Tables) -> Ints:
        """A measure's value at each key, less its part for shape."""
        total, *tallies = (field.read(keys) for field in self._fields[measure])
        for tally, (_, points) in zip(tallies, measure.adjustments, strict=True):
            total = total + points.take(tally, mode="clip")  # a key may be one that no hand has
        return total

    def _field(self, table: Ints) -> _Field:
        if (content := table.tobytes()) not in self._by_content:
            least = table.min(axis=1, keepdims=True)
            step = int(np.gcd.reduce(table - least, axis=None)) or 1
            steps = (table - least) // step
            size = int(steps.max(axis=1).sum()).bit_length()
            if self._width + size > _KEY_BITS:
                raise TooMuchWork
            self._by_content[content] = _Field(self._width, (1 << size) - 1, step, int(least.sum()))
            self.keys += steps << self._width
            self._width += size
        return self._by_content[content]
