"""bridge.batch beside a bare C loop and beside endplay."""

import ctypes
from functools import partial
from pathlib import Path

import numpy as np
from endplay.evaluate import cccc, hcp
from endplay.types import Hand as TheirHand

from benchmarks.timing import compiled, random_hands, report_growth, report_rate, report_time, seconds
from bridge import method, method_names
from bridge.batch import evaluate, pack


def run(scratch: Path) -> None:
    hands = random_hands(100_000)
    bits = np.tile(pack(hands), 100)
    table = np.array(
        [sum(rank - 8 for rank in range(9, 13) if mask >> rank & 1) for mask in range(8192)], np.int8
    )
    values = np.empty(len(bits), np.int8)
    library = ctypes.CDLL(str(compiled("lookups", scratch, "-shared", "-fPIC")))
    bare = partial(library.look_up, bits.ctypes, ctypes.c_long(len(bits)), table.ctypes, values.ctypes)
    bare()
    assert (values == evaluate("hcp", bits)).all()

    times = {}
    for name in method_names():
        assert evaluate(name, bits[:2000], "S").tolist() == list(map(method(name, "S").value, hands[:2000]))
        times[name] = seconds(partial(evaluate, name, bits, "S"), bare)
    ranked = sorted(times, key=lambda name: times[name][0] / times[name][1])
    for what, name in ("fastest", ranked[0]), ("median", ranked[len(ranked) // 2]), ("slowest", ranked[-1]):
        report_time(f"10 million hands, the {what} method ({name}), beside C", times[name], at_most=20)
    tenth = partial(evaluate, "cccc", bits[: len(bits) // 10])
    report_growth("10 million hands, beside 1 million", partial(evaluate, "cccc", bits), tenth, runs=5)

    texts = [hand.dotted for hand in hands] * 10
    theirs = [TheirHand(text) for text in texts[:5000]]
    agreed = np.isclose(list(map(cccc, theirs)), evaluate("cccc", bits[:5000])).mean()
    assert agreed > 0.98  # endplay reads one rule differently
    ours, other = seconds(partial(evaluate, "cccc", bits), lambda: list(map(cccc, theirs)), runs=3)
    report_rate(
        f"cccc, beside endplay (equal on {agreed:.1%})", len(bits) / ours, 5000 / other, at_least=3000
    )

    assert evaluate("hcp", pack(texts[:5000])).tolist() == list(map(hcp, theirs))
    ours, other = seconds(
        lambda: evaluate("hcp", pack(texts)), lambda: [hcp(TheirHand(text)) for text in texts[:5000]], runs=3
    )
    report_rate("dotted text to HCP, beside endplay", len(texts) / ours, 5000 / other, at_least=100)
