"""Is the advice any good? Where two tables chose different calls, it prefers one, and the real scores judge it."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from bridge import Auction, Call, Vulnerability
from bridge.auction import turned_to_south
from bridge.batch.layers import Floats
from bridge.bidding.bid_out import bid_out
from bridge.bidding.interpretation import read_bidders
from bridge.bidding.network import player
from bridge.conditions.meaning import Language
from bridge.contracts import imps
from bridge.hand import hand_of
from bridge.odds import Deals
from bridge.play import for_north_south
from bridge.systems.files import EXPERT
from bridge.tricks.table_play import Cardplay, Play, reached
from bridge.worth import advise
from bridge.worth.scoring import IMPS, duels, play_out
from bridge.worth.verdicts import MEASURED
from study.auctions import Played, results
from study.matches import with_error

_FEWEST_BIDS = 2  # that the two tables have in common
_DEALS = 200  # for each problem, to save time; the command takes more
_TO_CHOOSE = 2000  # problems, on which the two ways to finish an auction are compared


class Problem(NamedTuple):
    """Two tables with the same deal and the same calls, up to one player's choice. That player is turned to South."""

    hand: int
    auction: Auction
    vulnerable: Vulnerability
    calls: tuple[Call, Call]
    gain: int  # the real IMPs of the second call over the first

    def table(self) -> Deals:
        return Deals(
            south=hand_of(self.hand), auction=self.auction, vulnerable=self.vulnerable, system=EXPERT
        )


@cache
def problems(part: str) -> list[Problem]:
    """One at random from each deal that has any, in a random order."""
    tables: dict[object, dict[object, Played]] = defaultdict(dict)  # by deal; one recorded twice counts once
    for each in results(part):
        tables[each.hands, each.auction.dealer, each.vulnerable][each.auction, each.tricks] = each
    rng, by_deal = (
        np.random.default_rng(0),
        (list(_problems(list(each.values()))) for each in tables.values()),
    )
    found = [own[rng.integers(len(own))] for own in by_deal if own]
    return [found[place] for place in rng.permutation(len(found))]


def _problems(tables: list[Played]) -> Iterator[Problem]:
    for one, other in combinations(tables, 2):
        pairs = enumerate(zip(one.auction.calls, other.auction.calls, strict=False))
        place, calls = next(((place, pair) for place, pair in pairs if pair[0] != pair[1]), (0, None))
        common, caller = Auction(one.auction.calls[:place], one.auction.dealer), one.auction.seat(place)
        if calls and sum(bool(call.level) for call in common.calls) >= _FEWEST_BIDS:
            gain = for_north_south(imps(other.score - one.score), caller)
            yield Problem(one.hands[caller.value], *turned_to_south(common, one.vulnerable), calls, gain)


def _advised(problem: Problem) -> tuple[float, float]:
    """The simulated IMPs of the second call over the first; and 1 if it is the one advised, or else -1."""
    advice = advise(problem.table(), problem.calls, n=_DEALS, seed=0)
    return advice.rows[1].imps, 1 if advice.best == problem.calls[1] else -1


def _finished_both_ways(problem: Problem) -> tuple[float, float]:
    """Those simulated IMPs when the seats finish with their likeliest calls, and with calls drawn by their chances."""
    cards, starts = (
        Cardplay(problem.table().sample(_DEALS, 0), Play.TABLE),
        list(map(problem.auction.then, problem.calls)),
    )
    bidders = read_bidders(EXPERT, None, problem.vulnerable, Language())._replace(model=player())

    def gain(rng: np.random.Generator | None) -> float:
        ends = [reached(each.contract for each in row) for row in bid_out(starts, cards.deals, bidders, rng)]
        return float(duels(play_out(ends, cards), problem.vulnerable)[1, 0, IMPS].mean())

    return gain(None), gain(np.random.default_rng(0))


@cache
def _measured(
    measure: Callable[[Problem], tuple[float, float]], part: str, most: int | None = None
) -> Floats:
    """Three rows over the problems: the real gain, and the measure's two figures."""
    some = problems(part)[:most]
    with ProcessPoolExecutor() as pool:
        return np.array(
            [[each.gain for each in some], *zip(*pool.map(measure, some, chunksize=50), strict=True)]
        )


def _slope(real: Floats, promised: Floats) -> tuple[float, float]:
    """That of a line through 0, and its standard error."""
    slope = real @ promised / (promised @ promised)
    return float(slope), float(np.linalg.norm((real - slope * promised) * promised) / (promised @ promised))


def gain_row(name: str, real: Floats, promised: Floats, choice: Floats) -> tuple[str, ...]:
    slope = "{:.2f} ({:.2f})".format(*_slope(real, promised))
    return name, f"{len(real):,}", with_error(real * choice), f"{(promised * choice).mean():.2f}", slope


def keep_slope(kind: str, real: Floats, promised: Floats) -> None:
    """Ship it as the share of a simulated gain that real players get."""
    shares = json.loads(MEASURED.read_text()) | {kind: round(_slope(real, promised)[0], 2)}
    MEASURED.write_text(json.dumps(shares) + "\n")


def fit() -> None:
    keep_slope("calls", *_measured(_advised, "test")[:2])


def rows() -> list[tuple[str, ...]]:
    real, promised, choice = _measured(_advised, "test")
    return [
        gain_row("The advice", real, promised, choice),
        gain_row("The simulation alone", real, promised, np.sign(promised)),
    ]


def finishing_rows() -> list[tuple[str, ...]]:
    real, *promises = _measured(_finished_both_ways, "tuning", _TO_CHOOSE)
    names = "Their likeliest calls", "Calls drawn by their chances"
    return [gain_row(name, real, each, np.sign(each)) for name, each in zip(names, promises, strict=True)]
