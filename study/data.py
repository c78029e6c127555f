"""Solved deals, and their split into those to fit to and those to test on."""

import lzma
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bridge.batch.layers import Floats
from bridge.batch.tables import Bits, Ints
from bridge.formats.hands.holdings import read_holdings

ROOT = Path(__file__).parent.parent


class Solved(NamedTuple):
    hands: Bits  # by deal, then seat N E S W
    tricks: Ints  # by deal, then declarer, then strain NT S H D C

    def part(self, start: int, end: int) -> "Solved":
        return Solved(self.hands[start:end], self.tricks[start:end])

    def joined(self, other: "Solved") -> "Solved":
        return Solved(np.concatenate([self.hands, other.hands]), np.concatenate([self.tricks, other.tricks]))


def load(name: str) -> Solved:
    """A line is a PBN deal string from North, a tab, and a hex digit for each declarer and strain: f if unsolved."""
    with lzma.open(ROOT / "study" / "data" / f"{name}.tsv.xz", "rt") as file:
        rows = [line.split("\t") for line in file.read().splitlines()]
    hands = np.array(
        [read_holdings(hand.split(".")).bits for deal, _ in rows for hand in deal[2:].split()], np.uint64
    )
    tricks = np.array([[int(digit, 16) for digit in digits] for _, digits in rows])
    return Solved(hands.reshape(-1, 4), tricks.reshape(-1, 4, 5))


@cache
def split() -> tuple[Solved, Solved]:
    """Those to fit to and those to test on: whole deals, since a deal's declarers are far from independent."""
    deals = load("random")
    return deals.part(0, 34_000), deals.part(34_000, 40_000).joined(load("more"))


def best(tricks: NDArray[np.number]) -> Floats:
    """By deal and side: the better declarer's tricks in notrump, and in the best suit."""
    sides = np.maximum(tricks[:, :2], tricks[:, 2:])
    return np.stack([sides[..., 0], sides[..., 1:].max(axis=-1)], axis=-1).astype(float)
