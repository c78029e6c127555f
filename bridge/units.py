"""Points as whole units, so that sums are exact."""

from typing import NamedTuple

from bridge.errors import MethodError, quote


class Units(NamedTuple):
    method: str  # its name, for messages
    per_point: int

    def of(self, rule: str, points: float) -> int:
        try:
            units = round(points * self.per_point)
            if abs(points * self.per_point - units) < 1e-6:
                return units
        except (TypeError, ValueError, OverflowError):
            pass
        unit = f"{1 / self.per_point:g}"
        raise MethodError(
            f"{self.method}: the rule {quote(rule)} gave {points!r}, not a multiple of unit={unit}"
        )


def as_points(units: int, per_point: int) -> int | float:
    """The points that these units make: an int if they are whole."""
    return units / per_point if units % per_point else units // per_point
