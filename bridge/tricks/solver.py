"""Double-dummy results from DDS, which the solver extra brings with endplay."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bridge.batch.packing import pack_deals
from bridge.batch.tables import Bits
from bridge.cards import CardSet
from bridge.deal import Par, Seat, Vulnerability
from bridge.errors import BridgeError

AT_ONCE = 40  # deals: the most that DDS takes
_DDS = Lock()  # it uses every core, and serves one caller at a time


def has_solver() -> bool:
    return find_spec("endplay") is not None


def need_solver() -> None:
    if not has_solver():
        raise BridgeError(
            'solving needs the extra bridgehand[solver]; in the clone, run: pipx install --force ".[solver]"'
        )


def limit_memory(megabytes: int) -> None:
    from endplay import _dds

    with _DDS:
        _dds._dll.SetResources(megabytes, 0)  # DDS has this call, though endplay does not wrap it


def solve(deals: Any) -> NDArray[np.int8]:
    """The double-dummy tricks, in an array by deal, declarer (N, E, S, W) and strain. It takes what `forecast` does."""
    return solve_some(pack_deals(deals))


def par(tricks: Sequence[Sequence[int]], dealer: Seat, vulnerable: Vulnerability) -> Par:
    """DDS's own, from a whole table."""
    from endplay import _dds, dds
    from endplay.dds.ddtable import DDTable
    from endplay.types import Player, Vul

    table = _dds.ddTableResults()
    for seat, row in enumerate(tricks):
        for strain, number in enumerate(row):
            table.resTable[strain - 1][seat] = number  # DDS has notrump last
    with _DDS:
        found = dds.par(
            DDTable(table), Vul[{"All": "both"}.get(vulnerable, vulnerable.lower())], Player(dealer.value)
        )
    declarers = defaultdict(list)
    for each in found if found.score else ():
        outcome = f"{each.result:+}" if each.result else "="
        declarers[
            each.declarer % 2, f"{each.level}{'SHDCN'[each.denom]}{'X' if each.result < 0 else ''}{outcome}"
        ].append(each.declarer)
    contracts = (
        f"{''.join('NESW'[seat] for seat in sorted(set(seats)))} {name}"
        for (_, name), seats in declarers.items()
    )
    return Par(found.score, tuple(contracts))


def solve_some(
    deals: Bits, strains: Sequence[int] = range(5), advance: Callable[[int], object] = lambda _: None
) -> NDArray[np.int8]:
    """Zeros for the other strains. Each distinct deal is solved once, and the hands may be short."""
    need_solver()
    from endplay.dds import calc_all_tables
    from endplay.types import Deal, Denom, Player

    denominations = Denom.nt, Denom.spades, Denom.hearts, Denom.diamonds, Denom.clubs
    unwanted = [each for strain, each in enumerate(denominations) if strain not in strains]
    distinct, places, copies = np.unique(deals, axis=0, return_inverse=True, return_counts=True)
    tricks = np.zeros((len(distinct), 4, 5), np.int8)
    for start in range(0, len(distinct), AT_ONCE):
        rows = distinct[start : start + AT_ONCE].tolist()
        with _DDS:
            tables = calc_all_tables(
                [Deal("N:" + " ".join(CardSet(bits).dotted for bits in row)) for row in rows], unwanted
            )
        for place, (row, table) in enumerate(zip(rows, tables, strict=True), start):
            played = 13 - row[0].bit_count()  # DDS gives declarer the tricks that a short deal lacks
            tricks[place][:, strains] = [
                [table[denominations[each], seat] - played for each in strains] for seat in Player
            ]
        advance(int(copies[start : start + AT_ONCE].sum()))
    return tricks[places.ravel()]
