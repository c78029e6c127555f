"""Fits suit-tricks and notrump-tricks: a value for each holding and one for each shape.

It is least squares with a Gaussian prior under which holdings with like cards and like lengths have like values, so a
rare holding leans on its common neighbours. A higher card is then held to be worth no less than a lower.
"""

from itertools import pairwise

import numpy as np

from bridge.batch import suit_lengths
from bridge.batch.layers import Floats
from bridge.batch.tables import MASKS, SHAPES
from bridge.cards import SHIFTS, WHOLE_SUIT, holding_of
from bridge.methods.fitted import NAMED, shape_key, suit_key
from bridge.tricks.league import OWN_STRAIN
from study.data import Solved, best

_KEYS, _CELL_OF_MASK = np.unique([suit_key(holding_of(mask)) for mask in MASKS.tolist()], return_inverse=True)
_CELLS: list[str] = _KEYS.tolist()
_PATTERNS = sorted({shape.pattern for shape in SHAPES})


def fit(deals: Solved) -> dict[str, dict[str, dict[str, float]]]:
    design, targets = _design(deals), best(deals.tricks).reshape(-1, 2)
    normal = design.T @ design + np.linalg.inv(_prior())
    return {
        name: _tables(_in_order(normal, design.T @ target))
        for name, target in zip(OWN_STRAIN, targets.T, strict=True)
    }


def _design(deals: Solved) -> Floats:
    """A row for each partnership: how often it holds each cell, then each pattern."""
    design = np.zeros((2 * len(deals.hands), len(_CELLS) + len(_PATTERNS)))
    rows = np.arange(len(design))
    for bits in deals.hands[:, :2].ravel(), deals.hands[:, 2:].ravel():
        for shift in SHIFTS:
            design[rows, _CELL_OF_MASK[bits >> shift & WHOLE_SUIT]] += 1
        shapes = suit_lengths(bits).tolist()
        patterns = [_PATTERNS.index(tuple(sorted(lengths, reverse=True))) for lengths in shapes]
        design[rows, len(_CELLS) + np.array(patterns)] += 1
    return design


def _prior() -> Floats:
    cards = np.array([[rank in cell for rank in NAMED] for cell in _CELLS], float)
    lengths = np.array([len(cell) for cell in _CELLS])
    shared = cards @ cards.T
    near = np.exp(-np.abs(lengths[:, None] - lengths) / 6)
    holdings = shared * (1 + 0.1 * near) + 0.003 * shared**2 * near + 0.0005 * np.eye(len(_CELLS))
    patterns = np.array(_PATTERNS) - 3.25
    apart = ((patterns[:, None] - patterns) ** 2).sum(axis=-1)
    shapes = 25 + 0.1 * patterns @ patterns.T + 0.1 * np.exp(-apart / 20) + 0.002 * np.eye(len(_PATTERNS))
    unrelated = np.zeros((len(holdings), len(shapes)))
    return np.block([[holdings, unrelated], [unrelated.T, shapes]])


def _promotions() -> list[tuple[int, int]]:
    """Pairs of cells, the second with one card raised a step; every pair comes after those that lead up to it."""
    places = {cell: place for place, cell in enumerate(_CELLS)}
    ladder = NAMED + "x"
    return [
        (places[cell], places[raised])
        for cell in sorted(_CELLS, key=lambda cell: -sum(map(ladder.index, cell)))
        for higher, lower in pairwise(ladder)
        if lower in cell and higher not in cell and (raised := cell.replace(lower, higher, 1)) in places
    ]


def _in_order(normal: Floats, moments: Floats) -> Floats:
    """The solution, with each pair that comes out in the wrong order tied together."""
    normal, (lower, higher) = normal.copy(), np.array(_promotions()).T
    while True:
        values = np.linalg.solve(normal, moments)
        wrong = values[lower] > values[higher] + 1e-3
        if not wrong.any():
            return values
        ties = np.eye(len(values))[lower[wrong]] - np.eye(len(values))[higher[wrong]]
        normal += 1e7 * ties.T @ ties


def _tables(values: Floats) -> dict[str, dict[str, float]]:
    """In hundredths. The weakest holding of each length is set to nothing, and the shapes take up the difference."""
    cells, shapes = values[: len(_CELLS)], values[len(_CELLS) :]
    lengths = np.array([len(cell) for cell in _CELLS])
    floors = np.array([cells[lengths == length].min() for length in range(14)])
    cells = (cells - floors[lengths]).round(2)
    for lower, higher in _promotions():  # rounding must not undo the order
        cells[higher] = max(cells[higher], cells[lower])
    shapes = (shapes + floors[_PATTERNS].sum(axis=1)).round(2)
    return {
        "holdings": dict(zip(_CELLS, cells.tolist(), strict=True)),
        "shapes": dict(zip(map(shape_key, _PATTERNS), shapes.tolist(), strict=True)),
    }
