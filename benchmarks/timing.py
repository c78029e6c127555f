"""What the benchmarks share."""

import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median

from bridge import Hand
from bridge.cards import CARD_NUMBERS

BRIDGEHAND = str(Path(sys.executable).with_name("bridgehand"))
Work = Callable[[], object]


def command(
    *words: object, stdin: Path | str = os.devnull, keep: bool = False, cwd: str | None = None
) -> bytes:
    """Run a program to its end; `keep` returns its output."""
    with open(stdin, "rb") as source:
        output = subprocess.PIPE if keep else subprocess.DEVNULL
        return subprocess.run(list(map(str, words)), stdin=source, stdout=output, check=True, cwd=cwd).stdout


def deals_in(pbn: bytes) -> list[str]:
    return re.findall(r'\[Deal "(.*)"', pbn.decode())


def seconds(*works: Work, runs: int = 5) -> list[float]:
    """The median time of each work. They take turns, so that a busy moment falls on all alike."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(runs):
        for work, taken in zip(works, times, strict=True):
            start = time.perf_counter()
            work()
            taken.append(time.perf_counter() - start)
    return [median(taken) for taken in times]


def report_time(what: str, times: Sequence[float], at_most: float) -> None:
    ours, theirs = times
    text = f"{what}: {ours:.3f} s beside {theirs:.3f} s, {ours / theirs:.3g} times as long"
    _report(text, ours / theirs <= at_most)


def report_growth(what: str, large: Work, tenth: Work, runs: int) -> None:
    """The small job runs ten times for each large one, since a short run can fall wholly in a quiet moment."""
    whole, ten = seconds(large, lambda: [tenth() for _ in range(10)], runs=runs)
    report_time(what, (whole, ten / 10), at_most=11)


def report_rate(what: str, ours: float, theirs: float, at_least: float) -> None:
    text = f"{what}: {ours:,.0f}/s beside {theirs:,.1f}/s, {ours / theirs:,.1f} times the rate"
    _report(text, ours / theirs >= at_least)


def _report(text: str, met: bool) -> None:
    print(f"  {'met   ' if met else 'MISSED'} {text}", flush=True)


def peak_megabytes(*words: object, stdin: Path | str = os.devnull) -> float:
    """A program's peak memory. A small parent starts it, since a child's peak begins at its parent's size."""
    script = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(command(sys.executable, "-c", script, *words, stdin=stdin, keep=True)) / 1024


def random_hands(count: int) -> list[Hand]:
    """The same hands every time; each four in turn make a deal."""
    chance, deck = random.Random(1), list(CARD_NUMBERS)
    hands: list[Hand] = []
    while len(hands) < count:
        chance.shuffle(deck)
        hands += [Hand(" ".join(deck[seat::4])) for seat in range(4)]
    return hands[:count]


def compiled(name: str, scratch: Path, *flags: str) -> Path:
    program = scratch / name
    command("gcc", "-O2", *flags, "-o", program, Path(__file__).with_name(f"{name}.c"))
    return program
