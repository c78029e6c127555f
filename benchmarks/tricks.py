"""The partnership model beside endplay's double-dummy solver."""

from pathlib import Path

import numpy as np

from benchmarks.timing import report_rate, seconds
from bridge.tricks import estimate
from study.data import shuffled
from study.solve import solved

SOLVED = 32


def run(scratch: Path) -> None:
    deals = shuffled(50_000, np.random.default_rng(0))
    truth: list[list[int]] = []
    ours, theirs = seconds(
        lambda: estimate(deals[:, 0], deals[:, 2]),
        lambda: truth.extend(tricks[:5] for _, tricks in solved(deals[:SOLVED])),
        runs=1,
    )
    assert np.abs(estimate(deals[:SOLVED, 0], deals[:SOLVED, 2]).tricks - truth).mean() < 1
    report_rate(
        "pairs estimated, beside deals solved by endplay", len(deals) / ours, SOLVED / theirs, at_least=1000
    )
