"""The chances of each number of tricks in a contract: double-dummy, or as real players take them."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bridge.batch.layers import Floats, load
from bridge.batch.packing import ManyDeals, pack_deals
from bridge.batch.tables import Bits, Ints
from bridge.contracts import BOOK, STRAINS, Contract
from bridge.errors import BridgeError, plural, quote
from bridge.tricks.estimates import at_least
from bridge.tricks.forecasts import Chances, forecast_some
from bridge.tricks.networks.real_play import WEIGHTS, features, real_chances
from bridge.tricks.solver import solve_some
from bridge.tricks.sure import sure_tricks, with_floor

_AT_ONCE, _MOST_DEALS = 512, 4096  # for the two-hand network, and for one Cardplay in `at_table`


class Play(StrEnum):
    """Whose tricks are meant."""

    TABLE = "table"  # real players', by a model
    DD = "dd"  # double-dummy, by a model
    SOLVED = "solved"  # double-dummy, by DDS


class Reached(NamedTuple):
    """A contract on each of some deals. None stands for a pass-out."""

    contracts: Sequence[Contract | None]  # each with its declarer
    which: Ints  # by deal, its place among those

    def facts(self) -> Ints:
        """Rows over the deals: declarer, strain, tricks needed (0 if passed out), and doubles."""
        known = [
            (each.declarer.value, STRAINS.index(each.strain), BOOK + each.level, each.doubled)
            if each and each.declarer
            else (0, 0, 0, 0)
            for each in self.contracts
        ]
        return np.array(known, np.int64).reshape(-1, 4)[self.which].T


def reached(contracts: Iterable[Contract | None]) -> Reached:
    """From each deal's contract."""
    places: dict[Contract | None, int] = {}
    which = np.array([places.setdefault(each, len(places)) for each in contracts], np.int64)
    return Reached(list(places), which)


def at_table(deals: ManyDeals, contracts: str | Iterable[str]) -> NDArray[np.float64]:
    """A model's chances that a real declarer takes 0 to 13 tricks, in an array by deal and tricks.

    `deals` is what `forecast` takes. `contracts` has one for each deal, or is one for all; each names its declarer, as
    "4Sx:S" does. The players are taken to be of championship standard.
    """
    bits = pack_deals(deals)
    if not isinstance(contracts, Iterable):
        raise BridgeError('give a contract for each deal, such as "4Sx:S"')
    named = list(map(Contract, [contracts] * len(bits) if isinstance(contracts, str) else contracts))
    if len(named) != len(bits):
        raise BridgeError(f"there are {plural(len(bits), 'deal')} but {plural(len(named), 'contract')}")
    for row, contract in enumerate(named):
        if not contract.declarer:
            raise BridgeError(f"row {row}: {quote(contract)} names no declarer; write it as {contract}:S")
    found = np.empty((len(bits), 14))
    for start in range(0, len(bits), _MOST_DEALS):
        part = slice(start, start + _MOST_DEALS)
        (found[part],) = Cardplay(bits[part], Play.TABLE).chances([reached(named[part])])
    return found


class Cardplay:
    """The play of some deals. No model is run twice on one deal, however many contracts are asked about."""

    def __init__(self, deals: Bits, play: Play, advance: Callable[[int], object] = lambda _: None) -> None:
        self.deals, self._play, self._advance = deals, play, advance
        self.is_solved = play is Play.SOLVED
        self._double_dummy = np.zeros((len(deals), 4, len(STRAINS), 14), np.float32)
        self._usual: dict[int, Floats] = {}  # by declarer: `at_least` on that side's hands

    def chances(self, rows: Sequence[Reached]) -> list[Floats]:
        """For each row, by deal: the chances of declarer's 0 to 13 tricks. A pass-out takes none."""
        facts, deal = [row.facts() for row in rows], np.arange(len(self.deals))
        wanted = np.zeros(self._double_dummy.shape[:-1], bool)
        for declarer, strain, needed, _ in facts:
            wanted[deal, declarer, strain] |= needed > 0
        self._work_out(wanted)
        found = []
        for each in facts:
            declarer, strain, needed, _ = each
            own = self._real(each) if self._play is Play.TABLE else self._double_dummy[deal, declarer, strain]
            found.append(np.where(needed[:, None] > 0, own, np.arange(14) == 0))
        return found

    def of_ours(self, strains: Sequence[int]) -> Chances:
        """The double-dummy chances, with North-South's filled in for these places in STRAINS."""
        wanted = np.zeros(self._double_dummy.shape[:-1], bool)
        wanted[:, 0, list(strains)] = True
        self._work_out(wanted)
        return self._double_dummy

    def inputs(self, facts: Ints) -> tuple[Floats, Floats]:
        """What the network of real play reads, and the double-dummy chances that it adjusts."""
        (declarer, strain, needed, doubled), deal = facts, np.arange(len(self.deals))
        own, dummys = (self._double_dummy[deal, seat, strain] for seat in (declarer, declarer - 2))
        return features(
            needed, strain == 0, doubled > 0, self.usual(facts), (dummys - own) @ np.arange(14)
        ), own

    def usual(self, facts: Ints) -> Floats:
        """By deal, the chance of each number of tricks or more, from declarer's hand and dummy's alone."""
        (declarer, strain, needed, _), found = facts, np.zeros((len(self.deals), 14))
        for seat in np.unique(declarer[needed > 0]).tolist():
            rows = np.flatnonzero(declarer == seat)
            found[rows] = self._usual_for(seat)[rows, strain[rows]]
        return found

    def _real(self, facts: Ints) -> Floats:
        inputs, own = self.inputs(facts)
        sure = sure_tricks(self.deals)[np.arange(len(own)), facts[0], facts[1]]
        return with_floor(real_chances(load(WEIGHTS, np.float32), inputs, own), sure)

    def _usual_for(self, seat: int) -> Floats:
        if seat not in self._usual:
            pairs, places = np.unique(self.deals[:, [seat, seat - 2]], axis=0, return_inverse=True)
            parts = [at_least(*pairs[start : start + _AT_ONCE].T) for start in range(0, len(pairs), _AT_ONCE)]
            self._usual[seat] = np.concatenate(parts)[places.ravel()]
        return self._usual[seat]

    def _work_out(self, wanted: NDArray[np.bool_]) -> None:
        """Fill in the double-dummy chances that are flagged, by deal, declarer and strain."""
        wanted = wanted & ~self._double_dummy.any(axis=-1)
        if self.is_solved:
            for rows, strains in _alike(np.asarray(wanted.any(axis=1))):
                tricks = solve_some(self.deals[rows], strains, self._advance)[..., strains]
                self._double_dummy[np.ix_(rows, np.arange(4), np.array(strains))] = np.eye(14)[tricks]
            return
        for side in 0, 1:
            for rows, strains in _alike(wanted[:, side] | wanted[:, side + 2]):
                found = forecast_some(self.deals[rows], [side], strains)[:, side::2][:, :, strains]
                self._double_dummy[np.ix_(rows, np.array([side, side + 2]), np.array(strains))] = found


def _alike(wanted: NDArray[np.bool_]) -> list[tuple[Ints, list[int]]]:
    """The deals that want the same strains, with those strains, from flags by deal and strain."""
    kinds, places = np.unique(wanted, axis=0, return_inverse=True)
    return [
        (np.flatnonzero(places.ravel() == place), np.flatnonzero(kind).tolist())
        for place, kind in enumerate(kinds)
        if kind.any()
    ]
