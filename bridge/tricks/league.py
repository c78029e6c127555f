"""A method's error in tricks, on solved deals that nothing was fitted to. `make study` writes the file of them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bridge.batch import evaluate
from bridge.batch.layers import Floats
from bridge.batch.tables import Bits, Ints
from bridge.methods import fitted
from bridge.methods.facts import measure
from bridge.rules import Method

DEALS = Path(__file__).with_name("solved.npy")
FOR_THE_LINE = 12_000  # the first deals, to which a count's straight line is fitted; the rest test it
OWN_STRAIN = "notrump-tricks", "suit-tricks"  # the counts fitted to the two columns of tricks


class Accuracy(NamedTuple):
    """Root-mean-square errors in a side's tricks, in notrump and in its best suit; then half of each 95% interval."""

    notrump: float
    suit: float
    notrump_margin: float
    suit_margin: float


def accuracy(method: str | Method) -> Accuracy:
    """The league's figures for a Method of your own, or a named one: `.notrump` and `.suit`, where less is better.

    The two partners' counts are added, and a straight line turns the sum into double-dummy tricks.
    """
    chosen, (hands, tricks) = measure(method), solved_deals()
    values = evaluate(chosen, hands.ravel()).astype(float).reshape(-1, 4)
    sums = values[:, :2] + values[:, 2:]
    terms = np.stack([sums, np.ones_like(sums)], axis=-1)
    line = np.linalg.lstsq(terms[:FOR_THE_LINE].reshape(-1, 2), tricks[:FOR_THE_LINE].reshape(-1, 2))[0]
    if chosen in fitted.METHODS:  # these must be right as they stand
        line[:, OWN_STRAIN.index(chosen.name)] = 1, 0
    return errors_of(terms[FOR_THE_LINE:] @ line, tricks[FOR_THE_LINE:])


def errors_of(guesses: Floats, tricks: Floats | Ints) -> Accuracy:
    squares = ((guesses - tricks) ** 2).mean(axis=1)  # by deal, as its two sides are not independent
    errors = np.sqrt(squares.mean(axis=0))
    margins = 1.96 * squares.std(axis=0) / np.sqrt(len(squares)) / (2 * errors)
    return Accuracy(*errors.tolist(), *margins.tolist())


@cache
def solved_deals() -> tuple[Bits, Ints]:
    """The league's hands; and by deal and side, the better declarer's tricks in notrump and in the best suit.

    A row of the file is 15 bytes: two bits for each card's seat, then four for each number of tricks.
    """
    bits = np.unpackbits(np.load(DEALS), axis=1)
    seats = bits[:, :104].reshape(-1, 52, 2) @ [2, 1]
    tricks = bits[:, 104:].reshape(-1, 2, 2, 4) @ [8, 4, 2, 1]
    cards = np.uint64(1) << np.arange(52, dtype=np.uint64)
    return np.stack([(seats == seat) @ cards for seat in range(4)], axis=1), tricks.astype(np.int64)
