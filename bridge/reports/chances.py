"""Odds, distributions and the fairness verdict, in words and rows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from itertools import accumulate
from math import ceil, floor, log10
from typing import TYPE_CHECKING, NamedTuple

from bridge.cards import CardSet
from bridge.deal import Seat
from bridge.errors import plural
from bridge.reports.wording import suit_lines

if TYPE_CHECKING:
    from bridge.conditions.tree import Value
    from bridge.odds.fairness import Fairness
    from bridge.odds.tally import Tally

_MOST_BARS = 60


class Bar(NamedTuple):
    start: float  # 0 for a value that is no number, such as a shape
    label: str
    share: float
    cumulative: float
    size: float  # beside the largest


def percent(share: float) -> str:
    """Two decimals, or as many more as keep it from reading as impossible or certain."""
    margin = 100 * min(share, 1 - share)
    return f"{100 * share:.{max(2, 1 - floor(log10(margin))) if margin > 0 else 0}f}%"


def _is_fitted(found: Tally) -> bool:
    """Whether it comes from deals fitted to an auction. Only those are related, and they are few."""
    return found.efficiency < 1


def share_text(found: Tally, share: float) -> str:
    """One of the shares by a tally's splits, to no more decimal places than its precision justifies."""
    if found.exact:
        return percent(share)
    return _rounded(share, _places(found, found.share(share * found.met, found.met).margin))


def _places(found: Tally, margin: float) -> int:
    """The decimal places of a sampled percentage: up to the first figure of its margin."""
    return 0 if _is_fitted(found) else max(0, -floor(log10(100 * margin)))


def _rounded(share: float, places: int) -> str:
    """A sample cannot show that something is impossible, or certain."""
    least = 0.01 / 10**places
    bounded = min(max(share, least), 1 - least)
    return f"{'<' * (share < bounded)}{'>' * (share > bounded)}{bounded:.{places}%}"


def _margin_text(found: Tally, margin: float) -> str:
    places = _places(found, margin)
    return f"{ceil(100 * margin * 10**places) / 10**places:.{places}f}%"


def one_in(count: float, total: float) -> str:
    if count in (0, total):
        return "100%: certain" if count else "0%: impossible"
    ratio = total / count
    return f"{percent(count / total)}, or 1 in {ratio:,.{2 if ratio < 10 else 1 if ratio < 100 else 0}f}"


def label(value: float | str) -> str:
    return value if isinstance(value, str) else f"{value:g}"


def headline(found: Tally) -> str:
    if found.exact:
        return one_in(found.met, found.total)
    probability, _, margin = found.chance
    about = _rounded(probability, _places(found, margin)).replace("<", "Under ").replace(">", "Over ")
    return f"{'About ' if about[0].isdigit() else ''}{about} ± {_margin_text(found, margin)}"


def basis(found: Tally, *, of_deal: bool, asked: bool = True) -> str:
    if not found.exact:
        widest = found.share(found.met / 2, found.met).margin if found.splits and found.met else 0
        deals, sampling = (
            ("deals fitted to the auction", " of sampling") if _is_fitted(found) else ("random deals", "")
        )
        margins = [
            *([f"± is the 95% margin{sampling}"] if asked else []),
            *([f"each share is within {_margin_text(found, widest)}"] if widest else []),
        ]
        return f"Estimated from {found.total:,} {deals}; {', and '.join(margins)}"
    if of_deal:
        return "Exact: every deal that fits is counted"
    return f"{found.met:,} of {found.total:,} hands" if asked else f"Exact, over {found.total:,} hands"


def known_text(places: Mapping[str, CardSet]) -> list[str]:
    """A line for the cards in each place, so that a mistyped hand shows."""
    return [
        f"{plural(len(cards), 'card')} {place}: {' '.join(suit_lines(cards))}"
        for place, cards in places.items()
        if cards
    ]


def seated_text(hands: Mapping[Seat, CardSet]) -> list[str]:
    return known_text({f"with {seat}": hand for seat, hand in hands.items()})


def means(found: Tally) -> list[str]:
    return [
        f"Mean {split.name}: {'' if found.exact else 'about '}{mean:.{2 if found.exact else 1}f}"
        for place, split in enumerate(found.splits)
        if (mean := found.mean(place)) is not None
    ]


def cross_table(found: Tally) -> list[list[str]]:
    """The shares by two splits, with a heading and the totals of each row and column."""
    down, across, met = spread(found, 0), spread(found, 1), found.met

    def cell(weight: float) -> str:
        if weight and not found.exact:
            return "100%" if weight == met else share_text(found, weight / met)
        return "-" if not weight else "<0.01%" if weight / met < 0.00005 else f"{weight / met:.2%}"

    return [
        ["", *map(label, across), "All"],
        *(
            [label(row), *(cell(found.weights.get((row, each), 0)) for each in across), cell(down[row])]
            for row in down
        ),
        ["All", *map(cell, across.values()), cell(met)],
    ]


def spread(found: Tally, place: int = 0) -> dict[Value, float]:
    """The weights by one split, in its own order; but shapes go from the commonest."""
    weights, split = found.by(place), found.splits[place]
    return (
        dict(sorted(weights.items(), key=lambda item: -item[1]))
        if split.labels and split.measure
        else weights
    )


def breaks(found: Tally) -> list[str]:
    """Lines such as "3-2: 67.83%", commonest first, from a tally by a seat's length in a suit and then its side's."""
    weights = defaultdict[str, float](float)
    for (own, both), weight in found.weights.items():
        shorter, longer = sorted([int(own), int(both) - int(own)])
        weights[f"{longer}-{shorter}"] += weight
    ordered = sorted(weights.items(), key=lambda item: -item[1])
    return [f"{name}: {share_text(found, weight / found.met)}" for name, weight in ordered if weight]


def rank_text(share: float) -> str:
    return f"better than {'over 99.9%' if share >= 0.9995 else f'{share:.1%}'} of hands"


def bars(distribution: Mapping[Value, float] | Mapping[float, int]) -> list[Bar]:
    """A bar for each value; or if there are too many, for each whole or half point."""
    step = 0.0
    counts: dict[Value, float] = dict(distribution.items())
    numbers = {value: count for value, count in counts.items() if not isinstance(value, str)}
    if len(numbers) > _MOST_BARS and any(isinstance(value, float) for value in numbers):
        step, counts = 1 if max(numbers) - min(numbers) > 20 else 0.5, defaultdict(int)
        for value, count in numbers.items():
            counts[floor(value / step) * step] += count
    total, largest = sum(counts.values()), max(counts.values(), default=0)
    return [
        Bar(
            0 if isinstance(start, str) else start,
            f"{start:g} to <{float(start) + step:g}" if step else label(start),
            count / total,
            min(upto / total, 1),
            count / largest,
        )
        for (start, count), upto in zip(counts.items(), accumulate(counts.values()), strict=True)
    ]


def judged(result: Fairness) -> str:
    kinds = (result.repeats, "repeat"), (result.incomplete, "incomplete deal")
    left_out = [plural(count, noun) for count, noun in kinds if count]
    return plural(result.deals, "deal") + (f" (leaving out {' and '.join(left_out)})" if left_out else "")


def verdict(result: Fairness, *, brief: bool = False) -> str:
    """The fairness verdict, in one sentence."""
    from bridge.odds.fairness import FEWEST_JUDGED

    if result.too_few:
        are = "is" if result.deals == 1 else "are"
        return f"{plural(result.deals, 'deal')} {are} too few to judge: a verdict needs at least {FEWEST_JUDGED}."
    if not result.unusual:
        share = "nearly all" if result.p_value > 0.99 else f"about {result.p_value:.0%} of"
        far = "this far" if brief else "at least this far from what chance expects"
        return f"These boards look fairly dealt: {share} fair sets stray {far}."
    label, observed, expected = result.furthest
    figure = label if label.endswith("HCP") else f"the number of {label.lower()}"
    finding = f"{figure} is {observed:,.10g} where chance expects {expected:,.10g}"
    share = "fewer than 1 in 1,000" if result.p_value < 0.001 else f"about {result.p_value:.1%} of"
    return f"These boards are unusual, which is no proof of rigging: {finding}, and {share} fair sets stray this far."
