"""Odds and dealing beside dealer and Deal, from Debian's packages of those names."""

import json
import re
from functools import partial
from pathlib import Path

from benchmarks.timing import BRIDGEHAND, command, report_rate, report_time, seconds
from bridge.batch import pack
from bridge.odds import Hands, matches

DEALER, DEAL, DEAL_HOME = Path("/usr/games/dealer"), Path("/usr/games/deal"), "/usr/share/deal"
NOTRUMP, RARE = "hcp 15-17 and balanced", "hcp 25+ and longest = 8"
DEALER_NOTRUMP = "hcp(north) >= 15 && hcp(north) <= 17 && shape(north, any 4333 + any 4432 + any 5332)"
HEAVIEST = " or ".join(f"has {rank}S and has {rank}H" for rank in "AKQJT98765432")


def run(scratch: Path) -> None:
    assert matches(NOTRUMP, Hands(NOTRUMP).sample(10**6)).all()
    (taken,) = seconds(lambda: Hands(NOTRUMP).sample(10**6))
    print(f"         a million hands of {NOTRUMP}: {taken:.2f} s")
    if not (DEALER.exists() and DEAL.exists()):
        print("  SKIPPED: the comparisons need: apt-get install dealer deal")
        return

    def dealer(rule: str) -> partial[bytes]:
        script = scratch / f"{len(rule)}.txt"
        script.write_text(f"generate 1000000\nproduce 1000000\ncondition {rule}\naction average hcp(north)\n")
        return partial(command, DEALER, "-s", 1, script, keep=True)

    theirs = dealer(DEALER_NOTRUMP)
    exact = json.loads(command(BRIDGEHAND, "odds", NOTRUMP, "--format", "json", keep=True))["probability"]
    assert abs(int(re.findall(rb"Produced (\d+)", theirs())[0]) / 1e6 - exact) < 0.001
    times = seconds(partial(command, BRIDGEHAND, "odds", NOTRUMP), theirs, runs=11)
    report_time("exact odds, beside dealer on a million deals", times, at_most=1)

    ours = partial(command, BRIDGEHAND, "deal", RARE, "-n", 1000, keep=True)
    assert matches(RARE, pack(ours().decode().split())).sum() == 1000
    # dealer finds one such hand in some seconds, so its rate is its deals a second times the exact chance.
    times = seconds(ours, dealer("hcp(north) >= 25 && shape(north, any 8xxx)"))
    their_rate = 1e6 / times[1] * Hands(RARE).probability
    report_rate("rare hands, beside dealer", 1000 / times[0], their_rate, at_least=1000)

    script = scratch / "rare.tcl"
    script.write_text(
        "shapecond eight {$s == 8 || $h == 8 || $d == 8 || $c == 8}\n"
        "deal::input smartstack north eight hcp 25 37\nsource format/pbn\n"
    )
    smartstack = partial(command, DEAL, "-i", script, 1000, keep=True, cwd=DEAL_HOME)
    assert matches(RARE, pack(re.findall(r'"N:(\S+)', smartstack().decode()))).sum() == 1000
    report_time("1,000 rare hands, beside Deal's smartstack", seconds(ours, smartstack, runs=11), at_most=1)
