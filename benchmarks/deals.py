"""Odds for whole deals, and deals to order beside dealer's."""

import csv
import json
import re
from functools import partial
from pathlib import Path

from benchmarks.odds import DEALER, DEALER_NOTRUMP, HEAVIEST
from benchmarks.timing import BRIDGEHAND, command, peak_megabytes, report_time, seconds
from bridge.odds import Deals

VECTORS = Path(__file__).parent.parent / "tests" / "data" / "deal-odds.tsv"
JOBS = {  # how many, North, the rest, the same for dealer, and the share of its time allowed
    "Stayman deals": (
        10_000,
        "hcp 15-17 and balanced",
        "ns hcp 25-27 and (north spades = 4 and south spades = 4 or north hearts = 4 and south hearts = 4)",
        f"{DEALER_NOTRUMP} && hcp(north) + hcp(south) >= 25 && hcp(north) + hcp(south) <= 27 && "
        "(spades(north) == 4 && spades(south) == 4 || hearts(north) == 4 && hearts(south) == 4)",
        0.5,
    ),
    "grand slam deals": (
        100,
        "hcp 22+ and spades 5+",
        "ns hcp 37+",
        "hcp(north) >= 22 && spades(north) >= 5 && hcp(north) + hcp(south) >= 37",
        0.05,
    ),
}


def run(scratch: Path) -> None:
    times = []
    for row in csv.DictReader(VECTORS.read_text().splitlines(), delimiter="\t"):
        flags = [f"--{name}={row[name]}" for name in ("north", "east", "south", "west", "given") if row[name]]
        job = partial(command, BRIDGEHAND, "odds", row["question"], *flags, "--format", "json", keep=True)
        answer = json.loads(job())
        assert abs(answer["probability"] - float(row["probability"])) < max(answer["margin"], 1e-10)
        times += seconds(job, runs=3) if answer["exact"] else []
    print(f"         exact questions on a deal: {min(times):.2f} s to {max(times):.2f} s")
    print(f"         an or of thirteen pairs of cards: {peak_megabytes(BRIDGEHAND, 'odds', HEAVIEST):.0f} MB")
    if not DEALER.exists():
        print("  SKIPPED: the comparisons need: apt-get install dealer")
        return
    for what, (count, north, given, condition, limit) in JOBS.items():
        script = scratch / "script.txt"
        script.write_text(f"generate 2000000000\nproduce {count}\ncondition {condition}\naction printpbn\n")
        flags = ["-n", str(count), "--north", north, "--given", given, "--format", "pbn"]
        ours = partial(command, BRIDGEHAND, "deal", *flags, keep=True)
        deals = re.findall(r'\[Deal "(.):(.*)"', ours().decode())
        north_first = [hands.split()[-"NESW".index(seat) :] + hands.split() for seat, hands in deals[:20]]
        assert len(deals) == count
        assert all(
            Deals(*hands[:4]).chance(f"north ({north}) and {given}").probability for hands in north_first
        )
        times = seconds(ours, partial(command, DEALER, "-s", 1, script), runs=1 if count < 1000 else 3)
        report_time(f"{count:,} {what}, beside dealer", times, at_most=limit)
