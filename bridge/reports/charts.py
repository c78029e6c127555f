"""A distribution as a bar chart, and totals as lines. Places and sizes are percentages of the chart."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from math import ceil, floor
from typing import NamedTuple

from bridge.reports.chances import Bar, bars

_MOST_TICKS = 16


class Column(NamedTuple):
    middle: float
    height: float
    bar: Bar


class Chart(NamedTuple):
    columns: list[Column]
    width: float  # of a column
    marked: Column | None
    ticks: list[tuple[float, str]]  # the place and label of each, along the bottom
    levels: list[tuple[float, str]]  # and up the side


def chart(distribution: Mapping[float, int], mark: float | None = None) -> Chart:
    found = bars(distribution)
    low, high = found[0].start, found[-1].start
    step = min((right.start - left.start for left, right in pairwise(found)), default=1)

    def place(value: float) -> float:
        return round(float(100 * (value - low + step / 2) / (high - low + step)), 2)

    tallest = 100 * max(bar.share for bar in found)
    rise, run = _round_step(tallest / 4), _round_step((high - low) / 8)
    top = rise * ceil(tallest / rise)
    columns = [Column(place(bar.start), round(10_000 * bar.share / top, 2), bar) for bar in found]
    return Chart(
        columns,
        round(85 * step / (high - low + step), 2),
        next((each for each in reversed(columns) if mark is not None and each.bar.start <= mark), None),
        [
            (place(value), f"{value:g}")
            for value in range(ceil(low / run) * run, floor(high) + 1, run) or [low]
        ],
        [(round(100 * level / top, 2), f"{level}%") for level in range(0, top + 1, rise)],
    )


class Lines(NamedTuple):
    lines: list[list[tuple[float, float]]]  # each point's place across, and down from the top
    ticks: list[tuple[float, str]]
    levels: list[tuple[float, str]]


def lines(steps: Sequence[tuple[str, Sequence[float]]], *, adding_up: bool) -> Lines:
    """Each step has a label, and an amount for each line. Lines that are `adding_up` start from 0."""
    amounts = zip(*(own for _, own in steps), strict=True)
    totals = [list(accumulate(own, initial=0.0) if adding_up else own) for own in amounts]
    least, most = min(0, *map(min, totals)), max(0, *map(max, totals))
    rise = _round_step((most - least) / 6) * max(1, ceil((most - least) / 300))
    low = rise * floor(least / rise)
    high = max(rise * ceil(most / rise), low + rise)

    def across(step: int) -> float:
        return round(100 * step / (len(totals[0]) - 1), 2)

    def down(total: float) -> float:
        return round(100 * (high - total) / (high - low), 2)

    return Lines(
        [[(across(step), down(total)) for step, total in enumerate(own)] for own in totals],
        [(across(step), label) for step, (label, _) in enumerate(steps, adding_up)][
            :: ceil(len(steps) / _MOST_TICKS)
        ],
        [(down(level), str(level)) for level in range(low, high + 1, rise)],
    )


def _round_step(least: float) -> int:
    return next((step for step in (1, 2, 5, 10, 25) if step >= least), 50)
