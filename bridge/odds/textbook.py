"""Textbook deals: those that fit an auction, and whose hands are also the ones that a teacher would choose for it."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from bridge.batch.layers import Floats
from bridge.batch.tables import Bits
from bridge.bidding.evidence import Evidence, shortfall
from bridge.bidding.heard import Heard
from bridge.conditions.measures import Flags
from bridge.conditions.tree import Condition, meeting, units_in
from bridge.deal import SEATS, Seat, Vulnerability
from bridge.odds.table import Table
from bridge.odds.tempering import Sampler

_CANDIDATES = 4  # deals, of which a board takes the one whose calls are likeliest
_PER_MISS = 10  # what the log weight loses for each card or point by which a hand misses its ideal


class _Ideal(Evidence):
    """A seat's calls, and a condition besides. The search is led to it: four such hands are too rare to draw."""

    def __init__(self, seat: Seat, heard: Heard, ideal: Condition) -> None:
        super().__init__(seat, *heard)
        self._ideal = ideal

    def fits(self, hands: Bits) -> Flags:
        return super().fits(hands) & meeting(self._ideal, hands)

    def log_weights(self, hands: Bits, floors: Floats | float = -np.inf) -> Floats:
        missed = _PER_MISS * shortfall(self._ideal, units_in(hands))
        return super().log_weights(hands, floors + missed) - missed


def textbook_deals(
    table: Table,
    ideals: Mapping[Seat, Condition],
    vulnerabilities: Sequence[Vulnerability],
    rng: np.random.Generator,
) -> Iterator[list[int]]:
    """An unrelated deal for each vulnerability in turn, from a table that has heard its auction.

    One search gives the candidates for them all. A board has its own only if none of those fits at its vulnerability.
    """
    heard = table.heard
    assert heard
    evidence = {
        each: {seat: _Ideal(seat, heard.at(each), ideals[seat]) for seat in SEATS if seat not in table.known}
        for each in dict.fromkeys(vulnerabilities)
    }

    def search(vulnerable: Vulnerability, count: int) -> Bits:
        return Sampler(table.dealer, table.condition, evidence[vulnerable]).unrelated(count, rng)

    pool = search(vulnerabilities[0], _CANDIDATES * len(vulnerabilities))
    for vulnerable, deals in zip(vulnerabilities, np.split(pool, len(vulnerabilities)), strict=True):
        logs = np.zeros(len(deals))
        for seat, own in evidence[vulnerable].items():
            hands = deals[:, seat.value]
            logs += np.where(own.fits(hands), own.log_weights(hands), -np.inf)
        yield (deals[logs.argmax()] if logs.max() > -np.inf else search(vulnerable, 1)[0]).tolist()
