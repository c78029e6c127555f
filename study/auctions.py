"""Real results with their auctions, read in place from ../shared/auctions and vugraph, and their split by deal."""

import csv
import gzip
import lzma
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple
from zlib import crc32

from bridge import Auction, Card, Seat, Vulnerability
from bridge.formats.hands.holdings import read_holdings
from bridge.play import read_card
from study.data import ROOT

_SLICES = 16  # of the training files' deals
_TRAINING_FILES = "auctions/train.tsv.gz", "vugraph/train.tsv.xz"
_PARTS = {  # each with its files, and its slices
    "training": (_TRAINING_FILES, range(2, _SLICES)),  # what the models learn from
    "tuning": (_TRAINING_FILES, [0]),  # what choices about any model are made on
    "held-out": (_TRAINING_FILES, [1]),  # what nothing learns from or is chosen on
    "test": (["vugraph/test.tsv.xz"], range(_SLICES)),
}


class Played(NamedTuple):
    """One table's result."""

    hands: tuple[int, ...]  # the bits of N, E, S and W
    auction: Auction
    vulnerable: Vulnerability
    styles: tuple[str, str]  # North-South's and East-West's
    tricks: int | None  # declarer's, unless it was passed out
    lead: Card | None
    play: tuple[Card, ...]  # only in the test file

    @property
    def score(self) -> int:
        """North-South's."""
        if not (contract := self.auction.contract):
            return 0
        assert contract.declarer and self.tricks is not None
        score = contract.score(self.tricks, self.vulnerable.includes(contract.declarer))
        return -score if contract.declarer.side else score


@cache
def results(part: str) -> list[Played]:
    """Those of one of the _PARTS. All the tables of a deal are in one part."""
    return [
        Played(
            tuple(read_holdings(row[seat.name.lower()].split(".")).bits for seat in Seat),
            Auction(row["auction"].split(), row["dealer"]),
            Vulnerability(row["vulnerable"]),
            (row["ns_style"], row["ew_style"]),
            int(row["tricks"]) if row["tricks"] else None,
            read_card(row["lead"]),
            tuple(filter(None, map(read_card, row.get("play", "").split()))),
        )
        for row in _rows(part)
    ]


def _rows(part: str) -> Iterator[dict[str, str]]:
    names, slices = _PARTS[part]
    for name in names:
        with (gzip if name.endswith(".gz") else lzma).open(ROOT.parent / "shared" / name, "rt") as file:
            rows = csv.DictReader(file, delimiter="\t")
            yield from (row for row in rows if crc32(row["north"].encode()) % _SLICES in slices)
