"""The chances of each number of tricks in a contract: double-dummy, or as real players take them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bridge.batch.layers import Floats, layer, load
from bridge.batch.packing import ManyDeals, pack_deals
from bridge.batch.tables import Bits, Ints
from bridge.contracts import STRAINS, Contract
from bridge.errors import BridgeError, plural, quote
from bridge.tricks.forecasts import Chances, forecast_some
from bridge.tricks.networks.real_play import (
    TRAITS,
    WEIGHTS,
    Reading,
    contract_features,
    read_cards,
    real_chances,
)
from bridge.tricks.solver import solve_some
from bridge.tricks.sure import bounded, most_tricks, sure_tricks

_AT_ONCE, _MOST_DEALS = 128, 4096  # for the networks, and for one Cardplay in `at_table`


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
            (each.declarer.value, STRAINS.index(each.strain), each.needs, each.doubled)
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
        by_declarer_and_strain = len(deals), 4, len(STRAINS)
        self._double_dummy = np.zeros((*by_declarer_and_strain, 14), np.float32)  # zeros until it is needed
        self._for_real = np.zeros((*by_declarer_and_strain, 14 + TRAITS), np.float32)  # chances, then traits

    def chances(self, rows: Sequence[Reached]) -> list[Floats]:
        """For each row, by deal: the chances of declarer's 0 to 13 tricks. A pass-out takes none."""
        facts, deal = [row.facts() for row in rows], np.arange(len(self.deals))
        wanted = np.zeros(self._double_dummy.shape[:-1], bool)
        for declarer, strain, needed, _ in facts:
            wanted[deal, declarer, strain] |= needed > 0
        if self._play is Play.TABLE:
            self._read(wanted)
            found = list(map(self._real, facts))
        else:
            self._work_out(wanted)
            found = [self._double_dummy[deal, declarer, strain] for declarer, strain, _, _ in facts]
        pairs = zip(found, facts, strict=True)
        return [np.where(needed[:, None] > 0, own, np.arange(14) == 0) for own, (_, _, needed, _) in pairs]

    def of_ours(self, strains: Sequence[int]) -> Chances:
        """The double-dummy chances, with North-South's filled in for these places in STRAINS."""
        wanted = np.zeros(self._double_dummy.shape[:-1], bool)
        wanted[:, 0, list(strains)] = True
        self._work_out(wanted)
        return self._double_dummy

    @cached_property
    def _bounds(self) -> tuple[Ints, Ints]:
        return sure_tricks(self.deals), most_tricks(self.deals)

    def _real(self, facts: Ints) -> Floats:
        declarer, strain, needed, doubles = facts
        places = np.arange(len(self.deals)), declarer, strain
        double_dummy, traits = np.split(self._for_real[places], [14], axis=1)
        contracts = contract_features(strain, needed, doubles)
        bounds = [each[places] for each in self._bounds]
        found = real_chances(load(WEIGHTS, np.float32), contracts, traits, bounded(double_dummy, *bounds))
        return bounded(found, *bounds)

    def _read(self, wanted: NDArray[np.bool_]) -> None:
        """Fill in what real play needs, where it is flagged by deal, declarer and strain."""
        rows, declarers, strains = np.nonzero(wanted & ~self._for_real.any(axis=-1))
        for part, (double_dummy, whole, _) in readings(self.deals[rows], declarers, strains):
            traits = layer(load(WEIGHTS, np.float32), "traits", whole)
            self._for_real[rows[part], declarers[part], strains[part]] = np.hstack([double_dummy, traits])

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


def readings(deals: Bits, declarers: Ints, strains: Ints) -> Iterator[tuple[Ints, Reading]]:
    """Some rows at a time, with what `read_cards` gives for each one's own declarer and strain."""
    turned = np.take_along_axis(deals, (declarers[:, None] + np.arange(4)) % 4, axis=1)
    for strain in np.unique(strains).tolist():
        rows = np.flatnonzero(strains == strain)
        for part in np.split(rows, range(_AT_ONCE, len(rows), _AT_ONCE)):
            yield part, read_cards(turned[part], strain)
