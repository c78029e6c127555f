"""Odds, distributions and the fairness verdict, in words and rows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from itertools import accumulate
from math import floor, log10
from typing import TYPE_CHECKING, NamedTuple

from bridge.errors import plural

if TYPE_CHECKING:
    from bridge.odds.fairness import Fairness

_MOST_BARS = 60


class Bar(NamedTuple):
    start: float
    label: str
    share: float
    cumulative: float
    size: float  # beside the largest


def percent(share: float) -> str:
    """Two decimals, or as many more as keep it from reading as impossible or certain."""
    margin = 100 * min(share, 1 - share)
    return f"{100 * share:.{max(2, 1 - floor(log10(margin))) if margin > 0 else 0}f}%"


def one_in(count: int, total: int) -> str:
    if count in (0, total):
        return "100%: certain" if count else "0%: impossible"
    ratio = total / count
    return f"{percent(count / total)}, or 1 in {ratio:,.{2 if ratio < 10 else 1 if ratio < 100 else 0}f}"


def rank_text(share: float) -> str:
    return f"better than {'over 99.9%' if share >= 0.9995 else f'{share:.1%}'} of hands"


def bars(distribution: Mapping[float, int]) -> list[Bar]:
    """A bar for each value; or if there are too many, for each whole or half point."""
    step, counts = 0.0, dict(distribution)
    if len(counts) > _MOST_BARS and any(value % 1 for value in counts):
        step, counts = 1 if max(counts) - min(counts) > 20 else 0.5, Counter()
        for value, count in distribution.items():
            counts[floor(value / step) * step] += count
    total, largest = sum(counts.values()), max(counts.values(), default=0)
    return [
        Bar(
            start,
            f"{start:g} to <{start + step:g}" if step else f"{start:g}",
            count / total,
            upto / total,
            count / largest,
        )
        for (start, count), upto in zip(counts.items(), accumulate(counts.values()), strict=True)
    ]


def judged(result: Fairness) -> str:
    kinds = (result.repeats, "repeat"), (result.incomplete, "incomplete deal")
    left_out = [plural(count, noun) for count, noun in kinds if count]
    return plural(result.deals, "deal") + (f" (leaving out {' and '.join(left_out)})" if left_out else "")


def verdict(result: Fairness) -> str:
    about = f"about {result.p_value:.1%} of" if result.unusual else f"about {result.p_value:.0%} of"
    share = "fewer than 1 in 1,000" if result.p_value < 0.001 else about
    if not result.unusual:
        return f"These boards look fairly dealt: {share} fair sets stray at least this far from what chance expects."
    label, observed, expected = result.furthest
    return (
        f"These boards are unusual. {label}: {observed:g}, where chance expects {expected:g}; {share} fair sets stray "
        "this far. That is no proof of rigging, since 1 fair set in 20 gets this verdict."
    )
