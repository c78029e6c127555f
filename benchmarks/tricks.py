"""The models beside DDS, and `worth` beside dealer with DDS."""

import json
from functools import partial
from pathlib import Path

import numpy as np
from endplay.dds import calc_all_tables
from endplay.types import Deal, Denom, Player

from benchmarks.odds import DEALER, DEALER_NOTRUMP
from benchmarks.timing import BRIDGEHAND, command, deals_in, peak_megabytes, report_rate, report_time, seconds
from bridge.tricks import estimate, forecast, solve
from study.kinds import shuffled

SOLVED, TABLES = 40, 1000
WORTH = BRIDGEHAND, "worth", "KJ862.Q4.K73.J85", "--partner", "opens 1NT"


def run(scratch: Path) -> None:
    deals, truth = shuffled(20_000, np.random.default_rng(0)), []
    pairs, whole, theirs = seconds(
        lambda: estimate(deals[:, 0], deals[:, 2]),
        lambda: forecast(deals),
        lambda: truth.append(solve(deals[:SOLVED])),
        runs=1,
    )
    assert np.abs(estimate(deals[:SOLVED, 0], deals[:SOLVED, 2]).tricks - truth[0][:, 0]).mean() < 1
    assert (forecast(deals[:SOLVED]).argmax(axis=-1) == truth[0]).mean() > 0.6
    report_rate("pairs estimated, beside deals solved", len(deals) / pairs, SOLVED / theirs, at_least=1000)
    report_rate("deals forecast, beside deals solved", len(deals) / whole, SOLVED / theirs, at_least=100)
    print(f"         worth -n 200000: {peak_megabytes(*WORTH, '-n', 200_000):.0f} MB")
    if not DEALER.exists():
        print("  SKIPPED: the comparison needs: apt-get install dealer")
        return

    script = scratch / "script.txt"
    made: list[bool] = []
    script.write_text(
        f"predeal south SKJ862, HQ4, DK73, CJ85\nproduce {TABLES}\ncondition {DEALER_NOTRUMP}\naction printpbn\n"
    )

    def simulation() -> None:
        dealt = list(map(Deal, deals_in(command(DEALER, "-s", 1, script, keep=True))))
        for start in range(0, TABLES, SOLVED):
            tables = calc_all_tables(dealt[start : start + SOLVED])
            made.extend(table[Denom.nt, Player.north] >= 9 for table in tables)

    (theirs,) = seconds(simulation, runs=1)
    (ours,) = seconds(partial(command, *WORTH))
    chance = json.loads(command(*WORTH, "-c", "3NT:N", "--format", "json", keep=True))[0]["make"]
    assert len(made) == TABLES and abs(chance - sum(made) / TABLES) < 0.07
    report_time(f"worth, beside dealer with DDS on {TABLES:,} tables", (ours, theirs), at_most=0.01)
