"""Double-dummy results from DDS, which the solver extra brings with endplay."""

import atexit
import os
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import cache, partial
from importlib.util import find_spec
from threading import Lock, Thread
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from bridge.batch.packing import ManyDeals, pack_deals
from bridge.batch.tables import Bits
from bridge.board import Par
from bridge.cards import CardSet
from bridge.contracts import STRAINS
from bridge.deal import SEATS, Seat, Vulnerability
from bridge.errors import BridgeError

T = TypeVar("T")

AT_ONCE = 40  # deals: the most that DDS takes
_DDS = Lock()  # it uses every core, and serves one caller at a time
_NEWEST_PYTHON = 3, 13  # for which endplay has a wheel, as in pyproject.toml
_POLL_INTERVAL = 0.1  # seconds between checks for Ctrl-C, which cannot break a wait on every system
_limit: int | None = None  # megabytes
_has_tables = False  # whether DDS may hold any from its last call
_status_if_abandoned: int | None = None  # see `never_wait_at_exit`


def has_solver() -> bool:
    return find_spec("endplay") is not None


def need_solver() -> None:
    """Raise a BridgeError that says how to install the solver, if it is missing."""
    if has_solver():
        return
    if sys.version_info[:2] > _NEWEST_PYTHON:
        newest = "{}.{}".format(*_NEWEST_PYTHON)
        raise BridgeError(
            f"solving needs the extra bridgehand[solver], which needs Python {newest} or earlier; in the clone, run: "
            f'pipx uninstall bridgehand, and then: pipx install --python {newest} --fetch-missing-python ".[solver]"'
        )
    raise BridgeError(
        'solving needs the extra bridgehand[solver]; in the clone, run: pipx install --force ".[solver]"'
    )


def limit_memory(megabytes: int) -> None:
    """Keep DDS to this much from its next deal on. It is not loaded until then."""
    global _limit
    _limit = megabytes


def free_memory() -> None:
    """Under a limit, let go of what DDS keeps from one deal to the next."""
    global _has_tables
    if _has_tables:
        _start_afresh(_limit)
        _has_tables = False


def _start_afresh(megabytes: int | None) -> None:
    from endplay import _dds

    if megabytes is not None:
        with _DDS:  # its FreeMemory would crash the next call
            _dds._dll.SetResources(megabytes, 0)  # DDS has this call, though endplay does not wrap it


_apply_limit = cache(_start_afresh)


def solve(deals: ManyDeals) -> NDArray[np.int8]:
    """The double-dummy tricks, in an array by deal, declarer (N, E, S, W) and strain. It takes what `forecast` does."""
    return solve_some(pack_deals(deals))


def par(tricks: Sequence[Sequence[int]], dealer: Seat, vulnerable: Vulnerability) -> Par:
    """The par score and contracts of a whole table of tricks, as DDS finds them."""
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
    strains = (*STRAINS[1:], STRAINS[0])  # in DDS's order
    declarers: dict[tuple[int, str], set[int]] = defaultdict(set)  # by side and contract
    for each in found if found.score else ():
        strain_letter = strains[each.denom][0]  # PBN writes 3NT as 3N here
        double = "X" if each.result < 0 else ""
        outcome = f"{each.result:+}" if each.result else "="
        declarers[each.declarer % 2, f"{each.level}{strain_letter}{double}{outcome}"].add(each.declarer)
    contracts = (
        f"{''.join(SEATS[seat].letter for seat in sorted(seats))} {name}"
        for (_, name), seats in declarers.items()
    )
    return Par(found.score, tuple(contracts))


def solve_some(
    deals: Bits,
    strains: Sequence[int] = range(len(STRAINS)),
    advance: Callable[[int], object] = lambda _: None,
) -> NDArray[np.int8]:
    """`solve`'s array for these places in STRAINS, with zeros for the others.

    Each distinct deal is solved once, and the hands may be short. `advance` is called with each number of deals done.
    """
    need_solver()
    from endplay.dds import calc_all_tables
    from endplay.types import Deal, Denom, Player

    denominations = [Denom.find(strain) for strain in STRAINS]
    unwanted = [each for strain, each in enumerate(denominations) if strain not in strains]
    distinct, places, copies = np.unique(deals, axis=0, return_inverse=True, return_counts=True)
    tricks = np.zeros((len(distinct), len(SEATS), len(STRAINS)), np.int8)
    for start in range(0, len(distinct), AT_ONCE):
        rows = distinct[start : start + AT_ONCE].tolist()
        batch = [Deal("N:" + " ".join(CardSet(bits).dotted for bits in row)) for row in rows]
        tables = interruptibly(partial(calc_all_tables, batch, unwanted))
        for place, (row, table) in enumerate(zip(rows, tables, strict=True), start):
            played = 13 - row[0].bit_count()  # DDS gives declarer the tricks that a short deal lacks
            tricks[place][:, strains] = [
                [table[denominations[each], seat] - played for each in strains] for seat in Player
            ]
        advance(int(copies[start : start + AT_ONCE].sum()))
    return tricks[places.ravel()]


def interruptibly(call: Callable[[], T]) -> T:
    """The result of a long call to DDS, made in another thread so that this one still hears Ctrl-C.

    DDS cannot be stopped: an abandoned call runs on, and the next one waits for it.
    """
    global _has_tables
    _apply_limit(_limit)
    _has_tables = True
    result: Future[T] = Future()

    def work() -> None:
        with _DDS:
            try:
                result.set_result(call())
            except Exception as error:
                result.set_exception(error)

    Thread(target=work, daemon=True).start()
    while not result.done():
        wait([result], _POLL_INTERVAL)
    return result.result()


def never_wait_at_exit(status: int) -> None:
    """If DDS is still at work when Python exits, end the process at once with this status.

    That skips the rest of Python's tidying up, so it is for the command, and not for other people's programs.
    """
    global _status_if_abandoned
    _status_if_abandoned = status


@atexit.register
def _leave_safely() -> None:
    """An ordinary exit frees the memory of a call that is still running, which then crashes."""
    if _DDS.locked() and _status_if_abandoned is not None:
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(_status_if_abandoned)
    with _DDS:  # waits for it
        pass
